"""Stage 4: the lattice that the walls lie on.

Along any row, ink begins at whole periods apart, and so does floor. That gives the period. The phase of those edges,
averaged over a few cells, says how far the lattice has drifted there, which follows a curved page or a shaky hand.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazekit_picture.arrays import Grid, Points
from mazekit_picture.locate import Region

PAD = 2  # lattice lines beyond the frame on each side
_FINEST = 2.6  # pixels a period
_COHERENT = 0.3  # how well distances must fit a period: 1 is exactly, 0 is by chance
_RIGID = 0.88  # with this coherence over the whole picture, the lattice has no drift
_DRIFT = 1.1, 2, 4  # periods over which drift is averaged: the fewest at which it does not slip
_SLIP = 0.25  # a faster change, in periods a period, may be the lattice jumping a line
_OBLONG = 2.2  # the longest that a cell may be, for its width
_PERIODS, _PAIRS = 3, 4  # tried for each axis, and in all
_DISTANCES = 120  # the commonest are enough
_SEAM = 0.82  # ink wider than this share of a period is whole tiles, with seams between


@dataclass(frozen=True)
class Mesh:
    nodes: Points  # the (x, y) of each crossing of lattice lines, by row and column
    widths: tuple[float, float]  # of the ink on a horizontal and on a vertical line, in periods
    extent: NDArray[np.float64]  # the frame's first and last row, then column, in lattice lines
    period: float  # in pixels
    rigid: bool  # it has no drift

    @property
    def lines(self) -> list[NDArray[np.float64]]:
        """The numbers of the horizontal lines, and of the vertical ones."""
        return [np.arange(side, dtype=float) for side in self.nodes.shape[:2]]

    @property
    def cells(self) -> tuple[slice, slice]:
        """The cells within the frame."""
        rows, cols = self.extent.round().astype(int).tolist()
        return slice(*rows), slice(*cols)


class _Edges(NamedTuple):
    """Where rows of pixels pass into ink and out of it."""

    rows: NDArray[np.intp]
    places: NDArray[np.float64]
    rising: NDArray[np.bool_]


def meshes(region: Region, frame: Points, cells: tuple[int, ...] | None) -> Iterator[Mesh]:
    """The lattices that fit the ink in a frame, the coarsest first."""
    view, to_picture = _straightened(region, frame)
    edges = _edges(view.T), _edges(view)
    if min(len(axis.rows) for axis in edges) < 4:
        return
    fits = [_periods(axis, side) for axis, side in zip(edges, view.shape, strict=True)]
    pairs = sorted((pair for pair in product(*fits) if max(pair) < _OBLONG * min(pair)), key=np.prod, reverse=True)
    if all(fits):  # by chance, the walls along one axis may all be two or three cells apart
        fine, coarse = sorted(periods[0] for periods in fits)
        if coarse > 1.5 * fine and abs(coarse / fine - round(coarse / fine)) < 0.1:
            pairs.insert(0, (fine, fine))
    if cells and min(view.shape[0] / cells[0], view.shape[1] / cells[1]) >= _FINEST:
        pairs = [(view.shape[0] / cells[0], view.shape[1] / cells[1]), *pairs]
    for down, across in pairs[:_PAIRS]:
        axes = _Axis(edges[0], down, view.T.shape), _Axis(edges[1], across, view.shape)
        thinner, thicker = sorted(axis.width * axis.period for axis in axes)
        if abs(axes[0].width - axes[1].width) < 0.1 or thicker < 1.2 * thinner + 1:  # one pen drew both ways
            yield _fitted(*axes, view.shape, to_picture)


def _straightened(region: Region, frame: Points) -> tuple[Grid, Grid]:
    """The region's ink seen square on, and the transform from that view to the picture."""
    sides = np.linalg.norm(frame - np.roll(frame, -1, axis=0), axis=1)
    width, height = (max(2, round(float(sides[side] + sides[side + 2]) / 2) + 1) for side in (0, 1))
    upright = np.array([[0, 0], [width - 1, 0], [width - 1, height - 1], [0, height - 1]], np.float32)
    in_box = cv2.getPerspectiveTransform(
        upright, frame - np.array([region.box[1].start, region.box[0].start], np.float32)
    )
    view = cv2.warpPerspective(
        region.long_strokes * 255, in_box, (width, height), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    )
    return (view > 100).view(np.uint8), cv2.getPerspectiveTransform(upright, frame)


def _edges(view: Grid) -> _Edges:
    """Only upright edges count; and not the outermost, as an outer wall is often thicker than the others."""
    view = np.ascontiguousarray(view)
    step = max(1, len(view) // 600) | 1
    rows, cols = np.nonzero(view[::step, 1:] != view[::step, :-1])
    rows = rows * step
    rising = view[rows, cols] == 0
    first, last = np.diff(rows, prepend=-1) != 0, np.diff(rows, append=-1) != 0
    keep = ~(first & rising) & ~(last & ~rising)
    inked, sign, padded = np.where(rising, cols + 1, cols), np.where(rising, 1, -1), np.pad(view, 2)
    for down in -1, 1:  # above and below, there is the same edge within a pixel
        near = [padded[rows + 2 + down, inked + 2 + sign * shift] for shift in (-2, -1, 0, 1)]
        keep &= (near[0] < near[1]) | (near[1] < near[2]) | (near[2] < near[3])
    return _Edges(rows[keep], cols[keep] + 0.5, rising[keep])


def _periods(edges: _Edges, side: int) -> list[float]:
    """The periods that best divide the distances between like edges."""
    distances = np.concatenate(
        [np.diff(edges.places[like])[np.diff(edges.rows[like]) == 0] for like in (edges.rising, ~edges.rising)]
    )
    values, counts = np.unique(distances, return_counts=True)
    if not len(values) or values[-1] < _FINEST:
        return []
    values, counts = (column[np.argsort(-counts, kind="stable")[:_DISTANCES]] for column in (values, counts))
    periods = np.exp(np.arange(np.log(_FINEST), np.log(1.2 * min(side / 1.8, values.max())), 0.004))[:, None]
    weights = counts / np.sqrt(values)  # short distances suffer least from drift
    fit = np.where(values > periods / 2, np.cos(2 * np.pi * values / periods), -1) @ weights / weights.sum()
    peaks = np.flatnonzero((fit[1:-1] > fit[:-2]) & (fit[1:-1] >= fit[2:])) + 1
    peaks = peaks[fit[peaks] > max(_COHERENT, 0.5 * fit.max(initial=0))]
    # Every half and third of a period fits too, so a finer one counts only if it fits better.
    peaks = (
        peaks[::-1][fit[peaks][::-1] > 0.01 + np.r_[0, np.maximum.accumulate(fit[peaks][::-1])[:-1]]]
        if len(peaks)
        else peaks
    )
    return [float(period) for period in periods[peaks[:_PERIODS], 0]]


class _Axis:
    """The upright lattice lines of a view: line n is at `period * (n + drift)`."""

    def __init__(self, edges: _Edges, period: float, shape: tuple[int, ...]) -> None:
        self.period, coherence = _refined(edges, period, shape[1])
        self.rigid = coherence >= _RIGID
        if not self.rigid:
            self.period = period
        bins = (edges.rows / self.period).astype(int), (edges.places / self.period).astype(int)
        waves = np.exp(2j * np.pi * edges.places / self.period)
        fields = np.zeros([2, *(int(side / self.period) + 1 for side in shape)], complex)
        np.add.at(fields, (edges.rising.astype(int), *bins), waves)
        for reach in _DRIFT:
            falling, rising = (
                np.full_like(field, field.mean())
                if self.rigid
                else _blurred(field, reach) + 0.2 * _blurred(field, 3 * reach)
                for field in fields
            )
            width = float(np.angle((falling * rising.conj()).sum()) / (2 * np.pi) % 1)
            self.width = width - 1 if width > _SEAM else width
            half = np.exp(1j * np.pi * self.width)
            self._drift = (_unwrapped(np.angle(rising * half + falling / half)) / (2 * np.pi)).astype(np.float32)
            if max(np.abs(np.diff(self._drift, axis=axis)).max(initial=0) for axis in (0, 1)) < _SLIP:
                break

    def drift(self, along: Grid, across: Grid) -> Grid:
        at = [(values / self.period - 0.5).astype(np.float32) for values in (along, across)]
        return cv2.remap(self._drift, at[0], at[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def extent(self, side: int) -> tuple[float, float]:
        """The first and the last pixel's outer edge, in lines."""
        first, last = np.median(self._drift[:, 0]), np.median(self._drift[:, -1])
        return float(-0.5 / self.period - first), float((side - 0.5) / self.period - last)


def _refined(edges: _Edges, period: float, side: int) -> tuple[float, float]:
    """The nearby period that best fits the whole view at once, and how well it does."""
    size = 1 << (24 * side).bit_length()  # fine enough to be right to a fiftieth of a period at the far side
    places = edges.places.astype(int)
    spectrum = sum(
        np.abs(np.fft.rfft(np.bincount(places[like], minlength=1), size)) for like in (edges.rising, ~edges.rising)
    )
    low = int(size / period / 1.06)
    near = np.asarray(spectrum)[low : int(size / period * 1.06) + 1]
    best = size / (low + int(near.argmax()))
    return best, float(near.max() / len(places) / np.sinc(1 / best))  # as whole pixels blur every edge


def _blurred(field: NDArray[np.complex128], sigma: float) -> NDArray[np.complex128]:
    parts = cv2.GaussianBlur(np.dstack([field.real, field.imag]), (0, 0), sigma, borderType=cv2.BORDER_CONSTANT)
    return parts[..., 0] + 1j * parts[..., 1]


def _unwrapped(phase: NDArray[np.float64]) -> NDArray[np.float64]:
    """Without jumps of a whole turn: along the middle row, and from there up and down each column."""
    columns, middle = np.unwrap(phase, axis=0), len(phase) // 2
    return np.asarray(columns + np.unwrap(phase[middle]) - columns[middle])


def _fitted(down: _Axis, across: _Axis, shape: tuple[int, ...], to_picture: Grid) -> Mesh:
    extent = np.array([down.extent(shape[0]), across.extent(shape[1])])
    firsts = np.floor(extent[:, 0]) - PAD
    rows, cols = (
        np.arange(first, np.ceil(last) + PAD + 1, dtype=np.float32)
        for first, last in zip(firsts, extent[:, 1], strict=True)
    )
    col, row = np.meshgrid(cols, rows)
    x, y = col * across.period, row * down.period
    for _ in range(4):  # the drift is known by position, and the position depends on the drift
        x, y = (col + across.drift(x, y)) * across.period, (row + down.drift(y, x)) * down.period
    nodes = cv2.perspectiveTransform(np.dstack([x, y]), to_picture)
    return Mesh(
        nodes,
        (down.width, across.width),
        extent - firsts[:, None],
        min(down.period, across.period),
        down.rigid and across.rigid,
    )
