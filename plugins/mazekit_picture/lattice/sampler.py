"""Looks at every square of a mesh in the same way."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid, Points, Window
from mazekit_picture.lattice.mesh import Mesh
from mazekit_picture.lattice.symbols import voted
from mazekit_picture.see.sight import DOUBT, Sight

MIDDLE = 0.3  # how far from a square's centre it is looked at, so that its neighbours' edges do not count
_ALIKE = 0.05  # squares look alike if they differ by less than this share of the contrast between wall and floor


@dataclass(frozen=True)
class Reading:
    chances: Grid  # that each square is wall
    trail: Mask
    tinted: Mask  # the floor that has not its usual colour
    paints: Grid  # the colour of what is drawn in the very middle of each cell
    marks: Mask  # squares whose colour stands out
    plain: Mask  # those that are one common colour all over, and so hold no sign
    misfits: Mask  # squares that, drawn back, are not what was seen
    corners: Points  # of the squares, in the view
    rigid: bool
    lead: float = 1  # the mesh's
    walled_marks: int = 0  # those that are drawn on the walls' colour

    @property
    def walls(self) -> Mask:
        return self.chances > 0.5

    @property
    def cells(self) -> Window:
        """Those of its squares that are not the places of thin walls."""
        return np.s_[:, :] if self.paints.shape[:2] == self.chances.shape else np.s_[1::2, 1::2]

    @property
    def centres(self) -> Points:
        return np.asarray((self.corners[:-1, :-1] + self.corners[1:, 1:]) / 2)

    @property
    def nodes(self) -> Points:
        """The middles of the posts, if the walls are thin."""
        return np.asarray((self.corners[::2, ::2] + self.corners[1::2, 1::2]) / 2)

    @property
    def has_thin_walls(self) -> bool:
        """Whether they are drawn narrower than the corridors, and not as whole blocks."""
        wall, corridor = np.linalg.norm(np.diff(self.corners[0, :3], axis=0), axis=1)
        return bool(wall < 0.9 * corridor)

    @property
    def doubts(self) -> Mask:
        return np.asarray((np.abs(self.chances - 0.5) < 0.5 - DOUBT) | self.misfits)


@dataclass(frozen=True)
class Sampler:
    """Rows and columns count the mesh's lines, and may lie between them."""

    sight: Sight
    mesh: Mesh

    @property
    def lines(self) -> list[Grid]:
        return [np.arange(side, dtype=float) for side in self.mesh.nodes.shape[:2]]

    @property
    def cells(self) -> list[Grid]:
        return [each[:-1] + 0.5 for each in self.lines]

    @property
    def is_exact(self) -> bool:
        """Whether its colours can be trusted. In a photo, a shadow may give a square any colour."""
        return self.mesh.rigid or self.sight.palette.is_flat

    @cached_property
    def tolerance(self) -> float:
        return float(_ALIKE * np.abs(self.sight.palette.contrast).max())

    def patches(
        self, image: Grid, rows: Grid, cols: Grid, half: float | tuple[float, float], clamped: bool = True
    ) -> Grid:
        """Round each (row, col), samples a pixel apart within so many periods: an array by row, col, y and x."""
        down, across = (
            np.linspace(-reach, reach, math.ceil(2 * reach * period) + 1)
            for reach, period in zip(np.broadcast_to(half, 2), self.mesh.periods, strict=True)
        )
        points = self.mesh.points((rows[:, None] + down).ravel(), (cols[:, None] + across).ravel())
        border = cv2.BORDER_REPLICATE if clamped else cv2.BORDER_CONSTANT
        samples = cv2.remap(image, points, None, cv2.INTER_LINEAR, borderMode=border)
        return samples.reshape(len(rows), len(down), len(cols), len(across), *image.shape[2:]).swapaxes(1, 2)

    def middles(self, image: Grid, half: float, clamped: bool = True) -> Grid:
        """The patch round the centre of each cell."""
        rows, cols = self.cells
        return self.patches(image, rows, cols, half, clamped)

    def means(self, image: Grid, half: float, clamped: bool = True) -> Grid:
        """Over the middle of each cell."""
        return np.asarray(self.middles(image, half, clamped).mean(axis=2, dtype=np.float32).mean(axis=2))

    @cached_property
    def samples(self) -> Grid:
        """The pixels in the middle of each cell, clear of its neighbours' edges."""
        return self.middles(self.sight.pixels, MIDDLE)

    @cached_property
    def grounds(self) -> Grid:
        """The colour of each cell, whatever is drawn or written on it."""
        return np.asarray(np.median(self.samples, axis=(2, 3)))

    @cached_property
    def spreads(self) -> Grid:
        """The standard deviation of each channel over the middle of each cell."""
        samples = self.samples.astype(np.float32)
        mean, mean_square = (each.mean(axis=2).mean(axis=2) for each in (samples, samples * samples))  # for speed
        return np.asarray(np.sqrt((mean_square - mean * mean).clip(0)))

    def rims(self) -> Grid:
        """The colour in each cell's corners, which a dot or a sprite leaves bare."""
        corners = self.middles(self.sight.pixels, 0.38)[:, :, [0, -1]][:, :, :, [0, -1]]
        return np.asarray(np.median(corners, axis=(2, 3)))

    def edges(self) -> list[Grid]:
        """For the rows and for the columns, where the picture's two edges lie."""
        middle = [side // 2 for side in self.mesh.nodes.shape[:2]]
        places = self.mesh.nodes[:, middle[1], 1], self.mesh.nodes[middle[0], :, 0]
        edges = self.sight.placement.to_view(np.reshape(self.sight.edges, (2, 2)) - 0.5).T[::-1]
        return [np.interp(*each, left=-np.inf, right=np.inf) for each in zip(edges, places, self.lines, strict=True)]

    def is_even(self, half: float) -> Mask:
        """Which cells are one colour all over their middle."""
        samples = self.middles(self.sight.pixels, half)
        spans = samples.max(axis=2).max(axis=2) - samples.min(axis=2).min(axis=2)
        return np.asarray(spans.max(axis=2) < 4 * self.tolerance)

    def voted(self, wall: Grid, route: Grid, looks: Grid) -> tuple[Grid, Grid]:
        chances = voted(np.column_stack([wall.ravel(), route.ravel()]), looks.reshape(wall.size, -1), self.tolerance)
        return chances[:, 0].reshape(wall.shape), chances[:, 1].reshape(wall.shape)


def cuts(lines: Grid, width: float) -> Grid:
    """Where the walls on these lines begin and end."""
    return np.asarray((lines[:, None] + [-width / 2, width / 2]).ravel())


def spread(cells: Mask) -> Mask:
    """Among the squares of their thin walls."""
    squares = np.zeros(2 * np.array(cells.shape) + 1, bool)
    squares[1::2, 1::2] = cells
    return squares
