"""Whether a grid looks like a maze, and which of two looks more like one."""

import numpy as np

from mazekit import Mask, Maze, gaps, is_thin, loops, reachable
from mazekit_picture.arrays import Window, runs, sides

_WALLED = 0.75  # the least share of wall in an outer wall
FEW_GAPS = 4
_SAMPLE = 512  # a larger grid is judged by a part this wide
_CONNECTED = 0.25  # the least share of the floor in its main area; a table or a chessboard has far less
_PINCHED = 0.03  # the most places where walls touch only at a corner, as they do all over a QR code
_PINCHED_WITH_ENDS = 0.3  # a small field of random obstacles may have this many
_ROOMY = 0.7  # the most floor that lies in rooms, if corridors are to be one square wide
_LOOPS = 0.055  # for each square
_PATTERN = 3  # a grid with no more kinds of row or column is only a pattern, as graph paper is
_RING_COST = 0.6  # to the merit of a grid with floor all round the inside of its border: an outer wall in negative


def closure(walls: Mask) -> float:
    """The share of the border that is wall."""
    return float(np.concatenate([walls[0], walls[-1], walls[1:-1, 0], walls[1:-1, -1]]).mean())


def is_walled(walls: Mask) -> bool:
    """Whether the border is an outer wall, whose openings are gaps, and not just the edge of a field of blocks."""
    return closure(walls) > _WALLED


def is_enclosed(walls: Mask) -> bool:
    return is_walled(walls) and len(gaps(walls)) <= FEW_GAPS


def lacks_one_side(walls: Mask) -> bool:
    """Whether three sides are walled, so that the fourth was likely missed."""
    least, second, *_ = sorted(side.mean() for side in sides(walls))
    return bool(least < 0.6 and second > 0.85)


def is_walled_in(squares: Mask) -> bool:
    """Whether these run all round in narrow lines, as a maze's walls do, and its floor seldom does."""
    has_corners = min(squares.shape) > 6 and bool(squares[[0, 0, -1, -1], [0, -1, 0, -1]].all())
    return has_corners and is_walled(squares) and len(gaps(squares)) <= 2 and is_narrow(squares)


def drawn_box(drawn: Mask) -> Window:
    if all(side.any() for side in sides(drawn)) or not drawn.any():
        return slice(0, None), slice(0, None)
    rows, cols = np.flatnonzero(drawn.any(axis=1)).tolist(), np.flatnonzero(drawn.any(axis=0)).tolist()
    return slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)


def is_narrow(squares: Mask) -> bool:
    """Whether these are mostly in lines one square wide, so that the grid is not just the picture's pixels."""
    return wide_share(squares) <= _ROOMY


def has_narrow_floor(walls: Mask) -> bool:
    return is_narrow(~_sample(walls))  # sampled first, as a giant's negative is a giant too


def wide_share(squares: Mask) -> float:
    """The share of these that lie in a block of 2 x 2."""
    part = _sample(squares)
    blocks = np.pad(part[1:, 1:] & part[1:, :-1] & part[:-1, 1:] & part[:-1, :-1], 1)
    return float((blocks[1:, 1:] | blocks[1:, :-1] | blocks[:-1, 1:] | blocks[:-1, :-1]).sum() / max(part.sum(), 1))


def has_few_walls(walls: Mask) -> bool:
    """Whether thin walls leave so many loops that they are only a few boxes, or a plotted line."""
    return is_thin(walls) and loops(Maze(walls)) > _LOOPS * walls.size


def is_maze(walls: Mask, is_vouched_for: bool) -> bool:
    """Less is asked of a grid that has ends, or an outer wall."""
    if min(walls.shape) < 3 or not walls[1:-1, 1:-1].any():
        return False
    if min(walls.shape) < 7 and not is_vouched_for:  # a few blots
        return False
    part = _sample(walls)
    if min(walls.shape) >= 7 and max(len({line.tobytes() for line in each}) for each in (part, part.T)) <= _PATTERN:
        return False
    top_left, top_right, bottom_left, bottom_right = part[:-1, :-1], part[:-1, 1:], part[1:, :-1], part[1:, 1:]
    pinched = (top_left == bottom_right) & (top_right == bottom_left) & (top_left != top_right)
    if pinched.mean() > (_PINCHED_WITH_ENDS if is_vouched_for else _PINCHED):
        return False
    if max(walls.shape) > _SAMPLE:  # whose corridors leave any one part, so only its corners can be counted
        return bool((top_left ^ top_right ^ bottom_left ^ bottom_right).mean() > 0.05)
    area = main_area(walls)
    winds = (area[1:] & area[:-1]).any() and (area[:, 1:] & area[:, :-1]).any()
    return bool(winds and area.sum() >= max(7, _CONNECTED * (~walls).sum()))


def has_gutter(walls: Mask) -> bool:
    """Whether bare lines run between two outer walls, as they do between two mazes."""
    for grid in _sample(walls), _sample(walls).T:
        is_outer_wall = grid[0] & grid[-1] & (grid.mean(axis=0) > _WALLED)
        inner = [each for each in runs(grid.sum(axis=0) == 0) if min(each.start, grid.shape[1] - each.stop) > 4]
        if any(is_outer_wall[each.start - 1] and is_outer_wall[each.stop] for each in inner):
            return True
    return False


def merit(walls: Mask) -> float:
    """Higher for a more maze-like grid; 3 is a connected maze in a closed wall."""
    score = 2 * joined_share(walls) + (closure(walls) if is_enclosed(walls) else closure(walls) / 2)
    return score - _RING_COST if is_ringed(walls) else score


def joined_share(walls: Mask) -> float:
    """Of the floor, that lies in its main area."""
    return float(main_area(walls).sum() / max((~walls).sum(), 1))


def is_ringed(walls: Mask) -> bool:
    """Whether floor runs all round the inside of the border, however thick that is."""
    rows, cols = (np.flatnonzero(walls.mean(axis=axis) <= _WALLED) for axis in (1, 0))
    if not (len(rows) and len(cols)) or closure(walls) < 0.5:
        return False
    inner = walls[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    return bool(min(inner.shape) > 4 and inner.sum() - inner[1:-1, 1:-1].sum() <= 2)


def main_area(walls: Mask) -> Mask:
    """The largest connected area of floor, among those that a few spread-out squares belong to."""
    best, left = np.zeros(walls.shape, bool), ~walls
    for attempt in range(12):
        squares = np.flatnonzero(left)
        if len(squares) <= best.sum():
            break
        area = reachable(walls, divmod(int(squares[int(len(squares) * ((0.5 + attempt * 0.618) % 1))]), walls.shape[1]))
        best, left = max(best, area, key=np.count_nonzero), left & ~area
    return best


def _sample(walls: Mask) -> Mask:
    """A part from the upper left, away from both the border and any emblem in the centre."""
    top, left = (max(0, side - _SAMPLE) // 8 for side in walls.shape)
    return walls[top : top + _SAMPLE, left : left + _SAMPLE]
