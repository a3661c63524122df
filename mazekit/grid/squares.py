"""Squares that are drawn wider than one character."""

import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from mazekit.grid.blocks import SMALLEST, Block

_BRICK = "\uf8ff"  # stands in for `[]`, which draws one wall


def one_character_a_square(block: Block) -> Block:
    return _halved(_unspaced(_without_overhang(block)))


def _without_overhang(block: Block) -> Block:
    """A last row that is solid wall says nothing by running on past the others."""
    *rows, last = block.rows
    width = len(rows[0]) if len(rows) >= SMALLEST else len(last)
    if len(last) > width and len(set(last)) == 1 and all(len(row) == width and row[-1] != " " for row in rows):
        return replace(block, rows=[*rows, last[:width]])
    return block


def _unspaced(block: Block) -> Block:
    """Without the blanks, or the bar, that stand between all squares."""
    if block.width > 2 * SMALLEST and all(set(row[::2]) == {"|"} for row in block.rows):
        return replace(block, rows=[row[1::2] for row in block.rows], indent=block.indent + 1, pitch=2 * block.pitch)
    for pitch in 2, 3, 5:
        gaps = (row[offset::pitch] for row in block.rows for offset in range(1, pitch))
        if block.width > 2 * pitch and not any(gap.strip() for gap in gaps):
            return replace(block, rows=[row[::pitch] for row in block.rows], pitch=pitch * block.pitch)
    return block


def _halved(block: Block) -> Block:
    """With one character for each pair, if every wall is two characters wide, or as wide as two blanks."""
    printed = [symbol for symbol, _ in block.counts.most_common() if symbol != " "]
    if block.tabular or block.header or not printed or printed[0].isdigit():
        return block
    if " " not in block.counts:
        return _in_pairs(block, block.rows, solid="".join(printed)) or block
    solid = printed[0] + _BRICK
    wide = {ord(symbol): 2 * symbol for symbol in printed if unicodedata.east_asian_width(symbol) == "W"}
    as_drawn = (row.replace("[]", 2 * _BRICK).translate(wide) for row in block.rows)
    return _in_pairs(block, block.rows, solid) or _in_pairs(block, as_drawn, solid) or block


def _in_pairs(block: Block, rows: Iterable[str], solid: str) -> Block | None:
    halves = []
    for row in rows:
        if (half := _half(row, solid)) is None:
            return None
        halves.append(half)
    is_grid = max(map(len, halves)) >= SMALLEST
    return replace(block, rows=halves, pitch=2 * block.pitch, names={_BRICK: "[]"}) if is_grid else None


def _half(row: str, solid: str) -> str | None:
    """A mark may share its pair with a blank, but a solid symbol must fill its own."""
    left, right = row[::2], row[1::2]
    if left == right:
        return left
    pairs = [(one + other).strip() or " " for one, other in zip(left, right.ljust(len(left)), strict=True)]
    if any(pair in solid or len(set(pair)) > 1 for pair in set(pairs)):
        return None
    return "".join(pair[0] for pair in pairs)
