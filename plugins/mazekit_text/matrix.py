"""Number matrices: 1 wall, 0 floor, 2 start, 3 goal, 4 trail, unless the structure plainly says otherwise."""

import re
import string
from dataclasses import replace
from functools import partial

from mazekit import Block, Fit, Legend, Maze, NotAMazeError, Reader, Source, Writer, find_grid, read_grid
from mazekit_text.alphabet import LEGEND, Alphabet
from mazekit_text.text import is_laid_out, is_sure_to_read_back

NUMBERS = Legend(wall="1", floor="0", start="2", goal="3", trail="4")
_GROUND = 0.85  # the least share of a maze that its three commonest numbers fill: a frame, a wall and a floor
_MOST_VALUES = 8


def sniff(head: Source) -> Fit:
    if not re.search(r"\d|(?i:true)", head.text):
        return Fit.NO
    block = find_grid(head)
    return block.fit if is_maze_like(block) else Fit.NO


def read(source: Source) -> Maze:
    block = find_grid(source)
    return to_maze(block, is_verbatim=any(is_laid_out(block, between) for between in (",", " ", "")))


def write(maze: Maze, legend: Alphabet | None = None, *, between: str) -> bytes:
    alphabet = legend or Alphabet()
    ended = maze if maze.start and maze.goals else replace(maze, trail=None)
    data = alphabet.legend(NUMBERS, alphabet.stand_ins).encode(ended, between)
    for value, stand_in in alphabet.stand_ins.items():
        data = data.replace(stand_in.encode(), value.encode())
    return data


def is_maze_like(block: Block) -> bool:
    """Whether the values are a maze's, and not those of some other table of small numbers."""
    counts = block.counts
    if min(block.shape) < 2:
        return False
    if counts.keys() <= set(NUMBERS.symbols) and counts["2"] <= 1:
        return {"0", "1"} <= counts.keys() or {"2", "3"} <= counts.keys()
    numbers = [count for symbol, count in counts.most_common() if block.name(symbol)[-1] in string.digits]
    has_other_letters = any(symbol.isalpha() and symbol not in "SAGEB" for symbol in counts)
    if not block.tabular and (has_other_letters or len(numbers) < 2 or counts[" "]):  # it is a character grid
        return False
    ground = sum(numbers[:3]) + counts[" "] + sum(count == 1 for count in counts.values())
    is_plain = ground >= _GROUND * counts.total() or 2 * (counts["0"] + counts["1"]) > counts.total()
    return min(block.shape) > 2 and len(counts) <= _MOST_VALUES and bool(numbers) and is_plain


def to_maze(block: Block, is_verbatim: bool = False) -> Maze:
    if not is_maze_like(block) and not block.counts.keys() <= set(NUMBERS.symbols):
        raise NotAMazeError("the values are too varied to be a maze's; if they are, name them with --legend")
    check(block)
    has_ends = {NUMBERS.start, NUMBERS.goal} <= block.counts.keys()
    legend = NUMBERS if has_ends else replace(NUMBERS, trail="")  # with no ends, a 4 may be anything
    return read_grid(block, legend, is_verbatim=is_verbatim)


def check(block: Block) -> None:
    """Refuse what a spreadsheet does to a matrix."""
    if block.rows[0].lstrip().startswith("0123"):
        raise block.error("this row numbers the columns; save the matrix without a header or an index", 0)
    if "".join(row[:1] for row in block.rows[:5]) in ("01234", "12345"):
        raise block.error("this column numbers the rows; save the matrix without a header or an index", 0)
    if {"0", "1", " "} <= block.counts.keys():
        raise block.error("a value is missing here", *next(block.squares(" ")))


def _writer(name: str, how: str, between: str, extension: str) -> Writer:
    summary = f"Numbers {how}: 1 wall, 0 floor, 2 start, 3 goal, 4 route"
    return Writer(
        name,
        summary,
        partial(write, between=between),
        extensions=(extension,),
        stacks=extension == ".txt",
        by_extension=extension != ".txt",
        shows_route=True,
        keeps=is_sure_to_read_back,
        options=(LEGEND,),
    )


READERS = [Reader("matrix", "Numbers: 1 wall, 0 floor, 2 start, 3 goal", sniff, read, extensions=(".csv", ".tsv"))]
WRITERS = [
    _writer("matrix", "with commas", ",", ".csv"),
    _writer("spaced", "with blanks", " ", ".txt"),
    _writer("packed", "run together", "", ".txt"),
]
