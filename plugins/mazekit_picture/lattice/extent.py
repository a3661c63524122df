"""Which rows and columns of a lattice belong to the maze. The outline that was seen may be a cell out on any side.

From a little within that outline, each further row gains for what is maze-like in it, and each side ends where the sum
is greatest. The weights are in units of the network's own vote; docs/pictures.md says how they were fitted.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid
from mazekit_picture.hints import Hints
from mazekit_picture.lattice.mesh import Mesh
from mazekit_picture.lattice.sampler import MIDDLE, Sampler
from mazekit_picture.lattice.slots import Slots
from mazekit_picture.see.sight import DOUBT

_WALLED = 0.7  # the share of wall in an outer wall
_ENCLOSED_GAIN = 1.85  # for blocks that end in such a wall on all four sides
_FLUSH = 0.15  # periods by which a lattice may miss the picture's edge, and still end on it
_DEPTHS = 2, 10  # cells across, from which one row of the outline may be left out, and two
_SAME = 4  # levels within which two colours are one


class _Side(NamedTuple):
    axis: int
    rows: Grid  # or columns: those on which it may end, going outwards
    out: int  # 1 or -1
    span: slice  # of the outline, along it
    room: Grid  # the cells between each row and the picture's edge

    @property
    def lines(self) -> Grid:
        """The one along the outside of each row."""
        return np.asarray(np.maximum(self.rows, self.rows + self.out))

    @property
    def middle(self) -> slice:
        """Its span; a long one without its corners, which may not be the maze's."""
        first, stop = self.span.start, self.span.stop
        return slice(first + 1, stop - 1) if stop - first > 6 else self.span

    def along(self, values: Grid, rows: Grid) -> Grid:
        return np.asarray(values.swapaxes(0, self.axis)[rows])

    def share(self, values: Grid, rows: Grid | None = None) -> Grid:
        """The mean in each row."""
        return np.asarray(self.along(values, self.rows if rows is None else rows)[:, self.middle].mean(axis=1))

    def totals(self, gains: Grid, overrun: float) -> Grid:
        """For ending on each row. The last may lie this far beyond the picture."""
        return np.cumsum(np.where(self.room < -overrun, -99, gains))


def _sides(whole: Sampler, covered: Grid) -> Iterator[_Side]:
    """Round the cells that are mostly `covered`; none unless the mesh goes on beyond them."""
    within = [np.flatnonzero(means > means.max() / 2) for means in (covered.mean(axis=1), covered.mean(axis=0))]
    if any(
        len(each) < 2 or each[0] == 0 or each[-1] == side - 1 for each, side in zip(within, covered.shape, strict=True)
    ):
        return
    for axis, (cells, others, edges) in enumerate(zip(within, within[::-1], whole.edges(), strict=True)):
        depth = int(np.digitize(cells[-1] - cells[0], _DEPTHS))
        for end, out in (0, -1), (-1, 1):
            rows = cells[end] + out * np.arange(-depth, 4)
            rows = rows[(rows >= 0) & (rows < covered.shape[axis])]
            room = (edges[end] - np.maximum(rows, rows + out)) * out
            yield _Side(axis, rows, out, slice(others[0], others[-1] + 1), room)


def _inside(whole: Sampler) -> Grid:
    return whole.means(np.where(whole.sight.body, whole.sight.inside, 0), 0.4, clamped=False)


def _ends(sides: list[_Side], scores: list[Grid]) -> list[int]:
    """The best row for each side."""
    return [int(side.rows[each.argmax()]) for side, each in zip(sides, scores, strict=True)]


def _part(whole: Sampler, sides: list[_Side], scores: list[Grid]) -> Mesh | None:
    runs_on = any(
        each.argmax() == len(each) - 1 and side.room[-1] > 1 for side, each in zip(sides, scores, strict=True)
    )
    if runs_on or not sides:  # as the wing of a shaped maze does
        return None
    top, bottom, left, right = _ends(sides, scores)
    lead = min(np.ptp(np.sort(each)[-2:]) for each in scores)
    return replace(whole.mesh, lead=float(lead)).part([(top, bottom), (left, right)])


def _counted_part(whole: Sampler, sides: list[_Side], scores: list[Grid], hints: Hints) -> Mesh | None:
    """The best that has the cells that the user counted. It is less believed than any other, as they may miscount."""
    options = [dict(zip(side.rows.tolist(), each, strict=True)) for side, each in zip(sides, scores, strict=True)]
    totals = {
        ((top, bottom), (left, right)): options[0][top] + options[1][bottom] + options[2][left] + options[3][right]
        for top, bottom, left, right in product(*options)
        if hints.allows((bottom - top + 1, right - left + 1))
    }
    return replace(whole.mesh, lead=-0.55).part(list(max(totals, key=totals.__getitem__))) if totals else None


def thin_extent(whole: Sampler) -> Mesh | None:
    slots = Slots(whole, upright=False), Slots(whole, upright=True)
    seen, ridges = [each.seen(clamped=False) > 0.5 for each in slots], [each.ridges.mean(axis=2) for each in slots]
    usual = np.median(np.concatenate([ridge[walls] for ridge, walls in zip(ridges, seen, strict=True)] + [np.zeros(1)]))
    # A page's edge is no ridge; but nor is a wall that the picture's edge cuts.
    on_edge = [
        np.abs(lines[:, None] - edges).min(axis=1) < _FLUSH
        for lines, edges in zip(whole.lines, whole.edges(), strict=True)
    ]
    drawn = [seen[axis] & ((ridges[axis] > DOUBT * usual) | np.expand_dims(on_edge[axis], 1 - axis)) for axis in (0, 1)]
    inside, inked = _inside(whole), [each > usual / 2 for each in ridges]
    walled, lined = whole.means(whole.sight.wall, 0.2), [one | other for one, other in zip(inked, seen, strict=True)]

    def scores(side: _Side) -> Grid:
        across = side.along(drawn[1 - side.axis], side.rows)[:, side.span.start : side.span.stop + 1]
        behind = side.along(seen[side.axis], side.lines - side.out)[:, side.span]
        turns_corners = _turns_corners(side, lined)
        is_margin = turns_corners & (behind.sum(axis=1) > _WALLED * (behind.shape[1] - 2))
        is_behind_wall = is_margin | (behind.mean(axis=1) > _WALLED)
        gains = side.share(inside) - 0.4 + 0.2 * across[:, [0, -1]].mean(axis=1)
        gains[across[:, 1:-1].any(axis=1)] += 0.8
        gains[is_behind_wall] -= 0.4
        is_clear = ~on_edge[1 - side.axis][side.span.start : side.span.stop + 1]  # of a window's frame
        if whole.mesh.rigid:  # a bare row is a margin, as even a corridor has ends, unless those lie on that frame
            is_bare = is_behind_wall & ~across[:, is_clear].any(axis=1)
            gains[is_bare & (is_clear[[0, -1]].any() | is_margin)] -= 1
        if whole.sight.palette.is_flat:
            is_floor = side.share(walled) < DOUBT  # as a dark page is not
            is_corridor = _is_walled_round(side, lined) & ~turns_corners
            gains[is_behind_wall & is_floor & is_corridor] = 1.6  # as for a row that is plain to see
        outer_wall = side.share(seen[side.axis], side.lines) ** 2 + side.share(drawn[side.axis], side.lines) ** 2
        outer_wall[(np.abs(side.room) < _FLUSH) & (side.share(inside) > 0.9)] = 2  # it may fall just off the picture
        return np.asarray(side.totals(gains, overrun=0.6) + 0.45 * outer_wall)

    sides = list(_sides(whole, whole.means(whole.sight.body.view(np.uint8), 0.15, clamped=False)))
    totals = [scores(side) for side in sides]
    if sides and _is_cut_short(inked, *_ends(sides, totals)):
        return None
    return _part(whole, sides, totals)


def _is_walled_round(side: _Side, lined: list[Mask]) -> Mask:
    """Which rows are walled all round but for a way in. The network may take a long corridor's wall for a frame."""
    inner, outer = (side.along(lined[side.axis], each)[:, side.span] for each in (side.lines - side.out, side.lines))
    has_ends = side.along(lined[1 - side.axis], side.rows)[:, [side.span.start, side.span.stop]].all(axis=1)
    return np.asarray(has_ends & (outer.mean(axis=1) > _WALLED) & ~inner.all(axis=1))


def _turns_corners(side: _Side, lined: list[Mask]) -> Mask:
    """Which rows are open at both ends, and run on beside the maze, as the margin within a frame does."""
    inner = side.along(lined[side.axis], side.lines - side.out)[:, side.span]
    across, first, last = lined[1 - side.axis].swapaxes(0, side.axis), side.span.start, side.span.stop
    frame = across[:, [first, last]].sum(axis=0).max()  # its longer side, as the other may be off the picture
    runs_on = across[:, [first + 1, last - 1]].sum(axis=0).mean() > _WALLED * frame
    return np.asarray(runs_on & ~inner[:, [0, -1]].any(axis=1))


def _is_cut_short(inked: list[Mask], top: int, bottom: int, left: int, right: int) -> bool:
    """Whether a side has no wall, and those at its two ends run on, as when the network missed a part of the maze."""
    level, upright = inked
    for lines, others, (first, last), (low, high) in (
        (level, upright, (top, bottom), (left, right)),
        (upright.T, level.T, (left, right), (top, bottom)),
    ):
        for line, beyond in (first, others[:first][-2:]), (last + 1, others[last + 1 :][:2]):
            if len(beyond) == 2 and beyond[:, [low, high + 1]].all() and lines[line, low : high + 1].mean() < _WALLED:
                return True
    return False


def block_extent(whole: Sampler, hints: Hints) -> Mesh | None:
    sight, inside = whole.sight, _inside(whole)
    if not (sides := list(_sides(whole, inside))):
        return None
    seen, is_marked = whole.means(sight.wall, MIDDLE), whole.means(sight.signs[..., 0], MIDDLE) > 0.5
    is_known, is_wall_coloured = _like_the_middle(whole, seen, [int(side.rows[0]) for side in sides])
    anywhere, on_wall = [], []
    framed = []  # the share of wall along each side that ends in an unbroken edge
    for side in sides:
        is_wall = side.share((seen > 0.5) | is_wall_coloured) > _WALLED
        has_blocks = side.along(is_wall_coloured, side.rows)[:, side.span].any(axis=1)
        is_behind_wall = np.append(False, is_wall[:-1])
        gains = side.share(inside) - 1.25
        gains += np.select([is_wall & is_behind_wall, is_wall, has_blocks, is_behind_wall], [-0.2, 0.4, 1.15, 0.3])
        gains[side.share(is_known) > 0.5] += 0.7
        gains[side.along(is_marked, side.rows)[:, side.span].any(axis=1)] += 0.3
        gains[side.room < -_FLUSH] -= 0.25
        gains[_is_title_bar(whole, side) & ~has_blocks] -= 1.5
        totals = side.totals(gains, overrun=0.75)
        edges = _edges(whole, side)
        totals[edges[:, side.span].mean(axis=1) > 0.9] += 0.45
        totals[np.abs(side.room) < _FLUSH] += 0.3
        anywhere.append(totals)
        on_wall.append(np.where(is_wall, totals, -99))
        is_last_edge = np.asarray(edges[:-1, side.middle].all(axis=1) & ~edges[1:, side.middle].any(axis=1))
        if (within := on_wall[-1].argmax() - 1) >= 0 and is_last_edge[within]:
            framed.append(side.share(is_wall_coloured)[within])
    is_enclosed = sum(map(max, on_wall)) + _ENCLOSED_GAIN > sum(map(max, anywhere))
    if is_enclosed and len(framed) > 1 and any(framed):  # a frame parts those walls from the page, so it is no wall
        pairs = zip(anywhere, on_wall, strict=True)
        on_wall = [np.where(np.arange(len(each)) < wall.argmax(), each, -99) for each, wall in pairs]
    mesh = _part(whole, sides, on_wall if is_enclosed else anywhere)
    is_miscounted = mesh and not hints.allows((len(mesh.nodes) - 1, mesh.nodes.shape[1] - 1))
    return _counted_part(whole, sides, anywhere, hints) if is_miscounted else mesh


def _is_title_bar(whole: Sampler, side: _Side) -> Mask:
    """Which top rows are bare but for a title at one end and buttons at the other, each wider than a mark."""
    if (side.axis, side.out) != (0, -1):
        return np.zeros(len(side.rows), bool)
    is_drawn = side.along(whole.spreads, side.rows)[:, side.span].max(axis=2) > whole.tolerance / 2
    has_both = (is_drawn[:, :3].sum(axis=1) > 1) & (is_drawn[:, -3:].sum(axis=1) > 1)
    return np.asarray(has_both & ~is_drawn[:, 3:-3].all(axis=1))


def _edges(whole: Sampler, side: _Side) -> Mask:
    """For each of its lines, the cells along it that have a frame or a change of colour there."""
    places = side.lines.astype(float), whole.cells[1 - side.axis]
    rows, cols = places if side.axis == 0 else places[::-1]
    colours = whole.patches(whole.sight.pixels, rows, cols, (0.19, 0) if side.axis == 0 else (0, 0.19))
    return np.asarray((np.ptp(colours, axis=(2, 3)).max(axis=2) > 2 * _SAME).swapaxes(0, side.axis))


def _like_the_middle(whole: Sampler, seen: Grid, bounds: list[int]) -> tuple[Mask, Mask]:
    """Which outer squares have a colour found within these bounds; and which its walls'."""
    top, bottom, left, right = bounds
    middle, tolerance = np.s_[top : bottom + 1, left : right + 1], max(whole.tolerance, _SAME)
    colours = whole.grounds.astype(np.int16).transpose(2, 0, 1)
    is_outer, step = np.ones(seen.shape, bool), seen[middle].size // 400 + 1
    is_outer[top + 1 : bottom, left + 1 : right] = False
    distances = np.max([np.abs(each[is_outer][:, None] - each[middle].ravel()[::step]) for each in colours], axis=0)
    is_known, is_wall = is_outer.copy(), is_outer.copy()
    is_known[is_outer] = distances.min(axis=1) < _SAME
    is_wall[is_outer] = (distances <= 2 * tolerance) @ (seen[middle].ravel()[::step] - 0.5) > 0
    return is_known, is_wall
