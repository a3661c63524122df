"""Grading an answer: some moves, or the trail in a solved file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import get_args

from mazekit.errors import MazeError, OptionError
from mazekit.grading.answers import Marked, alteration, is_traced, mark_trail, trail_of, with_open_ends
from mazekit.grading.expected import against_all, against_one, unexpected
from mazekit.grading.grade import Grade
from mazekit.grading.moves import Moves, Unit, walk
from mazekit.model.doubts import refuse_doubts
from mazekit.model.maze import Maze, as_maze
from mazekit.plugin.descriptors import Solver
from mazekit.plugin.registry import Registry, or_installed
from mazekit.solving import routes_by

ANY, SHORTEST = "any", "shortest"  # what may be expected, besides some solver's own routes


def check(
    maze: Maze,
    moves: Moves | None = None,
    *,
    against: Maze | None = None,
    unit: Unit = "square",
    expect: str = ANY,
    plugins: Registry | None = None,
    **options: object,
) -> Grade:
    """Grade some moves, squares or a Route; or else the maze's trail. `against` is the maze as it was handed out.

    >>> check(Maze([[0, 0], [1, 0]], start=(0, 0), goals=[(1, 1)]), "down")
    Grade(fault='move 1 (D) from 1,1 hits a wall at 2,1', steps=None, best=None)
    """
    rubric = Rubric(expect, unit, plugins, options)
    rubric.check()
    maze, against = as_maze(maze), None if against is None else as_maze(against)
    if moves is None:
        return rubric.of_trails([maze], against).grade
    return rubric.of_moves(maze, moves, against).grade


@dataclass(frozen=True)
class Rubric:
    """What an answer must be. `options` are those of the solver whose routes are expected."""

    expect: str = ANY
    unit: Unit = "square"
    plugins: Registry | None = None
    options: Mapping[str, object] = field(default_factory=dict)

    @property
    def solver(self) -> Solver | None:
        return None if self.expect in (ANY, SHORTEST) else or_installed(self.plugins).solver(self.expect)

    def check(self) -> None:
        if self.unit not in get_args(Unit):
            raise OptionError(f"{self.unit!r} is no unit; choose square or cell")
        if self.solver or self.options:
            or_installed(self.plugins).check_values(self.options, [self.solver] if self.solver else [])

    def of_moves(self, maze: Maze, moves: Moves, original: Maze | None = None) -> Marked:
        refuse_doubts(maze)
        if original and (altered := alteration(maze, original)) is not None:
            return Marked(altered, maze)
        ended, starts = with_open_ends(original or maze)
        grade, route = walk(ended, starts, moves, self.unit)
        return self._as_expected([Marked(grade, ended, route=route)])

    def of_trails(self, copies: Sequence[Maze], original: Maze | None) -> Marked:
        """Of the copies of a maze in one file, the last; or, if every route is expected, each that shows one."""
        shown = [copy for copy in copies if _shows_route(copy)] if self.solver and self.solver.many else []
        return self._as_expected([mark_trail(copy, original) for copy in shown or copies[-1:]])

    def _as_expected(self, answers: list[Marked]) -> Marked:
        for number, answer in enumerate(answers, 1):
            if not answer.grade.valid:
                which = f"route {number}: " if len(answers) > 1 else ""
                return answer._replace(grade=replace(answer.grade, fault=which + answer.grade.fault))
        last = answers[-1]
        if self.expect == SHORTEST and not last.grade.shortest:
            fault = f"it takes {last.grade.steps} steps, and the shortest takes {last.grade.best}"
            return unexpected(last, Grade(fault, code="not-shortest"))
        if not (solver := self.solver) or last.grade.steps is None:
            return last
        if is_traced(last.maze):
            raise MazeError(f"a traced maze has no squares of its own, so it has no {solver.name} route to expect")
        routes = routes_by(last.maze, solver, or_installed(self.plugins), self.options)
        expected = list(islice(routes, len(answers) + 1))
        if solver.many:
            return against_all(answers, expected, in_order=bool(self.options))
        return against_one(last, expected, solver.name)


def _shows_route(copy: Maze) -> bool:
    """One mark alone is only the start."""
    trail = trail_of(copy)
    return trail is not None and (trail.sum() > 1 or (copy.start is not None and not trail[copy.start]))
