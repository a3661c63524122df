"""What the micromouse formats share: the contest's ends, and a wall to a bit."""

import numpy as np
from numpy.typing import NDArray

from mazekit import Mask, Maze, border, cell_square, from_sides, to_sides

SIDE = 16  # cells


def with_contest_ends(maze: Maze) -> Maze:
    """A closed maze of the classic size runs from its south-west cell to its four central ones, unless marked."""
    if maze.shape != cell_square(SIDE, SIDE) or not all(maze.walls[square] for square in border(maze.shape)):
        return maze
    centre = SIDE // 2 - 1, SIDE // 2
    goals = [cell_square(row, col) for row in centre for col in centre]
    return maze.with_ends(maze.start or cell_square(SIDE - 1, 0), maze.goals or goals)


def from_bits(cells: NDArray[np.uint8]) -> Mask:
    """Walls from cells whose bits are 1 north, 2 east, 4 south and 8 west."""
    return from_sides(*(cells & bit > 0 for bit in (1, 2, 4, 8)))


def to_bits(walls: Mask) -> NDArray[np.uint8]:
    north, east, south, west = (side.astype(np.uint8) for side in to_sides(walls))
    return north + 2 * east + 4 * south + 8 * west
