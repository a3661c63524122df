"""Grades a trail of marks, which is valid only if it is one route with nothing left over."""

import numpy as np

from mazekit.grading.covering import can_cover, links_among, on_some_route
from mazekit.grading.grade import Grade, passed, unanswered
from mazekit.model.flood import distances, shortest
from mazekit.model.maze import Maze
from mazekit.model.measures import count_neighbours
from mazekit.model.route import Route
from mazekit.model.squares import Mask, Square, spell, squares_of


def check_trail(maze: Maze, trail: Mask | None) -> Grade:
    """The ends need not be in the trail, as a file may show them with symbols of their own."""
    assert maze.start is not None
    marks = np.zeros(maze.shape, bool) if trail is None else trail & ~maze.walls
    marks[maze.start] = True
    goals = [goal for goal in maze.goals if marks[goal]] or list(maze.goals)
    routes = [route for goal in _beside(marks, goals) if (route := _within(marks, maze.start, goal))]
    if not routes:
        return _broken(maze, marks) if marks.sum() > 1 else unanswered(maze, "the file shows no trail")
    for route in routes:
        whole = _with(marks, route.end)
        if (steps := int(np.count_nonzero(whole)) - 1) == route.steps or _is_one_route(whole, route):
            return passed(maze, steps)
    return _stray(marks, max(routes, key=lambda route: route.steps))


def _with(marks: Mask, square: Square) -> Mask:
    whole = marks.copy()
    whole[square] = True
    return whole


def _beside(marks: Mask, squares: list[Square]) -> list[Square]:
    near = marks | (count_neighbours(marks) > 0)
    return [square for square in squares if near[square]]


def _within(marks: Mask, start: Square, goal: Square) -> Route | None:
    return shortest(Maze(~_with(marks, goal), start, (goal,)))


def _has_loose_end(whole: Mask, route: Route) -> bool:
    loose = whole & (count_neighbours(whole) < 2)
    loose[route.start] = loose[route.end] = False
    return bool(loose.any())


def _is_one_route(whole: Mask, route: Route) -> bool:
    if route.start == route.end or _has_loose_end(whole, route):
        return False
    return can_cover(links_among(set(squares_of(whole))), route.start, route.end)


def _broken(maze: Maze, marks: Mask) -> Grade:
    assert maze.start is not None
    steps = distances(~marks, maze.start)
    last = divmod(int(steps.argmax()), maze.cols)
    fault = f"the trail from the start {spell(maze.start)} breaks off at {spell(last)}"
    return Grade(fault, code="unfinished", at=last, legal=int(steps.max()), reached=last)


def _stray(marks: Mask, route: Route) -> Grade:
    """The first mark that no route could include; or if each is on some route, the first that is off the shortest."""
    whole = _with(marks, route.end)
    off = squares_of(whole & ~route.mask(whole.shape))
    possible = on_some_route(links_among(set(squares_of(whole))), route.start, route.end) if route.steps else set()
    stray = next((square for square in off if square not in possible), off[0])
    fault = f"the mark at {spell(stray)} is left over: the trail must be one route, and nothing else"
    return Grade(fault, code="stray", at=stray, legal=route.steps, reached=route.end)
