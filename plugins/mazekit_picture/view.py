"""The picture resampled along a mesh, where every square can be looked at in the same way."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from mazekit_picture.arrays import Grid, Points, square
from mazekit_picture.ink import Ink
from mazekit_picture.mesh import Mesh

Values = NDArray[np.float64]

_SAMPLES = 9, 127  # the fewest and the most to a period


def centres(cuts: Values) -> Values:
    return (cuts[1:] + cuts[:-1]) / 2


@dataclass(frozen=True)
class View:
    """The picture, resampled so that every period of a mesh has the same size."""

    ink: Ink
    mesh: Mesh

    @cached_property
    def size(self) -> int:
        return int(np.clip(round(self.mesh.period) | 1, *_SAMPLES))

    @cached_property
    def _rim(self) -> int:
        """The picture's edge may cut through the outer wall, so its last pixels are repeated this far."""
        return round(0.3 * self.mesh.period)

    @cached_property
    def _map(self) -> Points:
        return cv2.resize(self.mesh.nodes + self._rim, None, fx=self.size, fy=self.size)

    def of(self, image: Grid, keep_lines: bool = False) -> Grid:
        if keep_lines and self.mesh.period > self.size:  # a hairline must not fall between two samples
            image = cv2.dilate(image, square(round(self.mesh.period / self.size) | 1))
        rimmed = cv2.copyMakeBorder(image, *(self._rim,) * 4, cv2.BORDER_REPLICATE)
        return cv2.remap(rimmed, self._map, None, cv2.INTER_LINEAR)

    def patches(self, image: Grid, rows: Values, cols: Values, half_height: float, half_width: float) -> Grid:
        """Round each (row, col), the samples within so many periods: an array by row, col, y and x."""
        spans = []
        for centres, half, side in (rows, half_height, len(image)), (cols, half_width, image.shape[1]):
            middle = (centres + 0.5) * self.size - 0.5
            count = max(1, round(2 * half * self.size))
            spans.append((np.round(middle - (count - 1) / 2).astype(int)[:, None] + np.arange(count)).clip(0, side - 1))
        return np.asarray(image[spans[0]][:, :, spans[1]]).swapaxes(1, 2)
