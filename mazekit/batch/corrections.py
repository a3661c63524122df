"""What the user says of a maze, over what its file says."""

from typing import NamedTuple

from mazekit.model.maze import Maze
from mazekit.model.squares import Square


class Corrections(NamedTuple):
    start: Square | None = None
    goals: tuple[Square, ...] = ()
    walls: tuple[Square, ...] = ()
    floors: tuple[Square, ...] = ()

    def made_to(self, maze: Maze) -> Maze:
        return maze.with_squares(self.walls, self.floors).with_given_ends(self.start, self.goals)


NONE = Corrections()
