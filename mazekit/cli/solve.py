"""mazekit solve"""

import sys
from typing import Annotated

import typer

from mazekit import OptionError, Registry, Renderer
from mazekit.cli import options as opt
from mazekit.cli.running import Run
from mazekit.jobs import Job
from mazekit.solving import ALL, DEFAULT_SOLVER, LIMIT
from mazekit.source import MAX_SIZE


def solve(
    context: typer.Context,
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input.")],
    solver: Annotated[str | None, typer.Option(metavar="NAME", help="shortest (the default) or recursive.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Give every route, as the lesson does.")] = False,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most routes that --all gives.")] = LIMIT,
    start: opt.Start = None,
    goals: opt.Goals = None,
    source_format: opt.From = None,
    to: opt.To = None,
    output: opt.Out = None,
    as_json: opt.Json = False,
    jobs: opt.Jobs = None,
    report: Annotated[str | None, typer.Option(metavar="FILE.html", help="Write one page about every file.")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Play the search in the terminal.")] = False,
    lossy: opt.Lossy = False,
    max_size: opt.MaxSize = MAX_SIZE,
    **options: object,
) -> None:
    """Solve a maze, or whole folders of them."""
    plugins: Registry = context.obj
    opt.check_values(plugins, options, source_format)
    if every and solver not in (None, "recursive"):
        raise OptionError("--all has a solver of its own, so it takes no --solver")
    chosen = plugins.solver("recursive" if every else solver or DEFAULT_SOLVER)
    users = [*plugins.readers.values(), *plugins.outputs.values(), chosen]
    plugins.check_options(options, users, f"to the {chosen.name} solver")
    if watch and (to or output or as_json or not sys.stdout.isatty()):
        raise OptionError("--watch needs the terminal to itself; to keep the animation, use -o search.gif or .html")
    first, last = opt.ends(start, goals)
    job = Job(
        plugins,
        ALL if every else chosen.name,
        source_format,
        first,
        last,
        limit,
        max_size,
        options,
        lossy=lossy,
        polylines=as_json,
    )
    run = Run(job, output, "watch" if watch else to, as_json, jobs)
    if report and isinstance(renderer := plugins.output("report"), Renderer):
        run.books.append((renderer, report))
    raise typer.Exit(run.on(paths))
