"""mazekit generate"""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated

import typer

import mazekit
from mazekit import Maze, MazeError, OptionError, Registry, Solution, Source, WriteError
from mazekit.batch.plan import Plan
from mazekit.cli import options as opt
from mazekit.cli.destination import for_many, for_one
from mazekit.plugin.descriptors import Output
from mazekit.plugin.source import MAX_SIZE
from mazekit.writing import produce, render


def generate(
    context: typer.Context,
    size: Annotated[str, typer.Argument(metavar="ROWSxCOLS", help="In cells: 10x10 makes 21 x 21 squares.")],
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same maze.")] = None,
    braid: Annotated[float, typer.Option(min=0, max=1, metavar="SHARE", help="Open this share of dead ends.")] = 0,
    count: Annotated[int, typer.Option(min=1, metavar="N", help="How many, into a folder or a .pdf.")] = 1,
    to: opt.To = None,
    output: opt.Out = None,
    max_size: opt.MaxSize = MAX_SIZE,
    force: opt.Force = False,
    *,
    options: opt.Options,
) -> None:
    """Make random mazes."""
    plugins: Registry = context.obj
    rows, cols = _cells(size, max_size)
    seeds = (None if seed is None else seed + index for index in range(count))
    mazes = (mazekit.generate(rows, cols, seed=each, braid=braid) for each in seeds)
    names = (f"maze-{index:0{len(str(count))}}" for index in range(1, count + 1))
    destination, plan = (
        (for_many if count > 1 else for_one)(output, to, plugins, solving=False),
        Plan(plugins, force=force),
    )
    chosen = destination.book or plugins.output(destination.choice.usual if destination.choice else None)
    plugins.check_values(options, [chosen], f"to the {chosen.name} format")
    if destination.file:
        plan.claim(destination.file, "-o")
    if destination.book:
        puzzles = [Solution(maze, name=name) for maze, name in zip(mazes, names, strict=True)]
        destination.deliver(render(destination.book, puzzles, plugins, options), chosen)
    elif destination.folder:
        for maze, name in zip(mazes, names, strict=True):
            plan.mirror(_file(maze, chosen, plugins, options), destination.folder, name, chosen)
    else:
        destination.deliver(_file(next(mazes), chosen, plugins, options), chosen)


def _cells(size: str, max_size: int) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,12})[xX×](\d{1,12})", size)):
        raise OptionError(f"{size!r} is no size; write ROWSxCOLS, as in 20x30")
    rows, cols = int(match[1]), int(match[2])
    Source.of(b"", max_size=max_size).check_size(*mazekit.cell_square(rows, cols))
    return rows, cols


def _file(maze: Maze, output: Output, plugins: Registry, options: Mapping[str, object]) -> bytes:
    """A format that cannot hold our two gaps gets a closed maze, with its conventional ends or else the corners."""
    with suppress(WriteError):
        return produce(output, Solution(maze), plugins, options, lossy=False)
    walls = maze.walls.copy()
    walls[0] = walls[-1] = True
    plain = produce(output, Solution(Maze(walls)), plugins, options, lossy=True)
    with suppress(MazeError):
        if mazekit.read(plain, max_size=max(MAX_SIZE, *maze.shape), plugins=plugins).goals:
            return plain
    cornered = Maze(walls, (1, 1), ((maze.rows - 2, maze.cols - 2),))
    return produce(output, Solution(cornered), plugins, options, lossy=True)
