"""The files that some paths stand for."""

import os
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from mazekit.errors import MazeError, NotAMazeError
from mazekit.files import walk
from mazekit.plugin.source import Source, opened


class Entry(NamedTuple):
    path: str
    relative: str  # its place in a mirrored tree
    in_folder: bool = False
    is_stdin: bool = False

    @property
    def size(self) -> int:
        return os.path.getsize(self.path) if os.path.isfile(self.path) else 0

    def opened(self, max_size: int) -> AbstractContextManager[Source]:
        """In a folder, only a plain file: opening a FIFO would wait for ever, and nobody asked for it by name."""
        if self.in_folder and os.path.isdir(self.path) and not os.path.islink(self.path):
            raise MazeError("cannot list this folder")
        if self.in_folder and not os.path.isfile(self.path):
            raise NotAMazeError("not a plain file")
        return opened(sys.stdin.buffer if self.is_stdin else self.path, max_size)


def list_entries(paths: Iterable[str | os.PathLike[str]], leave_out: Path | None = None) -> list[Entry]:
    entries = []
    for path in paths:
        if os.path.isdir(path):
            entries += [Entry(str(file), str(file.relative_to(path)), True) for file in walk(Path(path), leave_out)]
        else:
            entries.append(Entry(os.fspath(path), Path(path).name))
    return entries
