"""Walks an answer's moves through a maze."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from mazekit.errors import MazeError
from mazekit.grading.grade import Code, Grade, passed, unanswered
from mazekit.grading.words import Run, UnparsedError, runs_in, says_no_route, squares_in
from mazekit.model.cells import cell_square, is_thin
from mazekit.model.maze import Maze
from mazekit.model.route import Route
from mazekit.model.squares import MOVES, Square, spell

Moves = str | Route | Iterable[str] | Iterable[Square]
Unit = Literal["square", "cell"]

_LETTERS = {step: move for move, step in MOVES.items()}


class Walk(NamedTuple):
    grade: Grade
    route: Route | None = None  # the legal part


def walk(maze: Maze, starts: Sequence[Square], moves: Moves, unit: Unit = "square") -> Walk:
    """`starts` are the squares where it may begin, if that is more than the maze's own start."""
    assert maze.start is not None
    if unit == "cell" and not is_thin(maze.walls):
        raise MazeError("this maze's walls are not thin lines between cells, so a move cannot be a cell")
    starts = [maze.start, *starts]
    if isinstance(moves, Route):
        return _from(maze, moves.start, map(Run, moves.moves)) if moves.start in starts else _astray(maze, moves.start)
    if not isinstance(moves, str):
        moves = list(moves)  # type: ignore[assignment]
        if squares := _as_squares(moves):
            return _along(maze, starts, squares, unit)
        moves = ",".join(map(str, moves))
    try:
        if squares := squares_in(moves):
            return _along(maze, starts, _from_zero(squares, starts, maze, unit), unit)
        runs = runs_in(moves)
    except UnparsedError as fault:
        if says_no_route(moves):
            return Walk(unanswered(maze, "it says that there is no route, but there is one"))
        return Walk(Grade(f"cannot read the moves: {fault}", code="unparsed"))
    if not runs and maze.start not in maze.goals:
        return Walk(unanswered(maze, "there are no moves"))
    return _in_cells(maze, runs) if unit == "cell" else _from(maze, maze.start, runs)


def _as_squares(items: Iterable[Any]) -> list[Square]:
    with suppress(TypeError, ValueError):
        return [(operator.index(row), operator.index(col)) for row, col in items]
    return []


def _from_zero(squares: list[Square], starts: list[Square], maze: Maze, unit: Unit) -> list[Square]:
    """Written squares count from 1, unless the first is the start counted from 0."""
    first = cell_square(*squares[0]) if unit == "cell" else squares[0]
    from_one = (first[0] - 2, first[1] - 2) if unit == "cell" else (first[0] - 1, first[1] - 1)
    firsts = [_cell_by(maze, start) for start in starts] if unit == "cell" else starts
    return squares if first in firsts and from_one not in firsts else [(row - 1, col - 1) for row, col in squares]


def _along(maze: Maze, starts: list[Square], squares: list[Square], unit: Unit) -> Walk:
    """The start may be left out."""
    start = next((each for each in starts if each == squares[0] and unit == "square"), starts[0])
    first = start if unit == "square" else (_cell_by(maze, start)[0] // 2, _cell_by(maze, start)[1] // 2)
    has_start = squares[0] == first
    squares = squares if has_start else [first, *squares]
    runs = []
    for here, there in pairwise(squares):
        if move := _LETTERS.get((there[0] - here[0], there[1] - here[1])):
            runs.append(Run(move))
            continue
        so_far = _in_cells(maze, runs, may_enter=False) if unit == "cell" else _from(maze, start, runs)
        if so_far.grade.code in ("wall", "outside"):
            return so_far
        assert so_far.route
        fault = f"it jumps from {spell(here)} to {spell(there)}"
        return _failed(so_far.route, "jump", fault) if runs or has_start else _astray(maze, there)
    return _in_cells(maze, runs, may_enter=False) if unit == "cell" else _from(maze, start, runs)


def _astray(maze: Maze, first: Square) -> Walk:
    assert maze.start
    return _failed(Route(maze.start, ""), "wrong-start", f"it begins at {spell(first)}, not at {spell(maze.start)}")


def _failed(legal: Route, code: Code, fault: str, at: Square | None = None) -> Walk:
    return Walk(Grade(fault, code=code, at=at or legal.end, legal=legal.steps, reached=legal.end), legal)


def _each_move(runs: Iterable[Run]) -> Iterator[str]:
    return (move for move, times in runs for _ in range(times))


def _from(maze: Maze, start: Square, runs: Iterable[Run], stride: int = 1, lead: str = "") -> Walk:
    """Each move is `stride` steps, but ends at a goal. `lead` is walked first, and is none of the answer's."""
    (rows, cols), goals, made = maze.shape, set(maze.goals), list(lead)
    here = Route(start, lead).end
    for number, move in enumerate(_each_move(runs), 1):
        origin = here
        for _ in range(stride):
            here = here[0] + MOVES[move][0], here[1] + MOVES[move][1]
            is_inside = 0 <= here[0] < rows and 0 <= here[1] < cols
            if not is_inside or maze.walls[here]:
                legal, said = Route(start, "".join(made)), f"move {number} ({move}) from {spell(origin)}"
                if is_inside:
                    return _failed(legal, "wall", f"{said} hits a wall at {spell(here)}", here)
                return _failed(legal, "outside", f"{said} leaves the maze")
            made.append(move)
            if here in goals:
                break
    route = Route(start, "".join(made))
    if stride > 1 and here not in goals:
        route = _on_to_gap(maze, route)
    if route.end in goals:
        return Walk(passed(maze, route.steps), route)
    return _failed(route, "unfinished", f"the moves end at {spell(here)}, which is no goal")


def _in_cells(maze: Maze, runs: list[Run], may_enter: bool = True) -> Walk:
    """Where an end is a gap, the move through it may be given or not."""
    assert maze.start
    lead = Route.through(list(dict.fromkeys([maze.start, _cell_by(maze, maze.start)]))).moves
    readings = [runs]
    if may_enter and runs and runs[0].move == lead and runs[0].times:
        readings.append([Run(lead, runs[0].times - 1), *runs[1:]])
    walks = [_from(maze, maze.start, each, stride=2, lead=lead) for each in readings]
    return max(walks, key=lambda each: (each.grade.valid, each.grade.shortest, each.grade.legal))


def _cell_by(maze: Maze, square: Square) -> Square:
    """The square itself if it is a cell; for a gap, the cell inside it."""
    return square if square[0] % 2 and square[1] % 2 else maze.neighbours(square)[0]


def _on_to_gap(maze: Maze, route: Route) -> Route:
    gaps = [square for square in maze.neighbours(route.end) if square in maze.goals]
    return Route(route.start, route.moves + Route.through([route.end, gaps[0]]).moves) if gaps else route
