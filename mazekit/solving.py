"""Maze to Route, through a solver."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from mazekit.errors import LimitError, PluginError
from mazekit.grading.moves import walk
from mazekit.model.doubts import refuse_doubts, without_doubts
from mazekit.model.ends import find_ends
from mazekit.model.flood import shortest
from mazekit.model.maze import Maze, as_maze
from mazekit.model.route import Route
from mazekit.model.solution import OnStep, Solution, Step, StepKind, Tally
from mazekit.model.squares import Square
from mazekit.plugin.descriptors import Solver
from mazekit.plugin.options import check_count
from mazekit.plugin.registry import BUNDLED, Registry, or_installed

LIMIT = 100  # routes that are listed by default
MAX_STEPS = 2_000_000  # recorded for an animation, at about 150 bytes each


def solve(
    maze: Maze,
    solver: str | None = None,
    *,
    on_step: OnStep | None = None,
    plugins: Registry | None = None,
    **options: object,
) -> Route | None:
    """A route from the start to a goal, or None where there is none. Raises EndsError if the ends are unknown.

    >>> solve(Maze([[0, 0], [1, 0]], start=(0, 0), goals=[(1, 1)]))
    Route(start=(0, 0), moves='RD')
    """
    plugins = or_installed(plugins)
    return next(routes_by(as_maze(maze), plugins.solver(solver), plugins, options, on_step), None)


def shortest_route(maze: Maze) -> Route | None:
    """What `solve` gives by default, but through no plugin: for a plugin's own use."""
    return shortest(without_doubts(find_ends(maze)))


def solve_all(
    maze: Maze, *, on_step: OnStep | None = None, plugins: Registry | None = None, **options: object
) -> Iterator[Route]:
    """Every route that visits no square twice, lazily, in the order in which the lesson's solver prints them.

    >>> [route.moves for route in solve_all(Maze([[0, 0], [0, 0]], start=(0, 0), goals=[(1, 1)]))]
    ['RD', 'DR']
    """
    plugins = or_installed(plugins)
    return routes_by(as_maze(maze), plugins.solver(None, "every route"), plugins, options, on_step)


def search(
    maze: Maze,
    solver: str | None = None,
    *,
    limit: int = LIMIT,
    record: bool = True,
    name: str = "",
    plugins: Registry | None = None,
    **options: object,
) -> Solution:
    """Solve a maze and keep all that a renderer can show: up to `limit` routes and, with `record`, the steps."""
    plugins = or_installed(plugins)
    check_count("limit", limit)
    return replace(
        run_search(as_maze(maze), plugins.solver(solver), plugins, options, limit, record, count=record), name=name
    )


def run_search(
    maze: Maze,
    solver: Solver,
    plugins: Registry,
    options: Mapping[str, object],
    limit: int,
    record: bool,
    count: bool,
) -> Solution:
    """`record` keeps the steps, and `count` counts the squares that they visit."""
    steps: list[Step] = []

    def note(kind: StepKind, square: Square) -> None:
        if len(steps) >= MAX_STEPS:
            raise LimitError(f"the search takes more than {MAX_STEPS:,} steps, which is too many to animate")
        steps.append(Step(kind, square))

    maze, on_step = find_ends(maze), note if record else None
    is_counted = count and not solver.many and (record or "on_step" in inspect.signature(solver.solve).parameters)
    tally = Tally(maze.shape, on_step) if is_counted else None
    lazy = routes_by(maze, solver, plugins, options, tally or on_step)
    routes = tuple(islice(lazy, limit))
    return Solution(
        maze,
        routes,
        solver=solver.name,
        steps=tuple(steps),  # before the look for one more
        every=solver.many,
        recurses=solver.recurses,
        more=next(lazy, None) is not None,
        gave_up=not routes and solver is not plugins.solver(None) and shortest_route(maze) is not None,
        visited=tally.count if tally and tally.count else None,
    )


def routes_by(
    maze: Maze, solver: Solver, plugins: Registry, options: Mapping[str, object], on_step: OnStep | None = None
) -> Iterator[Route]:
    plugins.check_options(options, [solver], f"to the {solver.name} solver")
    if solver.many:
        refuse_doubts(maze)
    maze, arguments = without_doubts(find_ends(maze)), plugins.arguments(solver, options)
    routes = _found(maze, solver, plugins, arguments, on_step)
    return routes if plugins.origin(solver) == BUNDLED else (_checked(route, maze, solver) for route in routes)


def _found(
    maze: Maze, solver: Solver, plugins: Registry, arguments: Mapping[str, object], on_step: OnStep | None
) -> Iterator[Route]:
    """An exception in the caller's `on_step` is the caller's own, and is not blamed on the solver."""
    callers: list[BaseException] = []

    def step(kind: StepKind, square: Square) -> None:
        assert on_step
        try:
            on_step(kind, square)
        except BaseException as fault:
            callers.append(fault)
            raise

    def call(action: Callable[[], Any]) -> Any:
        try:
            with plugins.blame(solver):
                return action()
        finally:
            if callers:
                raise callers[0] from None

    watcher = {"on_step": on_step if isinstance(on_step, Tally) else step} if on_step else {}
    given = call(partial(solver.solve, maze, **arguments, **watcher))
    routes = call(partial(iter, given if solver.many else [given]))
    return iter(lambda: call(partial(next, routes, None)), None)


def _checked(route: object, maze: Maze, solver: Solver) -> Route:
    if not isinstance(route, Route):
        raise PluginError(f"the {solver.name} solver gave a wrong answer: {type(route).__name__} is not a Route")
    if fault := walk(maze, [], route).grade.fault:
        raise PluginError(f"the {solver.name} solver gave a wrong answer: {fault}")
    return route
