"""mazekit convert"""

from typing import Annotated

import typer

from mazekit.batch.job import Job
from mazekit.cli import options as opt
from mazekit.cli.running import Wishes, run
from mazekit.plugin.source import MAX_SIZE


def convert(
    context: typer.Context,
    source: Annotated[str, typer.Argument(metavar="IN", help="A file, a folder, or - for standard input.")],
    target: Annotated[str | None, typer.Argument(metavar="OUT", help="Default: standard output.")] = None,
    source_format: opt.From = None,
    to: opt.To = None,
    output: opt.Out = None,
    start: opt.Start = None,
    goals: opt.Goals = None,
    walls: opt.Walls = None,
    floors: opt.Floors = None,
    lossy: opt.Lossy = False,
    jobs: opt.Jobs = None,
    explain: opt.Explain = None,
    force: opt.Force = False,
    max_size: opt.MaxSize = MAX_SIZE,
    *,
    options: opt.Options,
) -> None:
    """Write a maze, or a folder of them, in another format."""
    if target and output:
        raise typer.BadParameter("give OUT or -o, not both")
    job = Job(
        context.obj,
        None,
        source_format,
        opt.corrections(start, goals, walls, floors),
        max_size=max_size,
        options=options,
        lossy=lossy,
    )
    raise typer.Exit(run(job, [source], Wishes(target or output, to, force, jobs, explain)))
