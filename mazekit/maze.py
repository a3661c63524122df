"""Maze and Route: plain immutable values. Squares are (row, col), counted from 0."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import EndsError, MazeError

Square = tuple[int, int]
Mask = NDArray[np.bool_]

MOVES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
_CHUNK = 1 << 16  # moves expanded at a time, so that a giant route needs no giant array


def spell(square: Square) -> str:
    """A square as people are shown it: `row,col`, counted from 1."""
    return f"{square[0] + 1},{square[1] + 1}"


def squares_of(mask: Mask) -> tuple[Square, ...]:
    """The true squares of a mask, in reading order."""
    return tuple(divmod(index, mask.shape[1]) for index in np.flatnonzero(mask).tolist())


def _per_move(moves: str, values: Iterable[int]) -> NDArray[np.int64]:
    table = np.zeros(128, np.int64)
    table[[ord(move) for move in MOVES]] = list(values)
    return table.take(np.frombuffer(moves.encode(), np.uint8))


@dataclass(frozen=True)
class Route:
    """A start and its moves, each one of `UDLR`. It includes both ends.

    >>> route = Route((0, 0), "RRD")
    >>> route.steps, route.end
    (3, (1, 2))
    """

    start: Square
    moves: str

    def __post_init__(self) -> None:
        if self.moves.encode(errors="replace").translate(None, b"UDLR"):
            raise MazeError("a route's moves are the letters U, D, L and R")

    @property
    def steps(self) -> int:
        return len(self.moves)

    @property
    def end(self) -> Square:
        letters = np.frombuffer(self.moves.encode(), np.uint8)
        up, down, left, right = (int(np.count_nonzero(letters == ord(move))) for move in MOVES)
        return self.start[0] + down - up, self.start[1] + right - left

    @property
    def squares(self) -> NDArray[np.int64]:
        """Every square in order, as an array of (row, col)."""
        moves = np.column_stack([_per_move(self.moves, axis) for axis in zip(*MOVES.values(), strict=True)])
        return np.vstack([self.start, moves]).cumsum(axis=0)

    @property
    def corners(self) -> NDArray[np.int64]:
        """The ends and the squares where it turns: enough to draw it."""
        letters = np.frombuffer(self.moves.encode(), np.uint8)
        return self.squares[np.r_[0, np.flatnonzero(np.diff(letters)) + 1, self.steps]]

    def mask(self, shape: tuple[int, int]) -> Mask:
        """Its squares, marked on a grid of this shape."""
        mask = np.zeros(shape, bool)
        flat, at = mask.reshape(-1), self.start[0] * shape[1] + self.start[1]
        flat[at] = True
        for first in range(0, self.steps, _CHUNK):
            visited = at + _per_move(self.moves[first : first + _CHUNK], (-shape[1], shape[1], -1, 1)).cumsum()
            flat[visited] = True
            at = visited[-1]
        return mask


class Picture(Protocol):
    """The picture that a maze was read from. Pixels are (x, y) from 0, as a viewer shows them."""

    @property
    def lattice(self) -> bool:
        """Whether the walls lie on a square grid. If not, the maze was traced."""

    @property
    def plain(self) -> bool:
        """Whether it is one pixel a square and holds nothing that the maze does not."""

    @property
    def corridor(self) -> float:
        """The usual width of a corridor, in pixels."""

    def pixels(self) -> NDArray[np.uint8]:
        """The picture as an RGB array."""

    def polyline(self, route: Route) -> NDArray[np.float64]:
        """A route as (x, y) points down the middle of the corridors."""

    def cover(self, squares: Mask) -> Mask:
        """The pixels that these squares cover."""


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
    ends_doubt: str = field(default="", kw_only=True)  # why missing ends must not be taken from the border's gaps
    ends_from: str = field(default="", kw_only=True)  # what in a picture showed the ends, such as "words" or "gaps"
    direction_guessed: bool = field(default=False, kw_only=True)  # nothing there said which end is the start
    doubts: tuple[Square, ...] = field(default=(), kw_only=True)  # squares of a picture that may be wall or floor
    format: str = field(default="", kw_only=True)  # the reader that read it
    roles: str = field(default="", kw_only=True)  # what its file's symbols were taken for, as --legend spells it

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

    def with_route(self, route: Route | None) -> "Maze":
        """This maze with a route as its trail, and with the route's ends where it has none."""
        if route is None:
            return replace(self, trail=None)
        ended = self.with_ends(route.start, self.goals or [route.end])
        return replace(ended, trail=_seal(route.mask(self.shape)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        return (self.start, self.goals) == (other.start, other.goals) and np.array_equal(self.walls, other.walls)

    def __hash__(self) -> int:
        return hash((self.shape, self.start, self.goals))

    def __repr__(self) -> str:
        goals = f"{len(self.goals)} goal{'s' * (len(self.goals) != 1)}"
        return f"<Maze {self.rows} x {self.cols}, start {self.start}, {goals}>"

    def _repr_png_(self) -> bytes:
        """How a notebook shows a maze."""
        from mazekit.writing import encode  # which imports this module

        return encode(self, "png")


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
