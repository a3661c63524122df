"""mazekit convert"""

from typing import Annotated

import typer

from mazekit.cli import options as opt
from mazekit.cli.running import Run
from mazekit.jobs import Job
from mazekit.source import MAX_SIZE


def convert(
    context: typer.Context,
    source: Annotated[str, typer.Argument(metavar="IN", help="A file, a folder, or - for standard input.")],
    target: Annotated[str | None, typer.Argument(metavar="[OUT]", help="Default: standard output.")] = None,
    source_format: opt.From = None,
    to: opt.To = None,
    output: opt.Out = None,
    start: opt.Start = None,
    goals: opt.Goals = None,
    lossy: opt.Lossy = False,
    jobs: opt.Jobs = None,
    max_size: opt.MaxSize = MAX_SIZE,
    **options: object,
) -> None:
    """Write a maze, or a folder of them, in another format."""
    opt.check_values(context.obj, options, source_format)
    if target and output:
        raise typer.BadParameter("give OUT or -o, not both")
    job = Job(
        context.obj, None, source_format, *opt.ends(start, goals), max_size=max_size, options=options, lossy=lossy
    )
    raise typer.Exit(Run(job, target or output, to, jobs=jobs).on([source]))
