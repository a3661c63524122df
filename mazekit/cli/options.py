"""The options that several commands share."""

import os
import re
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Annotated

import typer

from mazekit import OptionError, Square
from mazekit.batch.corrections import Corrections
from mazekit.batch.entries import Entry, list_entries
from mazekit.batch.plan import Plan
from mazekit.reading import EXPLANATION, check_explanation

STDIN = "-"
_MOST_CORRECTED = 1_000_000  # squares

From = Annotated[str | None, typer.Option("--from", metavar="NAME", help="Read as this format, whatever the content.")]
To = Annotated[str | None, typer.Option(metavar="NAME", help="Write this format, whatever the extension.")]
Out = Annotated[str | None, typer.Option("--output", "-o", metavar="FILE|FOLDER", help="Write here.")]
Start = Annotated[str | None, typer.Option(metavar="ROW,COL", help="Start here, counting from 1,1.")]
Goals = Annotated[list[str] | None, typer.Option("--goal", metavar="ROW,COL", help="End here. May be repeated.")]
Walls = Annotated[list[str] | None, typer.Option("--wall", metavar="ROW,COL", help="Shut this square, or 2,3..2,9.")]
Floors = Annotated[list[str] | None, typer.Option("--floor", metavar="ROW,COL", help="Open it. Both may be repeated.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Worker processes. Default: one a core.")]
Lossy = Annotated[bool, typer.Option("--lossy", help="Write even if it would read back with other walls or ends.")]
Force = Annotated[bool, typer.Option("--force", help="Replace files that would otherwise be spared.")]
Explain = Annotated[
    str | None, typer.Option(metavar="SEEN.png", help="Draw what was seen in a picture, even if it fails.")
]
Options = dict[str, object]  # those of plugins, which app.py adds
MaxSize = Annotated[int, typer.Option(min=1, metavar="N", help="Refuse more than N x N squares or pixels.")]


def square(text: str) -> Square:
    match = re.fullmatch(r"[\s(]*(\d{1,12})\s*[, ]\s*(\d{1,12})[\s)]*", text)
    if not match or not (int(match[1]) and int(match[2])):
        raise OptionError(f"{text!r} is no square; write ROW,COL, counting from 1,1 at the top left")
    return int(match[1]) - 1, int(match[2]) - 1


def _block(text: str) -> list[Square]:
    """One square, or all between two corners."""
    first, dots, last = text.partition("..")
    rows, cols = (
        range(min(pair), max(pair) + 1) for pair in zip(square(first), square(last if dots else first), strict=True)
    )
    if len(rows) * len(cols) > _MOST_CORRECTED:
        raise OptionError(f"{text!r} is more than {_MOST_CORRECTED:,} squares")
    return list(product(rows, cols))


def corrections(
    start: str | None, goals: list[str] | None, walls: list[str] | None = None, floors: list[str] | None = None
) -> Corrections:
    shut, opened = (tuple(each for text in texts or () for each in _block(text)) for texts in (walls, floors))
    return Corrections(None if start is None else square(start), tuple(map(square, goals or ())), shut, opened)


def entries_of(paths: Sequence[str], leave_out: str | None = None) -> list[Entry]:
    if STDIN not in paths:
        return list_entries(paths, Path(leave_out) if leave_out else None)
    if len(paths) > 1:
        raise OptionError("standard input holds one maze, not several")
    return [Entry(STDIN, "stdin", is_stdin=True)]


def is_folder(path: str | None) -> bool:
    return path is not None and (path.endswith(("/", os.sep)) or os.path.isdir(path))


def claim_explanation(plan: Plan, target: str | None) -> None:
    if target is None:
        return
    if len(plan.entries) != 1 or plan.entries[0].in_folder:
        raise OptionError("--explain names one file, so it takes one maze")
    check_explanation(target)
    plan.claim_extra(target, "--explain", [EXPLANATION])
