"""What `solve` and `convert` share: run a job on one file or many, and deliver what comes of it."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from mazekit import MazeError, OptionError, Renderer, Result, Solution, printable
from mazekit.batch import Entry, list_entries, run_entry
from mazekit.cli import show
from mazekit.cli.options import STDIN, content
from mazekit.cli.targets import Saver, book_for, is_folder, to_stdout
from mazekit.jobs import AS_TEXT, IN_KIND, Job
from mazekit.writing import render

_HANDFUL = 8  # files for which a pool costs more than it saves
_SMALL_FILES, _SMALL_BYTES = 64, 1 << 16  # and likewise for this many that are this small in all


@dataclass
class Run:
    job: Job
    out: str | None
    to: str | None
    as_json: bool = False
    jobs: int | None = None
    books: list[tuple[Renderer, str]] = field(default_factory=list)  # each gets all the mazes, at the end
    _solutions: list[Solution] = field(default_factory=list)
    _failures: list[tuple[str, str]] = field(default_factory=list)

    def on(self, paths: Sequence[str]) -> int:
        """Do it all, and give the exit status."""
        if self.to:
            self.job.plugins.output(self.to)
        if self.as_json and self.to and self.out in (None, STDIN):
            raise OptionError("--json takes standard output, so --to needs -o")
        entries = list_entries(paths, leave_out=Path(self.out) if self.out else None)
        saver = Saver(entries)
        several = len(paths) > 1 or is_folder(paths[0])
        status = self._many(paths, entries, saver) if several else self._one(entries[0], saver)
        for renderer, target in self.books:
            if self._solutions or renderer.wants_failures:
                saver.save(
                    render(renderer, self._solutions, self.job.plugins, self.job.options, self._failures), target
                )
        return status

    def _one(self, entry: Entry, saver: Saver) -> int:
        job = self._job(self._single_output(), strict=True)
        result = job.run(content(entry), entry.path)
        if self.out in (None, STDIN):
            result = self._delivered(result, lambda data: self._to_screen(data, result.output_format))
        elif is_folder(self.out):
            result = self._mirrored(result, entry._replace(relative="stdin") if entry.path == STDIN else entry, saver)
        else:
            result = self._delivered(result, lambda data: saver.save(data, str(self.out)))
        self._note(result)
        if result.error:
            show.say(f"error: {printable(result.error)}")
        elif not self.as_json and (self.job.solver or self.out):
            show.say(printable(f"{result.file}: {show.outcome(result)}"))
        return show.exit_status(Counter([result.status]))

    def _single_output(self) -> str | None:
        if self.to:
            return self.to
        if is_folder(self.out):
            return IN_KIND if self.job.solver else "text"
        if self.out not in (None, STDIN):
            extension = Path(str(self.out)).suffix or ".txt"
            self.job.plugins.output_for(extension)
            return extension
        if self.as_json:
            return None
        return "text" if not self.job.solver else "terminal" if sys.stdout.isatty() else AS_TEXT

    def _to_screen(self, data: bytes, format: str) -> None:
        if format == "watch":
            show.play(data)
        else:
            to_stdout(data, self.job.plugins.output(format))

    def _many(self, paths: Sequence[str], entries: Sequence[Entry], saver: Saver) -> int:
        self._check_many(paths)
        if self.out and (book := book_for(self.out, self.to, self.job.plugins)):
            self.books.append((book, self.out))
            self.out = None
        job = self._job((self.to or (IN_KIND if self.job.solver else "text")) if self.out else None)
        nested = bool(self.out) and any(Path(path).resolve() in Path(str(self.out)).resolve().parents for path in paths)
        statuses: Counter[str] = Counter()
        width = show.name_width(entry.path for entry in entries)
        with closing(self._results(job, entries)) as results, show.progress(len(entries)) as advance:
            for entry, result in zip(entries, results, strict=True):
                result = self._mirrored(result, entry, saver, keep_others=nested)
                statuses[result.status] += 1
                if self.books and result.status == "skipped":
                    saver.release(entry.path)
                show.clear_bar()
                self._note(result)
                if not self.as_json:
                    show.say(show.row(result.status, result.file, show.outcome(result), width, sys.stderr.isatty()))
                advance()
        show.say(show.totals(statuses))
        return show.exit_status(statuses)

    def _check_many(self, paths: Sequence[str]) -> None:
        if STDIN in paths or self.out == STDIN:
            raise OptionError("standard input and output hold one maze, not several")
        if self.out is None and (self.to or not self.job.solver):
            raise OptionError("for several mazes, name a folder to write them to")
        readers = self.job.plugins.readers.values()
        for option in (option for reader in readers for option in reader.options if option.type is Path):
            if option.name in self.job.options:
                raise OptionError(f"{option.flag} names one file, so it takes one maze")

    def _job(self, output: str | None, strict: bool = False) -> Job:
        record = any(renderer.wants_steps for renderer, _ in self.books)
        return replace(self.job, output=output, keep=bool(self.books), record=record, strict=strict)

    def _results(self, job: Job, entries: Sequence[Entry]) -> Generator[Result]:
        workers = min(self.jobs or _default_workers(entries), len(entries))
        if workers < 2:
            return (run_entry(job, entry) for entry in entries)
        from mazekit.workers import run_on_pool  # slow to import

        return run_on_pool(workers, job, entries)

    def _mirrored(self, result: Result, entry: Entry, saver: Saver, keep_others: bool = False) -> Result:
        def mirror(data: bytes) -> None:
            output = self.job.plugins.output(result.output_format)
            saver.mirror(data, Path(str(self.out)), entry.relative, output, keep_others=keep_others)

        return self._delivered(result, mirror)

    def _delivered(self, result: Result, deliver: Callable[[bytes], None]) -> Result:
        """The result, or an error in its place if its output cannot be written."""
        try:
            if result.output is not None:
                deliver(result.output)
        except OptionError:
            raise
        except MazeError as error:
            return replace(result, status="error", error=f"{result.file}: {error}", routes=())
        return result

    def _note(self, result: Result) -> None:
        show.warn(result.warnings)
        if self.as_json:
            for fields in show.json_objects(result):
                show.emit_json(fields)
        if self.books and result.status == "error":
            self._failures.append((result.file, show.outcome(result)))
        elif result.solution:
            self._solutions.append(result.solution)


def _default_workers(entries: Sequence[Entry]) -> int:
    def size(entry: Entry) -> int:
        return os.path.getsize(entry.path) if os.path.isfile(entry.path) else 0

    if len(entries) <= _HANDFUL or (len(entries) <= _SMALL_FILES and sum(map(size, entries)) <= _SMALL_BYTES):
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
