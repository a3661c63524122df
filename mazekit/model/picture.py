"""What a maze remembers of the picture that it was read from."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from mazekit.model.route import Route
from mazekit.model.squares import Mask, Square


class Picture(Protocol):
    """The picture that a maze was read from. Pixels are (x, y) from 0, as a viewer shows them."""

    @property
    def lattice(self) -> bool:
        """Whether the walls lie on a square grid. If not, the maze was traced."""

    @property
    def plain(self) -> bool:
        """Whether it is one pixel a square and holds nothing that the maze does not."""

    @property
    def corridor(self) -> float:
        """The usual width of a corridor, in pixels."""

    def pixels(self) -> NDArray[np.uint8]:
        """The picture as an RGB array."""

    def polyline(self, route: Route) -> NDArray[np.float64]:
        """A route as (x, y) points down the middle of the corridors."""

    def centres(self, squares: NDArray[np.int64]) -> NDArray[np.float64]:
        """The (x, y) of each (row, col)."""

    def square_at(self, point: tuple[int, ...]) -> Square:
        """The square that holds a pixel; for a pixel outside the maze, one that may be outside the grid."""

    def cover(self, squares: Mask) -> Mask:
        """The pixels that these squares cover."""


class Page(Protocol):
    """The page of a document that a maze was read from."""

    @property
    def number(self) -> int:
        """From 1."""

    @property
    def document(self) -> bytes:
        """The whole file."""

    def pdf(self) -> bytes:
        """The whole file as a PDF, with every page."""
