"""mazekit generate"""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

import mazekit
from mazekit import Maze, MazeError, OptionError, Registry, Solution, Source, WriteError
from mazekit.cli import options as opt
from mazekit.cli.targets import Saver, book_for, is_folder, to_stdout
from mazekit.hookspecs import Output
from mazekit.source import MAX_SIZE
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
    **options: object,
) -> None:
    """Make random mazes."""
    plugins: Registry = context.obj
    opt.check_values(plugins, options)
    rows, cols = _cells(size, max_size)
    seeds = (None if seed is None else seed + index for index in range(count))
    mazes = (mazekit.generate(rows, cols, seed=each, braid=braid) for each in seeds)
    names = (f"maze-{index:0{len(str(count))}}" for index in range(1, count + 1))
    if output in (None, opt.STDIN):
        if count > 1:
            raise OptionError("for several mazes, name a folder or a .pdf with -o")
        chosen = plugins.output(to or "text")
        to_stdout(_file(next(mazes), chosen, plugins, options), chosen)
    elif count == 1 and not is_folder(output):
        chosen = plugins.output(to) if to else plugins.output_for(Path(str(output)).suffix or ".txt")
        mazekit.save(_file(next(mazes), chosen, plugins, options), str(output))
    elif book := book_for(output, to, plugins):
        puzzles = [Solution(maze, name=name) for maze, name in zip(mazes, names, strict=True)]
        mazekit.save(render(book, puzzles, plugins, options), str(output))
    else:
        chosen, saver = plugins.output(to or "text"), Saver()
        for maze, name in zip(mazes, names, strict=True):
            saver.mirror(_file(maze, chosen, plugins, options), Path(str(output)), name, chosen, keep_others=True)


def _cells(size: str, max_size: int) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,12})[xX×](\d{1,12})", size)):
        raise OptionError(f"{size!r} is no size; write ROWSxCOLS, as in 20x30")
    rows, cols = int(match[1]), int(match[2])
    Source.of(b"", max_size=max_size).check_size(*mazekit.cell_square(rows, cols))
    return rows, cols


def _file(maze: Maze, output: Output, plugins: Registry, options: Mapping[str, object]) -> bytes:
    """A format that cannot hold our two gaps gets a closed maze, with its conventional ends or else the corners."""
    plugins.check_options(options, [output], f"to the {output.name} format")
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
