"""Finds a known maze in a program's output, among prompts, rules and other copies of it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazekit.model.squares import Mask

_LARGEST = 250_000  # squares; a larger maze is looked for only by the readers
_LONGEST = 1 << 24  # characters of the output's end that are searched, as a program may have looped for ever
_PITCHES = 1, 2, 3, 4, 5  # characters from one square to the next: a list that Python prints has 5
_ALIKE = 0.9  # the share of its squares in which a copy must agree, so that one with a moved wall is found too


class Copy(NamedTuple):
    rows: list[str]  # a character a square
    wall: str

    @property
    def walls(self) -> Mask:
        return self.mask(self.wall)

    def mask(self, symbols: str) -> Mask:
        return np.array([[char in symbols for char in row] for row in self.rows])


def copies_of(walls: Mask, text: str) -> list[Copy]:
    """In order. Its rows may have empty lines between them, and the first may follow a prompt."""
    if walls.size > _LARGEST or len(walls) < 3:
        return []
    lines = [line.expandtabs() for line in text[-_LONGEST:].split("\n")]
    lines = [line for line in lines if line.strip()] if walls.any(axis=1).all() else lines
    copies, free = [], 0
    for top, left, pitch, wall in sorted(set(_places(walls, lines))):
        if top >= free and (copy := _cut(walls, lines[top : top + len(walls)], left, pitch, wall)):
            copies.append(copy)
            free = top + len(walls)
    return copies


def _places(walls: Mask, lines: list[str]) -> Iterator[tuple[int, int, int, str]]:
    """Where one of the two most telling rows is found, with the pitch and the wall's symbol there."""
    changes = np.count_nonzero(np.diff(walls[1:], axis=1), axis=1)
    counts = Counter("".join(lines))
    symbols = [char for char, count in counts.items() if count >= _ALIKE * walls.sum() and not char.isspace()]
    for row in (np.argsort(-changes, kind="stable")[:2] + 1).tolist():
        wanted = "".join("#" if is_wall else " " for is_wall in walls[row])
        for wall in symbols if "#" in wanted else ():
            for number in range(row, len(lines) - len(walls) + row + 1):
                if lines[number].count(wall) >= wanted.count("#"):
                    yield from ((number - row, *place, wall) for place in _in_line(wanted, lines[number], wall))


def _in_line(wanted: str, line: str, wall: str) -> Iterator[tuple[int, int]]:
    """Each column and pitch at which a row stands."""
    shown = "".join("#" if char == wall else " " for char in line) + " " * (_PITCHES[-1] * len(wanted))
    for pitch in _PITCHES:
        for phase in range(pitch):
            if (index := shown[phase::pitch].find(wanted)) >= 0:
                yield phase + pitch * index, pitch


def _cut(walls: Mask, lines: list[str], left: int, pitch: int, wall: str) -> Copy | None:
    cols = walls.shape[1]

    def row(line: str, at: int) -> str:
        return line[at::pitch][:cols].ljust(cols)

    def agreement(text: str) -> int:
        return sum((char == wall) == is_wall for char, is_wall in zip(text, walls[0].tolist(), strict=True))

    shifts = [left, *reversed(range(max(0, len(lines[0]) - pitch * cols - 2), len(lines[0])))]
    copy = Copy(
        [max((row(lines[0], at) for at in shifts), key=agreement), *(row(line, left) for line in lines[1:])], wall
    )
    has_more = all(line[left + pitch * cols : left + pitch * cols + 1] == wall for line in lines[1:])
    return copy if (copy.walls == walls).mean() >= _ALIKE and not has_more else None
