"""One way to see a maze on a screen."""

from typing import NamedTuple

from mazekit import Mask
from mazekit_picture.arrays import Grid, Points
from mazekit_picture.typed.boxes import Box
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

    def part(self, box: Box) -> "Layout":
        numbers, walls, doubts = (each[box] for each in (self.numbers, self.walls, self.doubts))
        return self._replace(xs=self.xs[box[1]], ys=self.ys[box[0]], numbers=numbers, walls=walls, doubts=doubts)
