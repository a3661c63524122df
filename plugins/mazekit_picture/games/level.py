"""Which tiles are wall, and which hold a sprite: whatever is unlike both the wall and the floor."""

from typing import NamedTuple

import cv2
import numpy as np

from mazekit import Mask, count_neighbours
from mazekit_picture import trust
from mazekit_picture.arrays import Grid, Points, Window, outermost, run_starts, sides, square, unit
from mazekit_picture.colours import COLOURFUL, apart
from mazekit_picture.games.tiling import Tiling, is_textured, roughness
from mazekit_picture.masks import grown

_BARE = 0.04  # the share of a tile that may be unlike the others of its kind, with nothing drawn on it
_FILLS = 0.45  # with this share, what is drawn on a wall tile is a door, and not a crack or a torch
_TILE = 0.7  # and with this share, it may be a third kind of tile, which may be wall or floor
_DOUBTFUL = 0.04  # the most tiles of that kind; more are a search's tints
_SAME = 0.7  # the correlation between two tiles of one pattern
_CHAIN = 3  # more drawn tiles than this in one piece are a route, a tint or a legend
_JOINED = 0.7  # the least share of the floor that lies in its main area


class Level(NamedTuple):
    corners: Points
    tiles: Grid
    walls: Mask
    doubts: Mask  # tiles of a third kind, and sprites that fill theirs
    sprites: Mask  # those that may be ends, as coins may not
    drawn: Mask  # for each tile, the pixels that are unlike the floor
    merit: float


class _Kind(NamedTuple):
    """How every tile compares with one kind."""

    unlike: Mask  # its pixels that lie outside the range which the kind has at about that place
    shares: Grid  # of those
    likeness: Grid  # from the rest, which shows what a sprite stands on
    is_typical: Mask  # it is bare, and about as rough, as a title bar in the same colour is not
    pattern: Grid  # of its usual tile
    is_textured: bool


def level_in(tiling: Tiling) -> Level | None:
    """The wall is the kind that runs all round, or else the one that the sprites do not stand on."""
    rough = roughness(tiling.tiles)
    one, other = (_kind(tiling.tiles, rough, each) for each in tiling.examples)
    levels = [(_level(tiling, wall, floor), wall) for wall, floor in ((one, other), (other, one))]
    best, wall = max(levels, key=lambda each: each[0].merit if each[0] else 0)
    return best if best and best.merit > 0 and wall.is_textured else None


def _kind(tiles: Grid, rough: Grid, examples: Grid) -> _Kind:
    count = len(examples)
    low, usual, high = np.sort(examples, axis=0)[[count // 8, count // 2, -1 - count // 8]].astype(np.int16)
    is_under, is_over = tiles < cv2.erode(low, square(3)) - COLOURFUL, tiles > cv2.dilate(high, square(3)) + COLOURFUL
    unlike = np.asarray((is_under | is_over).any(axis=4))
    shares = unlike[:, :, 2:-2, 2:-2].mean(axis=(2, 3))  # as an edge may show a little of the next tile
    likeness = (COLOURFUL - apart(tiles, usual)).clip(0).sum(axis=(2, 3))
    is_as_rough = rough > np.median(roughness(examples)) / 2 - 1
    return _Kind(unlike, shares, likeness, (shares < _BARE) & is_as_rough, _patterns(usual), is_textured(examples))


def _patterns(tiles: Grid) -> Grid:
    """The brightness of each, scaled so that the product of two is their correlation."""
    greys = tiles.sum(axis=-1, dtype=np.float32).reshape(*tiles.shape[:-3], -1)
    return unit(greys - greys.mean(axis=-1, keepdims=True))


def _level(tiling: Tiling, wall: _Kind, floor: _Kind) -> Level | None:
    on_floor = floor.likeness >= wall.likeness
    shares = np.where(on_floor, floor.shares, wall.shares)
    if not (box := _extent(wall, floor, on_floor)):
        return None
    if not trust.is_walled(~on_floor[box]) and (fence := _fence(tiling.tiles, box)) is not None:
        box, on_floor, shares = trust.drawn_box(fence), on_floor & ~fence, np.where(fence, 0, shares)
    tiles, shares, on_floor, drawn = (each[box] for each in (tiling.tiles, shares, on_floor, floor.unlike))
    marked = _marked(shares, on_floor, drawn)
    if not marked.any() or trust.main_area(~(on_floor & (shares >= _BARE))).sum() > _CHAIN:
        return None
    twins = _with_twins(tiles, drawn, marked)
    doubts, lone = marked & (drawn.mean(axis=(2, 3)) > _TILE), marked & ~twins
    is_larger = shares > 2 * shares[lone].min(initial=1)  # as two chests outweigh the last coin
    sprites, walls = lone | (twins & is_larger & ~doubts), ~on_floor & ~lone
    may_end_on_wall = sprites.sum() == 2 and (_patterns(tiles[sprites]) @ wall.pattern > _SAME).any()
    if may_end_on_wall or doubts.mean() > _DOUBTFUL or not _is_playable(walls, sprites):
        return None
    merit = on_floor[marked].mean() + (0.25 if trust.is_enclosed(walls) else -0.75)
    merit -= 0.2 if trust.is_ringed(walls) else 0
    corners = tiling.corners[box[0].start :, box[1].start :][: len(walls) + 1, : walls.shape[1] + 1]
    return Level(corners, tiles, walls, doubts, sprites, drawn, float(merit))


def _is_playable(walls: Mask, sprites: Mask) -> bool:
    """Whether it is a maze of single tiles, in which a player could reach every sprite and most of the floor."""
    if min(walls.shape) < 5 or not trust.is_maze(walls, True):
        return False
    are_cells_wide = all(len(run_starts(each)) - 1 < 0.75 * (len(each) - 1) for each in (walls, walls.T))
    area = trust.main_area(walls)
    is_joined = area[sprites].all() and area.sum() > _JOINED * (~walls).sum()
    return bool(is_joined and not are_cells_wide and (trust.is_enclosed(walls) or trust.is_narrow(walls)))


def _extent(wall: _Kind, floor: _Kind, on_floor: Mask) -> Window | None:
    """As far as the tiles go. A plain floor may run on as the page, so there the walls must show where it ends.

    None if a side may have been missed, as where an outer wall shows only its smooth top.
    """
    tiled = trust.main_area(~np.where(on_floor, floor.is_typical, wall.is_typical))
    for axis in 0, 1:
        counts = tiled.sum(axis=axis, keepdims=True)
        tiled = tiled & (counts > counts.max() / 2)
    board, box = trust.drawn_box(tiled), trust.drawn_box(tiled & ~on_floor)
    if trust.is_walled(~on_floor[box]):
        return None if trust.lacks_one_side(~on_floor[box]) else box
    may_be_walled = (wall.shares[_around(board, tiled.shape)] < _BARE).sum() >= min(tiled[board].shape)
    return board if (floor.is_textured or box == board) and not may_be_walled else None


def _around(box: Window, shape: tuple[int, ...]) -> Mask:
    within = np.zeros(shape, bool)
    within[box] = True
    return grown(within, 3) & ~within


def _fence(tiles: Grid, box: Window) -> Mask | None:
    """An outer wall of its own kind: textured tiles all round, as a window's frame has not."""
    fence = _around(box, tiles.shape[:2])
    around = tiles[trust.drawn_box(fence)]
    if around.shape[:2] != tuple(np.add(fence[box].shape, 2)):
        return None
    return fence if all(map(is_textured, sides(around))) else None


def _marked(shares: Grid, on_floor: Mask, drawn: Mask) -> Mask:
    """The tiles that hold a sprite; and not just a score, a torch on the wall, or a tall sprite's head."""
    is_drawn, is_outer = shares >= _BARE, outermost(shares.shape)
    is_no_door = (count_neighbours(is_drawn & is_outer) > 0) | (count_neighbours(on_floor) == 0)
    marked = is_drawn & (on_floor | ((shares > _FILLS) & ~(is_outer & is_no_door)))
    weights = np.select([~marked, on_floor], [0, 1 + shares], shares)
    for each, weight, pixels in (marked, weights, drawn), (marked.T, weights.T, drawn.transpose(1, 0, 3, 2)):
        are_joined = (pixels[:-1, :, -1] & pixels[1:, :, 0]).sum(axis=2) > 1
        is_first_less = weight[:-1] < weight[1:]
        each[:-1] &= ~(are_joined & is_first_less)
        each[1:] &= ~(are_joined & ~is_first_less)
    return np.asarray(marked)


def _with_twins(tiles: Grid, drawn: Mask, sprites: Mask) -> Mask:
    """The sprites that look like another, as coins do: in colour, and in pattern, as two signboards do not."""
    own, twins = tiles[sprites].astype(np.float32), sprites.copy()
    patterns = _patterns(own)
    fits = patterns @ patterns.T
    np.fill_diagonal(fits, 0)
    nearest = fits.argmax(axis=1)
    either = drawn[sprites] | drawn[sprites][nearest]
    differences = apart(own, own[nearest]).sum(axis=(1, 2), where=either)
    twins[sprites] = (fits.max(axis=1) > _SAME) & (differences <= 1.5 * COLOURFUL * either.sum(axis=(1, 2)))
    return twins
