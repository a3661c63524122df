"""The floor of a maze that has no lattice: its outline, its areas, its gaps and its central room."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid, Points
from mazekit_picture.masks import closed, depths, filled, grown, hull, midlines, rim
from mazekit_picture.see.sight import DOUBT, Sight

# Lengths are in half corridors: the usual distance from a corridor's middle to its wall.
CLEARANCES = 0.45, 0.3, 0.12  # kept from the walls. The first that joins the ends is used; less is a pinhole
CRACK = 0.7  # where strokes drawn by hand leave less than this, they may have been meant to meet
_POCKET = 8  # a piece of floor with fewer square half corridors is no passage
_PART = 0.1  # an area with less than this share of the largest is a dent in the outline, and has no gaps
_BAY = 4  # an area that is less than this many times its largest circle
_UNVOUCHED = 0.93  # the least mean chance that something is a maze, if it has no ends to vouch for it
_SURE = 0.9  # with less, its floor must be yet longer for its width
_LONG = 180  # square half corridors of floor; a logo has fewer
_CONVEX = 0.75  # with this share of their hull drawn, the rest of it is gaps, however wide
_WIDEST_GAP = 3  # pitches
_ROOM, _HUB = 1.7, 1.2  # radii; no crossing of corridors is as wide as a room


@dataclass(frozen=True)
class Corridors:
    sight: Sight
    wall: Grid  # the chances, as the user has corrected them
    cleared: Mask | bool = False  # where the user says that there is floor, with the fringe of any stroke there

    @cached_property
    def body(self) -> Mask:
        """The outline that was seen, drawn tight round the walls and straight across the gaps."""
        walls, pitch = self.sight.body & (self.wall > 0.5), self.sight.pitch
        convex = hull(walls)
        if convex.any() and (self.depth[rim(convex)] < pitch / 8).mean() > _CONVEX:
            return convex
        tight = closed(walls, _WIDEST_GAP * pitch / 2) | (self.sight.body & closed(walls, 2 * _WIDEST_GAP * pitch))
        outlines, _ = cv2.findContours(tight.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return filled(outlines, tight.shape)

    @cached_property
    def depth(self) -> Grid:
        """Each pixel's distance from the nearest wall."""
        return depths(self.wall < 0.5).clip(max=len(self.wall))

    @cached_property
    def half(self) -> float:
        is_middle = midlines(self.depth) & self.body
        widest = self.body.sum() ** 0.5 / 16  # as a map may have only rooms, and no corridor
        return float(min(np.median(self.depth[is_middle]), widest)) if is_middle.any() else 1.0

    def areas(self, clearance: float) -> Grid:
        """The connected areas that keep this far from the walls, labelled from 1, without the pockets."""
        core = (self.depth > clearance * self.half) & self.body
        count, labels, stats, _ = cv2.connectedComponentsWithStats(core.view(np.uint8), connectivity=4)
        is_passage = stats[:, cv2.CC_STAT_AREA] >= _POCKET * self.half**2 * (1 - clearance)
        return np.where(is_passage, np.arange(count, dtype=np.int32), 0).take(np.asarray(labels, np.int32))

    @cached_property
    def _tightest_areas(self) -> Grid:
        return self.areas(CLEARANCES[-1])

    @cached_property
    def _largest_area(self) -> Mask:
        areas = self._tightest_areas
        return np.asarray((areas > 0) & (areas == np.bincount(areas[areas > 0], minlength=1).argmax()))

    @cached_property
    def outline(self) -> Mask:
        return rim(self.body)

    @property
    def is_open(self) -> bool:
        """Whether so much of its outline is floor that it has no outer wall."""
        return bool((self.outline & self._is_main(self._tightest_areas)).sum() > 0.35 * self.outline.sum())

    def is_maze(self, has_marks: bool) -> bool:
        """Walls that were clearly seen and are joined up, as a circuit's tracks are not, round long corridors."""
        _, strokes = cv2.connectedComponents(grown((self.wall > 0.5) & self.body, self.half / 2).view(np.uint8))
        sizes = np.sort(np.bincount(strokes[strokes > 0], minlength=1))
        is_clear, is_joined = self.sight.upside_down < DOUBT, sizes[-3:].sum() > 0.5 * sizes.sum()
        is_large = self._largest_area.sum() > 40 * self.half**2
        if not (is_clear and is_joined and is_large) or self.is_open:
            return False
        is_sure, area = self.sight.likelihood > _SURE, self._largest_area
        return bool((has_marks and is_sure) or area.sum() > (10 if is_sure else 25) * self.depth[area].max() ** 2)

    def needs_no_ends(self) -> bool:
        """Whether it was surely seen, and much of its floor is one long piece, as a QR code's or a logo's is not."""
        least = max(0.45 * np.count_nonzero(self._tightest_areas), _LONG * self.half**2)
        is_sure = self.sight.likelihood > _UNVOUCHED and self.sight.upside_down < DOUBT / 2
        return bool(is_sure and self._largest_area.sum() > least)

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
        """The middle of each place where a corridor meets the outside; but not of a crack that no sign stands by."""
        if not (self.outline & self._largest_area).any():
            return []  # the maze is closed, and what meets the outside is the hollow of its walls
        contact = self.outline & self._is_main(areas) & ~self._is_bay(areas)
        count, labels = cv2.connectedComponents(grown(contact, self.half).view(np.uint8))
        points = np.argwhere(contact)
        groups = [points[labels[contact] == label] for label in range(1, count)]
        widths = [self.depth[*group.T].max() for group in groups]
        least = 0 if self.sight.palette.is_drawing else min(CRACK * self.half, max(widths, default=0) / 2)
        wide = (each for each, width in zip(groups, widths, strict=True) if width > least or self._is_signed[*each[0]])
        return [group[np.linalg.norm(group - group.mean(axis=0), axis=1).argmin(), ::-1] for group in wide]

    @cached_property
    def _is_signed(self) -> Mask:
        return grown(self.sight.sign > 0.5, 2 * self.sight.pitch)

    def room(self, areas: Grid) -> Points | None:
        """The middle of the widest place, if the maze's centre is in it; or else of a round maze's hub."""
        y, x = np.ogrid[: len(areas), : areas.shape[1]]
        moments = cv2.moments(self.body.view(np.uint8))
        off_centre = np.hypot(y - moments["m01"] / moments["m00"], x - moments["m10"] / moments["m00"])
        depth = self._depth_without_emblem(off_centre < 1.2 * self.sight.pitch) if self._is_round else self.depth
        widest = max(_ROOM * self.half, 0.9 * depth[self._is_main(areas)].max())
        is_room = (off_centre < depth + self.half) & (depth > widest)
        is_hub = (off_centre < depth / 2) & (depth > _HUB * self.half) & self._is_round
        depth = np.where((is_room | is_hub) & ((areas > 0) | (depth > self.depth + self.half)), depth, 0)
        return np.array(np.unravel_index(depth.argmax(), depth.shape)[::-1]) if depth.any() else None

    def _depth_without_emblem(self, is_central: Mask) -> Grid:
        """A cartoon that stands free in the centre may have been seen as wall."""
        _, pieces = cv2.connectedComponents((self.wall >= 0.5).view(np.uint8))
        is_wall = np.isin(pieces, np.unique(pieces[~is_central])) & (pieces > 0)
        return depths(~is_wall).clip(max=len(self.wall))

    @property
    def _is_round(self) -> bool:
        """Whether it is as compact as an ellipse, at any angle. Any other shape with its moments is smaller."""
        moments = cv2.moments(self.body.view(np.uint8))
        spread = (moments["mu20"] * moments["mu02"] - moments["mu11"] ** 2) ** 0.5
        return bool(moments["m00"] ** 2 > 0.99 * 4 * np.pi * spread)
