"""A*: a shortest route, by always going on from the square that looks most promising."""

import heapq
import math

from mazekit.model.maze import Maze
from mazekit.model.route import Route
from mazekit.model.solution import OnStep
from mazekit.model.squares import Square


def astar(maze: Maze, on_step: OnStep | None = None) -> Route | None:
    assert maze.start is not None
    report, goals = on_step or (lambda kind, square: None), set(maze.goals)
    steps: dict[Square, float] = {maze.start: 0}
    before: dict[Square, Square] = {}

    def at_least(square: Square) -> int:
        """The steps that are left if there are no walls. It is never too many, so the route is a shortest one."""
        return min(abs(square[0] - row) + abs(square[1] - col) for row, col in goals)

    frontier = [(float(at_least(maze.start)), at_least(maze.start), maze.start)]  # ties go to the nearer
    while frontier:
        estimate, left, here = heapq.heappop(frontier)
        if estimate - left > steps[here]:  # a shorter way here was found since
            continue
        report("enter", here)
        if here in goals:
            report("found", here)
            return _back_from(here, before)
        for there in maze.neighbours(here):
            if steps[here] + 1 < steps.get(there, math.inf):
                steps[there], before[there], left = steps[here] + 1, here, at_least(there)
                heapq.heappush(frontier, (steps[there] + left, left, there))
    return None


def _back_from(goal: Square, before: dict[Square, Square]) -> Route:
    path = [goal]
    while path[-1] in before:
        path.append(before[path[-1]])
    return Route.through(path[::-1])
