"""One self-contained page that plays a search."""

import base64
from collections.abc import Sequence

import numpy as np

from mazekit import Solution, is_thin, printable
from mazekit_render.pages import fill
from mazekit_render.playback import has_stack, steps_of
from mazekit_render.scene import boldness, caption, check_drawable, drawn_walls, title

_KINDS = "enter", "retreat", "found"  # in the order that player.js numbers them


def render(solutions: Sequence[Solution]) -> str:
    (solution,) = solutions
    maze = solution.maze
    check_drawable(maze, "an animation")
    search = {
        "rows": maze.rows,
        "cols": maze.cols,
        "thin": is_thin(maze.walls),
        "boldness": boldness(maze),
        "walls": base64.b64encode(np.packbits(drawn_walls(maze)).tobytes()).decode(),
        "start": maze.start and maze.start[0] * maze.cols + maze.start[1],
        "goals": [row * maze.cols + col for row, col in maze.goals],
        "steps": [3 * int(row * maze.cols + col) + _KINDS.index(kind) for kind, (row, col) in steps_of(solution)],
        "routes": [route.moves for route in solution.routes],
        "captions": [caption(solution, index) for index in range(len(solution.routes) or 1)],
        "stack": bool(solution.solver) and has_stack(solution),
        "every": solution.every,
    }
    return fill("player.html", name=title(solution) or "Maze", solver=printable(solution.solver), search=search)
