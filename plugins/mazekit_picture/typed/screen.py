"""Finds a screen's lines and columns from the copies of one character, whatever stands between them."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid, Pixels, Points, unit
from mazekit_picture.colours import COLOURFUL, apart

_LARGEST = 10_000_000  # pixels in a screenshot; its text may fill a third of them
_MOST_PLACES = 15_000  # for characters, in all the screens that were tried
_FEWEST, _MOST = 8, 20_000  # copies of a character
_LONGEST = 400  # lines or columns
_BEYOND = 4  # lines and columns past the last copy, where a maze may go on in other characters
_SLENDER = 3.5  # a shape that is this many times as high as it is wide is a bar


class Screen(NamedTuple):
    pixels: Pixels
    ground: Grid  # the background's colour
    contrast: float  # of the character, in levels
    glyph: Points  # its width and height
    xs: Grid  # the middles of the columns
    ys: Grid

    @property
    def periods(self) -> Points:
        return np.array([self.xs[1] - self.xs[0], self.ys[1] - self.ys[0]])

    @property
    def middle(self) -> Points:
        return np.array([self.xs.mean(), self.ys.mean()])

    @property
    def has_bars(self) -> bool:
        return _is_bar(self.glyph)


def screens(pixels: Pixels) -> Iterator[list[Screen]]:
    """For each common character, the paragraphs that it is typed in; while there is time to read them."""
    places = 0
    for paragraphs in _screens(pixels) if pixels.size <= 3 * _LARGEST else ():
        yield paragraphs
        places += sum(len(each.xs) * len(each.ys) for each in paragraphs)
        if places > _MOST_PLACES:
            return


def _screens(pixels: Pixels) -> Iterator[list[Screen]]:
    for ground in _grounds(pixels):
        ink = np.maximum.reduce(cv2.split(cv2.absdiff(pixels, np.append(ground, 0))))
        for boxes in _common_shapes(ink):
            glyph, centres = np.median(boxes[:, 2:], axis=0), _middles(boxes)
            contrast = np.median([ink[y : y + height, x : x + width].max() for x, y, width, height in boxes[:40]])
            if np.ptp(centres, axis=0).prod() > _LARGEST / 3 or _is_drawn(ink, contrast, centres, glyph):
                continue
            for across, down in _periods(centres, glyph):
                lattices = ((_evenly(xs, across), _evenly(ys, down)) for xs, ys in _paragraphs(centres, down))
                yield [Screen(pixels, ground, contrast, glyph, *each) for each in lattices if all(map(len, each))]


def _grounds(pixels: Pixels) -> Iterator[Grid]:
    """The colours that fill much of the picture, as a window and the desktop round it may."""
    left = pixels[::11, ::11].reshape(-1, 3)
    least = len(left) / 6
    while len(left) > least:
        bins = left // 8 @ np.array([1024, 32, 1])
        if len(alike := left[bins == np.bincount(bins).argmax()]) < least:
            return
        yield (ground := np.median(alike, axis=0))
        left = left[apart(left, ground) > 2 * COLOURFUL]


def _common_shapes(ink: Grid) -> Iterator[Points]:
    """The boxes of each one's copies, if they stand in columns."""
    for share in 0.2, 0.45:  # as bold characters run together at the one, and faint ones fall apart at the other
        boxes = cv2.connectedComponentsWithStats((ink > share * ink.max()).view(np.uint8))[2][1:, :4]
        width, height = boxes[:, 2:].T
        boxes = boxes[(height > 4) & (height < 60) & (width < _SLENDER * height)]
        for size in islice(_commonest(boxes[:, 2:]), 4):
            alike = boxes[np.abs(boxes[:, 2:] - size).max(axis=1) <= 1]
            if len(alike) > _MOST:
                return
            for copies in [alike] if _is_bar(size) else _copies(ink, alike, size):
                if len(copies) >= _FEWEST and (np.diff(np.sort(copies[:, 0])) <= 1).mean() > 0.4:
                    yield copies


def _copies(ink: Grid, boxes: Points, size: Points) -> Iterator[Points]:
    """Of the commonest character of this size; and of the next, if another maze may be typed in it."""
    inks = _cut_out(ink, boxes, size)
    is_first = _are_copies(inks)
    yield (first := boxes[is_first])
    is_apart = ((boxes < first.min(axis=0)) | (boxes > first.max(axis=0)))[:, :2].any(axis=1)
    if is_apart.sum() > len(first) / 4:
        yield boxes[is_apart][_are_copies(inks[is_apart])]


def _is_bar(size: Points) -> bool:
    return bool(size[1] >= _SLENDER * size[0])


def _cut_out(ink: Grid, boxes: Points, size: Points) -> Grid:
    """At one size, and a little blurred."""
    parts = (cv2.getRectSubPix(ink, size.tolist(), middle) for middle in _middles(boxes).tolist())
    return np.array([cv2.blur(part, (2, 2)) for part in parts], float)


def _middles(boxes: Points) -> Points:
    return np.asarray(boxes[:, :2] + boxes[:, 2:] / 2 - 0.5)


def _are_copies(inks: Grid) -> Mask:
    """Of the commonest among them."""
    shapes = unit((inks - inks.mean(axis=(1, 2), keepdims=True) / 2).reshape(len(inks), -1))
    are_same = shapes[:: len(shapes) // 50 + 1] @ shapes.T > 0.88
    return np.asarray(are_same[are_same.sum(axis=1).argmax()])


def _commonest(sizes: Points) -> Iterator[Points]:
    """In turn, but for any that is within a pixel of an earlier one."""
    while len(sizes):
        values, counts = np.unique(sizes, axis=0, return_counts=True)
        yield (size := values[counts.argmax()])
        sizes = sizes[np.abs(sizes - size).max(axis=1) > 1]


def _is_drawn(ink: Grid, contrast: float, centres: Points, glyph: Points) -> bool:
    """Whether a stroke runs far both ways among them, so that they are only dots or numbers in a drawing."""
    (left, top), (right, bottom) = np.percentile(centres, [12, 88], axis=0).astype(int)
    boxes = cv2.connectedComponentsWithStats((ink[top : bottom + 1, left : right + 1] > contrast / 3).view(np.uint8))[2]
    return bool((boxes[1:, 2:4] > 4 * glyph.max()).all(axis=1).any())


def _periods(centres: Points, glyph: Points) -> list[Points]:
    """Across and down; and then their halves, as where walls touch, only every second character stands alone."""
    periods = np.array([_period(centres[:, ::way], glyph[::way]) for way in (1, -1)])
    if periods.max() > 12 * glyph.max():  # no square is typed so wide
        return []
    least = {(1, 1): (0.8, 0.9), (2, 1): (0.8, 0.9), (2, 2): (0.8, 1.6)}  # in the character's width and height
    return [periods / parts for parts, room in least.items() if (periods / parts > glyph * room).all()]


def _period(centres: Points, glyph: Points) -> float:
    """The least of the usual steps from one copy to the next along its line; or 0."""
    steps = centres - centres[:: len(centres) // 100 + 1, None]
    is_ahead = (np.abs(steps[..., 1]) < max(2, glyph[1] / 3)) & (steps[..., 0] > max(3, glyph[0] / 3))
    nearest = np.sort(steps[..., 0].min(axis=1, where=is_ahead, initial=np.inf)[is_ahead.any(axis=1)])
    are_alike = np.abs(np.log(nearest / nearest[:, None])) < 0.16
    counts = are_alike.sum(axis=1)
    return float(nearest[are_alike[(counts > counts.max() / 2).argmax()]].mean()) if len(nearest) else 0


def _paragraphs(centres: Points, leading: float) -> list[Points]:
    """Their xs and ys, parted where the lines fall out of step, as they may between two double-spaced mazes."""
    centres = centres[np.argsort(centres[:, 1])]
    ys = centres[:, 1]
    full = np.flatnonzero(ys[2:] - ys[:-2] < leading / 8)  # without the strays that are alone in their line
    lines = np.diff(ys[full]) / leading
    parts = np.split(centres, full[1:][(np.abs(lines - lines.round()) > 0.35) | (lines > 2 * _BEYOND)])
    return [part.T for part in parts if len(part) >= _FEWEST]


def _evenly(places: Grid, usual: float) -> Grid:
    """The middles of evenly spaced characters, about the usual distance apart, of which these are some; or none."""
    if np.ptp(places) > _LONGEST * usual:
        return np.zeros(0)
    periods = usual * np.geomspace(0.93, 1.07, 50 + round(5 * np.ptp(places) / usual))
    values, counts = np.unique(places, return_counts=True)
    phases = np.exp(2j * np.pi * values / periods[:, None]) @ counts / len(places)
    best = int(np.abs(phases).argmax())
    period, first = periods[best], np.angle(phases[best]) / (2 * np.pi)
    numbers = (places / period - first).round()
    if np.abs(phases[best]) < 0.6 or np.ptp(numbers) < 2:
        return np.zeros(0)
    return np.asarray((np.arange(numbers.min() - _BEYOND, numbers.max() + _BEYOND + 1) + first) * period)
