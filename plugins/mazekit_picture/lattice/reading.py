"""The coarsest lattice whose squares bear out what was seen."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mazekit import Mask, is_thin
from mazekit_picture import trust
from mazekit_picture.arrays import run_starts
from mazekit_picture.hints import Hints
from mazekit_picture.lattice.blocks import read_blocks
from mazekit_picture.lattice.dual import without_search
from mazekit_picture.lattice.mesh import Mesh, meshes
from mazekit_picture.lattice.perfect import is_perfect
from mazekit_picture.lattice.sampler import Reading, Sampler, cuts
from mazekit_picture.lattice.thin import read_thin
from mazekit_picture.see.sight import Sight

_THICK = 0.42  # walls of this width, in periods, are blocks
_FEWEST = 7, 18  # squares across a lattice, and in all on an exact one: almost anything fits fewer
_MISFITS, _DOUBTS = 0.004, 0.02  # the most squares of each kind on a lattice that fits


def best_reading(sight: Sight, hints: Hints) -> Reading | None:
    for reading in (each for mesh in meshes(sight, hints.cells) for each in _readings(sight, mesh, hints)):
        if reading and not hints.cells and (coarser := without_search(sight, reading)):
            return best_reading(coarser, hints)
        if reading and hints.allows(reading.walls.shape) and _fits(_in_sight(reading, sight), 4 if hints.cells else 1):
            return reading
    return None


def _in_sight(reading: Reading, sight: Sight) -> Reading:
    """What lies under a legend need not fit."""
    hidden = sight.is_hidden(sight.placement.to_picture(reading.centres))
    return replace(reading, misfits=reading.misfits & ~hidden, chances=np.where(hidden, 0, reading.chances))


def _fits(reading: Reading, leniency: float) -> bool:
    misfits, doubts = reading.misfits.mean() / leniency, (reading.doubts.sum() - 2) / reading.doubts.size / leniency
    is_sizeable = reading.walls.size >= _FEWEST[1] if reading.rigid else min(reading.walls.shape) >= _FEWEST[0]
    return bool(is_sizeable and misfits <= _MISFITS and doubts <= _DOUBTS)


def _readings(sight: Sight, mesh: Mesh, hints: Hints) -> Iterator[Reading | None]:
    """None if the mesh is much finer than the pitch that was seen: anything can be drawn in fine enough squares."""
    sampler, width = Sampler(sight, mesh), float(np.mean(mesh.widths))
    share = np.inf if hints.cells else min(mesh.periods) / sight.pitch
    if abs(width) < 0.2 and _are_middles_walled(sampler):
        may_be_thin = width > 0.02 and share > 0.66 and mesh.rigid and sight.palette.is_flat  # with dots in its cells
        if may_be_thin and (thin := read_thin(sampler)) and is_perfect(thin.walls):
            yield thin
        reading = read_blocks(sampler, hints) if share > 0.27 else None
        yield None if reading and not hints.cells and _is_too_fine(reading.walls, share) else reading
    elif share > 0.66 and width < _THICK:
        yield read_thin(sampler)
    elif share > 0.66:
        nodes = mesh.points(*(cuts(lines, width) for lines in sampler.lines))
        halved = mesh.periods[0] / 2, mesh.periods[1] / 2
        yield read_blocks(Sampler(sight, replace(mesh, nodes=nodes, periods=halved)), hints)


def _are_middles_walled(sampler: Sampler) -> bool:
    is_inside = sampler.means(sampler.sight.body.view(np.uint8), 0.01, clamped=False) > 0.5
    return bool(((sampler.means(sampler.sight.wall, 0.15) > 0.5) & is_inside).sum() > 0.12 * is_inside.sum())


def _is_too_fine(walls: Mask, share: float) -> bool:
    """No corridor is one square wide; and the walls are thin ones, or the pitch seen was far larger."""
    if trust.wide_share(~walls) <= 0.95:
        return False
    is_stretched = is_thin(walls[run_starts(walls)][:, run_starts(walls.T)])
    return share < 0.42 or is_stretched
