"""Chooses among a picture's layouts, and gives the maze."""

from dataclasses import dataclass, replace

import numpy as np

from mazekit import EndsError, FormatError, Mask, Maze, find_ends, reachable, shortest_route, squares_of
from mazekit_picture import trust
from mazekit_picture.answers import one_of, sources
from mazekit_picture.arrays import Grid, Pixels, Points
from mazekit_picture.ends.choice import with_ends
from mazekit_picture.files.original import Original
from mazekit_picture.geometry import MeshPicture
from mazekit_picture.hints import Hints, Pixel
from mazekit_picture.lattice.blocks import repeats
from mazekit_picture.typed.grids import grids
from mazekit_picture.typed.layout import Layout
from mazekit_picture.typed.lineart import line_art
from mazekit_picture.typed.marks import marks_in
from mazekit_picture.typed.screen import Screen, screens

_FEW_DOUBTS = 10  # with more, its characters were cut apart amiss


@dataclass(frozen=True)
class Typed:
    pixels: Pixels
    hints: Hints
    original: Original

    def maze(self) -> Maze | None:
        """The one that has ends and no doubts, or else the first; None if the picture shows none in text."""
        sure, first, is_ambiguous = list[Maze](), list[Maze](), False
        for paragraphs in screens(self.pixels[self.hints.window]):
            unread = [each for each in paragraphs if not any(_holds(one, each.middle + self._origin) for one in sure)]
            readings = [each for screen in unread for each in self._mazes(screen)]
            mazes = [each[0] for each in readings if len(each) == 1]
            if any(each.ends_from for each in mazes) and not any(each.doubts for each in mazes):
                sure += [each for each in mazes if not any(_holds(one, _corners(each).mean(axis=0)) for one in sure)]
            first = first or [each for each in mazes if len(each.doubts) < _FEW_DOUBTS]
            is_ambiguous |= len(mazes) < len(readings)
        if is_ambiguous and not sure:
            raise FormatError("it shows a maze in text, but two symbols may be its walls; give --wall-px X,Y on one")
        return self._only(sure or first) if sure or first else None

    def _mazes(self, screen: Screen) -> list[list[Maze]]:
        """The sound readings of each."""
        if art := [[maze] for maze in map(self._walled, line_art(screen)) if maze]:
            return art
        for each in grids(screen):
            walled = [[maze] for maze in map(self._walled, each.walled()) if maze]
            if found := walled or list(filter(None, map(self._readings, each.fields()))):
                return found
        return []

    def _only(self, mazes: list[Maze]) -> Maze | None:
        """None if the user points away from it, as at a drawn maze beside the text."""
        ends = self.hints.ends
        if not (maze := one_of([each for each in mazes if _held(each, ends).any()] or mazes)):
            raise FormatError("the picture holds more than one maze; choose one with --crop")
        strays = [end for end in ends if not _holds(maze, end, margin=3)]
        if 0 < len(strays) < len(ends):
            raise EndsError("the pixel {},{} is outside the maze that holds the other end".format(*strays[0]))
        return None if strays else maze

    def _walled(self, layout: Layout) -> Maze | None:
        """More is asked if its outer wall may be only the floor round some obstacles, or a drawn board's tiles."""
        maze = self._read(layout)
        if not (maze and trust.is_maze(maze.walls, bool(maze.ends_from))):
            return None
        if trust.joined_share(maze.walls) < (0.5 if trust.is_narrow(maze.walls) else 0.9):
            return None
        is_walled_in = trust.is_walled_in(maze.walls)
        if layout.is_tiled:
            is_marked = sources(maze) != {"gaps"} or maze.trail is not None
            return (
                maze
                if is_marked and is_walled_in and not layout.has_page_for_wall and _is_joined(maze) and not maze.doubts
                else None
            )
        is_sizeable = min(maze.shape) > 6 or sources(maze) == {"letters"}
        return maze if is_sizeable and (is_walled_in or _is_joined(maze) or not maze.ends_from) else None

    def _readings(self, choices: list[Layout]) -> list[Maze]:
        """With no outer wall, the wall may be any symbol that leaves the ends joined, and is not their route."""
        floors, told = self.hints.ends + self.hints.floor_px, [each for each in choices if self._is_told(each)]
        mazes = [maze for maze in map(self._read, told or choices) if maze and "gaps" not in sources(maze)]
        mazes = [each for each in mazes if _is_joined(each) and not _is_route(each)]
        if any(each.is_tiled for each in choices):  # a drawn board is better left to the network; emoji are not
            mazes = [each for each in mazes if len(mazes) == 1 and "icons" in sources(each)]
        return [each for each in mazes if not each.walls[_held(each, floors)].any()]

    def _is_told(self, layout: Layout) -> bool:
        """Whether the user pointed at its walls' symbol."""
        xs, ys = layout.xs + self._origin[0], layout.ys + self._origin[1]
        return any(layout.walls[np.abs(ys - y).argmin(), np.abs(xs - x).argmin()] for x, y in self.hints.wall_px)

    @property
    def _origin(self) -> Points:
        return np.array(self.hints.crop[:2] if self.hints.crop else (0, 0))

    def _read(self, layout: Layout) -> Maze | None:
        wide = repeats(layout.walls.T)  # characters to a square
        walls = layout.walls[:, ::wide]
        is_spaced = walls.any(axis=0).mean() < 0.6  # by commas, say, which are no squares
        if min(walls.shape) < 5 or is_spaced or not self.hints.allows(walls.shape):
            return None
        corners = np.dstack(np.meshgrid(_between(layout.xs)[::wide], _between(layout.ys))) + self._origin
        picture = MeshPicture(self.original, self.pixels.shape, corners.astype(np.float32))
        signs, trail, unsure = marks_in(layout, wide)
        signs = [replace(each, centre=each.centre + self._origin) for each in signs]
        maze = with_ends(Maze(picture.corrected(walls, self.hints), trail=trail, picture=picture), signs, self.hints)
        unsettled = squares_of(picture.unsettled(unsure, self.hints))
        doubts = tuple(each for each in unsettled if each not in (maze.start, *maze.goals))
        return replace(maze, doubts=doubts)


def _held(maze: Maze, pixels: tuple[Pixel, ...]) -> Mask:
    """The squares that any of these lie in."""
    assert isinstance(maze.picture, MeshPicture)
    return maze.picture.holding(tuple(each for each in pixels if _holds(maze, each)))


def _holds(maze: Maze, point: Points | Pixel, margin: int = 0) -> bool:
    """With a margin of so many squares round it."""
    first, last = _corners(maze)
    reach = margin * (last - first) / maze.shape[::-1]
    return bool(((first - reach <= point) & (point <= last + reach)).all())


def _corners(maze: Maze) -> Points:
    assert isinstance(maze.picture, MeshPicture)
    return maze.picture.corners[[0, -1], [0, -1]]


def _is_joined(maze: Maze) -> bool:
    return bool(maze.ends_from and shortest_route(find_ends(replace(maze, doubts=()))))


def _is_route(maze: Maze) -> bool:
    """Whether its supposed walls are all one piece, that leads from end to end."""
    start, goal = (ended := find_ends(maze)).start, ended.goals[0]
    assert start
    line = maze.walls.copy()
    line[start] = line[goal] = True
    is_reached = reachable(~line, start)
    return bool(is_reached[line].mean() > 0.9 and is_reached[goal])


def _between(middles: Grid) -> Grid:
    return np.asarray(middles[0] + (middles[1] - middles[0]) * (np.arange(len(middles) + 1) - 0.5))
