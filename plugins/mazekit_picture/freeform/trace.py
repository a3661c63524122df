"""Turns the floor that was seen into the coarsest grid that keeps its passages."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from mazekit import Mask, Maze, Route, Square, shortest_route
from mazekit_picture.arrays import Grid, Points, square
from mazekit_picture.ends.choice import with_ends
from mazekit_picture.ends.signs import Sign
from mazekit_picture.files.original import Original
from mazekit_picture.freeform.corridors import CLEARANCES, CRACK, Corridors
from mazekit_picture.freeform.doubts import SHORTCUT, doubts_on, is_surely_cut, narrowest, partings
from mazekit_picture.freeform.line import TracedPicture, any_in_square
from mazekit_picture.hints import Hints, Pixel
from mazekit_picture.masks import grown
from mazekit_picture.see.sight import DOUBT, Sight
from mazekit_picture.see.strokes import route_ink


def trace(sight: Sight, signs: list[Sign], hints: Hints, original: Original, shape: tuple[int, ...]) -> Maze | None:
    """The maze, whose doubts are the places on which its answer depends."""
    corridors = _corrected(sight, hints)
    has_marks = sum(sign.hue is not None for sign in signs) == 2
    if sight.is_hazy or not (hints.has_both_ends or corridors.is_maze(has_marks)):
        return None
    if hints.ends and not sight.at(grown(corridors.body, 2 * corridors.half), hints.ends).all() and corridors.is_open:
        return None  # an end outside stands for a gap, but where there is no outer wall, only a part was seen
    ink = route_ink(sight)
    signs = [sign for sign in signs if not _is_passed_through(sign, ink, sight)]

    @cache
    def maze_at(clearance: float) -> Maze | None:
        return _maze(corridors, clearance, signs, ink, hints, original, shape)

    @cache
    def route_at(clearance: float) -> Route | None:
        maze = maze_at(clearance)
        return shortest_route(maze) if maze and maze.start and maze.goals else None

    def length_at(clearance: float) -> float:
        """In the view's pixels; 0 if there is no route."""
        maze, route = maze_at(clearance), route_at(clearance)
        return route.steps * len(sight.wall) / maze.rows if maze and route else 0

    first = next(filter(None, map(maze_at, CLEARANCES)), None)
    if first is None:
        return None
    has_one_end = bool(first.start) != bool(first.goals)  # so the other may lie beyond a narrow place
    if not (first.start and first.goals) and not (has_one_end and any(map(route_at, CLEARANCES))):
        return first if hints.ends or corridors.needs_no_ends() else None
    for clearance in CLEARANCES:
        if (maze := maze_at(clearance)) and (route := route_at(clearance)):
            # If the way is much shorter by a place that is hardly narrower, that may be a passage or a crack.
            if maze is first:
                is_rivalled = not sight.palette.is_drawing and length_at(clearance) < SHORTCUT * length_at(CRACK)
            else:
                is_rivalled = 0 < length_at(CLEARANCES[-1]) < SHORTCUT * length_at(clearance)
            doubts = narrowest(maze, route) if is_rivalled else doubts_on(corridors, maze, route)
            may_part = sight.palette.is_drawing and not (doubts or hints.ends or hints.corrections)
            return replace(maze, doubts=partings(maze, route, ink) if may_part else doubts)
    if not is_surely_cut(corridors, first):
        doubt = "no clear route joins them, and the picture is too rough to be sure that none does"
        return replace(first, start=None, goals=(), ends_doubt=doubt)
    return first


def _corrected(sight: Sight, hints: Hints) -> Corridors:
    """A wall that the user adds reaches across the corridor, unless it was half seen; an opening is a corridor wide."""
    wall, cleared = _without_stray_route(sight), np.zeros(sight.wall.shape, bool)
    seen, (rows, cols) = Corridors(sight, sight.wall), np.ogrid[: len(wall), : wall.shape[1]]
    for pixel, is_wall in hints.corrections:
        x, y = sight.placement.pixel(pixel, wall).tolist()
        distances, depth = np.hypot(rows - y, cols - x), seen.depth[y, x]
        if not is_wall:
            cleared |= distances <= sight.pitch / 2
        elif wall[y, x] > DOUBT:
            wall[(distances < sight.pitch) & (wall > DOUBT)] = 1
        else:
            wall[distances <= max(2 * seen.half - depth, depth) + 1] = 1
    return Corridors(sight, np.where(cleared, 0, wall), grown(cleared, 5))


def _without_stray_route(sight: Sight) -> Grid:
    """The chances of wall, given that a scrap too short for a drawn route is none."""
    _, strokes, boxes, _ = cv2.connectedComponentsWithStats((sight.route > 0.05).view(np.uint8))
    is_scrap = (boxes[:, 2:4].max(axis=1) < 2 * sight.pitch)[strokes]
    return np.where(is_scrap, np.minimum(sight.wall / (1.01 - sight.route).clip(max=1), 1), sight.wall)


def _maze(
    corridors: Corridors,
    clearance: float,
    signs: list[Sign],
    ink: Mask,
    hints: Hints,
    original: Original,
    shape: tuple[int, ...],
) -> Maze | None:
    if not (gridding := gridded(corridors, clearance, original, shape)):
        return None
    (walls, picture), areas = gridding, corridors.areas(clearance)

    def square_at(point: Points) -> Square:
        return picture.floor_at(picture.placement.to_picture(point), walls)

    for end in hints.ends:
        if _is_walled_off(corridors, end, picture.centres(np.array([picture.floor_at(end, walls)]))[0]):
            return None
    room = corridors.room(areas)
    openings = [[square_at(gap)] for gap in corridors.gaps(areas)]
    return with_ends(
        Maze(walls, picture=picture, key=any_in_square(ink, picture.size) if ink.any() else None),
        signs,
        hints,
        openings,
        None if room is None else square_at(room),
    )


def gridded(
    corridors: Corridors, clearance: float, original: Original, shape: tuple[int, ...]
) -> tuple[Mask, TracedPicture] | None:
    """Its walls as squares, and where those lie."""
    areas, placement = corridors.areas(clearance), corridors.sight.placement
    if not areas.any():
        return None
    size, floor = _coarsest(areas, corridors.depth == 0, corridors.half)
    depth = np.where(corridors.body, corridors.depth, 0).astype(np.float16)
    return ~floor, TracedPicture(original, shape, placement, depth, areas > 0, corridors.half, size)


def _is_walled_off(corridors: Corridors, end: Pixel, nearest: Points) -> bool:
    """Whether a given end is deep in a wall, or on floor that was left out of the grid and lies behind one."""
    sight, way = corridors.sight, np.linspace(end, nearest, 200)
    walls = sight.at(corridors.wall, way)
    is_deep = not sight.at(grown(corridors.wall < DOUBT, 1.5 * corridors.half), way).all()
    return bool(is_deep or (sight.at(sight.body, way)[0] and walls[0] < DOUBT and walls.max() > 1 - DOUBT))


def _is_passed_through(sign: Sign, ink: Mask, sight: Sight) -> bool:
    """Whether a drawn route goes on from it in two directions, so that it is only a bend of that route."""
    x, y = sight.placement.pixel(sign.centre, ink).tolist()
    reach = round(max(sign.size / sight.placement.step) / 2 + sight.pitch / 2)
    if not (sign.is_inside and ink[y, x]):
        return False
    _, strokes = cv2.connectedComponents(
        np.pad(ink, reach)[y : y + 2 * reach + 1, x : x + 2 * reach + 1].view(np.uint8)
    )
    leaving = strokes == strokes[reach, reach]
    leaving[1:-1, 1:-1] = False
    return int(cv2.connectedComponents(leaving.view(np.uint8))[0]) > 2


def _coarsest(areas: Grid, walled: Mask, half: float) -> tuple[int, Mask]:
    """The largest block of pixels that can be one square, and the floor at that size.

    A square is floor only if its block has no wall, so no wall opens. No passage has closed if each area is still
    one piece, and there are as many separate walls as before.
    """
    walls = _count_walls(areas > 0)
    for size in sorted({round(1.2 * half * 0.88**step) for step in range(14)} - {0, 1}, reverse=True):
        touched, labels = (
            cv2.dilate(image, square(size), anchor=(0, 0))[::size, ::size]
            for image in (walled.view(np.uint8), areas.astype(np.float32))
        )
        floor = (labels > 0) & (touched == 0)
        count, pieces, stats, _ = cv2.connectedComponentsWithStats(floor.view(np.uint8), connectivity=4)
        is_crumb = stats[:, cv2.CC_STAT_AREA] * size**2 <= 2 * half**2  # cut off in a corner, and not missed
        floor &= ~is_crumb[pieces]
        pairs = np.unique(labels[floor].astype(int) * count + pieces[floor])
        is_whole = len(pairs) == len(np.unique(pairs // count)) == len(np.unique(pairs % count)) > 0
        if is_whole and _count_walls(floor) == walls:
            return size, floor
    return 1, areas > 0


def _count_walls(floor: Mask) -> int:
    return cv2.connectedComponents(np.pad(~floor, 1, constant_values=True).view(np.uint8), connectivity=8)[0]
