"""mazekit generate"""

import json
import os
import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

import typer

import mazekit
from mazekit import Maze, OptionError, Registry, Solution, Source
from mazekit.batch.plan import Plan
from mazekit.cli import options as opt
from mazekit.cli import show
from mazekit.cli.destination import Destination, for_many, for_one
from mazekit.cli.making import Cells, Made, different_mazes, manifest_line
from mazekit.generating import Order, new_seed, shape_of, span
from mazekit.plugin.descriptors import Output
from mazekit.plugin.source import MAX_SIZE
from mazekit.writing import produce, render

_SIZE = "In cells: 10x10 makes 21 x 21 squares. With --count, 8x6..40x30 rises."
_SMALL = 100  # cells. Mazes this small may run out, so they are all made before any is written


def generate(
    context: typer.Context,
    size: Annotated[str | None, typer.Argument(metavar="ROWSxCOLS", help=_SIZE)] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same mazes.")] = None,
    count: Annotated[int, typer.Option(min=1, metavar="N", help="How many, into a folder or a .pdf.")] = 1,
    algorithm: Annotated[str | None, typer.Option(metavar="NAME", help="One of {generators}.")] = None,
    braid: Annotated[float, typer.Option(min=0, max=1, metavar="SHARE", help="Open this share of dead ends.")] = 0,
    like: Annotated[str | None, typer.Option(metavar="FILE", help="Take its format, size and style of ends.")] = None,
    mask: Annotated[str | None, typer.Option(metavar="SHAPE.png", help="Fill this silhouette.")] = None,
    ends: Annotated[Literal["corners", "random", "farthest"] | None, typer.Option(help="Where the ends go.")] = None,
    steps: Annotated[str | None, typer.Option(metavar="40..50", help="The length of the shortest route.")] = None,
    routes: Annotated[str | None, typer.Option(metavar="2..4", help="How many routes there are.")] = None,
    to: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Write this format. May be repeated.")] = None,
    output: opt.Out = None,
    manifest: Annotated[
        str | None, typer.Option(metavar="SET.jsonl", help="List each maze's files and answer.")
    ] = None,
    force: opt.Force = False,
    max_size: opt.MaxSize = MAX_SIZE,
    *,
    options: opt.Options,
) -> None:
    """Make random mazes: one, a folder of them, or a book."""
    plugins: Registry = context.obj
    sizes = _sizes(size, count, max_size)
    model = mazekit.read(like, max_size=max_size, plugins=plugins) if like else None
    formats = list(dict.fromkeys(to or _own_format(model, output, plugins)))
    destination, outputs = _destination(output, formats, plugins, several=count > 1)
    generator = plugins.generator(algorithm)
    plugins.check_values(options, [generator, *outputs])
    own = {name: value for name, value in options.items() if name in generator.option_names}
    if model and model.roles and not (formats or "legend" in options) and model.format not in plugins.outputs:
        options = options | {"legend": model.roles}
    plan = Plan(plugins, force=force)
    plan.protect(like, mask)
    if destination.file:
        plan.claim(destination.file, "-o")
    if manifest:
        plan.claim_extra(manifest, "--manifest", [".jsonl"])
    order = Order(plugins, algorithm, braid, model, shape_of(mask, plugins), ends, _span(steps), _span(routes), own)
    mazes: Iterable[Made] = different_mazes(order, sizes, new_seed() if seed is None else seed, outputs, options)
    if sizes[0] is None or min(rows * cols for rows, cols in filter(None, sizes)) < _SMALL or steps or routes:
        mazes = list(mazes)
    folder, lines = os.path.dirname(manifest or "") or os.curdir, []
    for made, files in _written(mazes, destination, outputs, plan, plugins, options):
        if manifest:
            lines.append(json.dumps(manifest_line(made, files, folder, order)) + "\n")
    if manifest:
        mazekit.save("".join(lines).encode(), manifest)


def _sizes(text: str | None, count: int, max_size: int) -> list[Cells | None]:
    if text is None:
        return [None] * count
    first, dots, last = text.partition("..")
    if dots and count < 2:
        raise OptionError("a range of sizes needs a --count of 2 or more")
    (rows, cols), (last_rows, last_cols) = _cells(first, max_size), _cells(last if dots else first, max_size)
    shares = (index / max(count - 1, 1) for index in range(count))
    return [(round(rows + share * (last_rows - rows)), round(cols + share * (last_cols - cols))) for share in shares]


def _cells(size: str, max_size: int) -> Cells:
    if not (match := re.fullmatch(r"0*([1-9]\d{0,11})[xX×]0*([1-9]\d{0,11})", size)):
        raise OptionError(f"{size!r} is no size; write ROWSxCOLS, as in 20x30")
    rows, cols = int(match[1]), int(match[2])
    Source.of(b"", max_size=max_size).check_size(*mazekit.cell_square(rows, cols))
    return rows, cols


def _span(text: str | None) -> range | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d{1,9})(?:(?:\.\.|-)(\d{1,9}))?", text.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]):
        raise OptionError(f"{text!r} is no range; write a number, or the least and the most, as in 40..50")
    return span((int(match[1]), int(match[2] or match[1])))


def _own_format(model: Maze | None, out: str | None, plugins: Registry) -> list[str]:
    """That of the maze to be like, unless it cannot be written or the output's extension is another format's."""
    if model is None:
        return []
    has_picture = model.picture and out not in (None, opt.STDIN)
    own = plugins.output(None, "notebook") if has_picture else plugins.outputs.get(model.format)
    extension = os.path.splitext(out or "")[1].lower()
    is_named = not opt.is_folder(out) and any(extension in each.extensions for each in plugins.outputs.values())
    return [own.name] if own and (extension in own.extensions or not is_named) else []


def _destination(
    out: str | None, formats: list[str], plugins: Registry, several: bool
) -> tuple[Destination, list[Output]]:
    first = formats[0] if formats else None
    destination = (for_many if several or formats[1:] else for_one)(out, first, plugins, solving=False)
    if formats[1:] and not destination.folder:
        raise OptionError("for several formats, name a folder to write them to")
    chosen = destination.book or plugins.output(destination.choice.usual if destination.choice else None)
    return destination, [chosen, *map(plugins.output, formats[1:])]


def _written(
    mazes: Iterable[Made],
    destination: Destination,
    outputs: list[Output],
    plan: Plan,
    plugins: Registry,
    options: opt.Options,
) -> Iterator[tuple[Made, list[tuple[str, Output]]]]:
    """Each maze, with the files that hold it."""
    named = [(destination.file, outputs[0])] if destination.file else []
    if destination.book:
        mazes = list(mazes)
        puzzles = [Solution(made.maze, name=made.name) for made in mazes]
        destination.deliver(render(destination.book, puzzles, plugins, options, warn=show.warn), destination.book)
        yield from ((made, named) for made in mazes)
        return
    for made in mazes:
        files = list(named)
        for index, output in enumerate(outputs):
            data = produce(output, Solution(made.maze), plugins, options, warn=show.warn)
            if not destination.folder:
                destination.deliver(data, output)
                continue
            shares_extension = any(other.extensions[:1] == output.extensions[:1] for other in outputs[:index])
            name = f"{made.name}-{output.name}" if shares_extension else made.name
            files.append((str(plan.mirror(data, destination.folder, name, output)), output))
        yield made, files
