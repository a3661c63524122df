"""Moving AI benchmark maps. Their ends live in another file, and S and G are kinds of ground."""

import re
from dataclasses import replace

from mazekit import Fit, FormatError, Legend, Maze, Reader, Source, Writer, find_block

TERRAIN = Legend(wall="@OTW", floor=".GS")
_HEADER = re.compile(r"\btype +\w+\s+height +(\d{1,12})\s+width +(\d{1,12})\s+map\b")


def sniff(head: Source) -> Fit:
    return Fit.CERTAIN if _HEADER.search("\n".join(head.lines[:20])) else Fit.NO


def read(source: Source) -> Maze:
    header = _HEADER.search(source.head.text)
    if not header:
        raise FormatError("expected four lines: type, height, width and map", 1)
    rows, cols, skipped = int(header[1]), int(header[2]), header.string.count("\n", 0, header.end()) + 1
    source.check_size(rows, cols)
    block = find_block(source, TERRAIN.symbols, [""] * skipped + source.lines[skipped:])
    maze = TERRAIN.read(replace(block, above=[]), "movingai")
    if maze.shape != (rows, cols):
        raise FormatError(f"the header says {rows} rows of {cols}, but the grid is not that size", skipped)
    return maze


def write(maze: Maze) -> str:
    return f"type octile\nheight {maze.rows}\nwidth {maze.cols}\nmap\n{TERRAIN.draw(maze)}"


SUMMARY = "Moving AI benchmark maps"
READERS = [Reader("movingai", SUMMARY, sniff, read, extensions=(".map",))]
WRITERS = [Writer("movingai", SUMMARY, write, extensions=(".map",))]
