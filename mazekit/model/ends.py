"""Where a maze starts and ends when its file does not say."""

import numpy as np

from mazekit.errors import EndsError
from mazekit.model.maze import Maze
from mazekit.model.squares import Mask, Square, spell

Gap = list[Square]
_LISTED = 6  # gaps named in an error


def border(shape: tuple[int, ...]) -> list[Square]:
    """The border squares, clockwise from the top left."""
    bottom, right = shape[0] - 1, shape[1] - 1
    ring = [(0, col) for col in range(right + 1)] + [(row, right) for row in range(1, bottom + 1)]
    if bottom and right:
        ring += [(bottom, col) for col in reversed(range(right))] + [(row, 0) for row in reversed(range(1, bottom))]
    return ring


def gaps(walls: Mask) -> list[Gap]:
    """The runs of open border squares, in reading order. None, unless the border is mostly wall."""
    ring = border(walls.shape)
    closed = walls[tuple(np.array(ring).T)]
    if closed.mean() <= 0.5:
        return []
    runs: list[Gap] = []
    for index in np.flatnonzero(~closed).tolist():
        if not runs or closed[index - 1]:
            runs.append([])
        runs[-1].append(ring[index])
    if min(walls.shape) > 1 and not closed[0] and not closed[-1]:  # one gap round the top left corner
        runs[0] = runs.pop() + runs[0]
    return sorted(runs, key=min)


def middle(gap: Gap) -> Square:
    """Where a route from this gap starts."""
    return min(gap[(len(gap) - 1) // 2], gap[len(gap) // 2])


def find_ends(maze: Maze) -> Maze:
    """The maze with a start and goals: its own, and for the rest its border's gaps. Raises EndsError."""
    if maze.start is not None and maze.goals:
        return maze
    found = [] if maze.ends_doubt else gaps(maze.walls)
    marked = {maze.start, *maze.goals}
    free = [gap for gap in found if marked.isdisjoint(gap)]
    if maze.start is not None and free:
        return maze.with_ends(goals=[square for gap in free for square in gap])
    if maze.goals and len(free) == 1:
        return maze.with_ends(middle(free[0]))
    if maze.start is None and not maze.goals and len(free) == 2:
        return maze.with_ends(middle(free[0]), free[1])
    raise EndsError(_complaint(maze, found))


def _complaint(maze: Maze, found: list[Gap]) -> str:
    start = "no start" if maze.start is None else f"a start at {spell(maze.start)}"
    goals = f"a goal at {_listed(list(maze.goals))}" if maze.goals else "no goal"
    openings = f"border gaps at {_listed([middle(gap) for gap in found])}" if found else "no gap in an outer wall"
    cause = maze.ends_doubt or f"found {start}, {goals} and {openings}"
    if maze.picture:
        wanted = [flag for flag, known in (("--start-px X,Y", maze.start), ("--goal-px X,Y", maze.goals)) if not known]
        return f"cannot tell the ends: {cause}. Give {' and '.join(wanted)}; --explain seen.png shows the pixels"
    return f"cannot tell the ends: {cause}. Give --start ROW,COL and --goal ROW,COL"


def _listed(squares: list[Square]) -> str:
    more = f" and {len(squares) - _LISTED} more" if len(squares) > _LISTED else ""
    return "; ".join(map(spell, squares[:_LISTED])) + more
