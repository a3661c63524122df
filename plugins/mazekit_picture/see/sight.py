"""What one look at a picture shows."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid, Points, square
from mazekit_picture.hints import Pixel
from mazekit_picture.masks import closed, filled, grown
from mazekit_picture.placement import Placement
from mazekit_picture.see.gutters import cut_gutters
from mazekit_picture.see.legend import legend_in
from mazekit_picture.see.palette import Palette

Box = tuple[int, int, int, int]  # left, top, right, bottom

DOUBT = 0.25  # a chance further than this from both 0 and 1 is no answer
LIKELY = 0.6  # the chance of a wall that is still a doubt
_SMALLEST = 512  # pixels in a maze
_HAZY = 0.35  # of the length of the walls
_RIVAL = 0.5  # a second maze with this share of the first one's area makes the picture ambiguous


@dataclass(frozen=True, eq=False)
class Sight:
    """A view of the picture, and for each of its pixels the chance that it shows each thing."""

    picture: Grid  # all of it, at full size
    pixels: Grid
    placement: Placement
    edges: Box  # of the picture, or of the user's crop
    wall: Grid
    inside: Grid  # the maze, as wall or as floor
    route: Grid
    signs: Grid  # mark, word and arrow
    body: Mask  # the likeliest maze, walls and floor together; it may be empty
    pitch: float  # a corridor and a wall, in the view's pixels
    palette: Palette
    upside_down: float = 0  # the chance that the network was shown light walls, and so should have had the negative
    negative: bool = False  # it was shown the view's negative, as it is trained to read dark walls
    has_rival: bool = False  # the picture holds a second maze, which may be out of view
    is_averaged: bool = False  # it is the mean of two looks
    is_by_colour: bool = False  # the walls are all that has the palette's ink, whatever the network saw

    @property
    def is_empty(self) -> bool:
        return not self.body.any()

    @cached_property
    def walls(self) -> Mask:
        """The maze's own."""
        return np.asarray(self.body & (self.wall > 0.5))

    @property
    def likelihood(self) -> float:
        """The mean chance, within its outline but for any plain hole in it, that this is a maze."""
        return float(self.inside[self.body & (self.inside > 0.1)].mean())

    @property
    def cells(self) -> float:
        """How many a side, if it were square."""
        return float(self.body.sum() ** 0.5 / self.pitch)

    @property
    def may_be_negative(self) -> bool:
        """Whether the other tone may be the walls'."""
        return self.palette.is_thick or self.upside_down > 0.1

    @property
    def is_hazy(self) -> bool:
        """Whether so many walls were only half seen that others were likely missed."""
        crests = self.wall[self.body & (self.wall > DOUBT) & (self.wall >= 0.9 * cv2.dilate(self.wall, square(5)))]
        return bool((crests < 1 - DOUBT).sum() >= _HAZY * len(crests))

    @cached_property
    def sign(self) -> Grid:
        """The chance of a sign of any kind."""
        return np.asarray(np.minimum(sum(cv2.split(self.signs)), 1))

    @cached_property
    def _legend(self) -> Points | None:
        """Its corners. Where walls are seen as usual, the words were only scraps of them."""
        if not self.palette.is_flat or (corners := legend_in(self.picture, self.box())) is None:
            return None
        (left, top), (right, bottom) = self.placement.pixel(corners, self.wall)
        is_sure, box = self.body & (self.wall > 1 - DOUBT), np.s_[top : bottom + 1, left : right + 1]
        is_walled = is_sure[box].sum() > 0.7 * is_sure[self.body].mean() * self.body[box].sum()
        return None if is_walled else corners

    def is_hidden(self, pixels: Points) -> Mask:
        """Which of these pixels of the picture lie under a legend."""
        if self._legend is None:
            return np.zeros(pixels.shape[:-1], bool)
        return np.asarray(((pixels > self._legend[0]) & (pixels < self._legend[1])).all(axis=-1))

    def at(self, chances: Grid, pixels: Points | tuple[Pixel, ...]) -> Grid:
        """One of its maps, at these pixels of the picture."""
        x, y = self.placement.pixel(np.reshape(pixels, (-1, 2)), chances).T
        return np.asarray(chances[y, x])

    def is_near(self, pixel: Pixel) -> bool:
        """Whether a pixel of the picture is in the maze, or in the margin where its signs are."""
        left, top, right, bottom = self.box(self.margin)
        return left <= pixel[0] < right and top <= pixel[1] < bottom

    def repeats(self, other: "Sight") -> bool:
        """Whether it shows the same outline at the same scale and in the same tone, and so has nothing to add."""
        if self.is_empty or other.is_empty or self.negative != other.negative or self.is_hazy != other.is_hazy:
            return False
        pitch, others = (each.pitch * each.placement.step[0] for each in (self, other))
        return bool(np.abs(np.subtract(self.box(), other.box())).max() < pitch / 4 and abs(pitch / others - 1) < 0.15)

    @property
    def margin(self) -> float:
        return float(np.clip(0.2 * self.body.sum() ** 0.5, 2 * self.pitch, 5 * self.pitch))

    @property
    def window(self) -> Box:
        """The part of the picture that is in view."""
        left, top = map(round, self.placement.origin)
        width, height = np.multiply(self.wall.shape[::-1], self.placement.step).round().astype(int).tolist()
        return left, top, left + width, top + height

    def box(self, margin: float = 0) -> Box:
        """Round the maze, in the picture's pixels."""
        left, top, width, height = cv2.boundingRect(self.body.view(np.uint8))
        corners = np.array([[left - margin, top - margin], [left + width + margin, top + height + margin]]) - 0.5
        left, top, right, bottom = (self.placement.to_picture(corners) + 0.5).round().astype(int).ravel().tolist()
        return left, top, right, bottom


def outlined(wall: Grid, inside: Grid, pitches: Grid, wanted: Points) -> tuple[Mask, bool]:
    """The body of the maze that was pointed at, or else of the largest; and whether a second one rivals it."""
    seen: Grid = cv2.morphologyEx((inside > 0.5).view(np.uint8), cv2.MORPH_OPEN, square(5))
    if not seen.any():
        return seen.view(bool), False
    pitch = float(np.median(pitches[seen > 0][::5]))
    # A long straight corridor may be missed, but not the walls on both sides of it.
    seen |= closed((wall > 0.6) & grown(seen > 0, 5 * pitch) & ~_insets(seen, pitches / pitch), 0.8 * pitch)
    seen = cv2.morphologyEx(seen, cv2.MORPH_OPEN, square(2 * (pitch // 4) + 1))  # a lone line encloses nothing
    cut_gutters(seen, wall, pitch)
    outlines, _ = cv2.findContours(seen, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)

    def rank(outline: Points) -> tuple[int, float]:
        held = sum(cv2.pointPolygonTest(outline, point, True) > -8 for point in wanted.tolist())
        return held, cv2.contourArea(outline)

    best = sorted((each for each in outlines if cv2.contourArea(each) > _SMALLEST), key=rank, reverse=True)
    body, second = (filled(best[index : index + 1], seen.shape) for index in (0, 1))
    is_sizeable = (inside[second] > 0.9).sum() > max(_RIVAL * (inside[body] > 0.9).sum(), (3 * pitch) ** 2)
    return body, bool(is_sizeable and not len(wanted))


def _insets(seen: Grid, scales: Grid) -> Mask:
    """The parts that are drawn at a far smaller scale, as a puzzle's answer is, with their outer walls."""
    parts = cv2.connectedComponents(seen)[1].astype(int)
    is_inset = np.bincount(parts.ravel(), scales.ravel()) < 0.65 * np.bincount(parts.ravel())
    return grown(is_inset[parts] & (seen > 0), 9)
