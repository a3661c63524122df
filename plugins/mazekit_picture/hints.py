"""What the user tells the reader, and what the reader tells back when it gives up."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazekit import EndsError, FormatError, Maze, MazeError


@dataclass(frozen=True)
class Hints:
    start_px: tuple[int, ...] | None = None
    goal_px: tuple[int, ...] | None = None
    crop: tuple[int, ...] | None = None
    cells: tuple[int, ...] | None = None
    invert: bool | None = None

    @property
    def window(self) -> tuple[slice, slice]:
        left, top, right, bottom = self.crop or (0, 0, None, None)
        return slice(top, bottom), slice(left, right)

    def check(self, shape: tuple[int, ...]) -> None:
        size = f"the picture, which is {shape[1]} x {shape[0]} pixels"
        for x, y in filter(None, (self.start_px, self.goal_px)):
            if not (0 <= x < shape[1] and 0 <= y < shape[0]):
                raise EndsError(f"the pixel {x},{y} is outside {size}")
        if not all(range(side)[part] for side, part in zip(shape, self.window, strict=False)):
            raise FormatError(f"--crop LEFT,TOP,RIGHT,BOTTOM leaves nothing of {size}")

    def allows(self, shape: tuple[int, ...]) -> bool:
        """Whether a grid of this shape has the cells that were asked for."""
        return not self.cells or shape in (tuple(self.cells), tuple(2 * side + 1 for side in self.cells))


class Unreadable(Exception):
    """A refusal, with the nearest miss and the pixels that spoilt it, for --explain to draw."""

    def __init__(self, error: MazeError, nearest: Maze | None = None, spots: NDArray[np.float32] | None = None) -> None:
        self.error, self.nearest, self.spots = error, nearest, spots
