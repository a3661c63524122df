"""A legend says which end is the start: a word stands by a swatch in that end's colour, or is written in it."""

from collections.abc import Iterable
from itertools import islice

import cv2
import numpy as np

from mazekit import Maze
from mazekit_picture.arrays import Grid, Points, fits_a_screen, outermost
from mazekit_picture.colours import COLOURFUL, apart, hue_of
from mazekit_picture.ends.signs import Meaning
from mazekit_picture.geometry import Geometry
from mazekit_picture.masks import in_colour
from mazekit_picture.see.gist import read_sign
from mazekit_picture.see.lettering import HEIGHTS, words_in

_MOST = 4  # the largest spots or words of one colour are enough
_ALIKE = 1.5 * COLOURFUL  # levels between an end and its swatch
_VOTES = {Meaning.START: 1, Meaning.TRAVELLER: 1, Meaning.GOAL: -1, Meaning.PRIZE: -1}


def startness_by_legend(maze: Maze, pixels: Grid) -> int:
    """Above 0 if it has the ends this way round, and below 0 if the other way."""
    assert isinstance(maze.picture, Geometry)
    side = max(3, round(0.7 * maze.picture.corridor))
    ends = maze.picture.centres(np.array([maze.start, *maze.goals]))
    one, other = (cv2.getRectSubPix(pixels, (side, side), end.tolist()) for end in ends)
    return _startness(pixels, one, other) - _startness(pixels, other, one)


def _startness(pixels: Grid, end: Grid, other: Grid) -> int:
    """By the words for the colour in the middle of this end, unless the other end has that colour too."""
    colour = np.median(cv2.getRectSubPix(end, (3, 3), [(len(end) - 1) / 2] * 2), axis=(0, 1))
    if (hue := hue_of(colour)) is None or in_colour(other, colour, _ALIKE).any():
        return 0
    labels = (word for swatch in _swatches(pixels, colour) for word in _label(pixels, swatch))
    return _votes(pixels, _words_in_hue(pixels, hue)) or _votes(pixels, labels)


def _votes(pixels: Grid, words: Iterable[Points]) -> int:
    return sum(_VOTES.get(read_sign(pixels, tuple(word)).meaning, 0) for word in words)


def _swatches(pixels: Grid, colour: Grid) -> list[cv2.typing.Rect]:
    spots, _ = cv2.findContours(
        in_colour(pixels, colour, _ALIKE).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    boxes = map(cv2.boundingRect, sorted(spots, key=cv2.contourArea, reverse=True))
    return list(islice((box for box in boxes if HEIGHTS[0] <= min(box[2:]) <= HEIGHTS[1]), _MOST))


def _label(pixels: Grid, swatch: cv2.typing.Rect) -> list[Points]:
    """The box of the nearest word that is in line with it, on any side."""
    corner, size = np.reshape(swatch, (2, 2))
    centre, reach = corner + size // 2, max(size.min(), 14) * np.array([8, 2])
    (left, top), (right, bottom) = (corner - reach).clip(0), corner + size + reach
    around = cv2.getRectSubPix(pixels, (size + 8).tolist(), centre.tolist())
    ground = np.median(around[outermost(around.shape[:2])], axis=0)
    is_ink = apart(pixels[top:bottom, left:right], ground) > 4 * COLOURFUL
    cv2.rectangle(is_ink.view(np.uint8), (*(corner - (left, top) - 2), *(size + 4)), 0, -1)  # itself, and its outline
    words = words_in(is_ink, 2) + np.array([left, top, 0, 0])  # as the next swatch is one shape
    offsets = np.abs(words[:, :2] + words[:, 2:] / 2 - centre) - words[:, 2:] / 2
    is_in_line = (offsets < 0).sum(axis=1) == 1
    return list(words[is_in_line][np.argsort((offsets - size / 2).max(axis=1)[is_in_line])[:1]])


def _words_in_hue(pixels: Grid, hue: float) -> list[Points]:
    """The largest. Lettering is often darker than what it names, so that it can be read."""
    if not fits_a_screen(pixels):
        return []
    hues, saturations, values = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV_FULL))
    is_near = np.abs((hues - np.uint8(hue * 256 // 360)).view(np.int8)) < 12  # as both wrap round
    words = words_in(is_near & (saturations > 80) & (values > 80), 2)
    return list(words[np.argsort(-words[:, 3])[:_MOST]])
