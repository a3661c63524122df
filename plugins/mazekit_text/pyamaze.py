"""pyamaze's CSV: a record `"(row, col)",E,W,N,S` for each cell, counted from 1, where 1 is an opening."""

import re

import numpy as np

from mazekit import Fit, Maze, Reader, Source, Writer, cell_square, from_sides, spell, to_sides
from mazekit_text.records import read_cells

_HEADER = re.compile(r"^\W*cell\W+E\W+W\W+N\W+S\W*$", re.MULTILINE | re.IGNORECASE)
_RECORD = re.compile(r'[\s"]*\((\d{1,12}), *(\d{1,12})\)' + r'[\s",;]+([01])(?:\.0+)?' * 4 + r'[\s",;]*')


def sniff(head: Source) -> Fit:
    return Fit.CERTAIN if any(_HEADER.match(line[:80]) for line in head.lines[:20]) else Fit.NO


def read(source: Source) -> Maze:
    flags, lines = read_cells(source, _RECORD, '"(1, 1)",1,0,0,0', first=1)
    east, west, north, south = ~np.moveaxis(flags, 2, 0)
    walls = from_sides(north, east, south, west, lambda cell: (spell(cell), int(lines[cell])))
    return Maze(walls, cell_square(len(east) - 1, east.shape[1] - 1), (cell_square(0, 0),))  # the library's defaults


def write(maze: Maze) -> str:
    north, east, south, west = to_sides(maze.walls)
    columns = (~np.dstack([east, west, north, south])).swapaxes(0, 1).astype(np.uint8)
    records = [
        f'"({row}, {col})",{",".join(map(str, flags))}'
        for col, column in enumerate(columns, 1)
        for row, flags in enumerate(column.tolist(), 1)
    ]
    return "\r\n".join(["  cell  ,E,W,N,S", *records])


SUMMARY = "The pyamaze library's CSV"
READERS = [Reader("pyamaze", SUMMARY, sniff, read, extensions=(".csv",))]
WRITERS = [Writer("pyamaze", SUMMARY, write, extensions=(".csv",), by_extension=False)]
