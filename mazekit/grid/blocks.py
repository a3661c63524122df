"""A grid of characters as it lies in a text file, and what is wrong with it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from mazekit.errors import FormatError
from mazekit.hookspecs import Fit
from mazekit.source import Source

SMALLEST = 3  # rows that make a grid among other text
_COMMENT_LEADS = ("#", "//", ";", "%", "```", "~~~")
_PROSE = 6  # lines of prose that any maze may come with; a tall one may have one more for every two rows
_STRANGEST = 0.15  # with a larger share of other characters, it is no slip but some other kind of text
_OUTER_WALL = 0.75  # a row with this share of one symbol may be a maze's first or last
_SECOND_MAZE = "a second maze, or the rest of a broken one, seems to begin here; keep one maze in a file"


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
    rival: int | None = None  # the line where other rows begin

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
    def short_row(self) -> int | None:
        return next((index for index, row in enumerate(self.rows) if len(row) < self.width), None)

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
        small = len(self.rows) < SMALLEST and not (self.header and self.header_fits) and not self.rival
        if prose > _PROSE + len(self.rows) // 2 or (small and (other or self.stranger)) or self._is_strange:
            return Fit.NO
        return Fit.MAYBE if self.stranger or self._flaw or not self.header_fits else Fit.LIKELY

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
        if self._flaw:
            raise self._flaw

    def halved(self) -> "Block":
        """With one character a square, if every row is made of identical pairs."""
        if self.width >= 2 * SMALLEST and all(row[::2] == row[1::2] for row in self.rows):
            return replace(self, rows=[row[::2] for row in self.rows], pitch=2 * self.pitch)
        return self

    @property
    def _is_strange(self) -> bool:
        table = str.maketrans("", "", self.symbols + " ")
        strangers = [count for row in self.rows if (count := len(row.translate(table)))] if self.stranger else []
        return len(strangers) > 1 and sum(strangers) > _STRANGEST * len("".join(self.rows).replace(" ", ""))

    @cached_property
    def _flaw(self) -> FormatError | None:
        """A slip that padding with floor would turn into a passage."""
        if self.rival:
            return FormatError(_SECOND_MAZE, self.rival)
        if "" in self.rows and (flaw := self._empty_line_flaw()):
            return flaw
        widths = sorted(map(len, self.rows))
        if len(widths) > SMALLEST and widths[0] == widths[-2] < widths[-1]:
            longest = max(range(len(self.rows)), key=lambda index: len(self.rows[index]))
            return self.error("this row is longer than all the others", longest, widths[0])
        if self.header and self.short_row is not None and " " not in self.symbols and not self.source.partial:
            return self.error(
                "this row is shorter than the header says", self.short_row, len(self.rows[self.short_row])
            )
        return None

    def _empty_line_flaw(self) -> FormatError | None:
        """An empty line is a corridor, but only where floor is blank, and not between two outer walls."""
        filled = [index for index, row in enumerate(self.rows) if row]
        for before, after in zip(filled[SMALLEST - 1 : -SMALLEST], filled[SMALLEST:], strict=False):
            sides = self.rows[before], self.rows[after]
            if after > before + 1 and all(max(map(row.count, self.used)) > _OUTER_WALL * self.width for row in sides):
                return FormatError(_SECOND_MAZE, self.numbers[after])
        if " " not in self.symbols or (" " not in self.used and len(self.used) > 1):
            return self.error("an empty line inside the maze; remove it", self.rows.index(""))
        return None
