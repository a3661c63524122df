"""A grid that is byte for byte what one of our writers gives. We may have written it, and then it must open as it was.

A writer takes any grid at all, so a broken floor or a missing route says nothing against such a file. Only a maze
that was plainly built with the other symbol does.
"""

from mazekit.grid.conventions import EMPTY
from mazekit.grid.readings import FRAMED, Reading
from mazekit.grid.walls import is_built_on_posts, is_closed_detour, is_margin, wall_doubt


def as_written(usual: Reading) -> Reading:
    """The usual reading, unless its walls are the corridors of a maze."""
    if usual.is_walled_in:
        return usual
    swapped = usual.walled("".join(symbol for symbol in usual.legend.floor if symbol in usual.block.counts))
    is_framed = swapped.frame >= FRAMED and min(usual.block.shape) > 2
    if is_framed and is_margin(swapped, usual):
        return usual
    may_be_outer_wall = is_framed and swapped.legend.wall not in EMPTY
    if may_be_outer_wall and _is_flawless(swapped) and not usual.is_boxed:
        return swapped
    if is_built_on_posts(swapped, usual) or (may_be_outer_wall and _is_likely(swapped, usual)):
        raise wall_doubt(usual, swapped)
    return usual


def _is_flawless(framed: Reading) -> bool:
    """Whether it has thin walls, a way to every square, and its ends where such a maze has them."""
    return framed.is_thin and framed.has_marks_in_place(first=0) and framed.reach == 1


def _is_likely(framed: Reading, usual: Reading) -> bool:
    """Whether there are corridors inside the frame, and not just the obstacles of an open field."""
    if framed.is_thin and framed.has_marks_in_place(first=0) and framed.has_corridors:
        return True
    if usual.has_one_mark or usual.maze.trail is not None:
        return False
    return is_closed_detour(framed, usual) or (framed.is_winding and framed.is_sound)
