"""A grid under a header of its size and the coordinates of its ends, counted from 0."""

from contextlib import suppress
from dataclasses import replace

from mazekit import Block, Fit, FormatError, Maze, NotAMazeError, Reader, Source
from mazekit_text import chargrid, matrix
from mazekit_text.alphabet import Alphabet
from mazekit_text.points import place

_TWO_POINTS, _ONE_POINT = 6, 4  # numbers in the header


def sniff(head: Source) -> Fit:
    if not any(line.strip()[:1].isdigit() for line in head.lines[:20]):
        return Fit.NO
    block = _table(head) or chargrid.best_reading(head)[0]
    return Fit.LIKELY if len(block.header) in (_TWO_POINTS, _ONE_POINT) else Fit.NO


def read(source: Source) -> Maze:
    row_first: bool | None
    if block := _table(source):
        maze, row_first = matrix.to_maze(replace(block, above=[]), Alphabet()), False
    else:
        block, legend, _ = chargrid.best_reading(source)
        maze, row_first = legend.read(replace(block, above=[]), "headed"), {"*": True}.get(legend.wall)
    if len(block.header) not in (_TWO_POINTS, _ONE_POINT):
        raise NotAMazeError("found no header of a size and one or two points")
    size, *points = zip(block.header[::2], block.header[1::2], strict=True)
    if sorted(size) != sorted(maze.shape):
        raise FormatError(f"the header says {size[0]} {size[1]}, but the grid has {maze.rows} rows of {maze.cols}", 1)
    if len(points) == 1:  # Carrano's textbook: width and height, but then the exit as row and column
        maze = place(maze, None, points[0], row_first=None if row_first is False else True)
        return maze if maze.start else replace(maze, ends_doubt=maze.ends_doubt or "the file gives only the exit")
    if maze.rows != maze.cols:  # the points come in the same order as the size
        row_first = size == maze.shape
    return place(maze, points[0], points[1], row_first=row_first)


def _table(source: Source) -> Block | None:
    with suppress(NotAMazeError):
        block = matrix.find_table(source, Alphabet())
        if block.fit and not block.stranger and matrix.is_maze_like(block):
            return block
    return None


READERS = [Reader("headed", "A grid under its size and the coordinates of its ends", sniff, read)]
