"""Ends that a file gives as pairs of numbers, without saying in what order, or whether they count from 0 or 1."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from mazekit import EndsError, FormatError, Maze, Square, cell_square, spell


class Counting(NamedTuple):
    row_first: bool
    origin: int

    def square(self, point: Square, in_cells: bool) -> Square:
        row, col = point if self.row_first else point[::-1]
        row, col = row - self.origin, col - self.origin
        return cell_square(row, col) if in_cells else (row, col)


ROW_FIRST, COLUMN_FIRST = Counting(row_first=True, origin=0), Counting(row_first=False, origin=0)
FROM_ZERO = ROW_FIRST, COLUMN_FIRST
FROM_ONE = tuple(counting._replace(origin=1) for counting in FROM_ZERO)


def place(
    maze: Maze,
    start: Square | None,
    goal: Square | None,
    likeliest_first: Iterable[Iterable[Counting]],
    in_cells: bool = False,
) -> Maze:
    """Put the ends on a maze, by the first group of countings in which any lands on floor. Those that do must agree."""

    def sound(countings: Iterable[Counting]) -> list[Maze]:
        mazes = []
        for counting in countings:
            first, last = (counting.square(point, in_cells) if point else None for point in (start, goal))
            with suppress(EndsError):
                mazes.append(maze.with_ends(first, [last] if last else []))
        return list(dict.fromkeys(mazes))

    match next(filter(None, map(sound, likeliest_first)), []):
        case []:
            raise FormatError("the start or the goal that the file gives is a wall or outside, however it is counted")
        case [ended]:
            return ended
        case several:
            meanings = ", or ".join(" to ".join(map(spell, filter(None, (m.start, *m.goals[:1])))) for m in several)
            return replace(maze, ends_doubt=f"the file does not say how its points count, and they may mean {meanings}")
