"""Finds a board whose squares are all ruled off from each other, as in a pathfinding visualiser or a gridworld."""

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid, Points, fits_a_screen, square

_EDGES = 10, 6  # levels between neighbouring pixels: clear of JPEG's noise, and low enough for a faint ruling
_SLACK = 0.15  # of a square's side, by which its size and its place may be out
_OBLONG = 2.1  # as a window may stretch its board
_FEWEST = 8  # squares that are seen whole
_ALONE = 0.7  # of the squares in the picture; with fewer, there is a second board
_RULED = 0.3  # their least share of the board; walls may merge, and a route cuts squares up


def ruled_corners(pixels: Grid) -> Points | None:
    """The (x, y) of the corners of its squares, by row and column."""
    steps = np.maximum.reduce(cv2.split(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, square(2))))
    bold = _corners(steps < _EDGES[0])
    faint = _corners(steps < _EDGES[1]) if fits_a_screen(pixels) else None
    least = 0 if bold is None else bold[..., 0].size
    return faint if faint is not None and faint[..., 0].size > max(least, _FEWEST**2) else bold  # as a plot has few


def _corners(is_plain: Mask) -> Points | None:
    centres, size = _like_squares(is_plain)
    if len(centres) < _FEWEST:
        return None
    steps = np.abs(centres[:: len(centres) // 200 + 1, None] - centres)
    beside = [steps[..., axis][steps[..., 1 - axis] < _SLACK * size.min()] for axis in (0, 1)]
    spacings = [each[(each > side) & (each < 1.6 * side + 2)] for each, side in zip(beside, size, strict=True)]
    if not all(map(len, spacings)):
        return None
    periods = [float(np.median(each)) for each in spacings]
    count, centres = len(centres), _largest_group(centres, max(periods))
    if len(centres) < _ALONE * count:
        return None
    for axis in (0, 1, 0) if len(centres) > _FEWEST**2 else ():
        centres = centres[_is_in_line(centres[:, axis], periods[axis])]
        if len(centres) < _FEWEST:
            return None
    xs, ys = (_lines(centres[:, axis], periods[axis]) for axis in (0, 1))
    if xs is None or ys is None or len(centres) < max(_FEWEST, _RULED * (len(xs) - 1) * (len(ys) - 1)):
        return None
    return np.dstack(np.meshgrid(xs, ys)).astype(np.float32)


def _like_squares(is_plain: Mask) -> tuple[Points, Points]:
    """The centres and the size of the plain squares of that size which covers most of the picture."""
    _, _, stats, _ = cv2.connectedComponentsWithStats(is_plain.view(np.uint8), connectivity=4)
    corners, sizes = stats[1:, :2], stats[1:, 2:4]
    shorter, longer = np.sort(sizes, axis=1).T
    is_square = (longer <= _OBLONG * shorter) & (shorter > 4)
    centres, sizes = (corners + sizes / 2 - 1)[is_square], sizes[is_square]
    groups = [(np.abs(sizes - size) <= _SLACK * size / 2 + 1).all(axis=1) for size in np.unique(sizes, axis=0)]
    group = max((each for each in groups if each.sum() >= _FEWEST), key=lambda each: sizes[each].sum(), default=None)
    return (centres[:0], np.zeros(2)) if group is None else (centres[group], np.median(sizes[group], axis=0))


def _largest_group(centres: Points, period: float) -> Points:
    """Without a legend's swatches or a button. A wall may part the squares of one board."""
    places = (centres / period).astype(int)
    taken = np.zeros(places.max(axis=0) + 1, np.uint8)
    taken[tuple(places.T)] = 1
    groups = cv2.connectedComponents(cv2.dilate(taken, square(3)))[1][tuple(places.T)]
    return np.asarray(centres[groups == np.bincount(groups).argmax()])


def _is_in_line(places: Grid, period: float) -> Mask:
    """Among many squares, one alone in its line is a window's button, and a few lines from all others a legend's."""
    ordered = np.sort(places)
    own, near = (
        np.searchsorted(ordered, places + reach * period) - np.searchsorted(ordered, places - reach * period)
        for reach in (_SLACK, 1.5)
    )
    return np.asarray((own > 1) & (near > np.median(near) / 15))


def _lines(centres: Grid, period: float) -> Grid | None:
    """Between squares with these centres, if they are evenly spaced."""
    centres = np.sort(centres)
    numbers = np.cumsum(np.round(np.diff(centres, prepend=centres[0]) / period))
    if numbers[-1] < 2:
        return None
    period, first = np.polyfit(numbers, centres, 1)
    is_even = np.abs(first + numbers * period - centres).max() < _SLACK * period + 0.5
    return first + (np.arange(numbers[-1] + 2) - 0.5) * period if is_even else None
