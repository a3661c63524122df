"""How results are shown: rows, JSON, progress and warnings."""

import json
import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from mazekit import Result, Square, printable, spell

DONE, FAILED, USAGE, NO_ROUTE = 0, 1, 2, 3

_COLOURS = {"solved": 32, "converted": 32, "valid": 32, "no-route": 33, "invalid": 33, "error": 31, "skipped": 2}
_FRAME_SECONDS = 0.04
_warned: set[str] = set()


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        if warning not in _warned:
            _warned.add(warning)
            say(f"warning: {printable(warning)}")


def emit(data: bytes) -> None:
    sys.stdout.flush()
    rest = memoryview(data)
    while rest:  # an unbuffered stream may take only a part
        rest = rest[sys.stdout.buffer.write(rest) :]
    sys.stdout.buffer.flush()


def emit_json(fields: Mapping[str, object]) -> None:
    emit(json.dumps({key: value for key, value in fields.items() if value is not None}).encode() + b"\n")


def play(animation: bytes) -> None:
    """Show frames that are split by form feeds."""
    try:
        for frame in animation.split(b"\f"):
            emit(frame)
            time.sleep(_FRAME_SECONDS)
    finally:
        emit(b"\x1b[0m\x1b[?25h")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def json_objects(result: Result) -> Iterator[dict[str, object]]:
    """One for each route, or one for a file that has none."""
    rows, cols = result.shape or (None, None)
    known: dict[str, object] = {"file": result.file, "status": result.status, "format": result.format or None}
    known |= {"rows": rows, "cols": cols, "solver": result.solver or None, "start": _from_one(result.start)}
    if result.ends_from:
        known |= {"ends_from": result.ends_from, "direction_guessed": result.direction_guessed}
    if not result.routes:
        yield {**known, "lattice": result.lattice, "error": result.error or None}
    for index, route in enumerate(result.routes):
        yield {
            **known,
            "end": _from_one(route.end),
            "steps": route.steps,
            "moves": route.moves,
            "lattice": result.lattice,
            "route_px": result.polylines[index] if result.polylines else None,
            "more": (result.more and index == len(result.routes) - 1) or None,
        }


def _from_one(square: Square | None) -> list[int] | None:
    return None if square is None else [square[0] + 1, square[1] + 1]


def outcome(result: Result) -> str:
    """What happened to a file, in a few words."""
    if result.error:
        return result.error.removeprefix(f"{result.file}: ")
    rows, cols = result.shape or (0, 0)
    what = f"{result.format}, {rows} x {cols}{' traced' * (result.lattice is False)}"
    if result.start is None or not result.solver:
        return what
    found = f"{what}, {_routes(result, spell(result.start))}"
    if not result.ends_from:
        return found
    return f"{found} (ends from {result.ends_from}{'; direction guessed' if result.direction_guessed else ''})"


def _routes(result: Result, start: str) -> str:
    if not result.route:
        return f"no route from {start}"
    if result.solver == "all":
        more = ", and more exist (raise --limit)" if result.more else ""
        return f"{count(len(result.routes), 'route')} from {start}{more}"
    return f"{count(result.route.steps, 'step')} from {start} to {spell(result.route.end)}"


def row(status: str, name: str, detail: str, width: int, on_terminal: bool) -> str:
    label = f"{status:9}"
    if on_terminal and not os.environ.get("NO_COLOR"):
        label = f"\x1b[{_COLOURS[status]}m{label}\x1b[0m"
    return f"{label} {printable(name):{width}}  {printable(detail)}"


def name_width(names: Iterable[str]) -> int:
    return min(max((len(printable(name)) for name in names), default=0), 48)


def totals(statuses: Counter[str]) -> str:
    kinds = [f"{statuses[status]:,} {status}" for status in _COLOURS if statuses[status]]
    return f"{count(statuses.total(), 'file')}: {', '.join(kinds) or 'nothing to do'}"


def exit_status(statuses: Counter[str]) -> int:
    if statuses["error"] or statuses["skipped"] == statuses.total():
        return FAILED
    return NO_ROUTE if statuses["no-route"] or statuses["invalid"] else DONE


@contextmanager
def progress(total: int) -> Iterator[Callable[[], None]]:
    """On a terminal, a bar that stays below the rows. Gives a function to call after each file."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    done = 0

    def advance() -> None:
        nonlocal done
        done += 1
        filled = 30 * done // total
        print(f"\x1b[K[{'#' * filled:-<30}] {done:,}/{total:,}\r", end="", file=sys.stderr, flush=True)

    try:
        yield advance
    finally:
        clear_bar()


def clear_bar() -> None:
    if sys.stderr.isatty():
        print("\x1b[K", end="", file=sys.stderr, flush=True)
