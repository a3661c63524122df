"""A maze as vector shapes, for SVG and PDF."""

from contextlib import suppress
from dataclasses import dataclass

from mazekit import EndsError, Route, Solution, find_ends
from mazekit_render.scene import CELL, Box, Layout, boldness, check_drawable, drawn_walls, reach

Point = list[float]

MARGIN = CELL  # round the maze
_ROUTE_WIDTH, _END_RADIUS = 0.4 * CELL, 0.38 * CELL


@dataclass(frozen=True)
class Figure:
    size: tuple[int, int]
    walls: list[Box]
    shade: list[Box]
    lines: list[list[Point]]
    starts: list[Point]
    goals: list[Point]
    stroke: float  # the width of a route
    radius: float  # of an end

    @classmethod
    def of(cls, solution: Solution, routes: tuple[Route, ...], what: str) -> "Figure":
        maze = solution.maze
        check_drawable(maze, what)
        with suppress(EndsError):
            maze = find_ends(maze)
        layout, shaded = Layout.of(maze), reach(solution)
        return cls(
            layout.size,
            layout.boxes(drawn_walls(maze)),
            [] if shaded is None else layout.boxes(shaded),
            [layout.centres(route.corners).tolist() for route in routes],
            layout.centres([maze.start]).tolist() if maze.start else [],
            layout.centres(list(maze.goals)).tolist() if maze.goals else [],
            round(_ROUTE_WIDTH * boldness(maze), 2),
            round(_END_RADIUS * boldness(maze), 2),
        )
