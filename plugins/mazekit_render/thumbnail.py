"""A small picture of what became of a file, whatever the size of its maze."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mazekit import Solution, Subject
from mazekit_render import overlay, raster
from mazekit_render.palette import FAULT, RGB, Role
from mazekit_render.scene import Layout, roles

_SIDE, _PICTURE_SIDE = 480, 1200  # pixels: twice the size shown, for a sharp screen
_MOST_RINGS = 20


def thumbnail(subject: Subject) -> bytes:
    solution, fault = subject.solution, np.array([subject.fault] if subject.fault else [], np.int64).reshape(-1, 2)
    if solution is None:
        return b"" if subject.pixels is None else _photo(Image.fromarray(subject.pixels))
    if (picture := solution.maze.picture) and not picture.plain:
        return _photo(
            _ringed(overlay.drawn(solution), picture.centres(np.vstack([fault, *solution.maze.doubts[:_MOST_RINGS]])))
        )
    layout, route = Layout.within(solution.maze, _SIDE), solution.routes[0] if solution.routes else None
    if max(solution.maze.shape) > _SIDE // 2:
        return overlay.saved(_too_fine(solution, fault), "PNG")
    grid = roles(solution)
    if subject.marks is not None:
        grid[subject.marks] = Role.SEEN
    image = raster.drawn(solution.maze, layout, grid, route.corners if route else [])
    return overlay.saved(_ringed(image, layout.centres(fault) + raster.MARGIN), "PNG")


def _photo(image: Image.Image) -> bytes:
    image.thumbnail((_PICTURE_SIDE, _PICTURE_SIDE))
    return overlay.saved(image, "JPEG", quality=80)


def _too_fine(solution: Solution, fault: NDArray[np.int64]) -> Image.Image:
    """The shade of its walls, with the route as a line."""
    maze = solution.maze
    zoom = _SIDE / max(maze.shape)
    size = max(1, round(maze.cols * zoom)), max(1, round(maze.rows * zoom))
    shade = Image.fromarray(np.where(maze.walls, np.uint8(150), np.uint8(255)))
    image = shade.resize(size, Image.Resampling.BILINEAR).convert("RGB")
    for route in solution.routes[:1]:
        ImageDraw.Draw(image).line((route.corners[:, ::-1] * zoom).ravel().tolist(), RGB[Role.ROUTE], 2)
    return _ringed(image, fault[:, ::-1] * zoom)


def _ringed(image: Image.Image, points: NDArray[np.floating]) -> Image.Image:
    radius = max(image.size) / 22
    for point in points.tolist():
        ImageDraw.Draw(image).circle(point, radius, outline=FAULT, width=max(2, round(radius / 5)))
    return image
