"""What is painted on a lattice's floor: marks, which have rare colours, and tints, which have common ones."""

from dataclasses import replace

import numpy as np

from mazekit import Mask, count_neighbours, squares_of
from mazekit_picture.arrays import Grid, outermost
from mazekit_picture.colours import COLOURFUL, VIVID, apart, like_neighbour
from mazekit_picture.lattice.sampler import MIDDLE, Sampler
from mazekit_picture.lattice.symbols import is_odd

_FEW = 3  # touches of colour that may be ends
_SHADES = 9  # a floor of more colours is a heat map


def odd_ones(sampler: Sampler, colours: Grid, is_mixed: Mask) -> Mask:
    """The cells whose mean colour stands out, but not just because they are wall, part wall, or a heat map's shade."""
    palette, odd = sampler.sight.palette, is_odd(colours)
    is_wall_coloured = apart(colours, palette.ink) < 4 * sampler.tolerance
    is_painted = palette.ink_and_paint(colours)[1] > 0
    is_shade = _shades(sampler) & (apart(colours, sampler.grounds) < COLOURFUL)
    if palette.is_drawing and odd.sum() == 1 and (faintly := is_odd(colours, near=1)).sum() == 2:
        odd = faintly  # as one end calls for another
    return np.asarray(odd & ~is_wall_coloured & (is_painted | ~is_mixed) & ~is_shade)


def stamped(spreads: Grid, floor: Mask) -> Mask:
    """Lone squares of a plain floor that bear a letter or a sprite, which hardly alters their mean colour."""
    found = floor & (spreads > 6 + 4 * np.percentile(spreads[floor], 80)) if floor.any() else floor
    return np.asarray(found & (count_neighbours(found) == 0))


def accented(sampler: Sampler, half: float, floor: Mask) -> Mask:
    """A few lone squares that hold a touch of a rare colour, as a small dot or a letter on a tint or a route does."""
    if not sampler.is_exact:
        return np.zeros_like(floor)
    grounds = sampler.grounds
    accents = _boldest(sampler, half, grounds)
    is_touched = floor & (apart(accents, grounds) > 3 * COLOURFUL)
    is_rare = is_odd(np.stack([np.where(is_touched[..., None], accents, grounds), grounds]))[0]
    is_paint = replace(sampler.sight.palette, is_drawing=True).ink_and_paint(accents)[1] > 0  # as a dark green is too
    found = is_touched & is_rare & is_paint
    found &= (found.sum() <= _FEW) & (count_neighbours(found) == 0)
    return without_strokes(sampler, half, found)


def without_strokes(sampler: Sampler, half: float, marks: Mask) -> Mask:
    """Less those whose boldest colour runs out of the square, as a drawn route does."""
    if not marks.any():
        return marks
    kept, pens = marks.copy(), _boldest(sampler, half, sampler.grounds)
    is_wall_ink = apart(pens, sampler.sight.palette.ink) < 4 * COLOURFUL
    for square in squares_of(marks & ~is_wall_ink):
        rows, cols = np.array(square)[:, None] + 0.5
        around = sampler.patches(sampler.sight.pixels, rows, cols, 0.6)[0, 0]
        kept[square] = apart(around[outermost(around.shape[:2])], pens[square]).min() > 2 * COLOURFUL
    return kept


def tinted(sampler: Sampler, half: float, floor: Mask) -> Mask:
    """The floor that has not its usual colour."""
    ground, colours = sampler.sight.palette.ground, sampler.means(sampler.sight.pixels, half)
    return np.asarray(floor & (apart(colours, ground) > 2 * sampler.tolerance))


def paints(sampler: Sampler) -> Grid:
    """The colour of each cell's very middle, or of a fine line that passes near it."""
    corners = sampler.samples[:, :, [0, -1]][:, :, :, [0, -1]]
    samples, offsets = _offsets(sampler, 0.2, np.median(corners, axis=(2, 3)))
    is_bold = offsets >= 0.75 * offsets.max(axis=2, keepdims=True)  # as JPEG spoils any one pixel
    return np.asarray(samples.mean(axis=2, where=is_bold[..., None]))


def _shades(sampler: Sampler) -> Mask:
    """In a heat map, the cells whose colour is only the next shade after a neighbour's."""
    grounds = sampler.grounds
    is_floor = apart(grounds, sampler.sight.palette.ink) > 4 * sampler.tolerance
    is_heat_map = sampler.is_exact and len(np.unique(grounds[is_floor] // 16 @ [256, 16, 1])) > _SHADES
    return like_neighbour(is_floor, grounds, VIVID) if is_heat_map else np.zeros_like(is_floor)


def _boldest(sampler: Sampler, half: float, grounds: Grid) -> Grid:
    """In the middle of each cell, the colour that is furthest from its ground."""
    samples, offsets = _offsets(sampler, half, grounds)
    return np.take_along_axis(samples, offsets.argmax(axis=2)[..., None, None], axis=2)[:, :, 0]


def _offsets(sampler: Sampler, half: float, grounds: Grid) -> tuple[Grid, Grid]:
    """A row of colours from the middle of each cell, and how far each is from the cell's ground."""
    samples = sampler.samples if half == MIDDLE else sampler.middles(sampler.sight.pixels, half)
    samples = samples.reshape(*samples.shape[:2], -1, 3).astype(np.int16)
    return samples, np.abs(samples - grounds[..., None, :].astype(np.int16)) @ np.ones(3, np.int16)
