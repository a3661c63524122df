"""A route, as a start and its moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import MazeError
from mazekit.model.squares import MOVES, Mask, Square

_CHUNK = 1 << 16  # moves expanded at a time, so that a giant route needs no giant array
# By a move's letter, how far it goes:
_DOWN, _RIGHT = np.array([MOVES.get(chr(letter), (0, 0)) for letter in range(128)], np.int64).T.copy()


@dataclass(frozen=True)
class Route:
    """A start and its moves, each one of `UDLR`. It includes both ends.

    >>> route = Route((0, 0), "RRD")
    >>> route.steps, route.end
    (3, (1, 2))
    """

    start: Square
    moves: str

    def __post_init__(self) -> None:
        if self.moves.encode(errors="replace").translate(None, b"UDLR"):
            raise MazeError("a route's moves are the letters U, D, L and R")

    @classmethod
    def through(cls, squares: Sequence[Square]) -> "Route":
        """The route along squares that are each next to the last."""
        letters = {step: move for move, step in MOVES.items()}
        return cls(squares[0], "".join(letters.get((b[0] - a[0], b[1] - a[1]), "?") for a, b in pairwise(squares)))

    @property
    def steps(self) -> int:
        return len(self.moves)

    @property
    def end(self) -> Square:
        letters = np.frombuffer(self.moves.encode(), np.uint8)
        up, down, left, right = (int(np.count_nonzero(letters == ord(move))) for move in MOVES)
        return self.start[0] + down - up, self.start[1] + right - left

    @property
    def squares(self) -> NDArray[np.int64]:
        """Every square in order, as an array of (row, col)."""
        return np.column_stack([_along(self.start[0], self.moves, _DOWN), _along(self.start[1], self.moves, _RIGHT)])

    @property
    def corners(self) -> NDArray[np.int64]:
        """The ends and the squares where it turns: enough to draw it."""
        letters = np.frombuffer(self.moves.encode(), np.uint8)
        return self.squares[np.r_[0, np.flatnonzero(np.diff(letters)) + 1, self.steps]]

    def mask(self, shape: tuple[int, int]) -> Mask:
        """Its squares, marked on a grid of this shape. Raises MazeError if it leaves the grid."""
        mask, (row, col) = np.zeros(shape, bool), self.start
        for first in range(0, self.steps + 1, _CHUNK):
            moves = self.moves[first : first + _CHUNK]
            rows, cols = _along(row, moves, _DOWN), _along(col, moves, _RIGHT)
            if min(rows.min(), cols.min()) < 0 or rows.max() >= shape[0] or cols.max() >= shape[1]:
                raise MazeError(f"the route leaves the {shape[0]} x {shape[1]} maze")
            mask.reshape(-1)[rows * shape[1] + cols] = True
            row, col = rows[-1], cols[-1]
        return mask


def _along(first: int, moves: str, distances: NDArray[np.int64]) -> NDArray[np.int64]:
    """The row, or the column, before these moves and after each."""
    places = distances.take(np.frombuffer(b" " + moves.encode(), np.uint8))
    places[0] = first
    return places.cumsum(out=places)
