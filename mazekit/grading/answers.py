"""Grades one solved copy of a maze, by itself or against the original."""

from typing import NamedTuple

import numpy as np

from mazekit.errors import EndsError, MazeError
from mazekit.grading.grade import Grade
from mazekit.grading.lines import check_line, drawn_over
from mazekit.grading.trails import check_trail
from mazekit.model.doubts import refuse_doubts, without_doubts
from mazekit.model.ends import find_ends, gaps
from mazekit.model.flood import count_regions, reachable
from mazekit.model.maze import Maze
from mazekit.model.route import Route
from mazekit.model.squares import Mask, Square, spell, squares_of


class Marked(NamedTuple):
    """A grade, with what was graded."""

    grade: Grade
    maze: Maze
    marks: Mask | None = None
    route: Route | None = None


def trail_of(maze: Maze) -> Mask | None:
    return maze.key if maze.trail is None else maze.trail


def is_traced(maze: Maze) -> bool:
    return maze.picture is not None and not maze.picture.lattice


def mark_trail(answer: Maze, original: Maze | None) -> Marked:
    maze, trail = original or answer, trail_of(answer)
    if is_traced(maze):
        ended, trail = without_doubts(find_ends(maze)), drawn_over(answer, original) if original else trail
        return Marked(check_line(ended, trail), ended)
    refuse_doubts(answer)
    if original and (altered := alteration(answer, original)) is not None:
        return Marked(altered, answer, trail)
    marks = np.zeros(maze.shape, bool) if trail is None else trail & ~maze.walls
    for end in filter(None, (answer.start, *answer.goals)):  # which a file shows with symbols of their own
        marks[end] |= end == answer.start or end not in maze.goals
    try:
        ended, starts = with_open_ends(maze)
    except EndsError:
        if trail is None or not maze.goals or count_regions(~_with_goals(marks, maze)) == 1:
            raise
        cut_off = squares_of(marks & ~reachable(~_with_goals(marks, maze), maze.goals[0]))[0]  # wherever it starts
        fault = f"the trail is broken: {spell(cut_off)} is not joined to the goal"
        return Marked(Grade(fault, code="unfinished", at=cut_off), maze, marks)
    tries = [ended.with_ends(start) for start in starts if marks[start]] or [ended]
    graded = (Marked(check_trail(each, marks if trail is not None else None), each, marks) for each in tries)
    return max(graded, key=lambda each: each.grade.valid)


def _with_goals(marks: Mask, maze: Maze) -> Mask:
    whole = marks.copy()
    whole[tuple(np.array(maze.goals).T)] = True
    return whole


def with_open_ends(maze: Maze) -> tuple[Maze, list[Square]]:
    """The maze with its ends, and the squares where an answer may begin: anywhere in a gap that is the start."""
    ended = find_ends(maze)
    return ended, [] if maze.start else next(gap for gap in gaps(maze.walls) if ended.start in gap)


def alteration(answer: Maze, original: Maze) -> Grade | None:
    if is_traced(answer) and not is_traced(original):
        raise MazeError("its squares could not be made out, so it cannot be laid over the original")
    if answer.shape != original.shape:
        fault = f"the maze is {answer.rows} x {answer.cols}, but the original is {original.rows} x {original.cols}"
        return Grade(fault, code="altered")
    if changed := squares_of(answer.walls != original.walls):
        how = "added" if answer.walls[changed[0]] else "removed"
        return Grade(f"the wall at {spell(changed[0])} was {how}", code="altered", at=changed[0])
    return None
