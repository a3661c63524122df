"""Maze to Route, through a solver."""

from collections.abc import Iterator
from itertools import islice

from mazekit.checking import check
from mazekit.doubts import refuse_doubts, without_doubts
from mazekit.ends import find_ends
from mazekit.errors import LimitError, OptionError, PluginError
from mazekit.hookspecs import OnStep, Solution, Step, StepKind
from mazekit.maze import Maze, Route, Square
from mazekit.registry import BUNDLED, Registry, or_installed
from mazekit.solvers.every import every_route
from mazekit.solvers.recursive import ORDER

DEFAULT_SOLVER = "shortest"
ALL = "all"  # what `search` calls the lesson's solver
LIMIT = 100  # routes that it lists by default
MAX_STEPS = 2_000_000  # recorded for an animation, at about 150 bytes each


def solve(
    maze: Maze,
    solver: str = DEFAULT_SOLVER,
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
    chosen = plugins.solver(solver)
    plugins.check_options(options, [chosen])
    maze, watcher = without_doubts(find_ends(maze)), {"on_step": on_step} if on_step else {}
    with plugins.blame(chosen):
        route = chosen.solve(maze, **watcher, **chosen.own(options))
    if route is not None and plugins.origin(chosen) != BUNDLED and (fault := _fault(maze, route)):
        raise PluginError(f"the {solver} solver gave a wrong answer: {fault}")
    return route


def _fault(maze: Maze, route: object) -> str:
    if not isinstance(route, Route):
        return f"{type(route).__name__} is not a Route"
    return check(maze, route.moves).fault if route.start == maze.start else "it does not begin at the start"


def solve_all(maze: Maze, *, order: str = "URDL", on_step: OnStep | None = None) -> Iterator[Route]:
    """Every route that visits no square twice, lazily, in the order in which the lesson's solver prints them.

    >>> [route.moves for route in solve_all(Maze([[0, 0], [0, 0]], start=(0, 0), goals=[(1, 1)]))]
    ['RD', 'DR']
    """
    refuse_doubts(maze)
    return every_route(find_ends(maze), ORDER.parse(order), on_step)


def search(
    maze: Maze,
    solver: str = DEFAULT_SOLVER,
    *,
    limit: int = LIMIT,
    record: bool = True,
    name: str = "",
    plugins: Registry | None = None,
    **options: object,
) -> Solution:
    """Solve a maze and keep all that a renderer can show: its routes and, with `record`, the search's steps.

    The solver `all` gives up to `limit` routes.
    """
    maze = find_ends(maze)
    steps: list[Step] = []

    def note(kind: StepKind, square: Square) -> None:
        if len(steps) >= MAX_STEPS:
            raise LimitError(f"the search takes more than {MAX_STEPS:,} steps, which is too many to animate")
        steps.append(Step(kind, square))

    on_step = note if record else None
    if solver != ALL:
        route = solve(maze, solver, on_step=on_step, plugins=plugins, **options)
        return Solution(maze, (route,) if route else (), solver=solver, steps=tuple(steps), name=name)
    if unknown := options.keys() - {ORDER.name}:
        raise OptionError(f"the option --{min(unknown)} does not apply to --all")
    lazy = solve_all(maze, order=str(options.get(ORDER.name, "URDL")), on_step=on_step)
    routes = tuple(islice(lazy, limit))
    shown = tuple(steps)  # before the look for one more
    return Solution(maze, routes, solver=solver, steps=shown, more=next(lazy, None) is not None, name=name)
