"""The files that the page holds, and what has been read from them. All of it is in memory, and bounded."""

import asyncio
import secrets
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import anyio

from mazekit import LimitError, Maze, Registry
from mazekit.page import tasks
from mazekit.page.tasks import Backdrop, File

T = TypeVar("T")

MOST_FILES, LARGEST_FILE, MOST_BYTES = 100, 128 << 20, 512 << 20
_REMEMBERED = 24  # readings and backdrops
_AT_ONCE = 4  # tasks


class Shelf:
    def __init__(self, plugins: Registry) -> None:
        self.plugins = plugins
        self.files: dict[str, File] = {}
        self._known: dict[tuple[str, Hashable], asyncio.Task[Any]] = {}  # the least recently used first
        self._limiter = anyio.CapacityLimiter(_AT_ONCE)

    def check_room(self, size: int) -> None:
        if size > LARGEST_FILE:
            raise LimitError(f"the file is over {LARGEST_FILE >> 20} MB, which is the most that this page takes")
        held = sum(len(file.content or b"") for file in self.files.values())
        if len(self.files) >= MOST_FILES or held + size > MOST_BYTES:
            raise LimitError("the page is full; close a file to make room")

    def add(self, file: File) -> str:
        self.check_room(len(file.content or b""))
        self.files[key := secrets.token_hex(6)] = file
        return key

    def remove(self, key: str) -> None:
        del self.files[key]
        for known in [known for known in self._known if known[0] == key]:
            self._known.pop(known).cancel()

    async def backdrop(self, key: str, page: int | None) -> Backdrop | None:
        return await self._remembered((key, page), tasks.backdrop, self.files[key], page)

    async def maze(self, key: str, hints: dict[str, str]) -> Maze:
        return await self._remembered((key, frozenset(hints.items())), tasks.read, self.files[key], hints)

    async def run(self, task: Callable[..., T], *args: object) -> T:
        return await tasks.apart(self._limiter, task, self.plugins, *args)

    async def _remembered(self, key: tuple[str, Hashable], task: Callable[..., T], *args: object) -> T:
        """A refusal is remembered too."""
        running = self._known.pop(key) if key in self._known else asyncio.create_task(self.run(task, *args))
        self._known[key] = running
        if len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]
        result: T = await asyncio.shield(running)
        return result
