"""Grades a line that is drawn on a traced picture, whose corridors are several squares wide."""

from dataclasses import replace

import numpy as np

from mazekit.errors import MazeError
from mazekit.grading.grade import Grade, passed, unanswered
from mazekit.model.flood import distances, shortest
from mazekit.model.maze import Maze
from mazekit.model.measures import count_neighbours
from mazekit.model.picture import Picture
from mazekit.model.squares import Mask, squares_of

_NEAR = 2  # corridors: a line may begin and end this far from the ends, and wander or break for this far
_AS_SHORT = 1.15  # a line is a shortest route if it is no more than this many times as long as one
_CHANGED = 60  # levels of red, green or blue by which a pixel that was drawn on differs
_REDRAWN = 0.3  # with more of its pixels changed than this, it is another picture


def drawn_over(answer: Maze, original: Maze) -> Mask:
    """The squares of a traced original in which an answer's picture differs from it."""
    assert original.picture
    before, after = original.picture.pixels(), answer.picture.pixels() if answer.picture else None
    if after is not None and after.shape == before.shape:
        changed = np.abs(after.astype(np.int16) - before).max(axis=2) > _CHANGED
        if changed.mean() < _REDRAWN:
            first, second = original.picture.centres(np.array([[0, 0], [1, 1]]))
            squares = ((np.argwhere(changed) - first[::-1]) / (second - first)[::-1]).round().astype(int)
            inked = np.zeros(original.shape, bool)
            inked[tuple(squares[((squares >= 0) & (squares < original.shape)).all(axis=1)].T)] = True
            return inked
    raise MazeError("a traced maze's answer must be drawn on the original picture; check this one without --against")


def check_line(maze: Maze, inked: Mask | None) -> Grade:
    assert maze.start is not None and maze.picture
    corridor, ends = _corridor(maze.picture), np.zeros(maze.shape, bool)
    ends[tuple(np.array([maze.start, *maze.goals]).T)] = True
    ends = _spread(ends, maze, _NEAR * corridor)
    if inked is None or (inked & ~ends & ~maze.walls).sum() < _NEAR * corridor:
        return unanswered(maze, "the picture shows no route")
    beside = (inked | (count_neighbours(inked) > 0)) & ~maze.walls  # as a line may hug a wall, where there is no square
    band = _spread(beside, maze, _NEAR * corridor / 2) | ends
    if (route := shortest(replace(maze, walls=~band))) is None:
        steps = distances(~band, maze.start)
        last = divmod(int(steps.argmax()), maze.cols)
        grade = Grade(code="unfinished", at=last, legal=int(steps.max()), reached=last)
        return _at_pixel(grade, maze.picture, "the line from the start breaks off")
    strays = inked & ~maze.walls & ~ends & ~_spread(route.mask(maze.shape), maze, (_NEAR + 1) * corridor)
    if strays.sum() > _NEAR * corridor**2:
        grade = Grade(code="stray", at=squares_of(strays)[0], legal=route.steps, reached=route.end)
        return _at_pixel(grade, maze.picture, "a line is left over")
    grade = passed(maze, route.steps)
    return replace(grade, steps=grade.best) if grade.best and route.steps <= _AS_SHORT * grade.best else grade


def _corridor(picture: Picture) -> float:
    """In squares."""
    first, second = picture.centres(np.array([[0, 0], [0, 1]]))
    return picture.corridor / float(np.linalg.norm(second - first))


def _spread(squares: Mask, maze: Maze, steps: float) -> Mask:
    for _ in range(round(steps)):
        squares = squares | ((count_neighbours(squares) > 0) & ~maze.walls)
    return squares


def _at_pixel(grade: Grade, picture: Picture, fault: str) -> Grade:
    x, y = picture.centres(np.array([grade.at]))[0]
    return replace(grade, fault=f"{fault} at pixel {x:.0f},{y:.0f}")
