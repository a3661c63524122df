"""The recursive backtracker: digs to a random undug neighbour, and backs up when there is none.

Its loop is `carve` in model/_kernel.py, which is compiled, as this one makes the giants.
"""

import numpy as np

from mazekit.generators.ground import Ground
from mazekit.model import _kernel
from mazekit.model.squares import Mask
from mazekit.plugin.dice import Dice


def carve(rows: int, cols: int, dice: Dice) -> Mask:
    ground = Ground(rows, cols)
    steps = np.array(ground.strides, np.intp) // 2
    _kernel.carve(memoryview(ground.squares), steps.data, dice.bytes(rows * cols).data, ground.cell(0, 0))
    return ground.walls
