"""Whether two pages show one maze, as a puzzle and its key do."""

import numpy as np

from mazekit.model.maze import Maze

_OVERLAP = 0.9  # of two tracings' floors. Different mazes in one outline share about 0.8 at most


def is_same_puzzle(one: Maze, other: Maze) -> bool:
    """A key may lack the puzzle's marks, or be read from its other end."""
    if one.picture and other.picture and not (one.picture.lattice or other.picture.lattice):
        floor, other_floor = one.picture.cover(~one.walls), other.picture.cover(~other.walls)
        return floor.shape == other_floor.shape and (floor & other_floor).sum() > _OVERLAP * (floor | other_floor).sum()
    ends, other_ends = ({maze.start, *maze.goals} - {None} for maze in (one, other))
    is_contradicted = len(ends) > 1 and len(other_ends) > 1 and len(ends & other_ends) < 2
    return np.array_equal(one.walls, other.walls) and not is_contradicted
