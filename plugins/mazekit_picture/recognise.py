"""Runs the stages on a picture that is not clean: see, then a lattice or else a tracing, with its ends and doubts."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mazekit import FormatError, Maze, MazeError, NotAMazeError, gaps, is_thin
from mazekit_picture import trust
from mazekit_picture.answers import has_sure_route, is_lattice, is_settled, is_sound, one_of, route_length, settles
from mazekit_picture.arrays import Grid, Points
from mazekit_picture.ends.signs import Sign
from mazekit_picture.files.original import Original
from mazekit_picture.freeform.roads import read_roads
from mazekit_picture.freeform.rooms import is_true_to, room_sights
from mazekit_picture.freeform.trace import trace
from mazekit_picture.lattice.board import read_board
from mazekit_picture.lattice.bold import without_ruling
from mazekit_picture.lattice.choice import best_lattice
from mazekit_picture.lattice.found import Found
from mazekit_picture.lattice.frames import frames, has_ruled_blocks, is_part_of_board
from mazekit_picture.lattice.perfect import is_flawless
from mazekit_picture.lattice.plot import plotted_corners
from mazekit_picture.lattice.ruling import ruled_corners
from mazekit_picture.see import ink
from mazekit_picture.see.eye import Eye
from mazekit_picture.see.learning import relearnt
from mazekit_picture.see.retouching import (
    with_pale_tints,
    with_solid_walls,
    without_dots,
    without_highlight,
    without_maze,
)
from mazekit_picture.see.shadows import without_shadows
from mazekit_picture.see.sight import Sight
from mazekit_picture.see.signs import signs_in
from mazekit_picture.see.strokes import inked_in, tidied, without_route

_LIKELY = 0.75  # the least mean chance, within its outline, that something is a maze
_SPARSE = 0.25  # with less wall than this, a lattice that has doubts was only laid over some rooms


@dataclass
class Recognition:
    """It keeps what it last saw, for --explain to draw even after a refusal."""

    eye: Eye
    original: Original
    sight: Sight | None = None
    _found: Found | None = None  # the first lattice that fitted, believed or not

    def maze(self) -> Maze:
        if (unveiled := without_highlight(self.eye.picture)) is not None:
            self.eye = Eye(unveiled, self.eye.hints)
        if self._ruling is not None and (board := self._board(self._ruling)):
            return board
        if self._ruling is not None and (cleared := without_ruling(self.eye.picture, self._ruling)) is not None:
            self.eye, self._ruling = Eye(cleared, self.eye.hints), None
        maze, sight = self._sighted()
        boards = (self._board(each, is_last=True) for each in frames(self.eye, sight, self._ruling, self._found))
        if not is_lattice(maze):
            maze = next(filter(None, boards), maze)
        if not is_lattice(maze) and self._ruling is None and (plot := self._corners_by(plotted_corners)) is not None:
            maze = self._board(plot, needs_ends=True) or maze  # as nothing else has vouched for it
        if roads := self._roads(maze):
            return roads
        if not is_settled(maze):
            maze = self._relearnt(maze, self.sight or sight) or maze
        maze = self._unshaded(maze, sight) or maze
        is_no_maze = not (maze and maze.start) or (maze.doubts and maze.walls[1:-1, 1:-1].mean() < _SPARSE)
        if self.eye.hints.has_both_ends and is_no_maze:
            maze = self._room_map(self.sight) or maze
        if maze is None:
            raise self._refusal()
        return maze

    @cached_property
    def _ruling(self) -> Points | None:
        return self._corners_by(ruled_corners)

    def _corners_by(self, method: Callable[[Grid], Points | None]) -> Points | None:
        rows, cols = self.eye.hints.window
        corners = method(self.eye.picture[rows, cols])
        return None if corners is None else corners + np.array([cols.start, rows.start])

    def _board(self, corners: Points, is_last: bool = False, needs_ends: bool = False) -> Maze | None:
        found = read_board(self.eye, corners, self.original, is_last)
        if not found or (needs_ends and not found.maze.ends_from):
            return None
        self.sight = found.sight
        return found.maze

    def _sighted(self) -> tuple[Maze | None, Sight]:
        """The first maze that the network finds, and the last place where it looked."""
        for sight in self.eye.sights():
            self.sight = self.sight or sight
            maze = self._retouched(with_solid_walls(sight))
            if maze := maze or (self._seen(sight) if self._shows_maze(sight) else None):
                break
        if maze and sight.has_rival and not (maze := self._with_twin(maze, sight)):
            crop = ",".join(str(max(0, side)) for side in sight.box(sight.pitch / 2))
            raise FormatError(f"the picture holds more than one maze; choose one, as with --crop {crop}")
        if not is_lattice(maze) and self.eye.has_time_for(sight):
            maze = self._retouched(without_dots(sight)) or maze
        if maze is None and not sight.palette.is_thick and self.eye.has_time_for(sight):
            maze = self._retouched(with_pale_tints(self.eye.picture, self.eye.hints.window))
        return maze, sight

    def _with_twin(self, maze: Maze, sight: Sight) -> Maze | None:
        """This maze or the other in the picture, if they are the same."""
        if not (is_lattice(maze) and self.eye.has_time_for(sight)):
            return None
        with suppress(MazeError):
            rest = replace(self.eye, picture=without_maze(self.eye.picture, maze))
            return one_of([maze, Recognition(rest, self.original).maze()])
        return None

    def _relearnt(self, first: Maze | None, seen: Sight) -> Maze | None:
        """With the walls mended by their colours, if that settles what the `first` reading left open."""
        is_sizeable = seen.cells > 5  # as a cartoon's outline is easily mended into a maze
        if not (is_sizeable and seen.likelihood > _LIKELY and self.eye.has_time_for(seen)) or seen.has_rival:
            return None
        for sight in (tidied(relearnt(self.eye.again(each))) for each in self._tones(seen)):
            second = self._seen(sight, [sight]) if self._shows_maze(sight) else None
            is_vouched_for = sight.negative == seen.negative or self.eye.hints.has_both_ends or is_lattice(second)
            is_rougher = seen.palette.is_drawing and is_lattice(first) and not is_lattice(second)
            if second and is_vouched_for and not is_rougher and settles(second, first):
                self.sight = sight
                return second
        self.sight = seen
        return None

    def _tones(self, seen: Sight) -> Iterator[Sight]:
        """As it was seen, and then in negative, as standing walls have dark sides but may have light tops."""
        yield seen
        hints = self.eye.hints
        may_be_light = hints.invert is None and (seen.may_be_negative or hints.has_both_ends)
        if may_be_light and not seen.palette.is_drawing and self.eye.has_time_for(seen, looks=2):
            other = self.eye.reversed(seen)
            if not other.is_empty and other.upside_down < 0.5:
                yield other

    def _shows_maze(self, sight: Sight) -> bool:
        hints = self.eye.hints
        if sight.is_empty or not all(map(sight.is_near, hints.ends)):
            return False
        is_hazy = sight.palette.is_flat and sight.is_hazy  # in a photo, the ink may yet bear those walls out
        return bool(hints.ends or hints.cells or hints.crop) or (sight.likelihood > _LIKELY and not is_hazy)

    def _retouched(self, picture: Grid | None) -> Maze | None:
        """The maze in a repainted picture, if it is beyond doubt: exact, with all its posts and an outer wall."""
        if picture is None:
            return None
        sight = next((eye := replace(self.eye, picture=picture)).sights())
        if sight.has_rival or not self._shows_maze(sight):
            return None
        found = best_lattice(eye, sight, self.original, ink.versions(eye, sight))
        if not (found and found.is_maze and found.reading.rigid) or found.maze.doubts:
            return None
        if not (is_thin(found.maze.walls) and trust.is_enclosed(found.maze.walls)):
            return None
        self.sight = sight
        return found.maze

    def _seen(self, sight: Sight, looks: list[Sight] | None = None) -> Maze | None:
        """A drawing on an exact lattice, or a ruled board, is not traced, as that would hide what is wrong with it."""
        hints, ruling, found = self.eye.hints, self._ruling, best_lattice(self.eye, sight, self.original, looks)
        self._found = self._found or found
        square = found.maze if found and found.is_maze else None
        openings = len(gaps(found.maze.walls)) if found and trust.is_walled(found.maze.walls) else 0
        is_sure = square and sight.palette.is_drawing and not square.doubts
        is_drawn = is_sure or (found and found.reading.rigid and sight.palette.is_flat)
        is_exact = is_drawn and openings <= 2 * trust.FEW_GAPS
        if hints.cells:
            return square
        if found and square and ruling is not None and is_part_of_board(found, ruling):
            return None
        if is_exact or (ruling is not None and has_ruled_blocks(sight, ruling) and not hints.has_both_ends):
            return square
        if openings > trust.FEW_GAPS:
            square = None  # hexagons fit a lattice, but their outline does not
        if square and square.ends_from and not square.doubts:
            return square
        self.sight = self.eye.again(sight)
        traced = self._traced(self.sight) if self._shows_maze(self.sight) else None
        if traced is None or not has_sure_route(traced):
            return square or traced
        # A lattice whose route is shorter than the traced one has lost a wall that stands off its lines.
        return square if square and route_length(square) > route_length(traced) else traced

    def _traced(self, sight: Sight) -> Maze | None:
        """As the network saw it; unless it is a drawing whose pixels, looked at closely, give a surer route."""
        signs = signs_in(sight)
        if not sight.palette.is_drawing:
            return self._trace(inked_in(sight), signs)
        first = self._trace(ink.followed(ink.sharpened(without_route(sight))), signs)
        if has_sure_route(first) or not (signs or (first and first.ends_from)):
            return first
        second = self._trace(ink.at_close_quarters(self.eye, sight), signs)
        return second if has_sure_route(second) else first

    def _unshaded(self, first: Maze | None, seen: Sight) -> Maze | None:
        """By its hues alone. If the `first` reading is sound, or it is late, only a lattice is worth the time."""
        is_drawn = seen.palette.is_drawing or (seen.palette.is_flat and self._found and self._found.reading.rigid)
        if is_drawn or is_flawless(first) or (picture := without_shadows(self.eye)) is None:
            return None
        other = Recognition(Eye(picture, self.eye.hints), self.original)
        other.sight = sight = next(other.eye.sights())
        if sight.has_rival or not self._shows_maze(sight):
            return None
        if is_sound(first) or not self.eye.has_time_for(sight):
            found = best_lattice(other.eye, sight, self.original, ink.versions(other.eye, sight))
            second = found.maze if found and found.is_maze else None
        else:
            second = other._seen(sight)
        if not (is_flawless(second) if is_lattice(second) else is_sound(second)):
            return None
        self.sight = other.sight
        return second

    def _roads(self, first: Maze | None) -> Maze | None:
        """If they were taken for walls, the `first` reading is wrong even when it has a route."""
        hints = self.eye.hints
        is_final = is_settled(first) and (is_lattice(first) or hints.has_both_ends)
        has_outer_wall = first is not None and is_lattice(first) and trust.is_enclosed(first.walls)
        if is_final or has_outer_wall or hints.cells or hints.corrections:
            return None
        eye = Eye(self.eye.picture, hints)  # a new one, so that the later stages keep their share of the time
        if not (found := read_roads(eye, self.original)):
            return None
        maze, self.sight = found
        return maze

    def _room_map(self, seen: Sight | None) -> Maze | None:
        """If the network has `seen` a maze there, the route must mostly keep to its floor."""
        seen = seen if seen and not seen.is_empty and seen.likelihood > _LIKELY else None
        for sight in room_sights(self.eye):
            maze = self._trace(sight, []) if sight.palette.is_flat else None  # in a photo, an edge may be a shadow
            if maze and has_sure_route(maze) and is_true_to(maze, self.eye.hints, seen):
                self.sight = sight
                return maze
        return None

    def _trace(self, sight: Sight, signs: list[Sign]) -> Maze | None:
        return trace(sight, signs, self.eye.hints, self.original, self.eye.picture.shape)

    def _refusal(self) -> MazeError:
        hints, advice = self.eye.hints, "--explain seen.png shows what was seen"
        if hints.cells:
            cells, options = "{}x{}".format(*hints.cells), "--crop close round it, and --wall-px X,Y on a block"
            return FormatError(f"no lattice of {cells} cells fits the picture; try {options}; {advice}")
        if hints.has_both_ends:
            return FormatError(f"no maze or room in the picture joins those ends; try --crop or --cells; {advice}")
        options = "give --start-px X,Y and --goal-px X,Y, or --cells ROWSxCOLS, or --crop to it"
        return NotAMazeError(f"no maze found in the picture; if there is one, {options}; {advice}")
