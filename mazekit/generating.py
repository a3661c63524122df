"""Seeded random mazes."""

import hashlib
import os

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import OptionError
from mazekit.model import _kernel
from mazekit.model.cells import cell_square
from mazekit.model.maze import Maze
from mazekit.model.squares import Mask

_OUTSIDE = 255  # what the digger takes for a cell that it has already dug


def generate(rows: int, cols: int, *, seed: int | None = None, braid: float = 0.0) -> Maze:
    """A depth-first maze of rows x cols cells, from a gap at the top left to one at the bottom right.

    It is perfect, with one route between any two cells, unless `braid` opens that share of its dead ends.
    The same seed gives the same maze on every machine.

    >>> generate(10, 20, seed=1)
    <Maze 21 x 41, start (0, 1), 1 goal>
    """
    if min(rows, cols) < 1 or not 0 <= braid <= 1:
        raise OptionError("a maze needs at least 1 x 1 cells, and a braid between 0 and 1")
    key = os.urandom(16).hex() if seed is None else str(seed)
    grid = np.pad(np.ones(cell_square(rows, cols), np.uint8), 1, constant_values=_OUTSIDE)
    width = grid.shape[1]
    steps = np.array([-width, width, -1, 1], np.intp)
    _kernel.carve(grid.reshape(-1).data, steps.data, _dice(f"carve {key}", rows * cols).data, 2 * width + 2)
    walls = grid[1:-1, 1:-1].astype(bool)
    if braid:
        _braid(walls, braid, key)
    start, goal = (0, 1), (2 * rows, 2 * cols - 1)
    walls[start] = walls[goal] = False
    walls.flags.writeable = False
    return Maze(walls, start, (goal,))


def _dice(key: str, count: int) -> NDArray[np.uint8]:
    """Random bytes from a hash, which unlike a library's generator can never change."""
    return np.frombuffer(hashlib.shake_128(key.encode()).digest(count), np.uint8)


def _braid(walls: Mask, share: float, key: str) -> None:
    """Knock one inner wall out of this share of the dead ends."""
    sides = walls[:-1:2, 1::2], walls[2::2, 1::2], walls[1::2, :-1:2], walls[1::2, 2::2]
    rows, cols = np.nonzero(sides[0].astype(np.uint8) + sides[1] + sides[2] + sides[3] == 3)
    dice = _dice(f"braid {key}", 6 * len(rows)).reshape(-1, 6).astype(np.int32)
    inner = rows > 0, rows < sides[0].shape[0] - 1, cols > 0, cols < sides[0].shape[1] - 1
    choices = np.column_stack([side[rows, cols] & inside for side, inside in zip(sides, inner, strict=True)])
    chosen = ((dice[:, :4] + 1) * choices).argmax(axis=1)
    opened = choices.any(axis=1) & (dice[:, 4] * 256 + dice[:, 5] < share * 65536)
    for way, side in enumerate(sides):
        side[rows[opened & (chosen == way)], cols[opened & (chosen == way)]] = False
