"""Last stage: the ends and the trail, from the colours of the squares."""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from mazekit import Mask, Maze, Square, gaps, line_tips, middle, squares_of

PAINT = 40  # the distance in RGB from every blend of wall and floor, at which a colour is a mark's
VIVID = 60  # and at which even a speck of it is
_SAME_HUE = 22  # degrees
_OTHER_SHADE = 90  # the distance in RGB at which a solid square stands out from a tint of its own hue
_STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)
_BLACK, _WHITE = -100.0, -200.0  # stand-in hues, for grey marks on a coloured maze
_SMALL_MARK, _LARGE_MARK = 3, 7  # squares across: any shape up to the first, a full patch up to the second
_MOST_SQUARES = 4096  # a colour with more is a trail or a tint, without a closer look


@dataclass(frozen=True)
class Paint:
    """The squares that have one colour."""

    colour: tuple[float, ...]
    squares: Mask


@dataclass(frozen=True)
class Mark:
    hue: float
    squares: list[Square]

    @property
    def centre(self) -> Square:
        points = np.array(self.squares)
        off_centre = ((points - points.mean(axis=0)) ** 2).sum(axis=1)
        return self.squares[int((off_centre - 0.75 * (points % 2).sum(axis=1)).argmin())]  # a cell, in a near tie


def hue_of(colour: Sequence[float]) -> float:
    if max(colour) - min(colour) < PAINT:
        return _WHITE if max(colour) > 127 else _BLACK
    return 360 * colorsys.rgb_to_hsv(*colour)[0]


def same_hue(one: float, other: float) -> bool:
    return one == other if min(one, other) < 0 else abs((one - other + 180) % 360 - 180) <= _SAME_HUE


def is_green(hue: float) -> bool:
    return 75 <= hue <= 170


def is_red(hue: float) -> bool:
    return same_hue(hue, 0)


def sort_paints(colours: NDArray[np.uint8], painted: Mask, solid: Mask) -> list[Paint]:
    """Group painted squares by hue. Solid squares of a very different shade make a group of their own."""
    shades, inverse, counts = np.unique(colours[painted] // 8 * 8 + 4, axis=0, return_inverse=True, return_counts=True)
    hues: list[float] = []
    group_of = np.zeros(len(shades), int)
    for index in np.argsort(-counts, kind="stable"):
        hue = hue_of(shades[index].tolist())
        if not any(same_hue(hue, known) for known in hues):
            hues.append(hue)
        group_of[index] = next(place for place, known in enumerate(hues) if same_hue(hue, known))
    groups = np.full(painted.shape, -1)
    groups[painted] = group_of[inverse.reshape(-1)]
    paints = []
    for group in (groups == place for place in range(len(hues))):
        usual = np.median(colours[group & solid if (group & solid).any() else group], axis=0)
        odd = group & solid & (np.linalg.norm(colours - usual, axis=2) > _OTHER_SHADE) & (group.sum() > _SMALL_MARK**2)
        paints += [Paint(tuple(np.median(colours[part], axis=0)), part) for part in (group & ~odd, odd) if part.any()]
    return paints


def with_marks(walls: Mask, paints: list[Paint]) -> Maze:
    """The maze, with the ends that its marks give, or else its gaps, or else the tips of a drawn route."""
    marks: list[Mark] = []
    trail = None
    for paint in paints:
        patches = _patches(paint.squares)
        if patches and all(_is_mark(patch, walls.shape) for patch in patches):
            marks += [Mark(hue_of(paint.colour), patch) for patch in patches]
        else:
            trail = paint.squares if trail is None else trail | paint.squares
    if trail is not None:
        marks, trail = _on_trail(marks, trail)
    maze, openings = Maze(walls, trail=trail), gaps(walls)
    chosen = choose_ends([mark.hue for mark in marks])
    if chosen is None:
        return maze if len(openings) == 2 else replace(maze, ends_doubt="its marks are not one start and its goals")
    first, last = ([_place(marks[index], openings) for index in part] for part in chosen)
    if len(marks) == 1 and len(openings) == 2 and not _is_telling(marks[0], openings):
        return maze
    maze = maze.with_ends(middle(first[0]) if first else None, [square for place in last for square in place])
    return maze if openings or (first and last) else _with_tips(maze)


def _on_trail(marks: list[Mark], trail: Mask) -> tuple[list[Mark], Mask]:
    """A trail runs on under the marks that it meets. Where it blends with one, that is no third mark."""
    drawn, kept = trail.copy(), []
    for mark in marks:
        near = _around(mark.squares)
        met = any(0 <= row < len(trail) and 0 <= col < trail.shape[1] and trail[row, col] for row, col in near)
        if met:
            drawn[tuple(np.array(mark.squares).T)] = True
        if not (
            met and len(marks) > 2 and any(other is not mark and near.intersection(other.squares) for other in marks)
        ):
            kept.append(mark)
    return kept, drawn


def _around(squares: list[Square]) -> set[Square]:
    return {(row + down, col + right) for row, col in squares for down, right in ((0, 0), *_STEPS)}


def choose_ends(hues: list[float]) -> tuple[list[int], list[int]] | None:
    """Which of some marks, in reading order, is the start and which are goals. None if that is not clear."""
    green, red = ([index for index, hue in enumerate(hues) if test(hue)] for test in (is_green, is_red))
    other = [index for index in range(len(hues)) if index not in green + red]
    if len(green) == 1 and red:
        return green, red
    if len(hues) == 2:
        first, second = green + other + red
        return [first], [second]
    if len(hues) < 2:
        return green + other, red
    return (other, red) if len(other) == 1 and not green else None


def _is_telling(mark: Mark, openings: list[list[Square]]) -> bool:
    """A lone mark in a maze with two gaps is an ornament, unless it is at one of them or is green."""
    return is_green(mark.hue) or _place(mark, openings) in openings


def _place(mark: Mark, openings: list[list[Square]]) -> list[Square]:
    """A mark in or next to a gap stands for that gap, unless that is more of an open side."""
    near = _around(mark.squares)
    return next((gap for gap in openings if len(gap) <= _LARGE_MARK and near.intersection(gap)), [mark.centre])


def _patches(squares: Mask) -> list[list[Square]]:
    """The connected groups of some squares, or none if there are too many squares for marks."""
    left = set(squares_of(squares)) if np.count_nonzero(squares) <= _MOST_SQUARES else set()
    patches = []
    while left:
        patch = [min(left)]
        left.remove(patch[0])
        for row, col in patch:
            joined = left.intersection((row + down, col + right) for down, right in _STEPS)
            left -= joined
            patch += sorted(joined)
        patches.append(sorted(patch))
    return patches


def _is_mark(patch: list[Square], shape: tuple[int, ...]) -> bool:
    short, long = sorted(np.ptp(np.array(patch), axis=0) + 1)
    in_border = all(row in (0, shape[0] - 1) or col in (0, shape[1] - 1) for row, col in patch) and short == 1
    full = long <= min(_LARGE_MARK, short + 1) and len(patch) >= 0.75 * short * long
    return bool(long <= _SMALL_MARK or full or (in_border and long <= _LARGE_MARK))


def _with_tips(maze: Maze) -> Maze:
    """With the missing ends at the tips of the trail, if it is one plain line."""
    if maze.trail is None:
        return maze
    line = maze.trail.copy()
    known = [end for end in (maze.start, *maze.goals) if end]
    for end in known:
        line[end] = True
    both = line_tips(line)
    tips = [tip for tip in both if tip not in known]
    if not both or len(tips) + len(known) != 2:
        return maze
    return maze.with_ends(maze.start or tips[0], maze.goals or tips[-1:])
