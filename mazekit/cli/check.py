"""mazekit check"""

import sys
from collections import Counter
from typing import Annotated, Any

import typer

import mazekit
from mazekit import Maze, MazeError, NotAMazeError, OptionError
from mazekit.batch import Entry, list_entries
from mazekit.cli import options as opt
from mazekit.cli import show
from mazekit.files import same_file
from mazekit.jobs import Job, check_plain_file
from mazekit.source import MAX_SIZE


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
    max_size: opt.MaxSize = MAX_SIZE,
    **options: object,
) -> None:
    """Grade answers: whether each is a legal route, and whether it is a shortest one."""
    opt.check_values(context.obj, options, source_format)
    job = Job(context.obj, None, source_format, *opt.ends(start, goals), max_size=max_size, options=options)
    entries = [entry for entry in list_entries(paths) if not (entry.in_folder and same_file(entry.path, against or ""))]
    if moves is not None and len(entries) != 1:
        raise OptionError("--moves takes one maze")
    original = job.read(against) if against else None
    statuses: Counter[str] = Counter()
    width = show.name_width(entry.path for entry in entries)
    for entry in entries:
        fields = _graded(job, entry, moves, original)
        statuses[fields["status"]] += 1
        if as_json:
            show.emit_json(fields)
        else:
            show.say(show.row(fields["status"], entry.path, _verdict(fields), width, sys.stderr.isatty()))
    if len(entries) != 1:
        show.say(show.totals(statuses))
    raise typer.Exit(show.exit_status(statuses))


def _graded(job: Job, entry: Entry, moves: str | None, original: Maze | None) -> dict[str, Any]:
    try:
        if entry.in_folder:
            check_plain_file(entry.path)
        maze = job.read(opt.content(entry), ends=original is None)
        grade = mazekit.check(maze, moves, against=original)
    except MazeError as error:
        error.file = entry.path
        status = "skipped" if entry.in_folder and isinstance(error, NotAMazeError) else "error"
        return {"file": entry.path, "status": status, "error": str(error)}
    known = {"file": entry.path, "status": "valid" if grade.valid else "invalid", "format": maze.format}
    if not grade.valid:
        return {**known, "reason": grade.fault}
    return {**known, "steps": grade.steps, "shortest": grade.shortest, "shortest_steps": grade.best}


def _verdict(fields: dict[str, Any]) -> str:
    if fields["status"] != "valid":
        return str(fields.get("reason") or fields["error"].removeprefix(f"{fields['file']}: "))
    quality = "a shortest route" if fields["shortest"] else f"not the shortest, which takes {fields['shortest_steps']}"
    return f"{show.count(fields['steps'], 'step')}, {quality}"
