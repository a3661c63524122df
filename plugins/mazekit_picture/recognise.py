"""Runs the stages on a picture that is not clean, and chooses among their readings.

ink.py -> locate.py -> mesh.py -> sampling.py -> lattice.py -> marks.py
                    -> trace.py, where no lattice fits
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from mazekit import FormatError, Maze, NotAMazeError
from mazekit_picture.geometry import MeshPicture
from mazekit_picture.hints import Hints, Unreadable
from mazekit_picture.ink import Ink, inks
from mazekit_picture.lattice import Reading, read_lattice
from mazekit_picture.locate import Region, regions
from mazekit_picture.mesh import meshes
from mazekit_picture.original import Original, Pixels
from mazekit_picture.placement import Placement
from mazekit_picture.sampling import View
from mazekit_picture.trace import trace

_WORKING_PIXELS = 3_200_000  # a larger picture is read at this size first
_MOST_PIXELS = 40_000_000  # and then, if its corridors are fine, at up to this one
_FINE = 7  # pixels across a corridor that call for the closer look
_RIVAL = 0.5  # a second maze with this share of the first one's walls makes the picture ambiguous
_NEARLY = 0.05  # a lattice with doubts in fewer of its squares is a square maze that we could not quite read
_ADVICE = "see --explain seen.png, and try --crop, --cells or --invert"


@dataclass
class _Search:
    """The search of one size of the picture."""

    pixels: Pixels
    placement: Placement
    hints: Hints
    proposals: list[tuple[Ink, list[Region]]] = field(default_factory=list)
    nearest: Reading | None = None

    def best_reading(self, proposals: Iterator[Ink]) -> Reading | None:
        best: tuple[Reading, Region, list[Region]] | None = None
        self.proposals.clear()
        for ink in proposals:
            self.proposals.append((ink, found := regions(ink.mask)))
            for region in found:
                reading = self._reading(ink, region)
                if reading and (not best or _rank(reading) > _rank(best[0])):
                    best = reading, region, found
                if best and best[0].is_convincing and _is_main(best[1], best[2]):
                    return self._alone(*best)
        return best and self._alone(*best)

    def _reading(self, ink: Ink, region: Region) -> Reading | None:
        for frame in region.frames():
            for mesh in meshes(region, frame, self.hints.cells):
                reading = read_lattice(View(ink, mesh), region)
                if not (reading.is_maze and self.hints.allows(reading.walls.shape)):
                    continue
                if not reading.doubts.any():
                    return reading
                if not self.nearest or reading.doubts.mean() < self.nearest.doubts.mean():
                    self.nearest = reading
        return None

    def _alone(self, reading: Reading, region: Region, found: list[Region]) -> Reading:
        for other in found:
            if (
                other.length > _RIVAL * region.length
                and not other.overlaps(region)
                and self._reading(reading.view.ink, other)
            ):
                error = FormatError(
                    "the picture holds more than one maze; choose one with --crop LEFT,TOP,RIGHT,BOTTOM"
                )
                raise Unreadable(error, self.maze(reading))
        return reading

    def maze(self, reading: Reading) -> Maze:
        corners = self.placement.to_picture(reading.corners).astype(np.float32)
        return replace(reading.maze(), picture=MeshPicture(self.placement.original, self.placement.shape, corners))


def _rank(reading: Reading) -> float:
    """Merit decides between readings of one maze, and size between a maze and an emblem beside it."""
    return reading.merit + 0.25 * float(np.log2(cv2.contourArea(reading.corners[[0, 0, -1, -1], [0, -1, -1, 0]]) + 1))


def _is_main(region: Region, found: list[Region]) -> bool:
    return region.length >= _RIVAL * found[0].length


def recognise(pixels: Pixels, original: Original, hints: Hints) -> Maze:
    for search in _searches(pixels, original, hints):
        for proposals in inks(search.pixels, hints.invert):
            if reading := search.best_reading(proposals):
                return search.maze(reading)
            if not hints.cells and (maze := trace(search.proposals, search.placement, hints)):
                return maze
    nearest = search.nearest
    if nearest is None or nearest.doubts.mean() > _NEARLY or not nearest.is_convincing:
        raise Unreadable(NotAMazeError(f"no maze found in the picture; if there is one, {_ADVICE}"))
    maze = search.maze(nearest)
    assert isinstance(maze.picture, MeshPicture)
    spots = maze.picture.quads[nearest.doubts].mean(axis=1)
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
        if zoom == 1 or not any(found and found[0].corridor < _FINE for _, found in search.proposals[:1]):
            return
