"""One way to see a maze on a screen."""

from typing import NamedTuple

import numpy as np

from mazekit import Mask
from mazekit_picture import trust
from mazekit_picture.arrays import Grid, Points, Window
from mazekit_picture.typed.screen import Screen


class Layout(NamedTuple):
    """Its characters, by line and column. In line art, each post, wall and cell counts as one."""

    screen: Screen
    xs: Grid  # their middles
    ys: Grid
    size: Points  # within which one lies
    numbers: Grid  # of their symbols
    walls: Mask
    doubts: Mask
    is_tiled: bool = False  # the walls' symbol is a solid block, as a drawn board's is too
    is_line_art: bool = False

    @property
    def has_page_for_wall(self) -> bool:
        """Whether its last line is all of a piece, though its inner walls are tiles with a seam between them."""
        pixels, is_pair = self.screen.pixels, self.walls[:, 1:] & self.walls[:, :-1]
        rows = self.ys.astype(int).clip(0, len(pixels) - 1)
        cols = np.linspace(self.xs[:-1], self.xs[1:], 32).astype(int).clip(0, pixels.shape[1] - 1)
        has_seam = is_pair & (np.ptp(pixels[rows][:, cols], axis=1).max(axis=2) > self.screen.contrast / 4)
        inner = trust.drawn_box(~self.walls[:, 1:] & ~self.walls[:, :-1])
        return bool(has_seam[-1].mean() < 0.25 and has_seam[inner].sum() > is_pair[inner].sum() / 2)

    def part(self, box: Window) -> "Layout":
        numbers, walls, doubts = (each[box] for each in (self.numbers, self.walls, self.doubts))
        return self._replace(xs=self.xs[box[1]], ys=self.ys[box[0]], numbers=numbers, walls=walls, doubts=doubts)
