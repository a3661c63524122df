"""In a flat-coloured drawing the pixels are more exact than the network, once it has said which colour is wall."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid, square
from mazekit_picture.colours import COLOURFUL
from mazekit_picture.see.eye import Eye
from mazekit_picture.see.sight import DOUBT, Sight

_FLAT = 0.3  # the least share of the floor that has exactly its usual colour
_RAMPS = (0.2, 0.5), (0.55, 0.85)  # of the way from the floor's colour to the walls', for hairlines and for solid walls
_FINE_PITCH, _MOST_PIXELS = 9, 40_000_000  # of a view that is read by colour alone
_CLOSE_PIXELS = 1_500_000
_ASIDE = 0.3  # a colour this far off that way, for its strength, is paint


def is_flat(sight: Sight) -> bool:
    """Whether the floor has one colour, but for what JPEG or a good scan does to it."""
    return _even_share(sight, noise=3 + 0.03 * np.abs(np.subtract(*sight.colours)).max()) > _FLAT


def is_drawing(sight: Sight) -> bool:
    """Whether it has exactly one, so that no wall can be faint."""
    return _even_share(sight, noise=2) > 2 * _FLAT


def _even_share(sight: Sight, noise: float) -> float:
    floor = sight.pixels[::2, ::2][sight.body[::2, ::2] & (sight.wall[::2, ::2] < 0.5)]
    return float((np.abs(floor - sight.ground).max(axis=1) < noise).sum() / max(len(floor), 1))


def ink_and_paint(pixels: Grid, sight: Sight) -> tuple[Grid, Grid]:
    """For each pixel, the chance that it has the walls' colour; and that it has neither theirs nor the floor's."""
    wall, floor = sight.colours
    length = float(np.linalg.norm(wall - floor)) + 1e-6
    axes = np.linalg.svd((wall - floor)[None])[2]  # along the way from floor to wall, and the two ways off it
    axes[0] = (wall - floor) / length
    along, *off = cv2.split(cv2.transform(pixels.astype(np.float32), np.column_stack([axes, -axes @ floor])))
    is_paint = cv2.magnitude(*off) > _ASIDE * along.clip(0) + COLOURFUL
    for other in (ink - floor for ink in sight.inks if not np.array_equal(ink, wall)):
        way = other / (np.linalg.norm(other) + 1e-6)
        is_paint |= cv2.transform(pixels.astype(np.float32), np.append(way, -way @ floor)[None]) > np.maximum(
            along, COLOURFUL
        )
    low, high = _RAMPS[1] if sight.is_solid else _RAMPS[0]
    if sight.is_solid:
        is_paint |= along > (2 - low) * length
    ink = ((along / length - low) / (high - low)).clip(0, 1)
    return np.where(is_paint, 0, ink), is_paint.astype(np.float32)


def sharpened(sight: Sight) -> Sight:
    """The network's walls, made sure where they have the walls' colour; and its route, with any other paint."""
    ink, paint = ink_and_paint(sight.pixels, sight)
    paint[(sight.sign > 0.5) | (sight.wall > 0.5)] = 0
    has_tints = paint[sight.body].sum() > max(3 * sight.route[sight.body].sum(), 0.25 * sight.body.sum())
    route = sight.route if has_tints else np.maximum(sight.route, paint)
    return sight.with_maps(wall=np.maximum(sight.wall, np.minimum(ink, 2.5 * sight.wall)), route=route)


def route_ink(sight: Sight) -> Mask:
    """All that has the colour of what was seen as a drawn route; or just that, if it has the walls' colour."""
    seen = (sight.route > 0.5) & sight.body
    if seen.sum() < sight.pitch:
        return np.zeros_like(seen)
    offsets = sight.pixels[seen] - sight.ground
    strengths = np.linalg.norm(offsets, axis=1)
    colour = sight.ground + np.median(offsets[strengths >= np.percentile(strengths, 70)], axis=0)
    way = (sight.colours[0] - sight.ground) / (np.linalg.norm(sight.colours[0] - sight.ground) + 1e-6)
    if np.linalg.norm(np.cross(colour - sight.ground, way)) < 2 * COLOURFUL:
        return np.asarray(seen)
    return np.asarray((ink_and_paint(sight.pixels, sight.with_maps(ink=colour, is_solid=False))[0] > 0.5) & sight.body)


def followed(sight: Sight) -> Sight:
    """With every stroke of the walls' colour that joins a wall, as the network may lose one along a bare side."""
    ink = np.where(sight.sign > DOUBT, 0, ink_and_paint(sight.pixels, sight)[0])
    _, strokes = cv2.connectedComponents((ink > 0.5).view(np.uint8))
    is_joined = np.isin(strokes, np.unique(strokes[sight.body & (sight.wall > 1 - DOUBT) & (ink > 0.5)]))
    is_near = cv2.dilate(sight.body.view(np.uint8), square(3 * sight.pitch)) > 0
    added = is_joined & is_near & ~cv2.erode(sight.body.view(np.uint8), square(2 * sight.pitch)).view(bool)
    return sight.with_maps(wall=np.maximum(sight.wall, added), bodies=[sight.body | added])


def by_colour(sight: Sight, colour: Grid) -> Sight:
    """All that has this colour is wall, unless it is a sign; and all paint is route."""
    sight = sight.with_maps(ink=colour)
    ink, paint = ink_and_paint(sight.pixels, sight)
    is_sign = (sight.sign > DOUBT) | (sight.route > np.maximum(sight.wall, 0.5))
    return sight.with_maps(
        wall=np.where(is_sign, np.minimum(ink, sight.wall), ink), route=np.where(sight.sign > 0.5, 0, paint)
    )


def swapped(sight: Sight) -> Sight:
    """With the floor's colour for wall, as when corridors are drawn as lines."""
    wall, floor = sight.colours
    other = sight.with_maps(inks=[floor], ground=wall, is_thick=True, is_solid=True, negative=not sight.negative)
    return by_colour(other.with_maps(wall=1 - sight.wall, upside_down=0.3), floor)


def versions(eye: Eye, sight: Sight) -> Iterator[Sight]:
    """The walls as the network saw them, and then by each colour that it saw them in."""
    if not is_flat(sight):
        yield sight
        return
    yield sharpened(sight)
    close = _finer(eye, sight, min(2, *sight.placement.step, (_CLOSE_PIXELS / sight.wall.size) ** 0.5))
    yield from (by_colour(close, colour) for colour in close.inks)


def _finer(eye: Eye, sight: Sight, zoom: float) -> Sight:
    """The same maps, on a closer view of the pixels."""
    if zoom < 1.2:
        return sight
    pixels, placement = eye.view(sight.window, zoom / sight.placement.step[0])
    size = pixels.shape[1::-1]
    maps = {name: cv2.resize(getattr(sight, name), size) for name in ("wall", "inside", "route", "signs", "sign")}
    body = cv2.resize(sight.body.view(np.uint8), size).view(bool)
    pitch = sight.pitch * sight.placement.step[0] / placement.step[0]
    kept = {"bodies": [body], "pitch": pitch, "upside_down": sight.upside_down}
    return replace(sight, pixels=pixels, placement=placement).with_maps(**kept, **maps)


def at_full_size(eye: Eye, sight: Sight) -> Sight | None:
    """A maze that is too fine for the network to see whole. It looks at a part, whose colours then read the rest."""
    part = eye.middle_of(sight)
    if not part.bodies or not is_flat(part):
        return None
    zoom = _FINE_PITCH / part.pitch * sight.placement.step[0] / part.placement.step[0]
    return _only_ink(eye, sight, min(zoom, (_MOST_PIXELS / sight.wall.size) ** 0.5), part)


def at_close_quarters(eye: Eye, sight: Sight) -> Sight:
    """A drawing's own pixels, for passages that are too narrow for the network."""
    zoom = min(1.5 * max(sight.placement.step), (_CLOSE_PIXELS / sight.wall.size) ** 0.5)
    close = _only_ink(eye, sight, zoom, sight.with_maps(is_solid=False))
    drawn = route_ink(close.with_maps(route=cv2.resize(sight.route, close.route.shape[::-1])))  # a dark one is no paint
    return close.with_maps(wall=np.where(drawn, 0, close.wall), route=np.maximum(close.route, drawn))


def _only_ink(eye: Eye, sight: Sight, zoom: float, sample: Sight) -> Sight:
    """A closer view of the same outline, read only by the colours of a sample."""
    pixels, placement = eye.view(sight.window, zoom / sight.placement.step[0])
    ink, paint = ink_and_paint(pixels, sample)
    body = cv2.resize(sight.body.view(np.uint8), ink.shape[::-1])
    view = {"pixels": pixels, "placement": placement, "bodies": [body.view(bool)], "inside": body.astype(np.float32)}
    maps = {"wall": ink, "route": paint, "signs": np.zeros(pixels.shape, np.float32), "sign": np.zeros_like(ink)}
    pitch = sample.pitch * sample.placement.step[0] / placement.step[0]
    return sample.with_maps(**view, **maps, pitch=pitch, ink=sample.colours[0], upside_down=0)
