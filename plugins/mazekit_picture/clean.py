"""The fast path: a clean picture with one pixel, or one whole block of them, to a square. It needs no OpenCV."""

from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit import Mask, Maze, Square, squares_of
from mazekit_picture import trust
from mazekit_picture.arrays import Grid
from mazekit_picture.colours import COLOURFUL, apart, hue_of, same_hue
from mazekit_picture.ends.choice import with_ends
from mazekit_picture.ends.places import tips
from mazekit_picture.ends.signs import Sign
from mazekit_picture.files import png
from mazekit_picture.files.original import Original
from mazekit_picture.files.pngbands import MOST_COLOURS, Indexed, colours_of, index_colours
from mazekit_picture.geometry import BlockPicture
from mazekit_picture.hints import Hints

_TINY = 128  # pixels across: a picture this small may have any number of colours, and rooms of any size
_SHADE = 85  # its colours are rounded to steps of this
_FEW_GREYS = 6  # more than these were made by resampling
_CLEAR_STEP = 0.5  # the share of the range of greys that must lie empty between wall and floor
_LIGHT_COST, _LIGHT_MERIT = 0.4, 1.9  # walls are far more often dark, so light ones pay this, and need this much merit
_SMALL_MARK, _LARGE_MARK = 3, 7  # squares across: any shape up to the first, a full patch up to the second
_BAND = 1 << 20  # pixels at a time, so that no second giant array is made


class Found(NamedTuple):
    maze: Maze
    sure: bool  # or else its corridors are wide, and it may be a drawing of a coarser maze


class _Sides(NamedTuple):
    """Indices of colours."""

    dark: list[int]
    light: list[int]
    painted: list[int]


def to_indexed(pixels: Grid) -> Indexed | None:
    """None if the picture has too many colours to be clean."""
    if max(pixels.shape[:2]) <= _TINY:  # where JPEG noise or resampling may have left many shades
        coloured = np.ptp(pixels, axis=2, keepdims=True) >= 2 * COLOURFUL
        pixels = np.where(coloured, pixels // 64 * _SHADE, pixels.mean(axis=2, keepdims=True).astype(np.uint8))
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


def read_clean(indices: Grid, colours: Grid, hints: Hints, original: Original) -> Found | None:
    """None unless the pixels, taken as they are, make a maze."""
    scale = block_size(indices[hints.window])
    grid = indices[hints.window][::scale, ::scale]
    if (sides := _sides(grid, colours)) is None:
        return None
    origin = hints.window[1].start, hints.window[0].start
    picture = BlockPicture(original, indices.shape, scale, origin, is_plain=False)
    walls_are_light = _walls_are_light(grid, sides, picture, hints)
    walls = _any_of(grid, sides.light if walls_are_light else sides.dark)
    drawn = walls[box := trust.drawn_box(walls)]
    is_narrow = min(drawn.shape) > 2 and trust.has_narrow_floor(drawn)
    if not is_narrow and max(grid.shape) > _TINY:
        return None
    has_margin = scale > 1 and trust.is_walled(drawn) and trust.is_maze(drawn, is_vouched_for=True)
    if has_margin:
        grid, walls = grid[box], drawn
        picture = replace(picture, origin=(origin[0] + box[1].start * scale, origin[1] + box[0].start * scale))
    shades = [colours[side].tolist() for side in sides]
    is_black_on_white = not walls_are_light and shades == [[[0, 0, 0]], [[255, 255, 255]], []]
    picture = replace(picture, is_plain=is_black_on_white and walls.shape == indices.shape)
    are_two_mazes = scale > 1 and not hints.cells and trust.has_gutter(drawn)
    if walls.all() or are_two_mazes or not hints.allows(walls.shape):
        return None
    signs, trail = _marks_and_trail(grid, colours, sides.painted, picture)
    maze = with_ends(Maze(picture.corrected(walls, hints), trail=trail, picture=picture), signs, hints)
    has_ends = bool(maze.ends_from)
    shows_scale = has_ends and len(signs) > 1 and all(sign.size.max() == scale for sign in signs)
    if not (shows_scale or hints.has_both_ends or ((is_narrow or has_ends) and trust.is_maze(drawn, has_ends))):
        return None
    shows_ends = has_ends and not hints.ends  # as the user may have pointed at two thin walls
    are_walls_squares = (shows_ends and scale == 1) or trust.is_narrow(drawn)  # or else its corridors may be those
    return Found(maze, sure=(is_narrow and are_walls_squares) or shows_scale or walls.shape == hints.cells)


def _walls_are_light(grid: Grid, sides: _Sides, picture: BlockPicture, hints: Hints) -> bool:
    if hints.invert is not None:
        return hints.invert
    squares = [np.clip(picture.square_at(pixel), 0, np.array(grid.shape) - 1) for pixel in hints.ends]
    under = [int(grid[row, col]) for row, col in squares]
    if hints.has_both_ends and any(set(under) <= set(side) for side in (sides.dark, sides.light)):
        return under[0] in sides.dark and not _is_plain_maze(_any_of(grid, sides.dark))  # as ends stand on floor
    if min(grid.shape) < 3:
        return False
    rings = ([grid[at], grid[-1 - at], grid[:, at], grid[:, -1 - at]] for at in (0, 1))
    outer, inner = (np.isin(np.concatenate(ring), sides.dark).mean() for ring in rings)
    if max(grid.shape) > _TINY and 0.01 < inner < 0.85 < outer:
        return False  # plainly, which spares a large maze a second reading
    dark, light = (
        walls[trust.drawn_box(walls)] for walls in (_any_of(grid, side) for side in (sides.dark, sides.light))
    )
    return min(light.shape) > 2 and trust.merit(light) - _LIGHT_COST > max(trust.merit(dark), _LIGHT_MERIT)


def _is_plain_maze(walls: Mask) -> bool:
    """So plainly that two ends on its walls were only a pixel out."""
    drawn = walls[trust.drawn_box(walls)]
    return min(drawn.shape) > 2 and trust.has_narrow_floor(drawn) and trust.merit(drawn) > 2.9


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


def _sides(grid: Grid, colours: Grid) -> _Sides | None:
    """None if there are not two clear sides."""
    present = _present(grid, len(colours))
    greys = [index for index in present if hue_of(colours[index]) is None]
    levels = colours.mean(axis=1)
    if len(greys) <= _FEW_GREYS and grid.size <= _BAND:
        greys = [index for index in greys if not (_is_middle(levels[index], levels[greys]) and _is_sign(grid == index))]
    if len(greys) > 1 and (cut := _cut(grid, levels, sorted(levels[greys]))) is not None:
        dark = [index for index in greys if levels[index] <= cut]
        light = [index for index in greys if levels[index] > cut]
        return _Sides(dark, light, [index for index in present if index not in greys])
    if not 1 < len(present) <= MOST_COLOURS:
        return None
    counts = np.bincount(grid[:1024, :1024].reshape(-1), minlength=len(colours))  # a maze in two colours of its own
    darker, lighter = sorted(sorted(present, key=lambda index: -counts[index])[:2], key=lambda index: levels[index])
    return _Sides([darker], [lighter], [index for index in present if index not in (darker, lighter)])


def _is_middle(level: float, greys: Grid) -> bool:
    """Well clear of the darkest and the lightest, as noise on a wall or on the floor is not."""
    return bool(greys.min() + 2 * COLOURFUL < level < greys.max() - 2 * COLOURFUL)


def _is_sign(squares: Mask) -> bool:
    """Whether they are an end or two, or one long line, as a plot in greys draws its marks and its route."""
    count = np.count_nonzero(squares)
    return bool(count <= 2 or (count > max(squares.shape) and tips(squares)))


def _cut(grid: Grid, levels: NDArray[np.float64], greys: list[float]) -> float | None:
    """The level that parts wall from floor."""
    steps, clear = np.diff(greys), _CLEAR_STEP * (greys[-1] - greys[0])
    cuts = [float(greys[at] + steps[at] / 2) for at in np.argsort(-steps) if steps[at] > clear / 3]
    if len(cuts) > 1:  # a middle grey may be a wall or a search's tint, so the corridors must tell
        shades = levels[grid[:512, :512]]
        if narrow := [cut for cut in cuts if _is_all_narrow(shades < cut)]:
            return narrow[0]
    if steps.max() > clear:
        return cuts[0]
    if max(grid.shape) <= _TINY and min(grid.shape) > 4 and grid.shape[0] % 2 and grid.shape[1] % 2:
        posts, cells = levels[grid[::2, ::2]], levels[grid[1::2, 1::2]]  # thin walls, shrunk to shades of grey
        if posts.max() < cells.min():
            return float(posts.max() + cells.min()) / 2
    return None


def _is_all_narrow(walls: Mask) -> bool:
    drawn = walls[trust.drawn_box(walls)]
    return min(drawn.shape) > 2 and max(trust.wide_share(drawn), trust.wide_share(~drawn)) < 0.25


def _marks_and_trail(
    grid: Grid, colours: Grid, painted: list[int], picture: BlockPicture
) -> tuple[list[Sign], Mask | None]:
    """A colour that lies only in small patches is marks. Any other is trail, unless just one of them forms a line."""
    signs, tints = [], []
    for shades in _shades(colours, painted) if max(grid.shape) <= _TINY else [[index] for index in painted]:
        patches = _patches(_any_of(grid, shades))
        if patches and all(_is_mark(patch, grid.shape) for patch in patches):
            signs += [_sign(np.array(patch), hue_of(colours[shades[0]]), picture) for patch in patches]
        else:
            tints.append(shades)
    if not tints:
        return signs, None
    painted_over = _any_of(grid, list(chain(*tints)))
    has_other_tints = len(tints) > 1 and grid.size <= _BAND and not tips(painted_over)  # such as a search's
    lines = [line for shades in tints if has_other_tints and tips(line := _any_of(grid, shades))]
    return signs, lines[0] if len(lines) == 1 else painted_over


def _shades(colours: Grid, painted: list[int]) -> list[list[int]]:
    """Groups the colours that JPEG noise may have made of one."""

    def are_alike(one: Grid, other: Grid) -> bool:
        return same_hue(hue_of(one), hue_of(other)) and bool(apart(one, other) <= _SHADE)

    groups: list[list[int]] = []
    for index in painted:
        if group := next((each for each in groups if are_alike(colours[each[0]], colours[index])), None):
            group.append(index)
        else:
            groups.append([index])
    return groups


def _patches(squares: Mask) -> list[list[Square]]:
    """The connected groups of some squares, or none if there are too many squares for marks."""
    left = set(squares_of(squares)) if np.count_nonzero(squares) <= 4096 else set()
    patches = []
    while left:
        patch = [left.pop()]
        for row, col in patch:
            joined = left.intersection([(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)])
            left -= joined
            patch += joined
        patches.append(patch)
    return patches


def _is_mark(patch: list[Square], shape: tuple[int, ...]) -> bool:
    short, long = sorted(np.ptp(np.array(patch), axis=0) + 1)
    fills_a_gap = all(row in (0, shape[0] - 1) or col in (0, shape[1] - 1) for row, col in patch) and short == 1
    is_solid = long <= short + 1 and len(patch) >= 0.75 * short * long
    return bool(long <= _SMALL_MARK or ((is_solid or fills_a_gap) and long <= _LARGE_MARK))


def _sign(patch: NDArray[np.int64], hue: float | None, picture: BlockPicture) -> Sign:
    off_centre = ((patch - patch.mean(axis=0)) ** 2).sum(axis=1)
    centre = patch[[(off_centre - 0.75 * (patch % 2).sum(axis=1)).argmin()]]  # a cell, in a near tie
    return Sign("mark", picture.centres(centre)[0], (np.ptp(patch, axis=0)[::-1] + 1) * picture.scale, hue=hue)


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
