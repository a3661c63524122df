"""The mark that an answer gets."""

from dataclasses import dataclass, field
from typing import Literal

from mazekit.model.flood import shortest
from mazekit.model.maze import Maze
from mazekit.model.squares import Square

Code = Literal[
    "",
    "unparsed",
    "no-answer",
    "altered",
    "unknown-maze",
    "wrong-start",
    "wall",
    "outside",
    "jump",
    "unfinished",
    "stray",
    "not-shortest",
    "other-route",
    "missing-route",
    "repeated-route",
    "wrong-order",
]


@dataclass(frozen=True)
class Grade:
    """`fault` says what is wrong, and is empty for a valid answer. If there is no route, that has no steps."""

    fault: str = ""
    steps: int | None = None
    best: int | None = None  # the steps of a shortest route
    code: Code = field(default="", repr=False)  # the kind of fault
    at: Square | None = field(default=None, repr=False)  # where it is
    legal: int = field(default=0, repr=False)  # the steps before it
    reached: Square | None = field(default=None, repr=False)  # and where they led

    def __bool__(self) -> bool:
        return self.valid

    @property
    def valid(self) -> bool:
        return not self.fault

    @property
    def shortest(self) -> bool:
        return self.valid and self.steps == self.best


def passed(maze: Maze, steps: int) -> Grade:
    best = shortest(maze)
    assert best is not None
    return Grade(steps=steps, best=best.steps)


def unanswered(maze: Maze, fault: str) -> Grade:
    """For an answer that gives no route, which is right if there is none."""
    return Grade(fault, code="no-answer") if shortest(maze) else Grade()
