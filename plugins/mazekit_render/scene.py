"""What there is to draw, for any medium: each square's role, where the squares lie, and a caption."""

from dataclasses import dataclass
from pathlib import PurePath

import numpy as np
from numpy.typing import NDArray

from mazekit import LimitError, Mask, Maze, Route, Solution, Square, count_neighbours, is_thin, printable, reachable
from mazekit_render.palette import Role

Roles = NDArray[np.uint8]
Box = tuple[int, int, int, int]  # left, top, width, height

CELL, LINE = 10, 2  # the sizes of a corridor and of a thin wall, in the drawing's own units
_TRACED_WALL = 2  # squares
_MOST_SQUARES = 2001 * 2001


def check_drawable(maze: Maze, what: str) -> None:
    if maze.walls.size > _MOST_SQUARES:
        raise LimitError(f"{maze.rows} x {maze.cols} squares is too large for {what}; write a .png")


def drawn_walls(maze: Maze) -> Mask:
    """In a traced maze all the page round it is wall too. That is left blank."""
    if not is_traced(maze):
        return maze.walls
    near = ~maze.walls
    for _ in range(_TRACED_WALL):
        near = near | (count_neighbours(near) > 0)
    page = reachable(np.pad(near, 1), (0, 0))[1:-1, 1:-1]
    return maze.walls & ~page


def is_traced(maze: Maze) -> bool:
    return maze.picture is not None and not maze.picture.lattice


def boldness(maze: Maze) -> float:
    """How much larger than usual to draw the route and the ends: a traced corridor is several squares wide."""
    return 2.5 if is_traced(maze) else 1


def title(solution: Solution) -> str:
    """The file's name without its folders, which are nobody else's business."""
    return printable(PurePath(solution.name).name)


def reach(solution: Solution) -> Mask | None:
    """What to shade: all that the start can reach, if a search found no route."""
    maze = solution.maze
    return reachable(maze.walls, maze.start) if solution.solver and not solution.routes and maze.start else None


def roles(solution: Solution, route: Route | None = None) -> Roles:
    """Each square's role. A puzzle shows no trail: that would give its answer away."""
    grid = drawn_walls(solution.maze).astype(np.uint8)
    if (shaded := reach(solution)) is not None:
        grid[shaded] = Role.SEEN
    if route:
        grid[route.mask(solution.maze.shape)] = Role.ROUTE
    return with_ends(grid, solution.maze)


def with_ends(grid: Roles, maze: Maze) -> Roles:
    for goal in maze.goals:
        grid[goal] = Role.GOAL
    if maze.start:
        grid[maze.start] = Role.START
    return grid


def caption(solution: Solution, index: int = 0) -> str:
    """What the search found."""
    if not solution.routes:
        return "No route" if solution.solver else ""
    steps = solution.routes[index].steps
    which = f"Route {index + 1} of {len(solution.routes)}{'+' * solution.more}: " if solution.every else ""
    return f"{which}{steps:,} step{'s' * (steps != 1)}"


@dataclass(frozen=True)
class Layout:
    """Where the rows and the columns of squares begin and end."""

    ys: NDArray[np.int64]
    xs: NDArray[np.int64]

    @classmethod
    def of(cls, maze: Maze, cell: int = CELL, line: int = LINE) -> "Layout":
        sizes = [line if is_thin(maze.walls) else cell, cell]
        ys, xs = (np.r_[0, np.resize(sizes, count).cumsum()] for count in maze.shape)
        return cls(ys, xs)

    @classmethod
    def within(cls, maze: Maze, pixels: int) -> "Layout":
        """In whole pixels, as large as fits; but never less than a pixel a square."""
        side = max(maze.shape)
        if not is_thin(maze.walls):
            return cls.of(maze, min(max(pixels // side, 1), 40))
        period = min(max(pixels // (side // 2 + 1), 2), 48)
        line = max(1, round(period / 7))
        return cls.of(maze, period - line, line)

    @property
    def size(self) -> tuple[int, int]:
        return int(self.xs[-1]), int(self.ys[-1])

    def centres(self, squares: NDArray[np.int64] | list[Square]) -> NDArray[np.float64]:
        rows, cols = np.array(squares).reshape(-1, 2).T
        return np.column_stack([(self.xs[cols] + self.xs[cols + 1]) / 2, (self.ys[rows] + self.ys[rows + 1]) / 2])

    def enlarged(self, grid: Roles) -> Roles:
        return grid.repeat(np.diff(self.ys), axis=0).repeat(np.diff(self.xs), axis=1)

    def boxes(self, squares: Mask) -> list[Box]:
        """Rectangles that cover these squares: the runs along rows and down columns, which overlap at every join."""
        boxes = []
        alone = squares & ~_has_neighbour(squares.T).T
        for grid, across, down, turned in (squares, self.xs, self.ys, False), (squares.T, self.ys, self.xs, True):
            lines, edges = np.nonzero(np.diff(grid, axis=1, prepend=False, append=False))
            lines, first, last = lines[::2], edges[::2], edges[1::2]
            wanted = (last - first > 1) | (alone[lines, first] if not turned else False)
            runs = np.column_stack([across[first], down[lines], across[last] - across[first], np.diff(down)[lines]])
            boxes += [(x, y, w, h) for x, y, w, h in runs[wanted][:, [1, 0, 3, 2] if turned else slice(None)].tolist()]
        return boxes


def _has_neighbour(squares: Mask) -> Mask:
    padded = np.pad(squares, ((0, 0), (1, 1)))
    return padded[:, :-2] | padded[:, 2:]
