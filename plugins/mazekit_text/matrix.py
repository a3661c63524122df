"""Number matrices: 1 wall, 0 floor, 2 start, 3 goal, 4 trail; with any separator, or with none."""

import re
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile

from mazekit import Block, Fit, FormatError, Legend, Maze, NotAMazeError, Reader, Source, Writer, find_block
from mazekit_text.alphabet import LEGEND, Alphabet

NUMBERS = Legend(wall="1", floor="0", start="2SA", goal="3GEB", trail="4")
UNKNOWN = "\ufffd"  # in a packed row, a value that is not one character
_BLANKED = str.maketrans("[]{}()\"'\t,;", " " * 11)
_EMPTY_FIELD = re.compile(r"(?:^|(?<=[,;\t]))(?= *[,;\t][\s,;]*[^\s,;])")
_DECLARATION = re.compile(r"^[^=]*=\s*(?:[\w.]+\()?(?=[\[{])|^\s*[\w.]+\((?=\[)")  # as pasted from a program
_HEADER_LINES = 3


def sniff(head: Source) -> Fit:
    block = find_table(head, Alphabet())
    return block.fit if is_maze_like(block) else Fit.NO


def read(source: Source) -> Maze:
    return to_maze(find_table(source, Alphabet()), Alphabet())


def write(maze: Maze, legend: Alphabet | None = None, *, between: str) -> str:
    alphabet = legend or Alphabet()
    ended = maze if maze.start and maze.goals else replace(maze, trail=None)
    text = alphabet.numbers(NUMBERS).draw(ended, between)
    for value, stand_in in alphabet.stand_ins.items():
        text = text.replace(stand_in, value)
    return text


def find_table(source: Source, alphabet: Alphabet) -> Block:
    """The matrix as a block with one character a value. Raises NotAMazeError for a table with named columns."""
    symbols, stand_ins = alphabet.numbers(NUMBERS).symbols, alphabet.stand_ins
    if not any(value in source.text for value in (*symbols[:2], *stand_ins)):
        raise NotAMazeError("found no rows of numbers")
    lines = [_packed(line, stand_ins) for line in source.lines]
    header = _header_lines(source.lines, lines)
    block = find_block(source, symbols, ["" if index in header else line for index, line in enumerate(lines)])
    above = [line for line in source.lines[: block.numbers[0] - 1] if line.strip(" ,;\t")]
    if (
        above
        and block.width > 1
        and len(re.findall(r"[^\W\d][^,;\t]*(?:[,;\t]|$)", above[-1])) >= max(2, block.width - 1)
    ):
        raise NotAMazeError("a table with named columns is not a maze")
    return replace(block, above=above)


def is_maze_like(block: Block) -> bool:
    """Whether the values are a maze's, and not those of some other table of small numbers."""
    text = "".join(block.rows)
    many_starts = text.count("2") > 1 and sum(map(text.count, "234")) > len(text) / 4
    plain = {"0", "1"} <= block.used or {"2", "3"} <= block.used
    return plain and not many_starts and min(len(block.rows), block.width) > 1


def to_maze(block: Block, alphabet: Alphabet) -> Maze:
    legend = alphabet.numbers(NUMBERS)
    if not alphabet.entries and not (block.used & set(legend.start) and block.used & set(legend.goal)):
        legend = replace(legend, trail="")  # with no ends to join, a 4 may be anything
    block = replace(block, symbols=legend.symbols)
    if block.stranger:
        row, col = block.stranger
        advice = "1 is wall, 0 floor, 2 the start and 3 a goal, unless --legend says otherwise"
        raise _placed(block, f"cannot tell what the value at row {row + 1}, column {col + 1} is; {advice}", row, col)
    if block.rows[0].lstrip().startswith("0123"):
        raise _placed(block, "this row numbers the columns; save the matrix without a header or an index", 0, 0)
    block.check("matrix")
    if (short := block.short_row) is not None:  # no editor strips a 0, so a value is missing
        raise _placed(block, f"this row has {len(block.rows[short])} values, and another has {block.width}", short, 0)
    return legend.read(block, "matrix")


def _placed(block: Block, message: str, row: int, col: int) -> FormatError:
    """An error at the line and column where a value is written, if the matrix came from lines of text."""
    if not block.numbers[row]:
        return FormatError(message)
    values = list(re.finditer(r"\S+", block.source.lines[block.numbers[row] - 1].translate(_BLANKED)))
    column = values[0].start() + col if len(values) == 1 else values[min(col, len(values) - 1)].start()
    return FormatError(message, block.numbers[row], column + 1)


def _packed(line: str, stand_ins: dict[str, str]) -> str:
    """A row of values with one character each. Any other line stays much as it is."""
    if "[" in line or "{" in line:
        line = _DECLARATION.sub("", line)
    values = line.translate(_BLANKED).split()
    if len(values) < 2 and not (values and values[0] in stand_ins):
        return "".join(values)
    packed = "".join(values)
    if len(packed) > len(values):
        if re.search(r"[^\W\d]{2}|^\s*//", line) and 3 * sum(map(str.isdigit, values)) < 2 * len(values):
            return line
        packed = "".join([value if len(value) == 1 else symbol(value, stand_ins) for value in values])
    if ",," in line or ";;" in line or ", ," in line or "\t\t" in line.lstrip() or line.startswith((",", ";")):
        gap = _EMPTY_FIELD.search(line.lstrip(" \t"))
        if gap and gap.start():  # dropping an empty field would shift the rest of the row
            before = len(line.lstrip(" \t")[: gap.start()].translate(_BLANKED).split())
            return packed[:before] + UNKNOWN + packed[before:]
        return " " * (len(line) - len(line.lstrip(",;"))) + packed
    return packed


def symbol(value: str, stand_ins: dict[str, str]) -> str:
    """One character for a value, however a spreadsheet or NumPy spelt it."""
    try:
        value = f"{float(value):g}"
    except ValueError:
        return stand_ins.get(value, UNKNOWN)
    return value if len(value) == 1 else stand_ins.get(value, UNKNOWN)


def _header_lines(lines: list[str], packed: list[str]) -> list[int]:
    """The first lines of one or two numbers, where the rows below are longer."""
    numeric = (index for index, line in enumerate(lines) if re.match(r"[\s\[{(\"]*-?\w(?![^\W\d])|.*[\[{] *\d+,", line))
    first = list(islice(numeric, _HEADER_LINES + 1))
    width = max((len(packed[index]) for index in first), default=0)
    short = re.compile(r"[\s\"]*\d{1,6}([\s,;x\"]+\d{1,12})?[\s,;\"]*")
    return list(takewhile(lambda at: len(packed[at]) < width and short.fullmatch(lines[at]), first[:_HEADER_LINES]))


def _writer(name: str, how: str, between: str, extension: str) -> Writer:
    summary = f"Numbers {how}: 1 wall, 0 floor, 2 start, 3 goal, 4 route"
    return Writer(
        name,
        summary,
        partial(write, between=between),
        extensions=(extension,),
        by_extension=extension != ".txt",
        shows_route=True,
        options=(LEGEND,),
    )


READERS = [Reader("matrix", "Numbers: 1 wall, 0 floor, 2 start, 3 goal", sniff, read, extensions=(".csv", ".tsv"))]
WRITERS = [
    _writer("matrix", "with commas", ",", ".csv"),
    _writer("spaced", "with blanks", " ", ".txt"),
    _writer("packed", "run together", "", ".txt"),
]
