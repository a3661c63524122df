"""One page about many files: the failures first, and then a thumbnail of each maze."""

import base64
import io
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from mazekit import Solution, printable
from mazekit_render.pages import fill
from mazekit_render.palette import RGB, Role
from mazekit_render.scene import Layout, caption, roles

_SIDE = 360  # pixels: twice the size shown, for a sharp screen


def render(solutions: Sequence[Solution], failures: Sequence[tuple[str, str]] = ()) -> str:
    cards = [
        {
            "name": printable(solution.name),
            "facts": f"{solution.maze.format}, {solution.maze.rows} x {solution.maze.cols}",
            "outcome": caption(solution),
            "solved": bool(solution.routes),
            "thumbnail": base64.b64encode(_thumbnail(solution)).decode(),
        }
        for solution in sorted(solutions, key=lambda solution: bool(solution.routes))
    ]
    return fill("report.html", cards=cards, failures=[(printable(name), printable(why)) for name, why in failures])


def _thumbnail(solution: Solution) -> bytes:
    maze, route = solution.maze, solution.routes[0] if solution.routes else None
    layout = Layout.within(maze, _SIDE)
    grid = roles(solution, route)
    if max(layout.size) <= 2 * _SIDE:
        image = Image.fromarray(layout.enlarged(grid))
        image.putpalette([value for colour in RGB.values() for value in colour])
    else:  # too fine to show its walls: their shade, with the route as a line
        zoom = _SIDE / max(maze.shape)
        size = max(1, round(maze.cols * zoom)), max(1, round(maze.rows * zoom))
        shade = Image.fromarray(np.where(maze.walls, np.uint8(150), np.uint8(255)))
        image = shade.resize(size, Image.Resampling.BOX).convert("RGB")
        if route:
            ImageDraw.Draw(image).line((route.corners[:, ::-1] * zoom).ravel().tolist(), RGB[Role.ROUTE], 2)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
