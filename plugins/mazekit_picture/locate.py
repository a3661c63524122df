"""Stage 3: which strokes of ink are the maze, and where its corners are. Captions, arrows and frames are left out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from mazekit_picture.arrays import Grid, Points, square

_STROKES = 60  # the longest strokes are grouped; the rest belong to whatever they lie in
_SEEDS = 5
_MINOR = 0.05  # a stroke that winds less than this share of the most starts no group
_INTERLOCKED = 0.15  # two strokes are one maze's if this share of the smaller one's hull lies in the other's
_ENCLOSED = 0.98
_BESIDE = 1.6  # corridors between two halves of a maze that do not interlock
_UPRIGHT = 0.015  # corners this close to their bounding box's, as a share of its size, need no straightening
_OUTLINE_SIDE = 240  # pixels, at which the outline is found
_LETTER = 0.08  # the most that a letter spans, as a share of the maze
_SMALLEST = 8  # pixels across


@dataclass(frozen=True)
class Strokes:
    """The connected pieces of ink."""

    labels: Grid
    boxes: Grid  # left, top, width, height
    lengths: NDArray[np.int64]  # of their outlines

    @classmethod
    def of(cls, mask: Grid) -> "Strokes":
        count, labels, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=8)
        outline = mask > cv2.erode(mask, square(3))
        return cls(labels, stats[:, :4], np.bincount(labels[outline], minlength=count))

    def hull(self, label: int) -> Points:
        left, top, width, height = self.boxes[label]
        stroke = (self.labels[top : top + height, left : left + width] == label).view(np.uint8)
        outline = cv2.findContours(stroke, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0]
        return _hull(outline.reshape(-1, 2) + np.array([left, top]))

    def where(self, chosen: NDArray[np.bool_]) -> Grid:
        """The pixels of the chosen strokes."""
        table = chosen.astype(np.uint8)
        table[0] = 0
        return table.take(self.labels)


@dataclass(frozen=True)
class Region:
    """Where a maze may be."""

    strokes: Strokes
    hull: Points
    length: int  # of its strokes' outlines

    @cached_property
    def box(self) -> tuple[slice, slice]:
        left, top, width, height = cv2.boundingRect(self.hull)
        return slice(top, top + height), slice(left, left + width)

    @cached_property
    def mask(self) -> Grid:
        """Within the box and the hull, the strokes that lie wholly in the box."""
        return self._strokes_from(0)

    @cached_property
    def long_strokes(self) -> Grid:
        """The same without letters and dots, which have a rhythm of their own."""
        return self._strokes_from(max(self.mask.shape) * _LETTER)

    def _strokes_from(self, size: float) -> Grid:
        (rows, cols), (left, top, width, height) = self.box, self.strokes.boxes.T
        within = (left >= cols.start) & (top >= rows.start) & (left + width <= cols.stop) & (top + height <= rows.stop)
        within &= np.maximum(width, height) > size
        within[0] = False
        inside = np.zeros(self.strokes.labels[self.box].shape, np.uint8)
        cv2.fillConvexPoly(inside, (self.hull - [cols.start, rows.start]).astype(np.int32), 1)
        return cv2.bitwise_and(within.view(np.uint8).take(self.strokes.labels[self.box]), cv2.dilate(inside, square(3)))

    @cached_property
    def corridor(self) -> float:
        return _usual_gap(self.mask)

    @property
    def area(self) -> float:
        return float(cv2.contourArea(self.hull))

    def overlaps(self, other: "Region") -> bool:
        return bool(cv2.intersectConvexConvex(self.hull, other.hull)[0] > 0)

    def frames(self) -> Iterator[Points]:
        """Four corners, clockwise from the top left: of the upright box, and of the outline if that is askew."""
        rows, cols = self.box
        right, bottom = cols.stop - 1, rows.stop - 1
        upright = np.array(
            [[cols.start, rows.start], [right, rows.start], [right, bottom], [cols.start, bottom]], np.float32
        )
        yield upright
        corners = self._corners()
        if corners is not None and np.abs(corners - upright).max() > _UPRIGHT * max(self.mask.shape):
            yield corners

    def _corners(self) -> Points | None:
        """The tightest four-sided shape round the outline, once anything that sticks out has been rubbed off."""
        zoom = min(1.0, _OUTLINE_SIDE / max(self.mask.shape))
        size = [max(1, round(side * zoom)) for side in self.mask.shape[::-1]]
        reach = int(np.clip(self.corridor * zoom, 2, max(size) / 5 + 2))
        small = np.pad((cv2.resize(self.mask * 255, size, interpolation=cv2.INTER_AREA) > 0).view(np.uint8), 3 * reach)
        core = distance_to(sealed(small, 1.5 * reach) == 0) > 0.8 * reach
        body = (distance_to(core) <= 0.8 * reach).view(np.uint8)
        outlines = cv2.findContours(body, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        if not outlines or len(hull := _hull(max(outlines, key=cv2.contourArea))) < 4:
            return None
        corners = cv2.approxPolyN(hull[:, None], 4).reshape(-1, 2)
        corners = (corners - 3 * reach + 0.5) / zoom - 0.5 + [self.box[1].start, self.box[0].start]
        if len(corners) != 4 or not np.abs(corners).max() < 3 * max(self.strokes.labels.shape):
            return None
        corners = corners[np.argsort(np.arctan2(*(corners - corners.mean(axis=0)).T[::-1]))]
        tops = np.roll(corners, -1, axis=0) - corners  # the side that points most to the right is the top
        top = int((tops[:, 0] / (np.linalg.norm(tops, axis=1) + 1e-6)).argmax())
        return np.asarray(np.roll(corners, -top, axis=0), np.float32)


def regions(mask: Grid) -> list[Region]:
    """Groups of strokes that may be a maze, the likeliest first."""
    strokes = Strokes.of(mask)
    longest = np.argsort(-strokes.lengths, kind="stable")[:_STROKES].tolist()
    hulls = {label: strokes.hull(label) for label in longest if strokes.lengths[label]}
    if not hulls:
        return []
    found: dict[tuple[int, ...], Region] = {}
    for group in _groups(strokes, hulls):
        region = _region(strokes, hulls, group)
        found.setdefault(tuple(cv2.boundingRect(region.hull)), region)
    left, top, width, height = box = cv2.boundingRect(mask)  # with no outer wall, a maze is many loose strokes
    everything = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * (width - 1, height - 1) + (left, top)
    found.setdefault(tuple(box), Region(strokes, _hull(everything), int(strokes.lengths.sum())))
    return [region for box, region in found.items() if min(box[2:]) >= _SMALLEST]


def _groups(strokes: Strokes, hulls: dict[int, Points]) -> Iterator[set[int]]:
    # A maze's strokes are long, and long for their size: unlike a frame, a rule or the grain of a table.
    winding = {
        label: strokes.lengths[label] ** 3 / (cv2.arcLength(hull, True) + 4) ** 2 for label, hull in hulls.items()
    }
    seeds = sorted(
        (label for label in hulls if winding[label] > _MINOR * max(winding.values())), key=winding.__getitem__
    )
    for seed in seeds[::-1][:_SEEDS]:
        yield (group := _interlocked({seed}, hulls))
        region, others = _region(strokes, hulls, group), hulls.keys() - group
        if beside := {label for label in others if _is_beside(region, hulls[label])}:
            yield _interlocked(group | beside, hulls)
        if around := [label for label in others if _share(region.hull, hulls[label]) > _ENCLOSED]:
            # A frame, or else the maze's own outer wall.
            yield _interlocked(group | {min(around, key=lambda label: cv2.contourArea(hulls[label]))}, hulls)


def _region(strokes: Strokes, hulls: dict[int, Points], group: set[int]) -> Region:
    return Region(strokes, _hull(np.vstack([hulls[label] for label in group])), int(strokes.lengths[list(group)].sum()))


def _interlocked(group: set[int], hulls: dict[int, Points]) -> set[int]:
    """The group, grown by each stroke that reaches into it without going all round it."""
    while True:
        hull = _hull(np.vstack([hulls[label] for label in group]))
        shares = {label: (_share(hulls[label], hull), _share(hull, hulls[label])) for label in hulls.keys() - group}
        joining = {
            label for label, (its, ours) in shares.items() if max(its, ours) > _INTERLOCKED and ours <= _ENCLOSED
        }
        if not joining:
            return group
        group = group | joining


def _is_beside(region: Region, hull: Points) -> bool:
    """Whether a stroke runs along most of one side of a region, about a corridor away."""
    ours, its = (np.array([points.min(axis=0), points.max(axis=0)]) for points in (region.hull, hull))
    shared = np.minimum(ours[1], its[1]) - np.maximum(ours[0], its[0])
    spans = np.maximum(ours[1] - ours[0], its[1] - its[0])
    along = int((shared / np.maximum(spans, 1)).argmax())
    apart = -shared[1 - along]
    return bool(
        shared[along] > spans[along] / 2
        and apart < _BESIDE * region.corridor
        and _share(region.hull, hull) <= _ENCLOSED
    )


def _share(one: Points, other: Points) -> float:
    """The share of one hull that lies in another."""
    if min(len(one), len(other)) < 3:
        return float(len(other) > 2 and cv2.pointPolygonTest(other, one.mean(axis=0).tolist(), False) > 0)
    return float(cv2.intersectConvexConvex(one, other)[0] / max(cv2.contourArea(one), 1))


def _hull(points: NDArray[np.generic]) -> Points:
    return cv2.convexHull(points.astype(np.float32)).reshape(-1, 2)


def _usual_gap(mask: Grid) -> float:
    """The usual distance between two strokes along a row or a column."""
    gaps = []
    for lines in mask[:: len(mask) // 100 + 1], mask.T[:: mask.shape[1] // 100 + 1]:
        rows, cols = np.nonzero(lines[:, 1:] != lines[:, :-1])
        gaps.append(np.diff(cols)[(np.diff(rows) == 0) & (lines[rows, cols][:-1] > 0)])
    every = np.concatenate(gaps)
    wide = every[every > 2]  # unless they are rare, narrower ones are the ragged edges of strokes
    return float(np.percentile(wide if len(wide) > 0.3 * len(every) else every, 40)) if len(every) else 1.0


def distance_to(mask: Grid) -> Grid:
    return cv2.distanceTransform(np.asarray(mask == 0, np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)


def sealed(mask: Grid, radius: float) -> Grid:
    """All that a ball of this radius cannot reach from outside. The mask needs a margin wider than the radius."""
    free = (distance_to(mask) > radius).astype(np.uint8)
    cv2.floodFill(free, None, (0, 0), 2)
    return (distance_to(free == 2) > radius).view(np.uint8)
