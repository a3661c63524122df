"""The line under a grid that says what the course's own symbols cannot, such as `start 8,1 goal 8,14`.

Neither course's program reads that far.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from mazekit import EndsError, FormatError, Maze, Square, spell

_ITEM = re.compile(r"(size|start|goal)[ :=(]+(\d{1,12}) *[,x] *(\d{1,12})\)?|no +(?:ends|start)", re.IGNORECASE)
_OPENING = re.compile(r"\s*((size|start|goal)[ :=(]+\d|no +(ends|start)\s*$)", re.IGNORECASE)
_ANY_END = re.compile(r"\s*(start|entry|entrance|goal|end|exit|finish)[ :=(]+\d", re.IGNORECASE)


class Note(NamedTuple):
    line: int  # from 0
    size: tuple[int, int] | None
    start: Square | None
    goals: tuple[Square, ...]

    def ends_on(self, maze: Maze) -> Maze:
        try:
            return replace(maze, ends_doubt="").with_ends(self.start, self.goals)
        except EndsError as error:
            raise FormatError(error.message, self.line + 1) from None


def find_note(lines: list[str]) -> Note | None:
    index = next((index for index in reversed(range(len(lines))) if _OPENING.match(lines[index])), None)
    if index is None or sum(bool(_ANY_END.match(line)) for line in lines) > 1:  # a note is one line
        return None
    if _ITEM.sub("", lines[index]).strip(" \t,;"):
        raise FormatError("cannot read this line; write it like `start 8,1 goal 8,14`", index + 1)
    items = [(word.lower(), int(row), int(col)) for word, row, col in _ITEM.findall(lines[index]) if word]
    size = next(((rows, cols) for word, rows, cols in items if word == "size"), None)
    starts, goals = ([(row - 1, col - 1) for word, row, col in items if word == role] for role in ("start", "goal"))
    if len(starts) > 1:
        raise FormatError("a second start; a maze has one", index + 1)
    return Note(index, size, starts[0] if starts else None, tuple(goals))


def spell_ends(maze: Maze) -> str:
    start = [f"start {spell(maze.start)}"] if maze.start else []
    return " ".join(start + [f"goal {spell(goal)}" for goal in maze.goals]) or "no ends"
