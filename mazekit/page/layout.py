"""Where a maze's squares lie on the page's canvas, whose units are its picture's pixels, or else its squares."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mazekit import EndsError, Maze, Route, Square, is_thin

Point = tuple[float, float]

_THIN = 0.8  # corridors from a cell's middle to its wall's, under which the walls are lines and not blocks
_MOST_POINTS = 100_000  # in the line of a route


@dataclass(frozen=True)
class Layout:
    maze: Maze

    @property
    def corridor(self) -> float:
        return self.maze.picture.corridor if self.maze.picture else 1

    def centres(self, squares: Iterable[Square]) -> NDArray[np.float64]:
        array = np.array(list(squares), np.int64).reshape(-1, 2)
        return self.maze.picture.centres(array) if self.maze.picture else array[:, ::-1].astype(float)

    def line(self, route: Route) -> NDArray[np.float64]:
        points = self.maze.picture.polyline(route) if self.maze.picture else route.corners[:, ::-1].astype(float)
        return np.vstack([points[: -1 : len(points) // _MOST_POINTS + 1], points[-1]])

    def square_at(self, point: Point) -> Square:
        x, y = round(point[0]), round(point[1])
        row, col = self.maze.picture.square_at((x, y)) if self.maze.picture else (y, x)
        return min(max(row, 0), self.maze.rows - 1), min(max(col, 0), self.maze.cols - 1)

    def floor_at(self, point: Point) -> Square:
        """The floor square there, or else the nearest."""
        row, col = self.square_at(point)
        if not self.maze.walls[row, col]:
            return row, col
        for reach in (2 << power for power in range(max(self.maze.shape).bit_length())):
            top, left = max(0, row - reach), max(0, col - reach)
            near = np.argwhere(~self.maze.walls[top : row + reach + 1, left : col + reach + 1]).tolist()
            if near:
                return self._nearest([(top + down, left + right) for down, right in near], point)
        raise EndsError("the maze has no floor")

    def wall_place_at(self, point: Point) -> Square:
        """The square that a click means. A thin wall is hard to hit, so there it is the nearest side of a cell."""
        row, col = self.square_at(point)
        if (row + col) % 2 or not is_thin(self.maze.walls):
            return row, col
        beside = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
        side = self._nearest([(r, c) for r, c in beside if 0 <= r < self.maze.rows and 0 <= c < self.maze.cols], point)
        cell, wall = self.centres([(1, 1), (1, 2)])
        return side if np.linalg.norm(cell - wall) < _THIN * self.corridor else (row, col)

    def stroke(self, points: Iterable[Point]) -> set[Square]:
        """The squares along a drawn line, each side by side with the next."""
        corners = [self.square_at(point) for point in points]
        squares = set(corners)
        for one, other in pairwise(corners):
            along = np.linspace(one, other, np.abs(np.subtract(one, other)).max() + 1).round().astype(int).tolist()
            for (row, col), (next_row, _) in pairwise(along):
                squares |= {(row, col), (next_row, col)}
        return squares

    def _nearest(self, squares: list[Square], point: Point) -> Square:
        return squares[int(np.linalg.norm(self.centres(squares) - point, axis=1).argmin())]
