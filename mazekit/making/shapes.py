"""Fits a maze of whole cells to a silhouette, or to any number of squares."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import OptionError
from mazekit.model.flood import reachable
from mazekit.model.squares import Mask, Square, squares_of
from mazekit.plugin.dice import Dice

_OUTLINE = 0.3  # a shape that covers less than this of what it encloses is only drawn round
_ONE_PIECE = 0.9  # of a shape's cells must be joined


def silhouette(pixels: NDArray[np.uint8]) -> Mask:
    """All that differs from the colour at a picture's edge."""
    edge = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    away = np.abs(pixels.astype(np.int16) - np.median(edge, axis=0).astype(np.int16)).max(axis=2)
    shape: Mask = away > max(24, away.max() / 4)
    enclosed = ~outside_of(shape)
    return enclosed if shape.sum() < _OUTLINE * enclosed.sum() else shape


def outside_of(shape: Mask) -> Mask:
    """What is round a shape, without its holes."""
    return reachable(np.pad(shape, 1), (0, 0))[1:-1, 1:-1]


def cells_in(shape: Mask, rows: int, cols: int) -> Mask:
    """The cells that a shape covers, when it is as large as fits, with its proportions kept."""
    if shape.ndim != 2 or not shape.any():
        raise OptionError("the mask shows no shape; give a dark one on a light ground, or the reverse")
    (top, left), (bottom, right) = (extreme(np.argwhere(shape), axis=0) for extreme in (np.min, np.max))
    pitch = max((bottom - top + 1) / rows, (right - left + 1) / cols)
    ys, xs = (
        np.floor((low + high + 1) / 2 + (np.arange(count) + 0.5 - count / 2) * pitch).astype(int)
        for low, high, count in ((top, bottom, rows), (left, right, cols))
    )
    cells = np.pad(shape, 1)[np.ix_((ys + 1).clip(0, len(shape) + 1), (xs + 1).clip(0, shape.shape[1] + 1))]
    floor = squares_of(cells)
    pieces = (reachable(~cells, square) for square in floor[:: len(floor) // 9 + 1])
    main = next((piece for piece in pieces if piece.sum() >= max(2, _ONE_PIECE * len(floor))), None)
    if main is None:
        raise OptionError(
            f"at {rows}x{cols} cells the mask's shape is not one piece; give more cells, or another shape"
        )
    return main


def cut_to(walls: Mask, cells: Mask, dice: Dice) -> None:
    """Fills in the other cells, and joins again the parts that this leaves, so that the maze stays perfect."""
    walls[1::2, 1::2] = ~cells
    walls[2:-2:2, 1::2] |= ~(cells[:-1] & cells[1:])
    walls[1::2, 2:-2:2] |= ~(cells[:, :-1] & cells[:, 1:])
    leader = {cell: cell for cell in squares_of(cells)}

    def area(cell: Square) -> Square:
        while leader[cell] != cell:
            leader[cell] = cell = leader[leader[cell]]
        return cell

    pairs = [
        ((row, col), other) for row, col in leader for other in ((row + 1, col), (row, col + 1)) if other in leader
    ]
    shuffled = [pairs[index] for index in dice.order(len(pairs))]
    for one, other in sorted(shuffled, key=lambda pair: bool(walls[_between(*pair)])):
        if area(one) != area(other):
            leader[area(one)] = area(other)
            walls[_between(one, other)] = False


def _between(one: Square, other: Square) -> Square:
    return one[0] + other[0] + 1, one[1] + other[1] + 1


def stretched(walls: Mask, shape: tuple[int, int], spared: Sequence[Square], dice: Dice) -> Mask:
    """An even side has one inner wall doubled, which makes no loop. It is one that leaves most of `spared` in cells."""
    for axis, side in enumerate(shape):
        if side % 2 == 0:
            lines = np.arange(2, side - 2, 2)
            in_cells = [sum((at[axis] if at[axis] <= line else at[axis] - 1) % 2 for at in spared) for line in lines]
            best = lines[np.array(in_cells) == max(in_cells)]
            doubled = best[dice.below(len(best))]
            walls = np.insert(walls, doubled, walls.take(doubled, axis), axis)
    return walls
