"""What there is to draw, for any medium: each square's role, where the squares lie, and a caption."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

import numpy as np
from numpy.typing import NDArray

from mazekit import (
    LimitError,
    Mask,
    Maze,
    Route,
    Solution,
    Square,
    count_neighbours,
    distances,
    find_ends,
    is_thin,
    printable,
    reachable,
)
from mazekit_render.palette import RGB, SHADES, Role

Roles = NDArray[np.uint8]
Box = tuple[int, int, int, int]  # left, top, width, height

CELL, LINE = 10, 2  # the sizes of a corridor and of a thin wall, in the drawing's own units
_TRACED_WALL = 2  # squares
_SOLID = 0.02  # a maze with a larger share of its cells shut is shaped
_MOST_SQUARES = 2001 * 2001


def check_drawable(maze: Maze, what: str) -> None:
    if maze.walls.size > _MOST_SQUARES:
        raise LimitError(f"{maze.rows} x {maze.cols} squares is too large for {what}; write a .png")


def drawn_walls(maze: Maze) -> Mask:
    """In a traced or shaped maze all the page round it is wall too. That is left blank."""
    near = ~maze.walls
    if is_shaped(maze):
        near[::2] = near[:, ::2] = False
        near |= _has_neighbour(near)
        return maze.walls & (near | _has_neighbour(near.T).T)
    if not is_traced(maze):
        return maze.walls
    for _ in range(_TRACED_WALL):
        near = near | (count_neighbours(near) > 0)
    return maze.walls & ~reachable(np.pad(near, 1), (0, 0))[1:-1, 1:-1]


def is_shaped(maze: Maze) -> bool:
    """Whether it has thin walls, but only some of its cells are open, as when it fills a silhouette."""
    if maze.rows % 2 == 0 or maze.cols % 2 == 0 or min(maze.shape) < 3 or not maze.walls[::2, ::2].all():
        return False
    return bool(maze.walls[1::2, 1::2].mean() > _SOLID and not is_traced(maze))


def has_thin_walls(maze: Maze) -> bool:
    return is_thin(maze.walls) or is_shaped(maze)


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
    return reachable(maze.walls, maze.start) if solution.status == "no-route" and maze.start else None


def shading(solution: Solution, by_distance: bool = False) -> Iterator[tuple[tuple[int, ...], Mask]]:
    """Each colour that lies under the route, and its squares."""
    if not by_distance:
        if (reached := reach(solution)) is not None:
            yield RGB[Role.SEEN], reached
        return
    maze = solution.maze if solution.maze.start else find_ends(solution.maze)
    assert maze.start
    steps = distances(maze.walls, maze.start).astype(np.int64)
    bands = steps * len(SHADES) // (steps.max() + 1)
    yield from ((colour, bands == band) for band, colour in enumerate(SHADES) if (bands == band).any())


def roles(solution: Solution) -> Roles:
    """Each square's role, without the route or the ends. A puzzle shows no trail: that would give its answer away."""
    grid = drawn_walls(solution.maze).astype(np.uint8)
    if (shaded := reach(solution)) is not None:
        grid[shaded] = Role.SEEN
    return grid


def path_of(route: Route) -> list[Square]:
    return [(row, col) for row, col in route.squares.tolist()]


def caption(solution: Solution, index: int = 0) -> str:
    """What the search found."""
    if not solution.routes:
        return {"no-route": "No route", "gave-up": "It gave up, though there is a route"}.get(solution.status, "")
    steps = solution.routes[index].steps
    which = f"Route {index + 1} of {len(solution.routes)}{'+' if solution.more else ''}: " if solution.every else ""
    return f"{which}1 step" if steps == 1 else f"{which}{steps:,} steps"


@dataclass(frozen=True)
class Layout:
    """Where the rows and the columns of squares begin and end."""

    ys: NDArray[np.int64]
    xs: NDArray[np.int64]

    @classmethod
    def of(cls, maze: Maze, cell: int = CELL, line: int = LINE) -> "Layout":
        sizes = [line if has_thin_walls(maze) else cell, cell]
        ys, xs = (np.r_[0, np.resize(sizes, count).cumsum()] for count in maze.shape)
        return cls(ys, xs)

    @classmethod
    def within(cls, maze: Maze, pixels: int) -> "Layout":
        """In whole pixels, as large as fits; but never less than a pixel a square."""
        side = max(maze.shape)
        if not has_thin_walls(maze):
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
