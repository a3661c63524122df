"""Runs jobs on an executor, with little in flight, so that results stream in order and memory stays flat."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress

from mazekit.batch.entries import Entry
from mazekit.batch.job import Job
from mazekit.batch.result import Result
from mazekit.errors import MazeError
from mazekit.plugin.registry import describe

Results = list[Result]  # of one file

_WINDOWS_WORKERS = 61  # the most that it can wait for
_IN_FLIGHT = 64  # tasks submitted ahead of the one awaited
_FILES_A_TASK = 16  # small files share a task, as sending one costs more than solving it
_BYTES_A_TASK = 1 << 14


def run_on(executor: Executor, job: Job, entries: Sequence[Entry]) -> Iterator[Results]:
    """On someone else's executor, which we cannot restart: a task that is lost is an error for each of its files."""
    return _stream(executor, job, entries, _IN_FLIGHT, lambda task, fault: [_lost(entry, fault) for entry in task])


def run_on_pool(workers: int, job: Job, entries: Sequence[Entry]) -> Generator[Results]:
    """On processes of our own. A file that kills its worker is one error, and the others go on."""
    done = 0
    while done < len(entries):
        with suppress(BrokenExecutor), _pool(workers) as pool:
            for result in _stream(pool, job, entries[done:], 4 * workers, _give_up):
                done += 1
                yield result
        # Any file in flight may have broken the pool. One at a time, the one that does is known.
        suspects = entries[done : done + 4 * workers * _FILES_A_TASK]
        with _pool(1) as pool:
            for entry in suspects:
                done += 1
                try:
                    yield pool.submit(_run_task, job, [entry]).result()[0]
                except Exception as fault:
                    yield _lost(entry, fault)
                    break


def _give_up(task: Sequence[Entry], fault: Exception) -> list[Results]:
    raise BrokenExecutor from fault


def _stream(
    executor: Executor,
    job: Job,
    entries: Sequence[Entry],
    ahead: int,
    on_loss: Callable[[Sequence[Entry], Exception], list[Results]],
) -> Iterator[Results]:
    pending: deque[tuple[list[Entry], Future[list[Results]]]] = deque()
    tasks = _tasks(entries)
    try:
        while True:
            while len(pending) < ahead and (task := next(tasks, None)):
                pending.append((task, _submit(executor, job, task)))
            if not pending:
                return
            task, future = pending.popleft()
            try:
                results = future.result()
            except Exception as fault:
                results = on_loss(task, fault)
            yield from results
    finally:
        if not isinstance(executor, ProcessPoolExecutor):  # whose futures must not be cancelled while it breaks
            for _, future in pending:
                future.cancel()


def _submit(executor: Executor, job: Job, task: list[Entry]) -> Future[list[Results]]:
    try:
        return executor.submit(_run_task, job, task)
    except BrokenExecutor as fault:
        lost: Future[list[Results]] = Future()
        lost.set_exception(fault)
        return lost


def _tasks(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    most = min(_FILES_A_TASK, 1 + len(entries) // _IN_FLIGHT)  # a short list is spread thin
    task, size = [], 0
    for entry in entries:
        task.append(entry)
        with suppress(OSError):
            size += os.path.getsize(entry.path)
        if len(task) >= most or size >= _BYTES_A_TASK:
            yield task
            task, size = [], 0
    if task:
        yield task


def _run_task(job: Job, task: list[Entry]) -> list[Results]:
    return [list(job.run(entry)) for entry in task]


def _lost(entry: Entry, fault: Exception) -> Results:
    cause = "the worker process died on this file" if isinstance(fault, BrokenExecutor) else describe(fault)
    return [Result(entry.path, "error").failed(MazeError(cause))]


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    """A pool that stops at once when it is left. Workers write no answers."""
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(
        min(workers, _WINDOWS_WORKERS) if sys.platform == "win32" else workers, initializer=_leave_signals_to_parent
    )
    try:
        yield pool
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _leave_signals_to_parent() -> None:
    """Which stops a worker by SIGTERM, so that one must not keep the parent's handler."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
