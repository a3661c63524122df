"""What `info` tells of each file."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from mazekit.batch.entries import Entry
from mazekit.batch.result import Result
from mazekit.errors import EndsError, MazeError
from mazekit.model.cells import is_thin
from mazekit.model.ends import find_ends
from mazekit.model.maze import Maze
from mazekit.model.measures import dead_ends, loops
from mazekit.plugin.source import Source
from mazekit.reading import Request

Facts = dict[str, Any]  # as JSON has them, with squares counted from 1


@dataclass(frozen=True)
class Survey:
    request: Request
    max_size: int

    def lost(self, entry: Entry, error: MazeError, page: int | None = None) -> list[Facts]:
        failed = Result(entry.path, "error").failed(error, may_skip=entry.in_folder or page is not None)
        return [
            {"file": entry.path, "page": page, "status": failed.status, "error": failed.error, "reason": failed.reason}
        ]

    def run(self, entry: Entry) -> Iterator[Facts]:
        try:
            with entry.opened(self.max_size) as source:
                pages = [] if self.request.explain else self.request.pages(source)
                for page in pages if pages[1:] else (None,):
                    try:
                        yield {"file": entry.path, "page": page, "status": "read", **self._facts(source, page)}
                    except MazeError as error:
                        yield from self.lost(entry, error, page)
        except MazeError as error:
            yield from self.lost(entry, error)

    def _facts(self, source: Source, page: int | None) -> Facts:
        maze, plugins = self.request.on_page(page).only_maze(source), self.request.plugins
        fits = {} if self.request.format else self.request.fits(source.head)
        return {
            "format": maze.format,
            "origin": plugins.origin(plugins.reader(maze.format)),
            "fits": {name: fit.name.lower() for name, fit in fits.items()},
            "roles": maze.roles or None,
            "rows": maze.rows,
            "cols": maze.cols,
            "cells": [maze.rows // 2, maze.cols // 2] if is_thin(maze.walls) else None,
            "lattice": maze.picture.lattice if maze.picture else None,
            **_ends(maze),
            "dead_ends": dead_ends(maze),
            "loops": loops(maze),
            "trail": 0 if maze.trail is None else int(maze.trail.sum()),
        }


def _ends(maze: Maze) -> Facts:
    try:
        ended = find_ends(maze)
    except EndsError as error:
        return {"ends_error": error.message}
    start, *goals = ([row + 1, col + 1] for row, col in filter(None, (ended.start, *ended.goals)))
    from_gaps = [name for name, known in (("start", maze.start), ("goals", maze.goals)) if not known]
    return {"start": start, "goals": goals, "from_gaps": from_gaps or None, "ends_from": maze.ends_from or None}
