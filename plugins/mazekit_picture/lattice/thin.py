"""Reads a lattice of thin walls. The middle of a cell is not wall, so an icon there spoils nothing."""

from functools import cached_property

import numpy as np

from mazekit import Mask, count_neighbours
from mazekit_picture.arrays import Grid
from mazekit_picture.lattice.extent import covered_spans, thin_spans
from mazekit_picture.lattice.mesh import Mesh
from mazekit_picture.lattice.sampler import Reading, Sampler, cuts
from mazekit_picture.see.ink import ink_and_paint
from mazekit_picture.see.sight import DOUBT

_WANDER = 0.27  # periods from its line within which a wall is sought, if it was drawn by hand
_CROSSED = 0.16, 0.9  # between these shares of wall, a cell's middle is neither clear nor solid
_FAINT = 0.09  # a line with this share of a wall's strength may be a faded wall


def read_thin(whole: Sampler) -> Reading | None:
    if not (mesh := _trimmed(whole)):
        return None
    sight, sampler = whole.sight, Sampler(whole.sight, mesh)
    shape = 2 * np.array(mesh.nodes.shape[:2]) - 1
    wall, route = np.ones(shape, np.float32), np.zeros(shape, np.float32)
    wall[::2, 1::2], route[::2, 1::2] = _Slots(sampler, upright=False).read()
    wall[1::2, ::2], route[1::2, ::2] = _Slots(sampler, upright=True).read()
    for side in wall[0, 1::2], wall[-1, 1::2], wall[1::2, 0], wall[1::2, -1]:
        if (side > 1 - DOUBT).mean() < 0.3:  # it fell off the picture, or has the colour of what lies beyond
            side[:] = 1
    marks, misfits = np.zeros(shape, bool), np.zeros(shape, bool)
    wall[1::2, 1::2], marks[1::2, 1::2], misfits[1::2, 1::2] = _cells(sampler)
    route[1::2, 1::2] = sampler.patches(sight.route, sampler.cells[0], sampler.cells[1], 0.15).max(axis=(2, 3))
    painted = _painted_gaps(sampler)
    wall[painted] = 0
    trail = route > 0.5
    trail |= count_neighbours(trail) >= 2  # so that a dotted or dashed route is one line
    corners = mesh.points(
        *(cuts(each, max(width, 0.02)) for each, width in zip(sampler.lines, mesh.widths, strict=True))
    )
    return Reading(wall, trail & (wall < 0.5), marks | painted, misfits, corners, mesh.rigid)


def _reach(mesh: Mesh) -> float:
    """From a line to clear floor."""
    return max(max(mesh.widths) / 2 + 0.1, 0 if mesh.rigid else _WANDER)


def _trimmed(whole: Sampler) -> Mesh | None:
    if not (spans := covered_spans(whole.means(whole.sight.body.view(np.uint8), 0.15, clamped=False))):
        return None
    slots = _Slots(whole, upright=False), _Slots(whole, upright=True)
    seen = [each.seen(clamped=False) > 0.5 for each in slots]
    ridges = [each.ridges() for each in slots]
    usual = np.median(np.concatenate([ridge[walls] for ridge, walls in zip(ridges, seen, strict=True)] + [np.zeros(1)]))
    drawn = [walls & (ridge > DOUBT * usual) for ridge, walls in zip(ridges, seen, strict=True)]
    return whole.mesh.part(thin_spans(seen, drawn, whole.means(whole.sight.pixels, 0.15), whole.edges(), spans))


def _cells(sampler: Sampler) -> tuple[Mask, Mask, Mask]:
    """Which are solid, which are marks, and which have a wall across them."""
    sight, half = sampler.sight, min(0.3, 0.47 - _reach(sampler.mesh))
    shares = sampler.means((sight.wall > 0.5).view(np.uint8), half)
    is_solid = shares > _CROSSED[1]
    is_crossed = (shares > _CROSSED[0]) & ~is_solid
    for side in is_crossed[0], is_crossed[-1], is_crossed[:, 0], is_crossed[:, -1]:
        if side.mean() > 0.9:  # by a thick outer wall
            side[:] = False
    marks = sampler.marks(sampler.means(sight.pixels, half), is_crossed)
    is_signed = sampler.means(sight.sign, half) >= DOUBT
    marks &= is_signed | (sampler.means(sight.route, half) < 0.1)  # a turn in a dashed route has a rare colour too
    is_clear = ~marks & ~is_signed
    is_lone = is_solid & (count_neighbours(is_solid) == 0)  # which may as well be a mark in the walls' colour
    return is_solid & is_clear, marks, (is_crossed | is_lone) & is_clear


class _Slots:
    """The places where a wall may run one way."""

    def __init__(self, sampler: Sampler, upright: bool) -> None:
        self.sampler, self.sight, self.upright, mesh = sampler, sampler.sight, upright, sampler.mesh
        self.reach = _reach(mesh)
        # On an exact lattice, the look goes far enough to meet the stubs of a half-drawn wall.
        self.along = (1 - max(*mesh.widths, 0)) * (0.37 if mesh.rigid else 0.27)

    def patches(self, image: Grid, across: float, clamped: bool = True) -> Grid:
        """By row, col, the way along the wall and the way across it."""
        lines, cells = self.sampler.lines, self.sampler.cells
        if self.upright:
            return self.sampler.patches(image, cells[0], lines[1], (self.along, across), clamped)
        return self.sampler.patches(image, lines[0], cells[1], (across, self.along), clamped).swapaxes(2, 3)

    def seen(self, clamped: bool = True) -> Grid:
        """The share of each one's length that is wall."""
        return np.asarray(self.patches(self.sight.wall, self.reach, clamped).max(axis=3).mean(axis=2))

    def read(self) -> tuple[Grid, Grid]:
        """The chances of a wall and of a route."""
        route = self.patches(self.sight.route, 0.01).mean(axis=3).max(axis=2)
        wall, route = self.sampler.voted(self.seen(), route, self.colours.mean(axis=2, dtype=np.float32))
        sign = self.patches(self.sight.sign, 0.2, clamped=False).mean(axis=2)
        is_outer = np.zeros(wall.shape, bool)
        is_outer[np.s_[:, [0, -1]] if self.upright else np.s_[[0, -1], :]] = True
        is_clear = np.maximum(route, sign[..., sign.shape[2] // 2]) < DOUBT
        is_covered = is_outer & (wall < 0.9) & (sign.min(axis=2) > wall / 3)  # by a sign that lies across a gap
        if (strength := self._strengths(wall, is_clear)) is None:
            return np.where(is_covered, 0, wall), route
        is_unsure = (np.abs(wall - 0.5) < 0.5 - DOUBT) & is_clear
        wall = np.select([is_covered & (strength < 0.5), is_unsure], [0, (wall + 2 * strength) / 3], wall)
        is_faded = (strength > _FAINT) & is_clear & (sign.max(axis=2) < DOUBT) & ~is_outer
        is_overlooked = (strength > 1 - DOUBT) & (route < DOUBT) & ~is_outer  # beside a sign
        return np.where((wall < DOUBT) & (is_faded | is_overlooked), 0.5, wall), route

    def ridges(self) -> Grid:
        """How far a line in each place stands out from both its sides, towards the walls' colour."""
        return np.asarray((self.ink.max(axis=3) - np.maximum(self.ink[..., 0], self.ink[..., -1])).mean(axis=2))

    def _strengths(self, wall: Grid, is_clear: Mask) -> Grid | None:
        """What the pixels say, from 0 for the usual opening to 1 for the usual wall; None if they cannot tell."""
        ridges, is_wall, is_open = self.ridges(), wall > 1 - DOUBT, (wall < DOUBT) & is_clear
        if not is_wall.any() or not is_open.any():
            return None
        usual, noise = np.median(ridges[is_wall]), 2.5 * np.percentile(ridges[is_open], 80)
        for end, inward in (0, -1), (-1, 0):  # anything may lie beyond an outer wall, so only its inner side counts
            side = np.s_[:, end] if self.upright else np.s_[end, :]
            ridges[side] = (self.ink[side].max(axis=2) - self.ink[side][..., inward]).mean(axis=1)
        return np.asarray(((ridges - noise) / (usual - noise)).clip(0, 1)) if usual > 1.5 * noise else None

    @cached_property
    def colours(self) -> Grid:
        return self.patches(self.sight.pixels, self.reach)

    @cached_property
    def ink(self) -> Grid:
        return np.asarray(self.colours @ np.subtract(*self.sight.colours).astype(np.float32))


def _painted_gaps(sampler: Sampler) -> Mask:
    """One or two pieces of the outer wall in a colour of their own are marks in gaps."""
    rows, cols = (np.arange(2 * len(each) - 1) / 2 for each in sampler.lines)
    colours = sampler.patches(sampler.sight.pixels, rows, cols, 0.02).mean(axis=(2, 3))
    is_painted = ink_and_paint(colours, sampler.sight)[1] > 0
    is_outer = np.pad(np.zeros((len(rows) - 2, len(cols) - 2), bool), 1, constant_values=True)
    is_outer[::2, ::2] = False
    found = is_outer & is_painted & (count_neighbours(is_painted & ~is_outer) == 0)
    return np.asarray(found & (found.sum() <= 2))
