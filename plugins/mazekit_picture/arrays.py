"""Names for the arrays that the stages pass on. OpenCV's stubs do not keep a dtype, so these do not state one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[Any]  # a value or a colour for each pixel; a byte, unless said otherwise
Pixels = NDArray[np.uint8]  # RGB
Points = NDArray[Any]  # (x, y) along the last axis
Window = tuple[slice, slice]  # of rows and of columns


def fits_a_screen(pixels: Grid) -> bool:
    """The styles that only programs draw are not sought in a larger picture, which saves a photo much time."""
    return pixels[..., 0].size <= 4_000_000


def square(side: float) -> Grid:
    """A kernel for erosion and dilation."""
    return np.ones((max(1, round(side)),) * 2, np.uint8)


def unit(vectors: Grid) -> Grid:
    """Each of length 1, or 0 if it has none."""
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6))


def sides(grid: Grid) -> tuple[Grid, ...]:
    """Views of its top, bottom, left and right."""
    return grid[0], grid[-1], grid[:, 0], grid[:, -1]


def outermost(shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """Which squares lie on a grid's border."""
    is_outer = np.ones(shape, bool)
    is_outer[1:-1, 1:-1] = False
    return is_outer


def run_starts(rows: Grid) -> Grid:
    """The number of the first in each run of like rows."""
    return np.flatnonzero(np.append(True, (rows[1:] != rows[:-1]).any(axis=1)))


def quads_of(corners: Points) -> Points:
    """The four corners of each square of a mesh, clockwise."""
    return np.stack([corners[:-1, :-1], corners[:-1, 1:], corners[1:, 1:], corners[1:, :-1]], axis=2)


def divided(box: Points, shape: tuple[int, ...]) -> Points:
    """The corners of so many rows and columns of even squares, between two opposite corners."""
    (left, top), (right, bottom) = box
    return np.dstack(np.meshgrid(np.linspace(left, right, shape[1] + 1), np.linspace(top, bottom, shape[0] + 1)))


def runs(is_in: Grid) -> list[slice]:
    """The spans over which it is true."""
    return [slice(*each) for each in np.flatnonzero(np.diff(is_in, prepend=False, append=False)).reshape(-1, 2)]
