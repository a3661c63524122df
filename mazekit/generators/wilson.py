"""Wilson's algorithm: from each undug cell, wander until the maze is met, and dig the way there without its loops."""

from mazekit.generators.ground import FLOOR, OUTSIDE, WALL, Ground
from mazekit.model.squares import Mask
from mazekit.plugin.dice import Dice


def carve(rows: int, cols: int, dice: Dice) -> Mask:
    ground = Ground(rows, cols)
    squares, strides, ways = ground.squares, ground.strides, dice.rolls(4)
    way_out = bytearray(len(squares))  # only the last way out of a cell is kept, which is what erases the loops
    squares[ground.cell(rows // 2, cols // 2)] = FLOOR
    for first in ground.cells():
        here = first
        while squares[here] == WALL:
            way_out[here] = way = next(ways)
            if squares[there := here + strides[way]] != OUTSIDE:
                here = there
        here = first
        while squares[here] == WALL:
            there = here + strides[way_out[here]]
            squares[here] = squares[(here + there) // 2] = FLOOR
            here = there
    return ground.walls
