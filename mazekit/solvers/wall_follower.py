"""Walks with the right hand on a wall. It needs no map, but never leaves that wall, so it can miss an island."""

from mazekit.model.maze import Maze
from mazekit.model.route import Route
from mazekit.model.solution import OnStep
from mazekit.model.squares import Square

Heading = tuple[int, int]


def wall_follower(maze: Maze, on_step: OnStep | None = None) -> Route | None:
    """It gives up on finding itself where it has been, facing the same way. Its route leaves out every detour."""
    assert maze.start is not None
    report, goals = on_step or (lambda kind, square: None), set(maze.goals)
    here, heading = maze.start, _first_heading(maze, maze.start)
    path, tried = {here: None}, set()  # a dict, as it is both in order and quick to search
    report("enter", here)
    while here not in goals:
        if (here, heading) in tried or not (ways := maze.neighbours(here)):
            return None
        tried.add((here, heading))
        heading = _right_of(heading) if _has_wall_at_hand(maze, here, heading) else heading
        while _ahead(here, heading) not in ways:
            heading = _left_of(heading)
        if (here := _ahead(here, heading)) not in path:
            path[here] = None
            report("enter", here)
        while next(reversed(path)) != here:
            report("retreat", path.popitem()[0])
    report("found", here)
    return Route.through(list(path))


def _first_heading(maze: Maze, start: Square) -> Heading:
    """Along a wall, if there is one to touch."""
    headings = [(1, 0), (0, 1), (-1, 0), (0, -1)]
    return next((each for each in headings if _ahead(start, _right_of(each)) not in maze.neighbours(start)), (1, 0))


def _has_wall_at_hand(maze: Maze, here: Square, heading: Heading) -> bool:
    """Beside it, or just passed. With none, as in the middle of a room, it walks on until it meets one."""
    beside = _ahead(here, _right_of(heading))
    behind = _ahead(beside, _right_of(_right_of(heading)))
    return beside not in maze.neighbours(here) or behind not in maze.neighbours(beside)


def _ahead(square: Square, heading: Heading) -> Square:
    return square[0] + heading[0], square[1] + heading[1]


def _right_of(heading: Heading) -> Heading:
    return heading[1], -heading[0]


def _left_of(heading: Heading) -> Heading:
    return -heading[1], heading[0]
