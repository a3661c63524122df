"""Has the second network read a close-up of one sign."""

from typing import NamedTuple

import cv2
import numpy as np

from mazekit_picture.arrays import Grid, Points
from mazekit_picture.ends.signs import Meaning
from mazekit_picture.see import network

_SIDE = 48  # of a close-up
_LEGIBLE = 0.9, 0.99  # the chance at which a meaning is believed; and that of a long word, which a caption is like
_ASLANT = 25  # degrees from level, beyond which a word must be turned to be read


class Gist(NamedTuple):
    """What a close-up shows, as in a `Sign`."""

    meaning: Meaning
    heading: Points | None = None
    liveliness: float = 0


def read_sign(picture: Grid, box: tuple[float, ...]) -> Gist:
    outputs = network.run("signs", close_up(picture, box)).ravel()
    odds = np.exp(outputs[:-2] - outputs[:-2].max())
    is_long_word = box[2] > 3.5 * box[3] and odds.argmax() != Meaning.ARROW
    least = _LEGIBLE[1] if is_long_word else _LEGIBLE[0]
    meaning = Meaning(odds.argmax()) if odds.max() > least * odds.sum() else Meaning.NOTHING
    if meaning != Meaning.ARROW and (is_caption(*box[2:]) or max(box[2:]) < 7):  # or too small to be legible
        return Gist(Meaning.NOTHING)
    is_word_shaped = box[2] > 2 * box[3]
    liveliness = 0 if is_word_shaped else float(outputs[Meaning.TRAVELLER] - outputs[Meaning.PRIZE])
    return Gist(meaning, outputs[-2:] if meaning == Meaning.ARROW else None, liveliness)


def is_caption(width: float, height: float) -> bool:
    """Whether it is too long for one word, and so to be legible."""
    return max(width, height) > 8 * min(width, height)


def close_up(pixels: Grid, box: tuple[float, ...]) -> Grid:
    """A sign with a little round it. A word is stretched to twice its height, so that its letters stay legible."""
    left, top, width, height = box
    size = round(1.2 * max(width, height / 2)) + 2, round(1.2 * max(height, width / 2)) + 2
    part = cv2.getRectSubPix(pixels, size, (left + width / 2 - 0.5, top + height / 2 - 0.5))
    return cv2.resize(part, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA if max(size) > _SIDE else cv2.INTER_CUBIC)


def read_aslant(picture: Grid, points: Points) -> Meaning:
    """START or GOAL, if these pixels are such a word written at an angle, either way up."""
    centre, (width, height), angle = cv2.minAreaRect(points.astype(np.float32))
    if width < height:
        width, height, angle = height, width, angle + 90
    is_word_shaped = 2 * height < width < 9 * height
    if not is_word_shaped or abs((angle + 90) % 180 - 90) < _ASLANT:
        return Meaning.NOTHING
    side, read = round(1.5 * width) + 4, set()
    for turn in angle, angle + 180:
        level = cv2.getRotationMatrix2D(centre, turn, 1)
        level[:, 2] += side / 2 - np.array(centre)
        part = cv2.warpAffine(picture, level, (side, side), borderMode=cv2.BORDER_REPLICATE)
        read |= {read_sign(part, ((side - width) / 2, (side - height) / 2, width, height)).meaning}
    words = read & {Meaning.START, Meaning.GOAL}
    return words.pop() if len(words) == 1 else Meaning.NOTHING
