"""A maze that one way of looking gave, and how far it is to be believed."""

from dataclasses import dataclass
from functools import cached_property
from math import log

import numpy as np

from mazekit import Maze, find_ends, gaps, shortest_route
from mazekit_picture import trust
from mazekit_picture.answers import sources
from mazekit_picture.arrays import outermost
from mazekit_picture.colours import COLOURFUL, apart
from mazekit_picture.geometry import Geometry
from mazekit_picture.lattice.perfect import is_perfect
from mazekit_picture.lattice.sampler import Reading
from mazekit_picture.see.sight import Sight

_CONVINCING = 4  # the rank of a reading that needs no second opinion


@dataclass(frozen=True)
class Found:
    sight: Sight
    reading: Reading
    maze: Maze
    walled_ends: float = 0  # how many of the marks, and of the pixels that the user pointed at, lie on wall
    at_odds: float = 0  # the share of its squares that the network first saw otherwise
    is_maze: bool = True

    @cached_property
    def belief(self) -> float:
        """The log of the odds that every sure square is right. docs/pictures.md says how the weights were fitted."""
        walls = self.maze.walls
        openings = len(gaps(walls)) if trust.is_walled(walls) else 0
        gaps_cost = 1.5 if openings == 1 and self.maze.ends_from else 2.8  # as a lone gap may lead to a goal within
        is_exact = self.sight.palette.is_drawing and trust.is_walled(walls)  # so no stain or stray mark has cut it
        is_page = walls.mean() > 0.5 and trust.wide_share(walls) > 0.85  # round a drawn route, or a few strokes
        shows_ends = self.maze.ends_from or self.reading.marks.sum() > 1
        ring_cost = 4.6 if self.sight.palette.is_thick and not shows_ends else 2.6  # as a negative has no gaps
        is_lettered = sources(self.maze) <= {"letters", "words"}  # which stand on the floor
        most_at_odds = 0.25 if self.maze.ends_from else 1  # as a sound negative differs everywhere
        at_odds = 0 if is_lettered else min(self.at_odds, most_at_odds)
        gains = (
            6.8 * trust.joined_share(walls),
            3.5 * trust.closure(walls),
            4.3 * min(self.reading.lead, 0.6),
            1.5 if is_perfect(walls) or is_perfect(np.pad(walls, 1, constant_values=True)) else 0,
        )
        costs = (
            3.3 * self.walled_ends,
            0 if openings in (0, 2) else gaps_cost,
            ring_cost if trust.is_ringed(walls) or trust.is_walled_in(~(walls | self.reading.marks)) else 0,
            1.5 if not is_exact and self._is_cut else 0,
            8 if self.sight.is_by_colour and is_page else 0,
            1.1 if self.sight.palette.contrast.sum() > 0 else 0,  # as walls are more often dark
            0.9 * log(np.clip(walls.size, 200, 2500)),
            0.6 * log(1 + len(self.maze.doubts)),
            0.5 * log(0.02 + at_odds),
        )
        return sum(gains) - sum(costs) - 4.85

    @property
    def _is_cut(self) -> bool:
        """Whether no route joins its ends, as a misreading more often brings about than a maze's maker does."""
        if not self.maze.ends_from or self.maze.doubts:
            return False
        return shortest_route(find_ends(self.maze)) is None

    @property
    def rank(self) -> float:
        """Of two that are about as likely, one with ends and no doubts is of more use."""
        return self.belief + (1 if self.maze.ends_from else 0) - (0.5 if self.maze.doubts else 0)

    @property
    def is_convincing(self) -> bool:
        return bool(self.maze.ends_from) and not self.maze.doubts and self.rank > _CONVINCING

    def confirms(self, earlier: "Found") -> bool:
        """Whether two looks give the same thin walls and ends, with no doubt, so that a third can add nothing."""
        is_whole = bool(self.maze.ends_from) and not (self.maze.doubts or earlier.maze.doubts)
        return is_whole and not self.sight.palette.is_thick and self.maze == earlier.maze

    @property
    def has_outer_wall(self) -> bool:
        """One that has the colour of the other walls, as the page has not."""
        walls, picture = self.maze.walls, self.maze.picture
        assert isinstance(picture, Geometry)
        inner = walls & ~outermost(walls.shape)
        if not (trust.is_walled(walls) and inner.any()):
            return False
        places = (picture.centres(np.argwhere(each)) for each in (walls & ~inner, inner))
        outer_colour, inner_colour = (np.median(self.sight.at(self.sight.pixels, each), axis=0) for each in places)
        return bool(apart(outer_colour, inner_colour) < 5 * COLOURFUL)
