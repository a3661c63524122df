"""Walls that are drawn as outlines. Read as thin walls, their insides look like corridors that lead nowhere."""

import numpy as np

from mazekit import Mask, is_thin
from mazekit_picture import trust
from mazekit_picture.arrays import Grid
from mazekit_picture.lattice.sampler import Reading

_FEWEST = 5  # cells a side


def filled_in(reading: Reading) -> Reading | None:
    """As blocks, if every line parts a wall's inside from the floor."""
    walls = reading.walls
    if not is_thin(walls) or min(walls.shape) <= 2 * _FEWEST or reading.doubts.any():
        return None
    blocks = _enclosed(walls)
    is_outline = np.array_equal(blocks[1:] != blocks[:-1], walls[2:-1:2, 1::2])
    if not (is_outline and trust.is_walled(blocks) and trust.has_narrow_floor(blocks) and trust.is_narrow(blocks)):
        return None
    cells = np.s_[1::2, 1::2]
    trail, tinted, marks, plain, misfits = (
        each[cells] & ~blocks for each in (reading.trail, reading.tinted, reading.marks, reading.plain, reading.misfits)
    )
    squares = blocks.astype(np.float32), trail, tinted, reading.paints, marks, plain, misfits
    return Reading(*squares, reading.nodes, reading.rigid, reading.lead)


def _enclosed(walls: Mask) -> Mask:
    """The cells that are an even number of lines along their row from the top left one, which is in a wall."""
    down = np.cumsum(walls[:-1:2, 1]) - walls[0, 1]
    across: Grid = np.cumsum(walls[1::2, :-1:2], axis=1) - walls[1::2, :1]
    return np.asarray((down[:, None] + across) % 2 == 0)
