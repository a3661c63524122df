"""The maze: a plain immutable value."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import numpy as np

from mazekit.errors import EndsError, MazeError
from mazekit.model.picture import Page, Picture
from mazekit.model.route import Route
from mazekit.model.squares import MOVES, Mask, Square, spell, squares_of


@dataclass(frozen=True, eq=False)
class Maze:
    """A grid of wall and floor squares, with its ends where they are known.

    Two mazes are equal when their walls, start and goals are.

    >>> Maze(np.array([[0, 1], [0, 0]]), start=(0, 0), goals=((1, 1),))
    <Maze 2 x 2, start (0, 0), 1 goal>
    """

    walls: Mask
    start: Square | None = None
    goals: tuple[Square, ...] = ()
    trail: Mask | None = None  # the floor squares that the file showed as a route
    picture: Picture | None = field(default=None, kw_only=True)
    page: Page | None = field(default=None, kw_only=True)
    key: Mask | None = field(default=None, kw_only=True)  # an answer on another page, or on a traced picture
    ends_doubt: str = field(default="", kw_only=True)  # why missing ends must not be taken from the border's gaps
    ends_from: str = field(default="", kw_only=True)  # what in a picture showed the ends, such as "words" or "gaps"
    direction_guessed: bool = field(default=False, kw_only=True)  # nothing there said which end is the start
    doubts: tuple[Square, ...] = field(default=(), kw_only=True)  # squares of a picture that may be wall or floor
    format: str = field(default="", kw_only=True)  # the reader that read it
    roles: str = field(default="", kw_only=True)  # what its file's symbols were taken for, as --legend spells it

    _repr_png_: ClassVar[Callable[["Maze"], bytes]]  # for notebooks; it needs a plugin, so writing.py supplies it

    def __post_init__(self) -> None:
        walls = _frozen(self.walls)
        if walls.ndim != 2 or not walls.size:
            raise MazeError(f"walls must be a 2-D array with at least one square, not one of shape {walls.shape}")
        trail = None if self.trail is None else _frozen(self.trail)
        if trail is not None and trail.shape != walls.shape:
            raise MazeError(f"the trail has shape {trail.shape}, but the walls have {walls.shape}")
        object.__setattr__(self, "walls", walls)
        object.__setattr__(self, "trail", trail if trail is not None and trail.any() else None)
        object.__setattr__(self, "start", None if self.start is None else self._floor(self.start, "start"))
        object.__setattr__(self, "goals", tuple(sorted({self._floor(goal, "goal") for goal in self.goals})))

    def _floor(self, square: Square, role: str) -> Square:
        try:
            row, col = map(operator.index, square)
        except (TypeError, ValueError):
            raise EndsError(f"a {role} is a (row, col) pair of whole numbers, not {square!r}") from None
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            raise EndsError(f"the {role} {spell((row, col))} is outside the {self.rows} x {self.cols} maze")
        if self.walls[row, col]:
            raise EndsError(f"the {role} {spell((row, col))} is a wall; squares count from 1,1 at the top left")
        return row, col

    @property
    def rows(self) -> int:
        return int(self.walls.shape[0])

    @property
    def cols(self) -> int:
        return int(self.walls.shape[1])

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    def with_ends(self, start: Square | None = None, goals: Iterable[Square] = ()) -> "Maze":
        """This maze with the given ends in place of its own."""
        return replace(self, start=self.start if start is None else start, goals=tuple(goals) or self.goals)

    def with_given_ends(self, start: Square | None, goals: Iterable[Square]) -> "Maze":
        """The same, where a user gave them, which a picture's `ends_from` then says."""
        ended = self.with_ends(start, goals := tuple(goals))
        if not (self.picture and (start or goals)):
            return ended
        source = (
            "options" if start and goals else f"options and {self.ends_from.removeprefix('options and ') or 'marks'}"
        )
        return replace(ended, ends_from=source, direction_guessed=False)

    def with_squares(self, walls: Iterable[Square] = (), floors: Iterable[Square] = ()) -> "Maze":
        """This maze with some squares corrected, which are then in no doubt. An end that is walled up is lost."""
        settled = dict.fromkeys(floors, False) | dict.fromkeys(walls, True)
        if not settled:
            return self
        grid = self.walls.copy()
        for (row, col), is_wall in settled.items():
            if not (0 <= row < self.rows and 0 <= col < self.cols):
                raise MazeError(f"the square {spell((row, col))} is outside the {self.rows} x {self.cols} maze")
            grid[row, col] = is_wall
        return replace(
            self,
            walls=_seal(grid),
            start=None if self.start and grid[self.start] else self.start,
            goals=tuple(goal for goal in self.goals if not grid[goal]),
            trail=None if self.trail is None else self.trail & ~grid,
            doubts=tuple(square for square in self.doubts if square not in settled),
        )

    def with_route(self, route: Route | None) -> "Maze":
        """This maze with a route as its trail, and with the route's ends where it has none."""
        if route is None:
            return replace(self, trail=None)
        trail = _seal(route.mask(self.shape))
        return replace(self.with_ends(route.start, self.goals or [route.end]), trail=trail)

    def neighbours(self, square: Square) -> list[Square]:
        """The floor squares above, below, left and right of a square."""
        rows, cols = self.walls.shape
        beside = ((square[0] + down, square[1] + right) for down, right in MOVES.values())
        return [(row, col) for row, col in beside if 0 <= row < rows and 0 <= col < cols and not self.walls[row, col]]

    def graph(self) -> dict[Square, list[Square]]:
        """Each floor square with its neighbours, which is a form that `networkx.Graph` takes."""
        return {square: self.neighbours(square) for square in squares_of(~self.walls)}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        has_same_ends = (self.start, self.goals) == (other.start, other.goals)
        return has_same_ends and (self.walls is other.walls or np.array_equal(self.walls, other.walls))

    def __hash__(self) -> int:
        return hash((self.shape, self.start, self.goals))

    def __repr__(self) -> str:
        goals = f"{len(self.goals)} goal{'s' * (len(self.goals) != 1)}"
        return f"<Maze {self.rows} x {self.cols}, start {self.start}, {goals}>"

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Pickling and copying make an array writable again."""
        vars(self).update(
            {name: _seal(value) if isinstance(value, np.ndarray) else value for name, value in state.items()}
        )


def as_maze(given: object) -> Maze:
    """For a verb's argument, which is easily given a path."""
    if not isinstance(given, Maze):
        raise TypeError(f"a Maze is needed, not {type(given).__name__}; mazekit.read gives one")
    return given


def _seal(mask: Mask) -> Mask:
    mask.flags.writeable = False
    return mask


def _frozen(values: Mask) -> Mask:
    """A read-only bool array. One that already is, and owns its data, is shared: a giant maze is never copied."""
    if isinstance(values, np.ndarray) and values.dtype == bool and values.flags.owndata and not values.flags.writeable:
        return values
    try:
        array = np.asarray(values)
    except ValueError:
        raise MazeError("the rows of a maze must all have the same length") from None
    if array.dtype != bool and (array.dtype.kind not in "iuf" or len(np.unique(array[array != 0])) > 1):
        raise MazeError("walls are true or false, or 1 and 0; give the start and the goals as squares")
    return _seal(np.array(array, bool, order="C"))
