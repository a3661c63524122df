"""The options that several commands share."""

import re
import sys
from collections.abc import Mapping
from typing import IO, Annotated

import typer

from mazekit import OptionError, Registry, Square
from mazekit.batch import Entry
from mazekit.hookspecs import Descriptor

STDIN = "-"

From = Annotated[str | None, typer.Option("--from", metavar="NAME", help="Read as this format, whatever the content.")]
To = Annotated[str | None, typer.Option(metavar="NAME", help="Write this format, whatever the extension.")]
Out = Annotated[str | None, typer.Option("--output", "-o", metavar="FILE|FOLDER", help="Write here.")]
Start = Annotated[str | None, typer.Option(metavar="ROW,COL", help="Start here, counting from 1,1.")]
Goals = Annotated[list[str] | None, typer.Option("--goal", metavar="ROW,COL", help="End here. May be repeated.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Worker processes. Default: one a core.")]
Lossy = Annotated[bool, typer.Option("--lossy", help="Write even if it would read back with other walls or ends.")]
MaxSize = Annotated[int, typer.Option(min=1, metavar="N", help="Refuse more than N x N squares or pixels.")]


def square(text: str) -> Square:
    match = re.fullmatch(r"[\s(]*(\d{1,12})\s*[, ]\s*(\d{1,12})[\s)]*", text)
    if not match or not (int(match[1]) and int(match[2])):
        raise OptionError(f"{text!r} is no square; write ROW,COL, counting from 1,1 at the top left")
    return int(match[1]) - 1, int(match[2]) - 1


def ends(start: str | None, goals: list[str] | None) -> tuple[Square | None, tuple[Square, ...]]:
    return None if start is None else square(start), tuple(map(square, goals or ()))


def check_values(plugins: Registry, options: Mapping[str, object], source_format: str | None = None) -> None:
    """Refuse a bad value as wrong usage, before any file is read."""
    if source_format:
        plugins.reader(source_format)
    items: list[Descriptor] = [*plugins.readers.values(), *plugins.outputs.values(), *plugins.solvers.values()]
    for name, value in options.items():
        errors = []
        for item in (users := [item for item in items if any(option.name == name for option in item.options)]):
            try:
                item.own({name: value})
            except OptionError as error:
                errors.append(error)
        if len(errors) == len(users):
            raise errors[0]


def content(entry: Entry) -> str | IO[bytes]:
    return sys.stdin.buffer if entry.path == STDIN else entry.path
