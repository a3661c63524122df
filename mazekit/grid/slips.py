"""Slips in typing or saving that an inferred reading would otherwise take for part of the maze."""

import re

import numpy as np

from mazekit.grid.blocks import Block
from mazekit.grid.captions import role_named
from mazekit.grid.conventions import UNREADABLE
from mazekit.grid.readings import MOSTLY, Reading
from mazekit.grid.values import is_number
from mazekit.model.flood import shortest
from mazekit.model.maze import Maze


def check_legible(block: Block, rare: str) -> None:
    """A character that was lost in saving, a value such as `n/a`, or a remark may stand where a wall did."""
    for symbol in rare:
        name = block.name(symbol)
        is_word = len(name) > 1 and not is_number(name) and not role_named(name)
        if symbol in UNREADABLE or is_word:
            raise block.unknown(symbol)
    if len(letters := "".join(filter(str.isalpha, rare))) > 2:
        for word in (word for row in block.rows for word in re.findall(f"[{letters}]+", row)):
            if len(set(word)) > 2 and word[1:].islower():
                raise block.unknown(word[1])


def check_short_row(reading: Reading) -> None:
    """One short row that makes the only gap, in a maze that has both its ends, has lost a character."""
    block = reading.block
    short = [index for index, row in enumerate(block.rows) if len(row) < block.width]
    if len(short) == 1 and reading.is_marked and reading.openings == 1:
        raise block.too_short(short[0])


def check_blank_sides(reading: Reading) -> None:
    """With no outer wall, one blank before every row, or after rows of one length, may be a column of floor."""
    block = reading.block
    if " " not in block.symbols or block.tabular or block.pitch > 1 or not reading.is_marked or reading.frame > MOSTLY:
        return
    lengths = {len(block.source.lines[number - 1]) for number in block.numbers}
    left = 1 if block.indent == 1 else 0
    right = 1 if lengths == {block.indent + block.width + 1} else 0
    if not (left or right):
        return
    start, *goals = ((row, col + left) for row, col in reading.marks)
    route = shortest(Maze(np.pad(reading.maze.walls, [(0, 0), (left, right)]), start, tuple(goals)))
    if route and route.steps != reading.steps:
        message = "cannot tell whether the blanks down this side are floor; remove them, or write the floor as '.'"
        raise block.error(message, 0, block.width if right else -1)
