"""The lesson's solver: every route, one after another."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from mazekit.model.flood import reachable
from mazekit.model.maze import Maze
from mazekit.model.route import Route
from mazekit.model.solution import OnStep
from mazekit.model.squares import MOVES, Mask

_FLOOD_COST = 100  # squares that the compiled search covers in the time of one step here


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
    """Backtracking that leaves dead ends marked until it takes back a square of a route, which may open them again.

    That finds each next route in linear time. The stack is explicit, because generators cannot nest as deep as a route
    is long.
    """
    assert maze.start is not None
    width = maze.cols + 2
    blocked = np.pad(maze.walls, 1, constant_values=True)  # walls, and the route so far
    dead_in, era = np.zeros(blocked.shape, np.uint32), 1  # a new era clears every dead end's mark at once
    is_blocked, died = blocked.reshape(-1).data, dead_in.reshape(-1).data
    offsets, letters = [MOVES[move][0] * width + MOVES[move][1] for move in order], order.encode()
    start, *ends = [(row + 1) * width + col + 1 for row, col in (maze.start, *maze.goals)]
    goals = set(ends)
    path, tried, moves = [start], [0], bytearray()  # `tried` counts the directions that each square has tried
    fruitful = 0  # this many squares of the path lie on a route already found
    entered, patience = 0, max(100, blocked.size // _FLOOD_COST)
    is_blocked[start] = True
    while path:
        here = path[-1]
        if here in goals:
            yield Route(maze.start, moves.decode())
            fruitful = len(path)
        elif (way := tried[-1]) < len(offsets):
            there = here + offsets[way]
            tried[-1] += 1
            if not is_blocked[there] and died[there] != era:
                is_blocked[there] = True
                path.append(there)
                tried.append(0)
                moves.append(letters[way])
                if (entered := entered + 1) % patience == 0 and there not in goals:  # it may be lost in a large pocket
                    dead_in[_cut_off(blocked, maze)] = era
            continue
        is_blocked[here], died[here] = False, era
        if len(path) == fruitful:
            fruitful, era = fruitful - 1, era + 1
        del path[-1], tried[-1], moves[-1:]


def _cut_off(blocked: Mask, maze: Maze) -> Mask:
    """The free squares from which no goal can be reached."""
    left = ~blocked
    for goal in ((row + 1, col + 1) for row, col in maze.goals):
        if left[goal]:
            left &= ~reachable(blocked, goal)
    return left
