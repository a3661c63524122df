"""Reads a lattice of thin walls. The middle of a cell is not wall, so an icon there spoils nothing."""

from dataclasses import replace
from itertools import product

import numpy as np

from mazekit import Mask, count_neighbours, count_regions, gaps
from mazekit_picture import trust
from mazekit_picture.arrays import Grid, outermost, sides
from mazekit_picture.colours import COLOURFUL
from mazekit_picture.lattice import paint
from mazekit_picture.lattice.extent import thin_extent
from mazekit_picture.lattice.hollow import filled_in
from mazekit_picture.lattice.lines import drawn_lines, flaws
from mazekit_picture.lattice.mesh import Mesh, Span
from mazekit_picture.lattice.perfect import is_perfect
from mazekit_picture.lattice.sampler import MIDDLE, Reading, Sampler, cuts, spread
from mazekit_picture.lattice.slots import Slots, reach
from mazekit_picture.lattice.symbols import is_odd
from mazekit_picture.see.sight import DOUBT, LIKELY, Sight

_EXACT = 0.07  # periods within which a program draws every wall on its line
_CROSSED = 0.16, 0.9  # between these shares of wall, a cell's middle is neither clear nor solid


def read_thin(whole: Sampler) -> Reading | None:
    if not (mesh := thin_extent(whole)):
        return None
    reading = _read(whole.sight, mesh)
    if (spans := _within_frame(reading)) and (part := mesh.part(spans)):
        mesh, reading = part, _read(whole.sight, part)
    down, across = (2 if _is_halved(walls) else 1 for walls in (reading.walls, reading.walls.T))
    if down != across:
        reading = _read(whole.sight, mesh.coarsened(down, across))
    return None if _is_shaped(whole.sight, reading) else filled_in(reading) or reading


def _within_frame(reading: Reading) -> list[Span] | None:
    """The maze's own cells, if a plot's frame was taken for its outer wall, and the margin for a corridor."""
    walls, is_outer = reading.walls, outermost(reading.walls.shape)
    lines = walls & ~is_outer & (count_neighbours(walls & ~is_outer) > 0)
    places = np.argwhere(lines).T if lines.any() else np.zeros((2, 1), int)
    spans = [(int(each.min()) // 2, (int(each.max()) - 1) // 2) for each in places]
    box = tuple(slice(2 * first, 2 * last + 3) for first, last in spans)
    part, is_margin = walls[box], np.ones_like(walls)
    is_margin[box] = False
    # A bare row along one side alone is an outer corridor.
    if min(part.shape) < 7 or sum(side.all() for side in sides(is_margin)) < 2:
        return None
    is_framed = walls[is_margin & is_outer].mean() > 0.9 and trust.is_walled(part) and len(gaps(part)) <= 2
    is_bare = not reading.marks[is_margin].any() and reading.tinted[is_margin].mean() <= 0.1
    return spans if is_framed and is_bare and flaws(part) < flaws(walls) else None


def _is_shaped(sight: Sight, reading: Reading) -> bool:
    """Whether many of its cells are bare page, as round a maze that is cut to a circle or a letter."""
    walls, nodes = reading.walls, sight.placement.to_picture(reading.centres[1::2, 1::2])
    is_bare = count_neighbours(walls & ~outermost(walls.shape))[1::2, 1::2] == 0
    return bool((is_bare & (sight.at(sight.inside, nodes).reshape(is_bare.shape) < DOUBT)).mean() > 0.03)


def _is_halved(walls: Mask) -> bool:
    """Whether every other level line has no wall but a drawn route, as cells also fit a lattice of their halves."""
    is_paired = len(walls) > 9 and len(walls) % 4 == 1 and (walls[1::4, ::2] == walls[3::4, ::2]).mean() > 0.9
    return bool(is_paired and walls[2::4, 1::2].mean() < walls[4:-1:4, 1::2].mean() / 3)


def _read(sight: Sight, even: Mesh) -> Reading:
    mesh = _snapped(Sampler(sight, even))
    sampler = Sampler(sight, mesh)
    shape = 2 * np.array(mesh.nodes.shape[:2]) - 1
    wall, route = np.ones(shape, np.float32), np.zeros(shape, np.float32)
    wall[::2, 1::2], route[::2, 1::2] = Slots(sampler, upright=False).read()
    wall[1::2, ::2], route[1::2, ::2] = Slots(sampler, upright=True).read()
    for side in wall[0, 1::2], wall[-1, 1::2], wall[1::2, 0], wall[1::2, -1]:
        if (side > 1 - DOUBT).mean() < 0.3:  # it fell off the picture, or has the colour of what lies beyond
            may_be_gap = (side < DOUBT / 2) & (np.median(side) > 0.5)  # unless it is only dashed, or faint
            side[:] = np.where(may_be_gap, LIKELY, 1)
    solid, marks, plain, misfits = (spread(each) for each in _cells(sampler))
    wall[1::2, 1::2] = solid[1::2, 1::2]
    route[1::2, 1::2] = sampler.middles(sight.route, 0.15).max(axis=(2, 3))
    if marks.any() and count_regions(wall > 0.5) > 1:  # it may be cut by a mark's own outline
        wall[(count_neighbours(marks) > 0) & (wall > 0.5) & (wall < 0.9)] = 0.5
    if even.rigid and sight.palette.is_flat:
        wall, misfits = _by_lines(Sampler(sight, even), sampler, wall, misfits)
    painted = _painted_gaps(sampler, wall > 1 - DOUBT)
    wall[painted] = 0
    signed = marks | spread(sampler.means(sight.sign, 0.3) > DOUBT)
    covered = _covered_corners(wall, signed)
    covered |= _covered_side(sampler, wall, marks) & ~painted
    wall[covered], painted[covered] = 1, False
    drawn = route > 0.5, spread(paint.tinted(sampler, 0.1, ~solid[1::2, 1::2]))
    trail, tinted = (_from_cell_to_cell(each, wall < 0.5, signed) for each in drawn)
    corners = mesh.points(
        *(cuts(each, max(width, 0.02)) for each, width in zip(sampler.lines, mesh.widths, strict=True))
    )
    return Reading(
        wall, trail, tinted, paint.paints(sampler), marks | painted, plain, misfits, corners, mesh.rigid, mesh.lead
    )


def _from_cell_to_cell(drawn: Mask, floor: Mask, signed: Mask) -> Mask:
    """A dotted or dashed route is one line; and it ends in a cell, at a sign or in a gap, never between two cells."""
    line, is_between = floor & (drawn | (count_neighbours(drawn) >= 2)), ~outermost(drawn.shape)
    is_between[1::2, 1::2] = False
    return np.asarray(line & ~(is_between & (count_neighbours(line | signed) < 2)))


def _by_lines(sampler: Sampler, snapped: Sampler, wall: Grid, misfits: Mask) -> tuple[Grid, Mask]:
    """A perfect maze in the pixels leaves no doubt within the outer wall. In any other, a sign may hide a line."""
    lines = drawn_lines(sampler, wall > 0.5)
    if lines is None:
        return wall, misfits
    if not snapped.mesh.rigid and (nearer := drawn_lines(snapped, wall > 0.5)) is not None:  # as a wall may be astray
        lines = min(lines, nearer, key=flaws)
    is_settled = ~outermost(wall.shape)
    if is_perfect(lines):
        return np.where(is_settled, lines, wall), np.zeros_like(misfits)
    is_signed = count_neighbours(spread(sampler.means(sampler.sight.sign, 0.5) > DOUBT)) > 0
    is_settled &= ~is_signed & (lines | (np.abs(wall - 0.5) > 0.5 - DOUBT))
    return np.where(is_settled, lines, wall), misfits & ~lines


def _snapped(sampler: Sampler) -> Mesh:
    """With each line moved onto its own walls, as a hand or a web page spaces them unevenly."""
    mesh, offsets = sampler.mesh, [Slots(sampler, upright).offsets() for upright in (False, True)]
    astray = max(np.percentile(np.abs(each[1:-1, 1:-1]), 98) for each in offsets)
    if mesh.rigid and astray < max(_EXACT, 1 / min(mesh.periods)):
        return mesh
    moves = [each[..., None] * np.gradient(mesh.nodes, axis=axis) for axis, each in enumerate(offsets)]
    return replace(mesh, nodes=(mesh.nodes + sum(moves)).astype(np.float32), rigid=False)


def _cells(sampler: Sampler) -> tuple[Mask, Mask, Mask, Mask]:
    """Which are solid, which are marks, which are plain, and which have a wall across them."""
    sight, half = sampler.sight, min(MIDDLE, 0.47 - reach(sampler.mesh))
    shares = sampler.means((sight.wall > 0.5).view(np.uint8), half)
    is_solid = shares > _CROSSED[1]
    is_crossed = (shares > _CROSSED[0]) & ~is_solid
    if sampler.mesh.rigid:
        is_solid, is_crossed = np.array([is_solid, is_crossed]) & _has_spoke(sampler)
    else:
        is_crossed |= _has_line(sampler) & ~is_solid
    if sampler.mesh.rigid and sight.palette.is_drawing and is_crossed.any():  # by a route in another pen
        is_crossed &= sight.palette.ink_and_paint(paint.paints(sampler))[1] == 0
    for side in sides(is_crossed):
        if side.mean() > 0.9:  # by a thick outer wall
            side[:] = False
    marks = paint.odd_ones(sampler, sampler.means(sight.pixels, half), is_crossed)
    is_signed = sampler.means(sight.sign, half) >= DOUBT
    is_filled = sampler.is_even(half)
    is_routed = sampler.means(sight.route, half) >= 0.1  # a turn in a dashed route has a rare colour too
    is_plainly_marked = marks & (is_signed | is_filled | is_odd(sampler.grounds))
    marks = is_plainly_marked | paint.without_strokes(sampler, half, marks & ~is_plainly_marked & ~is_routed)
    marks |= paint.accented(sampler, half, ~is_solid) & (count_neighbours(marks) == 0)
    if sampler.mesh.rigid and sight.palette.is_flat and half == MIDDLE:
        stamps = paint.stamped(sampler.spreads.max(axis=2), ~is_solid & ~is_routed & ~is_crossed)
        marks |= (stamps & is_signed) | paint.without_strokes(sampler, half, stamps)
    is_clear = ~marks & ~is_signed
    is_lone = is_solid & (count_neighbours(is_solid) == 0)  # which may as well be a mark in the walls' colour
    return is_solid & is_clear, marks, is_filled & ~marks, (is_crossed | is_lone) & is_clear


def _has_spoke(sampler: Sampler) -> Mask:
    """Which cells have wall just within the middle of a side, as one that holds only a dot has not."""
    walls = sampler.middles(sampler.sight.wall, 0.42 - max(sampler.mesh.widths) / 2)
    rows, cols = (slice(side // 4, side - side // 4) for side in walls.shape[2:])
    level, upright = walls[:, :, [0, -1], cols], walls[:, :, rows, [0, -1]]
    return np.asarray(np.maximum(level.max(axis=(2, 3)), upright.max(axis=(2, 3))) > 0.5)


def _has_line(sampler: Sampler) -> Mask:
    """Which cells have a wall right across them, however fine it is."""
    walls = sampler.middles(sampler.sight.wall, min(0.3, 0.35 - max(sampler.mesh.widths) / 2))
    return np.asarray(np.maximum(walls.min(axis=2).max(axis=2), walls.min(axis=3).max(axis=2)) > 1 - DOUBT)


def _covered_corners(wall: Grid, marks: Mask) -> Mask:
    """A corner cell has at most one gap. If a mark there seems to have two, it was painted over the outer wall."""
    covered = np.zeros_like(marks)
    for (row, outer_row), (col, outer_col) in product([(1, 0), (-2, -1)], repeat=2):
        slots = [outer_row, row], [col, outer_col]
        covered[slots] = marks[row, col] and wall[slots].max() < 1 - DOUBT
    return covered


def _covered_side(sampler: Sampler, wall: Grid, marks: Mask) -> Mask:
    """The only gap, if it is by a mark that fills its cell, and the maze's other end is a mark that needs none."""
    is_gap = (wall < 1 - DOUBT) & outermost(wall.shape)
    if is_gap.sum() != 1 or marks.sum() != 2:
        return np.zeros_like(marks)
    return np.asarray(is_gap & (count_neighbours(marks & spread(sampler.is_even(0.35))) > 0))


def _painted_gaps(sampler: Sampler, walls: Mask) -> Mask:
    """One or two pieces of the outer wall in a colour of their own are marks in gaps, if the other walls are plain."""
    rows, cols = (np.arange(2 * len(each) - 1) / 2 for each in sampler.lines)
    colours = sampler.patches(sampler.sight.pixels, rows, cols, 0.02).mean(axis=(2, 3))
    is_painted = sampler.sight.palette.ink_and_paint(colours)[1] > 0
    is_outer = outermost(is_painted.shape)
    is_outer[::2, ::2] = False
    is_vivid = np.ptp(colours, axis=2) > 5 * COLOURFUL  # as a window's border is not
    found = is_outer & is_painted & is_vivid & (count_neighbours(is_painted & ~is_outer) == 0)
    are_walls_plain = (is_painted & walls & ~is_outer).sum() < 0.05 * walls.sum()
    return np.asarray(found & (found.sum() <= 2) & are_walls_plain & sampler.sight.palette.is_flat)
