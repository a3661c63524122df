"""The fast path: a clean picture with one pixel, or one whole block of them, to a square. It needs no OpenCV."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit import Mask, Maze, Square, gaps, squares_of
from mazekit_picture import plausible, png
from mazekit_picture.marks import PAINT, Paint, hue_of, same_hue, with_marks
from mazekit_picture.pngbands import MOST_COLOURS, Indexed, colours_of, index_colours

Grid = NDArray[np.uint8]

_TINY = 128  # pixels across: a picture this small may have any number of colours, and rooms of any size
_CLEAR_STEP = 0.5  # the share of the range of greys that must lie empty between wall and floor
_LIGHT_MERIT = 1.9  # light walls need this much, as well as more than dark ones
_BAND = 1 << 20  # pixels at a time, so that no second giant array is made


class Found(NamedTuple):
    maze: Maze
    scale: int  # pixels a square
    top: int  # pixels of margin that were left out
    left: int
    plain: bool  # black on white, and nothing else
    sure: bool  # or else its corridors are wide, and it may be a drawing of a coarser maze


def to_indexed(pixels: Grid) -> Indexed | None:
    """None if the picture has too many colours to be clean."""
    if max(pixels.shape[:2]) <= _TINY:  # where JPEG noise or resampling may have left many shades
        coloured = np.ptp(pixels, axis=2, keepdims=True) >= PAINT
        pixels = np.where(coloured, pixels // 64 * 85, pixels.mean(axis=2, keepdims=True).astype(np.uint8))
        colours, inverse = np.unique(pixels.reshape(-1, 3), axis=0, return_inverse=True)
        return (inverse.astype(np.uint8).reshape(pixels.shape[:2]), colours) if len(colours) <= 256 else None
    indices = np.empty(pixels.shape[:2], np.uint8)
    seen: list[int] = []
    if all(index_colours(pixels[rows], indices[rows], seen) for rows in _bands(indices)):
        return indices, colours_of(seen)[:, :3]
    return None


def read_own(indices: Grid, colours: Grid, scale: int) -> Maze | None:
    """Exactly what our PNG writer drew, or None if the pixels are no longer its blocks and colours."""
    if scale < 1 or (scale > 1 and block_size(indices) % scale):
        return None
    grid = indices[::scale, ::scale]
    where: dict[int, list[int]] = {}
    for index in _present(grid, len(colours)):
        if tuple(colours[index]) not in png.PALETTE:
            return None
        where.setdefault(png.PALETTE.index(tuple(colours[index])), []).append(index)

    both = where.get(png.START_AND_GOAL, [])
    starts, goals = (_squares_with(grid, where.get(role, []) + both) for role in (png.START, png.GOAL))
    if len(starts) > 1:
        return None
    trail = _any_of(grid, where[png.TRAIL]) if png.TRAIL in where else None
    return Maze(_any_of(grid, where.get(png.WALL, [])), starts[0] if starts else None, goals, trail)


def read_clean(indices: Grid, colours: Grid, invert: bool | None) -> Found | None:
    """None unless the pixels, taken as they are, make a maze."""
    scale = block_size(indices)
    grid = indices[::scale, ::scale]
    if (sides := _dark_and_light(grid, colours)) is None:
        return None
    light = _walls_are_light(grid, sides) if invert is None else invert
    walls = _any_of(grid, sides[light])
    drawn = walls[box := _drawn_box(walls)]
    narrow = min(drawn.shape) > 2 and plausible.is_narrow(drawn)
    if not narrow and max(grid.shape) > _TINY:
        return None
    if scale == 1 or plausible.closure(drawn) <= 0.5 or not plausible.is_maze(drawn, has_ends=True):
        box = slice(0, None), slice(0, None)  # what lies round it may be floor, and not margin
    paints = _paints(grid[box], colours, sides[2])
    maze = with_marks(walls if walls[box].shape == walls.shape else drawn, paints)
    marked = bool(maze.start and maze.goals)
    has_ends = marked or len(gaps(maze.walls)) == 2
    dotted = marked and sum(paint.squares.sum() for paint in paints) == 1 + len(maze.goals)  # which shows the scale
    if not dotted and not ((narrow or has_ends) and plausible.is_maze(drawn, has_ends)):
        return None
    plain = not light and [colours[side].tolist() for side in sides] == [[[0] * 3], [[255] * 3], []]
    return Found(maze, scale, box[0].start * scale, box[1].start * scale, plain, sure=narrow or dotted)


def _walls_are_light(grid: Grid, sides: tuple[list[int], ...]) -> bool:
    if min(grid.shape) < 3:
        return False
    rings = ([grid[at], grid[-1 - at], grid[:, at], grid[:, -1 - at]] for at in (0, 1))
    outer, inner = (np.isin(np.concatenate(ring), sides[0]).mean() for ring in rings)
    if max(grid.shape) > _TINY and 0.01 < inner < plausible.CLOSED < outer:
        return False  # plainly, which spares a large maze a second reading
    dark, light = (walls[_drawn_box(walls)] for walls in (_any_of(grid, side) for side in sides[:2]))
    return min(light.shape) > 2 and plausible.merit(light, True) > max(plausible.merit(dark, False), _LIGHT_MERIT)


def block_size(indices: Grid) -> int:
    """The largest square block that the picture is made of."""
    size = int(np.gcd(*indices.shape))
    for rows in _bands(indices):
        if size == 1:
            break
        band = indices[rows.start : rows.stop + 1]
        down = np.flatnonzero((band[1:] != band[:-1]).any(axis=1)) + rows.start + 1
        across = np.flatnonzero((band[:, 1:] != band[:, :-1]).any(axis=0)) + 1
        size = int(np.gcd.reduce([size, *down, *across]))
    return size


def _dark_and_light(grid: Grid, colours: Grid) -> tuple[list[int], list[int], list[int]] | None:
    """The indices of the dark greys, the light greys and the paints; or None if there are not two clear sides."""
    present = _present(grid, len(colours))
    greys = [index for index in present if np.ptp(colours[index]) < PAINT]
    levels = colours.mean(axis=1)
    if len(greys) > 1 and (cut := _cut(grid, levels, sorted(levels[greys]))) is not None:
        dark, light = ([index for index in greys if (levels[index] > cut) == side] for side in (False, True))
        return dark, light, [index for index in present if index not in greys]
    if len(greys) > 2 or not 1 < len(present) <= MOST_COLOURS:
        return None
    counts = np.bincount(grid[:1024, :1024].reshape(-1), minlength=len(colours))  # a maze in two colours of its own
    darker, lighter = sorted(sorted(present, key=lambda index: -counts[index])[:2], key=lambda index: levels[index])
    return [darker], [lighter], [index for index in present if index not in (darker, lighter)]


def _cut(grid: Grid, levels: NDArray[np.float64], greys: list[float]) -> float | None:
    """The level that parts wall from floor."""
    steps = np.diff(greys)
    if steps.max() > _CLEAR_STEP * (greys[-1] - greys[0]):
        return float(greys[steps.argmax()] + steps.max() / 2)
    if max(grid.shape) <= _TINY and min(grid.shape) > 4 and grid.shape[0] % 2 and grid.shape[1] % 2:
        posts, cells = levels[grid[::2, ::2]], levels[grid[1::2, 1::2]]  # thin walls, shrunk to shades of grey
        if posts.max() < cells.min():
            return float(posts.max() + cells.min()) / 2
    return None


def _paints(grid: Grid, colours: Grid, painted: list[int]) -> list[Paint]:
    groups: list[list[int]] = []
    for index in painted:
        colour = colours[index].astype(float)
        alike = (
            g
            for g in groups
            if same_hue(hue_of(colours[g[0]].tolist()), hue_of(colour.tolist()))
            and np.abs(colours[g[0]] - colour).max() <= 85
            and max(grid.shape) <= _TINY
        )
        group = next(alike, None)
        if group is None:
            groups.append([index])
        else:
            group.append(index)
    return [Paint(tuple(colours[group[0]].tolist()), _any_of(grid, group)) for group in groups]


def _drawn_box(drawn: Mask) -> tuple[slice, slice]:
    if all(side.any() for side in (drawn[0], drawn[-1], drawn[:, 0], drawn[:, -1])) or not drawn.any():
        return slice(0, None), slice(0, None)
    rows, cols = np.flatnonzero(drawn.any(axis=1)).tolist(), np.flatnonzero(drawn.any(axis=0)).tolist()
    return slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)


def _present(grid: Grid, count: int) -> list[int]:
    """The indices that occur. A search for one byte is far faster than a histogram, while there are few to seek."""
    unseen = set(range(count))
    for rows in _bands(grid):
        band = grid[rows]
        if unseen and len(unseen) <= MOST_COLOURS:
            data = band.tobytes()
            unseen = {index for index in unseen if index not in data}
        elif unseen:
            unseen -= set(band.tobytes().translate(None, bytes(set(range(count)) - unseen)))
    return sorted(set(range(count)) - unseen)


def _squares_with(grid: Grid, indices: list[int]) -> tuple[Square, ...]:
    bands = _bands(grid) if indices else []
    return tuple((rows.start + row, col) for rows in bands for row, col in squares_of(_any_of(grid[rows], indices)))


def _any_of(grid: Grid, indices: list[int]) -> Mask:
    mask = np.equal(grid, indices[0]) if indices else np.zeros(grid.shape, bool)
    for index in indices[1:]:
        for rows in _bands(grid):
            mask[rows] |= grid[rows] == index
    mask.flags.writeable = False  # so that a Maze shares it
    return mask


def _bands(grid: Grid) -> list[slice]:
    height = _BAND // grid.shape[1] + 1
    return [slice(top, top + height) for top in range(0, len(grid), height)]
