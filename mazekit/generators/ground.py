"""The solid ground that a generator digs, with its squares numbered in reading order."""

import numpy as np

from mazekit.model.squares import Mask

FLOOR, WALL, OUTSIDE = 0, 1, 255


class Ground:
    """Cells are two squares apart, with their wall halfway. A ring of OUTSIDE spares every check of a bound."""

    def __init__(self, rows: int, cols: int) -> None:
        self.width = 2 * cols + 3
        self.squares = bytearray([WALL]) * ((2 * rows + 3) * self.width)
        self.grid = np.frombuffer(self.squares, np.uint8).reshape(-1, self.width)
        self.grid[[0, -1]] = self.grid[:, [0, -1]] = OUTSIDE
        self.strides = -2 * self.width, 2 * self.width, -2, 2  # to the cell above, below, left and right

    def cell(self, row: int, col: int) -> int:
        return (2 * row + 2) * self.width + 2 * col + 2

    def cells(self) -> list[int]:
        firsts = range(self.cell(0, 0), len(self.squares) - 2 * self.width, 2 * self.width)
        return [cell for first in firsts for cell in range(first, first + self.width - 4, 2)]

    @property
    def walls(self) -> Mask:
        return self.grid[1:-1, 1:-1].astype(bool)
