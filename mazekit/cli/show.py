"""How results are put: in words, as JSON, and as an exit status."""

import json
import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping

from mazekit import OptionError, Result, Square, printable
from mazekit.errors import count
from mazekit.plugin.descriptors import Output

DONE, FAILED, USAGE, NO_ROUTE = 0, 1, 2, 3

STYLES = {
    "solved": "green",
    "converted": "green",
    "valid": "green",
    "no-route": "yellow",
    "gave-up": "yellow",
    "invalid": "yellow",
    "error": "red",
    "skipped": "dim",
}
_FRAME_SECONDS = 0.04
_warned: set[str] = set()


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def warn(*warnings: str) -> None:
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
    emit(json.dumps(fields).encode() + b"\n")


def emit_output(data: bytes, output: Output) -> None:
    if output.binary and sys.stdout.isatty():
        raise OptionError(f"{output.name} is a binary format; write it to a file or a pipe")
    if "watch" in output.default_for:
        _play(data)
    else:
        emit(data)


def _play(animation: bytes) -> None:
    """Show frames that are split by form feeds."""
    try:
        for frame in animation.split(b"\f"):
            emit(frame)
            time.sleep(_FRAME_SECONDS)
    finally:
        emit(b"\x1b[0m\x1b[?25h")


def json_objects(result: Result) -> Iterator[dict[str, object]]:
    """One for each route, or one for a file that has none, without the keys that do not apply."""
    return ({key: value for key, value in fields.items() if value is not None} for fields in _objects(result))


def _objects(result: Result) -> Iterator[dict[str, object]]:
    rows, cols = result.shape or (None, None)
    known: dict[str, object] = {"file": result.file, "page": result.page, "status": result.status}
    known |= {"format": result.format or None, "rows": rows, "cols": cols}
    known |= {"solver": result.solver or None, "start": from_one(result.start)}
    if result.ends_from:
        known |= {"ends_from": result.ends_from, "direction_guessed": result.direction_guessed}
    if not result.routes:
        yield {
            **known,
            "visited": result.visited,
            "lattice": result.lattice,
            "error": result.error or None,
            "stale": result.stale or None,
        }
    for index, route in enumerate(result.routes):
        yield {
            **known,
            "end": from_one(route.end),
            "steps": route.steps,
            "moves": route.moves,
            "visited": result.visited,
            "lattice": result.lattice,
            "route_px": result.polylines[index] if result.polylines else None,
            "more": (result.more and index == len(result.routes) - 1) or None,
        }


def from_one(square: Square | None) -> list[int] | None:
    return None if square is None else [square[0] + 1, square[1] + 1]


def totals(statuses: Counter[str], noun: str = "file") -> str:
    kinds = [f"{statuses[status]:,} {status}" for status in STYLES if statuses[status]]
    return f"{count(statuses.total(), noun)}: {', '.join(kinds) or 'nothing to do'}"


def exit_status(statuses: Counter[str]) -> int:
    if statuses["error"] or statuses["skipped"] == statuses.total():
        return FAILED
    return NO_ROUTE if statuses["no-route"] or statuses["gave-up"] or statuses["invalid"] else DONE
