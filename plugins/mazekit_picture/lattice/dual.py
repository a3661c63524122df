"""A search drawn in lines like the walls' own makes a lattice look twice as fine: it runs midway between them."""

from dataclasses import replace

import cv2
import numpy as np

from mazekit import Mask, is_thin
from mazekit_picture.arrays import Points
from mazekit_picture.lattice.sampler import Reading
from mazekit_picture.see.sight import Sight

_FEWEST = 10  # places where a line ends or turns
_STRAY = 0.1  # the share of them that may lie on neither lattice


def without_search(sight: Sight, reading: Reading) -> Sight | None:
    """The sight with such lines as route, if the reading has room for them between all its walls."""
    if not is_thin(reading.walls):
        return None
    level, upright = reading.walls[::2, 1::2], reading.walls[1::2, ::2]
    top, left = int(level.sum(axis=1).argmax()) % 2, int(upright.sum(axis=0).argmax()) % 2  # the outer wall's
    rows, cols = np.nonzero((level[1:-1, 1:] != level[1:-1, :-1]) | (upright[1:, 1:-1] != upright[:-1, 1:-1]))
    is_zigzag = min(len(set(rows)), len(set(cols))) < 3  # whose lines all end at its two sides
    if len(rows) < _FEWEST or is_zigzag or ((rows + cols + top + left) % 2).mean() > _STRAY:
        return None
    nodes = reading.nodes
    period = float((nodes[1, 1] - nodes[0, 0]).min())
    walls, between = (_lines(nodes, (top + shift) % 2, (left + shift) % 2, period / 2, sight) for shift in (0, 1))
    is_search = between & ~walls
    wall = np.where(is_search, 0, sight.wall)
    route = np.maximum(sight.route, sight.wall - wall)
    return replace(sight, wall=wall, route=route, pitch=2 * period)


def _lines(nodes: Points, top: int, left: int, width: float, sight: Sight) -> Mask:
    """Every second line each way, from these."""
    lines = [line.round().astype(np.int32) for line in (*nodes[top::2], *nodes.swapaxes(0, 1)[left::2])]
    return cv2.polylines(np.zeros(sight.wall.shape, np.uint8), lines, False, 1, max(1, round(width))) > 0
