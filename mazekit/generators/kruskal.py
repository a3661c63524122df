"""Kruskal's algorithm: take the walls in random order, and open each whose two sides are not yet joined."""

from mazekit.generators.ground import FLOOR, Ground
from mazekit.model.squares import Mask
from mazekit.plugin.dice import Dice


def carve(rows: int, cols: int, dice: Dice) -> Mask:
    ground = Ground(rows, cols)
    cells = ground.cells()
    leader = list(range(rows * cols))  # following these from any cell leads to the one that stands for its area

    def area(cell: int) -> int:
        while leader[cell] != cell:
            leader[cell] = cell = leader[leader[cell]]
        return cell

    ground.grid[2:-2:2, 2:-2:2] = FLOOR
    for wall in dice.order(2 * rows * cols):
        one, is_below = divmod(wall, 2)
        other = one + cols if is_below else one + 1
        is_inner = other < rows * cols if is_below else other % cols > 0
        if is_inner and (first := area(one)) != (second := area(other)):
            leader[first] = second
            ground.squares[(cells[one] + cells[other]) // 2] = FLOOR
    return ground.walls
