"""Runs the stages on a picture that is not clean, and chooses among their readings.

ink.py -> locate.py -> mesh.py -> sampling.py -> lattice.py -> marks.py
                    -> trace.py, where no lattice fits
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from mazekit import FormatError, Maze, NotAMazeError, gaps
from mazekit_picture.arrays import Grid
from mazekit_picture.geometry import MeshPicture
from mazekit_picture.hints import Hints, Unreadable
from mazekit_picture.ink import Ink, inks
from mazekit_picture.lattice import Reading, read_lattice
from mazekit_picture.locate import Region, regions
from mazekit_picture.mesh import meshes
from mazekit_picture.original import Original, Pixels
from mazekit_picture.placement import Placement
from mazekit_picture.trace import trace
from mazekit_picture.view import View

_WORKING_PIXELS = 3_200_000  # a larger picture is read at this size first
_MOST_PIXELS = 40_000_000  # and then, if its corridors are fine, at up to this one
_FINE = 7  # pixels across a corridor that call for the closer look
_RIVAL = 0.5  # a second maze with this share of the first one's walls makes the picture ambiguous
_NEARLY = 0.05  # a lattice with doubts in fewer of its squares is a square maze that we could not quite read
_EMBLEM = 200  # squares; a reading with more is no logo, however much other ink there is
_ACCIDENT = 80  # and one with no more than this may be a window's frame
_MORE = 1.1  # a region round a maze with this much more wall may hold the rest of it
_OUTRANKED = 0.3  # by this much, a reading with doubts casts them on one without
_ADVICE = "see --explain seen.png, and try --crop, --cells or --invert"


class _Found(NamedTuple):
    reading: Reading
    region: Region
    regions: list[Region]  # all those of the same ink

    @property
    def rank(self) -> float:
        """Merit decides between readings of one maze, and size between a maze and an emblem beside it."""
        size = (cv2.contourArea(self.reading.outline) + 1) * min(self.reading.walls.size, _EMBLEM)
        return self.reading.merit + 0.25 * (float(np.log2(size)) - 2 * self.reading.has_margin)  # margin is no size

    def may_be_part_of(self, region: Region) -> bool:
        """Whether a region holds more walls that adjoin this one's, as opposed to a frame round it."""
        reach = [
            abs(a - b)
            for ours, its in zip(self.region.box, region.box, strict=True)
            for a, b in ((ours.start, its.start), (ours.stop, its.stop))
        ]
        adjoins = region.overlaps(self.region) and sorted(reach)[1] < 1.3 * self.reading.view.mesh.period
        return adjoins and region.length > _MORE * self.region.length

    @property
    def is_final(self) -> bool:
        walls = self.reading.walls
        main = self.region.length >= _RIVAL * self.regions[0].length or len(gaps(walls)) == 2
        return self.reading.is_convincing and walls.size > (_ACCIDENT if main else _EMBLEM)


@dataclass
class _Search:
    """The search of one size of the picture."""

    pixels: Grid
    placement: Placement
    hints: Hints
    best: _Found | None = None
    nearest: Reading | None = None  # the best of those that the pixels did not bear out
    corridor: float = 0  # of the likeliest region

    def run(self) -> Maze | None:
        for kind in inks(self.pixels, self.hints.invert):
            proposals = []
            for ink in kind:
                proposals.append((ink, found := regions(ink.mask)))
                self.corridor = self.corridor or (found[0].corridor if found else 0)
                if self._consider(ink, found):
                    return self._chosen()
            if self.best and not self.best.reading.view.ink.photo:
                break
            # A drawing on an exact lattice is never traced: that would hide what is wrong with it.
            exact = self.nearest and self.nearest.is_exact
            if not (self.best or exact or self.hints.cells) and (maze := trace(proposals, self.placement, self.hints)):
                return maze
        return self._chosen()

    @property
    def nearly_read(self) -> bool:
        return bool(self.nearest and self.nearest.doubts.mean() <= _NEARLY and self.nearest.is_convincing)

    def _consider(self, ink: Ink, found: list[Region]) -> bool:
        """Try each region. True once there is no need to look further."""
        for region in found:
            if self.best and self.best.is_final and not self.best.may_be_part_of(region):
                continue
            if reading := self._reading(ink, region):
                self.best = max(filter(None, (self.best, _Found(reading, region, found))), key=lambda each: each.rank)
        return bool(self.best and self.best.is_final)

    def _reading(self, ink: Ink, region: Region) -> Reading | None:
        for frame in region.frames():
            for mesh in meshes(region, frame, self.hints.cells):
                reading = read_lattice(View(ink, mesh), region)
                if not (reading.is_maze and self.hints.allows(reading.walls.shape)):
                    continue
                if not reading.doubts.any():
                    return None if self.nearest and reading.loses_walls_of(self.nearest) else reading
                self.nearest = max(filter(None, (self.nearest, reading)), key=_promise)
        return None

    def _chosen(self) -> Maze | None:
        if not self.best:
            return None
        reading, region, found = self.best
        if self.nearest and self.nearly_read and _Found(self.nearest, region, found).rank > self.best.rank + _OUTRANKED:
            return None  # what we could read is only a part or a negative of what we could not
        rivals = (other for other in found if other.length > _RIVAL * region.length and not other.overlaps(region))
        if any(self._reading(reading.view.ink, other) for other in rivals):
            error = FormatError("the picture holds more than one maze; choose one with --crop LEFT,TOP,RIGHT,BOTTOM")
            raise Unreadable(error, self.maze(reading))
        return self.maze(reading)

    def maze(self, reading: Reading) -> Maze:
        corners = self.placement.to_picture(reading.corners).astype(np.float32)
        return replace(reading.maze(), picture=MeshPicture(self.placement.original, self.placement.shape, corners))


def _promise(reading: Reading) -> tuple[bool, float]:
    return reading.is_convincing, -float(reading.doubts.mean())


def recognise(pixels: Pixels, original: Original, hints: Hints) -> Maze:
    for search in _searches(pixels, original, hints):
        if maze := search.run():
            return maze
    if not (search.nearest and search.nearly_read):
        raise Unreadable(NotAMazeError(f"no maze found in the picture; if there is one, {_ADVICE}"))
    maze = search.maze(search.nearest)
    assert isinstance(maze.picture, MeshPicture)
    spots = maze.picture.quads[search.nearest.doubts].mean(axis=1)
    where = f"at pixel {spots[0][0]:.0f},{spots[0][1]:.0f}" + f" and {len(spots) - 1} more places" * (len(spots) > 1)
    raise Unreadable(FormatError(f"cannot tell wall from floor {where}; {_ADVICE}"), maze, spots)


def _searches(pixels: Pixels, original: Original, hints: Hints) -> Iterator[_Search]:
    part, origin = pixels[hints.window], (hints.window[1].start, hints.window[0].start)
    height, width = part.shape[:2]
    for most in _WORKING_PIXELS, _MOST_PIXELS:
        zoom = min(1.0, (most / (height * width)) ** 0.5, 16000 / max(height, width))
        size = max(1, round(width * zoom)), max(1, round(height * zoom))
        shrunk = cv2.resize(part, size, interpolation=cv2.INTER_AREA)
        search = _Search(shrunk, Placement(original, pixels.shape, origin, (width / size[0], height / size[1])), hints)
        yield search
        if zoom == 1 or search.corridor > _FINE:
            return
