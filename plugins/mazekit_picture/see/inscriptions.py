"""Reads what is written in a board's squares. Among arrows or numbers, the first network overlooks the ends' names."""

import cv2
import numpy as np

from mazekit_picture.arrays import Grid, Points, runs
from mazekit_picture.colours import COLOURFUL, apart
from mazekit_picture.ends.signs import Kind, Meaning, Sign
from mazekit_picture.masks import hull
from mazekit_picture.see.gist import read_sign
from mazekit_picture.see.palette import commonest

_MOST = 130  # squares; more would take long to read


def inscriptions(picture: Grid, quads: Points) -> list[Sign]:
    """START and GOAL in these squares; and an S and a G if there is just one of each, as one alone may be a digit."""
    centres, sizes = quads.mean(axis=1), 0.92 * np.ptp(quads, axis=1)
    roomy = np.flatnonzero(sizes.min(axis=1) > 16)
    if len(roomy) > _MOST:
        return []
    signs = [sign for at in roomy for sign in _names_on(picture, centres[at], sizes[at], ("word", "mark"))]
    are_paired = sorted(sign.meaning for sign in signs) == [Meaning.START, Meaning.GOAL]
    return [sign for sign in signs if are_paired or sign.kind == "word"]


def read_inscription(picture: Grid, corner: Points, size: Points) -> Meaning:
    """START or GOAL, if a painted square bears such a word, which outranks its colour."""
    words = _names_on(picture, corner + size / 2, size, ("word",))
    return words[0].meaning if words else Meaning.NOTHING


def _names_on(picture: Grid, centre: Points, size: Points, kinds: tuple[Kind, ...]) -> list[Sign]:
    """The lines of writing on a square that name an end. A letter is of the kind "mark"."""
    (left, top), (right, bottom) = ((centre + way * size / 2).clip(0).round().astype(int) for way in (-1, 1))
    tile = picture[top : bottom + 1, left : right + 1]
    is_paint = apart(tile, commonest(tile.reshape(-1, 3))) < 3 * COLOURFUL
    ink, signs = (hull(is_paint) & ~is_paint).view(np.uint8), []
    for line in runs(ink.max(axis=1) > 0):
        x, _, width, height = cv2.boundingRect(ink[line])
        kind: Kind = "word" if width > 1.5 * height else "mark"
        if height > 6 and kind in kinds:
            gist = read_sign(picture, (left + x, top + line.start, width, height))
            signs.append(Sign(kind, centre, size, meaning=gist.meaning))
    return [sign for sign in signs if sign.is_spelt_out]
