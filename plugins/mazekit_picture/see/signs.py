"""Cuts out each sign that the first network saw, and finds its meaning and its colour."""

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid, Points, Window, square, unit
from mazekit_picture.colours import COLOURFUL, apart, hue_of, is_red, same_hue
from mazekit_picture.ends.signs import MANY, Kind, Meaning, Sign
from mazekit_picture.masks import depths, grown, in_colour, rim
from mazekit_picture.see.gist import is_caption, read_aslant, read_sign
from mazekit_picture.see.inscriptions import read_inscription
from mazekit_picture.see.marked import with_marks
from mazekit_picture.see.palette import commonest
from mazekit_picture.see.sight import DOUBT, Sight

_SEEN, _SURE, _SURE_BLOT = 0.3, 0.6, 0.8  # the chance all over a sign, and at its best
_GLIMPSED = 0.08  # the mean chance over ink that is worth reading
_SURE_IN_CROWD = 0.9  # as among numbers or tints, one is bound to look a little like a mark
_MOST = 40  # the surest signs are enough


def signs_in(sight: Sight, marked: Points | None = None) -> list[Sign]:
    """`marked` are the corners of squares that are marks, whether or not the network saw them."""
    sight = with_marks(sight, marked) if marked is not None and len(marked) else sight
    mark, word, arrow = cv2.split(sight.signs)
    mark = np.where(sight.wall > np.maximum(mark, 0.7), 0, mark)
    found = _signs(sight, "mark", mark + arrow + np.where(word < _SEEN, word, 0))
    found += _signs(sight, "word", word)
    # An arrow that touches an icon is one blob with it, and is legible only alone.
    arrows = [sign for sign in _signs(sight, "mark", arrow) if sign.heading is not None]
    unread = [sign for sign in found if sign.heading is None and not sign.is_inside]
    found += [each for each in arrows if any(sign.distances(each.centre) == 0 for sign in unread)]
    return [sign for sign in _with_glimpsed_words(found, sight) if not sight.is_hidden(sign.centre)]


def _with_glimpsed_words(found: list[Sign], sight: Sight) -> list[Sign]:
    """One that was half seen is legible once it is cut out along its own ink.

    A lone letter is too like a doodle, unless it is in a maze that has no other marks.
    """
    told = {sign.meaning for sign in found}
    if {Meaning.START, Meaning.GOAL} <= told or sight.palette.is_thick:
        return found
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(_lettering(sight))

    def mean_of(chances: Grid) -> Grid:
        return np.asarray(np.bincount(labels.ravel(), chances.ravel()) / boxes[:, cv2.CC_STAT_AREA])

    is_word = (mean_of(sight.signs[..., 1]) > _GLIMPSED) & (boxes[:, 2] > 1.5 * boxes[:, 3])
    if all(sign.is_spelt_out for sign in found if sign.is_inside):
        is_cell_sized = (boxes[:, 3] > sight.pitch / 3) & (boxes[:, 3] < 1.5 * sight.pitch)
        is_word |= (mean_of(sight.sign) > _GLIMPSED) & (mean_of(sight.body) > 0.9) & is_cell_sized
    for label in np.flatnonzero(is_word & (boxes[:, 3] > 6))[: _MOST // 2]:
        left, top, width, height = boxes[label, :4]
        window = slice(top, top + height), slice(left, left + width)
        word = _read(sight, "word" if width > 1.5 * height else "mark", window, labels[window] == label)
        is_in_caption = any(each.distances(word.centre) == 0 and each.size[0] > 1.5 * word.size[0] for each in found)
        if word.is_spelt_out and word.meaning not in told and not is_in_caption:
            found = [word, *(other for other in found if word.distances(other.centre) > 0)]
    return found


def _lettering(sight: Sight) -> Grid:
    """The fine strokes that are no wall, joined along their lines."""
    greys = cv2.cvtColor(sight.pixels, cv2.COLOR_RGB2GRAY)
    ink = cv2.absdiff(greys, cv2.medianBlur(greys, min(31, round(sight.pitch)) | 1))
    is_ink = (ink > np.maximum(0.4 * cv2.dilate(ink, square(sight.pitch / 3)), 12)) & ~grown(sight.wall > 0.5, 3)
    return cv2.morphologyEx(grown(is_ink, 3).view(np.uint8), cv2.MORPH_CLOSE, np.ones((1, 5), np.uint8))


def _signs(sight: Sight, kind: Kind, chances: Grid) -> list[Sign]:
    found = []
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((chances > _SEEN).view(np.uint8))
    for label in np.argsort(-boxes[1:, cv2.CC_STAT_AREA])[:_MOST] + 1:
        left, top, width, height = boxes[label, :4]
        window = slice(top, top + height), slice(left, left + width)
        blob = labels[window] == label
        best, is_crowded = chances[window][blob].max(), len(boxes) >= _MOST / 2
        may_be_letter = kind == "mark" and not is_crowded and min(blob.shape) > sight.pitch / 4
        if may_be_letter or best > (_SURE_IN_CROWD if is_crowded else _SURE):
            sign = _read(sight, kind, window, blob)
            if best > _least_chance(sign, sight) and not (
                _is_scrap(sign, sight, window) or _is_one_of_many(sign, sight, window, blob)
            ):
                found.append(sign)
    return found


def _least_chance(sign: Sign, sight: Sight) -> float:
    """A letter vouches for itself; but in a photo, a grey mark that means nothing may well be a smudge."""
    is_blot = sign.kind == "mark" and sign.hue is None and not sign.meaning and not sight.palette.is_drawing
    return _SEEN if sign.is_spelt_out else _SURE_BLOT if is_blot else _SURE


def _is_scrap(sign: Sign, sight: Sight, window: Window) -> bool:
    """Whether a small mark is only a junction of walls, or a bit of a drawn route."""
    cells = max(sight.wall[window].shape) / sight.pitch
    is_small = cells < 1 / 2 or (cells < 1 and _is_of_strokes(sight, window))
    is_junction = is_small and sign.hue is None and sight.wall[window].max() > 0.5
    is_of_route = cells < 1 / 5 and sight.route[window].max() > DOUBT
    return bool(sign.kind != "word" and not sign.meaning and (is_junction or is_of_route))


def _is_of_strokes(sight: Sight, window: Window) -> bool:
    """Whether the ink there is no thicker than where two walls cross, and joins a wall."""
    around = _around(sight, window)
    is_own = np.zeros(sight.wall.shape, bool)
    is_own[window] = True
    is_own, ink = is_own[around], sight.palette.ink_and_paint(sight.pixels[around])[0] > 0.5
    is_wall, depth = ink & (sight.wall[around] > 1 - DOUBT) & ~is_own, depths(ink)
    _, strokes = cv2.connectedComponents(ink.view(np.uint8))
    is_joined = np.isin(strokes[ink & is_own], strokes[is_wall])
    return bool(is_joined.any() and is_joined.mean() > 0.9 and depth[is_own].max() < 1.4 * depth[is_wall].max())


def _is_one_of_many(sign: Sign, sight: Sight, window: Window, blob: Mask) -> bool:
    """Whether many spots have its colour and size, though the network noticed only a few of them."""
    if sign.hue is None or sign.is_spelt_out or not (sign.is_inside and sight.palette.is_flat):
        return False
    colour = _colour(sight.pixels[window][blob], sight.palette.ink, _ground(sight, window, blob))[0]
    is_alike = in_colour(sight.pixels, colour, COLOURFUL) & sight.body
    _, spots, boxes, _ = cv2.connectedComponentsWithStats(is_alike.view(np.uint8))
    areas = boxes[:, cv2.CC_STAT_AREA]
    pieces = spots[window][is_alike[window]].astype(int)
    own, others = areas[pieces].max(initial=0), np.delete(areas, [0, *pieces])
    is_token = own > blob.sum() / 8 and not is_red(sign.hue)  # as there may be several red goals
    return bool((np.abs(others - own) < 0.3 * own).sum() >= (2 if is_token else MANY))


def _read(sight: Sight, kind: Kind, window: Window, blob: Mask) -> Sign:
    corner = sight.placement.to_picture(np.array([window[1].start, window[0].start]) - 0.5) + 0.5
    size = np.array(blob.shape[::-1]) * sight.placement.step
    meaning, heading, liveliness = read_sign(sight.picture, (*corner, *size))
    if kind == "word" or not (meaning == Meaning.ARROW or sight.body[window][blob].any()):
        meaning = read_aslant(sight.picture, corner + np.argwhere(blob)[:, ::-1] * sight.placement.step) or meaning
        heading = heading if meaning == Meaning.ARROW else None
    if kind == "word" and is_caption(*cv2.minAreaRect(np.argwhere(blob).astype(np.float32))[1]) and heading is None:
        meaning = Meaning.NOTHING  # though it is tilted, so that its upright box is not so long
    is_inside = sight.body[window][blob].mean() > 0.5
    if kind == "mark" and not meaning and (inscribed := read_inscription(sight.picture, corner, size)):
        kind, meaning = "word", inscribed
    colour, from_ink, is_plain = _colour(sight.pixels[window][blob], sight.palette.ink, _ground(sight, window, blob))
    is_large = not is_inside and max(blob.shape) > 1.3 * sight.pitch
    is_icon = meaning in (Meaning.TRAVELLER, Meaning.PRIZE) or (kind == "mark" and (is_large or not is_plain))
    hue = hue_of(colour, from_ink) if is_plain else None
    if is_inside and same_hue(hue, hue_of(sight.palette.ink)):  # a shade of the walls' own ink
        hue = None
    centre, is_like_route = corner + size / 2 - 0.5, _is_like_route(sight, window, colour)
    if heading is not None and is_inside and is_like_route and sight.signs[window][..., 2].max() < _SEEN:
        meaning, heading = Meaning.NOTHING, None  # a bend of the route, as only one network takes it for an arrow
    return Sign("icon" if is_icon else kind, centre, size, is_inside, hue, meaning, heading, is_like_route, liveliness)


def _around(sight: Sight, window: Window) -> tuple[slice, ...]:
    reach = round(sight.pitch)
    return tuple(slice(max(0, each.start - reach), each.stop + reach) for each in window)


def _is_like_route(sight: Sight, window: Window, colour: Grid) -> bool:
    is_route = sight.route > 0.5
    is_route[window], around = False, _around(sight, window)
    differences = apart(sight.pixels[around][is_route[around]], colour)
    return bool((differences < 2 * COLOURFUL).sum() > len(differences) / 4)


def _ground(sight: Sight, window: Window, blob: Mask) -> Grid:
    """The colour that a sign lies on, which may be in shadow; or a tint, if that shows round its edge."""
    around, own = _around(sight, window), sight.pixels[window]
    is_bare = (sight.wall[around] < 0.5) & (sight.sign[around] < _SEEN)
    bare = sight.pixels[around][is_bare]
    if not len(bare):
        return sight.palette.ground
    tint = commonest(own[rim(blob)])
    is_wide = (apart(bare, tint) < COLOURFUL).sum() > 1.3 * blob.sum()
    is_tint = is_wide and min(apart(each, tint).max() for each in (own[blob], sight.palette.ink)) > 2 * COLOURFUL
    return tint if is_tint else np.asarray(np.median(bare, axis=0))


def _colour(pixels: Grid, wall: Grid, floor: Grid) -> tuple[Grid, float, bool]:
    """Its colour; how far that is from every blend of wall and floor; and whether it has only the one hue.

    Only the most colourful part of its commonest hue counts, so that a ring or a letter has a colour too.
    """
    pixels, along = pixels[:: len(pixels) // 400 + 1], unit(wall - floor)
    off = pixels - floor - np.outer((pixels - floor) @ along, along)
    aside = np.linalg.norm(off, axis=1)
    is_coloured, alike = aside > COLOURFUL, unit(off) @ unit(off).T > 0.9
    is_other = is_coloured & ~alike[(alike & is_coloured).sum(axis=1).argmax()]
    usual, boldest = np.percentile(aside[~is_other], [75, 95])
    is_core = ~is_other & (aside >= max(usual, boldest - 2 * COLOURFUL))
    is_grey = ~is_coloured & (np.abs((pixels - floor) @ along) > 4 * COLOURFUL)
    is_trimming = 0.05 < is_coloured.mean() < is_grey.mean() / 3  # as a grey robot may have red ears
    return np.median(pixels[is_core], axis=0), float(aside[is_core].mean()), is_other.mean() < 0.25 and not is_trimming
