"""Mazes in the manner of +--+ or |_ _|. Their bars, which touch no other character, show the lines and columns."""

from collections.abc import Iterator

import numpy as np

from mazekit import count_neighbours
from mazekit_picture import trust
from mazekit_picture.typed.boxes import boxes, share_beside
from mazekit_picture.typed.layout import Layout
from mazekit_picture.typed.screen import Screen
from mazekit_picture.typed.symbols import BLANK, WINDOW, symbols_at


def line_art(screen: Screen) -> Iterator[Layout]:
    if not screen.has_bars:
        return
    whole = _whole(screen)
    for box in boxes(whole.walls):
        art, runs_from_post_to_post = whole.part(box), all(each.start % 2 == 0 and each.stop % 2 == 1 for each in box)
        if runs_from_post_to_post and share_beside(whole.walls, box) < 0.1 and trust.is_enclosed(art.walls):
            art.walls[::2, ::2] = True
            yield art


def _whole(screen: Screen) -> Layout:
    """Its walls are the commonest symbol among the bars, the commonest between their lines, and their posts."""
    across, down = screen.periods
    xs, ys = (np.linspace(each[0], each[-1], 2 * len(each) - 1) for each in (screen.xs, screen.ys + down / 2))
    post = min(down / 4, across / 2)  # a character is about half as wide as it is high
    cell, numbers = np.array([across - post, down / 2]), np.full((len(ys), len(xs)), BLANK)
    walls, doubts = np.zeros((2, *numbers.shape), bool)
    for row, col, size in (1, 1, cell), (0, 1, cell / [1, 1.5]), (1, 0, np.array([WINDOW * post, cell[1]])):
        symbols, part = symbols_at(screen, xs[col::2], ys[row::2], WINDOW * size), np.s_[row::2, col::2]
        numbers[part] = np.where(symbols.numbers == BLANK, BLANK, symbols.numbers + numbers.max() + 1)
        for wall in symbols.common()[:1] if row != col else ():
            walls[part], doubts[part] = symbols.numbers == wall, symbols.like(wall)
    walls[::2, ::2] = count_neighbours(walls)[::2, ::2] > 0
    return Layout(screen, xs, ys, cell, numbers, walls, doubts, is_line_art=True)
