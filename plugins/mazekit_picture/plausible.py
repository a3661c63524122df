"""Whether a grid looks like a maze, and which of two readings looks more like one."""

import numpy as np

from mazekit import Mask, gaps, reachable

CLOSED = 0.85  # the share of wall in a border that has only a few gaps
_WALLED = 0.75  # and the least that counts in full, as a small maze's may be
FEW_GAPS = 4
_SAMPLE = 512  # a larger grid is judged by a part this wide
_FEWEST_SQUARES = 7  # in the main area of floor
_CONNECTED = 0.25  # the least share of the floor in that area; a table or a chessboard has far less
_PINCHED = 0.03  # the most places where walls touch only at a corner, as they do all over a QR code
_PINCHED_WITH_ENDS = 0.15  # a field of random obstacles has this many
_ROOMY = 0.7  # the most floor that lies in rooms, if corridors are to be one square wide
_RING = 0.93  # floor all round the inside of the border: really the outer wall, seen in negative, or a frame
_RING_COST = 0.6, 0.1  # to a reading's merit, where the outer wall may be the page and where it is surely drawn
_LIGHT_COST = 0.4  # as walls are far more often dark
_BARE_POSTS = 0.2  # the most posts with no wall
_MANY_LINES = 7  # enough to compare the odd ones with the even


def closure(walls: Mask) -> float:
    """The share of the border that is wall."""
    return float(np.concatenate([walls[0], walls[-1], walls[1:-1, 0], walls[1:-1, -1]]).mean())


def is_narrow(walls: Mask) -> bool:
    """Whether corridors are mostly one square wide, so that the grid is not just the picture's pixels."""
    floor = ~_sample(walls)
    rooms = np.pad(floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1], 1)
    in_rooms = rooms[1:, 1:] | rooms[1:, :-1] | rooms[:-1, 1:] | rooms[:-1, :-1]
    return bool(in_rooms.sum() <= _ROOMY * floor.sum())


def is_maze(walls: Mask, has_ends: bool = False) -> bool:
    if min(walls.shape) < 3 or not walls[1:-1, 1:-1].any():
        return False
    part = _sample(walls)
    top_left, top_right, bottom_left, bottom_right = part[:-1, :-1], part[:-1, 1:], part[1:, :-1], part[1:, 1:]
    pinched = (top_left == bottom_right) & (top_right == bottom_left) & (top_left != top_right)
    if pinched.mean() > (_PINCHED_WITH_ENDS if has_ends else _PINCHED):
        return False
    if max(walls.shape) > _SAMPLE:  # whose corridors leave any one part, so only its corners can be counted
        return bool((top_left ^ top_right ^ bottom_left ^ bottom_right).mean() > 0.05)
    area = main_area(walls)
    winds = (area[1:] & area[:-1]).any() and (area[:, 1:] & area[:, :-1]).any()
    return bool(winds and area.sum() >= max(_FEWEST_SQUARES, _CONNECTED * (~walls).sum()))


def merit(walls: Mask, light: bool, drawn: bool = False) -> float:
    """Higher for a more maze-like reading; 3 is a connected maze in a closed, dark wall.

    `drawn` says that the outer wall is surely not the page, so that a corridor all round it is no sign of a negative.
    """
    connected = main_area(walls).sum() / max((~walls).sum(), 1)
    enclosed = closure(walls) / (1 if closure(walls) > _WALLED and len(gaps(walls)) <= FEW_GAPS else 2)
    return float(2 * connected + enclosed - _RING_COST[drawn] * is_ringed(walls) - _LIGHT_COST * light)


def is_ringed(walls: Mask) -> bool:
    return min(walls.shape) > 6 and closure(walls[1:-1, 1:-1]) < 1 - _RING


def is_framed(walls: Mask) -> bool:
    """Whether the outer wall stands well clear of all the others, so that a route could go round them."""
    return min(walls.shape) > 10 and all(closure(inner) < 0.03 for inner in (walls[1:-1, 1:-1], walls[3:-3, 3:-3]))


def is_coarse_enough(walls: Mask) -> bool:
    """A thin lattice that is too fine has posts that no wall touches, or every second line nearly empty."""
    for lines in walls[2:-1:2, 1::2], walls[1::2, 2:-1:2].T:
        if len(lines) >= _MANY_LINES and min(shares := (lines[::2].mean(), lines[1::2].mean())) < max(shares) / 4:
            return False
    bare = ~(walls[1:-2:2, 2:-1:2] | walls[3::2, 2:-1:2] | walls[2:-1:2, 1:-2:2] | walls[2:-1:2, 3::2])
    if min(bare.shape) >= _MANY_LINES:
        quarters = [bare[row::2, col::2].mean() for row in (0, 1) for col in (0, 1)]
        if max(quarters) > 0.75 * _BARE_POSTS + 4 * np.median(quarters):  # the centres of the true cells
            return False
    return bool(bare.sum() <= _BARE_POSTS * bare.size + 2)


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
