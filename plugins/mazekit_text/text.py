"""mazekit's own format: `#` wall, `.` floor, `S` start, `G` goal, `*` trail."""

from mazekit import Block, Fit, Legend, Maze, Reader, Source, Writer, border, find_block, read_grid
from mazekit_text.alphabet import LEGEND, Alphabet

TEXT = Legend(wall="#", floor=".", start="S", goal="G", trail="*")
_LARGE = 1000  # squares a side, from which reading a file back costs time and memory


def sniff(head: Source) -> Fit:
    block = find_block(head, TEXT.symbols)
    if block.fit == Fit.LIKELY and block.used != {"*"}:
        return Fit.CERTAIN
    return min(block.fit, Fit.MAYBE) if {"#", "."} <= block.used and not block.stranger else Fit.NO


def read(source: Source) -> Maze:
    block = find_block(source, TEXT.symbols)
    block.check("text")
    return read_grid(block, TEXT, is_verbatim=is_laid_out(block, between=""))


def is_laid_out(block: Block, between: str) -> bool:
    """Whether the file is its rows as we write them. Any title, padding or other line ending would change its size."""
    first = between.join(block.rows[0])
    return block.source.lines[0] == first and block.source.size == len(block.rows) * len(first + "\n")


def write(maze: Maze, legend: Alphabet | None = None) -> bytes:
    return (legend.legend(TEXT) if legend else TEXT).encode(maze)


def is_sure_to_read_back(maze: Maze, legend: Alphabet | None = None) -> bool:
    """An outer wall with few gaps, and both ends apart, leave a reader nothing to doubt."""
    has_ends = maze.start is not None and bool(maze.goals) and maze.start not in maze.goals
    if legend or not has_ends or min(maze.shape) < _LARGE:
        return False
    has_corners = maze.walls[:: maze.rows - 1, :: maze.cols - 1].all()
    return bool(has_corners) and sum(not maze.walls[square] for square in border(maze.shape)) < _LARGE // 10


SUMMARY = "# wall, . floor, S start, G goal, * route"
READERS = [Reader("text", SUMMARY, sniff, read, extensions=(".txt",))]
WRITERS = [
    Writer(
        "text",
        SUMMARY,
        write,
        extensions=(".txt",),
        shows_route=True,
        stacks=True,
        default_for=("plain",),
        keeps=is_sure_to_read_back,
        options=(LEGEND,),
    )
]
