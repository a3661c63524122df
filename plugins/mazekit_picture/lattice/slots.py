"""The places where a thin wall may stand. The network's word on each is checked against the pixels."""

from functools import cached_property

import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid
from mazekit_picture.colours import COLOURFUL, apart
from mazekit_picture.lattice.mesh import Mesh
from mazekit_picture.lattice.sampler import Sampler
from mazekit_picture.see.palette import Palette
from mazekit_picture.see.sight import DOUBT, LIKELY

_WANDER = 0.27  # periods from its line within which a wall is sought, if it was drawn by hand
_ASTRAY = 0.36  # periods by which a line may be moved to meet its walls
_AJAR = 0.4  # the chance of wall in a likely gap that is still a doubt
_UNSEEN = 0.8  # the chance of a wall beside a mark that only the pixels show
_FAINT = 0.09  # a line with this share of a wall's strength may be a faded wall


def reach(mesh: Mesh) -> float:
    """From a line to clear floor."""
    return max(max(mesh.widths) / 2 + 0.1, 0 if mesh.rigid else _WANDER)


class Slots:
    """Those that run one way."""

    def __init__(self, sampler: Sampler, upright: bool) -> None:
        self.sampler, self.sight, self.upright, mesh = sampler, sampler.sight, upright, sampler.mesh
        self.reach = reach(mesh)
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

    def offsets(self) -> Grid:
        """For each node of the mesh, how many periods the walls near it lie from their line."""
        profiles = self.patches(self.own_walls, _ASTRAY).mean(axis=2)
        profiles = (profiles - profiles.min(axis=2, keepdims=True)) ** 4  # without the walls that cross them
        moments = np.dstack([profiles @ np.linspace(-_ASTRAY, _ASTRAY, profiles.shape[2]), profiles.sum(axis=2)])
        moments = moments if self.upright else moments.swapaxes(0, 1)
        distances = np.arange(len(moments) + 1)[:, None] - np.arange(len(moments)) - 0.5
        sums = np.einsum("ns,slm->mnl", np.exp(-np.abs(distances) / 2), moments)
        offsets = sums[0] / (sums[1] + 0.5)
        return np.asarray(offsets if self.upright else offsets.T)

    def read(self) -> tuple[Grid, Grid]:
        """The chances of a wall and of a route."""
        route = self.patches(self.sight.route, 0.01).mean(axis=3).max(axis=2)
        wall, route = self.sampler.voted(self.seen(), route, self.colours.mean(axis=2))
        is_clear = np.maximum(route, self.signs[..., self.signs.shape[2] // 2]) < DOUBT
        is_covered = self.is_outer & (wall < 0.9) & (self.signs.min(axis=2) > wall / 3)  # by a sign across a gap
        if (strengths := self._strengths(wall, is_clear)) is not None:
            is_covered &= strengths.mean(axis=2) < 0.5
            wall = self._checked(wall, route, strengths, is_clear)
        is_worded = self.is_outer & (self.patches(self.sight.signs[..., 1], 0.1).mean(axis=2).max(axis=2) > DOUBT)
        least = np.where(is_worded, _AJAR, 0)  # as a score or a caption may be written over the wall itself
        return np.maximum(np.where(is_covered, 0, wall), least), route

    def _checked(self, wall: Grid, route: Grid, strengths: Grid, is_clear: Mask) -> Grid:
        """The pixels settle what the network was unsure of, and raise a doubt where they gainsay it."""
        strength, (weakest, strongest) = strengths.mean(axis=2).clip(0, 1), np.percentile(strengths, [15, 85], axis=2)
        is_unsigned = self.signs.max(axis=2) < DOUBT
        is_beside_mark = (strongest.clip(0, 1) - weakest.clip(0, 1) < DOUBT) & (self.signs.min(axis=2) < DOUBT)
        is_unsure = (np.abs(wall - 0.5) < 0.5 - DOUBT) & (is_clear | is_beside_mark)
        wall = np.where(is_unsure, (wall + 2 * strength) / 3, wall)
        is_lined = is_beside_mark & ~is_clear & (route < DOUBT) & (strength > 0.3)
        is_unbroken = (weakest > 0.6) & is_unsigned & ~self.is_outer  # as across a tinted route
        is_drawn = ((is_lined & (strength > 0.6)) | is_unbroken) & self.sampler.mesh.rigid
        wall[is_drawn] = np.maximum(wall[is_drawn], _UNSEEN)
        is_faded = (strength > _FAINT) & is_clear & is_unsigned
        is_overlooked = np.where(route < DOUBT, strength, weakest) > 1 - DOUBT  # beside a sign or a route
        is_barred = (weakest > 0.9) & is_unsigned & (wall > DOUBT / 2)  # and glimpsed, as a frame across a gap is not
        wall[(wall < DOUBT) & (is_lined | is_barred | ((is_faded | is_overlooked) & ~self.is_outer))] = 0.5
        is_marks_edge = ~is_unsigned & (strongest < DOUBT) & ~self.is_outer
        wall[is_marks_edge & (wall > 0.5) & self.sampler.mesh.rigid] = _AJAR
        if self.sampler.mesh.rigid and self.sight.palette.is_drawing:
            is_bare = (strongest < _FAINT / 2) & is_unsigned
            wall[is_bare & (wall > 0.5) & ~self.is_outer] = _AJAR  # such as the edge of a tint
            return np.where(self._notches(strength) & is_clear, np.minimum(wall, _AJAR), wall)
        is_astray = self.patches(self.own_walls, 0.45).max(axis=3).min(axis=2) > 1 - DOUBT  # too far off to be counted
        return np.where(is_astray, np.maximum(wall, LIKELY), wall)

    def _notches(self, strength: Grid) -> Mask:
        """The gaps that open on a dark page: the outer wall's line is missing there, or its inner side is."""
        colours, is_notch = self.patches(self.sight.pixels, 0.45).mean(axis=2), np.zeros_like(self.is_outer)
        for end in 0, -1:
            line = self._line(end)
            page, ridges = colours[line][:, end], ridges_of(colours[line], self.sight.palette).max(axis=1)
            is_on_ink = self.sight.palette.ink_and_paint(page[None])[0][0] > 0.5
            usual = np.median(colours[line], axis=0)
            is_between_usual = apart(colours[line], usual)[:, [0, -1]].max(axis=1) < COLOURFUL
            is_missing = is_between_usual & (np.median(ridges) > 0.5) & (ridges < np.median(ridges) / 4)
            is_notch[line] = is_missing | (is_on_ink & (strength[line] < np.median(strength[line]) - 0.5))
        return is_notch

    def _strengths(self, wall: Grid, is_clear: Mask) -> Grid | None:
        """What the pixels say along each, from 0 for the usual opening to 1 for the usual wall; None if they cannot."""
        ridges, is_wall, is_open = self.ridges.copy(), wall > 1 - DOUBT, (wall < DOUBT) & is_clear
        if not is_wall.any() or not is_open.any():
            return None
        usual, noise = np.median(ridges[is_wall].mean(axis=1)), 2.5 * np.percentile(ridges[is_open].mean(axis=1), 80)
        for end, outward in (0, -1), (-1, 1):  # anything may lie beyond an outer wall, so only its inner side counts
            across = self.colours[self._line(end)][:, :, ::outward]
            inner = across[:, :, : across.shape[2] // 2 + 1] if self.sampler.mesh.rigid else across
            ridges[self._line(end)] = ridges_of(inner, self.sight.palette, far_side=0).max(axis=-1)
        return np.minimum((ridges - noise) / (usual - noise), 1.2) if usual > 1.5 * noise else None

    @cached_property
    def ridges(self) -> Grid:
        """All along each, how boldly a line is drawn there."""
        return np.asarray(ridges_of(self.colours, self.sight.palette).max(axis=-1))

    def _line(self, index: int) -> tuple[slice | int, slice | int]:
        return (slice(None), index) if self.upright else (index, slice(None))

    @cached_property
    def own_walls(self) -> Grid:
        return np.where(self.sight.body, self.sight.wall, 0)

    @cached_property
    def is_outer(self) -> Mask:
        is_outer = np.zeros(self.signs.shape[:2], bool)
        is_outer[self._line(0)] = is_outer[self._line(-1)] = True
        return is_outer

    @cached_property
    def signs(self) -> Grid:
        """The chance of one, at each place across."""
        return np.asarray(self.patches(self.sight.sign, 0.2, clamped=False).mean(axis=2))

    @cached_property
    def colours(self) -> Grid:
        return self.patches(self.sight.pixels, self.reach).astype(np.float32)


def ridges_of(across: Grid, palette: Palette, far_side: int = -1) -> Grid:
    """How far each colour across a line goes towards the ink, from the nearest blend of those on its two sides."""
    ink, one = palette.ink.astype(np.float32), across[..., :1, :]
    span = across[..., [far_side], :] - one
    share = _dot(ink - one, span) / (_dot(span, span) + 1)
    blend = one + share.clip(0, 1)[..., None] * span
    way, least = ink - blend, palette.contrast @ palette.contrast / 9 + 1
    return np.asarray((_dot(across, way) - _dot(blend, way)) / _dot(way, way).clip(least))


def _dot(one: Grid, other: Grid) -> Grid:
    return np.asarray(np.einsum("...c,...c", one, other))
