"""Maze to bytes, through a writer or a renderer."""

import io
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import numpy as np

from mazekit.errors import EndsError, MazeError, WriteError
from mazekit.files import save
from mazekit.model.doubts import refuse_doubts
from mazekit.model.ends import find_ends
from mazekit.model.maze import Maze, as_maze
from mazekit.model.report import Row, Subject
from mazekit.model.route import Route
from mazekit.model.solution import Solution
from mazekit.plugin.descriptors import Output, Renderer, Writer
from mazekit.plugin.registry import Registry, or_installed
from mazekit.plugin.source import MAX_SIZE, Source
from mazekit.reading import Request

Warn = Callable[[str], object]


def _unheard(warning: str) -> None:
    """The library says nothing."""


def write(
    maze: Maze | Solution,
    target: str | os.PathLike[str] | IO[Any],
    *,
    route: Route | None = None,
    format: str | None = None,
    lossy: bool = False,
    plugins: Registry | None = None,
    **options: object,
) -> None:
    """Write a maze, with its route if given, to a path or an open file. The format defaults from the extension.

    A path is written whole or not at all. Raises WriteError where the file would read back with other walls or ends,
    unless `lossy`.
    """
    solution, plugins = _solution(maze, route), or_installed(plugins)
    if format is None:
        name = os.fspath(target) if isinstance(target, str | os.PathLike) else str(getattr(target, "name", ""))
        on_picture = bool(solution.solver and solution.maze.picture)
        format = plugins.output_for(Path(name).suffix, on_picture=on_picture).name
    data = encode(solution, format, lossy=lossy, plugins=plugins, route=None, **options)
    if isinstance(target, str | os.PathLike):
        save(data, target)
    elif not isinstance(target, io.TextIOBase):
        target.write(data)
    elif plugins.output(format).binary:
        raise WriteError(f"{format} is a binary format; open the file with 'wb'")
    else:
        target.write(data.decode())


def encode(
    maze: Maze | Solution,
    format: str | None = None,
    *,
    route: Route | None = None,
    lossy: bool = False,
    plugins: Registry | None = None,
    **options: object,
) -> bytes:
    """What `write` would put in a file.

    >>> encode(Maze(np.array([[0, 0, 0]])), route=Route((0, 0), "RR"))
    b'S*G\\n'
    """
    plugins = or_installed(plugins)
    output = plugins.output(format)
    plugins.check_options(options, [output], f"to the {output.name} format")
    return produce(output, _solution(maze, route), plugins, options, lossy)


def _for_notebook(maze: Maze) -> bytes:
    return encode(maze, or_installed(None).output(None, "notebook").name)


Maze._repr_png_ = _for_notebook


def _solution(maze: Maze | Solution, route: Route | None) -> Solution:
    if isinstance(maze, Solution):
        return maze
    if route is None:
        return Solution(as_maze(maze))
    if not isinstance(route, Route):
        raise TypeError(f"a Route is needed, not {type(route).__name__}; Route(maze.start, moves) makes one")
    squares = route.corners
    if (squares < 0).any() or (squares >= maze.shape).any() or (route.mask(maze.shape) & maze.walls).any():
        raise WriteError("the route leaves the maze or crosses a wall; is it another maze's?")
    return Solution(maze.with_ends(route.start, maze.goals or [route.end]), (route,), solver="given")


def produce(
    output: Output,
    solution: Solution,
    plugins: Registry,
    options: Mapping[str, object],
    lossy: bool = False,
    warn: Warn = _unheard,
) -> bytes:
    """One maze in any output. A writer gives it once for each route, with an empty line between."""
    if not solution.solver:
        refuse_doubts(solution.maze)
    if isinstance(output, Renderer):
        return render(output, [solution], plugins, options, warn=warn)
    if len(solution.routes) > 1 and not output.stacks:
        others = ", ".join(name for name, each in plugins.outputs.items() if isinstance(each, Writer) and each.stacks)
        raise WriteError(f"a {output.name} file holds one route; for all of them use a drawing, or one of {others}")
    mazes = map(solution.maze.with_route, solution.routes) if solution.routes else [solution.maze]
    if solution.routes and not output.shows_route and not lossy:
        raise WriteError(f"the {output.name} format cannot show a route; choose another, or use `convert`")
    # The later copies have the first one's walls and ends, so only it is read back.
    return b"\n".join(_written(output, maze, plugins, options, lossy or index > 0) for index, maze in enumerate(mazes))


def render(
    renderer: Renderer,
    solutions: Sequence[Solution],
    plugins: Registry,
    options: Mapping[str, object],
    failures: Sequence[tuple[str, str]] = (),
    warn: Warn = _unheard,
) -> bytes:
    if renderer.thumbnail:
        rows = [Row(name, "error", reason) for name, reason in failures]
        for each in solutions:
            picture = thumbnail(renderer, Subject(each), plugins)
            rows.append(Row(each.name, each.status, f"{each.maze.rows} x {each.maze.cols}", picture))
        return render_rows(renderer, rows, plugins, options)
    extra: dict[str, object] = {"failures": failures} if renderer.wants_failures else {}
    extra |= {"warn": warn} if renderer.wants_warn else {}
    with plugins.blame(renderer):
        return _bytes(renderer.render(solutions, **plugins.arguments(renderer, options), **extra))


def thumbnail(renderer: Renderer, subject: Subject, plugins: Registry) -> bytes:
    with plugins.blame(renderer):
        return renderer.thumbnail(subject) if renderer.thumbnail else b""


def render_rows(renderer: Renderer, rows: Sequence[Row], plugins: Registry, options: Mapping[str, object]) -> bytes:
    with plugins.blame(renderer):
        return _bytes(renderer.render(rows, **plugins.arguments(renderer, options)))


def _written(writer: Writer, maze: Maze, plugins: Registry, options: Mapping[str, object], lossy: bool) -> bytes:
    own = writer.own(options)
    with plugins.blame(writer):
        data = _bytes(writer.write(maze, **plugins.arguments(writer, options)))
        is_sure = writer.exact or (writer.keeps is not None and writer.keeps(maze, **own))
    if not (lossy or is_sure):
        source = Source.of(data, "maze" + "".join(writer.extensions[:1]), max(MAX_SIZE, *maze.shape))
        spelling = {name: value for name, value in options.items() if name in writer.option_names}
        if loss := _loss(maze, source, Request(plugins, options=spelling)):
            raise WriteError(f"written as {writer.name}, this maze {loss}; choose another format, or allow --lossy")
    return data


def _loss(maze: Maze, written: Source, request: Request) -> str:
    """What reading a file back would change."""
    try:
        back = request.maze(written)
    except MazeError as error:
        return f"would not read back ({error.message})"
    if not np.array_equal(back.walls, maze.walls):
        is_border = np.array_equal(back.walls[1:-1, 1:-1], maze.walls[1:-1, 1:-1])
        return f"would read back with {'another outer wall' if is_border else 'other walls'}"
    if back == maze:
        return ""
    ended = _ended(replace(maze, ends_doubt=""))  # ends that are not stored are still kept, if the gaps give the same
    has_none_to_lose = ended.start is None and not ended.goals
    return "" if has_none_to_lose or _ended(back) == ended else "would read back with other ends"


def _ended(maze: Maze) -> Maze:
    with suppress(EndsError):
        return find_ends(maze)
    return maze


def _bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else bytes(content)
