"""What one look at a picture shows."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Grid, Points, square
from mazekit_picture.placement import Placement

Box = tuple[int, int, int, int]  # left, top, right, bottom

DOUBT = 0.25  # a chance further than this from both 0 and 1 is no answer
_SMALLEST = 512  # pixels in a maze
_THICK = 0.33  # of a maze's area
_RIVAL = 0.5  # a second maze with this share of the first one's area makes the picture ambiguous


@dataclass(frozen=True, eq=False)
class Sight:
    """A view of the picture, and for each of its pixels the chance that it shows each thing."""

    pixels: Grid
    placement: Placement
    edges: Box  # of the picture, or of the user's crop
    wall: Grid
    inside: Grid  # the maze, as wall or as floor
    route: Grid
    signs: Grid  # mark, word and arrow
    light: Grid  # walls that are lighter than their floor, as the network was shown them
    pitches: Grid
    negative: bool = False  # it was shown the view's negative, as it is trained to read dark walls
    wanted: tuple[tuple[int, ...], ...] = ()  # the picture's pixels that the user pointed at
    has_rival: bool = False  # the picture holds a second maze, which may be out of view
    ink: Grid | None = None  # the walls' colour, if it is known

    @cached_property
    def bodies(self) -> list[Mask]:
        """The two likeliest mazes, walls and floor together: those that were pointed at, or else the largest."""
        seen: Grid = cv2.morphologyEx((self.inside > 0.5).view(np.uint8), cv2.MORPH_OPEN, square(5))
        if seen.any():  # a long straight corridor may be missed, but not the walls on both sides of it
            pitch = float(np.median(self.pitches[seen > 0]))
            seen |= closed((self.wall > 0.6) & (cv2.dilate(seen, square(5 * pitch)) > 0), 0.8 * pitch)
            seen = cv2.morphologyEx(seen, cv2.MORPH_OPEN, square(2 * (pitch // 4) + 1))  # a lone line encloses nothing
        outlines, _ = cv2.findContours(seen, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        points = [self.placement.to_view(point).tolist() for point in self.wanted]

        def rank(outline: Points) -> tuple[int, float]:
            return sum(cv2.pointPolygonTest(outline, point, True) > -8 for point in points), cv2.contourArea(outline)

        best = sorted((each for each in outlines if cv2.contourArea(each) > _SMALLEST), key=rank, reverse=True)[:2]
        return [cv2.fillPoly(np.zeros_like(seen), [outline], 1).view(bool) for outline in best]

    @property
    def shows_two(self) -> bool:
        areas = [(self.inside[body] > 0.9).sum() for body in self.bodies]
        is_sizeable = len(areas) > 1 and areas[1] > max(_RIVAL * areas[0], (3 * self.pitch) ** 2)
        return bool(is_sizeable and not self.wanted)

    @property
    def body(self) -> Mask:
        return self.bodies[0]

    def with_maps(self, **changes: object) -> "Sight":
        """A copy that keeps this one's outline, pitch and colours."""
        other = copy(self)
        vars(other).pop("floor", None)
        vars(other).update(changes)
        return other

    @cached_property
    def floor(self) -> Grid:
        return np.asarray((self.inside - self.wall).clip(0))

    @cached_property
    def upside_down(self) -> float:
        """The chance that the network was shown light walls, and so should have been shown the negative."""
        return float(self.light[self.body].mean())

    @cached_property
    def pitch(self) -> float:
        """A corridor and a wall, in the view's pixels."""
        return float(np.median(self.pitches[self.body]))

    @cached_property
    def inks(self) -> list[Grid]:
        """The commonest colour of what was seen as wall; and a second, if much of it has one, as a drawn route may."""
        contrast = np.maximum.reduce(cv2.split(cv2.absdiff(self.pixels, np.append(self.ground, 0))))
        wall = self.body & (self.wall >= 0.7 * self.wall[self.body].max())
        is_core = wall & (contrast >= 0.9 * cv2.dilate(contrast, square(5)))  # as a thin line is seen wider than it is
        samples = self.pixels[is_core if is_core.any() else wall]
        samples = samples[:: len(samples) // 500 + 1]
        ways = (samples - self.ground) / (np.linalg.norm(samples - self.ground, axis=1, keepdims=True) + 1e-6)
        alike = (ways @ ways.T > np.cos(np.radians(10))) | np.eye(len(ways), dtype=bool)
        first = alike[alike.sum(axis=1).argmax()]
        others = alike[~first] & ~first
        second = others[others.sum(axis=1).argmax()] if len(others) else ~first
        return [np.median(samples[each], axis=0) for each in (first, second) if each is first or each.mean() > 0.15]

    @cached_property
    def ground(self) -> Grid:
        floor = self.pixels[self.body & (self.floor >= 0.7 * self.floor[self.body].max())]
        bins = (floor[::5] // 32) @ np.array([64, 8, 1])
        return np.asarray(np.median(floor[::5][bins == np.bincount(bins).argmax()], axis=0))

    @property
    def colours(self) -> Grid:
        """The usual colour of wall, and of floor."""
        return np.array([self.inks[0] if self.ink is None else self.ink, self.ground])

    @cached_property
    def is_thick(self) -> bool:
        """Whether the walls are about as wide as the corridors, so that the negative may look like a maze too."""
        wall, floor = (np.abs(self.pixels[self.body][::11] - colour).sum(axis=1) for colour in self.colours)
        return bool((wall < floor).mean() > _THICK)

    @cached_property
    def is_solid(self) -> bool:
        """Whether the walls are wide enough to have one exact colour, as a hairline that was shrunk has not."""
        exact = cv2.inRange(self.pixels, self.colours[0] - 12, self.colours[0] + 12)
        return self.is_thick or cv2.erode(exact, square(2))[self.body].sum() > 255 * 0.15 * self.wall[self.body].sum()

    @cached_property
    def sign(self) -> Grid:
        """The chance of a sign of any kind."""
        return np.asarray(np.minimum(sum(cv2.split(self.signs)), 1))

    @property
    def walled_ends(self) -> float:
        """How many of the pixels that the user pointed at are wall."""
        points = self.placement.to_view(np.array(self.wanted).reshape(-1, 2)).round().astype(int)
        return float(self.wall[tuple(points.clip(0, np.array(self.wall.shape[::-1]) - 1).T[::-1])].sum())

    def is_near(self, pixel: tuple[int, ...]) -> bool:
        """Whether a pixel of the picture is in the maze, or in the margin where its signs are."""
        left, top, right, bottom = self.box(self.margin)
        return left <= pixel[0] < right and top <= pixel[1] < bottom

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


def closed(mask: Mask, radius: float) -> Mask:
    """All that a ball cannot reach."""
    pad = round(radius) + 2
    near = cv2.distanceTransform(np.pad(~mask, pad, constant_values=True).view(np.uint8), cv2.DIST_L2, 5) <= radius
    return np.asarray(cv2.distanceTransform(near.view(np.uint8), cv2.DIST_L2, 5) > radius)[pad:-pad, pad:-pad]
