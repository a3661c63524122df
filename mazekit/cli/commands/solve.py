"""mazekit solve"""

import sys
from typing import Annotated

import typer

from mazekit import OptionError, Registry
from mazekit.batch.job import Job
from mazekit.cli import options as opt
from mazekit.cli.running import Wishes, run
from mazekit.plugin.source import MAX_SIZE
from mazekit.solving import LIMIT


def solve(
    context: typer.Context,
    paths: Annotated[list[str], typer.Argument(metavar="PATH", help="Files, folders, or - for standard input.")],
    solver: Annotated[str | None, typer.Option(metavar="NAME", help="One of {solvers}. Default: the first.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Give every route, as the lesson does.")] = False,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help=f"The most routes. Default: {LIMIT}.")] = None,
    start: opt.Start = None,
    goals: opt.Goals = None,
    walls: opt.Walls = None,
    floors: opt.Floors = None,
    source_format: opt.From = None,
    to: opt.To = None,
    output: opt.Out = None,
    as_json: opt.Json = False,
    jobs: opt.Jobs = None,
    report: Annotated[str | None, typer.Option(metavar="FILE.html", help="Write one page about every file.")] = None,
    explain: opt.Explain = None,
    watch: Annotated[bool, typer.Option("--watch", help="Play the search in the terminal.")] = False,
    lossy: opt.Lossy = False,
    force: opt.Force = False,
    max_size: opt.MaxSize = MAX_SIZE,
    *,
    options: opt.Options,
) -> None:
    """Solve a maze, or whole folders of them."""
    plugins: Registry = context.obj
    chosen = plugins.solver(solver, "every route" if every else "one route")
    if every and not chosen.many:
        if not chosen.recurses:
            raise OptionError(f"the {chosen.name} solver gives one route, so it cannot serve for --all")
        chosen = plugins.solver(None, "every route")
    if limit and not chosen.many:
        raise OptionError(f"the {chosen.name} solver gives one route, so --limit does not apply; give --all")
    if watch and (to or output or as_json or not sys.stdout.isatty()):
        raise OptionError("--watch needs the terminal to itself; to keep the animation, use -o search.gif or .html")
    to = plugins.output(None, "watch").name if watch else to
    told = opt.corrections(start, goals, walls, floors)
    job = Job(
        plugins, chosen.name, source_format, told, limit or LIMIT, max_size, options, lossy=lossy, in_detail=as_json
    )
    raise typer.Exit(run(job, paths, Wishes(output, to, force, jobs, explain, report, as_json)))
