"""Stage 5: each square of a lattice, read from the pixels, noting any that is not clearly wall or floor."""

from typing import NamedTuple

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid, square
from mazekit_picture.ink import Ink
from mazekit_picture.locate import Strokes
from mazekit_picture.marks import PAINT
from mazekit_picture.mesh import Mesh
from mazekit_picture.view import Values, View, centres

_BROAD = 0.3  # a wall wider than this, in periods, must fill its place and not just pass through it
_BLOCKY = 0.07  # ink within this of half a period wide makes blocks, where a post is a square like any other
_SEAMED = 0.18  # ink narrower than this may be only the seams between tiles
_TILED = 0.15  # and it is, if this share of the cells is filled
_CORE = 0.6  # the middle of a square that is looked at, as a share of its width
_WANDER = 0.45  # how far into a corridor a thin wall may stray, as a share of half its width
_ASTRAY = 0.7  # a whole wall this far in means that the lattice is off, and the place is in doubt
_WALL, _OPENING = 0.8, 0.6  # a wall covers more of its place than the first, and an opening less than the second
_SPLIT = 0.12, 0.7  # the threshold between wall and opening lies in this range, as shares of a usual wall's strength
_CLEAR = 0.05  # and no place may be this close to it
_SOLID = 0.95  # a cell with more of its middle inked is a wall
_STRAY = 0.06  # the share of a cell's middle that ink joined to the walls may cover


class Squares(NamedTuple):
    walls: Mask
    doubts: Mask  # neither wall nor floor
    strays: Mask  # cells with a wall's ink in them
    cuts: tuple[Values, Values]  # where the rows and the columns of squares begin and end, in lattice lines
    thin: bool  # lines between cells, as opposed to blocks

    @property
    def drawn(self) -> Mask:
        """The walls without the posts, which a thin lattice has whether they are drawn or not."""
        drawn = self.walls.copy()
        drawn[::2, ::2] &= not self.thin
        return drawn


def sample(view: View, strokes: Strokes) -> Squares:
    widths, (rows, cols) = view.mesh.widths, view.mesh.lines
    if all(abs(width - 0.5) < _BLOCKY for width in widths):
        return _blocks(view, np.arange(2 * len(rows)) / 2 - 0.25, np.arange(2 * len(cols)) / 2 - 0.25)
    if max(widths) < _SEAMED:
        tiles = _blocks(view, rows, cols)
        if min(widths) <= 0 or tiles.walls[view.mesh.cells].mean() > _TILED:
            return tiles
    return _thin(view, view.of(_without_clutter(view.ink, strokes, view.mesh), keep_lines=True))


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


def _thin(view: View, level: Grid) -> Squares:
    mesh, (rows, cols) = view.mesh, view.mesh.lines
    middles = view.patches(level, centres(rows), centres(cols), *(0.2 * (1 - width) for width in mesh.widths))
    profiles = _profiles(view, level, core=min(mesh.widths) > _BROAD)
    nearby = _profiles(view, level, wander=_ASTRAY if view.ink.photo or not mesh.rigid else _WANDER)
    if max(mesh.widths) < _BROAD and view.ink.paint.max() > PAINT:
        profiles = _with_tinted_lines(view, profiles)
    inner = np.concatenate([np.median(profile[mesh.cells][1:, 1:], axis=2).reshape(-1) for profile in profiles])
    floor = float(np.percentile(middles[mesh.cells], 30)) if len(inner) else 0
    split, margin = _split(inner, floor, view.ink.threshold)
    filled = (middles > max(split, view.ink.threshold)).mean(axis=(2, 3))
    walls = np.ones((2 * len(rows) - 1, 2 * len(cols) - 1), bool)
    doubts, strays = np.zeros_like(walls), np.zeros_like(walls)
    walls[1::2, 1::2], strays[1::2, 1::2] = filled > _SOLID, (filled > _STRAY) & (filled <= _SOLID)
    doubts[1::2, 1::2] = walls[1::2, 1::2] & view.ink.coloured  # a solid cell, or a mark?
    shade = np.pad(np.where(filled > _SOLID, 0, np.median(middles, axis=(2, 3))), 1)
    above, left = np.minimum(shade[:-1], shade[1:])[:, 1:-1], np.minimum(shade[:, :-1], shade[:, 1:])[1:-1]
    walls[::2, 1::2], doubts[::2, 1::2] = _judged(profiles[0], nearby[0], above, split, margin)
    walls[1::2, ::2], doubts[1::2, ::2] = _judged(profiles[1], nearby[1], left, split, margin)
    cuts = [np.add.outer(at, [-side / 2, side / 2]).ravel() for at, side in zip(mesh.lines, mesh.widths, strict=True)]
    return Squares(walls, doubts, strays, (cuts[0], cuts[1]), thin=True)


def _judged(profile: Grid, nearby: Grid, beside: Grid, split: float, margin: float) -> tuple[Mask, Mask]:
    """Which places hold a wall, and which are in doubt. `beside` is the shade of the cells on either side."""
    covered, strength = (profile > split).mean(axis=2), np.median(profile, axis=2)
    walls = covered > _OPENING
    part_drawn_or_shadow = walls & ((covered < _WALL) | (strength < beside + 2 * margin))
    misplaced = ~walls & (nearby > split).all(axis=2)
    return walls, part_drawn_or_shadow | misplaced | (np.abs(strength - split) < margin) & (covered > 0.25)


def _profiles(view: View, image: Grid, length: float = 0.75, wander: float = _WANDER, core: bool = False) -> list[Grid]:
    """For each place where a wall may lie, and then may stand: the ink across it, at each point along it.

    That is the strongest ink near the line, or the mean in the wall's core.
    """
    (rows, cols), widths = view.mesh.lines, view.mesh.widths
    along = [length * (1 - width) / 2 for width in widths]
    across = [_CORE * width / 2 if core else (width + wander * (1 - width)) / 2 for width in widths]
    lying = view.patches(image, rows, centres(cols), across[0], along[1])
    standing = view.patches(image, centres(rows), cols, along[0], across[1]).swapaxes(2, 3)
    return [place.mean(axis=2) if core else place.max(axis=2) for place in (lying, standing)]


def _with_tinted_lines(view: View, profiles: list[Grid]) -> list[Grid]:
    """A thin line is a wall though it has caught some colour from a mark beside it.

    So is a vivid one that runs from post to post; except across a gap in a plain border, where it is a mark.
    """
    kernel = square(round(max(view.mesh.widths) * view.mesh.period * 1.3 + 3) | 1)
    thin = cv2.morphologyEx(view.ink.raw, cv2.MORPH_TOPHAT, kernel) * (view.ink.paint > PAINT / 3)
    lines, paints = (view.of(image, keep_lines=True) for image in (thin, view.ink.paint))
    whole, dull = _profiles(view, lines, 1), _profiles(view, lines * (paints < 2 * PAINT))
    for axis, cells in enumerate(view.mesh.cells):
        whole[axis].swapaxes(0, axis)[[cells.start, cells.stop]] *= view.ink.coloured
    return [
        np.maximum(np.maximum(*parts), line.min(axis=2, keepdims=True))
        for *parts, line in zip(profiles, dull, whole, strict=True)
    ]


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
        kernel = square(round(max(mesh.widths) * mesh.period * 1.5) + 3)
        level = level * (cv2.dilate(cv2.morphologyEx(ink.paint, cv2.MORPH_OPEN, kernel), square(3)) <= PAINT)
    on_lines = np.zeros(level.shape, np.uint8)
    rows, cols = mesh.cells
    nodes = mesh.nodes[rows.start : rows.stop + 1, cols.start : cols.stop + 1].round().astype(np.int32)
    lines = [np.ascontiguousarray(line) for line in (*nodes, *nodes.swapaxes(0, 1))]
    cv2.polylines(on_lines, lines, False, 1, max(2, round((max(mesh.widths) + 0.3) * mesh.period)))
    inked = strokes.labels > 0
    labels, count = strokes.labels[inked], len(strokes.boxes)
    loose = np.bincount(labels, on_lines[inked], count) < 0.6 * np.bincount(labels, minlength=count)
    if not loose.any():
        return level
    loose &= (strokes.boxes[:, 2:].max(axis=1) < 1.5 * mesh.period) | (strokes.lengths < 0.1 * strokes.lengths.max())
    blur = cv2.dilate(strokes.where(loose), square(round(mesh.period / 8) * 2 + 3))
    return np.where(blur > strokes.where(~loose), 0, level)
