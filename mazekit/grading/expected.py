"""Whether legal answers are the very routes that a solver gives."""

from collections import Counter
from dataclasses import replace

from mazekit.errors import MazeError, count
from mazekit.grading.answers import Marked
from mazekit.grading.grade import Grade
from mazekit.model.maze import Maze
from mazekit.model.route import Route
from mazekit.model.squares import Mask, Square, spell, squares_of

_SHOWN_MOVES = 60


def unexpected(answer: Marked, grade: Grade) -> Marked:
    """For a legal route that is not the one expected."""
    legal = {"steps": answer.grade.steps, "best": answer.grade.best, "legal": answer.grade.steps or 0}
    return answer._replace(grade=replace(grade, **legal))  # type: ignore[arg-type]


def _inner(maze: Maze, marks: Mask) -> frozenset[Square]:
    """Without the ends, which a trail may or may not include."""
    return frozenset(squares_of(marks)) - {maze.start, *maze.goals}


def _squares(answer: Marked) -> frozenset[Square]:
    marks = answer.route.mask(answer.maze.shape) if answer.route else answer.marks
    return frozenset() if marks is None else _inner(answer.maze, marks)


def against_one(answer: Marked, expected: list[Route], solver: str) -> Marked:
    if not expected:
        raise MazeError(f"the {solver} solver gives up on this maze, so it has no route to expect")
    route, given = expected[0], _squares(answer)
    wanted = _inner(answer.maze, route.mask(answer.maze.shape))
    if given == wanted and answer.route in (None, route):
        return answer
    missed = [(row, col) for row, col in route.squares.tolist() if (row, col) in wanted - given]
    at = missed[0] if missed else min(given - wanted, default=route.start)
    how = "goes through" if missed else "does not go through" if given - wanted else "takes another order from"
    return unexpected(
        answer, Grade(f"it is a route, but the {solver} solver's {how} {spell(at)}", code="other-route", at=at)
    )


def against_all(answers: list[Marked], expected: list[Route], in_order: bool) -> Marked:
    """`expected` has one more than the answers, if there is one. Two routes in a room can leave the same marks."""
    maze, last = answers[-1].maze, answers[-1]
    given, wanted = list(map(_squares, answers)), [_inner(maze, route.mask(maze.shape)) for route in expected]
    spare, lacking = Counter(given) - Counter(wanted), Counter(wanted) - Counter(given)
    if again := [
        index for index, each in enumerate(given) if each in spare and each in given[:index] and each in wanted
    ]:
        fault = f"route {again[0] + 1} repeats route {given.index(given[again[0]]) + 1}"
        return unexpected(answers[again[0]], Grade(fault, code="repeated-route"))
    if lacking:
        route = expected[wanted.index(next(iter(lacking)))]
        moves = route.moves if route.steps <= _SHOWN_MOVES else f"{route.moves[:_SHOWN_MOVES]}..."
        fault = f"a route is missing: {moves}, of {count(route.steps, 'step')} to {spell(route.end)}"
        return unexpected(last, Grade(fault, code="missing-route"))._replace(route=route)
    if spare:
        index = given.index(next(iter(spare)))
        return unexpected(answers[index], Grade(f"route {index + 1} is none of the maze's routes", code="other-route"))
    if in_order and given != wanted:
        index = next(index for index, each in enumerate(given) if each != wanted[index])
        return unexpected(answers[index], Grade(f"route {index + 1} is out of order", code="wrong-order"))
    return min(answers, key=lambda answer: answer.grade.steps or 0)
