"""What the formats of closed cells share: the micromouse contest's ends, and a wall to a bit."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazekit import Mask, Maze, Square, border, cell_square, find_ends, from_sides, gaps, to_sides

SIDE = 16  # cells


def with_contest_ends(maze: Maze, any_size: bool = False) -> Maze:
    """A closed maze of the classic size runs from its south-west cell to its central ones, unless it is marked."""
    rows, cols = maze.rows // 2, maze.cols // 2
    if not (any_size or rows == cols == SIDE) or not all(maze.walls[square] for square in border(maze.shape)):
        return maze
    goals = [cell_square(row, col) for row in ((rows - 1) // 2, rows // 2) for col in ((cols - 1) // 2, cols // 2)]
    return maze.with_ends(maze.start or cell_square(rows - 1, 0), maze.goals or goals)


def enclosed(maze: Maze) -> Maze:
    """With no gap in its outer wall, and each end moved into the cell beside it, as these formats' own tools demand."""
    to_sides(maze.walls)
    if len(gaps(maze.walls)) == 2:
        maze = find_ends(replace(maze, ends_doubt=""))
    walls = maze.walls.copy()
    walls[[0, -1]] = walls[:, [0, -1]] = True

    def cell(square: Square) -> Square:
        return min(square[0] | 1, maze.rows - 2), min(square[1] | 1, maze.cols - 2)

    return Maze(walls, cell(maze.start) if maze.start else None, tuple(map(cell, maze.goals)), maze.trail)


def from_bits(cells: NDArray[np.uint8], locate: Callable[[Square], tuple[str, int | None]] | None = None) -> Mask:
    """Walls from cells whose bits are 1 north, 2 east, 4 south and 8 west."""
    north, east, south, west = (cells & bit > 0 for bit in (1, 2, 4, 8))
    return from_sides(north, east, south, west, locate)


def to_bits(walls: Mask) -> NDArray[np.uint8]:
    north, east, south, west = (side.astype(np.uint8) for side in to_sides(walls))
    return north + 2 * east + 4 * south + 8 * west
