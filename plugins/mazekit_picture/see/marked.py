"""A lattice finds marks that the network missed, by their squares' colours. They are put on its maps."""

from dataclasses import replace

import cv2
import numpy as np

from mazekit_picture.arrays import Points
from mazekit_picture.colours import COLOURFUL, apart
from mazekit_picture.masks import filled, in_colour
from mazekit_picture.see.sight import Sight


def with_marks(sight: Sight, quads: Points) -> Sight:
    """As if it had seen a mark in each of the squares that have these corners, and none just beside them."""
    mark, word, arrow = cv2.split(sight.signs)
    around, within = (filled(_scaled(quads, share), mark.shape) for share in (2.6, 1.05))
    is_drawn = filled([_drawn_in(sight, quad) for quad in quads], mark.shape)
    corners = quads[:, :, None] + (_scaled(quads, 0.2) - quads.mean(axis=1, keepdims=True))[:, None]
    is_corner = filled(corners.reshape(-1, 4, 2), mark.shape)  # where two marks would run together diagonally
    is_unseen = (around & ~within) | is_corner | (within & (sight.wall > np.maximum(mark, 0.7)))
    signs = cv2.merge([np.where(is_drawn, 1, np.where(is_unseen, 0, mark)), word, arrow])
    return replace(sight, signs=signs, wall=np.where(within, 0, sight.wall), route=np.where(within, 0, sight.route))


def _scaled(quads: Points, share: float) -> Points:
    centres = quads.mean(axis=-2, keepdims=True)
    return np.asarray(centres + share * (quads - centres))


def _drawn_in(sight: Sight, quad: Points) -> Points:
    """The outline of what a square holds, as a letter is legible only if it is cut close; or the middle of a tile."""
    ground = np.median(sight.at(sight.pixels, sight.placement.to_picture(_scaled(quad, 0.76))), axis=0)
    left, top, width, height = cv2.boundingRect(_scaled(quad, 0.8).clip(0).round().astype(np.int32))
    offsets = apart(sight.pixels[top : top + height, left : left + width], ground)
    drawn = np.argwhere(offsets > max(2 * COLOURFUL, offsets.max(initial=0) / 3))[:, ::-1] + (left, top)
    alike = np.count_nonzero(in_colour(sight.pixels, ground, COLOURFUL))
    is_tile = alike <= 5 * offsets.size  # in a colour of its own
    if is_tile or len(drawn) < 5:
        return _scaled(quad, 0.7)
    return cv2.convexHull(np.vstack([drawn, _scaled(quad, 0.3)]).astype(np.float32))[:, 0]
