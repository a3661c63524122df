"""Finds a board that has no ruling, as a plot of an array has not. Its frame is cut evenly where its colours change."""

from collections.abc import Iterator

import cv2
import numpy as np

from mazekit_picture.arrays import Grid, Points, divided, fits_a_screen
from mazekit_picture.colours import COLOURFUL

_SMALLEST = 13  # pixels across a square
_IN_LINE = 0.9  # the least share of a frame that is drawn, and of the edges within it that lie between squares


def plotted_corners(pixels: Grid) -> Points | None:
    """The (x, y) of the corners of its squares, by row and column; None if there are two plots."""
    plots = [
        divided(np.array([[left, top], [right, bottom]]) - 0.5, shape)
        for left, top, right, bottom in (_frames(pixels) if fits_a_screen(pixels) else ())
        if (shape := _shape(pixels[top:bottom, left:right]))
    ]
    return plots[0] if len(plots) == 1 else None


def _shape(plot: Grid) -> tuple[int, int] | None:
    blurred = (cv2.medianBlur(plot, reach) for reach in (15, 7))  # without its lines and its writing
    return next(filter(all, ((_count_rows(each), _count_rows(cv2.transpose(each))) for each in blurred)), None)


def _level_edges(pixels: Grid, shortest: int) -> Grid:
    """The straight ones, each in the row of pixels below it."""
    steps = np.maximum.reduce(cv2.split(cv2.absdiff(pixels, np.vstack([pixels[:1], pixels[:-1]]))))
    return cv2.morphologyEx((steps > COLOURFUL).view(np.uint8), cv2.MORPH_OPEN, np.ones((1, shortest), np.uint8))


def _frames(pixels: Grid) -> Iterator[tuple[int, int, int, int]]:
    """The sizeable rectangles that have an edge all round."""
    level, upright = (
        cv2.dilate(_level_edges(each, _SMALLEST), np.ones((3, 5), np.uint8)) for each in (pixels, cv2.transpose(pixels))
    )
    boxes = cv2.connectedComponentsWithStats(np.maximum(level, upright.T))[2][1:, :4]
    for left, top, width, height in boxes[boxes[:, 2:].min(axis=1) > 7 * _SMALLEST].tolist():
        down, across = slice(top, top + height), slice(left, left + width)
        rows, cols = (
            np.flatnonzero(each.mean(axis=1) > _IN_LINE) for each in (level[down, across], upright[across, down])
        )
        if len(rows) and len(cols) and np.ptp(rows) > _IN_LINE * height and np.ptp(cols) > _IN_LINE * width:
            yield left + cols[0] + 1, top + rows[0] + 1, left + cols[-1] - 1, top + rows[-1] - 1


def _count_rows(bare: Grid) -> int:
    """The fewest that have nearly all the level edges between them, and an edge between most; or 0."""
    places = np.nonzero(_level_edges(bare, _SMALLEST - 4)[5:-4])[0] + 5  # without the frame's own
    for count in range(4, len(bare) // _SMALLEST + 1):
        side = len(bare) / count
        lines = (places / side).round()
        is_between = np.abs(places - lines * side) < 1.5 + side / 25
        if is_between.sum() > _IN_LINE * len(places) and len(np.unique(lines[is_between])) > count / 2:
            return count
    return 0
