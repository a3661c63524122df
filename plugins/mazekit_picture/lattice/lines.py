"""A second witness to the thin walls of a drawing: its own pixels, at full size, whatever fills the cells."""

from dataclasses import replace

import cv2
import numpy as np

from mazekit import Mask, Maze, count_neighbours, count_regions, loops
from mazekit_picture.arrays import Grid
from mazekit_picture.lattice.sampler import Sampler, spread
from mazekit_picture.lattice.slots import ridges_of

_WALLS = 0.2, 0.7  # shares of the inner lines that may be wall; a perfect maze has nearly a half
_DARK = 0.85  # of the way from floor to wall; a tint may have the walls' hue, but is paler
_BOLDER = 1.5  # the least ratio of the lightest wall to the heaviest other line, such as a tile's edge


def drawn_lines(sampler: Sampler, seen: Mask) -> Mask | None:
    """What was `seen`, with the inner walls that the pixels show: if those are plain, and make no worse a maze."""
    level, upright = (_weights(sampler, axis) for axis in (0, 1))
    if (lightest := lightest_wall(np.concatenate([level, upright], axis=None), _BOLDER)) is None:
        return None
    walls = seen.copy()
    walls[2:-1:2, 1::2], walls[1::2, 2:-1:2], walls[1::2, 1::2] = level >= lightest, upright >= lightest, False
    blocks = _blocks(sampler)
    walls = min(walls, walls | blocks | (count_neighbours(blocks) > 0), key=flaws) if blocks.any() else walls
    is_joined = count_regions(walls[1:-1, 1:-1]) == 1
    return walls if is_joined and flaws(walls) <= flaws(seen) else None


def lightest_wall(weights: Grid, bolder: float) -> float | None:
    """Among the weights of a lattice's inner lines: the one above the widest step, if that has at least this ratio."""
    weights = np.sort(weights)[::-1]
    low, high = (round(share * len(weights)) for share in _WALLS)
    above_noise = weights + weights[len(weights) // 8] / 10 + 0.01
    steps = above_noise[low:high] / above_noise[low + 1 : high + 1]
    return float(weights[low + steps.argmax()]) if steps.max() > bolder else None


def _blocks(sampler: Sampler) -> Mask:
    """The cells that are filled with the walls' ink, as no line shows beside those. A lone one may be a mark."""
    rows, cols = ((each[:, None] + [-0.35, 0, 0.35]).ravel() for each in sampler.cells)
    colours = sampler.patches(sampler.sight.pixels, rows, cols, 0)[:, :, 0, 0]
    palette = replace(sampler.sight.palette, is_solid=False)
    is_as_dark = (colours - palette.ground) @ palette.contrast > _DARK * (palette.contrast @ palette.contrast)
    is_inked = (palette.ink_and_paint(colours)[0] == 1) & is_as_dark
    is_filled = is_inked.reshape(len(rows) // 3, 3, -1, 3).all(axis=(1, 3))
    return spread(is_filled & (count_neighbours(is_filled) > 0))


def flaws(walls: Mask) -> int:
    """A false wall cuts off an area. A missed one makes a loop, which a true maze more often has."""
    inner = walls[1:-1, 1:-1]
    return 3 * count_regions(inner) + loops(Maze(inner))


def _weights(sampler: Sampler, axis: int) -> Grid:
    """The ink on each inner line that crosses this axis, by row and column."""
    mesh, sight = sampler.mesh, sampler.sight
    width, period = max(mesh.widths[axis], 0), mesh.periods[axis] * sight.placement.step[1 - axis]
    reach = min(0.4, max(width / 2 + 1.5 / period, 0.12, 2.5 / period))
    across = np.linspace(-reach, reach, 2 * min(round(reach * period), 12) + 1)
    along = np.linspace(-0.28, 0.28, 5) * (1 - width)
    places = [sampler.lines[axis][1:-1, None] + across, sampler.cells[1 - axis][:, None] + along]
    rows, cols = places if axis == 0 else places[::-1]
    points = sight.placement.to_picture(mesh.points(rows.ravel(), cols.ravel())).astype(np.float32)
    samples = cv2.remap(sight.picture, points, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    colours = samples.reshape(*rows.shape, *cols.shape, 3).transpose(0, 2, 3 - 2 * axis, 1 + 2 * axis, 4)
    return np.asarray(np.median(ridges_of(colours.astype(np.float32), sight.palette).clip(0).sum(axis=3), axis=2))
