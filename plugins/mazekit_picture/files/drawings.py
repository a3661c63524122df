"""mazekit's own SVG and PDF, read exactly from their shapes, at any size and with any ends."""

import re
from itertools import pairwise

import numpy as np

from mazekit import FormatError, Mask, Maze, Source, Square
from mazekit_picture import trust
from mazekit_picture.arrays import Grid, Points
from mazekit_picture.files.shapes import Shapes, middles, pdf_shapes
from mazekit_picture.files.signatures import kind_of
from mazekit_picture.files.vector import SIDE

_CELL, _LINE = 10, 2  # the sizes of a corridor and of a thin wall, in the drawing's own units

# The pattern matches a whole drawing, so one that someone has edited is read from its pixels instead.
_SVG = re.compile(
    r'<svg [^>]* viewBox="-10 -10 (?P<size>\d+ \d+)">\s*<title>[^<]*</title>\s*<rect [^>]*"#ffffff"/>\s*'
    r'(?:<path id="reach[^>]*>\s*)*+(?:<path id="outside" fill="none" d="(?P<outside>[^"]*)"/>\s*)?'
    r'<path id="walls" fill="#1c2028" d="(?P<walls>(?:M\d+ \d+h\d+v\d+h-\d+z)*+)"/>\s*'
    r'(?P<routes>(?:<polyline id="route[^>]*>\s*)*+)(?P<goals>(?:<rect [^>]*"#d55e00"/>\s*)*+)'
    r'(?:<circle cx="(?P<x>[\d.]+)" cy="(?P<y>[\d.]+)"[^>]*"#009e73"/>\s*)?</svg>\s*'
)


def read_drawing(source: Source, page: int) -> tuple[Maze, Points] | None:
    """The maze and the pixel at each corner of its squares; or None if mazekit did not draw it."""
    kind = kind_of(source.head)
    shapes = _svg(source.data) if kind == "SVG" and page == 1 else pdf_shapes(source, page) if kind == "PDF" else None
    if shapes is None:
        return None
    ends = shapes.walls[:, :2] + shapes.walls[:, 2:]
    size = ends.max(axis=0, initial=0) if shapes.size is None else shapes.size
    source.check_size(*(size[::-1] // _CELL).astype(int).tolist())
    is_thin = bool((shapes.walls[:, 2:] == _LINE).any())
    xs, ys = (_cuts(int(side), is_thin) for side in size)
    walls = np.zeros((len(ys) - 1, len(xs) - 1), bool)
    spans = (
        np.searchsorted(cuts, [shapes.walls[:, axis], ends[:, axis]]).tolist() for axis, cuts in enumerate((xs, ys))
    )
    for left, right, top, bottom in zip(*next(spans), *next(spans), strict=True):
        walls[top:bottom, left:right] = True
    if shapes.size is None and not (walls.size and trust.is_walled(walls)):
        raise FormatError("this drawing has no outer wall, and does not say how far its floor reaches")

    def squares(points: Points) -> list[Square]:
        rows, cols = (np.searchsorted(cuts, points[:, axis]) - 1 for cuts, axis in ((ys, 1), (xs, 0)))
        return list(zip(rows.tolist(), cols.tolist(), strict=True))

    trail = _trail([squares(route) for route in shapes.routes], walls.shape)
    maze = Maze(walls, next(iter(squares(shapes.start)), None), tuple(squares(shapes.goals)), trail)
    return maze, (np.dstack(np.meshgrid(xs, ys)) @ shapes.placement[:2] + shapes.placement[2] - 0.5).astype(np.float32)


def _cuts(side: int, is_thin: bool) -> Grid:
    if not is_thin:
        return np.arange(0, side + 1, _CELL)
    return (np.arange(0, side, _CELL + _LINE)[:, None] + [0, _LINE]).ravel()


def _trail(routes: list[list[Square]], shape: tuple[int, ...]) -> Mask:
    trail = np.zeros(shape, bool)
    for corners in routes:
        for one, other in pairwise(corners):
            (top, left), (bottom, right) = min(one, other), max(one, other)
            trail[top : bottom + 1, left : right + 1] = True
    return trail


def _numbers(text: str | None, each: int) -> Grid:
    return np.array(re.findall(r"-?[\d.]+", text or ""), float).reshape(-1, each)


def _start(found: re.Match[str]) -> Points:
    return _numbers(found["x"] and f"{found['x']} {found['y']}", 2)


def _svg(data: bytes) -> Shapes | None:
    if not (found := _SVG.fullmatch(data.decode(errors="replace"))):
        return None
    (size,) = _numbers(found["size"], 2)
    routes = [_numbers(points, 2) for points in re.findall(r'points="([^"]*)"', found["routes"])]
    goals, zoom = middles(_numbers(found["goals"].replace("#d55e00", ""), 4)), SIDE / size.max()
    walls = _numbers(found["walls"] + (found["outside"] or ""), 5)[:, :4]
    return Shapes(
        size - 2 * _CELL, walls, routes, _start(found), goals, np.array([[zoom, 0], [0, zoom], [_CELL * zoom] * 2])
    )
