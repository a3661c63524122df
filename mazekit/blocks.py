"""Finds the grid in a text file, among its titles, comments, fences and indentation."""

import os
import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from mazekit.errors import FormatError, NotAMazeError
from mazekit.hookspecs import Fit
from mazekit.source import Source

_SEPARATORS = " ,;\t"  # what may stand between squares
_COMMENT_LEADS = ("#", "//", ";", "%", "```", "~~~")
_PROSE = 6  # lines of prose that any maze may come with; a tall one may have one more for every two rows
_STRANGEST = 0.15  # with a larger share of other characters, it is no slip but some other kind of text
_SMALLEST = 3  # rows that make a grid among other text


@dataclass(frozen=True)
class Block:
    """The rows of a grid, with no indentation or trailing blanks, and where they were in the file."""

    source: Source
    symbols: str
    rows: list[str]
    numbers: list[int]  # each row's line number
    above: list[str]  # the other lines that are not empty
    below: list[str]
    indent: int = 0
    pitch: int = 1  # characters a square
    rival: int | None = None  # the line where a second grid begins

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows))

    @cached_property
    def used(self) -> set[str]:
        """The symbols that occur."""
        return {symbol for symbol in self.symbols if any(symbol in row for row in self.rows)}

    @cached_property
    def stranger(self) -> tuple[int, int] | None:
        """The (row, col) of the first character that is no symbol."""
        table = str.maketrans("", "", self.symbols)
        odd = ((index, rest[0]) for index, row in enumerate(self.rows) if (rest := row.translate(table)))
        return next(((index, self.rows[index].index(char)) for index, char in odd), None)

    @cached_property
    def header(self) -> list[int]:
        """The numbers on those lines above that hold nothing else."""
        lines = [line for line in self.above if re.fullmatch(r"[\s,;\"]*(\d{1,12}\b[\s,;x\"]*)+", line)]
        return [int(number) for line in lines for number in re.findall(r"\d+", line)]

    @property
    def header_fits(self) -> bool:
        """Whether any header is the grid's size, in either order. Another one may hold what we would lose."""
        size = len(self.rows), self.width
        return self.source.partial or sorted(self.header) in ([], sorted(size), [size[0]], [size[1]])

    @property
    def fit(self) -> Fit:
        """A sniff's answer, as far as the symbols and the surrounding text can tell."""
        other = self.above + self.below
        prose = sum(not line.lstrip().startswith(_COMMENT_LEADS) for line in other)
        small = len(self.rows) < _SMALLEST and not (self.header and self.header_fits)
        if prose > _PROSE + len(self.rows) // 2 or (small and (other or self.stranger)):
            return Fit.NO
        if self.stranger and self._is_strange:
            return Fit.NO
        return Fit.MAYBE if self.stranger or self.rival or self._is_split or not self.header_fits else Fit.LIKELY

    @property
    def _is_split(self) -> bool:
        """An empty line is a corridor only where floor is blank."""
        return " " not in self.symbols and "" in self.rows

    @property
    def _is_strange(self) -> bool:
        table = str.maketrans("", "", self.symbols + " ")
        strangers = [count for row in self.rows if (count := len(row.translate(table)))]
        return len(strangers) > 1 and sum(strangers) > _STRANGEST * len("".join(self.rows).replace(" ", ""))

    def error(self, message: str, row: int, col: int = 0) -> FormatError:
        """An error at a square, placed by the file's own line and column."""
        return FormatError(message, self.numbers[row], self.indent + col * self.pitch + 1)

    def check(self, format: str) -> None:
        """Raise an error unless this is one grid, all symbols, and within the size limit."""
        self.source.check_size(len(self.rows), self.width)
        if self.stranger:
            row, col = self.stranger
            allowed = " ".join(map(repr, self.symbols))
            raise self.error(f"{self.rows[row][col]!r} is not a symbol of the {format} format; use {allowed}", row, col)
        if self._is_split:
            raise self.error(
                "an empty line inside the maze; remove it, or keep one maze in a file", self.rows.index("")
            )
        if self.rival:
            raise FormatError("a second maze seems to begin here; keep one maze in a file", self.rival)

    def halved(self) -> "Block":
        """With one character a square, if every row is made of identical pairs."""
        if self.width >= 2 * _SMALLEST and all(row[::2] == row[1::2] for row in self.rows):
            return replace(self, rows=[row[::2] for row in self.rows], pitch=2 * self.pitch)
        return self


def find_block(source: Source, symbols: str, lines: list[str] | None = None) -> Block:
    """The largest run of lines that are mostly these symbols. Raises NotAMazeError if there is none.

    A row with a slip in it stays a row, so that it is reported and not dropped. `lines` stand in for the source's.
    """
    lines = source.lines if lines is None else lines
    runs = _runs(lines, symbols)
    if not runs:
        raise NotAMazeError(f"found no rows made of {' '.join(map(repr, symbols))}")
    main = max(runs, key=lambda run: sum(len(lines[index]) for index in run))
    rivals = [run[0] for run in runs if run is not main and len(run) >= _SMALLEST]
    first, last = _without_ornaments(main, lines)
    spaced = len(main) > 1 and all(after - before == 2 for before, after in pairwise(main))
    numbers = range(first, last + 1, 1 + spaced)
    rows = [lines[index].rstrip() for index in numbers]
    indent = len(os.path.commonprefix([row[: len(row) - len(row.lstrip())] for row in rows if row]))  # noqa: RUF071
    rows, pitch = _unseparated([row[indent:] for row in rows])
    above, below = ([line for line in part if line.strip(_SEPARATORS)] for part in (lines[:first], lines[last + 1 :]))
    rival = max(first, rivals[0]) + 1 if rivals else None
    return Block(source, symbols, rows, [index + 1 for index in numbers], above, below, indent, pitch, rival)


def _runs(lines: list[str], symbols: str) -> list[list[int]]:
    """The indices of the lines that look like rows, split wherever prose comes between."""
    table = str.maketrans("", "", symbols + _SEPARATORS)
    kinds = [_kind(line, table) for line in lines]
    runs: list[list[int]] = [[]]
    for index, kind in enumerate(kinds):
        if kind == "row" or (kind == "prose" and _is_spoilt_row(index, lines, kinds, table)):
            runs[-1].append(index)
        elif kind != "empty" and runs[-1]:
            runs.append([])
    return [run for run in runs if run]


def _kind(line: str, table: dict[int, int | None]) -> str:
    if not line.strip(_SEPARATORS):
        return "empty"
    rest = line.translate(table)
    if not rest:
        return "row"
    if rest.startswith(("#", "//", "```", "~~~")) and re.match(r"\s*(# |//|```|~~~)", line):
        return "comment"
    printed = len(line) - sum(map(line.count, _SEPARATORS))
    return "row" if 4 * len(rest) <= printed and not _has_word(line, rest) else "prose"


def _has_word(line: str, strangers: str) -> bool:
    words = (set(word) for word in re.findall(r"[^\W\d_]{3,}", line))
    return any(len(letters) > 2 and not letters.isdisjoint(strangers) for letters in words)


def _is_spoilt_row(index: int, lines: list[str], kinds: list[str], table: dict[int, int | None]) -> bool:
    """Whether a line that looks like prose is a row all the same: between rows, or beside one that it resembles."""
    beside = [lines[at].rstrip() for at in (index - 1, index + 1) if 0 <= at < len(lines) and kinds[at] == "row"]
    beside = [row for row in beside if len(row.strip()) > 1]
    line = lines[index].rstrip()
    rest = line.translate(table)
    symbols = len(line) - len(rest) - sum(map(line.count, _SEPARATORS))
    if not beside or not symbols:
        return False
    width = len(beside[0])
    if len(beside) == 2 or (len(line) == width and symbols > len(rest)):
        return True
    if len(line) > width:  # a row with a remark after it
        return bool(line[:width].strip()) and not line[:width].translate(table)
    return not _has_word(line, rest) and not re.fullmatch(r"[\d\sx,]+", line)


def _without_ornaments(run: list[int], lines: list[str]) -> tuple[int, int]:
    """The first and last row, leaving out a rule, an underline or a bare comment mark beside the grid."""
    widths = sorted(len(lines[index].rstrip()) for index in run)

    def is_ornament(at: int, inner: int) -> bool:
        line, outer = lines[at].rstrip(), at + (1 if at > inner else -1)
        text = lines[outer].rstrip() if 0 <= outer < len(lines) else ""
        if len(set(line.strip())) > 1 or len(line) == widths[len(widths) // 2]:
            return False
        return bool(text) and (abs(inner - at) > 1 or len(line.strip()) == 1 or len(line) == len(text))

    while len(run) > _SMALLEST and is_ornament(run[0], run[1]):
        del run[0]
    while len(run) > _SMALLEST and is_ornament(run[-1], run[-2]):
        del run[-1]
    return run[0], run[-1]


def _unseparated(rows: list[str]) -> tuple[list[str], int]:
    """Without the blank, comma or tab that stands after every square, if one does; and the characters a square."""
    for separator in _SEPARATORS:
        if any(separator in row for row in rows) and not any(row[1::2].strip(separator) for row in rows):
            return [row[::2].rstrip() for row in rows], 2
    return rows, 1
