"""The shape of a maze's floor, or of a trail."""

import numpy as np
from numpy.typing import NDArray

from mazekit.model.flood import count_regions
from mazekit.model.maze import Maze
from mazekit.model.squares import Mask, Square, squares_of


def count_neighbours(marked: Mask) -> NDArray[np.uint8]:
    """For each square, how many of the four beside it are marked."""
    padded = np.pad(marked, 1).view(np.uint8)
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]


def line_tips(marked: Mask) -> tuple[Square, ...]:
    """The two tips of the marked squares, if they are one line that neither forks nor touches itself. Else none."""
    neighbours = count_neighbours(marked) * marked
    return () if neighbours.max() > 2 or count_regions(~marked) > 1 else squares_of(neighbours == 1)


def dead_ends(maze: Maze) -> int:
    """The floor squares with one way out, other than the ends and those on the border."""
    dead = (count_neighbours(~maze.walls) == 1) & ~maze.walls
    dead[[0, -1]] = dead[:, [0, -1]] = False
    for end in filter(None, (maze.start, *maze.goals)):
        dead[end] = False
    return int(dead.sum())


def loops(maze: Maze) -> int:
    """The islands of wall that can be walked round, by Euler's formula. An open room is no loop."""
    floor = ~maze.walls
    across, down = floor[:, 1:] & floor[:, :-1], floor[1:] & floor[:-1]
    rooms = across[1:] & across[:-1]
    return count_regions(maze.walls) + int(across.sum() + down.sum() - floor.sum() - rooms.sum())
