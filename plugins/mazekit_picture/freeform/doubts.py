"""Whether a traced route stands, whichever way the unsure places go."""

import cv2
import numpy as np

from mazekit import Mask, Maze, Route, Square, shortest_route, squares_of
from mazekit_picture import trust
from mazekit_picture.arrays import square
from mazekit_picture.freeform.corridors import Corridors
from mazekit_picture.freeform.line import TracedPicture, any_in_square
from mazekit_picture.masks import depths, grown
from mazekit_picture.see.sight import DOUBT
from mazekit_picture.see.strokes import strokes

_FAINT = 0.2  # a stroke with this share of a wall's strength may be a faded wall; a watermark has less
SHORTCUT = 0.85  # a way with less than this share of a route's length is another route


def doubts_on(corridors: Corridors, maze: Maze, route: Route) -> tuple[Square, ...]:
    return _obstacles(corridors, maze, route) or _shortcuts(corridors, maze, route)


def _picture(maze: Maze) -> TracedPicture:
    assert isinstance(maze.picture, TracedPicture)
    return maze.picture


def _obstacles(corridors: Corridors, maze: Maze, route: Route) -> tuple[Square, ...]:
    """The squares of a route that may be wall, and that it cannot slip past."""
    picture, on_route = _picture(maze), route.mask(maze.shape)
    near = grown(on_route, 2 * round(2 * corridors.half / picture.size) + 1)
    start, goal = (picture.in_view(Route(end, "").mask(maze.shape)) for end in (route.start, route.end))
    suspect = _suspects(corridors, start | goal)
    passable = picture.in_view(near) & (picture.core | picture.in_view(on_route)) & ~suspect
    _, ways = cv2.connectedComponents(passable.view(np.uint8))
    if np.intersect1d(ways[start], ways[goal]).any():
        return ()
    maybe = any_in_square(suspect & picture.core, picture.size) & ~maze.walls
    return squares_of(maybe & grown(maybe & on_route, 4 * corridors.half / picture.size + 1))


def _suspects(corridors: Corridors, ends: Mask) -> Mask:
    """What may be wall, and any stroke on the floor that is no route or mark."""
    sight = corridors.sight
    ridges = strokes(sight, max(7, corridors.half))
    noise = np.percentile(ridges[corridors.body & (corridors.depth > corridors.half / 2)], 90)
    is_crest = ridges > 0.7 * cv2.dilate(ridges, square(5))  # as the blur beside a wall is no second one
    is_stroke = is_crest & (ridges > min(0.5, _FAINT + 4 * noise)) & (sight.route < DOUBT)
    is_stroke = grown(is_stroke & (corridors.depth > 1.5), 3)
    is_marked = sight.signs[..., 0] > np.maximum(sight.wall, DOUBT)
    is_excused = is_marked | (grown(ends, 2 * sight.pitch) & (sight.sign > DOUBT)) | ends | corridors.cleared
    return np.asarray(((corridors.wall > DOUBT) | is_stroke) & ~is_excused)


def _shortcuts(corridors: Corridors, maze: Maze, route: Route) -> tuple[Square, ...]:
    """The places where a much shorter route would cross a wall that is not sure."""
    picture = _picture(maze)
    depth = depths(corridors.wall < 1 - DOUBT)
    floor = picture.core | picture.in_view(~maze.walls)
    opened = floor | (corridors.body & (depth > corridors.half / 2))
    start, goal = ((row * picture.size, col * picture.size) for row, col in (route.start, route.end))
    usual, boldest = (shortest_route(Maze(~each, start, (goal,))) for each in (floor, opened))
    if not (usual and boldest and boldest.steps < SHORTCUT * usual.steps):
        return ()
    return squares_of(any_in_square(boldest.mask(floor.shape) & ~floor, picture.size))


def partings(maze: Maze, route: Route, ink: Mask) -> tuple[Square, ...]:
    """Where a route leaves a broad drawn one, if it then misses much of it. So much paint may hide a wall or a gap."""
    picture, on_route = _picture(maze), route.mask(maze.shape)
    is_broad = cv2.erode(ink.view(np.uint8), square(0.8 * picture.half)).sum() > ink.sum() / 8
    if maze.key is None or not is_broad:
        return ()
    drawn, near = trust.main_area(~maze.key), grown(on_route, 2 * round(2 * picture.half / picture.size) + 1)
    missed = trust.main_area(~drawn | near)
    is_flood = drawn.sum() > (~maze.walls).sum() / 2  # of a search
    if is_flood or missed.sum() < drawn.sum() / 4 or drawn[on_route].mean() < 1 / 4:
        return ()
    away = cv2.distanceTransform((~missed).view(np.uint8), cv2.DIST_L2, 3)[tuple(route.squares.T)]
    row, col = route.squares[away.argmin()].tolist()
    return ((row, col),)


def narrowest(maze: Maze, route: Route) -> tuple[Square, ...]:
    """The floor all across the place where a route is nearest to a wall."""
    picture = _picture(maze)
    depths, floor = picture.depth[tuple((route.squares * picture.size).T)], np.argwhere(~maze.walls)
    distances = np.linalg.norm(floor - route.squares[depths.argmin()], axis=1)
    near = np.flatnonzero(distances <= 1 + picture.half / picture.size)
    return tuple((row, col) for row, col in floor[near[np.argsort(distances[near])]].tolist())


def is_surely_cut(corridors: Corridors, maze: Maze) -> bool:
    """With not even a pinhole between the ends, in a drawing whose floor is one flat colour and cannot be its walls."""
    assert maze.start
    size = _picture(maze).size
    _, areas = cv2.connectedComponents(((corridors.wall < 1 - DOUBT) & corridors.body).view(np.uint8))
    start, goal = (areas[row * size, col * size] for row, col in (maze.start, maze.goals[0]))
    colours = corridors.sight.palette
    is_whole = np.isin(areas[areas > 0], (start, goal)).mean() > 1 / 3  # as bridges cut a maze into many pieces
    return bool(start != goal and is_whole) and colours.is_drawing and not colours.is_thick
