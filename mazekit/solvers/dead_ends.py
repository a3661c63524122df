"""Dead-end filling: shuts every dead end, and each that this makes, until only routes and loops are left."""

from collections import deque
from dataclasses import replace

from mazekit.model.flood import shortest
from mazekit.model.maze import Maze
from mazekit.model.measures import count_neighbours
from mazekit.model.route import Route
from mazekit.model.solution import OnStep
from mazekit.model.squares import squares_of


def fill_dead_ends(maze: Maze, on_step: OnStep | None = None) -> Route | None:
    """In a perfect maze only the route is left. Where there are loops, a search of what is left chooses one."""
    filled, ways_out, ends = maze.walls.copy(), count_neighbours(~maze.walls), {maze.start, *maze.goals}
    dead = deque(square for square in squares_of(~filled & (ways_out <= 1)) if square not in ends)
    while dead:
        filled[here := dead.popleft()] = True
        if on_step:
            on_step("retreat", here)
        for there in maze.neighbours(here):
            ways_out[there] -= 1
            if ways_out[there] == 1 and there not in ends and not filled[there]:
                dead.append(there)
    return shortest(replace(maze, walls=filled), on_step)
