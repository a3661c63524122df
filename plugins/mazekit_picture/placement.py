"""Where the cropped and shrunk copy that is worked on lies in the user's picture."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit_picture.original import Original


@dataclass(frozen=True)
class Placement:
    original: Original
    shape: tuple[int, ...]  # of the picture
    origin: tuple[float, float]  # the (x, y) where the copy begins
    step: tuple[float, float]  # the picture's pixels to one of the copy's

    def to_picture(self, points: NDArray[Any]) -> NDArray[np.float64]:
        return np.asarray((points + 0.5) * self.step - 0.5 + self.origin, float)

    def to_copy(self, point: tuple[int, ...]) -> NDArray[np.float64]:
        return np.asarray((np.array(point) - self.origin + 0.5) / self.step - 0.5, float)
