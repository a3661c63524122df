"""A search of a picture's pixels draws its route along the walls, where it passes for one of them."""

from dataclasses import replace

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import square
from mazekit_picture.colours import COLOURFUL
from mazekit_picture.masks import grown
from mazekit_picture.see.palette import Palette
from mazekit_picture.see.sight import DOUBT, Sight

_HUGGING = 0.4  # of a route's length; and of a pitch, the least width of a mark


def without_hugging_route(sight: Sight) -> Sight | None:
    """With such a route rubbed out, if there is one."""
    if sight.palette.is_thick or not (line := _long_lines(sight)).any():
        return None
    ink, ground = sight.palette.ink_and_paint(sight.pixels)[0], sight.palette.ground
    if grown(sight.walls & (ink > 0.9), 5)[line].mean() < _HUGGING or sight.route[line].mean() > 1 - DOUBT:
        return None
    pen = Palette(np.median(sight.pixels[line], axis=0), ground)
    drawn = line | ((pen.ink_and_paint(sight.pixels)[0] > 0.5) & (ink < 0.5) & sight.body)
    drawn &= ~_blots(drawn, sight)
    pixels = np.where((grown(drawn, 3) & (ink < 0.5))[..., None], ground.astype(np.uint8), sight.pixels)
    wall = np.where(grown(drawn, sight.pitch / 2), np.minimum(sight.wall, ink), sight.wall)
    return replace(sight, pixels=pixels, wall=wall, route=np.zeros_like(wall))


def _long_lines(sight: Sight) -> Mask:
    """Those in a colour that is no blend of the walls' and the floor's."""
    is_paint = sight.body & (sight.palette.along_and_aside(sight.pixels)[1] > COLOURFUL)
    is_stroke = is_paint & ~_blots(is_paint, sight)
    _, pieces, boxes, _ = cv2.connectedComponentsWithStats(grown(is_stroke, 3).view(np.uint8))
    return np.asarray((boxes[:, 2:4].max(axis=1) > 3 * sight.pitch)[pieces] & is_stroke)


def _blots(paint: Mask, sight: Sight) -> Mask:
    """The marks and tints in it, with their fringes."""
    return grown(cv2.morphologyEx(paint.view(np.uint8), cv2.MORPH_OPEN, square(int(_HUGGING * sight.pitch) | 1)) > 0, 3)
