"""mazekit's own format: `#` wall, `.` floor, `S` start, `G` goal, `*` trail."""

from mazekit import Fit, Legend, Maze, Reader, Source, Writer, find_block
from mazekit_text.alphabet import LEGEND, Alphabet

TEXT = Legend(wall="#", floor=".", start="S", goal="G", trail="*")


def sniff(head: Source) -> Fit:
    block = find_block(head, TEXT.symbols)
    if block.fit == Fit.LIKELY and block.used != {"*"}:
        return Fit.CERTAIN
    return min(block.fit, Fit.MAYBE) if {"#", "."} <= block.used else Fit.NO


def read(source: Source) -> Maze:
    return TEXT.read(find_block(source, TEXT.symbols), "text")


def write(maze: Maze, legend: Alphabet | None = None) -> str:
    return (legend.characters(TEXT) if legend else TEXT).draw(maze)


SUMMARY = "# wall, . floor, S start, G goal, * route"
READERS = [Reader("text", SUMMARY, sniff, read, extensions=(".txt",))]
WRITERS = [Writer("text", SUMMARY, write, extensions=(".txt",), shows_route=True, options=(LEGEND,))]
