"""Stage 5: each square of a lattice, read from the pixels, with a note of every one that is not clearly wall or floor."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazekit import Mask
from mazekit_picture.ink import Grid, Ink
from mazekit_picture.locate import Points, Strokes
from mazekit_picture.marks import PAINT
from mazekit_picture.mesh import Mesh

Values = NDArray[np.float64]

_SAMPLES = 9, 31  # the fewest and the most to a period
_BLOCKY = 0.07  # ink within this of half a period wide makes blocks, where a post is a square like any other
_SEAMED = 0.18  # ink narrower than this may be only the seams between tiles
_TILED = 0.15  # and it is, if this share of the cells is filled
_CORE = 0.6  # the middle of a square that is looked at, as a share of its width
_WANDER = 0.45  # how far into a corridor a thin wall may stray, as a share of half its width
_WALL, _OPENING = 0.8, 0.6  # a wall covers more of its place than the first, and an opening less than the second
_SPLIT = 0.12, 0.7  # the threshold between wall and opening lies in this range, as shares of a usual wall's strength
_CLEAR = 0.05  # and no place may be this close to it
_STRAY = 0.06  # the share of a cell's middle that ink joined to the walls may cover


class Squares(NamedTuple):
    walls: Mask
    doubts: Mask  # neither wall nor floor
    strays: Mask  # cells with a wall's ink in them
    cuts: tuple[Values, Values]  # where the rows and the columns of squares begin and end, in lattice lines
    thin: bool  # lines between cells, as opposed to blocks


@dataclass(frozen=True)
class View:
    """The picture, resampled so that every period of a mesh has the same size."""

    ink: Ink
    mesh: Mesh

    @cached_property
    def size(self) -> int:
        return int(np.clip(round(self.mesh.period) | 1, *_SAMPLES))

    @cached_property
    def _rim(self) -> int:
        """The picture's edge may cut through the outer wall, so its last pixels are repeated this far."""
        return round(0.3 * self.mesh.period)

    @cached_property
    def _map(self) -> Points:
        return cv2.resize(self.mesh.nodes + self._rim, None, fx=self.size, fy=self.size)

    def of(self, image: Grid, keep_lines: bool = False) -> Grid:
        if keep_lines and self.mesh.period > self.size:  # a hairline must not fall between two samples
            image = cv2.dilate(image, np.ones((round(self.mesh.period / self.size) | 1,) * 2, np.uint8))
        rimmed = cv2.copyMakeBorder(image, *(self._rim,) * 4, cv2.BORDER_REPLICATE)
        return cv2.remap(rimmed, self._map, None, cv2.INTER_LINEAR)

    def patches(self, image: Grid, rows: Values, cols: Values, half_height: float, half_width: float) -> Grid:
        """Round each (row, col), the samples within so many periods: an array by row, col, y and x."""
        spans = []
        for centres, half, side in (rows, half_height, len(image)), (cols, half_width, image.shape[1]):
            middle = (centres + 0.5) * self.size - 0.5
            count = max(1, round(2 * half * self.size))
            spans.append((np.round(middle - (count - 1) / 2).astype(int)[:, None] + np.arange(count)).clip(0, side - 1))
        return image[spans[0]][:, :, spans[1]].swapaxes(1, 2)


def sample(view: View, strokes: Strokes) -> Squares:
    ink, widths = view.ink, view.mesh.widths
    lines = [np.arange(side, dtype=float) for side in view.mesh.nodes.shape[:2]]
    cuts = [
        np.column_stack([at - width / 2, at + width / 2]).reshape(-1) for at, width in zip(lines, widths, strict=True)
    ]
    if all(abs(width - 0.5) < _BLOCKY for width in widths):
        halves = [np.arange(2 * len(at)) / 2 - 0.25 for at in lines]
        return _blocks(view, halves[0], halves[1])
    if max(widths) < _SEAMED:
        tiles = _blocks(view, lines[0], lines[1])
        (top, bottom), (left, right) = view.mesh.extent.round().astype(int)
        if min(widths) <= 0 or tiles.walls[top:bottom, left:right].mean() > _TILED:
            return tiles
    level = view.of(_without_clutter(ink, strokes, view.mesh), keep_lines=True)
    return _thin(view, level, lines[0], lines[1])._replace(cuts=(cuts[0], cuts[1]))


def _blocks(view: View, rows: Values, cols: Values) -> Squares:
    half = _CORE * (rows[1] - rows[0]) / 2
    if view.mesh.period * half < 1.2:  # so few pixels that only the centre is unblurred
        half /= 3
    patches = view.patches(view.of(view.ink.level), centres(rows), centres(cols), half, half)
    levels, inked = np.median(patches, axis=(2, 3)), (patches > view.ink.threshold).mean(axis=(2, 3))
    walls = inked > 0.5
    wall, floor = (np.median(levels[side]) if side.any() else 0 for side in (walls, ~walls))
    doubts = (np.abs(inked - 0.5) < 0.25) | (np.abs(levels - (wall + floor) / 2) < 0.15 * (wall - floor))
    return Squares(walls, doubts, np.zeros_like(walls), (rows, cols), thin=False)


def centres(cuts: Values) -> Values:
    return (cuts[1:] + cuts[:-1]) / 2


def _thin(view: View, level: Grid, rows: Values, cols: Values) -> Squares:
    (half_row, half_col), threshold = (max(width, 0) / 2 for width in view.mesh.widths), view.ink.threshold
    open_row, open_col = 0.5 - half_row, 0.5 - half_col  # half a corridor

    def places(image: Grid) -> list[Grid]:
        """For each place where a wall may stand, the strongest ink across it, at each point along it."""
        lying = view.patches(image, rows, centres(cols), half_row + _WANDER * open_row, 0.75 * open_col)
        standing = view.patches(image, centres(rows), cols, 0.75 * open_row, half_col + _WANDER * open_col)
        return [lying.max(axis=2), standing.max(axis=3)]

    def cells(image: Grid) -> Grid:
        return view.patches(image, centres(rows), centres(cols), 0.4 * open_row, 0.4 * open_col)

    profiles, middles = places(level), cells(level)
    strengths = [np.median(profile, axis=2) for profile in profiles]
    (top, bottom), (left, right) = view.mesh.extent.round().astype(int)
    inner = np.concatenate([strength[top + 1 : bottom, left + 1 : right].reshape(-1) for strength in strengths])
    split, margin = _split(
        inner, float(np.percentile(middles[top:bottom, left:right], 30)) if len(inner) else 0, threshold
    )
    filled = (middles > max(split, threshold)).mean(axis=(2, 3))
    walls = np.ones((2 * len(rows) - 1, 2 * len(cols) - 1), bool)
    doubts, strays = np.zeros_like(walls), np.zeros_like(walls)
    walls[1::2, 1::2], strays[1::2, 1::2] = filled > 0.95, (filled > _STRAY) & (filled <= 0.95)
    doubts[1::2, 1::2] = walls[1::2, 1::2] & view.ink.coloured  # a solid cell, or a mark?
    for at, profile, strength in zip((np.s_[::2, 1::2], np.s_[1::2, ::2]), profiles, strengths, strict=True):
        covered = (profile > split).mean(axis=2)
        walls[at] = covered > _OPENING
        doubts[at] = walls[at] & (covered < _WALL) | (np.abs(strength - split) < margin) & (covered > 0.25)
    if not view.ink.coloured and (view.ink.paint > PAINT).any():  # a coloured line where a wall could be may be one
        paint = view.of(view.ink.paint, keep_lines=True)
        bare = np.pad((cells(paint) > PAINT).mean(axis=(2, 3)) < 0.05, 1)
        lying, standing = ((profile > PAINT).mean(axis=2) > _WALL for profile in places(paint))
        lying[[top, bottom]] = standing[:, [left, right]] = False  # but across a gap, it is a mark
        doubts[::2, 1::2] |= lying & bare[:-1, 1:-1] & bare[1:, 1:-1] & ~walls[::2, 1::2]
        doubts[1::2, ::2] |= standing & bare[1:-1, :-1] & bare[1:-1, 1:] & ~walls[1::2, ::2]
    return Squares(walls, doubts, strays, (rows, cols), thin=True)


def _split(strengths: Values, floor: float, threshold: float) -> tuple[float, float]:
    """The strength that parts walls from openings, in the widest stretch where there are neither; and its margin."""
    if not (strengths > max(threshold, floor)).any():
        return threshold, 0.0
    contrast = float(np.median(strengths[strengths > max(threshold, floor)])) - floor
    shares = np.unique(np.concatenate([((strengths - floor) / contrast).clip(*_SPLIT), _SPLIT]))
    widest = int(np.diff(np.sqrt(shares)).argmax())
    return floor + contrast * float(shares[widest : widest + 2].mean()), _CLEAR * contrast


def _without_clutter(ink: Ink, strokes: Strokes, mesh: Mesh) -> Grid:
    """The ink, less the labels, dots and arrows that float free of the lattice's lines."""
    level = ink.level
    if ink.coloured:  # paint that is thicker than a wall is a mark or a tint
        kernel = np.ones((round(max(mesh.widths) * mesh.period * 1.5) + 3,) * 2, np.uint8)
        level = level * (cv2.dilate(cv2.morphologyEx(ink.paint, cv2.MORPH_OPEN, kernel), None) <= PAINT)
    on_lines = np.zeros(level.shape, np.uint8)
    lines = [line.round().astype(np.int32) for line in (*mesh.nodes, *mesh.nodes.swapaxes(0, 1))]
    cv2.polylines(on_lines, lines, False, 1, max(2, round((max(mesh.widths) + 0.3) * mesh.period)))
    inked = strokes.labels > 0
    labels, count = strokes.labels[inked], len(strokes.boxes)
    loose = np.bincount(labels, on_lines[inked], count) < 0.6 * np.bincount(labels, minlength=count)
    if not loose.any():
        return level
    loose &= (strokes.boxes[:, 2:].max(axis=1) < 1.5 * mesh.period) | (strokes.lengths < 0.1 * strokes.lengths.max())
    return level * (cv2.dilate(strokes.where(loose), None) == 0)
