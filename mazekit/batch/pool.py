"""Runs a job on many items, in this process or in a pool, whichever is sooner done."""

import os
from collections.abc import Generator, Iterable
from itertools import chain, islice

from mazekit.batch.work import Given, Outcome, Work

_HANDFUL = 8  # items for which a pool costs more than it saves
_SMALL_ITEMS, _SMALL_BYTES = 64, 1 << 16  # and likewise for this many that are this small in all


def run_all(job: Work[Given, Outcome], items: Iterable[Given], workers: int | None) -> Generator[Iterable[Outcome]]:
    """Each item's results, in order."""
    first = list(islice(rest := iter(items), max(_SMALL_ITEMS, workers or 0) + 1))
    if workers is None:
        is_small = len(first) <= _SMALL_ITEMS and sum(item.size for item in first) <= _SMALL_BYTES
        workers = 1 if len(first) <= _HANDFUL or is_small else _cores()
    if (workers := min(workers, len(first))) < 2:
        return (job.run(item) for item in chain(first, rest))
    from mazekit.batch.workers import run_on_pool  # slow to import

    return run_on_pool(workers, job, chain(first, rest))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
