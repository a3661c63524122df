"""A maze in a terminal's colours."""

import os
import shutil
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from mazekit import Solution
from mazekit_render.palette import Role
from mazekit_render.scene import Roles, roles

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
    Role.ROUTE: "* ",
    Role.START: "S ",
    Role.GOAL: "G ",
}
_RESET = "\x1b[0m"
_SCREENS = 3  # a still maze may be this many screens tall


def render(solutions: Sequence[Solution]) -> str:
    """Nothing at all, if it would not fit."""
    (solution,) = solutions
    columns, lines = shutil.get_terminal_size()
    compact = needs_compact(solution.maze.shape, columns, _SCREENS * lines)
    if compact is None:
        return ""
    return "\n".join(draw(roles(solution, route), compact) for route in solution.routes or [None])


def needs_compact(shape: tuple[int, int], columns: int, lines: int) -> bool | None:
    """Whether a square must be half a character, rather than two; None if even that is too large."""
    if 2 * shape[1] <= columns and shape[0] <= lines:
        return False
    return True if shape[1] <= columns and shape[0] <= 2 * lines and not os.environ.get("NO_COLOR") else None


def draw(grid: Roles, compact: bool) -> str:
    if compact:
        upper, lower = grid[::2].tolist(), np.pad(grid, ((0, 1), (0, 0)), constant_values=255)[1::2].tolist()
        lines = [[_halves(*pair) for pair in zip(*rows, strict=True)] for rows in zip(upper, lower, strict=False)]
    elif os.environ.get("NO_COLOR"):
        return "".join("".join(_SYMBOLS[role] for role in row) + "\n" for row in grid.tolist())
    else:
        lines = [[_whole(role) for role in row] for row in grid.tolist()]
    return "".join(_line(line) for line in lines)


def _whole(role: Role) -> tuple[str, str]:
    return f"1;38;5;231;48;5;{_COLOURS[role]}", _SYMBOLS[role] if role >= Role.START else "  "


def _halves(upper: Role, lower: Role) -> tuple[str, str]:
    return f"38;5;{_COLOURS[upper]};" + (f"48;5;{_COLOURS[lower]}" if lower in _COLOURS else "49"), "▀"


def _line(squares: list[tuple[str, str]]) -> str:
    runs = groupby(squares, key=lambda square: square[0])
    return "".join(f"\x1b[{style}m" + "".join(text for _, text in run) for style, run in runs) + _RESET + "\n"
