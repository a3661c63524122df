"""Thin-walled mazes: N x M cells as (2N+1) x (2M+1) squares, where every post is a wall and every cell is floor."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mazekit.errors import FormatError, WriteError
from mazekit.model.squares import Mask, Square, spell, squares_of


class Sides(NamedTuple):
    """For each cell, whether it has a wall on that side."""

    north: Mask
    east: Mask
    south: Mask
    west: Mask


def cell_square(row: int, col: int) -> Square:
    """The square at the centre of a cell."""
    return 2 * row + 1, 2 * col + 1


def _off_pattern(walls: Mask) -> str:
    rows, cols = walls.shape
    if rows % 2 == 0 or cols % 2 == 0 or min(rows, cols) < 3:
        return f"it is {rows} x {cols} squares, and both must be odd and at least 3"
    if not (posts := walls[::2, ::2]).all():
        row, col = divmod(int(posts.argmin()), posts.shape[1])
        return f"the post at {spell((2 * row, 2 * col))} is open"
    if (cells := walls[1::2, 1::2]).any():
        return f"the cell at {spell(cell_square(*divmod(int(cells.argmax()), cells.shape[1])))} is a wall"
    return ""


def is_thin(walls: Mask) -> bool:
    """Whether these walls follow the (2N+1) pattern."""
    return not _off_pattern(walls)


def to_sides(walls: Mask) -> Sides:
    """The walls of each cell. Raises WriteError, saying why, for a maze that is not on the pattern."""
    if why := _off_pattern(walls):
        raise WriteError(f"this format holds thin walls, and the maze is not on their (2N+1) pattern: {why}")
    return Sides(walls[:-1:2, 1::2], walls[1::2, 2::2], walls[2::2, 1::2], walls[1::2, :-1:2])


def from_sides(
    north: Mask, east: Mask, south: Mask, west: Mask, locate: Callable[[Square], tuple[str, int | None]] | None = None
) -> Mask:
    """The squares of a maze given cell by cell. Raises FormatError where neighbours disagree about a wall.

    For that error, `locate(cell)` gives the file's own name for a cell, and its line.
    """
    for one, other, side in ((east[:, :-1], west[:, 1:], "east"), (south[:-1], north[1:], "south")):
        if (clash := one != other).any():
            cell = squares_of(clash)[0]
            name, line = locate(cell) if locate else (spell(cell), None)
            raise FormatError(f"the cell at {name} and its {side} neighbour disagree about the wall between them", line)
    walls = np.ones(cell_square(*north.shape), bool)
    walls[1::2, 1::2] = False
    walls[:-1:2, 1::2], walls[1::2, 2::2], walls[2::2, 1::2], walls[1::2, :-1:2] = north, east, south, west
    return walls
