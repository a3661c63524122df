"""Opens walls, so that a maze has more than one route."""

from collections.abc import Callable

import numpy as np

from mazekit.model.maze import Maze
from mazekit.model.measures import count_neighbours
from mazekit.model.squares import Mask, squares_of
from mazekit.plugin.dice import Dice

_TRIES = 30  # walls in a row that add no route, or too many


def braid(walls: Mask, share: float, dice: Dice) -> None:
    """Knock one inner wall out of this share of the dead ends."""
    sides = walls[:-1:2, 1::2], walls[2::2, 1::2], walls[1::2, :-1:2], walls[1::2, 2::2]
    rows, cols = np.nonzero(sides[0].astype(np.uint8) + sides[1] + sides[2] + sides[3] == 3)
    throws = dice.bytes(6 * len(rows)).reshape(-1, 6).astype(np.int32)
    cells = np.pad(~walls[1::2, 1::2], 1)
    inner = cells[rows, cols + 1], cells[rows + 2, cols + 1], cells[rows + 1, cols], cells[rows + 1, cols + 2]
    choices = np.column_stack([side[rows, cols] & inside for side, inside in zip(sides, inner, strict=True)])
    chosen = np.where(choices, throws[:, :4] + 1, 0).argmax(axis=1)
    opened = choices.any(axis=1) & (throws[:, 4] * 256 + throws[:, 5] < share * 65536)
    for way, side in enumerate(sides):
        side[rows[opened & (chosen == way)], cols[opened & (chosen == way)]] = False


def with_routes(maze: Maze, wanted: range, count: Callable[[Maze], int], dice: Dice) -> Maze:
    """With walls opened until it has about so many routes. `count` need not count far beyond them."""
    floor = np.pad(~maze.walls, 1)
    is_between = (floor[:-2, 1:-1] & floor[2:, 1:-1]) | (floor[1:-1, :-2] & floor[1:-1, 2:])
    thin = squares_of(maze.walls & is_between & (count_neighbours(~maze.walls) == 2))
    routes, target, misses = count(maze), wanted[dice.below(len(wanted))], 0
    for index in dice.order(len(thin)):
        if routes >= target or misses >= _TRIES:
            break
        opened = maze.with_squares(floors=[thin[index]])
        if routes < (more := count(opened)) < wanted.stop:
            maze, routes, misses = opened, more, 0
        else:
            misses += 1
    return maze
