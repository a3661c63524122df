"""Stage 2: pixels to ink. No one threshold serves every picture, so this proposes a few, the likeliest first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazekit_picture.arrays import Grid, square
from mazekit_picture.marks import PAINT

Colour = NDArray[np.float32]

_BLACK, _WHITE = np.zeros(3, np.float32), np.full(3, 255, np.float32)
_FLAT = 0.2  # a drawing has at least this share of its pixels in one colour; a photo has not
_OTHER_COLOUR = 48  # the distance in RGB between two of a drawing's main colours
_MAIN_COLOUR = 0.01  # the least share of the pixels in one
_FAINT = 0.5  # the second threshold, as a share of the first, for walls that are paler than the rest of the ink
_PAPER_SIDE, _PAPER_REACH = 480, 41  # the paper's shade is found at this size, across ink up to this wide
_LEAST_CONTRAST = 12  # between the floor and the threshold
_GRAIN = 45  # noise and texture differ from the paper by less than this
_BLEED = 7  # pixels over which JPEG spreads a colour
_TILES = 20
_DARKER = 25
_PEN = 0.001  # the least share of a photo that a coloured pen covers


class Shades(NamedTuple):
    level: Grid  # 0 is floor, and more is more like wall; paint counts as floor
    raw: Grid  # the same with the paint left in
    paint: Grid  # how far each pixel is from every blend of wall and floor


@dataclass(frozen=True)
class Ink:
    level: Grid
    raw: Grid
    paint: Grid
    threshold: float
    floor: float  # the floor's usual level
    colours: Grid
    light: bool  # the walls are lighter than the floor
    photo: bool = False
    coloured: bool = False  # paint may be wall too
    faint: bool = False  # the threshold is lowered

    @classmethod
    def of(cls, shades: Shades, colours: Grid, light: bool, photo: bool = False, coloured: bool = False) -> "Ink":
        """With the threshold half way between the usual levels of the two sides that Otsu's method finds."""
        counts = cv2.calcHist([shades.level], [0], None, [256], [0, 256]).reshape(-1).astype(float) + 1e-9
        floor, wall = _two_levels(counts)
        if photo and wall - floor < _GRAIN:  # that parted the paper from its own grain; the little ink is beyond both
            wall = _two_levels(np.where(np.arange(256) > wall, counts, 1e-9))[1]
        return cls(*shades, (floor + wall) / 2, floor, colours, light, photo, coloured)

    def fainter(self) -> "Ink":
        return replace(self, threshold=self.floor + _FAINT * (self.threshold - self.floor), faint=True)

    @property
    def mask(self) -> Grid:
        return (self.level > self.threshold).view(np.uint8)


def inks(pixels: Grid, invert: bool | None) -> list[Iterator[Ink]]:
    """The proposals for a drawing and those for a photo, in the order that suits the picture."""
    sample = pixels[:: max(1, len(pixels) // 300) | 1, :: max(1, pixels.shape[1] // 300) | 1].reshape(-1, 3)
    commonest = np.unique((sample // 4).astype(np.int32) @ [1 << 16, 1 << 8, 1], return_counts=True)[1].max()
    drawn, shot = _drawn(pixels, _main_colours(sample), invert), _photographed(pixels, invert)
    return [_distinct(kind) for kind in ((drawn, shot) if commonest >= _FLAT * len(sample) else (shot, drawn))]


def _distinct(proposals: Iterator[Ink]) -> Iterator[Ink]:
    """Without those that are only noise, or the same as an earlier one."""
    masks: list[Grid] = []
    for ink in proposals:
        if ink.threshold - ink.floor >= _LEAST_CONTRAST * (_FAINT if ink.faint else 1):
            mask = ink.mask
            if ink.coloured or (ink.photo and ink.faint) or not any(np.array_equal(mask, other) for other in masks):
                masks.append(mask)
                yield ink


def _drawn(pixels: Grid, main: list[Colour], invert: bool | None) -> Iterator[Ink]:
    """Ink in even light: between black and white, between two main colours, or anything but the commonest."""
    greys = _BLACK, _WHITE
    pairs = [pair for pair in combinations(main[:3], 2) if max(map(np.ptp, pair)) >= PAINT]
    grey_inks = []
    for pair in [*pairs, greys] if np.ptp(main[0]) >= PAINT else [greys, *pairs]:
        darker, lighter = sorted(pair, key=np.sum)
        for light in _sides(invert):
            floor, wall = (darker, lighter) if light else (lighter, darker)
            yield (ink := _without_seams(Ink.of(_between(pixels, floor, wall), pixels, light)))
            grey_inks += [ink] * (pair is greys)
    yield from (ink.fainter() for ink in grey_inks)
    light, paint = bool(main[0].mean() < 128), grey_inks[0].paint
    if light in _sides(invert) and paint.max() > PAINT:
        level = _largest(cv2.absdiff(pixels, np.full_like(pixels, main[0])))
        yield Ink.of(Shades(level, level, paint), pixels, light, coloured=True).fainter()


def _photographed(pixels: Grid, invert: bool | None) -> Iterator[Ink]:
    """Ink in uneven light: each pixel is divided by the shade of the paper round it."""
    for light in _sides(invert):
        even = _evened(255 - pixels if light else pixels)
        colours = 255 - even if light else even
        level, raw, paint = _between(even, _WHITE, _BLACK)
        blots = _dull_marks(paint)
        paint = np.maximum(paint, blots * np.uint8(2 * PAINT))
        ink = Ink.of(Shades(level * ~blots, raw, paint), colours, light, photo=True)
        yield from (ink, ink.fainter())
        if light or (paint > PAINT / 2).mean() < _PEN:
            continue
        if len(inked := even[::2, ::2][paint[::2, ::2] > PAINT]) > _PEN * paint.size / 4:  # a felt pen
            pen = np.median(inked, axis=0).astype(np.float32)
            deepest = 255 - (256 - pen) * 255 / (256 - pen.min())
            ink = Ink.of(_between(even, _WHITE, deepest), colours, light, photo=True)
            yield from (ink, ink.fainter())
        yield Ink.of(Shades(raw * ~blots, raw, paint), colours, light, photo=True, coloured=True).fainter()  # a biro


def _without_seams(ink: Ink) -> Ink:
    """Games draw a wall as a row of separate tiles. If most of the ink is such tiles, join them."""
    width, height, area = cv2.connectedComponentsWithStats(ink.mask, connectivity=4)[2][1:, 2:].T
    tiles = (area > 0.9 * width * height) & (np.minimum(width, height) > 3)
    if tiles.sum() < _TILES or area[tiles].sum() < area.sum() / 2:
        return ink
    kernel = square(int(np.median(np.minimum(width, height)[tiles]) / 6) * 2 + 3)
    return replace(ink, level=cv2.morphologyEx(ink.level, cv2.MORPH_CLOSE, kernel))


def _two_levels(counts: NDArray[np.float64]) -> tuple[float, float]:
    """The means of a histogram's two sides, parted where they differ most."""
    below, sums = counts.cumsum(), (counts * np.arange(256)).cumsum()
    above = np.maximum(below[-1] - below, 1e-9)
    low, high = sums / below, (sums[-1] - sums) / above
    cut = (below * above * (high - low) ** 2)[:-1].argmax()
    return float(low[cut]), float(high[cut])


def _dull_marks(paint: Grid) -> NDArray[np.bool_]:
    """A camera dulls a dark mark until it is almost ink. But it is still a broad patch of one tint."""
    kernel = square(max(5, max(paint.shape) // 60))
    patches = cv2.morphologyEx((paint > PAINT / 2).view(np.uint8), cv2.MORPH_OPEN, kernel)
    vivid = cv2.dilate((paint > 3 * PAINT).view(np.uint8), square(3 * len(kernel)))  # which needs no help
    return cv2.dilate(patches, square(5)) > vivid


def _sides(invert: bool | None) -> list[bool]:
    return [False, True] if invert is None else [invert]


def _between(pixels: Grid, floor: Colour, wall: Colour) -> Shades:
    """How far along the line from floor to wall each pixel is, and how far off that line."""
    along = (wall - floor) / np.linalg.norm(wall - floor)
    across = np.linalg.svd(along[None])[2][1:]
    axes = np.vstack([along * 255 / np.linalg.norm(wall - floor), across / 2])  # halved, to fit in a byte
    offsets = np.array([0, 128, 128]) - axes @ floor
    level, one, other = cv2.split(cv2.transform(pixels, np.column_stack([axes, offsets])))
    one, other = (cv2.absdiff(channel, np.full_like(channel, 128)) for channel in (one, other))
    paint = cv2.addWeighted(cv2.max(one, other), 1.92, cv2.min(one, other), 0.8, 0)  # twice their hypotenuse, nearly
    if max(np.ptp(floor), np.ptp(wall)) >= PAINT:  # JPEG leaves a fringe of false colour along every coloured edge
        broad = cv2.morphologyEx(paint, cv2.MORPH_OPEN, square(_BLEED))
        paint = np.where(paint > 2.5 * PAINT, paint, broad)
    on_colour = floor.sum() < wall.sum() and (paint[::4, ::4] > PAINT).mean() > 0.5  # light walls: that is the page
    return Shades(level * ~_is_paint(level, paint) if paint.max() > PAINT and not on_colour else level, level, paint)


def _is_paint(level: Grid, paint: Grid) -> NDArray[np.bool_]:
    """Colour blurs more than darkness does. So a mark's rim looks like ink, and a thin wall beside it like paint.

    Near a mark, the wall is what is darker than the mark itself.
    """
    near = square(2 * _BLEED - 1)
    purest = (paint > PAINT) & (paint >= cv2.convertScaleAbs(cv2.dilate(paint, near), alpha=0.8))
    marks = cv2.dilate(np.maximum(level, 1) * purest, near)
    return (paint > 2 * PAINT) | ((paint > PAINT / 3) & (marks > 0) & (level <= cv2.add(marks, _DARKER)))


def _largest(pixels: Grid) -> Grid:
    red, green, blue = cv2.split(pixels)
    return cv2.max(cv2.max(red, green), blue)


def _evened(pixels: Grid) -> Grid:
    height, width = pixels.shape[:2]
    zoom = min(1, _PAPER_SIDE / max(height, width))
    small = cv2.resize(
        pixels, (max(1, round(width * zoom)), max(1, round(height * zoom))), interpolation=cv2.INTER_AREA
    )
    reach = max(3, round(_PAPER_REACH * max(small.shape[:2]) / _PAPER_SIDE)) | 1
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, square(reach)), (3, 3))
    return cv2.divide(pixels, cv2.resize(np.maximum(paper, 1), (width, height)), scale=255)


def _main_colours(sample: Grid) -> list[Colour]:
    bins = (sample // 16).astype(np.int32) @ [256, 16, 1]
    counts = np.bincount(bins)
    colours: list[Colour] = []
    for common in np.argsort(-counts, kind="stable")[:12]:
        if counts[common] >= _MAIN_COLOUR * len(sample) or not colours:
            colour = sample[bins == common].mean(axis=0, dtype=np.float32)
            if all(np.linalg.norm(colour - known) > _OTHER_COLOUR for known in colours):
                colours.append(colour)
    return colours
