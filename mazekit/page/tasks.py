"""All that runs a plugin's code. Each task has a process of its own, so a slow or damaged file costs only itself."""

import io
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

import anyio
from anyio import to_process

import mazekit
from mazekit import EndsError, Maze, MazeError, Registry, Renderer, Solution
from mazekit.page import images

T = TypeVar("T")

SECONDS = 90  # that a task may take


class File(NamedTuple):
    name: str  # if it has no content, the path that the user named
    content: bytes | None = None

    def source(self) -> str | io.BytesIO:
        if self.content is None:
            return self.name
        file = io.BytesIO(self.content)
        file.name = self.name  # whose extension may settle a tie between formats
        return file


class Backdrop(NamedTuple):
    image: bytes
    media_type: str
    size: tuple[int, int]
    pages: int


async def apart(limiter: anyio.CapacityLimiter, task: Callable[..., T], *args: object) -> T:
    try:
        async with limiter:
            with anyio.fail_after(SECONDS):
                return await to_process.run_sync(task, *args, cancellable=True, limiter=anyio.CapacityLimiter(1))
    except TimeoutError:
        raise MazeError(f"it took more than {SECONDS} seconds, and was stopped") from None
    except (anyio.BrokenWorkerProcess, MemoryError):
        raise MazeError("it crashed the program that was working on it, or needs too much memory") from None


def read(plugins: Registry, file: File, hints: dict[str, str]) -> Maze:
    return mazekit.read(file.source(), plugins=plugins, **hints)  # type: ignore[arg-type]


def backdrop(plugins: Registry, file: File, page: int | None) -> Backdrop | None:
    pixels = mazekit.read_pixels(file.source(), page=page, plugins=plugins)
    if pixels is None:
        return None
    pages = mazekit.count_pages(file.source(), plugins=plugins)
    return Backdrop(*images.backdrop(pixels), (pixels.shape[1], pixels.shape[0]), pages)


def export(plugins: Registry, maze: Maze, name: str, format: str, solver: str | None) -> bytes:
    """With no solver, or no ends, or in a format that cannot show a route, the puzzle alone."""
    output, solution = plugins.output(format), Solution(maze, name=name)
    if solver is not None and (isinstance(output, Renderer) or output.shows_route):
        with suppress(EndsError):
            record = isinstance(output, Renderer) and output.wants_steps
            solution = mazekit.search(maze, solver or None, record=record, name=name, plugins=plugins)
    return mazekit.encode(solution, format, plugins=plugins)
