"""JSON: a list of rows, bare or under a key such as `maze`. Rows hold numbers, characters or one object a cell."""

import json
import re
from dataclasses import replace
from typing import Any

import numpy as np

import mazekit
from mazekit import (
    Block,
    Fit,
    FormatError,
    Mask,
    Maze,
    NotAMazeError,
    Reader,
    Registry,
    Sides,
    Source,
    Square,
    Writer,
    from_sides,
    spell,
    squares_of,
)
from mazekit_text import arrays, matrix
from mazekit_text.points import FROM_ONE, FROM_ZERO, place

_GRID_KEYS = "maze", "grid", "matrix", "map", "walls", "cells", "layout"
_END_KEYS = {"start": ("start", "entrance", "entry"), "goal": ("goal", "end", "exit", "finish", "target")}
_SIDE_NAMES = Sides._fields, ("top", "right", "bottom", "left"), ("up", "right", "down", "left"), tuple("nesw")
_END_LIKE = re.compile("start|goal|end|exit|entr|finish|target|source|src|dest|begin")
_OPENING = re.compile(r"\A\s*(?:```\w*\s*)?(?=\[\s*(?:\"|\[\s*(?:[-\d\"{\[]|true|false))|\{\s*\")")
_KEYED = re.compile(rf'"({"|".join(_GRID_KEYS)})"\s*:\s*\[\s*[\["]')


def sniff(head: Source) -> Fit:
    opening = _OPENING.match(head.text)
    if not opening or (head.text[opening.end()] == "{" and not _KEYED.search(head.text)):
        return Fit.NO
    if head.partial:
        return Fit.CERTAIN
    try:
        load(head)
    except FormatError:  # a list with a trailing comma is no JSON, but may be a good matrix
        return Fit.MAYBE
    return Fit.CERTAIN


def read(source: Source, plugins: Registry) -> Maze:
    document, rows = load(source)
    are_cells = isinstance(rows[0][0], dict)
    if are_cells:
        maze = Maze(_cell_walls(rows))
    elif isinstance(rows[0][0], str):
        maze = _from_characters(rows, source, plugins)
    else:
        block = to_block(rows, source)
        maze = matrix.to_maze(block, is_verbatim=source.data == _as_lists(block.rows).encode())
    return _with_ends(maze, {key.lower(): value for key, value in document.items()}, are_cells)


def _with_ends(maze: Maze, fields: dict[str, Any], are_cells: bool) -> Maze:
    keys = [next((key for key in names if fields.get(key)), "") for names in _END_KEYS.values()]
    if unknown := [key for key in fields if key not in keys and _END_LIKE.match(key)]:
        maze = replace(maze, ends_doubt=f'the key {unknown[0]!r} may give one, but only "start" and "goal" are read')
    if not any(keys):
        return maze
    start, goal = (_point(fields[key]) if key else None for key in keys)
    are_named = all(isinstance(fields[key], dict) for key in keys if key)
    countings = [each[:1] if are_named else each for each in (FROM_ZERO, FROM_ONE)]  # a named point has its row first
    return place(maze, start, goal, countings, in_cells=are_cells)


def write(maze: Maze) -> str:
    return _as_lists(matrix.write(maze, between="").decode().splitlines())


def _as_lists(rows: list[str]) -> str:
    return "[\n" + ",\n".join(f"[{','.join(row)}]" for row in rows) + "\n]\n"


def load(source: Source) -> tuple[dict[str, Any], list[Any]]:
    """The document if it is an object, and its rows."""
    source.check_size(1, source.text.count(","), "values")
    try:
        document = json.loads(re.sub(r"(?m)^[ \t]*```\w*", "", source.text))
    except json.JSONDecodeError as fault:
        raise FormatError(f"this is not valid JSON: {fault.msg}", fault.lineno, fault.colno) from None
    except (RecursionError, ValueError):
        raise FormatError("the JSON is nested too deeply, or holds too long a number, to be a maze") from None
    fields = document if isinstance(document, dict) else {}
    rows = next((fields[key] for key in _GRID_KEYS if isinstance(fields.get(key), list)), document)
    if not (isinstance(rows, list) and rows and all(isinstance(row, list | str) and row for row in rows)):
        raise NotAMazeError("the JSON holds no list of rows")
    return fields, rows


def to_block(rows: list[Any], source: Source) -> Block:
    if odd := next((index for index, row in enumerate(rows) if len(row) != len(rows[0])), None):
        raise FormatError(f"row {odd + 1} has {len(rows[odd])} values, but the first has {len(rows[0])}")
    try:
        values = np.array(rows, np.float32)
    except (TypeError, ValueError, OverflowError):
        raise NotAMazeError("the JSON rows are not plain numbers") from None
    if values.ndim == 2 and (missing := squares_of(~np.isfinite(values))):
        raise FormatError(f"the value at {spell(missing[0])} is not a number")
    if not np.array_equal(values, values.round()):
        raise NotAMazeError("the JSON rows are not whole numbers")
    return arrays.to_block(values, source)


def _from_characters(rows: list[Any], source: Source, plugins: Registry) -> Maze:
    if not all(isinstance(square, str) and len(square) == 1 and square.isprintable() for row in rows for square in row):
        raise NotAMazeError("the JSON rows are not single characters")
    maze = mazekit.read("\n".join(map("".join, rows)).encode(), max_size=source.max_size, plugins=plugins)
    if maze.rows != len(rows):
        raise NotAMazeError("the JSON strings are not the rows of a maze")
    return replace(maze, format="")


def _cell_walls(rows: list[Any]) -> Mask:
    try:
        flags = np.array([[_sides(cell) for cell in row] for row in rows])
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        flags = np.zeros(0)
    if flags.shape[2:] != (4,) or flags.dtype.kind not in "bi" or not np.isin(flags, (0, 1)).all():
        raise FormatError("each cell must have north, east, south and west, true for a wall, in rows of one length")
    north, east, south, west = np.moveaxis(flags.astype(bool), 2, 0)
    if not (north[0].any() or east[:, -1].any() or south[-1].any() or west[:, 0].any()):
        raise FormatError("no cell has an outer wall, so true may mean an opening; write true for a wall")
    return from_sides(north, east, south, west)


def _sides(cell: dict[str, Any]) -> list[object]:
    """A cell's flags, clockwise from the top. They may lie in the cell itself, or under `walls`."""
    flags = {key.lower(): flag for key, flag in cell.get("walls", cell).items()}
    names = next((names for names in _SIDE_NAMES if flags.keys() >= set(names)), Sides._fields)
    return [flags[name] for name in names]


def _point(value: object) -> Square:
    match value:
        case {"row": int(row), "col": int(col)} | {"y": int(row), "x": int(col)} | [int(row), int(col)]:
            return row, col
    raise FormatError('write an end as {"row": 0, "col": 1}, counting from 0')


SUMMARY = "A matrix as JSON lists"
READERS = [Reader("json", SUMMARY, sniff, read, extensions=(".json",), wants_plugins=True)]
WRITERS = [Writer("json", SUMMARY, write, extensions=(".json",), shows_route=True)]
