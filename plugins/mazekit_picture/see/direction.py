"""Which way a route runs, by what the picture shows once its ends are known."""

from dataclasses import replace

import cv2
import numpy as np

from mazekit import Maze, find_ends
from mazekit_picture.answers import sources
from mazekit_picture.arrays import Grid
from mazekit_picture.colours import VIVID
from mazekit_picture.ends.signs import Meaning
from mazekit_picture.geometry import Geometry, MeshPicture
from mazekit_picture.see.arrows import startness_by_arrows
from mazekit_picture.see.gist import read_sign
from mazekit_picture.see.swatches import startness_by_legend


def directed(maze: Maze, pixels: Grid) -> Maze:
    """As letters, a legend or a line of arrows have it, unless the user or a sign at an end has said which is which."""
    is_said = sources(maze) & {"options", "words", "letters", "arrows"}
    if is_said or not maze.ends_from or len((ended := find_ends(maze)).goals) != 1:
        return maze
    witnesses = _startness_by_letters, startness_by_legend, startness_by_arrows, _startness_by_colours
    if not (startness := next(filter(None, (each(ended, pixels) for each in witnesses)), 0)):
        return maze
    assert ended.start
    told = ended if startness > 0 else ended.with_ends(ended.goals[0], [ended.start])
    return replace(told, ends_from=maze.ends_from, direction_guessed=False)


def _startness_by_letters(maze: Maze, pixels: Grid) -> int:
    """Among numbers or a route's stars, the first network overlooks them. One alone may be a misread digit."""
    if not isinstance(maze.picture, MeshPicture):
        return 0
    quads = (maze.picture.quads[end] for end in (maze.start, *maze.goals))
    read = [read_sign(pixels, (*quad.min(axis=0), *np.ptp(quad, axis=0))).meaning for quad in quads]
    return {(Meaning.START, Meaning.GOAL): 1, (Meaning.GOAL, Meaning.START): -1}.get((read[0], read[1]), 0)


def _startness_by_colours(maze: Maze, pixels: Grid) -> int:
    """By a dab of green at one end and of red at the other, which the network overlooks in a fine maze."""
    assert isinstance(maze.picture, Geometry)
    if not (maze.direction_guessed and maze.picture.lattice) or sources(maze) == {"marks"}:
        return 0
    side, greens, reds = max(5, round(maze.picture.corridor)), [], []
    for end in maze.picture.centres(np.array([maze.start, *maze.goals])):
        red, green, blue = cv2.split(cv2.getRectSubPix(pixels, (side, side), end.tolist()).astype(np.int16))
        greens.append((green - np.maximum(red, blue) > VIVID).mean())
        reds.append((red - np.maximum(green, blue) > VIVID).mean())
    for way, start, goal in (1, 0, 1), (-1, 1, 0):
        if min(greens[start], reds[goal]) > 0.1 and greens[goal] == 0:
            return way
    return 0
