"""A grid with the coordinates of its ends above or below it."""

from collections.abc import Sequence
from dataclasses import replace

from mazekit import Block, Fit, Maze, NotAMazeError, Reader, Source, find_grid
from mazekit_text import chargrid, matrix
from mazekit_text.points import FROM_ONE, FROM_ZERO, ROW_FIRST, Counting, place

_NEAR = 20  # lines at each end of the file, where points are looked for


def sniff(head: Source) -> Fit:
    if not any(char.isdigit() for line in head.lines[:_NEAR] + head.lines[-_NEAR:] for char in set(line)):
        return Fit.NO
    block = find_grid(head)
    is_maze = block.fit and (matrix.is_maze_like(block) or chargrid.is_maze_like(block))
    has_points = block.caption.has_points or (head.partial and len(block.header) > 3)
    return Fit.LIKELY if is_maze and has_points else Fit.NO


def read(source: Source) -> Maze:
    block = find_grid(source)
    maze = matrix.to_maze(block) if matrix.is_maze_like(block) else chargrid.to_maze(block)
    if not block.caption.has_points:
        raise NotAMazeError("found no points above or below the grid")
    return with_points(maze, block)


def with_points(maze: Maze, block: Block) -> Maze:
    """The maze with the ends that the lines round its grid give, where it has no marks of its own."""
    if not block.caption.has_points or (maze.start and maze.goals):
        return maze
    start, goal, maze = block.caption.start, block.caption.goal, replace(maze, ends_doubt="")
    if not start and maze.goals:  # so the one point is the other end
        start, goal = goal, None
    if start or maze.start:
        ended = place(maze, start, goal, _countings(block))
        is_the_mark = ended.start in ended.goals and not (start and goal)
        return replace(maze, ends_doubt="the file's one point is the square that is marked") if is_the_mark else ended
    # Carrano's textbook gives width and height, but then the exit as row and column.
    is_carrano = block.caption.in_header and not matrix.is_maze_like(block)
    maze = place(maze, None, goal, [[ROW_FIRST] if is_carrano else [], FROM_ZERO, FROM_ONE])
    return replace(maze, ends_doubt=maze.ends_doubt or "the file gives only one point")


def _countings(block: Block) -> list[Sequence[Counting]]:
    """Points in a header most likely count from 0, in the order of its size. Of any others we presume nothing."""
    rows, cols = block.shape
    if not block.caption.in_header:
        return [FROM_ZERO + FROM_ONE]
    if rows == cols:
        return [FROM_ZERO, FROM_ONE]
    as_size, turned = FROM_ZERO if block.caption.size == block.shape else FROM_ZERO[::-1]
    return [[as_size], [as_size._replace(origin=1), turned], FROM_ONE]


READERS = [Reader("headed", "A grid with the coordinates of its ends above or below it", sniff, read)]
