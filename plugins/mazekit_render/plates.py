"""One maze on a part of a PDF's page."""

import io
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from mazekit import EndsError, Maze, Picture, Route, Solution, find_ends, shortest_route
from mazekit_render import overlay
from mazekit_render.figure import Figure, Point
from mazekit_render.palette import RGB, UNSEEN, Role
from mazekit_render.scene import Layout, is_traced

_LARGEST = 5.0  # points to a unit of the drawing
_WORTH_TURNING = 1.2  # the gain in size for which a wide maze is laid on its side
_PICTURE_SIDE = 2400  # pixels


class Area(NamedTuple):
    left: float
    bottom: float
    width: float
    height: float


def is_better_turned(maze: Maze, area: Area) -> bool:
    """Whether a wide maze is much larger when it is laid on its side."""
    width, height = Layout.of(maze).size
    upright, turned = (
        min(area.width / across, area.height / down, _LARGEST) for across, down in ((width, height), (height, width))
    )
    return width > height and turned > _WORTH_TURNING * upright


def draw(pen: Canvas, solution: Solution, area: Area, by_distance: bool, is_turned: bool) -> float:
    """Gives the width of its thinnest wall, in points."""
    if solution.maze.picture and is_traced(solution.maze):
        _on_picture(pen, solution, solution.maze.picture, area, by_distance)
        return math.inf
    figure = Figure.of(solution, solution.routes, "a PDF", by_distance)
    with _fitted(pen, figure.size, area, _LARGEST, is_turned) as zoom:
        _boxes(pen, [(0, 0, *figure.size)], RGB[Role.FLOOR])  # unseen, but it tells a reader how far the maze reaches
        for colour, boxes in figure.shades:
            _boxes(pen, boxes, colour)
        if figure.unseen:
            pen.setFillAlpha(0)
            _boxes(pen, figure.unseen, UNSEEN)
            pen.setFillAlpha(1)
        _boxes(pen, figure.walls, RGB[Role.WALL])
        for line in figure.lines:
            _line(pen, line, figure.stroke, RGB[Role.ROUTE])
        _ends(pen, figure.starts, figure.goals, figure.radius)
    return zoom * figure.finest


def _on_picture(pen: Canvas, solution: Solution, picture: Picture, area: Area, by_distance: bool) -> None:
    with suppress(EndsError):
        solution = replace(solution, maze=find_ends(solution.maze))
    image, maze = overlay.shaded(solution, picture, by_distance), solution.maze
    (width, height), stroke = image.size, overlay.line_width(picture, max(image.size))
    image.thumbnail((_PICTURE_SIDE, _PICTURE_SIDE))

    def points(route: Route) -> list[Point]:
        return list((picture.polyline(route) + 0.5).tolist())

    with _fitted(pen, (width, height), area, math.inf):
        pen.saveState()
        pen.transform(1, 0, 0, -1, 0, height)  # as an image is drawn from its bottom left
        pen.drawImage(ImageReader(io.BytesIO(overlay.saved(image, "JPEG", quality=92))), 0, 0, width, height)
        pen.restoreState()
        for route in solution.routes:
            _line(pen, points(route), stroke, RGB[Role.ROUTE])
        starts, goals = ([points(Route(end, ""))[0] for end in ends if end] for ends in ([maze.start], maze.goals))
        _ends(pen, starts, goals, stroke)


def ornament(pen: Canvas, maze: Maze, area: Area) -> None:
    """For a cover: a solved maze that is none of the book's."""
    route = shortest_route(maze)
    figure = Figure.of(Solution(maze), (route,) if route else (), "a PDF")
    with _fitted(pen, figure.size, area, _LARGEST):
        for x, y, width, height in figure.walls:
            _line(pen, [[x + 1, y + 1], [x + width - 1, y + height - 1]], 2.6, RGB[Role.ROUTE])
        _line(pen, figure.lines[0], figure.stroke, RGB[Role.DEAD])
        _ends(pen, figure.starts, figure.goals, figure.radius)


def legend(pen: Canvas, start: tuple[float, float], goal: tuple[float, float]) -> None:
    _ends(pen, [list(start)], [list(goal)], 4)


@contextmanager
def _fitted(pen: Canvas, size: tuple[int, int], area: Area, largest: float, is_turned: bool = False) -> Iterator[float]:
    """Meanwhile the pen draws in the figure's own units, from its top left. Gives the points to a unit."""
    across, down = size[::-1] if is_turned else size
    zoom = min(area.width / across, area.height / down, largest)
    drop = min((area.height - zoom * down) / 2, area.height / 12)
    pen.saveState()
    pen.translate(area.left + area.width / 2, area.bottom + area.height - drop)
    if is_turned:
        pen.transform(0, -zoom, -zoom, 0, zoom * size[1] / 2, 0)
    else:
        pen.transform(zoom, 0, 0, -zoom, -zoom * size[0] / 2, 0)
    yield zoom
    pen.restoreState()


def _boxes(pen: Canvas, boxes: Sequence[tuple[float, ...]], colour: tuple[int, ...]) -> None:
    if not boxes:
        return
    path = pen.beginPath()
    for box in boxes:
        path.rect(*box)
    pen.setFillColorRGB(*(value / 255 for value in colour))
    pen.drawPath(path, stroke=False, fill=True, fillMode=FILL_NON_ZERO)


def _line(pen: Canvas, points: list[Point], width: float, colour: tuple[int, ...]) -> None:
    path = pen.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    pen.setStrokeColorRGB(*(value / 255 for value in colour))
    pen.setLineWidth(width)
    pen.setLineCap(1)  # round, as are the joins
    pen.setLineJoin(1)
    pen.drawPath(path)


def _ends(pen: Canvas, starts: list[Point], goals: list[Point], radius: float) -> None:
    """Square goals, and a round start as a stroke of next to no length."""
    _boxes(pen, [(x - radius, y - radius, 2 * radius, 2 * radius) for x, y in goals], RGB[Role.GOAL])
    for x, y in starts:
        _line(pen, [[x, y], [x + 0.1, y]], 2 * radius, RGB[Role.START])
