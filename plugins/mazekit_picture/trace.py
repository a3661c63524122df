"""Tracing, part 2: the ends of a maze with no square lattice, and the coarsest grid that keeps its passages."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from mazekit import FormatError, Mask, Maze, solve
from mazekit_picture.arrays import Grid, square
from mazekit_picture.corridors import CLEARANCES, Corridors, Point
from mazekit_picture.hints import Hints, Unreadable
from mazekit_picture.ink import Ink
from mazekit_picture.locate import Region
from mazekit_picture.marks import VIVID, choose_ends, hue_of
from mazekit_picture.placement import Placement
from mazekit_picture.plausible import FEW_GAPS
from mazekit_picture.traced import TracedPicture, respaced

# Lengths are in half corridors.
_ROOM = 1.6  # the radius of a room; no crossing of corridors is this wide
_CENTRAL = 0.2  # how far from the centre it may be, as a share of the maze's size
_AT_GAP = 4  # a mark this close to a gap stands for it
_RING = 3.5  # a stroke round the maze that is farther from it is a frame
_CRUMB = 2  # square half corridors: a piece of floor that is cut off in a corner, and not missed
_SPOT = 0.25  # the least width of a mark
_STREAK = 8  # and the most

_PART = 0.3  # a region with less than this share of the likeliest one's strokes is not the maze
_CLEAN = 3  # grey levels by which the floor of a drawing varies
_WHOLE = 0.8  # with no ends to vouch for it, this much of a maze is in one piece, as a contour map is not
_SMUDGE = 0.7  # of the way from floor to ink; a route over more may be crossing a faded wall


def trace(proposals: list[tuple[Ink, list[Region]]], placement: Placement, hints: Hints) -> Maze | None:
    for ink, found in proposals:
        if ink.photo and not ink.faint:  # a wall that fades in one place must not open
            continue
        if corridors := _innermost(ink, found):
            maze = _maze(corridors, placement, hints)
            if maze.start or corridors.shares[0] > _WHOLE:
                return maze
    return None


def _innermost(ink: Ink, found: list[Region]) -> Corridors | None:
    """The smallest region that is a maze, with each ring of wall that lies a corridor further out; but no frame."""
    chosen: tuple[Region, Corridors] | None = None
    for region in sorted((region for region in found if region.length > _PART * found[0].length), key=lambda r: r.area):
        if chosen and (region.area - chosen[0].area) / cv2.arcLength(region.hull, True) > _RING * chosen[1].half:
            break
        if (corridors := Corridors.of(ink, region)) and corridors.is_maze() and len(_gaps(corridors)) <= FEW_GAPS:
            chosen = region, corridors
    return chosen and chosen[1]


def _maze(corridors: Corridors, placement: Placement, hints: Hints) -> Maze:
    top, left = corridors.origin
    corner = placement.to_picture(np.array([left, top]) - 0.5) + 0.5
    placement = replace(placement, origin=(corner[0], corner[1]))
    points = hints.start_px, hints.goal_px
    start, goal = (_nearest(corridors.usual_areas, placement.to_copy(at)[::-1]) if at else None for at in points)
    ends, doubt = _ends(corridors, start, goal)
    areas = corridors.usual_areas
    if ends and areas[ends[0]] != areas[ends[1]]:
        tighter = (corridors.areas(clearance) for clearance in CLEARANCES[1:])
        joined = next((areas for areas in tighter if areas[ends[0]] == areas[ends[1]] != 0), None)
        if joined is not None:
            areas = joined
        elif not _is_surely_cut(corridors, *ends):
            ends, doubt = [], "no clear route joins them, and the picture is too rough to be sure that none does"
    size, floor = _coarsest(areas, corridors.depth == 0, corridors.half, ends)
    depth = corridors.depth * corridors.body
    picture = TracedPicture(placement, depth.astype(np.float16), areas > 0, corridors.half, size)
    squares = [(y // size, x // size) for y, x in ends]
    maze = Maze(~floor, squares[0] if squares else None, tuple(squares[1:]), picture=picture, ends_doubt=doubt)
    if ends and (route := solve(maze)) and len(spots := _smudges(corridors, picture.line(route))):
        spots = placement.to_picture(spots).astype(np.float32)
        where = f"{spots[0][0]:.0f},{spots[0][1]:.0f}"
        raise Unreadable(
            FormatError(f"cannot tell whether there is a faded wall at pixel {where}; see --explain seen.png"),
            maze,
            spots,
        )
    return maze


def _smudges(corridors: Corridors, line: NDArray[np.float32]) -> NDArray[np.float32]:
    """The points of a route, away from its ends, that lie on something nearly dark enough to be a wall."""
    ink, skipped = corridors.ink, round(_AT_GAP * corridors.half)
    points = respaced(line, 1)[skipped:-skipped]
    levels = cv2.blur(corridors.window(ink.level), (3, 3))[tuple(points.round().astype(int).T[::-1])]
    return points[levels > ink.floor + _SMUDGE * (ink.threshold - ink.floor)] if ink.photo else points[:0]


def _is_surely_cut(corridors: Corridors, start: Point, goal: Point) -> bool:
    """In a drawing, with not even a pinhole between them."""
    areas = corridors.areas(0)
    clean = not corridors.ink.photo and corridors.window(corridors.ink.raw)[corridors.usual_areas > 0].std() < _CLEAN
    return bool(clean) and corridors.half > 2 and bool(areas[start] != areas[goal])


def _ends(corridors: Corridors, start: Point | None, goal: Point | None) -> tuple[list[Point], str]:
    """The start and the goal; or none, and what was found."""
    openings, (starts, goals) = _gaps(corridors), _marks(corridors)
    near = [point for point in (start, goal) if point]
    starts, goals = (
        [point] if point else [mark for mark in marks if not _is_near(corridors, mark, near)]
        for point, marks in ((start, starts), (goal, goals))
    )
    free = [gap for gap in openings if not _is_near(corridors, gap, starts + goals)]
    if len(starts + goals + free) == 1 and len(openings) == 1 and (room := _central_room(corridors)):
        free.append(room)
    if len(starts) < 2 and len(goals) < 2 and (len(starts + goals) == 2 or len(starts + goals + free) == 2):
        return [(starts or free)[0], (goals or free)[-1]], ""
    found = f"found {len(openings)} gaps and {len(starts + goals)} marks"
    return [], f"it needs two gaps, two marks, or a gap and a central room; {found}"


def _is_near(corridors: Corridors, point: Point, others: list[Point]) -> bool:
    return any(np.hypot(point[0] - y, point[1] - x) < _AT_GAP * corridors.half for y, x in others)


def _gaps(corridors: Corridors) -> list[Point]:
    """The middle of each place where a corridor meets the outside, in reading order."""
    contact = np.where(corridors.outline, corridors.usual_areas, 0)
    reach = square(2 * round(corridors.half / 2) + 1)
    count, labels = cv2.connectedComponents(cv2.dilate((contact > 0).view(np.uint8), reach))
    points = np.argwhere(contact)
    groups = (points[labels[tuple(points.T)] == label] for label in range(1, count))
    return [_point(group[((group - group.mean(axis=0)) ** 2).sum(axis=1).argmin()]) for group in groups]


def _marks(corridors: Corridors) -> tuple[list[Point], list[Point]]:
    if corridors.ink.coloured:
        return [], []
    painted = (corridors.window(corridors.ink.paint) > VIVID).view(np.uint8)
    _, labels, stats, centres = cv2.connectedComponentsWithStats(painted)
    sizes, colours = stats[:, 2:4] / corridors.half, corridors.window(corridors.ink.colours)
    spots = np.flatnonzero((sizes.min(axis=1) > _SPOT) & (sizes.max(axis=1) < _STREAK) & (stats[:, 4] >= 4))
    found = [(label, _nearest(corridors.usual_areas, centres[label][::-1])) for label in spots[:20] if label]
    found = [(label, point) for label, point in found if _is_near(corridors, point, [_point(centres[label][::-1])])]
    starts, goals = choose_ends([hue_of(colours[labels == label].mean(axis=0)) for label, _ in found]) or ([], [])
    return [found[index][1] for index in starts], [found[index][1] for index in goals]


def _central_room(corridors: Corridors) -> Point | None:
    depth = corridors.depth * (corridors.usual_areas > 0)
    deepest, moments = _point(np.unravel_index(depth.argmax(), depth.shape)), cv2.moments(corridors.body.view(np.uint8))
    off_centre = np.hypot(deepest[0] - moments["m01"] / moments["m00"], deepest[1] - moments["m10"] / moments["m00"])
    return (
        deepest if depth[deepest] > _ROOM * corridors.half and off_centre < _CENTRAL * moments["m00"] ** 0.5 else None
    )


def _nearest(areas: Grid, point: NDArray[np.float64]) -> Point:
    points = np.argwhere(areas)
    return _point(points[((points - point) ** 2).sum(axis=1).argmin()])


def _point(place: "NDArray[np.generic] | tuple[np.intp, ...]") -> Point:
    return int(place[0]), int(place[1])


def _coarsest(areas: Grid, inked: Mask, half: float, ends: list[Point]) -> tuple[int, Mask]:
    """The largest block of pixels that can be one square, and the floor at that size.

    A square is floor only if its block has no ink, so no wall opens. No passage has closed if each area is still
    one piece, with its ends, and there are as many separate walls as before.
    """
    walls = _count_walls(areas > 0)
    for size in sorted({round(1.2 * half * 0.88**step) for step in range(14)} - {0, 1}, reverse=True):
        block = square(size)
        touched, labels = (
            cv2.dilate(image, block, anchor=(0, 0))[::size, ::size]
            for image in (inked.view(np.uint8), areas.astype(np.float32))
        )
        floor = (labels > 0) & (touched == 0)
        count, pieces, stats, _ = cv2.connectedComponentsWithStats(floor.view(np.uint8), connectivity=4)
        floor &= (stats[:, cv2.CC_STAT_AREA] * size**2 > _CRUMB * half**2)[pieces]
        pairs = np.unique(labels[floor].astype(int) * count + pieces[floor])
        whole = len(pairs) == len(np.unique(pairs // count)) == len(np.unique(pairs % count)) > 0
        if whole and _count_walls(floor) == walls and all(floor[y // size, x // size] for y, x in ends):
            return size, floor
    return 1, areas > 0


def _count_walls(floor: Mask) -> int:
    return cv2.connectedComponents(np.pad(~floor, 1, constant_values=True).view(np.uint8), connectivity=8)[0]
