"""Puts a start and goals in a maze that has no gap yet."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.making.shapes import outside_of
from mazekit.model.ends import border, gaps
from mazekit.model.flood import distances
from mazekit.model.maze import Maze
from mazekit.model.measures import count_neighbours
from mazekit.model.squares import Mask, Square, squares_of
from mazekit.plugin.dice import Dice

Placing = Literal["corners", "random", "farthest"]


class Style(NamedTuple):
    """Which ends are gaps in an outer wall, and where the others lie."""

    start: Square | None = None  # None is a gap
    goals: tuple[Square, ...] = ()
    exits: int = 1  # gaps that are goals, if no goal lies inside
    is_walled: bool = True
    placing: Placing | None = "corners"  # None keeps the inner ends where they are, and puts any gaps at random

    @classmethod
    def of(cls, maze: Maze) -> "Style":
        if (
            maze.start is None
            or not maze.goals
            or (maze.start, *maze.goals) == ((0, 1), (maze.rows - 1, maze.cols - 2))
        ):
            return cls()
        ring = border(maze.shape)
        is_walled = sum(bool(maze.walls[square]) for square in ring) > len(ring) / 2
        openings = {square: index for index, gap in enumerate(gaps(maze.walls)) for square in gap}
        start = None if maze.start in openings else maze.start
        if all(goal in openings for goal in maze.goals):
            return cls(start, (), len({openings[goal] for goal in maze.goals}), is_walled, None)
        return cls(start, maze.goals, 0, is_walled, None)

    def scaled(self, factors: NDArray[np.float64]) -> "Style":
        """For a maze of another size."""
        start, *goals = (
            end and (int(end[0] * factors[0]), int(end[1] * factors[1])) for end in (self.start, *self.goals)
        )
        return self._replace(start=start, goals=tuple(filter(None, goals)))


def with_ends(walls: Mask, style: Style, steps: range | None, dice: Dice) -> Maze | None:
    """With `steps`, a goal that is free to move is put that far away. None if there is no such place."""
    if style.placing == "corners":
        return _at_corners(walls, style)
    doors = _doors(walls) if style.start is None or style.exits else []
    starts = doors if style.start is None else squares_of(~walls)
    if style.placing or style.start is None:
        start = starts[dice.below(len(starts))]
    else:
        start = _nearest_floor(walls, style.start)
    if style.placing == "farthest":
        for _ in range(2):  # the farthest from the farthest is one end of a perfect maze's longest route
            start = starts[int(_steps_to(walls, start, starts).argmax())]
    if style.goals and not style.placing and not (steps and len(style.goals) == 1):
        return _opened(walls, start, [_nearest_floor(walls, goal) for goal in style.goals])
    goals = _goals(walls, start, doors if style.exits else list(squares_of(~walls)), style, steps, dice)
    return _opened(walls, start, goals) if goals else None


def _at_corners(walls: Mask, style: Style) -> Maze:
    """At the first and the last floor square, or in the wall above and below them."""
    flat, cols = walls.reshape(-1), walls.shape[1]
    first = divmod(int(flat.argmin()), cols)
    last_row = next(row for row in reversed(range(len(walls))) if not walls[row].all())
    last = last_row, cols - 1 - int(walls[last_row, ::-1].argmin())
    start = (first[0] - 1, first[1]) if style.start is None else first
    return _opened(walls, start, [(last[0] + 1, last[1]) if style.exits else last])


def _opened(walls: Mask, start: Square, goals: list[Square]) -> Maze:
    for end in start, *goals:
        walls[end] = False
    walls.flags.writeable = False  # so that the maze shares it
    return Maze(walls, start, tuple(goals))


def _doors(walls: Mask) -> list[Square]:
    """The squares of the outer wall that have floor behind them. Round a silhouette, that is not the grid's border."""
    floor = np.pad(~walls, 1)
    body = np.logical_or.reduce([np.roll(floor, (down, right), (0, 1)) for down in (-1, 0, 1) for right in (-1, 0, 1)])
    is_outer = count_neighbours(outside_of(body))[1:-1, 1:-1] > 0
    doors = walls & is_outer & (count_neighbours(~walls) == 1)
    if len(walls) % 2 and walls.shape[1] % 2:
        doors[::2, ::2] = False  # these are posts
    return list(squares_of(doors))


def _nearest_floor(walls: Mask, square: Square) -> Square:
    floor = np.argwhere(~walls)
    row, col = floor[np.abs(floor - square).sum(axis=1).argmin()].tolist()
    return row, col


def _steps_to(walls: Mask, start: Square, squares: Sequence[Square]) -> NDArray[np.intc]:
    """A door is one step beyond the floor behind it."""
    opened = walls.copy()
    opened[start] = False
    steps = np.pad(distances(opened, start), 1, constant_values=-1)
    beyond = np.maximum.reduce([steps[:-2, 1:-1], steps[2:, 1:-1], steps[1:-1, :-2], steps[1:-1, 2:]]) + 1
    return np.asarray(np.where(opened, beyond, steps[1:-1, 1:-1])[tuple(np.array(squares).T)], np.intc)


def _goals(
    walls: Mask, start: Square, places: list[Square], style: Style, steps: range | None, dice: Dice
) -> list[Square]:
    """Unless the steps are set, they are in the farther half of the places, so that no maze is trivial."""
    away = _steps_to(walls, start, places)
    least = steps.start if steps else max(1, np.median(away))
    order = np.argsort(-away, kind="stable").tolist() if style.placing == "farthest" else dice.order(len(places))
    goals: list[Square] = []
    for index in order:
        is_in_range = away[index] >= least and bool(goals or not steps or away[index] < steps.stop)
        is_apart = all(np.abs(np.subtract(places[index], end)).sum() > 1 for end in (start, *goals))
        if is_in_range and is_apart:
            goals.append(places[index])
        if len(goals) == max(style.exits, 1):
            return goals
    return []
