"""What `solve` and `convert` share: plan the outputs, run a job on one file or many, and deliver what comes of it."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain

from mazekit import MazeError, OptionError, Renderer, Result, Row, Solution, printable, save
from mazekit.batch.entries import Entry
from mazekit.batch.job import Job
from mazekit.batch.plan import Plan
from mazekit.batch.pool import run_all
from mazekit.batch.result import with_stale
from mazekit.cli import show
from mazekit.cli.destination import Destination, for_many, for_one
from mazekit.cli.options import STDIN, claim_explanation, entries_of, is_folder
from mazekit.cli.rows import Rows
from mazekit.files import is_stream
from mazekit.writing import render, render_rows


@dataclass(frozen=True)
class Wishes:
    """The options that say what is written where."""

    out: str | None
    to: str | None
    force: bool
    jobs: int | None
    explain: str | None
    report: str | None = None
    as_json: bool = False

    @property
    def names_an_output(self) -> bool:
        return bool(self.to or self.out not in (None, STDIN))


def run(job: Job, paths: Sequence[str], wishes: Wishes) -> int:
    """Do it all, and give the exit status."""
    plugins, several = job.plugins, len(paths) > 1 or is_folder(paths[0])
    destination = (for_many if several else for_one)(wishes.out, wishes.to, plugins, solving=bool(job.solver))
    if wishes.as_json and not (destination.file or destination.folder):
        if wishes.to:
            raise OptionError("--json takes standard output, so --to needs -o")
        destination = Destination()
    report = plugins.output(None, "report") if wishes.report else None
    is_one_file = bool(destination.choice and not destination.folder)
    holds_one = bool(wishes.explain) or (is_one_file and (wishes.names_an_output or not job.solver))
    job = replace(
        job,
        output=destination.choice,
        books=tuple(each.name for each in (destination.book, report) if each),
        by_page=not holds_one,
        explain=bool(wishes.explain),
        strict=not several,
    )
    job.check()
    plan = Plan(plugins, entries_of(paths, leave_out=destination.folder), wishes.force)
    if destination.file:
        plan.claim(destination.file, "-o")
    if wishes.report and report:
        plan.claim_extra(wishes.report, "--report", report.extensions)
    claim_explanation(plan, wishes.explain)
    return _Run(job, plan, destination, wishes).to_the_end(several)


@dataclass
class _Run:
    job: Job
    plan: Plan
    destination: Destination
    wishes: Wishes
    _statuses: Counter[str] = field(default_factory=Counter)
    _bound: list[tuple[Row, Solution | None]] = field(default_factory=list)  # for the books
    _previous: Result | None = None

    def to_the_end(self, several: bool) -> int:
        if several:
            with closing(run_all(self.job, self.plan.entries, self.wishes.jobs)) as results:
                self._list(results)
        else:
            self._one_file(self.plan.entries[0])
        if self.wishes.report and isinstance(report := self.job.plugins.output(None, "report"), Renderer):
            save(self._rendered(report, self._bound), self.wishes.report)
        return show.exit_status(self._statuses)

    def _one_file(self, entry: Entry) -> None:
        results = self.job.run(entry)
        if (result := next(results)).pages > 1:
            self._list([chain([result], results)])
            return
        if self.wishes.explain and result.explanation:
            save(result.explanation, self.wishes.explain)
        result = self._note(self._delivered(self._with_book(result), entry))
        if result.error:
            show.say(f"error: {printable(with_stale(result.error, result.stale))}")
        elif not self.wishes.as_json and (self.job.solver or self.wishes.out):
            show.say(printable(f"{result.file}: {result.summary}"))

    def _with_book(self, result: Result) -> Result:
        """A book of one maze is that maze's own output, and fails as that would."""
        book = self.destination.book
        try:
            if book and not result.error:
                data = self._rendered(book, [_binding(result)])
                return replace(result, output=data, output_format=book.name)
        except MazeError as error:
            return result.failed(error)
        return result

    def _list(self, files: Iterable[Iterable[Result]]) -> None:
        """A row for each file or page; then what they make together."""
        entries, noun = self.plan.entries, "file"
        shown: dict[bytes, str] = {}
        with Rows((entry.path for entry in entries), quiet=self.wishes.as_json) as rows:
            for entry, results in zip(entries, files, strict=True):
                for result in results:
                    if self.destination.folder:
                        result = self._delivered(result, entry)
                    elif result.output is not None:
                        shown[result.output] = result.output_format
                    rows.add(result.status, result.name, self._note(result).summary)
                    noun = "page" if result.pages > 1 else noun
                rows.advance()
        show.say(show.totals(self._statuses, noun))
        if len(shown) == 1:  # the pages are a puzzle and its key
            data, format = shown.popitem()
            self.destination.deliver(data, self.job.plugins.output(format))
        book = self.destination.book
        if book and (book.thumbnail or book.wants_failures or any(solution for _, solution in self._bound)):
            self.destination.deliver(self._rendered(book, self._bound), book)
        elif stale := self._stale_file():
            show.say(printable(with_stale("there is nothing to write", stale)))

    def _delivered(self, result: Result, entry: Entry) -> Result:
        """The result, or an error in its place if its output cannot be written."""
        folder, relative = self.destination.folder, entry.relative
        if result.pages > 1:
            relative += f".page-{result.page:0{len(str(result.pages))}}"
        if result.output is None:
            outputs = map(self.job.plugins.output, self.job.output.candidates if self.job.output else ())
            return replace(
                result, stale=self.plan.left_over(folder, relative, outputs) if folder else self._stale_file()
            )
        try:
            output = self.job.plugins.output(result.output_format)
            if folder:
                self.plan.mirror(result.output, folder, relative, output)
            else:
                self.destination.deliver(result.output, output)
        except OptionError:
            raise
        except MazeError as error:
            return result.failed(error)
        return result

    def _stale_file(self) -> str:
        file = self.destination.file
        return file if file and os.path.isfile(file) and not is_stream(file) else ""

    def _note(self, result: Result) -> Result:
        show.warn(*result.warnings)
        self._statuses[result.status] += 1
        previous, self._previous = self._previous, result
        if self.wishes.as_json and not _is_key(result, previous):
            for fields in show.json_objects(result):
                show.emit_json(fields)
        if self.job.books:
            self._bound.append(_binding(result))
        return result

    def _rendered(self, book: Renderer, bound: Sequence[tuple[Row, Solution | None]]) -> bytes:
        plugins, options = self.job.plugins, self.job.options
        if book.thumbnail:
            return render_rows(book, [row for row, _ in bound], plugins, options)
        failures = [(row.name, row.detail) for row, _ in bound if row.status == "error"]
        solutions = [solution for _, solution in bound if solution]
        return render(book, solutions, plugins, options, failures, show.warn)


def _is_key(result: Result, previous: Result | None) -> bool:
    """Whether a file is only a puzzle and its key, which are one maze, and this is the second of them."""
    is_second = result.page == result.pages == 2
    return bool(is_second and previous and result.routes and result.routes == previous.routes)


def _binding(result: Result) -> tuple[Row, Solution | None]:
    return Row(result.name, result.status, result.summary, result.thumbnail), result.solution
