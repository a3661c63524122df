"""A book to print: a cover if it has a title, the puzzles, and then their keys."""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from mazekit import Registry, Solution, find_ends, generate, library_lock, shortest_route
from mazekit_render.book import Book, Panel
from mazekit_render.scene import caption, has_thin_walls, is_traced
from mazekit_render.scene import title as file_name

_LONGEST_NAME = 60


def render(
    solutions: Sequence[Solution], warn: Callable[[str], object], plugins: Registry, shade: bool = False, **design: Any
) -> bytes:
    """Documents that were solved keep their own pages, unless a design is asked for."""
    if not (design or shade) and all(solution.solver and solution.maze.page for solution in solutions):
        from mazekit_render.document import answered  # PDFium

        return answered(solutions)
    return _book(solutions, warn, plugins, shade, **design)


def _book(
    solutions: Sequence[Solution],
    warn: Callable[[str], object],
    plugins: Registry,
    shade: bool,
    paper: str = "a4",
    title: str = "",
    per_page: int = 1,
    keys: int | None = None,
    names: bool = False,
) -> bytes:
    puzzles, answers = [], []
    for number, solution in enumerate(solutions, 1):
        which, name = f" {number}" if len(solutions) > 1 else "", _name(solution) if names else ""
        has_key = bool(solution.solver if keys is None else keys)
        puzzles.append(
            Panel(number, Solution(solution.maze), f"Maze{which}", name or _size(solution), shade and not has_key)
        )
        for key, outcome in _keys(solution) if has_key else ():
            answers.append(
                Panel(number, key, f"Key to maze{which}" if which else "Key", f"{name}   {outcome}".strip(), shade)
            )
    file = io.BytesIO()
    with library_lock("reportlab"):  # whose fonts are shared
        book = Book(file, paper, title, warn)
        if title:
            book.cover(len(solutions), bool(answers), ornament=generate(11, 12, seed=7, plugins=plugins))
        for panels, each in (puzzles, per_page), (answers, keys or 1):
            for first in range(0, len(panels), each):
                book.page(panels[first : first + each], each)
        book.save()
    return file.getvalue()


def _keys(solution: Solution) -> Iterator[tuple[Solution, str]]:
    if not solution.solver:
        route = shortest_route(solution.maze)
        solution = Solution(find_ends(solution.maze), (route,) if route else (), solver="given")
    for index in range(len(solution.routes) or 1):
        yield replace(solution, routes=solution.routes[index : index + 1]), caption(solution, index)


def _size(solution: Solution) -> str:
    maze = solution.maze
    rows, cols = (side // 2 if has_thin_walls(maze) else side for side in maze.shape)
    return "" if is_traced(maze) else f"{rows} × {cols}"


def _name(solution: Solution) -> str:
    name = file_name(solution)
    return name if len(name) <= _LONGEST_NAME else "..." + name[-_LONGEST_NAME:]
