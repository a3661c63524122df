"""Squares that a reader could not settle. An answer stands only if it is the same whichever way they go."""

from dataclasses import replace

import numpy as np

from mazekit.errors import FormatError
from mazekit.model.flood import shortest
from mazekit.model.maze import Maze
from mazekit.model.route import Route
from mazekit.model.squares import Square, spell


def refuse_doubts(maze: Maze) -> None:
    """For whatever needs every square."""
    if maze.doubts:
        raise _refusal(maze, list(maze.doubts))


def without_doubts(maze: Maze) -> Maze:
    """A maze with ends, with its doubtful squares shut. Raises FormatError if that changes its shortest route."""
    if not maze.doubts:
        return maze
    if maze.picture and not maze.picture.lattice:  # a traced route may slip past them, through more of the same stroke
        raise _refusal(maze, list(maze.doubts))
    doubtful = np.zeros(maze.shape, bool)
    doubtful[tuple(np.array(maze.doubts).T)] = True
    if at_ends := [end for end in (maze.start, *maze.goals) if end and doubtful[end]]:
        raise _refusal(maze, at_ends)
    shut = replace(maze, walls=maze.walls | doubtful, doubts=())
    boldest, safest = shortest(replace(maze, walls=maze.walls & ~doubtful)), shortest(shut)
    if boldest and (safest is None or safest.steps > boldest.steps):
        raise _refusal(maze, [(row, col) for row, col in boldest.squares.tolist() if doubtful[row, col]])
    return shut


def _refusal(maze: Maze, squares: list[Square]) -> FormatError:
    others = f" and {len(squares) - 1} more {'place' if len(squares) == 2 else 'places'}" if squares[1:] else ""
    if maze.picture is None:
        return FormatError(f"cannot tell wall from floor at {spell(squares[0])}{others}")
    pixel = "{:.0f},{:.0f}".format(*maze.picture.polyline(Route(squares[0], ""))[0].clip(0))
    advice = f"see --explain seen.png, and give --wall-px {pixel} or --floor-px {pixel}"
    return FormatError(f"cannot tell wall from floor at pixel {pixel}{others}; {advice}")
