"""Finds the grid in a text file, among its titles, comments, fences and indentation."""

import os
import re
from itertools import pairwise

from mazekit.errors import NotAMazeError
from mazekit.grid.blocks import SMALLEST, Block, is_outer_wall
from mazekit.plugin.source import Source

_SEPARATORS = " ,;\t"  # what may stand between squares

Table = dict[int, int | None]  # for str.translate: deletes the symbols and the separators


def find_block(source: Source, symbols: str, lines: list[str] | None = None) -> Block:
    """The largest run of lines that are mostly these symbols. Raises NotAMazeError if there is none.

    A row with a slip in it stays a row, so that it is reported and not dropped. `lines` stand in for the source's.
    """
    lines = source.lines if lines is None else lines
    runs = _runs(lines, symbols)
    if not runs:
        raise NotAMazeError(f"found no rows made of {' '.join(map(repr, symbols))}")
    largest = max(runs, key=lambda run: sum(len(lines[index]) for index in run))
    rivals = [max(run[0], largest[0]) + 1 for run in runs if run is not largest and _is_rival(run, largest, lines)]
    main = _without_ornaments(largest, lines)
    spaced = len(main) > 1 and all(after - before == 2 for before, after in pairwise(main))
    numbers = range(main[0], main[-1] + 1, 1 + spaced)
    rows, indent = _dedented([lines[index].rstrip() for index in numbers])
    rows, pitch = _unseparated(rows)
    around = lines[: main[0]], lines[main[-1] + 1 :]
    above, below = ([line for line in part if line.strip(_SEPARATORS)] for part in around)
    rival = rivals[0] if rivals else None
    return Block(source, symbols, rows, [index + 1 for index in numbers], above, below, indent, pitch, rival)


def _runs(lines: list[str], symbols: str) -> list[list[int]]:
    """The indices of the lines that look like rows, split wherever prose comes between."""
    table = str.maketrans("", "", symbols + _SEPARATORS)
    kinds = [_kind(line, table) if line else "empty" for line in lines]
    runs: list[list[int]] = [[]]
    for index, kind in enumerate(kinds):
        if kind == "row" or (kind == "prose" and _is_spoilt_row(index, lines, kinds, table)):
            runs[-1].append(index)
        elif kind != "empty" and runs[-1]:
            runs.append([])
    return [run for run in runs if run]


def _kind(line: str, table: Table) -> str:
    if not line.strip(_SEPARATORS):
        return "empty"
    if not (rest := line.translate(table)):
        return "row"
    if (lead := re.match(r"\s*(#(?= )|//|```|~~~)", line)) and rest.startswith(lead[1]):
        return "comment"
    return "row" if 4 * len(rest) <= _printed(line) and not has_word(line, rest) else "prose"


def _printed(line: str) -> int:
    return len(line) - sum(map(line.count, _SEPARATORS))


def has_word(line: str, strangers: str) -> bool:
    """Whether three different letters stand together, and one of them is a stranger."""
    words = (set(word) for word in re.findall(r"[^\W\d_]{3,}", line))
    return any(len(letters) > 2 and not letters.isdisjoint(strangers) for letters in words)


def _is_spoilt_row(index: int, lines: list[str], kinds: list[str], table: Table) -> bool:
    """Whether a line that looks like prose is a row all the same: between rows, or beside one that it resembles."""
    beside = [lines[at].strip() for at in (index - 1, index + 1) if 0 <= at < len(lines) and kinds[at] == "row"]
    beside = [row for row in beside if len(row) > 1]
    line = lines[index].strip()
    rest = line.translate(table)
    if not beside or len(rest) == _printed(line):
        return False
    width = len(beside[0])
    if len(beside) == 2 or (len(line) == width and _printed(line) > 2 * len(rest)):
        return True
    if len(line) > width:  # a row with a remark before or after it
        return any(
            not end.translate(table) and set(end) & set(beside[0]) - {" "} for end in (line[:width], line[-width:])
        )
    is_outside = is_outer_wall(beside[0], width) and 2 * len(rest) >= _printed(line)
    return not (is_outside or has_word(line, rest) or re.fullmatch(r"[\d\sx,]+", line))


def _is_rival(run: list[int], main: list[int], lines: list[str]) -> bool:
    """Whether some other rows are a second grid, or a piece of the main one that a remark has cut off."""
    rows, width = [lines[index].strip() for index in run], len(lines[main[len(main) // 2]].strip())
    alike = [row for row in rows if len(row) == width > 1]
    return len(run) >= SMALLEST or any(run[0] > main[0] or len(set(row)) > 1 for row in alike)


def _without_ornaments(run: list[int], lines: list[str]) -> list[int]:
    """Without a rule, an underline or a bare comment mark at either end."""
    usual = sorted(len(lines[index].rstrip()) for index in run)[len(run) // 2]

    def is_ornament(at: int, inner: int) -> bool:
        line, outer = lines[at].rstrip(), at + (1 if at > inner else -1)
        text = lines[outer].rstrip() if 0 <= outer < len(lines) else ""
        if len(set(line.strip())) > 1 or len(line) == usual:
            return False
        return abs(inner - at) > 1 or (bool(text) and (len(line.strip()) == 1 or len(line) == len(text) or "-" in line))

    first, last = 0, len(run) - 1
    while last - first >= SMALLEST and is_ornament(run[first], run[first + 1]):
        first += 1
    while last - first >= SMALLEST and is_ornament(run[last], run[last - 1]):
        last -= 1
    return run[first : last + 1]


def _dedented(rows: list[str]) -> tuple[list[str], int]:
    """The rows without their indentation, and its width. In a paste, the first row often has lost its own."""
    margins = [row[: len(row) - len(row.lstrip())] for row in rows if row]
    below = len(os.path.commonprefix(margins[1:]))  # noqa: RUF071 (by character is what is wanted)
    if below and not margins[0] and len(rows) >= SMALLEST and len(rows[0]) == max(map(len, rows)) - below:
        return [rows[0], *(row[below:] for row in rows[1:])], below
    indent = len(os.path.commonprefix(margins))  # noqa: RUF071
    return [row[indent:] for row in rows], indent


def _unseparated(rows: list[str]) -> tuple[list[str], int]:
    """Without the blank, comma or tab that stands after every square, if one does; and the characters a square."""
    for separator in _SEPARATORS:
        if any(separator in row for row in rows) and not any(row[1::2].strip(separator) for row in rows):
            return [row[::2].rstrip() for row in rows], 2
    return rows, 1
