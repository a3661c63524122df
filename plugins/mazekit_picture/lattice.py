"""Stage 6: a reading of a lattice, trimmed to the maze and checked against the pixels."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from mazekit import Mask, Maze, count_regions, gaps
from mazekit_picture import plausible
from mazekit_picture.arrays import Grid, Points
from mazekit_picture.locate import Region
from mazekit_picture.marks import PAINT, VIVID, Paint, sort_paints, with_marks
from mazekit_picture.sampling import Squares, sample
from mazekit_picture.view import Values, View, centres

Box = tuple[slice, slice]

_OUTER_WALL = 0.6  # the share of wall that makes a line the maze's border
_CLUTTER = 0.2  # beyond the border, less than this share of the squares is ink
_BARE_POSTS = 0.2  # the most posts with no wall, in a lattice that is not too fine
_STRAYS = 0.02  # the share of cells that may have ink in them that the walls do not explain
_LEAST_MERIT = 1.65
_BLURRED = 6  # pixels a period; a finer lattice is believed only if it is perfectly regular
_SOLID = 0.75  # blocks that cover more than this are the gaps between thin lines
_SOLID_CELLS = 0.15  # with more, thin walls are really the two edges of thick ones
_FINE_LINE = 0.36
_SPOT = 0.05  # the least share of a square that a mark covers
_TINT = 0.6  # and the least that a pale colour does, if it is not to be taken for noise


@dataclass(frozen=True)
class Reading:
    view: View
    squares: Squares
    box: Box  # the maze's part of the squares

    @cached_property
    def walls(self) -> Mask:
        return self.squares.walls[self.box]

    @cached_property
    def doubts(self) -> Mask:
        """The squares where the reading and the pixels disagree."""
        strays = self.squares.strays[self.box]
        cells = strays[1::2, 1::2].size  # a blot is harmless only where it has cut nothing off
        excused = strays.sum() <= _STRAYS * cells + (cells >= 25) and count_regions(self.walls) == 1
        return self.squares.doubts[self.box] | (strays & (not excused))

    @cached_property
    def is_maze(self) -> bool:
        if min(self.walls.shape) < 5 or self._is_part_of_more() or _is_frame(self.walls):
            return False
        if (self.view.ink.photo or not self.view.mesh.rigid) and not self._is_enclosed(_OUTER_WALL):
            return False
        if self.view.ink.coloured and not (self.squares.thin and max(self.view.mesh.widths) < _FINE_LINE):
            return False  # a broader coloured wall could not be told from a mark or a drawn route
        if self._has_marks_on_posts():
            return False
        if self.merit < _LEAST_MERIT or (not self.view.mesh.rigid and self.view.mesh.period < _BLURRED):
            return False
        if self.squares.thin:
            return (
                self.walls[1::2, 1::2].mean() < _SOLID_CELLS
                and _is_coarse_enough(self.walls)
                and plausible.is_maze(self.walls)
            )
        has_ends = len(gaps(self.walls)) == 2 or int(self.view.ink.paint.max()) > PAINT
        return (
            self.walls.mean() < _SOLID and plausible.is_narrow(self.walls) and plausible.is_maze(self.walls, has_ends)
        )

    @cached_property
    def merit(self) -> float:
        """Less where the outer wall is really the page, or walls are wider than corridors: signs of a negative."""
        thick = min(self.view.mesh.widths) > 0.6
        merit = plausible.merit(self.walls, self.view.ink.light) - 0.6 * self._has_margin - 0.3 * thick
        drawn = self._is_lines or not (self._has_margin or self._fills_picture)  # so a corridor all round is real
        return merit + 0.5 * (drawn and plausible.is_ringed(self.walls))

    @property
    def _fills_picture(self) -> bool:
        spans = np.ptp(self.corners[[0, 0, -1, -1], [0, -1, -1, 0]], axis=0)
        return bool((spans + self.view.mesh.period / 2 > self.view.ink.level.shape[::-1]).all())

    @property
    def _is_lines(self) -> bool:
        """Walls that are thinner than the corridors are not those of a negative."""
        return self.squares.thin and max(self.view.mesh.widths) < 0.45

    @cached_property
    def _has_margin(self) -> bool:
        """Whether the ink goes on beyond the outer wall, or stops short, on most sides."""
        edges = [cuts[[part.start, part.stop]] for cuts, part in zip(self.squares.cuts, self.box, strict=True)]
        if self.walls[1:-1, 1:-1].size and plausible.closure(self.walls[1:-1, 1:-1]) > plausible.CLOSED:
            return True
        return not self._is_lines and bool((np.abs(np.array(edges) - self.view.mesh.extent) > 0.2).sum() > 2)

    @property
    def is_convincing(self) -> bool:
        """Whether no other reading need be tried."""
        return self._is_enclosed(0.7) and self.merit > (2.3 if self._is_lines else 2.85)

    @property
    def is_exact(self) -> bool:
        """Whether this is surely a drawing on this lattice, and any doubts are about its walls and not just blots."""
        return self.view.mesh.rigid and self.is_convincing and bool(self.squares.doubts[self.box].any())

    def _is_enclosed(self, least: float) -> bool:
        return min(self._side_closures) >= least and len(gaps(self.walls)) <= plausible.FEW_GAPS

    @cached_property
    def corners(self) -> Points:
        """The (x, y) of the corners of the maze's squares."""
        rows, cols = (cuts[part.start : part.stop + 1] for cuts, part in zip(self.squares.cuts, self.box, strict=True))
        return _between(_between(self.view.mesh.nodes, rows).swapaxes(0, 1), cols).swapaxes(0, 1)

    def maze(self) -> Maze:
        return with_marks(self.walls, self._paints() if (self.view.ink.paint > PAINT).any() else [])

    @property
    def _side_closures(self) -> list[float]:
        part = np.s_[1::2] if self.squares.thin else np.s_[:]
        return [
            float(side[part].mean()) for side in (self.walls[0], self.walls[-1], self.walls[:, 0], self.walls[:, -1])
        ]

    def _has_marks_on_posts(self) -> bool:
        """Marks on the lines and in no cell show that the lines are the corridors."""
        if not self._is_lines or self.view.ink.coloured or self.view.ink.paint.max() <= VIVID:
            return False
        paint, (rows, cols) = (
            self.view.of(self.view.ink.paint),
            (
                at[part.start : part.stop + 1]
                for at, part in zip(self.view.mesh.lines, self.view.mesh.cells, strict=True)
            ),
        )
        posts, cells = (
            self.view.patches(paint, *at, 0.1, 0.1) > VIVID for at in ((rows, cols), (centres(rows), centres(cols)))
        )
        return bool(0 < posts.all(axis=(2, 3)).sum() <= 2 and not cells.any())

    def _is_part_of_more(self) -> bool:
        """Whether the walls go on beyond a side that is not closed."""
        (rows, cols), drawn = self.box, _drawn(self.squares)
        beyond = (
            drawn[rows.start - 1, cols],
            drawn[rows.stop, cols],
            drawn[rows, cols.start - 1],
            drawn[rows, cols.stop],
        )
        least = _CLUTTER / 2 if self.squares.thin else _CLUTTER
        return any(
            side < plausible.CLOSED and least < line.mean() < plausible.CLOSED
            for side, line in zip(self._side_closures, beyond, strict=True)
        )

    def _paints(self) -> list[Paint]:
        """The colours in the squares. A mark just outside a gap counts as in it."""
        ink, view = self.view.ink, self.view
        paint = view.of(ink.paint)
        painted: Grid = (paint > PAINT).view(np.uint8)
        if ink.coloured:
            painted = cv2.morphologyEx(
                painted, cv2.MORPH_OPEN, np.ones((round(view.size * (max(view.mesh.widths) + 0.15)),) * 2)
            )
        cuts = [cuts[part.start : part.stop + 1] for cuts, part in zip(self.squares.cuts, self.box, strict=True)]
        spans = [_spans(axis, view.size, outside=self.squares.thin) for axis in cuts]
        counts, areas = _sums(painted, *spans), np.outer(*(np.diff(span, axis=0)[0] for span in spans))
        colours = _sums(view.of(ink.colours) * painted[..., None], *spans) / np.maximum(counts, 1)[..., None]
        vivid = _sums(painted & (paint > VIVID), *spans)
        least = np.maximum(np.minimum(_SPOT * areas, areas**0.5 / 2), 2)  # a hairline across it is enough
        marked = ((vivid >= least) | (counts > _TINT * areas)) & ~self.walls
        paints = sort_paints(colours.astype(np.uint8), marked, counts > 0.8 * areas) if marked.any() else []
        return [_joined(each, self.walls) for each in paints] if self.squares.thin else paints


def read_lattice(view: View, region: Region) -> Reading:
    squares = sample(view, region.strokes)
    return Reading(view, squares, _trimmed(squares, view))


def _trimmed(squares: Squares, view: View) -> Box:
    """The squares that the frame covers, less any clutter outside the outer wall, or margin in the walls' colour."""
    spans, exact = [], True
    for cuts, (first, last) in zip(squares.cuts, view.mesh.extent, strict=True):
        if squares.thin:
            spans.append([2 * int(np.ceil(first - 0.45)), 2 * int(np.floor(last + 0.45)) + 1])
        else:
            start, stop = (np.array([first, last]) - cuts[0]) / (cuts[1] - cuts[0])
            spans.append([int(start + 0.65), int(stop + 0.65)])
            exact &= max(abs(start - round(start)), abs(stop - round(stop))) < 0.15
    step = 2 if squares.thin else 1
    for axis in 0, 1, 0:
        for backwards in False, True:
            part = np.s_[slice(*spans[0]), slice(*spans[1])]
            walls, drawn = (
                np.moveaxis(grid[part], axis, 0)[:: -1 if backwards else 1] for grid in (squares.walls, _drawn(squares))
            )
            if not walls.size:
                break
            count = _clutter(drawn, step) or (
                _margin(walls, step) if squares.thin or view.ink.light or not exact else 0
            )
            spans[axis][backwards] += -count if backwards else count
    inner = [slice(first + 2, last - 2) for first, last in spans]
    if view.ink.photo and squares.thin and _is_paper_edge(squares.walls[slice(*spans[0]), slice(*spans[1])]):
        return inner[0], inner[1]
    return slice(*spans[0]), slice(*spans[1])


def _is_paper_edge(walls: Mask) -> bool:
    """Whether the outermost line touches no wall, and runs round a whole outer wall."""
    return (
        min(walls.shape) > 10
        and not plausible.closure(walls[1:-1, 1:-1])
        and plausible.closure(walls[2:-2, 2:-2]) > 0.9
    )


def _drawn(squares: Squares) -> Mask:
    """The walls without the posts, which a thin lattice has whether they are drawn or not."""
    drawn = squares.walls.copy()
    if squares.thin:
        drawn[::2, ::2] = False
    return drawn


def _clutter(drawn: Mask, step: int) -> int:
    """How many rows come before the outer wall, if they hold next to nothing."""
    shares = drawn.mean(axis=1) * step
    border = next((row for row in range(0, len(drawn) // 2, step) if shares[row] > _OUTER_WALL), 0)
    return border if border and shares[:border].mean() < _CLUTTER else 0


def _margin(walls: Mask, step: int) -> int:
    """How many rows of nearly solid wall come before the outer wall."""
    floor = (~walls).sum(axis=1)
    corridors = np.flatnonzero(floor > max(1, _CLUTTER * floor.max()))
    return max(0, int(corridors[0]) - 1) // step * step if len(corridors) else 0


def _is_frame(walls: Mask) -> bool:
    """Whether the outer wall stands well clear of all the others, so that a route could go round them."""
    return min(walls.shape) > 10 and all(
        plausible.closure(inner) < 0.03 for inner in (walls[1:-1, 1:-1], walls[3:-3, 3:-3])
    )


def _is_coarse_enough(walls: Mask) -> bool:
    """A lattice that is too fine has posts that no wall touches, or every second line nearly empty."""
    touched = walls[1:-2:2, 2:-1:2] | walls[3::2, 2:-1:2] | walls[2:-1:2, 1:-2:2] | walls[2:-1:2, 3::2]
    for lines in walls[2:-1:2, 1::2], walls[1::2, 2:-1:2].T:
        if len(lines) >= 7 and min(shares := (lines[::2].mean(), lines[1::2].mean())) < 0.25 * max(shares):
            return False
    quarters = [~touched[row::2, col::2] for row in (0, 1) for col in (0, 1)]
    if min(touched.shape) >= 7 and max(bare := [part.mean() for part in quarters]) > 0.75 * _BARE_POSTS + 4 * np.median(
        bare
    ):
        return False
    return bool((~touched).sum() <= _BARE_POSTS * touched.size + 2)


def _between(points: Points, at: Values) -> Points:
    below = np.clip(at.astype(int), 0, len(points) - 2)
    return np.asarray(points[below] + (points[below + 1] - points[below]) * (at - below)[:, None, None], np.float32)


def _spans(cuts: Values, size: int, outside: bool) -> Grid:
    """The first and last samples of the middle of each square. The outermost may reach beyond the maze."""
    half = np.diff(cuts) * 0.38
    edges = np.array([centres(cuts) - half, centres(cuts) + half])
    if outside:
        edges[0, 0], edges[1, -1] = cuts[0] - 0.8, cuts[-1] + 0.8
    first, last = np.round((edges + 0.5) * size).astype(int)
    return np.array([first, np.maximum(last, first + 1)]).clip(0)


def _sums(image: Grid, rows: Grid, cols: Grid) -> Grid:
    bands = np.add.reduceat(image, rows.T.reshape(-1).clip(max=len(image) - 1), axis=0, dtype=np.int32)[::2]
    return np.add.reduceat(bands, cols.T.reshape(-1).clip(max=image.shape[1] - 1), axis=1)[:, ::2]


def _joined(paint: Paint, walls: Mask) -> Paint:
    """A dotted or dashed route is one line, whichever of its squares the dots miss."""
    squares = paint.squares.copy()
    padded = np.pad(squares, 1)
    above, below, left, right = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
    squares |= (
        (above.view(np.uint8) + below + left + right >= 2)
        & ~walls
        & ((above & below) | (left & right) | (np.indices(walls.shape).prod(axis=0) % 2 == 1))
    )
    return Paint(paint.colour, squares)
