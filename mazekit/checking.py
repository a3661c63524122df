"""Grading an answer: a list of moves, or the trail in a solved file."""

import re
from dataclasses import dataclass, replace

import numpy as np

from mazekit.errors import EndsError, MazeError
from mazekit.model.doubts import refuse_doubts
from mazekit.model.ends import find_ends, gaps
from mazekit.model.flood import count_regions, reachable, shortest
from mazekit.model.maze import Maze
from mazekit.model.squares import MOVES, Mask, Square, spell, squares_of


@dataclass(frozen=True)
class Grade:
    """`fault` says what is wrong with an answer; it is empty for a valid one."""

    fault: str = ""
    steps: int | None = None
    best: int | None = None  # the steps of a shortest route

    def __bool__(self) -> bool:
        return self.valid

    @property
    def valid(self) -> bool:
        return not self.fault

    @property
    def shortest(self) -> bool:
        return self.valid and self.steps == self.best


def check(maze: Maze, moves: str | None = None, *, against: Maze | None = None) -> Grade:
    """Grade some moves, or else the maze's trail. `against` is the maze as it was handed out.

    >>> check(Maze([[0, 0], [1, 0]], start=(0, 0), goals=[(1, 1)]), "D")
    Grade(fault='move 1 (D) from 1,1 hits a wall at 2,1', steps=None, best=None)
    """
    refuse_doubts(maze)
    if maze.trail is None:
        maze = replace(maze, trail=maze.key)
    if against is not None and (fault := _tampering(maze, against)):
        return Grade(fault)
    if moves is not None:
        return _check_moves(_with_open_ends(against or maze)[0], re.sub(r"[\s,]", "", moves).upper())
    if maze.picture and not maze.picture.lattice:
        raise MazeError("a route that is drawn on a maze with no square lattice cannot be graded")
    marked = _marked(maze)
    try:
        ended, starts = _with_open_ends(against or maze)
    except EndsError:
        if maze.trail is None or not maze.goals or count_regions(~marked) == 1:
            raise
        cut_off = marked & ~reachable(~marked, maze.goals[0])  # broken, wherever it starts
        return Grade(f"the trail is broken: {spell(squares_of(cut_off)[0])} is not joined to the goal")
    start = next((square for square in starts if marked[square]), ended.start)
    return _check_trail(ended.with_ends(start), marked, drawn=maze.trail is not None)


def _with_open_ends(maze: Maze) -> tuple[Maze, list[Square]]:
    """The maze with its ends, and the squares where a trail may begin: anywhere in a gap that is the start."""
    ended = find_ends(maze)
    return ended, [] if maze.start else next(gap for gap in gaps(maze.walls) if ended.start in gap)


def _marked(maze: Maze) -> Mask:
    """The trail and the ends, which a file shows with symbols of their own."""
    marked = np.zeros(maze.shape, bool) if maze.trail is None else maze.trail & ~maze.walls
    for end in filter(None, (maze.start, *maze.goals)):
        marked[end] = True
    return marked


def _tampering(answer: Maze, original: Maze) -> str:
    if answer.shape != original.shape:
        return f"the maze is {answer.rows} x {answer.cols}, but the original is {original.rows} x {original.cols}"
    if changed := squares_of(answer.walls != original.walls):
        return f"the wall at {spell(changed[0])} was {'added' if answer.walls[changed[0]] else 'removed'}"
    return ""


def _check_moves(maze: Maze, moves: str) -> Grade:
    assert maze.start is not None
    here, goals = maze.start, set(maze.goals)
    for number, move in enumerate(moves, 1):
        said = f"move {number} ({move}) from {spell(here)}"
        if move not in MOVES:
            return Grade(f"{said} is not one of U, D, L and R")
        here = here[0] + MOVES[move][0], here[1] + MOVES[move][1]
        if not (0 <= here[0] < maze.rows and 0 <= here[1] < maze.cols):
            return Grade(f"{said} leaves the maze")
        if maze.walls[here]:
            return Grade(f"{said} hits a wall at {spell(here)}")
    return _passed(maze, len(moves)) if here in goals else Grade(f"the moves end at {spell(here)}, which is no goal")


def _check_trail(maze: Maze, marked: Mask, drawn: bool) -> Grade:
    assert maze.start is not None
    ends = _marked(replace(maze, trail=None))
    if shortest(replace(maze, walls=~(marked | ends))):
        # Every marked square counts as a step, so that marking the whole maze is never a shortest route.
        return _passed(maze, int((marked & ~ends).sum()) + (maze.start not in maze.goals))
    if not drawn:
        return Grade("the file shows no trail")
    entered: list[Square] = []
    shortest(replace(maze, walls=~(marked | ends)), lambda kind, square: entered.append(square))
    return Grade(f"the trail from the start {spell(maze.start)} breaks off at {spell(entered[-1])}")


def _passed(maze: Maze, steps: int) -> Grade:
    best = shortest(maze)
    assert best is not None
    return Grade(steps=steps, best=best.steps)
