"""The colours that lie in the squares of a lattice."""

import cv2
import numpy as np

from mazekit import Mask, count_neighbours
from mazekit_picture.arrays import Grid, square
from mazekit_picture.marks import PAINT, VIVID, Paint, sort_paints
from mazekit_picture.view import Values, View, centres

# As shares of a square's middle:
_SPOT = 0.05  # the least that a vivid mark covers, unless it is a line across
_TINT = 0.6  # the least that a pale colour does, if it is not to be taken for noise
_SOLID = 0.8
_MIDDLE = 0.76  # that middle, as a share of the square's width
_OUTSIDE = 0.8  # periods: a mark this near outside a gap counts as in it


def paints_in(view: View, walls: Mask, cuts: list[Values], thin: bool) -> list[Paint]:
    """`cuts` are where the rows and the columns of `walls` begin and end."""
    if view.ink.paint.max() <= PAINT:
        return []
    paint = view.of(view.ink.paint)
    painted: Grid = (paint > PAINT).view(np.uint8)
    if view.ink.coloured:  # then thin paint is wall
        painted = cv2.morphologyEx(painted, cv2.MORPH_OPEN, square(view.size * (max(view.mesh.widths) + 0.15)))
    spans = [_spans(axis, view.size, outside=thin) for axis in cuts]
    counts, areas = _sums(painted, *spans), np.outer(*(last - first for first, last in spans))
    colours = _sums(view.of(view.ink.colours) * painted[..., None], *spans) / np.maximum(counts, 1)[..., None]
    spotted = _sums(painted & (paint > VIVID), *spans) >= np.maximum(np.minimum(_SPOT * areas, areas**0.5 / 2), 2)
    marked = (spotted | (counts > _TINT * areas)) & ~walls
    paints = sort_paints(colours.astype(np.uint8), marked, counts > _SOLID * areas) if marked.any() else []
    return [_joined(each, walls) for each in paints] if thin else paints


def _spans(cuts: Values, size: int, outside: bool) -> Grid:
    """The first and last samples of the middle of each square."""
    half = np.diff(cuts) * _MIDDLE / 2
    edges = np.array([centres(cuts) - half, centres(cuts) + half])
    if outside:
        edges[0, 0], edges[1, -1] = cuts[0] - _OUTSIDE, cuts[-1] + _OUTSIDE
    first, last = np.round((edges + 0.5) * size).astype(int)
    return np.array([first, np.maximum(last, first + 1)]).clip(0)


def _sums(image: Grid, rows: Grid, cols: Grid) -> Grid:
    bands = np.add.reduceat(image, rows.T.reshape(-1).clip(max=len(image) - 1), axis=0, dtype=np.int32)[::2]
    return np.add.reduceat(bands, cols.T.reshape(-1).clip(max=image.shape[1] - 1), axis=1)[:, ::2]


def _joined(paint: Paint, walls: Mask) -> Paint:
    """A dotted or dashed route is one line: a square between two painted ones is painted too."""
    return Paint(paint.colour, paint.squares | (count_neighbours(paint.squares) >= 2) & ~walls)
