"""Prim's algorithm: of all the walls between the maze and an undug cell, open one at random."""

from mazekit.generators.ground import FLOOR, WALL, Ground
from mazekit.model.squares import Mask
from mazekit.plugin.dice import Dice


def carve(rows: int, cols: int, dice: Dice) -> Mask:
    ground = Ground(rows, cols)
    squares, first = ground.squares, ground.cell(dice.below(rows), dice.below(cols))
    frontier = [(first, first)]  # each an undug cell, and the wall to it
    while frontier:
        chosen = dice.below(len(frontier))
        frontier[chosen], frontier[-1] = frontier[-1], frontier[chosen]
        cell, wall = frontier.pop()
        if squares[cell] == WALL:
            squares[cell] = squares[wall] = FLOOR
            frontier += [(cell + step, cell + step // 2) for step in ground.strides if squares[cell + step] == WALL]
    return ground.walls
