"""What the hooks return. A descriptor declares its traits, so that the core knows none by name."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazekit.model.maze import Maze
from mazekit.model.report import Subject
from mazekit.model.route import Route
from mazekit.plugin.options import Option
from mazekit.plugin.source import Source

# What the core needs an output or a solver for, when the user has named none.
OutputUse = Literal["plain", "picture", "terminal", "notebook", "watch", "player", "report"]
SolverUse = Literal["one route", "every route"]


class Fit(IntEnum):
    """How well content fits a format."""

    NO = 0
    MAYBE = 1  # it looks like this format, but is broken or could be anything
    LIKELY = 2  # all of it makes sense in this format
    CERTAIN = 3  # it has this format's own signature


@dataclass(frozen=True)
class Descriptor:
    name: str
    summary: str
    _: KW_ONLY
    options: tuple[Option, ...] = ()
    wants_plugins: bool = False  # is also given `plugins`, the Registry in use, to read or write with

    def long_name(self, option: Option) -> str:
        """A second name for an option, for where the core has a parameter with its own."""
        return f"{self.name}_{option.name}".replace("-", "_")

    @property
    def option_names(self) -> dict[str, Option]:
        return {name: option for option in self.options for name in (option.name, self.long_name(option))}

    def own(self, given: Mapping[str, object]) -> dict[str, Any]:
        """Those of the given options that this descriptor declares, parsed."""
        known = self.option_names.items() if given else ()
        return {option.name: option.parse(given[name]) for name, option in known if given.get(name) is not None}


@dataclass(frozen=True)
class Reader(Descriptor):
    """`sniff(head, **options)` says how well a file's head fits; `read(source, **options)` reads the whole."""

    sniff: Callable[..., Fit]
    read: Callable[..., Maze]
    _: KW_ONLY
    extensions: tuple[str, ...] = ()
    pages: Callable[[Source], int] | None = None  # counts them, or gives 0; `read` then takes the option `page`
    pixels: Callable[..., NDArray[np.uint8]] | None = None  # like `read`, but gives the RGB picture, maze or not
    guesses: bool = False  # its sniff is never CERTAIN, so it need not be asked if another's is
    explains: bool = False  # `read` may be given `explain`, to call with a PNG of what it saw
    adapt: Callable[[object], bytes | None] | None = None  # makes a file of a Python object, or gives None


@dataclass(frozen=True)
class Writer(Descriptor):
    """`write(maze, **options)` gives a file that reads back. A route comes as the maze's trail."""

    write: Callable[..., str | bytes]
    _: KW_ONLY
    extensions: tuple[str, ...] = ()  # the first one names its files
    by_extension: bool = True  # false: chosen only by name, as its extension belongs to another format
    binary: bool = False
    shows_route: bool = False
    stacks: bool = False  # one file can show several routes, as copies of the maze with an empty line between
    default_for: tuple[OutputUse, ...] = ()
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
    default_for: tuple[OutputUse, ...] = ()
    many: bool = False  # puts several mazes in one file
    wants_steps: bool = False
    wants_picture: bool = False  # draws on the user's picture, and takes its extensions when one is solved
    wants_failures: bool = False  # is also given `failures`, a list of (name, reason)
    wants_warn: bool = False  # is also given `warn`, to call with what the user should know of the drawing
    thumbnail: Callable[[Subject], bytes] | None = None  # `render` is then given a Row for every file, not solutions


@dataclass(frozen=True)
class Solver(Descriptor):
    """`solve(maze, on_step=None, **options)` is given a maze with ends, and returns a route or None."""

    solve: Callable[..., Route | Iterable[Route] | None]
    _: KW_ONLY
    default_for: tuple[SolverUse, ...] = ()
    many: bool = False  # it yields every route, and does not return one
    may_give_up: bool = False  # it can miss a route that exists
    recurses: bool = False  # it enters and retreats as calls are made and return


@dataclass(frozen=True)
class Generator(Descriptor):
    """`carve(rows, cols, dice, **options)` gives the (2N+1) walls of a perfect maze of so many cells, with no gap."""

    carve: Callable[..., ArrayLike]
    _: KW_ONLY
    default_for: tuple[Literal["generating"], ...] = ()


Output = Writer | Renderer
