"""A maze in a terminal's colours."""

import os
import shutil
from collections.abc import Sequence
from itertools import groupby, zip_longest

from mazekit import Maze, Solution, Square
from mazekit_render.palette import Role
from mazekit_render.scene import Roles, path_of, roles

# The nearest of the 256 colours that every terminal has. Each square also has a symbol, for NO_COLOR.
_COLOURS = {
    Role.FLOOR: 231,
    Role.WALL: 235,
    Role.SEEN: 153,
    Role.DEAD: 221,
    Role.ROUTE: 32,
    Role.START: 36,
    Role.GOAL: 166,
}
_SYMBOLS = {
    Role.FLOOR: "  ",
    Role.WALL: "##",
    Role.SEEN: ". ",
    Role.DEAD: "x ",
    Role.START: "S ",
    Role.GOAL: "G ",
}
_JOINTS = {
    "UD": "│ ",
    "LR": "──",
    "DR": "┌─",
    "DL": "┐ ",
    "UR": "└─",
    "UL": "┘ ",
    "R": "╶─",
    "L": "╴ ",
    "U": "╵ ",
    "D": "╷ ",
}
_WAVE = 20, 26, 32, 38, 44, 38, 32, 26  # half a character has no room for a line, so there its blue changes as it goes
_RESET = "\x1b[0m"
_SCREENS = 3  # a still maze may be this many screens tall


def render(solutions: Sequence[Solution]) -> str:
    """Nothing at all, if it would not fit."""
    (solution,) = solutions
    columns, lines = shutil.get_terminal_size()
    compact = needs_compact(solution.maze.shape, columns, _SCREENS * lines)
    if compact is None:
        return ""
    return "\n".join(
        draw(solution.maze, roles(solution), path, compact) for path in list(map(path_of, solution.routes)) or [[]]
    )


def needs_compact(shape: tuple[int, int], columns: int, lines: int) -> bool | None:
    """Whether a square must be half a character, rather than two; None if even that is too large."""
    if 2 * shape[1] <= columns and shape[0] <= lines:
        return False
    return True if shape[1] <= columns and shape[0] <= 2 * lines and not os.environ.get("NO_COLOR") else None


def draw(maze: Maze, grid: Roles, path: list[Square], compact: bool) -> str:
    colours = [[_COLOURS[role] for role in row] for row in grid.tolist()]
    is_plain = bool(os.environ.get("NO_COLOR"))
    texts = [[_SYMBOLS[role] if is_plain else "  " for role in row] for row in grid.tolist()]
    for index, ((row, col), joint) in enumerate(zip(path, _joints(path), strict=True)):
        colours[row][col] = _WAVE[index % len(_WAVE)] if compact else _COLOURS[Role.ROUTE]
        texts[row][col] = joint
    for role, squares in (Role.GOAL, maze.goals), (Role.START, [maze.start] if maze.start else []):
        for row, col in squares:
            colours[row][col], texts[row][col] = _COLOURS[role], _SYMBOLS[role]
    if compact:
        pairs = zip_longest(colours[::2], colours[1::2], fillvalue=[0] * maze.cols)
        return "".join(_line([_halves(*pair) for pair in zip(*rows, strict=True)]) for rows in pairs)
    if is_plain:
        return "".join("".join(row) + "\n" for row in texts)
    styles = [[f"1;38;5;231;48;5;{colour}" for colour in row] for row in colours]
    return "".join(_line(list(zip(*rows, strict=True))) for rows in zip(styles, texts, strict=True))


def _joints(path: list[Square]) -> list[str]:
    """For each square, the line that joins it to the one before and the one after."""
    joints = []
    for index, (row, col) in enumerate(path):
        near = path[max(0, index - 1) : index + 2]
        beside = {"U": (row - 1, col), "D": (row + 1, col), "L": (row, col - 1), "R": (row, col + 1)}
        joints.append(_JOINTS.get("".join(way for way, square in beside.items() if square in near), "  "))
    return joints


def _halves(upper: int, lower: int) -> tuple[str, str]:
    """A colour of 0 is none."""
    return f"38;5;{upper};" + (f"48;5;{lower}" if lower else "49"), "▀"


def _line(squares: list[tuple[str, str]]) -> str:
    runs = groupby(squares, key=lambda square: square[0])
    return "".join(f"\x1b[{style}m" + "".join(text for _, text in run) for style, run in runs) + _RESET + "\n"
