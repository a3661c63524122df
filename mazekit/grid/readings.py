"""One way to read a grid, and what its structure says for it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mazekit.errors import EndsError, FormatError
from mazekit.grid.blocks import Block
from mazekit.grid.legends import Legend
from mazekit.model.cells import is_thin
from mazekit.model.ends import find_ends
from mazekit.model.flood import reachable, shortest
from mazekit.model.maze import Maze
from mazekit.model.measures import count_neighbours
from mazekit.model.squares import Mask, Square

FRAMED, MOSTLY, HALF = 0.85, 0.75, 0.5  # shares of the border, or of the floor
_WHOLE = 0.9  # of the floor: the rest may be sealed pockets
_WINDING = 0.45  # of the squares inside the border; a maze with thin walls has over half
_FEWEST_POSTS = 6  # that make a pattern
_SMALLEST_WINDING = 24  # squares inside the border


@dataclass(frozen=True)
class Reading:
    """Each fact is worked out when it is first asked for, as most grids need few."""

    block: Block
    legend: Legend

    def walled(self, symbols: str) -> "Reading":
        """The reading where these symbols are the walls, and the old walls are floor."""
        floor = "".join(symbol for symbol in self.legend.floor + self.legend.wall if symbol not in symbols)
        return Reading(self.block, replace(self.legend, wall=symbols, floor=floor))

    @cached_property
    def maze(self) -> Maze:
        return self.legend.read(self.block, "grid")

    @property
    def marks(self) -> list[Square]:
        """The ends that the grid itself shows, with the start first."""
        return [end for end in (self.maze.start, *self.maze.goals) if end]

    @property
    def is_marked(self) -> bool:
        return bool(self.maze.start and self.maze.goals)

    @property
    def has_one_mark(self) -> bool:
        return bool(self.marks) and not self.is_marked

    @property
    def has_corner_mark(self) -> bool:
        """No maze with an outer wall has an end there."""
        rows, cols = self.block.shape
        return any(row in (0, rows - 1) and col in (0, cols - 1) for row, col in self.marks)

    @property
    def is_walled_in(self) -> bool:
        return self.frame >= FRAMED and not self.has_corner_mark

    @cached_property
    def ended(self) -> Maze | None:
        """The maze with its ends, if its marks or its gaps give them."""
        with suppress(EndsError):
            return find_ends(self.maze)
        return None

    @cached_property
    def steps(self) -> int | None:
        """Of a shortest route, if there are ends and a route."""
        route = shortest(self.ended) if self.ended else None
        return route.steps if route else None

    @property
    def is_joined(self) -> bool:
        return self.steps is not None

    @cached_property
    def openings(self) -> int:
        """The border squares that are neither wall nor a marked end."""
        return int((~outer_ring(self.maze.walls)).sum()) - sum(map(self.block.is_on_border, self.marks))

    @property
    def frame(self) -> float:
        """The share of the border that is closed."""
        return 1 - self.openings / len(outer_ring(self.maze.walls))

    @property
    def is_thin(self) -> bool:
        """Whether the walls hold every post of at least 2 x 2 cells."""
        return min(self.block.shape) > 3 and is_thin(self.maze.walls)

    def _posts_and_cells(self, first: int) -> tuple[Mask, Mask]:
        """Every second square of every second row, from this one; and the squares diagonally between those."""
        return self.maze.walls[first::2, first::2], self.maze.walls[1 - first :: 2, 1 - first :: 2]

    def fits_the_posts(self, first: int) -> bool:
        """Whether every post is a wall and every cell floor. In a small grid that may be chance."""
        posts, cells = self._posts_and_cells(first)
        return min(cells.shape) > 1 and bool(posts.all()) and not cells.any()

    def holds_the_posts(self, first: int) -> bool:
        """Whether every post is a wall and most cells are floor, and there are too many for chance."""
        posts, cells = self._posts_and_cells(first)
        return min(posts.size, cells.size) >= _FEWEST_POSTS and bool(posts.all()) and cells.mean() <= 1 - MOSTLY

    def has_marks_in_place(self, first: int) -> bool:
        """Whether each mark is in a cell or, where the posts begin in an outer wall, at a door in that."""
        doors = [end for end in self.marks if first == 0 and self.block.is_on_border(end)]
        return all(row % 2 != first and col % 2 != first for row, col in set(self.marks) - set(doors))

    @property
    def _inside(self) -> int:
        return (len(self.block.rows) - 2) * (self.block.width - 2)

    @property
    def has_corridors(self) -> bool:
        """Whether there is as much floor inside the border as a maze of corridors has."""
        trail = sum(self.block.counts[symbol] for symbol in self.legend.trail)
        floor = self._inside - int(np.count_nonzero(self.maze.walls[1:-1, 1:-1])) - trail
        return floor >= _WINDING * self._inside

    @property
    def is_winding(self) -> bool:
        """Whether it has thin walls, or corridors and is too large to have them by chance."""
        is_large = self._inside >= _SMALLEST_WINDING and min(self.block.shape) > 4
        return self.is_thin or (is_large and self.has_corridors)

    @property
    def box(self) -> tuple[slice, slice]:
        """The least rectangle that holds every wall."""
        rows, cols = (np.flatnonzero(self.maze.walls.any(axis)) for axis in (1, 0))
        return np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]

    @property
    def is_boxed(self) -> bool:
        """Whether the walls are those of a thin-walled maze with no way in or out."""
        inside = self.maze.walls[self.box]
        return min(inside.shape) > 2 and bool(outer_ring(inside).all()) and is_thin(inside)

    @cached_property
    def _main_piece(self) -> Mask:
        """The floor that joins the start, or else a square in the middle."""
        return _piece(self.maze.walls, self.maze.start)

    @cached_property
    def reach(self) -> float:
        """The share of the floor that is in the main piece."""
        floor = self.maze.walls.size - int(np.count_nonzero(self.maze.walls))
        return int(np.count_nonzero(self._main_piece)) / floor if floor else 0

    @property
    def is_whole(self) -> bool:
        return self.reach >= _WHOLE

    @property
    def is_sound(self) -> bool:
        """Whether the floor is in one piece, and joins any marked ends."""
        return self.is_whole and (self.is_joined or not self.is_marked)

    @property
    def is_shattered(self) -> bool:
        """Whether the floor is in three pieces or more. A maze that merely has no route is in two."""
        beyond = self.maze.walls | self._main_piece
        return not self.is_whole and not (beyond | _piece(beyond, None)).all()

    def is_route(self, symbols: str) -> bool:
        """Whether these symbols join the ends in a line, which may touch itself but has no loose tip."""
        if self.ended is None:
            return False
        trail = self.block.mask(symbols)
        ends = np.zeros_like(trail)
        ends[tuple(np.transpose([self.ended.start, *self.ended.goals]))] = True
        if (trail & ~ends & (count_neighbours(trail | ends) < 2)).any():
            return False
        route = shortest(replace(self.ended, walls=~(trail | ends)))
        return route is not None and route.steps > 1

    @property
    def outcome(self) -> str:
        if self.ended is None:
            return "no ends"
        return "no route" if self.steps is None else f"{self.steps} steps"


def ambiguity(doubt: str, *readings: Reading) -> FormatError:
    """The refusal that shows each reading, and the option that chooses it."""
    choices = " or ".join(f"--legend {each.legend.spell(each.block)} ({each.outcome})" for each in readings)
    return FormatError(f"cannot tell {doubt}; give {choices}")


def outer_ring(mask: Mask) -> Mask:
    if min(mask.shape) < 3:
        return mask.reshape(-1)
    return np.concatenate([mask[0], mask[-1], mask[1:-1, 0], mask[1:-1, -1]])


def _piece(walls: Mask, square: Square | None) -> Mask:
    open_rows = np.flatnonzero(~walls.all(axis=1))
    if not len(open_rows):
        return np.zeros_like(walls)
    row = int(open_rows[len(open_rows) // 2])
    open_cols = np.flatnonzero(~walls[row])
    return reachable(walls, square or (row, int(open_cols[len(open_cols) // 2])))
