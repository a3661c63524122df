"""Squares are (row, col), counted from 0."""

import numpy as np
from numpy.typing import NDArray

Square = tuple[int, int]
Mask = NDArray[np.bool_]

MOVES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def spell(square: Square) -> str:
    """A square as people are shown it: `row,col`, counted from 1."""
    return f"{square[0] + 1},{square[1] + 1}"


def squares_of(mask: Mask) -> tuple[Square, ...]:
    """The true squares of a mask, in reading order."""
    return tuple(divmod(index, mask.shape[1]) for index in np.flatnonzero(mask).tolist())
