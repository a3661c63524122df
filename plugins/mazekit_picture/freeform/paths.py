"""Finds drawn paths, such as roads, pipes or tunnels, which the network would take for walls.

They are one long and narrow shape. Unlike a maze's walls, they cut the page between them into many bays.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid, Points, sides, square, unit
from mazekit_picture.masks import closed, depths, grown, hull, largest_pieces, midlines, rim, steps_in

_EDGES = 0.15, 0.3, 0.55  # shares of the picture's contrast that are an edge


@dataclass(frozen=True, eq=False)
class Paths:
    floor: Mask
    half: float  # of their width
    steps: Grid  # of colour, all over the view
    is_silhouette: bool  # they were cut out of the page with all that is drawn on them, such as a pipe's collars

    @cached_property
    def length(self) -> float:
        return float(self.floor.sum() / (2 * self.half))

    @cached_property
    def pitch(self) -> float:
        return float(hull(self.floor).sum() / self.length)

    @cached_property
    def body(self) -> Mask:
        return closed(self.floor, self.pitch)

    @cached_property
    def pixels(self) -> Points:
        return np.argwhere(self.floor)[:, ::-1]

    @property
    def is_maze(self) -> bool:
        """Whether they wind closely over their part of the page, and no one bay runs all through them."""
        if self.length < 20 * self.pitch or self.pitch > 20 * self.half:
            return False
        between = self.body & ~grown(self.floor, 3)
        areas = cv2.connectedComponentsWithStats(between.view(np.uint8), connectivity=4)[2][1:, cv2.CC_STAT_AREA]
        return bool(len(areas) > 3 and areas.max() < 0.85 * areas.sum())

    def nearest(self, point: Points) -> Points:
        return np.asarray(self.pixels[np.linalg.norm(self.pixels - point, axis=1).argmin()])

    def lead_to(self, point: Points) -> bool:
        """Whether the one that is nearest to a point ends there, and heads for it."""
        tip, reach = self.nearest(point), 3 * self.half + 2
        near = self.pixels[np.linalg.norm(self.pixels - tip, axis=1) < reach]
        is_one_arm = len(near) < 1.25 * reach * 2 * self.half
        return bool(is_one_arm and unit(tip - near.mean(axis=0)) @ unit(point - tip) > 0.75)

    def drawn_beside(self, strength: float) -> Mask:
        """The edges that have this share of their own edge's strength, and lie beyond their outline."""
        own = np.median(cv2.dilate(self.steps, square(7))[rim(self.floor)])
        return np.asarray((self.steps > strength * own) & (self._away > self.gap + 1))

    def are_alone(self, signs: Mask) -> bool:
        """Whether no other long stroke runs by them: more paths, or the walls on the far side of a maze's route."""
        others = grown(self.drawn_beside(0.45) & ~signs, 5)
        _, strokes, stats, _ = cv2.connectedComponentsWithStats(others.view(np.uint8))
        corners, sizes = stats[:, :2], stats[:, 2:4]
        margins = np.minimum(self.pixels.min(axis=0) - corners, corners + sizes - self.pixels.max(axis=0))
        is_frame = margins.min(axis=1) > self.pitch / 2
        is_horizon = np.isin(range(len(stats)), strokes[:, [0, -1]]) & (sizes[:, 1] < 1.5 * self.pitch)
        is_near = np.isin(range(len(stats)), strokes[self._away < max(self.pitch, 3 * self.gap)])
        return not (is_near & (sizes.max(axis=1) > 3 * self.pitch) & ~is_frame & ~is_horizon)[1:].any()

    @cached_property
    def _away(self) -> Grid:
        return depths(~self.floor)

    @cached_property
    def gap(self) -> float:
        """From a path to the middle of the page beside it."""
        return float(np.median(self._away[midlines(self._away) & self.body]))


def paths_in(pixels: Grid) -> list[Paths]:
    """Each version of them that is about whole. Those within the faintest edges are first, as they show any bridge."""
    steps = steps_in(pixels)
    contrast = np.percentile(steps[::2, ::2], 95)
    found = [each for share in _EDGES for each in _shapes(steps, max(share * contrast, 4)) if each.is_maze]
    widest = max((each.body.sum() for each in found), default=0)
    return sorted((each for each in found if each.body.sum() > 0.7 * widest), key=lambda each: each.is_silhouette)


def _shapes(steps: Grid, edge: float) -> Iterator[Paths]:
    """An area between edges may be the paths; or it may be the page, and hold them."""
    for area in largest_pieces(steps <= edge, 3):
        for shape in area, *largest_pieces(~grown(area, 3), 2):
            if shape.mean() > 0.02 and not any(map(np.any, sides(shape))):
                yield from _narrow(_without_dashes(shape), steps, is_silhouette=shape is not area)


def _without_dashes(shape: Mask) -> Mask:
    _, holes, stats, _ = cv2.connectedComponentsWithStats((~shape).view(np.uint8))
    return np.asarray(shape | (stats[:, cv2.CC_STAT_AREA] < shape.size / 500).take(np.asarray(holes, np.int32)))


def _narrow(shape: Mask, steps: Grid, is_silhouette: bool) -> Iterator[Paths]:
    """If it has about one width all along. A silhouette is wide only at a cartoon, or where a loop has been filled."""
    depth = depths(shape)
    middles = depth[midlines(depth)]
    half = float(np.median(middles))
    if half > 1.5 and (np.abs(middles / half - 1) < 0.3).mean() > 0.75:
        is_wide = depths(depth < 1.8 * half + 1) < 1.8 * half + 2
        # Only its core counts as joined, so that a thin line cannot tie an ornament to it.
        for core in largest_pieces((depth > 0.45 * half) & ~(is_wide & is_silhouette), 1):
            floor = shape & (depths(~core) < 0.45 * half + 1)
            if (floor & ~is_wide).sum() > 0.75 * shape.sum():
                yield Paths(floor, half, steps, is_silhouette)
