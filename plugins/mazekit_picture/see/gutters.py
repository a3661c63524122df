"""Two mazes that lie close together are seen as one. The gutter between their outer walls parts them."""

from itertools import chain, pairwise

import cv2
import numpy as np

from mazekit_picture.arrays import Grid, runs


def cut_gutters(seen: Grid, wall: Grid, pitch: float) -> None:
    """Clears each, in what was `seen` as maze."""
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(seen)[2][1:].tolist():
        box = np.s_[top : top + height, left : left + width]
        for part, walls in (seen[box], wall[box] > 0.5), (seen[box].T, wall[box].T > 0.5):
            part[:, _gutters(walls, pitch)] = 0


def _gutters(walls: Grid, pitch: float) -> list[int]:
    """The columns with no wall between two long ones; and, on a page in their colour, amid one that is too wide."""
    shares = walls.mean(axis=0)
    long = runs(shares > 0.75) if len(walls) > 4 * pitch else []
    between = [range(one.stop, other.start) for one, other in pairwise(long) if other.start - one.stop < 3 * pitch]
    # With no room for a maze on one side, it is a straight corridor from gap to gap.
    between = [each for each in between if min(each.start, len(shares) - each.stop) > 3 * pitch]
    inner = [each for each in runs(shares > 0.9) if pitch < each.start and each.stop < len(shares) - pitch]
    wide = [(each.start + each.stop) // 2 for each in inner if each.stop - each.start > pitch]
    return [column for column in chain(*between) if shares[column] == 0] + wide
