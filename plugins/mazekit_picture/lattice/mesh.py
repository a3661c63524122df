"""The lattices that the walls may lie on.

Along any row, wall begins at whole periods apart, and so does floor. That gives the period. The phase of those edges,
averaged over a few cells, says how far the lattice has drifted there, which follows a curved page or a shaky hand.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid, Points, unit
from mazekit_picture.see.sight import DOUBT, Sight

Span = tuple[int, int]  # the first and the last

_PAD = 3  # lattice lines beyond the frame on each side
_PERIODS = 0.3, 2.6  # the least and the most, as shares of the pitch that the network saw
_COHERENT = 0.3  # how well distances must fit a period: 1 is exactly, 0 is by chance
_RIGID = 0.9  # with this coherence over the whole maze, the lattice has no drift
_RIGID_DRAWING = 0.78  # as a program's walls do not drift, though a window's edges are out of step with them
_DRIFT = 1.1, 2, 4  # periods over which drift is averaged: the fewest at which it does not slip
_SLIP = 0.25  # a faster change, in periods a period, may be the lattice jumping a line
_OBLONG = 2.6  # the longest that a cell may be, for its width
_TRIED = 9  # lattices
_FEW = 5  # cells a side
_UPRIGHT = 0.98  # a maze that fills this much of its box is not tilted
_FILLED = 0.8  # the least of its frame that a square maze fills


@dataclass(frozen=True)
class Mesh:
    nodes: Points  # the (x, y) of each crossing of lattice lines, by row and column
    widths: tuple[float, float]  # of the wall on a horizontal and on a vertical line, in periods; about 0 for blocks
    periods: tuple[float, float]  # down and across, in pixels
    rigid: bool  # it has no drift
    lead: float = 1  # by which its rows and columns outscore the next best choice of them

    def part(self, spans: list[Span]) -> "Mesh | None":
        """Those rows and columns of cells, if they are enough for a maze."""
        (top, bottom), (left, right) = spans
        nodes = self.nodes[top : bottom + 2, left : right + 2]
        return replace(self, nodes=nodes) if bottom > top and right > left else None

    def coarsened(self, down: int, across: int) -> "Mesh":
        """With so many of its cells made one."""
        widths = self.widths[0] / down, self.widths[1] / across
        periods = self.periods[0] * down, self.periods[1] * across
        return replace(self, nodes=self.nodes[::down, ::across], widths=widths, periods=periods)

    def points(self, rows: Grid, cols: Grid) -> Points:
        """The (x, y) of each pair of a row and a column, which count lattice lines and may lie between them."""
        nodes = self.nodes
        for axis, places in (1, cols), (0, rows):  # as blending whole rows is the faster, it has the larger array
            below = places.astype(int).clip(0, nodes.shape[axis] - 2)
            share = np.expand_dims((places - below).astype(np.float32), (1 - axis, 2))
            nodes = nodes.take(below, axis) * (1 - share) + nodes.take(below + 1, axis) * share
        return nodes


class _Edges(NamedTuple):
    """Where rows of pixels pass into wall and out of it."""

    rows: Grid
    places: Grid
    rising: Mask


def meshes(sight: Sight, cells: tuple[int, ...] | None) -> Iterator[Mesh]:
    """Upright ones first, as in any drawing; and the coarsest first."""
    left, top, width, height = cv2.boundingRect(sight.body.view(np.uint8))
    filled = sight.body.sum() / (width * height)
    if filled > _FILLED:
        box = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * (width - 1, height - 1) + (left, top)
        upright = _within(box.astype(np.float32), sight, cells)
        yield from (mesh for mesh in upright if mesh.rigid or filled > _UPRIGHT)
    frame = _frame(sight) if filled <= _UPRIGHT else None
    if frame is not None and not (sight.palette.is_drawing and _is_rhombus(frame)):
        yield from _within(frame, sight, cells)


def _within(frame: Points, sight: Sight, cells: tuple[int, ...] | None) -> Iterator[Mesh]:
    walls, to_view = _straightened(np.where(sight.body, sight.wall, 0), frame)
    edges = _edges(walls.T), _edges(walls)
    least = _RIGID_DRAWING if sight.palette.is_drawing else _RIGID
    axis_of = cache(lambda index, period: _Axis(edges[index], period, (walls.T, walls)[index].shape, least))
    if min(len(axis.rows) for axis in edges) >= 4:
        told = [(walls.shape[0] / cells[0], walls.shape[1] / cells[1])] if cells else []
        for down, across in (pair for pair in told + _pairs(edges, sight.pitch, walls.shape) if min(pair) > 2):
            axes = axis_of(0, down), axis_of(1, across)
            thinner, thicker = sorted(axis.width * axis.period for axis in axes)
            if abs(axes[0].width - axes[1].width) < 0.15 or thicker < 1.3 * thinner + 1.5:  # one pen drew both ways
                yield _fitted(*axes, walls.shape, to_view)
    guess = tuple(max(1, round(side / sight.pitch - 0.3)) for side in walls.shape)
    if cells or max(guess) <= _FEW:  # as a few walls show no period
        yield from _even(walls, to_view, cells or guess)


def _pairs(edges: tuple[_Edges, _Edges], pitch: float, shape: tuple[int, ...]) -> list[tuple[float, float]]:
    """The likeliest periods down and across."""
    downs, acrosses = (_periods(axis, pitch) for axis in edges)
    pairs = [pair for pair in product(downs, acrosses) if max(pair) < _OBLONG * min(pair)]
    pairs += [(period, period) for period in downs + acrosses if not any(_is_about(pair, period) for pair in pairs)]

    def lateness(pair: tuple[float, float]) -> tuple[int, float]:
        """In a small maze the walls one way may all be two cells apart by chance, so there square cells come first."""
        oblong = max(pair) / min(pair)
        return -round(np.log(min(pair)) * 5), oblong if min(np.divide(shape, pair)) < _FEW + 1 else -round(oblong, 1)

    return sorted(pairs, key=lateness)[:_TRIED]


def _even(walls: Mask, to_view: Grid, cells: tuple[int, ...]) -> Iterator[Mesh]:
    """The frame divided evenly into thin-walled cells, and then into blocks; for where the walls show no period."""
    runs = np.diff(np.flatnonzero(np.diff(np.pad(walls.T, 1).ravel())))[::2]
    for thickness in (float(np.percentile(runs, 25)), 0) if len(runs) else ():
        down, across = periods = (np.array(walls.shape) - thickness) / cells
        ys, xs = (
            np.arange(-_PAD, count + _PAD + 1) * each + (thickness - 1) / 2
            for count, each in zip(cells, periods, strict=True)
        )
        if periods.min() > 2:
            nodes = cv2.perspectiveTransform(np.dstack(np.meshgrid(xs, ys)).astype(np.float32), to_view)
            yield Mesh(nodes, (thickness / down, thickness / across), (down, across), rigid=False)


def _is_about(pair: tuple[float, float], period: float) -> bool:
    return bool(np.allclose(pair, period, rtol=0.15))


def _frame(sight: Sight) -> Points | None:
    """The four corners of the maze's walls, clockwise from the top left; or None if it has some other shape."""
    body, walls = sight.body, cv2.findNonZero((sight.body & (sight.wall > 1 - DOUBT)).view(np.uint8))
    hull = np.zeros(0) if walls is None else cv2.convexHull(walls)
    if len(hull) < 4:
        return None
    corners = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
    if len(corners) != 4 or body.sum() < _FILLED * cv2.contourArea(corners):
        return None
    x, y = (corners - corners.mean(axis=0)).T
    corners = corners[np.argsort(np.arctan2(y, x))]
    tops = np.roll(corners, -1, axis=0) - corners
    return np.roll(corners, -int((tops[:, 0] / np.linalg.norm(tops, axis=1)).argmax()), axis=0)


def _is_rhombus(frame: Points) -> bool:
    """Whether all its corners are far from square. Hexagons in such a frame fit a slanted lattice."""
    sides = unit(frame - np.roll(frame, 1, axis=0))
    return bool(np.abs((sides * np.roll(sides, 1, axis=0)).sum(axis=1)).min() > 0.4)


def _straightened(wall: Grid, frame: Points) -> tuple[Mask, Grid]:
    """The walls seen square on, and the transform from there to the view."""
    sides = np.linalg.norm(frame - np.roll(frame, -1, axis=0), axis=1)
    width, height = (max(2, round(float(sides[side] + sides[side + 2]) / 2) + 1) for side in (0, 1))
    upright = np.array([[0, 0], [width - 1, 0], [width - 1, height - 1], [0, height - 1]], np.float32)
    to_view = cv2.getPerspectiveTransform(upright, frame)
    square_on = cv2.warpPerspective(wall, to_view, (width, height), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR)
    return square_on > 0.5, to_view


def _edges(walls: Mask) -> _Edges:
    """Only upright edges count; and not the outermost, as an outer wall is often thicker than the others."""
    view = np.ascontiguousarray(walls).view(np.uint8)
    step = max(1, len(view) // 600) | 1
    rows, cols = np.nonzero(view[::step, 1:] != view[::step, :-1])
    rows = rows * step
    rising = view[rows, cols] == 0
    first, last = np.diff(rows, prepend=-1) != 0, np.diff(rows, append=-1) != 0
    keep = ~(first & rising) & ~(last & ~rising)
    walled, sign, padded = np.where(rising, cols + 1, cols), np.where(rising, 1, -1), np.pad(view, 2)
    for down in -2, 2:  # above and below, there is the same edge within a pixel
        near = [padded[rows + 2 + down, walled + 2 + sign * shift] for shift in (-2, -1, 0, 1)]
        keep &= (near[0] < near[1]) | (near[1] < near[2]) | (near[2] < near[3])
    return _Edges(rows[keep], cols[keep] + 0.5, rising[keep])


def _periods(edges: _Edges, pitch: float) -> list[float]:
    """The periods that best divide the distances between like edges, the coarsest first."""
    likes = edges.rising, ~edges.rising
    distances = np.concatenate([np.diff(edges.places[like])[np.diff(edges.rows[like]) == 0] for like in likes])
    values, counts = np.unique(distances, return_counts=True)
    if not len(values):
        return [pitch]
    periods = pitch * np.geomspace(_PERIODS[1], _PERIODS[0], 540)
    weights = counts / np.sqrt(values)  # short distances suffer least from drift
    turns = values / periods[:, None]
    fit = np.where(turns > 0.5, np.cos(2 * np.pi * turns), -1) @ weights / weights.sum()
    is_peak = (fit[1:-1] > fit[:-2]) & (fit[1:-1] >= fit[2:]) & (fit[1:-1] > max(_COHERENT, 0.6 * fit.max()))
    found = [float(period) for period in periods[1:-1][is_peak][:4]]
    return [2 * found[0], *found] if found and found[0] < 0.66 * pitch and 2 * found[0] < 1.4 * pitch else found


class _Axis:
    """The upright lattice lines of a view: line n is at `period * (n + drift)`."""

    def __init__(self, edges: _Edges, period: float, shape: tuple[int, ...], least_rigid: float) -> None:
        refined, coherence = _refined(edges, period, shape[1])
        self.rigid = coherence >= least_rigid
        self.period = refined if self.rigid else period
        bins = (edges.rows / self.period).astype(int), (edges.places / self.period).astype(int)
        fields = np.zeros([2, *(int(side / self.period) + 1 for side in shape)], complex)
        np.add.at(fields, (edges.rising.astype(int), *bins), np.exp(2j * np.pi * edges.places / self.period))
        for reach in _DRIFT:
            falling, rising = (self._averaged(field, reach) for field in fields)
            turn = float(np.angle((falling * rising.conj()).sum()) / (2 * np.pi))
            self.width = (turn + 0.2) % 1 - 0.2  # blocks that are seen a little thin have a width just under 0
            half = np.exp(1j * np.pi * self.width)
            self._drift = (_unwrapped(np.angle(rising * half + falling / half)) / (2 * np.pi)).astype(np.float32)
            if max(np.abs(np.diff(self._drift, axis=axis)).max(initial=0) for axis in (0, 1)) < _SLIP:
                break

    def _averaged(self, field: Grid, reach: float) -> Grid:
        if self.rigid:
            return np.full_like(field, field.mean())
        return _blurred(field, reach) + 0.2 * _blurred(field, 3 * reach)

    def drift(self, along: Grid, across: Grid) -> Grid:
        at = [(values / self.period - 0.5).astype(np.float32) for values in (along, across)]
        return cv2.remap(self._drift, at[0], at[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def lines(self, side: int) -> Grid:
        """The numbers of those that cross a view of this width, and of a few beyond."""
        first, last = -np.median(self._drift[:, 0]), side / self.period - np.median(self._drift[:, -1])
        return np.arange(np.floor(first) - _PAD, np.ceil(last) + _PAD + 1, dtype=np.float32)


def _refined(edges: _Edges, period: float, side: int) -> tuple[float, float]:
    """The nearby period that best fits the whole view at once, and how well it does."""
    size = 1 << (24 * side).bit_length()  # fine enough to be right to a fiftieth of a period at the far side
    places = edges.places.astype(int)
    counts = [np.bincount(places[like], minlength=1) for like in (edges.rising, ~edges.rising)]
    spectrum = np.sum([np.abs(np.fft.rfft(each, size)) for each in counts], axis=0)
    low = int(size / period / 1.08)
    near = spectrum[low : int(size / period * 1.08) + 1]
    best = size / (low + int(near.argmax()))
    return best, float(near.max() / len(places) / np.sinc(1 / best))  # as whole pixels blur every edge


def _blurred(field: Grid, sigma: float) -> Grid:
    parts = cv2.GaussianBlur(np.dstack([field.real, field.imag]), (0, 0), sigma, borderType=cv2.BORDER_CONSTANT)
    return parts[..., 0] + 1j * parts[..., 1]


def _unwrapped(phase: Grid) -> Grid:
    """Without jumps of a whole turn: along the middle row, and from there up and down each column."""
    columns, middle = np.unwrap(phase, axis=0), len(phase) // 2
    return np.asarray(columns + np.unwrap(phase[middle]) - columns[middle])


def _fitted(down: _Axis, across: _Axis, shape: tuple[int, ...], to_view: Grid) -> Mesh:
    col, row = np.meshgrid(across.lines(shape[1]), down.lines(shape[0]))
    x, y = col * across.period, row * down.period
    for _ in range(4):  # the drift is known by position, and the position depends on the drift
        x, y = (col + across.drift(x, y)) * across.period, (row + down.drift(y, x)) * down.period
    nodes = cv2.perspectiveTransform(np.dstack([x, y]), to_view)
    return Mesh(nodes, (down.width, across.width), (down.period, across.period), down.rigid and across.rigid)
