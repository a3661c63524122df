"""What kind of maze it is."""

import numpy as np

from mazekit.maze import Maze
from mazekit.solvers.shortest import count_regions


def dead_ends(maze: Maze) -> int:
    """The floor squares with one way out, other than the ends and those on the border."""
    floor = (~maze.walls).view(np.uint8)
    ways = floor[:-2, 1:-1] + floor[2:, 1:-1] + floor[1:-1, :-2] + floor[1:-1, 2:]
    dead = np.zeros(maze.shape, bool)
    dead[1:-1, 1:-1] = (ways == 1) & ~maze.walls[1:-1, 1:-1]
    for end in filter(None, (maze.start, *maze.goals)):
        dead[end] = False
    return int(dead.sum())


def loops(maze: Maze) -> int:
    """The islands of wall that can be walked round, by Euler's formula. An open room is no loop."""
    floor = ~maze.walls
    across, down = floor[:, 1:] & floor[:, :-1], floor[1:] & floor[:-1]
    rooms = across[1:] & across[:-1]
    return count_regions(maze.walls) + int(across.sum() + down.sum() - floor.sum() - rooms.sum())
