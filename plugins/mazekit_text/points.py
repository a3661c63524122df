"""Ends that a file gives as pairs of numbers, in an order that it may not state."""

from contextlib import suppress
from dataclasses import replace

from mazekit import EndsError, FormatError, Maze, Square


def place(maze: Maze, start: Square | None, goal: Square | None, row_first: bool | None) -> Maze:
    """Put the ends on a maze. Where the order is not known, the walls must settle it."""
    readings = []
    for step in {True: [1], False: [-1], None: [1, -1]}[row_first]:
        turned = [(point[::step][0], point[::step][1]) if point else None for point in (start, goal)]
        with suppress(EndsError):
            readings.append(maze.with_ends(turned[0], filter(None, turned[1:])))
    if not readings:
        raise FormatError("the start or the goal that the file gives, counted from 0, is a wall or outside the maze")
    if readings[0] != readings[-1]:
        return replace(maze, ends_doubt="the file does not say whether its points are row, column or x, y")
    return readings[0]
