"""Box drawing: line art in other glyphs, or compact, with one line for each row of posts."""

import re
import unicodedata
from dataclasses import replace
from functools import cache

from mazekit import Block, Fit, Maze, Reader, Source, find_block
from mazekit_text import lineart

_GLYPHS = "".join(map(chr, [*range(0x2500, 0x2571), *range(0x2574, 0x2580)]))  # all but the diagonals
_MARKS = lineart.ART.symbols.translate(str.maketrans("", "", lineart.ART.wall))


def sniff(head: Source) -> Fit:
    return find_block(head, _GLYPHS + _MARKS).fit if re.search("[\u2500-\u257f]{2}", head.text) else Fit.NO


def read(source: Source) -> Maze:
    block = find_block(source, _GLYPHS + _MARKS)
    replace(block, above=[]).check("box")  # a header counts cells, not characters
    plain = {ord(glyph): _plain(glyph) for glyph in _GLYPHS}
    rows = [row.translate(plain) for row in block.rows]
    if len(rows) % 2 == 0 or any("-" in row or "+" in row for row in rows[1::2]):
        return lineart.to_maze(_expanded(block))
    return lineart.to_maze(replace(block, rows=rows, symbols=lineart.ART.symbols))


@cache
def _arms(glyph: str) -> set[str]:
    name = unicodedata.name(glyph, "").replace("VERTICAL", "UP DOWN").replace("HORIZONTAL", "LEFT RIGHT")
    return set(name.split()) & {"UP", "DOWN", "LEFT", "RIGHT"} if glyph in _GLYPHS else set()


def _plain(glyph: str) -> str:
    arms = _arms(glyph)
    return "-" if arms == {"LEFT", "RIGHT"} else "|" if arms == {"UP", "DOWN"} else "+"


def _expanded(block: Block) -> Block:
    """Compact art as full line art. A wall runs down from each glyph that has a downward arm."""
    posts = {col for row in block.rows for col, glyph in enumerate(row) if _plain(glyph) != "-" and glyph in _GLYPHS}
    if mark := next(
        ((row, line.index(m)) for row, line in enumerate(block.rows) for m in _MARKS[1:] if m in line), None
    ):
        raise block.error("compact box drawing has no room for marks; use --start and --goal", *mark)
    pitch = next((pitch for pitch in (4, 3, 2) if not any(col % pitch for col in posts)), 1)
    rows = []
    for row in block.rows:
        glyphs = row.ljust(block.width)[::pitch]
        rows.append("".join("+-" if "RIGHT" in _arms(glyph) else "+ " for glyph in glyphs)[:-1])
        rows.append(" ".join("|" if "DOWN" in _arms(glyph) else " " for glyph in glyphs))
    numbers = [number for number in block.numbers for _ in range(2)]
    return replace(block, rows=rows[:-1], numbers=numbers[:-1], symbols=lineart.ART.symbols)


READERS = [Reader("box", "Box drawing: ┌─┐", sniff, read)]
