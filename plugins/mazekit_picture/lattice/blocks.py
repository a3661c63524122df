"""Reads a lattice whose walls are whole squares, any of which may be wall or floor."""

from dataclasses import replace

import numpy as np

from mazekit import Mask, count_neighbours
from mazekit_picture import trust
from mazekit_picture.arrays import Grid, outermost, run_starts
from mazekit_picture.colours import VIVID, apart
from mazekit_picture.hints import Hints
from mazekit_picture.lattice import paint
from mazekit_picture.lattice.extent import block_extent
from mazekit_picture.lattice.sampler import MIDDLE, Reading, Sampler
from mazekit_picture.see.sight import DOUBT, LIKELY

_TURNS = 20  # from wall to floor and back, too many to be in step by chance
_EXACT = 5  # levels within which a program's colour stays
_PLAIN = 0.7  # with this share of the walls in one colour, no other colour need be wall


def read_blocks(whole: Sampler, hints: Hints) -> Reading | None:
    if not (mesh := block_extent(whole, hints)):
        return None
    sampler = with_border(Sampler(whole.sight, mesh), hints)
    reading = read_squares(sampler)
    if any(_is_staggered(each) or _is_spaced(each) for each in (reading.walls, reading.walls.T)):
        return None
    down, across = repeats(reading.walls), repeats(reading.walls.T)
    if down == across == 1 or not hints.allows(reading.walls[::down, ::across].shape):
        return reading
    return read_squares(Sampler(whole.sight, sampler.mesh.coarsened(down, across)))


def with_border(sampler: Sampler, hints: Hints) -> Sampler:
    """With any outer wall in a second colour: a band round an open edge that is just one square wide."""
    sight, mesh = sampler.sight, sampler.mesh
    is_open = mesh.rigid and not trust.is_walled(sampler.means(sight.wall, MIDDLE) > 0.5)
    if not (is_open and hints.allows(tuple(len(each) + 2 for each in sampler.cells))):
        return sampler
    band, beyond = np.concatenate([_around(sampler, depth) for depth in (0.25, 0.75)]), _around(sampler, 1.25)
    colour, near = np.median(band, axis=0), 2 * sampler.tolerance
    is_own_colour = np.ptp(colour) > VIVID and apart(colour, sight.palette.ground) > near  # unlike a margin
    is_within, is_beyond = (apart(each, colour) <= near for each in (band, beyond))
    if not (is_own_colour and is_within.mean() > 0.9 and is_beyond.mean() < 0.1):
        return sampler
    nodes = mesh.points(*(np.arange(-1.0, len(each) + 1) for each in sampler.lines))
    return Sampler(sight, replace(mesh, nodes=nodes))


def _around(sampler: Sampler, depth: float) -> Grid:
    """The colours all round its squares, this many periods outside them; black, beyond the picture."""
    rows, cols = (np.array([-depth, *each, len(each) + depth]) for each in sampler.cells)
    colours = sampler.patches(sampler.sight.pixels, rows, cols, 0, clamped=False)[:, :, 0, 0]
    return np.asarray(colours[outermost(colours.shape[:2])])


def _is_staggered(walls: Mask) -> bool:
    """Whether its squares are the halves of hexagons, each row of which lies half a step along from the last."""
    rows, cols = np.nonzero(walls[:, 2:-1] != walls[:, 1:-2])
    in_step = ((rows + cols) % 2).mean() if len(rows) > _TURNS else 0.5
    return bool(abs(in_step - 0.5) > 0.45 and DOUBT < (rows % 2).mean() < 1 - DOUBT)


def _is_spaced(walls: Mask) -> bool:
    """Whether every other column has no wall, as it is only the space between two characters."""
    lesser, greater = sorted(np.count_nonzero(walls[:, first::2].any(axis=0)) for first in (0, 1))
    return bool(lesser == 0 and greater > 4)


def repeats(walls: Mask) -> int:
    """How many times over each row stands."""
    return int(np.gcd.reduce([len(walls), *run_starts(walls)]))


def read_squares(sampler: Sampler) -> Reading:
    sight, mesh, spreads = sampler.sight, sampler.mesh, sampler.spreads.max(axis=2)
    seen, colours = sampler.middles(sight.wall, MIDDLE), sampler.means(sight.pixels, MIDDLE)
    route = sampler.middles(sight.route, MIDDLE).max(axis=(2, 3))
    wall, route = sampler.voted(seen.mean(axis=(2, 3)), route, np.dstack([colours, sampler.spreads]))
    is_uneven = spreads > 2 * sampler.tolerance
    is_wall_coloured = apart(sampler.grounds, sight.palette.ink) <= 2 * sampler.tolerance
    are_walls_plain = (is_wall_coloured & (wall > 0.5)).sum() > _PLAIN * (wall > 0.5).sum()
    marks = paint.odd_ones(sampler, colours, is_uneven) & (are_walls_plain | (wall < 0.5))
    marks |= paint.stamped(spreads, (wall < DOUBT) & (route < 0.5)) & mesh.rigid
    marks |= paint.accented(sampler, MIDDLE, wall < 0.5) & (count_neighbours(marks) == 0)
    if are_walls_plain and sight.is_by_colour:
        route[~is_wall_coloured & (wall > DOUBT)] = 1
        wall = np.select([is_wall_coloured, is_uneven], [1, wall], 0)
    is_marked = marks | ((sampler.means(sight.sign, MIDDLE) > wall) & ~is_wall_coloured)
    is_on_wall = is_uneven & (apart(sampler.rims(), sight.palette.ink) <= 4 * sampler.tolerance)
    wall, marks = _without_captions(wall, marks, is_marked, is_on_wall)
    wall, marks = _without_spills(sampler, wall, marks, is_uneven)
    wall[_outer_wall(colours, sampler.tolerance)] = 1
    wall[_dark_floor(sampler, wall > 0.5)] = 0
    is_split = np.minimum((seen > 1 - DOUBT).mean(axis=(2, 3)), (seen < DOUBT).mean(axis=(2, 3))) > 0.15
    misfits = is_split & is_uneven & ~is_marked
    is_bare = (wall < 0.5) & ~marks
    drawn = (route > 0.5) & is_bare, paint.tinted(sampler, MIDDLE, is_bare), paint.paints(sampler)
    plain = sampler.is_even(MIDDLE) & ~marks
    walled_marks = _count_walled(is_uneven & (wall < 0.5), is_on_wall, trust.is_walled(wall > 0.5))
    return Reading(wall, *drawn, marks, plain, misfits, mesh.nodes, mesh.rigid, mesh.lead, walled_marks)


def _without_captions(wall: Grid, marks: Mask, is_marked: Mask, is_on_wall: Mask) -> tuple[Grid, Mask]:
    """A marked square is floor; but if the ends are within, what is drawn on an outer block is likely a caption."""
    has_inner_ends = is_marked[1:-1, 1:-1].sum() > 1
    is_caption = (is_marked | (wall < 0.5)) & is_on_wall & outermost(marks.shape) & has_inner_ends
    return np.select([is_caption, is_marked], [LIKELY, 0], wall), marks & ~is_caption


def _without_spills(sampler: Sampler, wall: Grid, marks: Mask, is_uneven: Mask) -> tuple[Grid, Mask]:
    """A square that holds only the edge of a mark which has outgrown its own is wall, if it shows the walls' ink."""
    samples, is_spilt = sampler.samples, np.zeros_like(marks)
    for row, col in np.argwhere(marks & ~is_uneven).tolist():
        near, colour = np.s_[max(0, row - 1) : row + 2, max(0, col - 1) : col + 2], samples[row, col].mean(axis=(0, 1))
        is_spilt[near] |= (marks & is_uneven)[near] & _shows(samples[near], colour, sampler.tolerance)
    wall = wall.copy()
    wall[is_spilt] = _shows(samples[is_spilt], sampler.sight.palette.ink, sampler.tolerance)
    return wall, marks & ~is_spilt


def _outer_wall(colours: Grid, tolerance: float) -> Mask:
    """The outermost squares, if they have one colour that no other square has."""
    is_outer = outermost(colours.shape[:2])
    is_alike = apart(colours, colours[0, 0]) <= 2 * tolerance
    return is_outer & np.array_equal(is_alike, is_outer)


def _dark_floor(sampler: Sampler, walls: Mask) -> Mask:
    """Corridors within a mass of wall, in a colour of their own: beside a search's bright tints, they pass for wall."""
    none, colours = np.zeros_like(walls), sampler.grounds
    if not sampler.is_exact or trust.wide_share(walls) < 0.05:
        return none
    left = walls & (sampler.spreads.max(axis=2) < _EXACT)
    for _ in range(2):
        if not left.any():
            break
        some = colours[left][:: left.sum() // 300 + 1]
        kind = walls & (apart(colours, some[(apart(some[:, None], some) < _EXACT).sum(axis=1).argmax()]) < _EXACT)
        rest, left = walls & ~kind, left & ~kind
        is_corridor = kind.sum() > 3 and trust.wide_share(~rest) <= trust.wide_share(~walls) + 0.05
        if is_corridor and trust.closure(rest) >= min(trust.closure(walls), 0.9) and trust.main_area(rest)[kind].all():
            return kind
    return none


def _shows(samples: Grid, colour: Grid, tolerance: float) -> Mask:
    """Which of these squares have that colour in some part."""
    return np.asarray((apart(samples, colour) <= 2 * tolerance).mean(axis=(-2, -1)) > 0.1)


def _count_walled(drawn_on: Mask, is_on_wall: Mask, has_outer_wall: bool) -> int:
    """The open squares whose drawing lies on the walls' colour, if most do; but one may stand for a gap."""
    counted = is_on_wall[drawn_on & ~outermost(drawn_on.shape) if has_outer_wall else drawn_on]
    return int(counted.sum()) if 2 * counted.sum() >= len(counted) else 0
