"""A grid of characters as it lies in a text file, and what is wrong with it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import FormatError
from mazekit.grid.captions import Caption, bare_numbers, read_caption
from mazekit.grid.values import value_column
from mazekit.model.squares import Mask, Square, spell
from mazekit.plugin.descriptors import Fit
from mazekit.plugin.source import Source

SMALLEST = 3  # rows that make a grid among other text
_BAND = 1 << 18  # squares turned into numbers at a time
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
    numbers: list[int]  # each row's line number; none for an array
    above: list[str]  # the other lines that are not empty
    below: list[str]
    indent: int = 0
    pitch: int = 1  # characters a square
    rival: int | None = None  # the line where other rows begin
    tabular: bool = False  # the squares were separated values
    names: Mapping[str, str] = field(default_factory=dict)  # the value that a character stands in for

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), self.width

    @cached_property
    def used(self) -> set[str]:
        """The symbols that occur."""
        return {symbol for symbol in self.symbols if any(symbol in row for row in self.rows)}

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each character occurs."""
        counts: Counter[str] = Counter()
        for first in range(0, len(self.rows), self._band):
            text = "".join(self.rows[first : first + self._band])
            tally = np.bincount(_codes(text))
            counts.update({chr(code): int(tally[code]) for code in np.flatnonzero(tally).tolist()})
        return counts

    def name(self, symbol: str) -> str:
        """A symbol as the file has it."""
        return self.names.get(symbol, symbol)

    def squares(self, symbols: str) -> Iterator[Square]:
        """Where these symbols are, row by row."""
        for index, row in enumerate(self.rows):
            for symbol in symbols:
                col = -1
                while (col := row.find(symbol, col + 1)) >= 0:
                    yield index, col

    def mask(self, symbols: str) -> Mask:
        """The squares that hold these symbols, read-only so that a Maze shares it. Short rows end in blanks."""
        mask = np.zeros(self.shape, bool)
        for first in range(0, len(self.rows), self._band):
            text = "".join(row.ljust(self.width) for row in self.rows[first : first + self._band])
            codes = _codes(text).reshape(-1, self.width)
            for symbol in symbols:
                mask[first : first + self._band] |= codes == ord(symbol)
        mask.flags.writeable = False
        return mask

    @property
    def _band(self) -> int:
        return 1 + _BAND // (1 + self.width)

    @cached_property
    def stranger(self) -> Square | None:
        """Where the first character is that is no symbol."""
        table = str.maketrans("", "", self.symbols)
        odd = ((index, rest[0]) for index, row in enumerate(self.rows) if (rest := row.translate(table)))
        return next(((index, self.rows[index].index(char)) for index, char in odd), None)

    @cached_property
    def header(self) -> list[int]:
        """The numbers on those lines above that hold nothing else."""
        return bare_numbers(self.above)

    @cached_property
    def caption(self) -> Caption:
        """A head does not show how many rows there are, so there any header fits."""
        caption = read_caption(self.above, self.below, self.shape)
        return caption._replace(fits=True) if self.source.partial else caption

    @property
    def fit(self) -> Fit:
        """A sniff's answer, as far as the symbols and the surrounding text can tell."""
        other = self.above + self.below
        prose = sum(not line.lstrip().startswith(_COMMENT_LEADS) for line in other)
        small = len(self.rows) < SMALLEST and not (self.header and self.caption.fits) and not self.rival
        is_mostly_prose = prose > _PROSE + len(self.rows) // 2 or (small and bool(other or self.stranger))
        if is_mostly_prose or self._is_strange or self._is_ragged:
            return Fit.NO
        return Fit.MAYBE if self.stranger or self._flaw or self.caption.has_points else Fit.LIKELY

    def error(self, message: str, row: int, col: int = 0) -> FormatError:
        """An error at a square, placed by the file's own line and column."""
        if not self.numbers:
            return FormatError(f"at {spell((row, col))}: {message}")
        line, column = self.numbers[row], self.indent + col * self.pitch
        return FormatError(
            message, line, 1 + (value_column(self.source.lines[line - 1], column) if self.tabular else column)
        )

    def too_short(self, row: int) -> FormatError:
        width = len(self.rows[row])
        return self.error(f"this row has {width} squares, and another has {self.width}", row, width)

    def unknown(self, symbol: str) -> FormatError:
        message = f"cannot tell what {self.name(symbol)!r} stands for; name the symbols with --legend"
        return self.error(message, *next(self.squares(symbol)))

    def is_on_border(self, square: Square) -> bool:
        return square[0] in (0, len(self.rows) - 1) or square[1] in (0, self.width - 1)

    def check(self, format: str) -> None:
        """Raise an error unless this is one whole grid, all symbols, and within the size limit."""
        self.source.check_size(*self.shape)
        if self.stranger:
            row, col = self.stranger
            odd, allowed = self.name(self.rows[row][col]), " ".join(repr(self.name(each)) for each in self.symbols)
            raise self.error(f"{odd!r} is not a symbol of the {format} format; use {allowed}", row, col)
        if self._flaw:
            raise self._flaw

    @property
    def _is_strange(self) -> bool:
        table = str.maketrans("", "", self.symbols + " ")
        strangers = [count for row in self.rows if (count := len(row.translate(table)))] if self.stranger else []
        return len(strangers) > 1 and sum(strangers) > _STRANGEST * sum(len(row) - row.count(" ") for row in self.rows)

    @property
    def _is_ragged(self) -> bool:
        """Whether too many rows differ in length for that to be a slip, or stripped blanks."""
        alike = max(Counter(map(len, self.rows)).values())
        return " " not in self.symbols and len(self.rows) - alike > max(2, alike // 2)

    @cached_property
    def _flaw(self) -> FormatError | None:
        """A slip that would change the maze if it were passed over."""
        if self.rival:
            return FormatError(_SECOND_MAZE, self.rival)
        return self._empty_line_flaw() or self._width_flaw() or self._header_flaw()

    def _empty_line_flaw(self) -> FormatError | None:
        """An empty line is a corridor, but only where floor is blank, and not between two outer walls."""
        if "" not in self.rows:
            return None
        filled = [index for index, row in enumerate(self.rows) if row]
        for before, after in zip(filled[SMALLEST - 1 : -SMALLEST], filled[SMALLEST:], strict=False):
            sides = self.rows[before], self.rows[after]
            if after > before + 1 and all(is_outer_wall(row, self.width) for row in sides):
                return FormatError(_SECOND_MAZE, self.numbers[after])
        if " " not in self.symbols or (" " not in self.used and len(self.used) > 1):
            return self.error("an empty line inside the maze; remove it", self.rows.index(""))
        return None

    def _width_flaw(self) -> FormatError | None:
        """Editors strip trailing blanks, so a row may be short where floor is blank. They strip nothing else."""
        widths = [len(row) for row in self.rows]
        if len(widths) > SMALLEST and widths.count(min(widths)) == len(widths) - 1:
            return self.error("this row is longer than all the others", widths.index(self.width), min(widths))
        if " " in self.symbols or min(widths) == self.width:
            return None
        return self.too_short(next(index for index, width in enumerate(widths) if width < self.width))

    def _header_flaw(self) -> FormatError | None:
        if self.caption.fits:
            return None
        said, found = " ".join(map(str, self.header)), f"{len(self.rows)} rows of {self.width}"
        line = self.source.lines.index(next(line for line in self.above if bare_numbers([line]))) + 1
        return FormatError(f"the header says {said}, but the grid has {found}; mend one, or remove the header", line)


def is_outer_wall(row: str, width: int) -> bool:
    return max(Counter(row.replace(" ", "")).values(), default=0) > _OUTER_WALL * width


def _codes(text: str) -> NDArray[np.unsignedinteger]:
    if text.isascii():
        return np.frombuffer(text.encode(), np.uint8)
    return np.frombuffer(text.encode("utf-32-le", "replace"), "<u4")
