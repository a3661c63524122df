"""The options that several commands share."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from mazekit import OptionError, Square
from mazekit.batch.entries import Entry, list_entries
from mazekit.batch.plan import Plan
from mazekit.reading import EXPLANATION, check_explanation

STDIN = "-"

From = Annotated[str | None, typer.Option("--from", metavar="NAME", help="Read as this format, whatever the content.")]
To = Annotated[str | None, typer.Option(metavar="NAME", help="Write this format, whatever the extension.")]
Out = Annotated[str | None, typer.Option("--output", "-o", metavar="FILE|FOLDER", help="Write here.")]
Start = Annotated[str | None, typer.Option(metavar="ROW,COL", help="Start here, counting from 1,1.")]
Goals = Annotated[list[str] | None, typer.Option("--goal", metavar="ROW,COL", help="End here. May be repeated.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Worker processes. Default: one a core.")]
Lossy = Annotated[bool, typer.Option("--lossy", help="Write even if it would read back with other walls or ends.")]
Force = Annotated[bool, typer.Option("--force", help="Replace other files in the output folder.")]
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


def ends(start: str | None, goals: list[str] | None) -> tuple[Square | None, tuple[Square, ...]]:
    return None if start is None else square(start), tuple(map(square, goals or ()))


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
