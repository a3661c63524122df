"""mazekit check"""

from collections import Counter
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

import typer

from mazekit import MazeError, OptionError, Registry, Renderer, Row, save
from mazekit.batch.answer_lines import LineMarking, lines_of, named_files
from mazekit.batch.entries import list_entries
from mazekit.batch.marking import Marking
from mazekit.batch.originals import Original, originals_in
from mazekit.batch.plan import Plan
from mazekit.batch.pool import run_all
from mazekit.batch.verdict import Verdict
from mazekit.checking import ANY, Rubric
from mazekit.cli import grades, show
from mazekit.cli import options as opt
from mazekit.cli.rows import Rows
from mazekit.files import identity
from mazekit.plugin.source import MAX_SIZE
from mazekit.reading import Request
from mazekit.writing import render_rows

_Paths = Annotated[list[str] | None, typer.Argument(metavar="SOLVED", help="Files or folders; with --moves, a maze.")]
_EXPECT = "any route (the default), a shortest one, or the very routes of a solver: {solvers}."


def check(
    context: typer.Context,
    paths: _Paths = None,
    against: Annotated[str | None, typer.Option(metavar="MAZE|FOLDER", help="What was handed out.")] = None,
    expect: Annotated[str, typer.Option(metavar="WHAT", help=_EXPECT, show_default=False)] = ANY,
    moves: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Grade these moves or squares, not a trail.")
    ] = None,
    answers: Annotated[
        str | None, typer.Option(metavar="FILE.jsonl", help="Grade a maze and an answer a line.")
    ] = None,
    unit: Annotated[Literal["square", "cell"], typer.Option(help="How far one move goes.")] = "square",
    start: opt.Start = None,
    goals: opt.Goals = None,
    source_format: opt.From = None,
    as_json: opt.Json = False,
    csv: Annotated[str | None, typer.Option(metavar="FILE.csv", help="Write the grades for a spreadsheet.")] = None,
    report: Annotated[str | None, typer.Option(metavar="FILE.html", help="Show each answer, with its fault.")] = None,
    jobs: opt.Jobs = None,
    explain: opt.Explain = None,
    force: opt.Force = False,
    max_size: opt.MaxSize = MAX_SIZE,
    *,
    options: opt.Options,
) -> None:
    """Grade answers: whether each is one legal route, and whether it is a shortest one."""
    plugins: Registry = context.obj
    if bool(paths) == bool(answers) or (answers and (moves is not None or explain)):
        raise OptionError("give either the files to grade, or --answers")
    if unit != "square" and moves is None and not answers:
        raise OptionError("--unit is for --moves and --answers")
    request, rubric = _settings(plugins, source_format, Rubric(expect, unit, plugins), options)
    plan = Plan(plugins, opt.entries_of(paths or [str(answers)], leave_out=against), force)
    handed_out = list_entries([against]) if against else []
    plan.protect(*(entry.path for entry in handed_out))
    if answers and force and not plan.entries[0].is_stdin:  # without it, no maze is replaced anyway
        with plan.entries[0].opened(max_size) as source:
            plan.protect(*named_files(source, answers))
    listing = plugins.output(None, "report")
    for target, option, extensions in (csv, "--csv", [".csv"]), (report, "--report", listing.extensions):
        if target:
            plan.claim_extra(target, option, extensions)
    opt.claim_explanation(plan, explain)
    known = {identity(entry.path) for entry in handed_out}
    entries = [entry for entry in plan.entries if not (entry.in_folder and identity(entry.path) in known)]
    if (moves is not None or answers) and (len(entries) != 1 or opt.is_folder(answers)):
        raise OptionError("--answers takes one file" if answers else "--moves takes one maze")
    told = opt.corrections(start, goals)
    originals = [Original(*each[:2], told.made_to(each.maze)) for each in originals_in(handed_out, request, max_size)]
    if against and not originals:
        raise MazeError(f"{against}: it holds no maze")
    request = replace(request, explain=partial(save, target=explain) if explain else None)
    marking = Marking(request, rubric, told, max_size, tuple(originals), moves, listing.name if report else "")
    tally = _Tally(as_json, wants_sheet=bool(csv), wants_rows=bool(report))
    if answers:
        with entries[0].opened(max_size) as source, Rows([answers], quiet=as_json) as rows:
            tally.take(run_all(LineMarking(marking), lines_of(source, answers), jobs), rows)
    else:
        with Rows((entry.path for entry in entries), quiet=as_json) as rows:
            tally.take(run_all(marking, entries, jobs), rows)
    if tally.statuses.total() != 1:
        show.say(
            grades.shares(
                tally.statuses,
                tally.shortest,
                "file" if tally.statuses.total() == len(entries) and not answers else "answer",
            )
        )
    if csv:
        save(grades.spreadsheet(tally.sheet), csv)
    if report and isinstance(listing, Renderer):
        save(render_rows(listing, tally.rows, plugins, {}), report)
    raise typer.Exit(show.exit_status(tally.statuses))


def _settings(plugins: Registry, format: str | None, rubric: Rubric, options: opt.Options) -> tuple[Request, Rubric]:
    """The options are shared out between the readers and the solver whose routes are expected."""
    if format:
        plugins.reader(format)
    solvers = [rubric.solver] if rubric.solver else []
    plugins.check_values(options, [*plugins.readers.values(), *solvers], f"to --expect {rubric.expect}")
    own = {name: value for name, value in options.items() if any(name in each.option_names for each in solvers)}
    return Request(plugins, format, options), replace(rubric, options=own)


class _Tally:
    def __init__(self, as_json: bool, wants_sheet: bool, wants_rows: bool) -> None:
        self._as_json, self._wants_sheet, self._wants_rows = as_json, wants_sheet, wants_rows
        self.statuses: Counter[str] = Counter()
        self.shortest = 0
        self.sheet: list[dict[str, object]] = []
        self.rows: list[Row] = []

    def take(self, results: Generator[Iterable[Verdict]], rows: Rows) -> None:
        with closing(results):
            for verdicts in results:
                for verdict in verdicts:
                    show.warn(*verdict.warnings)
                    rows.add(verdict.status, verdict.name, verdict.summary)
                    self._note(verdict)
                rows.advance()

    def _note(self, verdict: Verdict) -> None:
        self.statuses[verdict.status] += 1
        if verdict.grade is not None and verdict.grade.shortest:
            self.shortest += 1
        if self._as_json:
            show.emit_json(grades.fields_of(verdict))
        if self._wants_sheet:
            self.sheet.append(grades.fields_of(verdict) | ({} if verdict.grade else {"reason": verdict.summary}))
        if self._wants_rows:
            self.rows.append(Row(verdict.name, verdict.status, verdict.summary, verdict.thumbnail))
