"""The homework's solver: backtracking by plain recursion."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from mazekit.errors import LimitError
from mazekit.model.maze import Maze
from mazekit.model.route import Route
from mazekit.model.solution import OnStep
from mazekit.model.squares import MOVES
from mazekit.plugin.options import Option


def _order(text: str) -> str:
    if sorted(text.upper()) != sorted(MOVES):
        raise ValueError("give each of U, D, L and R once, as in URDL")
    return text.upper()


ORDER = Option("order", _order, "Directions in the order that --solver recursive and --all try them.", "URDL")


def recursive(maze: Maze, on_step: OnStep | None = None, order: str = "UDLR") -> Route | None:
    """Mark the square; if a goal is next to it, succeed; else try each direction in turn.

    The homework un-marks a dead end, and so tries it again from every other side: 31,811,177 calls in a 6 x 6 room
    with no way out. Leaving it marked finds the same route with one call a square.
    """
    assert maze.start is not None
    rows, cols = maze.shape
    blocked = [bytearray(row) for row in maze.walls]  # walls, and squares already visited
    goals = set(maze.goals)
    directions = [(move, *MOVES[move]) for move in order]
    report = on_step or (lambda kind, square: None)
    moves: list[str] = []  # filled from the goal backwards, as the calls return

    def explore(row: int, col: int) -> bool:
        if not (0 <= row < rows and 0 <= col < cols) or blocked[row][col]:
            return False
        blocked[row][col] = True
        report("enter", (row, col))
        if (row, col) in goals:
            report("found", (row, col))
            return True
        for move, down, right in directions:
            if (row + down, col + right) in goals and explore(row + down, col + right):
                moves.append(move)
                return True
        for move, down, right in directions:
            if explore(row + down, col + right):
                moves.append(move)
                return True
        report("retreat", (row, col))
        return False

    with _room_to_recurse(rows * cols):
        try:
            return Route(maze.start, "".join(reversed(moves))) if explore(*maze.start) else None
        except (MemoryError, SystemError):  # the second is how Python fails to grow its stack of calls
            pass  # raising here would keep every call alive, in the traceback
    raise LimitError("memory ran out, as every call on the route needs its own; use --solver shortest")


_lock = threading.Lock()
_limits: list[int] = []  # the recursion limit before each search that is under way


@contextmanager
def _room_to_recurse(depth: int) -> Iterator[None]:
    """Raise the recursion limit, which all threads share, until the last search ends.

    This is safe because a direct call from Python to Python uses no C stack. One through `any()` would.
    """
    with _lock:
        _limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(min(max(_limits[-1], _limits[0] + depth), 2**31 - 1))
    try:
        yield
    finally:
        with _lock:
            original = _limits.pop()
            if not _limits:
                sys.setrecursionlimit(original)
