"""Where a board may lie, and what its ruling says of a lattice that the network saw."""

from collections.abc import Iterator

import numpy as np

from mazekit_picture.arrays import Points, divided
from mazekit_picture.lattice.found import Found
from mazekit_picture.lattice.mesh import Mesh
from mazekit_picture.lattice.sampler import Sampler
from mazekit_picture.see.eye import Eye
from mazekit_picture.see.sight import DOUBT, Sight

_LEAD = 0.45  # the least by which a lattice's rows and columns outscore all others, if no ruling bears them out


def frames(eye: Eye, sight: Sight, ruling: Points | None, found: Found | None) -> Iterator[Points]:
    """The corners of a board's squares: as ruled, if the user vouches for it; as `found`; or as the user counted."""
    hints = eye.hints
    if ruling is not None and (hints.cells or hints.has_both_ends or hints.wall_px):
        yield ruling
    if found and (hints.has_both_ends or not found.is_maze) and (corners := _blocks(found)) is not None:
        yield corners
    if hints.cells:
        for box in [eye.window] if hints.crop or sight.is_empty else [sight.box(), eye.window]:
            if (np.ptp(corners := np.reshape(box, (2, 2)) - 0.5, axis=0) >= 4 * np.array(hints.cells[::-1])).all():
                yield divided(corners, hints.cells)


def _blocks(found: Found) -> Points | None:
    """Its corners in the picture, if it is a drawing's upright blocks, of a sure extent and with no rival."""
    corners = found.sight.placement.to_picture(found.reading.corners)
    even = divided(corners[[0, -1], [0, -1]], found.maze.shape)
    is_even = np.abs(corners - even).max() < 0.1 * (even[1, 1] - even[0, 0]).min()
    is_sure = found.reading.lead > _LEAD and not found.sight.has_rival
    return even if is_even and is_sure and found.sight.palette.is_flat else None


def is_part_of_board(found: Found, ruling: Points) -> bool:
    """Whether it stops short of the ruling or just overruns it, with no true outer wall there."""
    spare = np.subtract(found.maze.shape, ruling.shape[:2]) + 1
    marks = found.sight.placement.to_picture(found.reading.centres[found.reading.marks])
    is_marked_beyond = ((marks < ruling[0, 0]) | (marks > ruling[-1, -1])).any()  # as only the walls may be tiled
    overrun = 0 if is_marked_beyond else spare.max()
    is_lopsided = overrun == 1  # as an unruled outer wall adds a row on both sides
    return bool(is_lopsided or ((spare.min() < 0 or overrun == 2) and not found.has_outer_wall))


def has_ruled_blocks(sight: Sight, ruling: Points) -> bool:
    """Whether the walls fill squares of the ruling, and are not just drawn on squared paper or a chequered page."""
    mesh = Mesh(sight.placement.to_view(ruling).astype(np.float32), (0, 0), (8, 8), rigid=True)
    shares = Sampler(sight, mesh).means(sight.walls.astype(np.float32), 0.4, clamped=False)
    return bool(shares[shares > 1 - DOUBT].sum() > shares.sum() / 2)
