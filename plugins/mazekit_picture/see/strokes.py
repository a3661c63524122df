"""In a photo no colour is exact, but the strokes of one pen are alike. They mend what the network half saw."""

from dataclasses import replace

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid, square, unit
from mazekit_picture.colours import COLOURFUL
from mazekit_picture.masks import closed, grown, hull, rim
from mazekit_picture.see.palette import Palette
from mazekit_picture.see.sight import DOUBT, Sight

_INKED = 0.4  # of a wall's strength
_SURE = 0.8  # the chance of a wall that is the maze's own
_VAGUE = 0.05  # an outline whose unsure pixels are more than this share of the maze may have leaked, or lost a part


def tidied(sight: Sight) -> Sight:
    """A photo of thin walls, without the strokes that are no walls of its maze."""
    if sight.palette.is_drawing or sight.palette.is_thick or not sight.walls.any():
        return sight
    is_vague = (np.abs(sight.inside - 0.5) < 0.5 - DOUBT).sum() > _VAGUE * sight.body.sum()
    return without_route(_without_surround(sight) if is_vague else sight)


def _without_surround(sight: Sight) -> Sight:
    """The outline of all that joins a sure wall. A sheet's edge or a ruled line was not drawn by the walls' pen."""
    is_line, sureness = _is_inked(sight) & (sight.wall > 0.1), np.minimum(sight.wall, sight.inside)
    is_sure = is_line & sight.body & (sureness >= min(_SURE, np.median(sureness[sight.walls])))
    count, pieces = cv2.connectedComponents(grown(is_line, sight.pitch / 4).view(np.uint8))  # as chalk skips
    sure, whole = (np.bincount(pieces[each], minlength=count) for each in (is_sure, is_line))
    is_own = (sure > np.maximum(0.1 * whole, sight.pitch / 2)).take(np.asarray(pieces, np.int32))
    is_other_colour = (sight.palette.ink_and_paint(sight.pixels)[1] > 0) & ~is_sure
    walls = grown(is_own & is_line & (sight.wall > 0.4) & ~is_other_colour, 5)
    if walls[sight.walls].mean() < 0.5:  # so these walls are not strokes at all
        return sight
    return replace(sight, body=(sight.body | closed(walls, sight.pitch)) & hull(walls))


def without_route(sight: Sight) -> Sight:
    """A route in a second pen may be seen as wall for much of its length; but walls may have two colours too."""
    if not (sight.walls.any() and (pen := _second_pen(sight, sight.body & (sight.route > DOUBT)))):
        return sight
    own = replace(sight.palette, other_ink=pen.ink)
    drawn, inked = (sight.body & (each.ink_and_paint(sight.pixels)[0] > 0.5) for each in (pen, own))
    drawn |= grown(drawn, 5) & ~grown(inked & ~drawn, 3)
    is_outer = grown(rim(hull(sight.walls)), 5) & sight.walls
    either = np.minimum(sight.wall + sight.route, 1)
    is_walling = drawn[is_outer].mean() > 0.1 or drawn[sight.walls].mean() > 0.4
    evidence = sight.route if sight.palette.is_drawing else either  # as a program's route is seldom mistaken
    if is_walling or not drawn.any() or evidence[drawn].mean() < DOUBT:
        return sight
    route = np.where(drawn & (sight.sign < 0.5), either, sight.route)
    return replace(sight, wall=np.where(drawn, 0, sight.wall), route=route)


def route_ink(sight: Sight) -> Mask:
    """All that has the colour of what was seen as a drawn route; or just that, if it has the walls' colour."""
    seen = (sight.route > 0.5) & sight.body
    if pen := _second_pen(sight, seen):
        return np.asarray((pen.ink_and_paint(sight.pixels)[0] > 0.5) & sight.body)
    return np.asarray(seen & (seen.sum() >= sight.pitch))


def _second_pen(sight: Sight, seen: Mask) -> Palette | None:
    """The colours of these strokes, unless they are the walls' own."""
    if seen.sum() < sight.pitch:
        return None
    offsets = sight.pixels[seen] - sight.palette.ground
    strengths = np.linalg.norm(offsets, axis=1)
    offset = np.median(offsets[strengths >= np.percentile(strengths, 70)], axis=0)
    if np.linalg.norm(np.cross(offset, unit(sight.palette.contrast))) < 2 * COLOURFUL:
        return None
    return Palette(sight.palette.ground + offset, sight.palette.ground, other_ink=sight.palette.ink)


def strokes(sight: Sight, widest: float) -> Grid:
    """How far each pixel stands out from the floor beside it: 1 is as far as the walls near it do, in that light."""
    contrast = sight.palette.contrast
    ink = sight.pixels @ (contrast / (contrast @ contrast + np.float32(1e-6)))
    ridges = cv2.morphologyEx(ink, cv2.MORPH_TOPHAT, square(widest), borderType=cv2.BORDER_REPLICATE)
    if sight.palette.is_drawing or sight.palette.is_thick:
        return ridges
    weights, near = sight.walls.astype(np.float32) + np.float32(0.003), square(3 * sight.pitch).shape
    crests = np.where(sight.walls, cv2.dilate(ridges, square(5)), 1)
    return np.asarray(ridges / (cv2.blur(crests * weights, near) / cv2.blur(weights, near)).clip(0.3, 1))


def _is_inked(sight: Sight) -> Mask:
    return strokes(sight, max(7, sight.pitch / 2)) > _INKED


def inked_in(sight: Sight) -> Sight:
    """A photo's half-seen walls, made sure where the ink bears them out; but not an icon's outline.

    A short stroke between walls is wall too, though it was not seen at all.
    """
    is_inked = _is_inked(sight)
    if sight.palette.is_flat:
        is_inked |= sight.palette.ink_and_paint(sight.pixels)[0] > 0.5
    is_inked &= sight.sign < DOUBT
    wall = np.where(is_inked, np.minimum(2.5 * sight.wall, 1), sight.wall)
    is_rung = is_inked & (sight.route < DOUBT) & closed(wall > 0.5, sight.pitch / 5) & (strokes(sight, 7) > _INKED)
    return replace(sight, wall=np.maximum(wall, is_rung))
