"""What a search did, and what it found."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple

from mazekit.model.maze import Maze
from mazekit.model.route import Route
from mazekit.model.squares import Square

StepKind = Literal["enter", "retreat", "found"]
OnStep = Callable[[StepKind, Square], object]


class Step(NamedTuple):
    """One event of a search. A solver enters a goal before it reports it found."""

    kind: StepKind
    square: Square


class Tally:
    """An `on_step` that counts the squares that a search looks at."""

    def __init__(self, shape: tuple[int, int], then: OnStep | None = None) -> None:
        self.shape, self.then, self.count = shape, then, 0
        self._seen = bytearray()

    def __call__(self, kind: StepKind, square: Square) -> None:
        self._seen = self._seen or bytearray(self.shape[0] * self.shape[1])
        if not self._seen[index := square[0] * self.shape[1] + square[1]]:
            self._seen[index] = True
            self.count += 1
        if self.then:
            self.then(kind, square)


@dataclass(frozen=True)
class Solution:
    """A maze and what a search made of it: what a renderer draws."""

    maze: Maze
    routes: tuple[Route, ...] = ()
    _: KW_ONLY
    solver: str = ""  # empty for a puzzle that was not searched
    steps: tuple[Step, ...] = ()
    every: bool = False  # the solver lists every route
    recurses: bool = False  # so its steps show a call stack
    more: bool = False  # there are routes beyond these
    name: str = ""  # the user's text: pass it through `printable`, and escape it
    gave_up: bool = False  # the solver found no route, though there is one
    visited: int | None = None  # how many squares the search looked at, if they were counted

    @property
    def status(self) -> Literal["solved", "no-route", "gave-up", "converted"]:
        if not self.solver:
            return "converted"
        return "solved" if self.routes else "gave-up" if self.gave_up else "no-route"
