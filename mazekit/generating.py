"""Seeded random mazes, made to order."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from numbers import Integral, Real
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike

from mazekit.errors import EndsError, MazeError, OptionError, PluginError
from mazekit.making.ends import Placing, Style, with_ends
from mazekit.making.loops import braid as open_dead_ends
from mazekit.making.loops import with_routes
from mazekit.making.shapes import cells_in, cut_to, silhouette, stretched
from mazekit.model.cells import cell_square, is_thin
from mazekit.model.ends import find_ends
from mazekit.model.flood import count_regions, shortest
from mazekit.model.maze import Maze, as_maze
from mazekit.model.squares import Mask
from mazekit.plugin.dice import Dice
from mazekit.plugin.registry import BUNDLED, Registry, or_installed
from mazekit.reading import read_pixels
from mazekit.solving import solve_all

Span = int | tuple[int, int]  # a number, or the least and the most
Shape = str | os.PathLike[str] | ArrayLike  # a picture's path, or an array that is true inside

_MOST_TRIES, _FEWEST_TRIES, _SQUARES_TRIED = 2000, 4, 2_000_000  # so that a refusal comes within seconds
_ROUTE_COST = 20  # a try that must count routes takes as long as this many that need not
_MOST_ROUTES = 1000


def generate(
    rows: int | None = None,
    cols: int | None = None,
    *,
    seed: int | None = None,
    braid: float = 0.0,
    algorithm: str | None = None,
    like: Maze | None = None,
    mask: Shape | None = None,
    ends: Placing | None = None,
    steps: Span | None = None,
    routes: Span | None = None,
    plugins: Registry | None = None,
    **options: object,
) -> Maze:
    """A maze of rows x cols cells, from a gap at the top left to one at the bottom right, unless it is told otherwise.

    It is perfect, with one route between any two cells, unless `braid` opens that share of its dead ends.
    The same seed gives the same maze on every machine.

    >>> generate(10, 20, seed=1)
    <Maze 21 x 41, start (0, 1), 1 goal>
    """
    plugins = or_installed(plugins)
    like = None if like is None else as_maze(like)
    order = Order(plugins, algorithm, braid, like, shape_of(mask, plugins), ends, span(steps), span(routes), options)
    return order.maze(
        None if rows is None and cols is None else (rows or 0, cols or 0), new_seed() if seed is None else seed
    )


def new_seed() -> int:
    return int.from_bytes(os.urandom(6))


def later_seed(seed: int, index: int) -> int:
    """For a set of mazes. The first has the seed itself; the rest are unrelated to any other seed's."""
    return int.from_bytes(Dice(f"set {seed} {index}").bytes(6)) if index else seed


def span(given: Span | None) -> range | None:
    if given is None:
        return None
    bounds = tuple(given) if isinstance(given, Iterable) else (given, given)
    if len(bounds) != 2 or not all(isinstance(each, Integral) for each in bounds) or not 1 <= bounds[0] <= bounds[1]:
        raise OptionError(f"{given} is no range; give a number, or the least and the most, from 1")
    return range(bounds[0], bounds[1] + 1)


def shape_of(mask: Shape | None, plugins: Registry) -> Mask | None:
    if not isinstance(mask, str | os.PathLike):
        return None if mask is None else np.asarray(mask, bool)
    if (pixels := read_pixels(mask, plugins=plugins)) is None:
        raise MazeError(f"{mask}: a mask must be a picture")
    return silhouette(pixels)


@dataclass(frozen=True)
class Order:
    plugins: Registry
    algorithm: str | None = None
    braid: float = 0
    like: Maze | None = None
    mask: Mask | None = None
    ends: Placing | None = None
    steps: range | None = None
    routes: range | None = None
    options: Mapping[str, object] = field(default_factory=dict)

    def __post_init__(self) -> None:
        generator = self.plugins.generator(self.algorithm)
        self.plugins.check_values(self.options, [generator], f"to the {generator.name} algorithm")
        if not (isinstance(self.braid, Real) and 0 <= self.braid <= 1):
            raise OptionError("a braid is a share, between 0 and 1")
        if self.ends not in (None, *get_args(Placing)):
            raise OptionError(f"{self.ends!r} is no place for the ends; choose from {', '.join(get_args(Placing))}")
        if self.routes and self.routes[-1] > _MOST_ROUTES:
            raise OptionError(f"at most {_MOST_ROUTES:,} routes can be asked for")
        if self.like and self.like.picture and not self.like.picture.lattice:
            raise MazeError("a traced maze has no size in squares, so none can be made like it")

    def maze(self, cells: tuple[int, int] | None, seed: int) -> Maze:
        """With no `cells`, it has the size of `like`. Raises OptionError if the order cannot be met."""
        style = self._style(cells)
        shape = self._shape(cells, style)
        inside = None if self.mask is None else cells_in(self.mask, shape[0] // 2, shape[1] // 2)
        cost = shape[0] * shape[1] * (_ROUTE_COST if self.routes else 1)
        tries = min(max(_SQUARES_TRIED // cost, _FEWEST_TRIES), _MOST_TRIES)
        for attempt in range(tries):
            # Where the corners were not asked for, and do not give the steps, the gaps may move.
            is_freed = self.steps and style.placing and not self.ends and attempt >= tries // 4
            key = f"{seed} try {attempt}" if attempt else str(seed)
            maze = self._attempt(shape, inside, style._replace(placing="random") if is_freed else style, key)
            if maze and self._is_met(maze):
                return maze
        wanted = " and ".join(
            f"{each.start} to {each[-1]} {what}" if each[1:] else f"{each.start} {what}"
            for what, each in self._bounds.items()
            if each
        )
        size = f"{cells[0]}x{cells[1]} cells" if cells else f"{shape[0]} x {shape[1]} squares"
        advice = "widen the range, or change the size, the ends or the algorithm"
        raise OptionError(f"none of {tries:,} mazes of {size} had {wanted or 'room for the ends'}; {advice}")

    @property
    def _bounds(self) -> dict[str, range | None]:
        return {"steps": self.steps, "routes": self.routes}

    def _style(self, cells: tuple[int, int] | None) -> Style:
        style = Style()
        if self.like:
            like = self.like
            with suppress(EndsError):
                like = find_ends(like)
            style = Style.of(like)
            style = style.scaled(np.divide(cell_square(*cells), like.shape)) if cells else style
        exits = min(style.exits, self.routes[-1]) if self.routes else style.exits
        return style._replace(placing=self.ends or style.placing, exits=exits)

    def _shape(self, cells: tuple[int, int] | None, style: Style) -> tuple[int, int]:
        """In squares, with an outer wall even if that is to be cut off."""
        if cells:
            if not all(isinstance(side, Integral) and side > 0 for side in cells):
                raise OptionError("a maze needs at least 1 x 1 cells, in whole numbers")
            return cell_square(*cells)
        if not self.like:
            raise OptionError("give the size of the maze, or a maze for it to be like")
        rows, cols = (side if style.is_walled else side + 2 for side in self.like.shape)
        if {rows, cols} & {1, 2, 4}:
            raise OptionError(f"a maze of {self.like.rows} x {self.like.cols} squares has no room for corridors")
        return rows, cols

    def _attempt(self, shape: tuple[int, int], inside: Mask | None, style: Style, key: str) -> Maze | None:
        dice = Dice(f"shape {key}")
        walls = self._carved((shape[0] - 1) // 2, (shape[1] - 1) // 2, Dice(f"carve {key}"))
        if inside is not None:
            cut_to(walls, inside[: len(walls) // 2, : walls.shape[1] // 2], dice)
        if self.braid:
            open_dead_ends(walls, self.braid, Dice(f"braid {key}"))
        spared = [end for end in (style.start, *style.goals) if end and style.is_walled]
        walls = stretched(walls, shape, spared, dice)
        maze = with_ends(walls if style.is_walled else walls[1:-1, 1:-1].copy(), style, self.steps, dice)
        return with_routes(maze, self.routes, self._count, dice) if maze and self.routes else maze

    def _carved(self, rows: int, cols: int, dice: Dice) -> Mask:
        generator = self.plugins.generator(self.algorithm)
        with self.plugins.blame(generator):
            walls = np.require(
                generator.carve(rows, cols, dice, **self.plugins.arguments(generator, self.options)),
                bool,
                ["C", "W", "O"],
            )
        is_trusted = self.plugins.origin(generator) == BUNDLED
        if not (
            is_trusted or (walls.shape == cell_square(rows, cols) and is_thin(walls) and count_regions(walls) == 1)
        ):
            raise PluginError(f"the {generator.name} generator did not join {rows}x{cols} cells in (2N+1) walls")
        return walls

    def _count(self, maze: Maze) -> int:
        assert self.routes
        return sum(1 for _ in islice(solve_all(maze, plugins=self.plugins), self.routes.stop))

    def _is_met(self, maze: Maze) -> bool:
        route = shortest(maze) if self.steps else None
        has_steps = not self.steps or (route is not None and route.steps in self.steps)
        return has_steps and (not self.routes or self._count(maze) in self.routes)
