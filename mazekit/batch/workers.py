"""Runs jobs on an executor, with little in flight, so that results stream in order and memory stays flat."""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

from mazekit.batch.work import Given, Outcome, Work
from mazekit.errors import MazeError
from mazekit.plugin.registry import describe

_WINDOWS_WORKERS = 61  # the most that it can wait for
_IN_FLIGHT = 64  # tasks submitted ahead of the one awaited
_ITEMS_A_TASK = 16  # small files share a task, as sending one costs more than solving it
_BYTES_A_TASK = 1 << 14


def run_on(executor: Executor, job: Work[Given, Outcome], items: Iterable[Given]) -> Iterator[list[Outcome]]:
    """On someone else's executor, which we cannot restart: a task that is lost is an error for each of its files."""
    return _stream(executor, job, items, _IN_FLIGHT, partial(_lost, job))


def run_on_pool(workers: int, job: Work[Given, Outcome], items: Iterable[Given]) -> Generator[list[Outcome]]:
    """On processes of our own. A file that kills its worker is one error, and the others go on."""
    rest, in_flight = iter(items), deque[Given]()

    def drawn() -> Iterator[Given]:
        for item in rest:
            in_flight.append(item)
            yield item

    while True:
        with suppress(BrokenExecutor), _pool(workers) as pool:
            for results in _stream(pool, job, drawn(), 4 * workers, _give_up):
                in_flight.popleft()
                yield results
            return
        while in_flight:  # any of which may have broken the pool. One at a time, the one that does is known
            with _pool(1) as pool:
                while in_flight:
                    task = [in_flight.popleft()]
                    try:
                        yield from pool.submit(_run_task, job, task).result()
                    except Exception as fault:
                        yield from _lost(job, task, fault)
                        break


def _give_up(task: list[Given], fault: Exception) -> list[list[Outcome]]:
    raise BrokenExecutor from fault


def _stream(
    executor: Executor,
    job: Work[Given, Outcome],
    items: Iterable[Given],
    ahead: int,
    on_loss: Callable[[list[Given], Exception], list[list[Outcome]]],
) -> Iterator[list[Outcome]]:
    pending: deque[tuple[list[Given], Future[list[list[Outcome]]]]] = deque()
    tasks = _tasks(items)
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


def _submit(executor: Executor, job: Work[Given, Outcome], task: list[Given]) -> Future[list[list[Outcome]]]:
    try:
        return executor.submit(_run_task, job, task)
    except BrokenExecutor as fault:
        lost: Future[list[list[Outcome]]] = Future()
        lost.set_exception(fault)
        return lost


def _tasks(items: Iterable[Given]) -> Iterator[list[Given]]:
    """The first tasks are small, so that a short list is spread thin."""
    task, size = [], 0
    for index, item in enumerate(items):
        task.append(item)
        size += item.size
        if len(task) >= min(_ITEMS_A_TASK, 1 + index // _ITEMS_A_TASK) or size >= _BYTES_A_TASK:
            yield task
            task, size = [], 0
    if task:
        yield task


def _run_task(job: Work[Given, Outcome], task: list[Given]) -> list[list[Outcome]]:
    return [list(job.run(item)) for item in task]


def _lost(job: Work[Given, Outcome], task: list[Given], fault: Exception) -> list[list[Outcome]]:
    cause = "the worker process died on this file" if isinstance(fault, BrokenExecutor) else describe(fault)
    return [list(job.lost(item, MazeError(cause))) for item in task]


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
