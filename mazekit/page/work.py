"""What the user has done to one file. The browser keeps it, with its history, and sends it with each request."""

import os
import shlex
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from mazekit import Maze, Registry, Square, spell

_HINTS = "page", "crop", "start_px", "goal_px", "legend"


@dataclass(frozen=True)
class Work:
    """A change of hints has the file read again. The rest only corrects the squares that were read."""

    hints: dict[str, str] = field(default_factory=dict)
    start: Square | None = None
    goals: tuple[Square, ...] = ()
    walls: frozenset[Square] = frozenset()
    floors: frozenset[Square] = frozenset()

    @classmethod
    def from_json(cls, given: dict[str, Any]) -> "Work":
        def squares(name: str) -> list[Square]:
            return [(int(row), int(col)) for row, col in given.get(name, ())]

        hints = {name: str(value) for name, value in dict(given.get("hints", {})).items() if name in _HINTS}
        start = next(iter(squares("starts")), None)
        return cls(hints, start, tuple(squares("goals")), frozenset(squares("walls")), frozenset(squares("floors")))

    def as_json(self) -> dict[str, object]:
        ends = {"starts": [self.start] if self.start else [], "goals": self.goals}
        return {"hints": self.hints, **ends, "walls": sorted(self.walls), "floors": sorted(self.floors)}

    def done_to(self, maze: Maze) -> Maze:
        return maze.with_squares(self.walls, self.floors).with_given_ends(self.start, self.goals)

    def command(self, path: str, plugins: Registry) -> str:
        """What gives the same route in a terminal."""
        words = ["mazekit", *(word for file in plugins.files for word in ("--plugin", file)), "solve"]
        words.append(os.path.join(os.curdir, path) if path.startswith("-") else path)
        options = [(name.replace("_", "-"), value) for name, value in self.hints.items()]
        options += [("start", spell(self.start))] if self.start else []
        options += [("goal", spell(goal)) for goal in self.goals]
        options += [("wall", run) for run in _runs(self.walls)] + [("floor", run) for run in _runs(self.floors)]
        words += [word for name, value in options for word in (f"--{name}", value)]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _runs(squares: Iterable[Square]) -> Iterator[str]:
    """Squares in a line are given by its two ends."""
    left = set(squares)
    while left:
        row, col = first = min(left)
        down, right = (0, 1) if (row, col + 1) in left else (1, 0)
        while (row + down, col + right) in left:
            left.remove((row, col))
            row, col = row + down, col + right
        left.remove((row, col))
        yield spell(first) if first == (row, col) else f"{spell(first)}..{spell((row, col))}"
