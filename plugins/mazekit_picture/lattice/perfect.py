"""Most mazes are perfect: in one piece, with no loop, and two gaps. Sure squares that bear it out settle the others."""

import cv2
import numpy as np

from mazekit import Mask, Maze, Route, count_neighbours, count_regions, gaps, is_thin, loops, squares_of
from mazekit_picture.answers import is_lattice
from mazekit_picture.arrays import outermost

_FEWEST = 150  # squares; a smaller maze may be perfect by chance


def settled(walls: Mask, doubts: Mask, marks: Mask) -> tuple[Mask, Mask]:
    """The walls, and the doubts that are left."""
    shut, inner = walls | doubts, doubts & ~outermost(walls.shape)
    if not doubts.any() or shut.all():
        return walls, doubts
    if marks[1:-1, 1:-1].sum() > 1 and not gaps(shut):  # a maze between two marks needs no gaps
        walls, doubts = walls | (doubts & ~inner), inner
    elif _has_distant_gaps(walls):
        doubts = inner
    if walls.size < _FEWEST or loops(Maze(shut)):
        return walls, doubts
    count, areas = cv2.connectedComponents((~shut).view(np.uint8), connectivity=4)
    links = np.zeros_like(inner)  # the doubtful squares that join two areas; any other would close a loop
    for row, col in np.argwhere(inner).tolist():
        links[row, col] = (
            len({areas[row - 1, col], areas[row + 1, col], areas[row, col - 1], areas[row, col + 1]} - {0}) == 2
        )
    pieces = cv2.connectedComponents((~shut | links).view(np.uint8), connectivity=4)[0] - 1
    is_tree = pieces == 1 and links.sum() == count - 2
    are_apart = not (inner[1:] & inner[:-1]).any() and not (inner[:, 1:] & inner[:, :-1]).any()
    is_cell = np.zeros_like(inner)  # a dead end closes no loop, and in a maze of thin walls every cell is floor
    is_cell[1::2, 1::2] = is_thin(walls & ~inner)
    return ((walls | inner) & ~links & ~is_cell, doubts & ~inner) if is_tree and are_apart else (walls, doubts)


def _has_distant_gaps(walls: Mask) -> bool:
    """Just two, as far apart as the maze is wide. Two faint places in an outer wall are more often near each other."""
    ends = [gap[0] for gap in gaps(walls)]
    return len(ends) == 2 and bool(np.abs(np.subtract(ends[0], ends[1])).sum() >= min(walls.shape) - 1)


def is_perfect(walls: Mask, fewest: int = _FEWEST) -> bool:
    """And too large to be so by chance."""
    return walls.size >= fewest and is_thin(walls) and count_regions(walls) == 1 and not loops(Maze(walls))


def is_flawless(maze: Maze | None) -> bool:
    """Whether it is a perfect maze with ends and no doubts, which a misreading seldom is."""
    return bool(
        maze and is_lattice(maze) and maze.ends_from and not maze.doubts and is_perfect(maze.walls, fewest=9 * 9)
    )


def hidden_by_marks(walls: Mask, marks: Mask) -> Mask:
    """The openings beside marks, if the maze's only loops pass through them: a mark may hide a thin wall."""
    beside = (count_neighbours(marks) > 0) & ~(walls | marks | outermost(walls.shape))
    is_suspect = walls.size >= 0.8 * _FEWEST and is_thin(walls) and beside.any()  # less is asked, for only a doubt
    hidden = np.zeros_like(beside)
    if is_suspect and (count := loops(Maze(walls))) and not loops(Maze(walls | beside)):
        for square in squares_of(beside):
            hidden[square] = loops(Maze(walls | Route(square, "").mask(walls.shape))) < count
    return hidden
