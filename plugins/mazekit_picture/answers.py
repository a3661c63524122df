"""What a reading leaves open, and whether a later one may replace it."""

from contextlib import suppress

import numpy as np

from mazekit import EndsError, FormatError, Maze, find_ends, shortest_route, squares_of


def route_length(maze: Maze) -> float:
    """In pixels; 0 if it has no route that its doubts cannot change."""
    assert maze.picture
    try:
        route = shortest_route(maze)
    except (EndsError, FormatError):
        return 0
    return float(np.linalg.norm(np.diff(maze.picture.polyline(route), axis=0), axis=1).sum()) if route else 0


def has_sure_route(maze: Maze | None) -> bool:
    return bool(maze and maze.start and maze.goals and not maze.doubts and shortest_route(maze))


def is_settled(maze: Maze | None) -> bool:
    """A lattice is of use with no ends, but a tracing is not."""
    return not maze.doubts if maze and is_lattice(maze) else has_sure_route(maze)


def is_sound(maze: Maze | None) -> bool:
    """Whether it has a sure route; and if it is traced, more than bare gaps for ends, as any lost wall makes one."""
    return bool(maze and not maze.doubts and route_length(maze) and (is_lattice(maze) or sources(maze) != {"gaps"}))


def settles(second: Maze, first: Maze | None) -> bool:
    """A lattice gives way only to one that has all its sure squares; or, if it has no sure route, to a tracing."""
    if second.doubts:
        return False
    if not (first and is_lattice(first)):
        return route_length(second) > 0
    if not is_lattice(second):
        return has_sure_route(second) and not route_length(first)
    return _has_walls_of(second, first)


def is_lattice(maze: Maze | None) -> bool:
    return bool(maze and maze.picture and maze.picture.lattice)


def sources(maze: Maze) -> set[str]:
    """What showed its ends."""
    return set(maze.ends_from.split(" and "))


def one_of(mazes: list[Maze]) -> Maze | None:
    """The one that says most, if all are the same, as a program often shows its maze and then its answer."""
    best = max(mazes, key=lambda each: (bool(each.ends_from), not each.doubts, not each.direction_guessed))
    return best if all(_has_walls_of(best, each) and _has_ends_of(best, each) for each in mazes) else None


def _has_ends_of(maze: Maze, other: Maze) -> bool:
    """Either way round, and to within a cell, as a drawn route may stop short; or the other shows none."""
    with suppress(EndsError):
        ones, others = (np.array([each.start, *each.goals]) for each in map(find_ends, (maze, other)))
        return bool(np.abs(others[:, None] - ones).sum(axis=2).min(axis=1).max() <= 2)
    return True


def _has_walls_of(maze: Maze, other: Maze) -> bool:
    """Wherever the other is sure."""
    return maze.shape == other.shape and set(squares_of(maze.walls != other.walls)) <= set(other.doubts)
