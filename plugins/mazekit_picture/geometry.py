"""How the squares of a maze lie on its picture."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazekit import EndsError, Mask, Route, Square
from mazekit_picture.arrays import Grid, Pixels, Points, quads_of
from mazekit_picture.files.original import Original
from mazekit_picture.hints import Hints, Pixel


@dataclass(frozen=True, eq=False)
class Geometry(ABC):
    """A `mazekit.Picture` that can also go from pixels to squares."""

    original: Original
    shape: tuple[int, ...]  # of the picture

    @property
    def lattice(self) -> bool:
        return True

    @property
    def plain(self) -> bool:
        return False

    @property
    @abstractmethod
    def corridor(self) -> float: ...

    @abstractmethod
    def polyline(self, route: Route) -> Points: ...

    @abstractmethod
    def cover(self, squares: Mask) -> Mask: ...

    @abstractmethod
    def centres(self, squares: Grid) -> Points:
        """The (x, y) of each (row, col)."""

    @abstractmethod
    def square_at(self, point: Points | Pixel) -> Square:
        """The square that holds a pixel; for a pixel outside the maze, one that may be outside the grid."""

    def pixels(self) -> Pixels:
        return self.original.pixels()

    def corrected(self, walls: Mask, hints: Hints) -> Mask:
        """With the squares that the user has settled."""
        walls = walls.copy() if hints.corrections else walls
        for pixel, is_wall in hints.corrections:
            walls[tuple(np.clip(self.square_at(pixel), 0, np.array(walls.shape) - 1))] = is_wall
        return walls

    def unsettled(self, doubts: Mask, hints: Hints) -> Mask:
        """Less the squares that the user has settled."""
        return self.corrected(doubts, Hints(floor_px=hints.wall_px + hints.floor_px))

    def floor_at(self, point: Points | Pixel, walls: Mask) -> Square:
        """The floor square at a pixel, or else the nearest."""
        row, col = np.clip(self.square_at(point), 0, np.array(walls.shape) - 1).tolist()
        if not walls[row, col]:
            return row, col
        for reach in (2 << power for power in range(32)):
            top, left = max(0, row - reach), max(0, col - reach)
            near = np.argwhere(~walls[top : row + reach + 1, left : col + reach + 1]) + np.array([top, left])
            if len(near):
                row, col = near[np.linalg.norm(self.centres(near) - point, axis=1).argmin()].tolist()
                return row, col
        raise EndsError("the maze has no floor")


@dataclass(frozen=True, eq=False)
class BlockPicture(Geometry):
    """A whole block of pixels to a square."""

    scale: int
    origin: tuple[int, int]  # the (x, y) where the first square begins
    is_plain: bool

    @property
    def plain(self) -> bool:
        return self.is_plain

    @property
    def corridor(self) -> float:
        return self.scale

    def centres(self, squares: Grid) -> Points:
        return np.asarray((squares[:, ::-1] + 0.5) * self.scale - 0.5 + self.origin, float)

    def square_at(self, point: Points | Pixel) -> Square:
        col, row = ((np.array(point) + 0.5 - self.origin) // self.scale).tolist()
        return int(row), int(col)

    def polyline(self, route: Route) -> Points:
        return self.centres(route.corners)

    def cover(self, squares: Mask) -> Mask:
        covered, blocks = np.zeros(self.shape[:2], bool), squares.repeat(self.scale, 0).repeat(self.scale, 1)
        covered[self.origin[1] :, self.origin[0] :][: len(blocks), : blocks.shape[1]] = blocks
        return covered


@dataclass(frozen=True, eq=False)
class MeshPicture(Geometry):
    """Squares of any shape, given by their corners."""

    corners: Points  # by row and column

    @cached_property
    def quads(self) -> Points:
        return quads_of(self.corners)

    @cached_property
    def corridor(self) -> float:
        cells = self.quads[1::2, 1::2]
        return float(min(np.median(np.linalg.norm(cells[:, :, side] - cells[:, :, 0], axis=2)) for side in (1, 3)))

    def centres(self, squares: Grid) -> Points:
        return np.asarray(self.quads[tuple(squares.T)].mean(axis=1))

    def square_at(self, point: Points | Pixel) -> Square:
        import cv2

        distances = np.linalg.norm(self.corners[:-1, :-1] + self.corners[1:, 1:] - 2 * np.array(point), axis=2)
        near: list[Square] = [
            divmod(index, distances.shape[1]) for index in np.argsort(distances, axis=None)[:9].tolist()
        ]
        return max(near, key=lambda square: cv2.pointPolygonTest(self.quads[square], tuple(map(float, point)), True))

    def holding(self, pixels: tuple[Pixel, ...]) -> Mask:
        """Which squares these lie in, or are nearest to."""
        squares = np.zeros(self.quads.shape[:2], bool)
        for pixel in pixels:
            squares[self.square_at(pixel)] = True
        return squares

    def polyline(self, route: Route) -> Points:
        """Through the centre of each square, less those that lie in a straight line."""
        import cv2

        points = self.centres(route.squares)
        line = cv2.approxPolyDP(points[:, None], min(0.5, self.corridor / 8), False).reshape(-1, 2)
        return np.asarray(line if len(line) > 1 else points[[0, -1]], float)

    def cover(self, squares: Mask) -> Mask:
        import cv2

        covered = np.zeros(self.shape[:2], np.uint8)
        for quad in (self.quads[squares] * 16).round().astype(np.int32):
            cv2.fillConvexPoly(covered, quad, 1, shift=4)
        return covered.view(bool)
