"""The rectangles of characters that stand apart from a screen's other text."""

from collections.abc import Iterator

import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Window, runs, sides

_INWARDS = (1, 0, 0, 0), (0, -1, 0, 0), (0, 0, 1, 0), (0, 0, 0, -1)  # a step of the top, bottom, left or right side


def boxes(places: Mask) -> Iterator[Window]:
    """Round each group of these, less the sides that few lie along, as in a title, and any rule that runs on."""
    is_linked = places & np.roll(places, 1, axis=0) & np.roll(places, -1, axis=0)  # so it counts twice in its line
    for rows in runs(places.sum(axis=1) + is_linked.sum(axis=1) > 1):
        for cols in runs(places[rows].sum(axis=0) > 0):
            top, bottom, left, right = rows.start, rows.stop, cols.start, cols.stop
            while min(bottom - top, right - left) > 3:
                shares = np.array([side.mean() for side in sides(places[top:bottom, left:right])])
                shares[:2][_run_on(places[[top, bottom - 1]], right)] = 0
                if shares.min() > 0.55:
                    yield slice(top, bottom), slice(left, right)
                    break
                top, bottom, left, right = np.add((top, bottom, left, right), _INWARDS[shares.argmin()])


def share_beside(places: Mask, box: Window) -> float:
    """The most of any side of the box that these lie along, just outside it; or 1, if it reaches the screen's edge."""
    rows, cols = box
    if min(rows.start, cols.start, len(places) - rows.stop, places.shape[1] - cols.stop) == 0:
        return 1
    lines, columns = places[[rows.start - 1, rows.stop]], places[rows, [cols.start - 1, cols.stop]].T
    return float(max(each.mean() for each in (*lines[~_run_on(lines, cols.stop), cols], *columns)))


def _run_on(lines: Mask, right: int) -> Mask:
    """Which of them go on past this column."""
    return np.asarray(lines[:, right : right + 2].sum(axis=1) == 2)
