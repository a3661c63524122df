"""Mazes that have a few characters to a square."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazekit_picture import trust
from mazekit_picture.arrays import Points, Window
from mazekit_picture.typed.boxes import boxes, share_beside
from mazekit_picture.typed.layout import Layout
from mazekit_picture.typed.screen import Screen
from mazekit_picture.typed.symbols import BLANK, WINDOW, Symbols, symbols_at

_STRAYS = 0.35  # the most of the line beside a maze that its walls' symbol fills; all its symbols may fill twice that


@dataclass(frozen=True)
class Grids:
    screen: Screen
    size: Points  # of a square's symbol

    @cached_property
    def symbols(self) -> Symbols:
        return symbols_at(self.screen, self.screen.xs, self.screen.ys, WINDOW * self.size)

    def walled(self) -> Iterator[Layout]:
        """Those that one symbol runs all round."""
        for box in (box for wall in self.symbols.common() for box in boxes(self.symbols.numbers == wall)):
            yield from (_with_like_floor(each) for each in self._choices(box) if trust.is_enclosed(each.walls))

    def fields(self) -> Iterator[list[Layout]]:
        """The choices for each that has no outer wall. Its floor must be typed too, or nothing shows where it ends."""
        for box in boxes(np.isin(self.symbols.numbers, self.symbols.common())):
            numbers = self.symbols.numbers[box]
            if (numbers != BLANK).all() and np.isin(numbers, self.symbols.common(box)[:3]).mean() > 0.8:
                yield self._choices(box)

    def _choices(self, box: Window) -> list[Layout]:
        """One for each symbol that may be wall; but none if the box is only a part of something."""
        screen, symbols, held = self.screen, self.symbols, self.symbols.common(box)
        if share_beside(np.isin(symbols.numbers, held), box) > 2 * _STRAYS or self._has_more_between(box):
            return []
        roles = ((symbols.numbers == wall, symbols.like(wall), symbols.is_solid(wall)) for wall in symbols.bold(held))
        wholes = (Layout(screen, screen.xs, screen.ys, self.size, symbols.numbers, *each) for each in roles)
        return [each.part(box) for each in wholes if share_beside(each.walls | each.doubts, box) < _STRAYS]

    def _has_more_between(self, box: Window) -> bool:
        """Whether anything but a blank or a separator lies between its columns, or between its lines."""
        screen = self.screen
        for axis, gap in enumerate(screen.periods - self.size * [0.8, 1]):
            places, window = [screen.xs[box[1]], screen.ys[box[0]]], self.size.copy()
            places[axis], window[axis] = places[axis][1:] - screen.periods[axis] / 2, gap / 2
            if gap > self.size[axis] / 3:
                numbers = symbols_at(screen, places[0], places[1], window).numbers
                if np.unique(numbers, return_counts=True)[1].max() < 0.8 * numbers.size:
                    return True
        return False


def grids(screen: Screen) -> Iterator[Grids]:
    """With a character to a symbol; and then, if there is room, with three, as in [ ]."""
    width, height = screen.glyph
    one = np.array([max(1.45 * width, 0.95 * height), 2.3 * max(width, height)])
    yield Grids(screen, np.minimum(screen.periods, one))
    if screen.periods[0] > 2 * one[0]:
        yield Grids(screen, np.minimum(screen.periods, one * [3, 1]))


def _with_like_floor(walled: Layout) -> Layout:
    """Many characters that are like the walls' are no spoilt copies, as those would have broken the outer wall."""
    are_many = walled.doubts.sum() > walled.walls.sum() / 4
    return walled._replace(doubts=np.zeros_like(walled.doubts)) if are_many else walled
