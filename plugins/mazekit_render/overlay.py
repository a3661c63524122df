"""The route drawn on the user's own picture."""

import io
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

import mazekit
from mazekit import Picture, Registry, Route, Solution, WriteError
from mazekit_render.palette import RGB, Role
from mazekit_render.scene import reach, shading
from mazekit_render.truecolour import png

_WIDTH = 0.42  # of the line, as a share of a corridor
_BROADEST = 0.05  # a corridor that is more of the picture than this gets no broader a line
_GIANT = 1 << 24  # squares
_CRISP = 4  # pixels in a corridor, below which the line fills it and nothing is smoothed
_SMOOTHED = 3000  # a smaller picture is drawn on at twice its size, and shrunk


def render(solutions: Sequence[Solution], plugins: Registry, shade: bool = False) -> bytes:
    (solution,) = solutions
    maze, picture = solution.maze, solution.maze.picture
    if picture and picture.plain and not shade:  # the PNG writer gives the same pixels, and never holds a giant in RGB
        if len(solution.routes) == 1:
            return mazekit.encode(solution, "png", scale=1, plugins=plugins)
        if not solution.routes and maze.walls.size > _GIANT:
            return mazekit.encode(replace(maze, trail=reach(solution)), "png", scale=1, plugins=plugins)
    return png(drawn(solution, shade))


def saved(image: Image.Image, format: str, **settings: int) -> bytes:
    file = io.BytesIO()
    image.save(file, format, **settings)
    return file.getvalue()


def drawn(solution: Solution, by_distance: bool = False) -> Image.Image:
    picture = solution.maze.picture
    if picture is None:
        raise WriteError("this maze was not read from a picture, so there is none to draw on; write a .png or .svg")
    image = shaded(solution, picture, by_distance)
    for route in solution.routes:
        _stroke(image, picture.polyline(route), picture)
    if solution.maze.start:
        _pin(image, picture, solution.maze.start, Role.START)
    for goal in {route.end for route in solution.routes} or solution.maze.goals:
        _pin(image, picture, goal, Role.GOAL)
    return image


def shaded(solution: Solution, picture: Picture, by_distance: bool) -> Image.Image:
    image = Image.fromarray(picture.pixels())
    if not by_distance:
        if (reached := reach(solution)) is not None:
            image.paste(RGB[Role.ROUTE], mask=Image.fromarray(picture.cover(reached).view(np.uint8) * 90))
        return image
    for colour, squares in shading(solution, by_distance):
        image.paste(colour, mask=Image.fromarray(picture.cover(squares).view(np.uint8) * 220))
    return image


def line_width(picture: Picture, side: int) -> float:
    """In the pixels of a picture whose longer side is `side`."""
    return _WIDTH * min(picture.corridor, _BROADEST * side)


def _stroke(image: Image.Image, line: NDArray[np.float64], picture: Picture) -> None:
    corridor = picture.corridor
    if corridor < _CRISP:
        ImageDraw.Draw(image).line(line.round().ravel().tolist(), RGB[Role.ROUTE], max(1, int(corridor) - 1))
        return
    zoom = 2 if max(image.size) < _SMOOTHED else 1
    mask, width = (
        Image.new("L", (zoom * image.width, zoom * image.height)),
        max(2, round(zoom * line_width(picture, max(image.size)))),
    )
    pen, points = ImageDraw.Draw(mask), (line + 0.5) * zoom - 0.5
    pen.line(points.round().ravel().tolist(), 255, width)
    for point in points.round().tolist():
        pen.circle(point, (width - 1) / 2, 255)
    image.paste(RGB[Role.ROUTE], mask=mask.reduce(zoom))


def _pin(image: Image.Image, picture: Picture, square: mazekit.Square, role: Role) -> None:
    (x, y), pen = picture.polyline(Route(square, ""))[0].round().tolist(), ImageDraw.Draw(image)
    radius = round(line_width(picture, max(image.size))) if picture.corridor >= _CRISP else 0
    shape = pen.ellipse if role == Role.START and radius else pen.rectangle
    shape(
        [x - radius, y - radius, x + radius, y + radius],
        RGB[role],
        "white" if radius > 4 else None,
        max(1, radius // 6),
    )
