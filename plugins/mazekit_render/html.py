"""One self-contained page that plays a search."""

import base64
from collections.abc import Sequence

import numpy as np
from PIL import Image

from mazekit import Picture, Solution, printable
from mazekit_render.overlay import line_width, saved
from mazekit_render.pages import data_url, fill
from mazekit_render.playback import has_stack, steps_of
from mazekit_render.scene import caption, check_drawable, drawn_walls, has_thin_walls, is_traced, title

_KINDS = "enter", "retreat", "found"  # in the order that search.js numbers them
_PICTURE_SIDE = 2000  # pixels


def render(solutions: Sequence[Solution]) -> str:
    (solution,) = solutions
    maze = solution.maze
    check_drawable(maze, "an animation")
    search = {
        "rows": maze.rows,
        "cols": maze.cols,
        "thin": has_thin_walls(maze),
        "walls": base64.b64encode(np.packbits(drawn_walls(maze)).tobytes()).decode(),
        "picture": _picture(solution, maze.picture) if maze.picture and is_traced(maze) else None,
        "start": maze.start and maze.start[0] * maze.cols + maze.start[1],
        "goals": [row * maze.cols + col for row, col in maze.goals],
        "steps": [3 * int(row * maze.cols + col) + _KINDS.index(kind) for kind, (row, col) in steps_of(solution)],
        "routes": [route.moves for route in solution.routes],
        "captions": [caption(solution, index) for index in range(len(solution.routes) or 1)],
        "stack": bool(steps_of(solution)) and has_stack(solution),
        "every": solution.every,
    }
    retreats = any(step.kind == "retreat" for step in solution.steps)
    name, solver = title(solution) or "Maze", printable(solution.solver)
    return fill("player.html", name=name, solver=solver, search=search, retreats=retreats)


def _picture(solution: Solution, picture: Picture) -> dict[str, object]:
    """The picture of a traced maze, with its place and its routes in squares from the grid's top left."""
    image = Image.fromarray(picture.pixels())
    first, second = picture.centres(np.array([[0, 0], [1, 1]]))
    step = second - first
    box = [*(0.5 - (first + 0.5) / step), *(image.size / step)]
    width = line_width(picture, max(image.size)) / step[0]
    lines = [((picture.polyline(route) - first) / step + 0.5).round(2).tolist() for route in solution.routes]
    image.thumbnail((_PICTURE_SIDE, _PICTURE_SIDE))
    return {"url": data_url(saved(image, "JPEG", quality=88)), "box": box, "lines": lines, "width": width}
