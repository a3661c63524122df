"""The contract that every reader, writer, renderer, solver and generator must keep, as checks for a plugin's own tests.

    def test_contract():
        mazekit.testing.check_plugin(my_plugin)

Each check raises AssertionError, saying what was broken and by which maze.
"""

import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from types import SimpleNamespace

import numpy as np

from mazekit.checking import check
from mazekit.errors import MazeError, NotAMazeError, PluginError, WriteError
from mazekit.generating import generate
from mazekit.model.cells import is_thin
from mazekit.model.ends import gaps
from mazekit.model.flood import count_regions
from mazekit.model.maze import Maze
from mazekit.model.measures import loops
from mazekit.model.solution import Solution, Step
from mazekit.plugin.descriptors import Descriptor, Generator, Reader, Renderer, Solver, Writer
from mazekit.plugin.hookspecs import hookimpl
from mazekit.plugin.registry import HOOKS, Registry
from mazekit.plugin.source import Source
from mazekit.reading import Request, read
from mazekit.solving import search, solve
from mazekit.writing import encode, render

_MARKUP = "<img src=x onerror=alert(1)>\x1b[2J"
_NOT_MAZES = (
    b"",
    b"4\n",
    b"# Notes\n\nSome *plain* prose, as in a README.\n\n- one\n- two\n",
    b"name,age,member\nfirst,31,1\nsecond,45,0\nthird,28,1\n",
    b'{"name": "settings", "sizes": [1, 2, 3]}\n',
    bytes(range(256)) * 3,
)


def sample_mazes() -> list[Maze]:
    """Mazes with loops, rooms, no outer wall, several goals, no route or no ends; and some for strict formats."""
    gapped, closed = generate(5, 7, seed=1, braid=0.5), generate(16, 16, seed=2).walls.copy()
    closed[0] = closed[-1] = True
    rooms = np.array([[0, 0, 1, 0, 0], [0, 0, 1, 0, 1], [0, 0, 0, 0, 1], [1, 1, 0, 1, 0]], bool)
    return [
        generate(3, 4, seed=0),
        gapped,
        Maze(gapped.walls),
        Maze(closed, (31, 1), ((15, 15), (15, 17), (17, 15), (17, 17))),
        Maze(closed, (31, 31), ((1, 1),)),
        Maze(rooms, (0, 0), ((0, 4), (3, 2))),
        Maze(rooms, (1, 1), ((3, 4),)),
        Maze(rooms),
    ]


def check_plugin(plugin: object, samples: Iterable[bytes] = ()) -> None:
    """Check all that a plugin module offers. `samples` are files for a reader that has no writer."""
    hooks = [getattr(plugin, name) for name in HOOKS if hasattr(plugin, name)]
    assert hooks and all(hasattr(hook, "mazekit_impl") for hook in hooks), "mark each hook with @mazekit.hookimpl"
    offered = [item for hook in hooks for item in hook()]
    plugins, samples = _with(offered), list(samples)
    written = [data for item in offered if isinstance(item, Writer) for data in check_writer(item, plugins)]
    for item in offered:
        if isinstance(item, Reader):
            own = [data for data in samples + written if read(data, plugins=plugins).format == item.name]
            check_reader(item, own, plugins)
        elif isinstance(item, Renderer):
            check_renderer(item, plugins)
        elif isinstance(item, Solver):
            check_solver(item, plugins)
        elif isinstance(item, Generator):
            check_generator(item, plugins)


def check_writer(writer: Writer, plugins: Registry | None = None) -> list[bytes]:
    """It holds some mazes, and refuses the rest cleanly. What it writes reads back, and is returned."""
    plugins, files, refusal = plugins or _with([writer]), [], None
    for maze in sample_mazes():
        try:
            files.append(data := encode(maze, writer.name, plugins=plugins))
        except WriteError as error:
            refusal = error
            continue
        back = read(data, plugins=plugins)
        assert np.array_equal(back.walls, maze.walls), f"{writer.name} changes the walls of {maze}"
        assert back == maze or not writer.exact, f"{writer.name} says that it is exact, but changes the ends of {maze}"
        assert data == encode(maze, writer.name, plugins=plugins), f"{writer.name} writes {maze} differently each time"
        if writer.shows_route and maze.goals and (route := solve(maze)):
            solved = read(encode(maze, writer.name, route=route, plugins=plugins), plugins=plugins)
            assert check(solved).steps == route.steps, f"{writer.name} loses the route through {maze}"
    assert files, f"{writer.name} can write none of the sample mazes: {refusal}"
    return files


def check_reader(reader: Reader, samples: Iterable[bytes] = (), plugins: Registry | None = None) -> None:
    """It reads its samples, takes no other format's files, and meets damage with a MazeError."""
    plugins = plugins or _with([reader])
    for data in _NOT_MAZES:
        assert _outcome(data, plugins) is None, f"{reader.name} makes a maze of {data[:40]!r}"
    for name, written, data in _bundled_files():
        back = _outcome(data, plugins)
        is_intact = isinstance(back, Maze) and np.array_equal(back.walls, written.walls)
        assert is_intact and isinstance(back, Maze), f"with {reader.name}, a file in the {name} format is misread"
        assert back.format in _bundled().readers, f"{reader.name} claims a file in the {name} format"
    for data in samples:
        assert read(data, plugins=plugins).format == reader.name, f"{reader.name} is not chosen for {data[:40]!r}"
        for spoilt in islice(damaged(data), 40):
            try:
                with suppress(MazeError):
                    reader.sniff(Source.of(spoilt).head)
                Request(plugins, reader.name).maze(Source.of(spoilt))
            except MazeError as error:
                assert not isinstance(error, PluginError), f"{error}, on {spoilt[:200]!r}"
    assert not plugins.faults, plugins.faults


def check_renderer(renderer: Renderer, plugins: Registry | None = None) -> None:
    """It draws a solution, a failed search and a puzzle; and a file's name stays text."""
    plugins = plugins or _with([renderer])
    picture = plugins.output(None, "notebook").name
    mazes = [read(encode(maze, picture)) if renderer.wants_picture else maze for maze in sample_mazes()]
    solver = next(each.name for each in plugins.solvers.values() if each.recurses)
    solutions = [search(maze, solver, record=renderer.wants_steps) for maze in mazes if maze.goals]
    solutions = [replace(solution, name=_MARKUP) for solution in [*solutions, Solution(mazes[-1])]]
    for batch in [solutions] if renderer.many else [[solution] for solution in solutions]:
        data = render(renderer, batch, plugins, {}, [(_MARKUP, _MARKUP)])
        assert data, f"{renderer.name} draws nothing for {batch[0].maze}"
        assert b"\x1b[2J" not in data or renderer.binary, f"{renderer.name} must pass names through printable()"
        is_markup = data.lstrip().startswith(b"<")
        assert not (is_markup and b"<img src=x" in data), f"{renderer.name} must escape names"


def check_solver(solver: Solver, plugins: Registry | None = None) -> None:
    """It finds a legal route exactly where there is one, and any steps that it reports make sense."""
    plugins = plugins or _with([solver])
    for maze in (maze for maze in sample_mazes() if maze.goals):
        route = solve(maze, solver.name, plugins=plugins)
        is_right = (route is None) == (solve(maze) is None)
        assert is_right or solver.may_give_up, f"{solver.name} is wrong about whether {maze} has a route"
        if route:
            assert (grade := check(maze, route)), f"{solver.name} gives a wrong route through {maze}: {grade.fault}"
            assert set(maze.goals).isdisjoint(map(tuple, route.squares[:-1].tolist())), f"{solver.name} passes a goal"
        watched = search(maze, solver.name, limit=1, plugins=plugins)
        assert watched.routes == ((route,) if route else ()), f"{solver.name} changes its answer when it is watched"
        assert not any(maze.walls[step.square] for step in watched.steps), f"{solver.name} reports a step into a wall"
        if route and watched.steps:
            assert watched.steps[-1] == Step("found", route.end), f"{solver.name} must report its goal as found, last"


def check_generator(generator: Generator, plugins: Registry | None = None) -> None:
    """It makes a closed, perfect maze of any size: the same for a seed, and another for another."""
    plugins = plugins or _with([generator])

    def made(rows: int, cols: int, seed: int) -> Maze:
        return generate(rows, cols, seed=seed, algorithm=generator.name, plugins=plugins)

    for rows, cols in (1, 1), (1, 5), (6, 1), (2, 2), (7, 12), (15, 9):
        maze, size = made(rows, cols, 1), f"{rows}x{cols} cells"
        assert len(gaps(maze.walls)) == 2 and not loops(maze), f"{generator.name} leaves a gap or a loop in {size}"
        assert is_thin(maze.walls) and count_regions(maze.walls) == 1, f"{generator.name} does not join {size}"
        assert maze == made(rows, cols, 1), f"{generator.name} must take all its chances from the dice"
    assert made(9, 9, 1) != made(9, 9, 2), f"{generator.name} makes one maze for every seed"


def damaged(data: bytes, seed: int = 0) -> Iterator[bytes]:
    """Endless copies of a file, each cut, garbled or padded in a few places."""
    rng = random.Random(seed)
    while True:
        copy = bytearray(data)
        for _ in range(rng.choice([1, 1, 2, 5])):
            at, other = rng.randrange(len(copy) + 1), rng.randrange(len(data) + 1)
            span = rng.choice([0, 1, 1, 1, 7, len(copy)])
            fills = b"", rng.randbytes(1), data[other : other + rng.choice([1, 1, 30])], b"\n", b" ", b"-1", b"9" * 12
            copy[at : at + span] = rng.choice(fills)
        yield bytes(copy)


def _outcome(data: bytes, plugins: Registry) -> Maze | str | None:
    try:
        return read(data, plugins=plugins)
    except NotAMazeError:
        return None
    except MazeError as error:
        return str(error)


@cache
def _bundled() -> Registry:
    return Registry(installed=False)


@cache
def _bundled_files() -> list[tuple[str, Maze, bytes]]:
    files = []
    for name, output in _bundled().outputs.items():
        for maze in sample_mazes() if isinstance(output, Writer) else ():
            with suppress(WriteError):
                files.append((name, maze, encode(maze, name, plugins=_bundled())))
    return files


def _with(items: list[Descriptor]) -> Registry:
    """The bundled plugins, and these descriptors if they are not among them."""
    known = {(type(item), item.name, item.summary) for item in _bundled().descriptors}
    new = [item for item in items if (type(item), item.name, item.summary) not in known]
    hooks = {
        hook: hookimpl(lambda kind=kind: [item for item in new if isinstance(item, kind)])
        for hook, kind in HOOKS.items()
    }
    plugins = Registry(modules=[SimpleNamespace(**hooks)] if new else [], installed=False)
    assert not plugins.faults, plugins.faults
    return plugins
