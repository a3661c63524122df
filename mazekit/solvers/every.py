"""The lesson's solver: every route, one after another."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from mazekit.model.maze import Maze
from mazekit.model.route import Route
from mazekit.model.solution import OnStep
from mazekit.model.squares import MOVES

FREE, TAKEN, DEAD = 0, 1, 2


def every_route(maze: Maze, on_step: OnStep | None = None, order: str = "URDL") -> Iterator[Route]:
    """The routes in the lesson's order. A watcher sees no branch entered that holds no route."""
    shown: list[tuple[int, int]] = []
    for route in _routes(maze, order):
        if on_step:
            squares = [(row, col) for row, col in route.squares.tolist()]
            shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(shown, squares, strict=False))))
            for square in reversed(shown[shared:]):
                on_step("retreat", square)
            for square in squares[shared:]:
                on_step("enter", square)
            on_step("found", squares[-1])
            shown = squares
        yield route


def _routes(maze: Maze, order: str) -> Iterator[Route]:
    """Backtracking that leaves a dead end marked until the route that cut it off is taken back.

    That is the blocking of Johnson's circuit algorithm, and it finds each next route in linear time. The stack is
    explicit, because generators cannot nest as deep as a route is long.
    """
    assert maze.start is not None
    width = maze.cols + 2
    grid = bytearray(np.pad(maze.walls, 1, constant_values=True).tobytes())
    offsets = [MOVES[move][0] * width + MOVES[move][1] for move in order]
    start, *ends = [(row + 1) * width + col + 1 for row, col in (maze.start, *maze.goals)]
    goals = set(ends)
    path, tried = [start], [0]  # the route so far, and how many directions each of its squares has tried
    fruitful = 0  # this many squares of the path lie on a route already found
    grid[start] = TAKEN
    while path:
        here = path[-1]
        if here in goals:
            yield Route(maze.start, "".join([order[count - 1] for count in tried[:-1]]))
            fruitful = len(path)
        elif tried[-1] < len(offsets):
            there = here + offsets[tried[-1]]
            tried[-1] += 1
            if grid[there] == FREE:
                grid[there] = TAKEN
                path.append(there)
                tried.append(0)
            continue
        grid[here] = DEAD
        if len(path) == fruitful:
            fruitful -= 1
            _revive(grid, here, offsets)
        del path[-1], tried[-1]


def _revive(grid: bytearray, square: int, offsets: list[int]) -> None:
    """Free a square that leads to a goal, and the dead ends that can now get there through it."""
    pending = [square]
    while pending:
        if grid[here := pending.pop()] == DEAD:
            grid[here] = FREE
            pending += [here + offset for offset in offsets]
