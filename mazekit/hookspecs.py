"""The four hooks, and the descriptors that they return. docs/plugins.md is the guide."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from numbers import Real
from typing import Any, Literal, NamedTuple, cast

import pluggy

from mazekit.errors import OptionError
from mazekit.maze import Maze, Route, Square

hookspec = pluggy.HookspecMarker("mazekit")
hookimpl = pluggy.HookimplMarker("mazekit")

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
    more: bool = False  # there are routes beyond these
    name: str = ""  # the user's text: pass it through `printable`, and escape it


class Fit(IntEnum):
    """How well content fits a format."""

    NO = 0
    MAYBE = 1  # it looks like this format, but is broken or could be anything
    LIKELY = 2  # all of it makes sense in this format
    CERTAIN = 3  # it has this format's own signature


@dataclass(frozen=True)
class Option:
    """A keyword argument of a descriptor's functions, offered on the command line as `--name`."""

    name: str
    type: Callable[[str], Any]  # makes the value from text, or raises ValueError; `bool` is a flag
    help: str
    metavar: str | None = None
    repeated: bool = False  # it may be given several times, and its value is a tuple of them all

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    def parse(self, value: object) -> Any:
        if not self.repeated:
            return self._parse_one(value)
        is_several = isinstance(value, list | tuple) and not any(isinstance(part, Real) for part in value)
        return tuple(map(self._parse_one, cast(Iterable[object], value) if is_several else [value]))

    def _parse_one(self, value: object) -> Any:
        try:
            return self.type(value) if isinstance(value, str) else value
        except ValueError as fault:
            raise OptionError(f"{self.flag} {value}: {fault}") from None


@dataclass(frozen=True)
class Descriptor:
    name: str
    summary: str
    _: KW_ONLY
    options: tuple[Option, ...] = ()

    def own(self, given: Mapping[str, object]) -> dict[str, Any]:
        """Those of the given options that this descriptor declares, parsed."""
        return {option.name: option.parse(given[option.name]) for option in self.options if option.name in given}


@dataclass(frozen=True)
class Reader(Descriptor):
    """`sniff(head, **options)` says how well a file's head fits; `read(source, **options)` reads the whole."""

    sniff: Callable[..., Fit]
    read: Callable[..., Maze]
    _: KW_ONLY
    extensions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Writer(Descriptor):
    """`write(maze, **options)` gives a file that reads back. A route comes as the maze's trail."""

    write: Callable[..., str | bytes]
    _: KW_ONLY
    extensions: tuple[str, ...] = ()  # the first one names its files
    by_extension: bool = True  # false: chosen only by name, as its extension belongs to another format
    binary: bool = False
    shows_route: bool = False
    exact: bool = False  # every maze reads back the same, so the output need not be checked
    keeps: Callable[..., bool] | None = None  # `keeps(maze, **options)`: the same promise, for this one maze


@dataclass(frozen=True)
class Renderer(Descriptor):
    """`render(solutions, **options)` gives something to look at."""

    render: Callable[..., str | bytes]
    _: KW_ONLY
    extensions: tuple[str, ...] = ()
    by_extension: bool = True
    binary: bool = False
    many: bool = False  # puts several mazes in one file
    wants_steps: bool = False
    wants_picture: bool = False  # draws on the user's picture, and takes its extensions when one is solved
    wants_failures: bool = False  # is also given `failures`, a list of (name, reason)


@dataclass(frozen=True)
class Solver(Descriptor):
    """`solve(maze, on_step=None, **options)` is given a maze with ends, and returns a route or None."""

    solve: Callable[..., Route | None]


Output = Writer | Renderer


@hookspec
def mazekit_readers() -> Iterable[Reader]:
    """The formats that this plugin reads."""
    raise NotImplementedError


@hookspec
def mazekit_writers() -> Iterable[Writer]:
    """The formats that this plugin writes, and that can be read back."""
    raise NotImplementedError


@hookspec
def mazekit_renderers() -> Iterable[Renderer]:
    """The things to look at that this plugin draws."""
    raise NotImplementedError


@hookspec
def mazekit_solvers() -> Iterable[Solver]:
    """The searches that this plugin offers."""
    raise NotImplementedError
