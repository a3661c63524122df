"""Where a cropped and resized view lies in the user's picture."""

from dataclasses import dataclass

import numpy as np

from mazekit_picture.arrays import Grid, Points


@dataclass(frozen=True)
class Placement:
    origin: tuple[float, float]  # the (x, y) where the view begins
    step: tuple[float, float]  # the picture's pixels to one of the view's

    def to_picture(self, points: Points) -> Points:
        return np.asarray((points + 0.5) * self.step - 0.5 + self.origin, float)

    def to_view(self, points: Points | tuple[int, ...]) -> Points:
        return np.asarray((np.array(points) - self.origin + 0.5) / self.step - 0.5, float)

    def pixel(self, points: Points | tuple[int, ...], view: Grid) -> Grid:
        """The (x, y) of the view's nearest pixel to each of the picture's points."""
        return np.asarray(self.to_view(points).round().astype(int).clip(0, np.array(view.shape[1::-1]) - 1))
