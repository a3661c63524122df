"""What the page shows of one file: its route, its ends and doubts, and in plain words what to do next."""

import re
from collections.abc import Iterable
from contextlib import suppress

from mazekit import (
    EndsError,
    FormatError,
    Maze,
    MazeError,
    NotAMazeError,
    Route,
    Square,
    find_ends,
    is_thin,
    shortest_route,
)
from mazekit.page.layout import Layout
from mazekit.page.work import Work

View = dict[str, object]


def of_maze(maze: Maze, work: Work) -> View:
    with suppress(EndsError):
        maze = find_ends(maze)
    layout, (state, route) = Layout(maze), _outcome(maze)

    def points(squares: Iterable[Square]) -> object:
        return layout.centres(squares).round(2).tolist()

    is_traced = bool(maze.picture and not maze.picture.lattice)
    headline, advice = _words(state, maze, route, is_traced)
    return {
        "state": state,
        "headline": headline,
        "advice": advice,
        "facts": {"Size": _size(maze, is_traced), **_ends(maze, work)},
        "grid": maze.shape,
        "traced": is_traced,
        "corridor": layout.corridor,
        "route": layout.line(route).round(2).tolist() if route else [],
        "starts": points([maze.start] if maze.start else []),
        "goals": points([route.end] if route and len(maze.goals) > 8 else maze.goals),
        "doubts": points(maze.doubts),
        "unsure_walls": points(() if is_traced else (square for square in maze.doubts if maze.walls[square])),
        "shut": points(work.walls),
        "opened": points(work.floors),
    }


def _outcome(maze: Maze) -> tuple[str, Route | None]:
    try:
        route = shortest_route(maze)
    except EndsError:
        return "no ends", None
    except FormatError:
        return "in doubt", None
    return "solved" if route else "no route", route


def _words(state: str, maze: Maze, route: Route | None, is_traced: bool) -> tuple[str, str]:
    mend = "draw an Opening or a Barrier" if is_traced else "use Walls to open or shut it"
    if route:
        steps = "Solved in 1 step" if route.steps == 1 else f"Solved in {route.steps:,} steps"
        return steps, "The ringed places are unclear, but the route does not depend on them." if maze.doubts else ""
    if state == "in doubt":
        guess = "They are taken for floor" if is_traced else "Those with a red dot are taken for wall"
        return "Please check the ringed places", f"Each could be wall or floor. {guess}. If one is wrong, {mend}."
    if state == "no route":
        return "No route joins the ends", f"The shading is all that the start can reach. If a place is wrong, {mend}."
    if maze.start:
        return "Where is the goal?", "Click or tap where the route should end."
    return "Where is the start?", "Click or tap where the route should begin."


def _size(maze: Maze, is_traced: bool) -> str:
    squares = f"{maze.rows} × {maze.cols} squares"
    if is_traced:
        return f"traced freehand, on {squares}"
    return f"{maze.rows // 2} × {maze.cols // 2} cells, or {squares}" if is_thin(maze.walls) else squares


def _ends(maze: Maze, work: Work) -> dict[str, str]:
    if not (maze.start and maze.goals):
        return {}
    given = [bool(work.start or "start_px" in work.hints), bool(work.goals or "goal_px" in work.hints)]
    source = maze.ends_from.replace("options and ", "").replace(" and options", "") or "the file"
    if any(given):
        return {"Ends": "placed by you" if all(given) else f"one placed by you, and one from {source}"}
    return {"Ends": f"from {source}; the direction is a guess" if maze.direction_guessed else f"from {source}"}


def of_refusal(error: MazeError, work: Work, has_picture: bool, has_pages: bool) -> View:
    starts, goals = (
        [list(map(int, each.split(",")))] if each else [] for each in map(work.hints.get, ("start_px", "goal_px"))
    )
    view: View = {"state": "refused", "starts": starts, "goals": goals, "headline": "This could not be read"}
    if legends := re.findall(r"--legend (\S+=\S+) \(([^)]*)\)", error.message):
        return view | {
            "headline": "Which symbol is which?",
            "advice": "It can be read in two ways.",
            "legends": legends,
        }
    if not has_picture:
        example = " A maze in text is rows of one length, as with # for a wall, . for floor, S and G for the ends."
        return view | {
            "advice": plainly(error)
            + (example if isinstance(error, NotAMazeError) else " Mend it, or try another copy.")
        }
    if starts and goals:
        return view | {"advice": f"{plainly(error)} Move the ends, or Crop to the maze."}
    if isinstance(error, NotAMazeError):
        advice = "If there is one, click or tap its start and then its goal, or Crop to it."
        advice += " Or turn the page, with the arrows under the picture." if has_pages else ""
        return view | {"headline": "No maze found here", "advice": advice}
    advice = f"{plainly(error)} Drag a box round the maze that you want."
    return view | {"headline": "Where is the maze?", "advice": advice, "tool": "crop"}


def plainly(error: MazeError) -> str:
    """As a sentence, without its advice for the command line."""
    clauses = re.split(r"; |\. (?=[A-Z])", re.sub(r" \([^)]*(--|`)[^)]*\)", "", error.reason))
    text = "; ".join(clause for clause in clauses if "--" not in clause and "`" not in clause) or error.reason
    return f"{text[:1].upper()}{text[1:]}."
