"""A grid that is all in a legend which we know, and which holds unless the structure plainly says otherwise."""

from dataclasses import replace

import numpy as np

from mazekit.grid.readings import Reading, outer_ring
from mazekit.grid.walls import find_walls
from mazekit.grid.written import as_written
from mazekit.model.measures import line_tips


def is_written_in(usual: Reading, wall: str) -> bool:
    """Whether the legend has every symbol, and what it calls a trail is not plainly an end, a wall or a frame."""
    block, legend = usual.block, usual.legend
    if not (block.counts.keys() <= set(legend.symbols) and set(wall) <= set(legend.wall)):
        return False
    if sum(block.counts[symbol] for symbol in legend.start) > 1:
        return False
    if not (length := sum(block.counts[symbol] for symbol in legend.trail)):
        return True
    if length == 1 and not usual.is_marked:
        return False
    has_walls = not block.counts.keys().isdisjoint(legend.wall)
    return not _trail_is_a_frame(usual) and (has_walls or usual.is_route(legend.trail))


def _trail_is_a_frame(usual: Reading) -> bool:
    """Whether it closes the border, as no route does unless it fills a room or is one line from end to end."""
    block, legend, maze = usual.block, usual.legend, usual.maze
    if maze.trail is None or min(block.shape) < 3 or np.count_nonzero(~outer_ring(maze.trail)) > 2:
        return False
    marked = block.mask(legend.trail + legend.start + legend.goal)
    if set(line_tips(marked)) == {maze.start, *maze.goals}:
        return False
    as_wall = Reading(block, replace(legend, wall=legend.trail, trail=""))
    return as_wall.is_joined or (as_wall.ended is None and not marked.all())


def as_usual(usual: Reading, is_stated: bool, is_verbatim: bool) -> Reading:
    """Only one thing is left to doubt: the wall and the floor may have changed places."""
    legend = usual.legend
    wall, floor = ([symbol for symbol in role if symbol in usual.block.counts] for role in (legend.wall, legend.floor))
    if is_stated or not len(wall) == len(floor) == 1:
        return usual
    if is_verbatim:
        return as_written(usual)
    bare = Reading(usual.block, replace(legend, wall="", floor=wall[0] + floor[0]))
    return find_walls(bare, own=not usual.block.caption.has_points)
