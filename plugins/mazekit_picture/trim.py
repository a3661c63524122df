"""Which of a lattice's squares are the maze: not clutter outside its wall, nor margin in the walls' colour."""

import numpy as np

from mazekit import Mask
from mazekit_picture.plausible import closure
from mazekit_picture.sampling import Squares
from mazekit_picture.view import View

Box = tuple[slice, slice]

OUTER_WALL = 0.6  # the share of wall that makes a line the maze's border
CLUTTER = 0.2  # beyond the border, less than this share of the squares is ink
_ON_LINE = 0.45  # periods by which the ink may stop short of a thin lattice's last line
_IN_BLOCK = 0.35  # the least share of a block that the ink must reach into
_WHOLE = 0.15  # ink that ends this near to a block's edge is whole blocks, and none of it is margin


def trimmed(squares: Squares, view: View) -> Box:
    spans, whole = _covered(squares, view)
    step, may_have_margin = 2 if squares.thin else 1, squares.thin or view.ink.light or not whole
    for axis in 0, 1, 0:
        for backwards in False, True:
            box, direction = (slice(*spans[0]), slice(*spans[1])), -1 if backwards else 1
            walls, drawn = (np.moveaxis(grid[box], axis, 0)[::direction] for grid in (squares.walls, squares.drawn))
            if walls.size:
                spans[axis][backwards] += direction * (_clutter(drawn, step) or may_have_margin * _margin(walls, step))
    rows, cols = (slice(*span) for span in spans)
    if view.ink.photo and squares.thin and _is_paper_edge(squares.walls[rows, cols]):
        return slice(rows.start + 2, rows.stop - 2), slice(cols.start + 2, cols.stop - 2)
    return rows, cols


def _covered(squares: Squares, view: View) -> tuple[list[list[int]], bool]:
    """The first and last row and column that the ink covers, and whether it covers them exactly."""
    if squares.thin:
        lines = [(np.ceil(first - _ON_LINE), np.floor(last + _ON_LINE)) for first, last in view.mesh.extent]
        return [[2 * int(first), 2 * int(last) + 1] for first, last in lines], True
    ends = np.array(
        [(extent - cuts[0]) / (cuts[1] - cuts[0]) for extent, cuts in zip(view.mesh.extent, squares.cuts, strict=True)]
    )
    return (ends + 1 - _IN_BLOCK).astype(int).tolist(), bool(np.abs(ends - ends.round()).max() < _WHOLE)


def _clutter(drawn: Mask, step: int) -> int:
    """How many rows come before the outer wall, if they hold next to nothing."""
    shares = drawn.mean(axis=1) * step
    border = next((row for row in range(0, len(drawn) // 2, step) if shares[row] > OUTER_WALL), 0)
    return border if border and shares[:border].mean() < CLUTTER else 0


def _margin(walls: Mask, step: int) -> int:
    """How many rows of nearly solid wall come before the outer wall."""
    floor = (~walls).sum(axis=1)
    corridors = np.flatnonzero(floor > max(1, CLUTTER * floor.max()))
    return max(0, int(corridors[0]) - 1) // step * step if len(corridors) else 0


def _is_paper_edge(walls: Mask) -> bool:
    """Whether the outermost line touches no wall, and runs round a whole outer wall."""
    return min(walls.shape) > 10 and not closure(walls[1:-1, 1:-1]) and closure(walls[2:-2, 2:-2]) > 0.9
