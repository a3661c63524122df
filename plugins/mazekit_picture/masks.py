"""Shapes of pixels."""

from collections.abc import Iterable

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid, Points, square


def in_colour(pixels: Grid, colour: Grid, within: float) -> Mask:
    """The pixels that are within so many levels of it, in every channel."""
    return cv2.inRange(pixels, colour - within, colour + within) > 0


def hull(mask: Mask) -> Mask:
    """The least convex shape that holds it."""
    outlines, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return filled([cv2.convexHull(np.concatenate(outlines))] if outlines else [], mask.shape)


def grown(mask: Mask, side: float) -> Mask:
    """With a square of this side round each of its pixels."""
    return cv2.dilate(mask.view(np.uint8), square(side)).view(bool)


def rim(mask: Mask) -> Mask:
    """Its outermost pixels."""
    return np.asarray(mask > cv2.erode(mask.view(np.uint8), square(3), borderValue=0))


def midlines(depth: Grid) -> Mask:
    """The pixels along the middle of each strip, given their distances from its sides."""
    return np.asarray((cv2.dilate(depth, square(3)) - depth < 0.3) & (depth >= 1))


def filled(polygons: Iterable[Points], shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape, np.uint8)
    for polygon in polygons:
        cv2.fillPoly(mask, [polygon.round().astype(np.int32)], 1)
    return mask.view(bool)


def closed(mask: Mask, radius: float) -> Mask:
    """All that a ball cannot reach."""
    pad = round(radius) + 2
    near = depths(np.pad(~mask, pad, constant_values=True)) <= radius
    return np.asarray(depths(near) > radius)[pad:-pad, pad:-pad]


def depths(mask: Mask) -> Grid:
    """Each pixel's distance from the nearest one that is not in it."""
    return cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 5)


def largest_pieces(mask: Mask, most: int) -> list[Mask]:
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)
    return [pieces == each + 1 for each in np.argsort(-stats[1:, cv2.CC_STAT_AREA])[:most].tolist()]


def steps_in(pixels: Grid) -> Grid:
    """How far the colour changes at each pixel."""
    steps = cv2.morphologyEx(cv2.GaussianBlur(pixels, (0, 0), 0.8), cv2.MORPH_GRADIENT, square(3))
    return np.asarray(np.maximum.reduce(cv2.split(steps)))
