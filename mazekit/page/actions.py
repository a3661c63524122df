"""What a click or a drag on the picture makes of the work so far."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from mazekit import EndsError, FormatError, Maze, Square, find_ends, shortest_route
from mazekit.page.layout import Layout, Point
from mazekit.page.work import Work


def done(action: str, points: list[Point], work: Work, read: Maze | None) -> Work:
    """`read` is the maze before any correction; None if there is none yet."""
    if action == "crop":
        (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
        page = {"page": work.hints["page"]} if "page" in work.hints else {}
        return Work(page | {"crop": _pixels(left, top, right + 1, bottom + 1)})
    if read is None:
        hint = {"start": "start_px", "goal": "goal_px"}[action]
        return Work({**work.hints, hint: _pixels(*points[0])})
    maze = work.done_to(read)
    layout = Layout(maze)
    match action:
        case "start":
            return _with_ends(work, maze, start=layout.floor_at(points[0]))
        case "goal":
            return _with_ends(work, maze, goal=layout.floor_at(points[0]))
        case "swap":
            return _with_ends(work, maze, *_ends(maze)[::-1])
        case "look again":
            start, goal = layout.centres(_ends(maze))
            return Work({**work.hints, "start_px": _pixels(*start), "goal_px": _pixels(*goal)})
        case "wall":
            square = layout.wall_place_at(points[0])
            return _settled(work, read, [square], is_wall=not maze.walls[square])
        case "barrier":
            return _settled(work, read, [each for each in layout.stroke(points) if not maze.walls[each]], is_wall=True)
        case "opening":
            first, last = layout.centres(map(layout.floor_at, (points[0], points[-1]))).tolist()
            squares = layout.stroke([first, *points, last])
            return _settled(work, read, [each for each in squares if maze.walls[each] or each in maze.doubts], False)
        case "accept":
            for is_wall in False, True:
                work = _settled(work, read, [each for each in maze.doubts if maze.walls[each] == is_wall], is_wall)
            return work
    raise ValueError(f"no action is called {action!r}")


def _pixels(*values: float) -> str:
    return ",".join(str(max(0, round(value))) for value in values)


def _ends(maze: Maze) -> tuple[Square, Square]:
    """Of several goals, the one that the route reaches."""
    ended = find_ends(maze)
    assert ended.start
    with suppress(FormatError):
        if route := shortest_route(ended):
            return route.start, route.end
    return ended.start, ended.goals[0]


def _with_ends(work: Work, maze: Maze, start: Square | None = None, goal: Square | None = None) -> Work:
    """An end that came from a gap is pinned, or moving the other would change which gap it is."""
    ended = maze
    with suppress(EndsError):
        ended = find_ends(maze)
    if (start or ended.start) in ((goal,) if goal else ended.goals):  # one end cannot lie on the other
        return work
    start = start or (work.start if maze.start else ended.start)
    return replace(work, start=start, goals=(goal,) if goal else work.goals if maze.goals else ended.goals)


def _settled(work: Work, read: Maze, squares: Collection[Square], is_wall: bool) -> Work:
    """A square that is put back as it was surely read is no correction."""
    changed = {square for square in squares if read.walls[square] != is_wall or square in read.doubts}
    walls, floors = work.walls.difference(squares), work.floors.difference(squares)
    if not is_wall:
        return replace(work, walls=walls, floors=floors | changed)
    start, goals = None if work.start in squares else work.start, tuple(set(work.goals).difference(squares))
    return replace(work, start=start, goals=goals, walls=walls | changed, floors=floors)
