"""Solving many files from Python."""

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from mazekit.batch.entries import list_entries
from mazekit.batch.job import Job
from mazekit.batch.result import Result
from mazekit.plugin.options import check_count
from mazekit.plugin.registry import Registry, or_installed
from mazekit.plugin.source import MAX_SIZE
from mazekit.solving import LIMIT

if TYPE_CHECKING:
    from concurrent.futures import Executor


def solve_many(
    paths: Iterable[str | os.PathLike[str]] | str | os.PathLike[str],
    solver: str | None = None,
    *,
    executor: "Executor | None" = None,
    limit: int = LIMIT,
    max_size: int = MAX_SIZE,
    plugins: Registry | None = None,
    **options: object,
) -> Iterator[Result]:
    """Solve files and folders, giving one result a file or page, lazily and in order. One bad file stops nothing.

    With a `concurrent.futures` executor the work runs there; its workers must be able to open the paths.
    """
    plugins = or_installed(plugins)
    chosen = plugins.solver(solver)
    check_count("limit", limit)
    check_count("max_size", max_size)
    plugins.check_values(options, [*plugins.readers.values(), chosen])
    job = Job(plugins, chosen.name, limit=limit, max_size=max_size, options=options)
    entries = list_entries([paths] if isinstance(paths, str | os.PathLike) else paths)
    if executor is None:
        return (result for entry in entries for result in job.run(entry))
    from mazekit.batch.workers import run_on  # slow to import

    return (result for results in run_on(executor, job, entries) for result in results)
