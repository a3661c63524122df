"""Characters of one shape and colour are one symbol."""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid, Points
from mazekit_picture.colours import apart
from mazekit_picture.typed.screen import Screen

BLANK = -1
WINDOW = 0.75  # the share of a character's place that is looked at, so that its neighbours do not count
_GRAIN = 14  # samples down a window
_MOST = 24  # symbols; characters that are like none of them stand alone
_SAME = 0.045  # the most misfit between two copies of one character


class Symbols(NamedTuple):
    numbers: Grid  # of the symbol in each line and column
    looks: Grid  # of each symbol, by y, x and channel

    def common(self, box: tuple[slice, ...] = ()) -> list[int]:
        """The commonest, but for any that keeps to a line or two, as a rule or a bracket does."""
        held = self.numbers[box]
        numbers = np.argsort(-np.bincount(held[held != BLANK]))[:5].tolist()
        return [each for each in numbers if min((held == each).any(axis=axis).sum() for axis in (0, 1)) > 2]

    def bold(self, numbers: list[int]) -> list[int]:
        """Without those that are only a dot or a dash beside the others, as no wall is."""
        inks = {each: np.abs(self.looks[each]).max(axis=(1, 2)) for each in numbers}
        heights = {each: (ink > ink.max() / 2).sum() for each, ink in inks.items()}
        return [each for each in numbers if heights[each] > max(heights.values()) / 2]

    def is_solid(self, number: int) -> bool:
        """Whether most of it is one colour, and that is not the background's."""
        look, usual = self.looks[number], np.median(self.looks[number], axis=(0, 1))
        return bool((apart(look, usual) < np.abs(usual).max() / 8).mean() > 0.6)

    def like(self, number: int) -> Mask:
        """Where another symbol stands that may be only a spoilt copy of this one."""
        is_alike = _misfits(self.looks, self.looks[number]) < 1.5 * _SAME
        return np.asarray(np.isin(self.numbers, np.flatnonzero(is_alike)) & (self.numbers != number))


def symbols_at(screen: Screen, xs: Grid, ys: Grid, size: Points) -> Symbols:
    """In windows of this width and height round these middles."""
    windows = _windows(screen, xs, ys, size)
    numbers, looks, peaks = np.full(len(windows), BLANK), list[Grid](), np.abs(windows).max(axis=(1, 2, 3))
    left = np.flatnonzero(peaks > screen.contrast / 5)
    while len(left) and len(looks) < _MOST:
        is_alike = _misfits(windows[left], _typical(windows[left])) < _SAME
        looks.append(windows[left[is_alike]].mean(axis=0))
        numbers[left[is_alike]], left = len(looks) - 1, left[~is_alike]
    numbers[left] = len(looks) + np.arange(len(left))
    return Symbols(numbers.reshape(len(ys), len(xs)), np.array([*looks, *windows[left]]))


def _windows(screen: Screen, xs: Grid, ys: Grid, size: Points) -> Grid:
    """Their colours less the background's, in reading order."""
    step = max(0.6, size[1] / _GRAIN)
    first, last = ((np.array([xs[end], ys[end]]) + way * size).clip(0).astype(int) for end, way in ((0, -1), (-1, 1)))
    part = screen.pixels[first[1] : last[1], first[0] : last[0]] - screen.ground.astype(np.float32)
    across, down = (np.linspace(-side / 2, side / 2, round(side / step) + 1) for side in size)
    points = np.dstack(np.meshgrid(xs[:, None] + across, ys[:, None] + down)) - first
    blurred = cv2.GaussianBlur(part, (0, 0), max(0.6, 0.7 * step))
    sheet = cv2.remap(blurred, points.astype(np.float32), None, cv2.INTER_LINEAR)
    return sheet.reshape(len(ys), len(down), len(xs), -1).swapaxes(1, 2).reshape(-1, len(down), len(across), 3)


def _typical(windows: Grid) -> Grid:
    """The one that is most like the most others."""
    some = windows[:: len(windows) // 150 + 1]
    flat = some.reshape(len(some), -1)
    return np.asarray(some[(_SAME - _distances(flat, flat)).clip(0).sum(axis=1).argmax()])


def _misfits(windows: Grid, look: Grid) -> Grid:
    """Each one's least, with the look moved a little each way, as characters are snapped to whole pixels."""
    middle = (np.array(look.shape[1::-1]) - 1) / 2
    moves = product((-1.4, -0.7, 0, 0.7, 1.4), (-0.7, 0, 0.7))
    moved = np.array([cv2.getRectSubPix(look, look.shape[1::-1], (middle + move).tolist()).ravel() for move in moves])
    return np.asarray(_distances(windows.reshape(len(windows), -1), moved).min(axis=1))


def _distances(ones: Grid, others: Grid) -> Grid:
    """Between each of these and each of those: 0 if they are the same, and 1 if they share no ink."""
    return np.asarray(
        1 - 2 * ones @ others.T / np.add.outer(np.square(ones).sum(axis=1), np.square(others).sum(axis=1))
    )
