"""Runs a job on many files, in this process or in a pool, whichever is sooner done."""

import os
from collections.abc import Generator, Iterable, Sequence

from mazekit.batch.entries import Entry
from mazekit.batch.job import Job
from mazekit.batch.result import Result

_HANDFUL = 8  # files for which a pool costs more than it saves
_SMALL_FILES, _SMALL_BYTES = 64, 1 << 16  # and likewise for this many that are this small in all


def run_all(job: Job, entries: Sequence[Entry], workers: int | None) -> Generator[Iterable[Result]]:
    """Each file's results, in order."""
    workers = min(workers or _default_workers(entries), len(entries))
    if workers < 2:
        return (job.run(entry) for entry in entries)
    from mazekit.batch.workers import run_on_pool  # slow to import

    return run_on_pool(workers, job, entries)


def _default_workers(entries: Sequence[Entry]) -> int:
    def size(entry: Entry) -> int:
        return os.path.getsize(entry.path) if os.path.isfile(entry.path) else 0

    if len(entries) <= _HANDFUL or (len(entries) <= _SMALL_FILES and sum(map(size, entries)) <= _SMALL_BYTES):
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
