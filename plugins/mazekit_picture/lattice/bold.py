"""A maze whose walls are only the bolder lines of a ruling. With the other lines rubbed out, it is like any other."""

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture import trust
from mazekit_picture.arrays import Grid, Points
from mazekit_picture.colours import apart
from mazekit_picture.lattice.lines import lightest_wall
from mazekit_picture.lattice.sampler import spread

_BOLDER = 1.25  # the least ratio of the lightest wall to the heaviest ruled line
_JOINED = 0.9  # of the floor; the boxes of a sudoku are shut off from each other
_BAND = 0.15  # periods on each side of a line that its ink may cover


def without_ruling(pixels: Grid, corners: Points) -> Grid | None:
    """None unless the lines are of two weights, and the bolder ones make a maze."""
    xs, ys = corners[0, :, 0], corners[:, 0, 1]
    level, upright = _weights(pixels, ys, xs), _weights(pixels.swapaxes(0, 1), xs, ys).T
    if (lightest := lightest_wall(np.concatenate([level[1:-1], upright[:, 1:-1]], axis=None), _BOLDER)) is None:
        return None
    walls = ~spread(np.ones((len(ys) - 1, len(xs) - 1), bool))
    walls[::2, 1::2], walls[1::2, ::2] = (each > lightest / _BOLDER for each in (level, upright))
    is_maze = trust.is_walled(walls) and trust.joined_share(walls) > _JOINED
    return _rubbed_out(pixels, corners, walls) if is_maze else None


def _reach(lines: Grid) -> int:
    return int(_BAND * (lines[1] - lines[0])) + 2


def _weights(pixels: Grid, ys: Grid, xs: Grid) -> Grid:
    """The ink across each level line, by line and cell: what differs from the colours on both its sides."""
    rows = ys.round().astype(int)[:, None] + np.arange(-_reach(ys), _reach(ys) + 1)
    cols = (xs[:-1, None] + np.linspace(0.25, 0.75, 7) * (xs[1] - xs[0])).round().astype(int)
    colours = pixels.take(rows, axis=0, mode="clip").take(cols, axis=2, mode="clip").astype(int)
    trim = _reach(ys) // 3  # as a mark in the walls' colour may reach into the band, and hide a wall
    return np.asarray(np.maximum(_ink_across(colours), _ink_across(colours[:, trim : rows.shape[1] - trim])))


def _ink_across(colours: Grid) -> Grid:
    low, high = np.sort(colours[:, [0, -1]], axis=1).swapaxes(0, 1)[:, :, None]
    return np.asarray(np.median(apart(colours, colours.clip(low, high)).sum(axis=1), axis=2))


def _rubbed_out(pixels: Grid, corners: Points, walls: Mask) -> Grid:
    xs, ys = corners[0, :, 0], corners[:, 0, 1]
    cleared = pixels[_off_lines(len(pixels), ys)][:, _off_lines(pixels.shape[1], xs)]
    is_kept, reach = np.ones(pixels.shape[:2], np.uint8), np.array([_reach(xs), _reach(ys)])
    nodes = corners.round().astype(int)
    cv2.rectangle(is_kept, nodes[0, 0] - reach, nodes[-1, -1] + reach, 0, -1)
    for row, col in np.argwhere(walls).tolist():
        if (row + col) % 2:
            first, last = nodes[row // 2, col // 2], nodes[(row + 1) // 2, (col + 1) // 2]
            cv2.rectangle(is_kept, first - reach, last + reach, 1, -1)
    return np.where(is_kept[..., None], pixels, cleared)


def _off_lines(side: int, lines: Grid) -> Grid:
    """For each place along a side, the nearest that is clear of the lines."""
    places = np.arange(side)
    nearest = lines[np.abs(places[:, None] - lines).argmin(axis=1)].round().astype(int)
    clear = np.where(places < nearest, nearest - _reach(lines), nearest + _reach(lines))
    return np.asarray(np.where(np.abs(places - nearest) < _reach(lines), clear, places).clip(0, side - 1))
