"""A maze as vector shapes, for SVG and PDF."""

from contextlib import suppress
from dataclasses import dataclass

from mazekit import EndsError, Route, Solution, find_ends
from mazekit_render.scene import CELL, Box, Layout, boldness, check_drawable, drawn_walls, shading

Point = list[float]

MARGIN = CELL  # round the maze
_ROUTE_WIDTH, _END_RADIUS = 0.4 * CELL, 0.38 * CELL


@dataclass(frozen=True)
class Figure:
    size: tuple[int, int]
    walls: list[Box]
    unseen: list[Box]  # the walls that are left blank
    shades: list[tuple[tuple[int, ...], list[Box]]]
    finest: int  # the width of the thinnest wall
    lines: list[list[Point]]
    starts: list[Point]
    goals: list[Point]
    stroke: float  # the width of a route
    radius: float  # of an end

    @classmethod
    def of(cls, solution: Solution, routes: tuple[Route, ...], what: str, by_distance: bool = False) -> "Figure":
        maze = solution.maze
        check_drawable(maze, what)
        with suppress(EndsError):
            maze = find_ends(maze)
        layout, walls = Layout.of(maze), drawn_walls(maze)
        return cls(
            layout.size,
            layout.boxes(walls),
            layout.boxes(maze.walls & ~walls),
            [(colour, layout.boxes(squares)) for colour, squares in shading(solution, by_distance)],
            int(layout.xs[1]),
            [layout.centres(route.corners).tolist() for route in routes],
            layout.centres([maze.start]).tolist() if maze.start else [],
            layout.centres(list(maze.goals)).tolist() if maze.goals else [],
            round(_ROUTE_WIDTH * boldness(maze), 2),
            round(_END_RADIUS * boldness(maze), 2),
        )
