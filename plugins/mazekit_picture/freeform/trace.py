"""Turns the floor that was seen into the coarsest grid that keeps its passages, and tests the route through it."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from mazekit import Mask, Maze, Route, Square, shortest_route, squares_of
from mazekit_picture.arrays import Grid, Points, square
from mazekit_picture.ends.choice import with_ends
from mazekit_picture.ends.signs import Sign
from mazekit_picture.files.original import Original
from mazekit_picture.freeform.line import TracedPicture
from mazekit_picture.hints import Hints
from mazekit_picture.see.ink import is_drawing, route_ink
from mazekit_picture.see.sight import DOUBT, Sight, closed

# Lengths are in half corridors: the usual distance from a corridor's middle to its wall.
_CLEARANCES = 0.45, 0.3, 0.12  # kept from the walls. The first that joins the ends is used; less is a pinhole
_POCKET = 8  # a piece of floor with fewer square half corridors is no passage
_PART = 0.1  # an area with less than this share of the largest is a dent in the outline, and has no gaps
_BAY = 4  # an area that is less than this many times its largest circle
_FAINT = 0.12  # a stroke with this share of a wall's strength may be a faded wall
_UNVOUCHED = 0.85  # the least mean chance that something is a maze, if it has no ends to vouch for it
_WIDEST_GAP = 3  # pitches
_ROOM = 1.7  # the radius of a room; no crossing of corridors is this wide


@dataclass(frozen=True)
class Corridors:
    sight: Sight
    wall: Grid  # the chances, as the user has corrected them

    @cached_property
    def body(self) -> Mask:
        """The outline that was seen, drawn tight round the walls and straight across the gaps."""
        walls, pitch = self.sight.body & (self.wall > 0.5), self.sight.pitch
        tight = closed(walls, _WIDEST_GAP * pitch / 2) | (self.sight.body & closed(walls, 2 * _WIDEST_GAP * pitch))
        outlines, _ = cv2.findContours(tight.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return cv2.fillPoly(np.zeros(tight.shape, np.uint8), outlines, 1).view(bool)

    @cached_property
    def depth(self) -> Grid:
        """Each pixel's distance from the nearest wall."""
        return cv2.distanceTransform((self.wall < 0.5).view(np.uint8), cv2.DIST_L2, 5).clip(max=len(self.wall))

    @cached_property
    def half(self) -> float:
        is_middle = (cv2.dilate(self.depth, square(3)) - self.depth < 0.3) & (self.depth >= 1) & self.body
        widest = self.body.sum() ** 0.5 / 16  # as a map may have only rooms, and no corridor
        return float(min(np.median(self.depth[is_middle]), widest)) if is_middle.any() else 1.0

    @cached_property
    def suspicion(self) -> Grid:
        """The chance of wall, raised on any stroke that stands out from the floor and is no route or sign."""
        sight, (wall, floor) = self.sight, self.sight.colours
        ink = (sight.pixels @ ((wall - floor) / (np.square(wall - floor).sum() + 1e-6))).astype(np.float32)
        ridges = cv2.morphologyEx(ink, cv2.MORPH_TOPHAT, square(max(7, self.half)))
        noise = np.percentile(ridges[self.body & (self.depth > self.half / 2)], 90)
        is_crest = ridges > 0.7 * cv2.dilate(ridges, square(5))  # as the blur beside a wall is no second one
        is_stroke = is_crest & (ridges > min(0.5, _FAINT + 4 * noise)) & (sight.route < DOUBT)
        is_cleared = self.wall < sight.wall  # by the user
        suspicion = np.maximum(self.wall, cv2.dilate(is_stroke.view(np.uint8), square(3)))
        return np.where((sight.sign > DOUBT) | is_cleared, 0, suspicion)

    def areas(self, clearance: float) -> Grid:
        """The connected areas that keep this far from the walls, labelled from 1, without the pockets."""
        core = (self.depth > clearance * self.half) & self.body
        count, labels, stats, _ = cv2.connectedComponentsWithStats(core.view(np.uint8), connectivity=4)
        is_passage = stats[:, cv2.CC_STAT_AREA] >= _POCKET * self.half**2 * (1 - clearance)
        is_passage &= 3 * self.half * np.bincount(labels[self.outline], minlength=count) < stats[:, cv2.CC_STAT_AREA]
        return np.where(is_passage, np.arange(count, dtype=np.int32), 0).take(np.asarray(labels, np.int32))

    @cached_property
    def _tightest_areas(self) -> Grid:
        return self.areas(_CLEARANCES[-1])

    @cached_property
    def outline(self) -> Mask:
        return self.body > cv2.erode(self.body.view(np.uint8), square(3), borderValue=0)

    def is_maze(self, has_marks: bool) -> bool:
        """Walls that were clearly seen and are joined up, as a circuit's tracks are not, round long corridors."""
        wall, areas = self.wall[self.body], self._tightest_areas
        _, strokes = cv2.connectedComponents(((self.wall > 0.5) & self.body).view(np.uint8))
        floors, walls = (np.sort(np.bincount(each[each > 0], minlength=1)) for each in (areas, strokes))
        is_clear = (wall > 1 - DOUBT).sum() > 0.3 * (wall > DOUBT).sum() and self.sight.upside_down < DOUBT
        is_joined = floors[-3:].sum() > 0.6 * floors.sum() and walls[-3:].sum() > 0.5 * walls.sum()
        is_open = (self.outline & self._is_main(areas)).sum() > 0.35 * self.outline.sum()
        is_roomy = (self.depth[areas > 0] > 2.5 * self.half).sum() > 0.35 * floors.sum() and not has_marks
        if not (is_clear and is_joined and not is_open and not is_roomy and floors[-1] > 40 * self.half**2):
            return False
        return has_marks or self._winds(areas == np.bincount(areas[areas > 0]).argmax())

    def _winds(self, area: Mask) -> bool:
        """Whether it is far longer than it is wide; and farther still, if the maze's outline was seen hazily."""
        haze = (np.abs(self.sight.inside - 0.5) < 0.3).sum() / self.sight.body.sum()
        return bool(area.sum() > (25 if haze > 0.3 else 10) * self.depth[area].max() ** 2)

    def needs_no_ends(self) -> bool:
        """Whether it was surely seen, and much of its floor is one piece, as a QR code's is not."""
        areas = self._tightest_areas
        floors = np.bincount(areas[areas > 0], minlength=1)
        return bool(self.sight.inside[self.sight.body].mean() > _UNVOUCHED and floors.max() > 0.45 * floors.sum())

    @staticmethod
    def _is_main(areas: Grid) -> Mask:
        sizes = np.bincount(areas.ravel())
        sizes[0] = 0
        return np.asarray((sizes > _PART * sizes.max())[areas])

    def _is_bay(self, areas: Grid) -> Mask:
        """The areas that are about as wide as they are long, and so are no corridors, unless they are the largest."""
        sizes, widest = np.bincount(areas.ravel()), np.zeros(areas.max() + 1, np.float32)
        np.maximum.at(widest, areas.ravel(), self.depth.ravel())
        return np.asarray(((sizes < _BAY * np.pi * widest**2) & (sizes < sizes[1:].max()))[areas])

    def gaps(self, areas: Grid) -> list[Points]:
        """The middle of each place where a corridor meets the outside."""
        contact = self.outline & self._is_main(areas) & ~self._is_bay(areas)
        count, labels = cv2.connectedComponents(cv2.dilate(contact.view(np.uint8), square(self.half)))
        points = np.argwhere(contact)
        groups = (points[labels[contact] == label] for label in range(1, count))
        return [group[np.linalg.norm(group - group.mean(axis=0), axis=1).argmin(), ::-1] for group in groups]

    def room(self, areas: Grid) -> Points | None:
        """The middle of a room that the maze's centre is in."""
        y, x = np.ogrid[: len(areas), : areas.shape[1]]
        moments = cv2.moments(self.body.view(np.uint8))
        off_centre = np.hypot(y - moments["m01"] / moments["m00"], x - moments["m10"] / moments["m00"])
        depth = np.where((off_centre < self.depth + self.half) & (areas > 0), self.depth, 0)
        return (
            np.array(np.unravel_index(depth.argmax(), depth.shape)[::-1])
            if depth.max() > max(_ROOM * self.half, 0.9 * self.depth[self._is_main(areas)].max())
            else None
        )


def trace(sight: Sight, signs: list[Sign], hints: Hints, original: Original, shape: tuple[int, ...]) -> Maze | None:
    """The maze, whose doubts are the places on which its answer depends."""
    corridors = Corridors(sight, _corrected(sight, hints))
    if not (hints.has_both_ends or corridors.is_maze(has_marks=sum(sign.hue is not None for sign in signs) == 2)):
        return None
    ink = route_ink(sight)
    signs = [sign for sign in signs if not _is_passed_through(sign, ink, sight)]
    mazes = (_maze(corridors, clearance, signs, ink, hints, original, shape) for clearance in _CLEARANCES)
    first = next(mazes)
    if first is None or not (first.start and first.goals):
        return first if hints.ends or corridors.needs_no_ends() else None
    if route := shortest_route(first):
        return replace(first, doubts=_doubts(corridors, first, route))
    if found := [
        (maze, route) for maze in mazes if maze and maze.start and maze.goals and (route := shortest_route(maze))
    ]:
        (maze, route), (tightest, shortcut) = found[0], found[-1]
        is_rivalled = _length(tightest, shortcut) < 0.85 * _length(maze, route)  # by a way that is hardly narrower
        return replace(maze, doubts=_narrowest(maze, route) if is_rivalled else _doubts(corridors, maze, route))
    if not _is_surely_cut(corridors, first):
        doubt = "no clear route joins them, and the picture is too rough to be sure that none does"
        return replace(first, start=None, goals=(), ends_doubt=doubt)
    return first


def _corrected(sight: Sight, hints: Hints) -> Grid:
    """A wall that the user adds reaches across the corridor; an opening is a corridor wide."""
    wall = sight.wall.copy()
    seen = Corridors(sight, sight.wall)
    for pixel, is_wall in hints.corrections:
        x, y = sight.placement.to_view(pixel).round().astype(int).clip(0, np.array(wall.shape[::-1]) - 1).tolist()
        radius = max(2 * seen.half - seen.depth[y, x], seen.depth[y, x]) + 1 if is_wall else 0.5 * sight.pitch
        cv2.circle(wall, (x, y), round(float(radius)), float(is_wall), -1)
    return wall


def _maze(
    corridors: Corridors,
    clearance: float,
    signs: list[Sign],
    ink: Mask,
    hints: Hints,
    original: Original,
    shape: tuple[int, ...],
) -> Maze | None:
    areas, placement = corridors.areas(clearance), corridors.sight.placement
    if not areas.any():
        return None
    size, floor = _coarsest(areas, corridors.depth == 0, corridors.half)
    depth = np.where(corridors.body, corridors.depth, 0).astype(np.float16)
    picture = TracedPicture(original, shape, placement, depth, areas > 0, corridors.half, size)

    def square_at(point: Points) -> Square:
        return picture.floor_at(placement.to_picture(point), ~floor)

    room = corridors.room(areas)
    openings = [[square_at(gap)] for gap in corridors.gaps(areas)]
    return with_ends(
        Maze(~floor, picture=picture, key=_any_in_square(ink, size) if ink.any() else None),
        signs,
        hints,
        openings,
        None if room is None else square_at(room),
    )


def _any_in_square(pixels: Mask, size: int) -> Mask:
    return np.asarray(cv2.dilate(pixels.view(np.uint8), square(size), anchor=(0, 0))[::size, ::size] > 0)


def _is_passed_through(sign: Sign, ink: Mask, sight: Sight) -> bool:
    """Whether a drawn route goes on from it in two directions, so that it is only a bend of that route."""
    x, y = sight.placement.to_view(sign.centre).round().astype(int).tolist()
    reach = round(max(sign.size / sight.placement.step) / 2 + sight.pitch / 2)
    if not (sign.is_inside and ink[y, x]):
        return False
    _, strokes = cv2.connectedComponents(
        np.pad(ink, reach)[y : y + 2 * reach + 1, x : x + 2 * reach + 1].view(np.uint8)
    )
    leaving = strokes == strokes[reach, reach]
    leaving[1:-1, 1:-1] = False
    return int(cv2.connectedComponents(leaving.view(np.uint8))[0]) > 2


def _doubts(corridors: Corridors, maze: Maze, route: Route) -> tuple[Square, ...]:
    """The squares of a route that may be wall, and that it cannot slip past."""
    assert isinstance(maze.picture, TracedPicture)
    size, core, on_route = maze.picture.size, maze.picture.core, route.mask(maze.shape)
    near = cv2.dilate(on_route.view(np.uint8), square(2 * round(2 * corridors.half / size) + 1)).view(bool)

    def pixels(squares: Mask) -> Mask:
        return squares.repeat(size, 0).repeat(size, 1)[: len(core), : core.shape[1]]

    start, goal = (pixels(Route(end, "").mask(maze.shape)) for end in (route.start, route.end))
    suspect = (corridors.suspicion > DOUBT) & ~start & ~goal
    _, ways = cv2.connectedComponents((pixels(near) & (core | pixels(on_route)) & ~suspect).view(np.uint8))
    if np.intersect1d(ways[start], ways[goal]).any():
        return ()
    maybe = _any_in_square(suspect & core, size) & ~maze.walls
    crossed = cv2.dilate((maybe & on_route).view(np.uint8), square(4 * corridors.half / size + 1))
    return squares_of(maybe & (crossed > 0))


def _length(maze: Maze, route: Route) -> float:
    assert isinstance(maze.picture, TracedPicture)
    return route.steps * maze.picture.size


def _narrowest(maze: Maze, route: Route) -> tuple[Square, ...]:
    """The floor all across the place where a route is nearest to a wall."""
    assert isinstance(maze.picture, TracedPicture)
    depths, floor = maze.picture.depth[tuple((route.squares * maze.picture.size).T)], np.argwhere(~maze.walls)
    distances = np.linalg.norm(floor - route.squares[depths.argmin()], axis=1)
    near = np.flatnonzero(distances <= 1 + maze.picture.half / maze.picture.size)
    return tuple((row, col) for row, col in floor[near[np.argsort(distances[near])]].tolist())


def _is_surely_cut(corridors: Corridors, maze: Maze) -> bool:
    """With not even a pinhole between the ends, in a drawing whose floor is one flat colour."""
    assert isinstance(maze.picture, TracedPicture) and maze.start
    sight, size = corridors.sight, maze.picture.size
    _, areas = cv2.connectedComponents(((corridors.wall < 1 - DOUBT) & corridors.body).view(np.uint8))
    start, goal = (areas[row * size, col * size] for row, col in (maze.start, maze.goals[0]))
    return bool(start != goal) and is_drawing(sight)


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
        floor &= (stats[:, cv2.CC_STAT_AREA] * size**2 > 2 * half**2)[
            pieces
        ]  # a crumb cut off in a corner is not missed
        pairs = np.unique(labels[floor].astype(int) * count + pieces[floor])
        is_whole = len(pairs) == len(np.unique(pairs // count)) == len(np.unique(pairs % count)) > 0
        if is_whole and _count_walls(floor) == walls:
            return size, floor
    return 1, areas > 0


def _count_walls(floor: Mask) -> int:
    return cv2.connectedComponents(np.pad(~floor, 1, constant_values=True).view(np.uint8), connectivity=8)[0]
