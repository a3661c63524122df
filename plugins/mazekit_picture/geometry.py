"""How the squares of a maze lie on its picture. Each class here is a `mazekit.Picture`."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mazekit import EndsError, Mask, Route, Square
from mazekit_picture.original import Original, Pixels

Line = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class BlockPicture:
    """A whole block of pixels to a square."""

    original: Original
    shape: tuple[int, ...]  # of the picture
    corridor: int
    origin: tuple[int, int]  # the (x, y) where the first square begins
    plain: bool
    lattice = True

    def pixels(self) -> Pixels:
        return self.original.pixels()

    def polyline(self, route: Route) -> Line:
        return np.asarray((route.corners[:, ::-1] + 0.5) * self.corridor - 0.5 + self.origin, float)

    def cover(self, squares: Mask) -> Mask:
        covered, blocks = np.zeros(self.shape[:2], bool), squares.repeat(self.corridor, 0).repeat(self.corridor, 1)
        covered[self.origin[1] :, self.origin[0] :][: len(blocks), : blocks.shape[1]] = blocks
        return covered

    def square_at(self, point: tuple[int, ...], walls: Mask) -> Square:
        """The floor square at a pixel, or else the nearest."""
        col, row = np.clip((np.array(point) - self.origin) // self.corridor, 0, np.array(walls.shape[::-1]) - 1)
        for reach in (1 << power for power in range(32)):
            top, left = max(0, row - reach), max(0, col - reach)
            near = np.argwhere(~walls[top : row + reach + 1, left : col + reach + 1]) + np.array([top, left])
            if len(near):
                offsets = (near[:, ::-1] + 0.5) * self.corridor + self.origin - 0.5 - point
                return _square(near[(offsets**2).sum(axis=1).argmin()])
        raise EndsError("the maze has no floor")


@dataclass(frozen=True, eq=False)
class MeshPicture:
    """Squares of any shape, given by their corners."""

    original: Original
    shape: tuple[int, ...]
    corners: NDArray[np.float32]  # (x, y), by row and column
    lattice = True
    plain = False

    @cached_property
    def quads(self) -> NDArray[np.float32]:
        corners = self.corners
        return np.stack([corners[:-1, :-1], corners[:-1, 1:], corners[1:, 1:], corners[1:, :-1]], axis=2)

    @property
    def corridor(self) -> float:
        cells = self.quads[1::2, 1::2]
        return float(min(np.median(np.linalg.norm(cells[:, :, side] - cells[:, :, 0], axis=2)) for side in (1, 3)))

    def pixels(self) -> Pixels:
        return self.original.pixels()

    def polyline(self, route: Route) -> Line:
        """Through the centre of each square, less those that lie in a straight line."""
        import cv2

        points = self.quads[tuple(route.squares.T)].mean(axis=1)
        line = cv2.approxPolyDP(points[:, None], min(0.5, self.corridor / 8), False).reshape(-1, 2)
        return np.asarray(line if len(line) > 1 else points[[0, -1]], float)

    def cover(self, squares: Mask) -> Mask:
        import cv2

        covered = np.zeros(self.shape[:2], np.uint8)
        for quad in (self.quads[squares] * 16).round().astype(np.int32):
            cv2.fillConvexPoly(covered, quad, 1, shift=4)
        return covered.view(bool)

    def square_at(self, point: tuple[int, ...], walls: Mask) -> Square:
        """The floor square at a pixel, or else the nearest."""
        import cv2

        floor = np.argwhere(~walls)
        near = floor[np.argsort(((self.quads[~walls].mean(axis=1) - point) ** 2).sum(axis=1))[:9]]
        depths = [cv2.pointPolygonTest(self.quads[row, col], tuple(map(float, point)), True) for row, col in near]
        return _square(near[np.argmax(depths)])


def _square(place: NDArray[np.int64]) -> Square:
    return int(place[0]), int(place[1])
