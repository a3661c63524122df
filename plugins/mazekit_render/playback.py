"""A recorded search as changes of role, which every animation plays."""

from collections.abc import Iterator
from typing import NamedTuple

from mazekit import Solution, Square, Step
from mazekit_render.palette import Role
from mazekit_render.scene import Roles, drawn_walls, path_of


class Frame(NamedTuple):
    grid: Roles  # the same array each time, changed in place; the ends and the path are not marked in it
    path: list[Square]  # the calls on the stack; or at the end, the route
    status: str
    pause: bool  # a route has just been found, or the search has ended


def steps_of(solution: Solution) -> tuple[Step, ...]:
    """The solver's own steps; or if it reported none, a walk along its route."""
    if solution.steps or not solution.routes:
        return solution.steps
    squares = path_of(solution.routes[0])
    return *(Step("enter", square) for square in squares), Step("found", squares[-1])


def has_stack(solution: Solution) -> bool:
    """Whether the solver recurses, and only ever steps next to, or back from, the square that it is on."""
    stack: list[Square] = []
    for kind, square in steps_of(solution):
        if kind == "enter":
            if stack and abs(stack[-1][0] - square[0]) + abs(stack[-1][1] - square[1]) != 1:
                return False
            stack.append(square)
        elif kind == "retreat" and (not stack or stack.pop() != square):
            return False
    return solution.recurses


def frames(solution: Solution, most: int) -> Iterator[Frame]:
    """About `most` frames or fewer, evenly through the search, with one at each route if they are few."""
    steps, maze = steps_of(solution), solution.maze
    is_stacked = has_stack(solution)
    entered = Role.FLOOR if is_stacked else Role.SEEN
    retreated = Role.SEEN if solution.every else Role.DEAD  # --all backs out of routes, not of dead ends
    grid, stride, found = drawn_walls(maze).astype("u1"), -(-len(steps) // most) or 1, 0
    stack: list[Square] = []
    yield Frame(grid, stack, "", pause=False)
    for number, (kind, square) in enumerate(steps, 1):
        if kind == "found":
            found += 1
        else:
            grid[square] = entered if kind == "enter" else retreated
        if is_stacked and kind == "enter":
            stack.append(square)
        elif is_stacked and kind == "retreat":
            stack.pop()
        pause = kind == "found" and 1 < len(solution.routes) <= most // 10 and found < len(solution.routes)
        if pause or number % stride == 0:
            yield Frame(grid, stack, f"Step {number:,} of {len(steps):,}", pause)
    yield Frame(grid, path_of(solution.routes[-1]) if solution.routes else [], "", pause=True)
