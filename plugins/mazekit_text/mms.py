"""The mms simulator's .num: a line `x y N E S W` for each cell, from the south-west, where 1 is a wall."""

import re

import numpy as np

from mazekit import Fit, Maze, Reader, Source, Square, Writer, from_sides, to_sides
from mazekit_text.micromouse import enclosed, with_contest_ends
from mazekit_text.records import read_cells

_RECORD = re.compile(r"\s*(\d{1,12})\s+(\d{1,12})" + r"\s+([01])" * 4 + r"\s*")


def sniff(head: Source) -> Fit:
    lines = [line for line in head.lines if line.strip()[:1].isdigit()]
    cells = [(int(match[1]), int(match[2])) for match in map(_RECORD.fullmatch, lines) if match]
    if not cells or len(set(cells)) < 0.8 * len(lines) or (0, 0) not in cells:  # a matrix repeats its first columns
        return Fit.NO
    whole = (max(cells)[0] + 1) * (max(y for _, y in cells) + 1) == len(set(cells)) == len(lines)
    is_plain = len(cells) > 8 or (whole and len(cells) > 1) or head.extension == ".num"
    return Fit.CERTAIN if is_plain else Fit.MAYBE


def read(source: Source) -> Maze:
    flags, lines = map(np.rot90, read_cells(source, _RECORD, "0 0 1 0 1 1", first=0))

    def locate(cell: Square) -> tuple[str, int]:
        return f"x {cell[1]}, y {len(lines) - 1 - cell[0]}", int(lines[cell])

    north, east, south, west = np.moveaxis(flags, 2, 0)
    return with_contest_ends(Maze(from_sides(north, east, south, west, locate)), any_size=True)


def write(maze: Maze) -> str:
    columns = np.rot90(np.dstack(to_sides(enclosed(maze).walls)), -1).astype(np.uint8)
    cells = ((x, y, *flags) for x, column in enumerate(columns) for y, flags in enumerate(column.tolist()))
    return "".join(" ".join(map(str, cell)) + "\n" for cell in cells)


SUMMARY = "The mms micromouse simulator: x y N E S W"
READERS = [Reader("mms", SUMMARY, sniff, read, extensions=(".num", ".maz"))]
WRITERS = [Writer("mms", SUMMARY, write, extensions=(".num",))]
