"""mazekit check"""

from collections import Counter
from functools import partial
from typing import Annotated, Any

import typer

import mazekit
from mazekit import Maze, MazeError, OptionError, Result
from mazekit.batch.entries import Entry
from mazekit.batch.job import Job
from mazekit.batch.plan import Plan
from mazekit.cli import options as opt
from mazekit.cli import show
from mazekit.cli.rows import Rows
from mazekit.files import same_file
from mazekit.plugin.source import MAX_SIZE, opened
from mazekit.reading import Request


def check(
    context: typer.Context,
    paths: Annotated[
        list[str], typer.Argument(metavar="SOLVED...", help="Solved files or folders; with --moves, a maze.")
    ],
    against: Annotated[str | None, typer.Option(metavar="MAZE", help="The maze as it was handed out.")] = None,
    moves: Annotated[str | None, typer.Option(metavar="UURD", help="Grade these moves, not a trail.")] = None,
    start: opt.Start = None,
    goals: opt.Goals = None,
    source_format: opt.From = None,
    as_json: opt.Json = False,
    explain: opt.Explain = None,
    max_size: opt.MaxSize = MAX_SIZE,
    *,
    options: opt.Options,
) -> None:
    """Grade answers: whether each is a legal route, and whether it is a shortest one."""
    job = Job(context.obj, None, source_format, *opt.ends(start, goals), max_size=max_size, options=options)
    job.check()
    plan = Plan(job.plugins, opt.entries_of(paths))
    plan.protect(against)
    opt.claim_explanation(plan, explain)
    entries = [entry for entry in plan.entries if not (entry.in_folder and same_file(entry.path, against or ""))]
    if moves is not None and len(entries) != 1:
        raise OptionError("--moves takes one maze")
    request, original = Request(job.plugins, source_format, options), None
    if against:
        with opened(against, max_size) as source:
            original = request.only_maze(source).with_ends(job.start, job.goals)
    request = Request(job.plugins, source_format, options, partial(mazekit.save, target=explain) if explain else None)
    statuses: Counter[str] = Counter()
    with Rows((entry.path for entry in entries), quiet=as_json) as rows:
        for entry in entries:
            fields = _graded(job, request, entry, moves, original)
            statuses[fields["status"]] += 1
            rows.add(fields["status"], entry.path, _verdict(fields))
            if as_json:
                show.emit_json(fields)
            rows.advance()
    if len(entries) != 1:
        show.say(show.totals(statuses))
    raise typer.Exit(show.exit_status(statuses))


def _graded(job: Job, request: Request, entry: Entry, moves: str | None, original: Maze | None) -> dict[str, Any]:
    try:
        with entry.opened(job.max_size) as source:
            maze = request.only_maze(source)
        grade = mazekit.check(maze if original else maze.with_ends(job.start, job.goals), moves, against=original)
    except MazeError as error:
        failed = Result(entry.path, "error").failed(error, entry.in_folder)
        return {"file": entry.path, "status": failed.status, "error": failed.error, "reason": failed.reason}
    known = {"file": entry.path, "status": "valid" if grade.valid else "invalid", "format": maze.format}
    if not grade.valid:
        return {**known, "reason": grade.fault}
    return {**known, "steps": grade.steps, "shortest": grade.shortest, "shortest_steps": grade.best}


def _verdict(fields: dict[str, Any]) -> str:
    if fields["status"] != "valid":
        return str(fields["reason"])
    quality = "a shortest route" if fields["shortest"] else f"not the shortest, which takes {fields['shortest_steps']}"
    return f"{show.count(fields['steps'], 'step')}, {quality}"
