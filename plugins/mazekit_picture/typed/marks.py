"""The symbols on a typed maze's floor: those that occur once may be ends, and those that form a line a route."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from mazekit import Mask, Square, count_neighbours, squares_of
from mazekit_picture.arrays import Grid
from mazekit_picture.colours import apart, hue_of
from mazekit_picture.ends.places import tips
from mazekit_picture.ends.signs import Meaning, Sign
from mazekit_picture.lattice.sampler import spread
from mazekit_picture.see.gist import read_sign
from mazekit_picture.typed.layout import Layout
from mazekit_picture.typed.symbols import BLANK

_MOST = 60  # lone symbols; more would take long to read


class Marks(NamedTuple):
    signs: list[Sign]
    trail: Mask | None
    doubts: Mask


def marks_in(layout: Layout, wide: int) -> Marks:
    """For squares of so many characters. A lone symbol may be a spoilt wall, unless it is in a route or a cell."""
    numbers = np.where(layout.walls, BLANK, layout.numbers)
    kinds = sorted((numbers == each for each in np.unique(numbers[numbers != BLANK])), key=np.count_nonzero)
    lone = np.any([np.zeros_like(layout.walls), *(kind for kind in kinds if kind.sum() <= wide)], axis=0)
    signs = {place: _sign(layout, *place) for place in squares_of(lone & ~layout.doubts)[:_MOST]}
    trail, strays = _trail(kinds, ~layout.walls[:, ::wide], wide), _squares(lone, wide)
    if trail is not None:
        strays &= ~trail
    if layout.is_line_art:
        strays[1::2, 1::2] = False
    ends = _likely_ends(signs, wide)
    if trail is not None and wide == 1 and len(ends) == 1 and ends[0].is_spelt_out:
        ends += _letters_beyond(trail, layout, ends[0])
    return Marks(ends, trail, strays | _squares(layout.doubts, wide))


def _letters_beyond(trail: Mask, layout: Layout, known: Sign) -> list[Sign]:
    """The other end's, where a route stops. It may have been sorted with the floor, as a G is very like a 0."""
    is_tip = trail & (count_neighbours(trail) < 2)
    is_next = (count_neighbours(is_tip) > 0) & ~trail & ~layout.walls & (layout.numbers != BLANK)
    signs = (_sign(layout, *place) for place in squares_of(is_next)[:_MOST])
    return [sign for sign in signs if sign.is_spelt_out and sign.meaning != known.meaning]


def _likely_ends(signs: dict[Square, Sign], wide: int) -> list[Sign]:
    """Among many, only an S and a G."""
    if len({(row, col // wide) for row, col in signs}) <= 2:
        return list(signs.values())
    named = [sign for sign in signs.values() if sign.is_spelt_out]
    return named if sorted(sign.meaning for sign in named) == [Meaning.START, Meaning.GOAL] else []


def _squares(characters: Mask, wide: int) -> Mask:
    return np.asarray(characters.reshape(len(characters), -1, wide).any(axis=2))


def _trail(kinds: list[Mask], floor: Mask, wide: int) -> Mask | None:
    """The longest line: of all but the commonest few symbols, as a route of arrows has several, or of one of those."""
    rarest = [np.any(kinds[:count], axis=0) for count in range(1, len(kinds) + 1)[-3:]]
    lines = (_linked(_squares(each, wide), floor) for each in (*rarest, *kinds[-3:]))
    routes = [line for line in lines if line.sum() < 0.9 * floor.sum() and tips(line)]
    return max(routes, key=np.count_nonzero, default=None)


def _linked(line: Mask, floor: Mask) -> Mask:
    """A route that is marked only in a maze's cells also runs through the openings between them."""
    cells = spread(line[1::2, 1::2]) if line.size % 2 else np.zeros_like(line)
    return line if tips(line) else line | (floor & (count_neighbours(cells) > 1))


def _sign(layout: Layout, row: int, col: int) -> Sign:
    """A letter is legible only if it is cut out close."""
    screen, centre, frame = layout.screen, np.array([layout.xs[col], layout.ys[row]]), layout.size.round().astype(int)
    part: Grid = cv2.getRectSubPix(screen.pixels, frame.tolist(), centre.tolist())
    ink = apart(part, screen.ground)
    left, top, width, height = cv2.boundingRect((ink > ink.max() / 3).view(np.uint8))
    meaning, _, liveliness = read_sign(screen.pixels, (*(centre - (frame - 1) / 2 + (left, top)), width, height))
    sign = Sign("icon", centre, np.full(2, max(width, height)), meaning=meaning, liveliness=liveliness)
    is_emoji = width > 0.6 * frame[1] and meaning in (Meaning.TRAVELLER, Meaning.PRIZE)  # as no letter is so wide
    if is_emoji:
        return sign
    return replace(sign, kind="mark", hue=hue_of(np.median(part[ink >= 0.7 * ink.max()], axis=0)))
