"""Stage 6: one reading of a lattice: whether the pixels bear it out, and how much it is like a maze."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazekit import Mask, Maze, count_regions, gaps
from mazekit_picture import plausible
from mazekit_picture.arrays import Points
from mazekit_picture.locate import Region
from mazekit_picture.marks import PAINT, VIVID, with_marks
from mazekit_picture.paints import paints_in
from mazekit_picture.sampling import Squares, sample
from mazekit_picture.trim import CLUTTER, OUTER_WALL, Box, trimmed
from mazekit_picture.view import Values, View, centres

_STRAYS = 0.02  # the share of cells that may have ink in them that the walls do not explain
_BLURRED = 6  # pixels a period; a finer lattice is believed only if it is perfectly regular
_SOLID = 0.75  # blocks that cover more than this are the gaps between thin lines
_SOLID_CELLS = 0.15  # with more, thin walls are really the two edges of thick ones
_EDGE = 60  # and so are walls with cells this different in shade on their two sides
_OVERHANG = 0.2  # periods by which the ink may miss the edge of the outer wall

# Widths of ink, in periods.
_FINE_LINE = 0.36  # a broader coloured wall could not be told from a mark or a drawn route
_LINE, _THICK = 0.45, 0.6  # narrower than a corridor; and wider

# On the scale of plausible.merit.
_MARGIN_COST, _THICK_COST = 0.6, 0.3
_LEAST_MERIT = 1.65
_CONVINCING_LINES, _CONVINCING_BLOCKS = 2.3, 2.85  # blocks need more, as their negative may be a maze too


@dataclass(frozen=True)
class Reading:
    view: View
    squares: Squares
    box: Box  # the maze's part of the squares

    @cached_property
    def walls(self) -> Mask:
        return self.squares.walls[self.box]

    @cached_property
    def corners(self) -> Points:
        """The (x, y) of the corners of the maze's squares."""
        rows, cols = self._cuts
        return _between(_between(self.view.mesh.nodes, rows).swapaxes(0, 1), cols).swapaxes(0, 1)

    @property
    def outline(self) -> Points:
        return self.corners[[0, 0, -1, -1], [0, -1, -1, 0]]

    def maze(self) -> Maze:
        return with_marks(self.walls, paints_in(self.view, self.walls, self._cuts, self.squares.thin))

    @cached_property
    def doubts(self) -> Mask:
        """The squares where the reading and the pixels disagree."""
        strays = self.squares.strays[self.box]
        cells = strays[1::2, 1::2].size  # a blot is harmless only where it has cut nothing off
        excused = strays.sum() <= _STRAYS * cells + (cells >= 25) and count_regions(self.walls) == 1
        return self.squares.doubts[self.box] | (strays & (not excused))

    @cached_property
    def is_maze(self) -> bool:
        ink, mesh = self.view.ink, self.view.mesh
        if min(self.walls.shape) < 5 or self._is_part_of_more() or plausible.is_framed(self.walls):
            return False
        if (ink.photo or not mesh.rigid) and not self._is_enclosed(OUTER_WALL):
            return False
        if self.merit < _LEAST_MERIT or (not mesh.rigid and mesh.period < _BLURRED):
            return False
        return self._is_thin_maze() if self.squares.thin else self._is_block_maze()

    @cached_property
    def merit(self) -> float:
        """Less where the outer wall is really the page, or walls are wider than corridors: signs of a negative."""
        drawn = self._is_lines or not (self.has_margin or self._fills_picture)
        costs = _MARGIN_COST * self.has_margin + _THICK_COST * (min(self.view.mesh.widths) > _THICK)
        return plausible.merit(self.walls, self.view.ink.light, drawn) - costs

    @property
    def is_convincing(self) -> bool:
        """Whether no other reading need be tried."""
        return self._is_enclosed(0.7) and self.merit > (_CONVINCING_LINES if self._is_lines else _CONVINCING_BLOCKS)

    @property
    def is_exact(self) -> bool:
        """Whether this is surely a drawing on this lattice, and any doubts are about its walls and not just blots."""
        return self.view.mesh.rigid and self.is_convincing and bool(self.squares.doubts[self.box].any())

    def loses_walls_of(self, other: "Reading") -> bool:
        """Whether it has floor where another convincing reading of the same lattice plainly saw a wall."""
        alike = other.walls.shape == self.walls.shape and other.view.ink.light == self.view.ink.light
        if not (alike and other.is_convincing and (other.walls == self.walls).mean() > 0.98):
            return False
        return bool((other.walls & ~other.doubts & ~self.walls).any())

    def _is_thin_maze(self) -> bool:
        if self.view.ink.coloured and max(self.view.mesh.widths) > _FINE_LINE:
            return False
        if self.walls[1::2, 1::2].mean() > _SOLID_CELLS or not plausible.is_coarse_enough(self.walls):
            return False
        return plausible.is_maze(self.walls) and not (self._has_marks_on_posts() or self._walls_are_edges())

    def _is_block_maze(self) -> bool:
        alternating, odd = max(self.view.mesh.widths) > _FINE_LINE, all(side % 2 for side in self.walls.shape)
        if alternating and not odd and (self.has_margin or plausible.is_ringed(self.walls)):
            return False  # the margin has taken or added a line
        if self.view.ink.coloured or self.walls.mean() > _SOLID or not plausible.is_narrow(self.walls):
            return False
        return plausible.is_maze(
            self.walls, has_ends=len(gaps(self.walls)) == 2 or int(self.view.ink.paint.max()) > PAINT
        )

    def _has_marks_on_posts(self) -> bool:
        """Marks on the lines and in no cell show that the lines are the corridors."""
        if not self._is_lines or self.view.ink.paint.max() <= VIVID:
            return False
        paint, (rows, cols) = self.view.of(self.view.ink.paint), map(centres, self._cuts)
        posts, cells = (self.view.patches(paint, rows[at::2], cols[at::2], 0.1, 0.1) > VIVID for at in (0, 1))
        return bool(0 < posts.all(axis=(2, 3)).sum() <= 2 and not cells.any())

    def _walls_are_edges(self) -> bool:
        """Where two opposite colours meet they pass through grey, which can look like a line of ink."""
        if self.view.ink.paint.max() <= PAINT:
            return False
        rows, cols = (centres(cuts)[1::2] for cuts in self._cuts)
        shades = self.view.patches(self.view.of(self.view.ink.raw), rows, cols, 0.1, 0.1).mean(axis=(2, 3))
        steps = np.diff(shades, axis=0)[self.walls[2:-1:2, 1::2]], np.diff(shades, axis=1)[self.walls[1::2, 2:-1:2]]
        return bool((np.abs(np.concatenate(steps)) > _EDGE).sum() > 0.8 * sum(map(len, steps)))

    def _is_part_of_more(self) -> bool:
        """Whether the walls go on beyond a side that is not closed."""
        (rows, cols), drawn = self.box, self.squares.drawn
        beyond = (
            drawn[rows.start - 1, cols],
            drawn[rows.stop, cols],
            drawn[rows, cols.start - 1],
            drawn[rows, cols.stop],
        )
        least, sides = CLUTTER / (1 + self.squares.thin), zip(self._side_closures, beyond, strict=True)
        return any(side < plausible.CLOSED and least < line.mean() < plausible.CLOSED for side, line in sides)

    def _is_enclosed(self, least: float) -> bool:
        return min(self._side_closures) >= least and len(gaps(self.walls)) <= plausible.FEW_GAPS

    @property
    def _side_closures(self) -> list[float]:
        sides = self.walls[0], self.walls[-1], self.walls[:, 0], self.walls[:, -1]
        return [float((side[1::2] if self.squares.thin else side).mean()) for side in sides]

    @property
    def _cuts(self) -> list[Values]:
        return [cuts[part.start : part.stop + 1] for cuts, part in zip(self.squares.cuts, self.box, strict=True)]

    @property
    def _is_lines(self) -> bool:
        """Walls that are thinner than the corridors are not those of a negative."""
        return self.squares.thin and max(self.view.mesh.widths) < _LINE

    @cached_property
    def has_margin(self) -> bool:
        """Whether the outer wall is two squares thick, or the ink misses its edge on most sides."""
        if plausible.closure(self.walls[1:-1, 1:-1]) > plausible.CLOSED:
            return True
        missed = np.abs([cuts[[0, -1]] for cuts in self._cuts] - self.view.mesh.extent) > _OVERHANG
        return not self._is_lines and bool(missed.sum() > 2)

    @property
    def _fills_picture(self) -> bool:
        return bool((np.ptp(self.outline, axis=0) + self.view.mesh.period / 2 > self.view.ink.level.shape[::-1]).all())


def read_lattice(view: View, region: Region) -> Reading:
    squares = sample(view, region.strokes)
    return Reading(view, squares, trimmed(squares, view))


def _between(points: Points, at: Values) -> Points:
    below = np.clip(at.astype(int), 0, len(points) - 2)
    return np.asarray(points[below] + (points[below + 1] - points[below]) * (at - below)[:, None, None], np.float32)
