"""Tracing, part 1: the corridors of a maze with no square lattice, and whether they are a maze's."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from mazekit import Mask
from mazekit_picture.arrays import Grid, square
from mazekit_picture.ink import Ink
from mazekit_picture.locate import Region, Strokes, distance_to, sealed
from mazekit_picture.marks import PAINT

Point = tuple[int, int]  # (y, x), as arrays are indexed

# Lengths are in half corridors: the usual distance from a corridor's middle to its wall.
CLEARANCES = 0.5, 0.35, 0.2  # kept from the walls. The first that joins the ends is used; less is a pinhole
_BALL = 2.3  # the radius of what must not get in from outside
_CRACK = 0.2  # pieces of ink within twice this of each other are one stroke
_WALL_STROKE = 5  # a shorter stroke may be a letter or a dot
_POCKET = 12  # an area of less than this many square half corridors is no passage
_SHORTEST = 50  # nor is one with less than this a maze
_EVEN = 0.55  # the least share of the corridors' length that has about the usual width
_OPEN = 0.1  # the most of the outline that is a way in
_CONNECTED = 0.6  # of the corridors, that lie in the four largest areas
_WALL_INK = 0.7  # of the ink, that lies in long strokes
_FINEST = 1.9  # pixels in half a corridor
_INKY = 0.62  # the most of a maze that is wall; more is a drawing seen in negative
_MUDDY = 0.2  # the most floor that is half way to being ink
_ROOM = 2  # floor this far from a wall is in a room
_ROOMY = 0.15  # with more such floor than this, the corridors must be longer to count:
_WINDING = 0.7, 2.5  # their least length, in outlines, without and with rooms


@dataclass(frozen=True)
class Corridors:
    ink: Ink
    origin: Point  # of these arrays in the ink's
    strokes: Strokes
    depth: NDArray[np.float32]  # each pixel's distance from the nearest ink
    half: float

    @classmethod
    def of(cls, ink: Ink, region: Region) -> "Corridors | None":
        within = np.zeros(region.mask.shape, np.uint8)
        cv2.fillConvexPoly(within, (region.hull - [region.box[1].start, region.box[0].start]).astype(np.int32), 1)
        depth = distance_to(region.mask)
        middles = depth[_ridges(depth) & within.view(bool)]
        half = float(np.median(middles)) if len(middles) else 0
        if half < _FINEST or half**2 * _SHORTEST > within.sum() or region.mask.sum() > _INKY * within.sum():
            return None
        margin = round(_BALL * half) + 3
        depth = distance_to(np.pad(region.mask, margin))
        origin = region.box[0].start - margin, region.box[1].start - margin
        return cls(ink, origin, Strokes.of((depth <= _CRACK * half).view(np.uint8)), depth, half)

    @cached_property
    def _long(self) -> Grid:
        long = self.strokes.where(self.strokes.boxes[:, 2:].max(axis=1) > _WALL_STROKE * self.half)
        return np.where(self.depth == 0, long, 0)

    @cached_property
    def body(self) -> Mask:
        """The maze, walls and all: a route that leaves it would be going round the outside."""
        return sealed(self._long, _BALL * self.half) > 0

    @cached_property
    def outline(self) -> Mask:
        return _rim(self.body)

    def areas(self, clearance: float = CLEARANCES[0]) -> Grid:
        """The connected areas that keep this far from the walls, labelled from 1, without the pockets."""
        core = (self.depth > clearance * self.half) & self.body
        count, labels, stats, _ = cv2.connectedComponentsWithStats(core.view(np.uint8), connectivity=4)
        sizes = stats[:, cv2.CC_STAT_AREA]
        kept = sizes >= _POCKET * self.half**2 * (1 - clearance)
        kept &= np.bincount(labels[self.outline], minlength=count) * 3 * self.half < sizes  # or it is a dent outside
        return (np.arange(count, dtype=np.int32) * kept).take(np.asarray(labels, np.int32))

    @cached_property
    def usual_areas(self) -> Grid:
        return self.areas()

    def window(self, image: Grid) -> Grid:
        """The part of one of the ink's arrays that these arrays cover."""
        shift = np.array([[1, 0, -self.origin[1]], [0, 1, -self.origin[0]]], np.float32)
        return cv2.warpAffine(image, shift, self.depth.shape[::-1], flags=cv2.INTER_NEAREST)

    def is_maze(self) -> bool:
        """Long, even corridors, joined up, between long walls, inside an outer wall."""
        middles = self.depth[_ridges(self.depth) & self.body] / self.half
        if not len(middles) or ((middles > 0.6) & (middles < 1.6)).mean() < _EVEN:
            return False
        if self._long.sum() < _WALL_INK * ((self.depth == 0) & self.body).sum():
            return False
        floor = self.usual_areas > 0
        if floor.sum() < _SHORTEST * self.half**2 or (self.outline & floor).sum() > _OPEN * self.outline.sum():
            return False
        return self._is_winding(floor) and self._is_two_toned(floor) and self.shares[:4].sum() >= _CONNECTED

    def _is_winding(self, floor: Mask) -> bool:
        length = _rim(floor).sum() / 2 / self.outline.sum()
        roomy = (self.depth[floor] > _ROOM * self.half).mean() > _ROOMY
        return bool(length > _WINDING[bool(roomy)])

    def _is_two_toned(self, floor: Mask) -> bool:
        muddy = self.window(self.ink.level)[floor] > (self.ink.floor + self.ink.threshold) / 2
        painted = self.window(self.ink.paint)[floor] > PAINT  # more of it than of ink may be the real walls
        return bool((muddy | painted).mean() <= _MUDDY and painted.sum() < self._long.sum())

    @cached_property
    def shares(self) -> Grid:
        """How much of the floor each area has, the largest first."""
        areas = self.areas(CLEARANCES[-1])
        return np.sort(np.bincount(areas[areas > 0]))[::-1] / int(
            (self.body & (self.depth > CLEARANCES[-1] * self.half)).sum()
        )


def _rim(area: Mask) -> Mask:
    return area > cv2.erode(area.view(np.uint8), square(3))


def _ridges(depth: NDArray[np.float32]) -> Mask:
    """The middles of corridors, where no step leads much farther from the walls."""
    return (cv2.dilate(depth, square(3)) - depth < 0.3) & (depth >= 1)
