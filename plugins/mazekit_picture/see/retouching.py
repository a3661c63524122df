"""Styles that the network misreads, each repainted as a plain maze: hollow walls, bold cells, dots and a highlight."""

from itertools import permutations

import cv2
import numpy as np

from mazekit import Mask, Maze
from mazekit_picture.arrays import Grid, Window, fits_a_screen
from mazekit_picture.colours import COLOURFUL, VIVID, apart
from mazekit_picture.masks import closed, depths, grown, midlines
from mazekit_picture.see.palette import commonest
from mazekit_picture.see.sight import Sight

_NARROWER = 0.7  # the inside of a wall, for the width of a corridor
_AS_LONG = 0.6, 1.5  # the length of all such insides, for that of the corridors; bridges cut off far more
_FILLED = 0.08, 0.9  # the share of a picture that such colours fill
_PALED = 0.72  # of the way to the page's colour


def without_highlight(picture: Grid) -> Grid | None:
    """Without the translucent white that shows what an agent sees, if wall and floor each have such a paler twin."""
    sample = picture[:: len(picture) // 60 + 1, :: picture.shape[1] // 60 + 1].reshape(-1, 3)
    colours, counts = np.unique(sample, axis=0, return_counts=True)
    common = [colours[each].astype(float) for each in np.argsort(-counts)[:5] if counts[each] > len(sample) / 50]
    for wall, floor, lit_wall, lit_floor in permutations(common, 4):
        opacity = (lit_wall - wall).sum() / ((255 - wall).sum() + 1)
        plain, lit = np.array([wall, floor]), np.array([lit_wall, lit_floor])
        fits = 0.15 < opacity < 0.5 and apart(plain + opacity * (255 - plain), lit).max() < 1.5
        if fits and min(apart(wall, floor), *apart(plain, lit)) > COLOURFUL:  # as any colours that are alike would fit
            is_lit = closed(np.maximum(*(cv2.inRange(picture, each, each) for each in lit)) > 0, 5)
            levels = ((np.arange(256) - 255 * opacity) / (1 - opacity)).round().clip(0, 255).astype(np.uint8)
            return np.where(is_lit[..., None], cv2.LUT(picture, levels), picture)
    return None


def with_pale_tints(picture: Grid, window: Window) -> Grid | None:
    """If vivid colours fill much of this part of it, as a search's cells do, where they outshine the walls."""
    part = picture[window]
    if not fits_a_screen(part):
        return None
    chroma = np.ptp(cv2.split(part), axis=0).astype(np.float32)
    if not _FILLED[0] < (chroma > VIVID).mean() < _FILLED[1]:
        return None
    shares = _PALED * ((chroma - COLOURFUL) / (VIVID - COLOURFUL)).clip(0, 1)
    picture = picture.copy()
    picture[window] = cv2.blendLinear(np.full_like(part, commonest(part[chroma <= VIVID])), part, shares, 1 - shares)
    return picture


def without_dots(sight: Sight) -> Grid | None:
    """The whole picture, if a search has left like discs in many cells, where they outweigh hairline walls."""
    if sight.is_empty or not sight.palette.is_flat:
        return None
    is_drawn = sight.body & (apart(sight.pixels, sight.palette.ground) > 2 * COLOURFUL)
    _, pieces, boxes, centres = cv2.connectedComponentsWithStats(is_drawn.view(np.uint8))
    width, height, area = boxes[:, 2:].T
    is_disc = (np.abs(area / np.maximum(width, height) ** 2 - np.pi / 4) < 0.1) & (width < sight.pitch)
    x, y = centres.round().astype(int).T
    is_dot = is_disc & (apart(sight.pixels[y, x], sight.palette.ink) < COLOURFUL) & (width > sight.pitch / 4)
    is_many = is_dot.sum() > sight.cells**2 / 4
    return _repainted(sight, grown(is_dot[pieces], 3), sight.palette.ground) if is_many else None


def without_maze(picture: Grid, maze: Maze) -> Grid:
    """With the page's colour over it."""
    assert maze.picture
    covered = grown(maze.picture.cover(np.ones(maze.shape, bool)), 5)
    return np.where(covered[..., None], commonest(picture[grown(covered, 5) & ~covered]).astype(np.uint8), picture)


def _repainted(sight: Sight, part: Mask, colour: Grid) -> Grid:
    (left, top, right, bottom), picture = sight.window, sight.picture.copy()
    picture[top:bottom, left:right][cv2.resize(part.view(np.uint8), (right - left, bottom - top)) > 0] = colour
    return picture


def with_solid_walls(sight: Sight) -> Grid | None:
    """The whole picture, if the walls that it shows are hollow."""
    if sight.is_empty or sight.palette.is_thick or not sight.palette.is_flat:
        return None
    insides = _insides(sight.palette.ink_and_paint(sight.pixels)[0] > 0.5, sight.body)
    return None if insides is None else _repainted(sight, grown(insides, 3), sight.palette.ink)


def _insides(ink: Mask, body: Mask) -> Mask | None:
    """The areas that are sealed off from the largest one, and are narrower all along."""
    depth = depths(floor := ~ink & body)
    count, areas, stats, _ = cv2.connectedComponentsWithStats(floor.view(np.uint8), connectivity=4)
    if count < 3:
        return None
    is_middle = midlines(depth)
    sizes, lengths = stats[:, cv2.CC_STAT_AREA], np.bincount(areas[is_middle], minlength=count)
    widths = np.bincount(areas[is_middle], depth[is_middle], count) / lengths.clip(1)
    main = sizes[1:].argmax() + 1
    is_inside = (widths < _NARROWER * widths[main]) & (lengths > 0)
    spans = np.where(widths > 1.3, sizes / widths.clip(1), 0)  # without the slivers along the body's edge
    is_hollow = _AS_LONG[0] * spans[main] < spans[is_inside].sum() < _AS_LONG[1] * spans[main]
    return np.asarray(is_inside[areas]) if is_hollow else None
