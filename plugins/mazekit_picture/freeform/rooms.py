"""A picture that is no maze, such as a room map, between two ends that the user has given.

The ends say what the floor is: all that can be reached from them without crossing an edge.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from mazekit import Mask, Maze, shortest_route
from mazekit_picture.arrays import Grid, square
from mazekit_picture.geometry import Geometry
from mazekit_picture.hints import Hints
from mazekit_picture.masks import grown, steps_in
from mazekit_picture.see.eye import Eye
from mazekit_picture.see.palette import palette
from mazekit_picture.see.sight import Sight, outlined

_SIDE = 900  # of the view
_EDGES = 0.08, 0.16, 0.32  # shares of the picture's contrast that are an edge. The faintest is tried first
_MARK = 0.06  # a patch round an end that is less than this share of the view across is a mark, and no room


def room_sights(eye: Eye) -> Iterator[Sight]:
    pixels, placement = eye.view(eye.window, eye.zoom_for(_SIDE))
    steps = steps_in(pixels)
    ends = [placement.pixel(pixel, steps) for pixel in eye.hints.ends]
    nothing = np.zeros(steps.shape, np.float32)
    for share in _EDGES:
        wall = _without_marks(steps > max(share * np.percentile(steps, 99.5), 4), ends)
        wall |= ~_reached(wall, ends)
        if 0 < wall.mean() < 1:
            half = np.median(
                cv2.dilate(cv2.distanceTransform((~wall).view(np.uint8), cv2.DIST_L2, 3), square(15))[~wall]
            )
            walls, inside = (each.astype(np.float32) for each in (wall, ~_page(wall, 2 * half)))
            body, _ = outlined(walls, inside, nothing + 2 * half, np.array(ends))
            seen = walls, inside, nothing, cv2.merge([nothing] * 3), body, float(2 * half), palette(pixels, walls, body)
            yield Sight(eye.picture, pixels, placement, eye.window, *seen)


def is_true_to(maze: Maze, hints: Hints, seen: Sight | None) -> bool:
    """Whether its route joins the ends that were given, and not by way of the walls of a maze that was seen."""
    route = shortest_route(maze)
    assert route and isinstance(maze.picture, Geometry)
    line = maze.picture.centres(route.squares)
    has_moved = np.linalg.norm(line[[0, -1]] - hints.ends, axis=1).max() > 2 * maze.picture.corridor
    return not has_moved and (seen is None or seen.at(seen.inside - seen.wall, line).mean() > 0.5)


def _without_marks(wall: Mask, ends: list[Grid]) -> Mask:
    for end in ends:
        patch = _reached(wall, [end])
        if 0 < patch.sum() < _MARK**2 * wall.size:
            wall = wall & ~grown(patch, 9)
    return wall


def _reached(wall: Mask, ends: list[Grid]) -> Mask:
    """The areas that the ends are in, or are beside if they lie on an edge."""
    _, areas = cv2.connectedComponents((~wall).view(np.uint8), connectivity=4)
    near = [areas[max(0, y - 4) : y + 5, max(0, x - 4) : x + 5].ravel() for x, y in ends]
    return np.isin(areas, [np.bincount(each[each > 0]).argmax() for each in near if each.any()])


def _page(wall: Mask, radius: float) -> Mask:
    """The floor that a ball can roll to from beyond the picture. A route there would be going round the outside."""
    pad = round(radius) + 2
    clear = cv2.distanceTransform(np.pad(~wall, pad, constant_values=True).view(np.uint8), cv2.DIST_L2, 3) > radius
    _, areas = cv2.connectedComponents(clear.view(np.uint8))
    distances = cv2.distanceTransform((areas != areas[0, 0]).view(np.uint8), cv2.DIST_L2, 3)
    return np.asarray(distances[pad:-pad, pad:-pad] <= radius + 2)
