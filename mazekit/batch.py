"""Many files: lists them, and runs a job on each, in order, on any number of workers."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mazekit.files import walk
from mazekit.jobs import Job, Result
from mazekit.registry import Registry, or_installed
from mazekit.solving import DEFAULT_SOLVER
from mazekit.source import MAX_SIZE

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Entry(NamedTuple):
    path: str
    relative: str  # its place in a mirrored tree
    in_folder: bool


def solve_many(
    paths: Iterable[str | os.PathLike[str]] | str | os.PathLike[str],
    solver: str = DEFAULT_SOLVER,
    *,
    executor: "Executor | None" = None,
    max_size: int = MAX_SIZE,
    plugins: Registry | None = None,
    **options: object,
) -> Iterator[Result]:
    """Solve files and folders, giving one result a file, lazily and in order. One bad file stops nothing.

    With a `concurrent.futures` executor the work runs there; its workers must be able to open the paths.
    """
    plugins = or_installed(plugins)
    plugins.check_options(options, [*plugins.readers.values(), plugins.solver(solver)])
    job = Job(plugins, solver, max_size=max_size, options=options)
    entries = list_entries([paths] if isinstance(paths, str | os.PathLike) else paths)
    if executor is None:
        return (run_entry(job, entry) for entry in entries)
    from mazekit.workers import run_on  # slow to import

    return run_on(executor, job, entries)


def list_entries(paths: Iterable[str | os.PathLike[str]], leave_out: Path | None = None) -> Sequence[Entry]:
    entries = []
    for path in paths:
        if os.path.isdir(path):
            entries += [Entry(str(file), str(file.relative_to(path)), True) for file in walk(Path(path), leave_out)]
        else:
            entries.append(Entry(os.fspath(path), Path(path).name, False))
    return entries


def run_entry(job: Job, entry: Entry) -> Result:
    return job.run(entry.path, entry.path, entry.in_folder)
