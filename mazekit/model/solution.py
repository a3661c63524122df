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
