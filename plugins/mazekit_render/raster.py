"""A maze in a few colours of pixel, with its route as a line, so that one that doubles back can be followed."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mazekit import Maze, Square
from mazekit_render.palette import RGB, Role
from mazekit_render.scene import Layout, Roles, boldness

MARGIN = 20  # pixels


def drawn(maze: Maze, layout: Layout, grid: Roles, path: NDArray[np.int64] | list[Square]) -> Image.Image:
    """Its palette is the roles' colours."""
    image = Image.fromarray(np.pad(layout.enlarged(grid), MARGIN))
    image.putpalette([value for colour in RGB.values() for value in colour])
    pen, cell = ImageDraw.Draw(image), int(np.diff(layout.xs).max()) * boldness(maze)
    if len(path) > 1:
        points, width = layout.centres(path) + MARGIN - 0.5, max(1, round(0.42 * cell))
        pen.line(points.ravel().tolist(), int(Role.ROUTE), width, joint="curve" if width > 4 else None)
    radius = max(3, 0.4 * cell)
    for squares, shape, role in (maze.goals, pen.rectangle, Role.GOAL), ([maze.start], pen.ellipse, Role.START):
        for square in filter(None, squares):
            x, y = layout.centres([square])[0] + MARGIN - 0.5
            shape([x - radius, y - radius, x + radius, y + radius], int(role))
    return image
