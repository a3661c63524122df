"""What a reader reads: the bytes or the text of a file, whatever they came from."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO

from mazekit.errors import LimitError, MazeError

Readable = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]

MAX_SIZE = 16384  # the side of the largest square maze or picture that is read by default
HEAD = 1 << 18  # bytes that a sniff is shown
_BYTES_A_SQUARE = 4  # the most that a file may spend on each square of the largest maze
# Unrestricted, chardet takes cp1252 mazes for Cyrillic.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp437"]
_SPACES = "\u00a0\u2007\u202f\u3000"  # no-break and wide spaces, which web pages put in place of blanks
_CTRL_Z = "\x1a"  # how DOS ended a text file
_ESCAPE = r"\x1b\[[0-9;?]*[A-Za-z]"  # a terminal's colours, which a saved log keeps


class Source:
    """A file's content, read when it is first asked for.

    >>> Source.of(b"#S#\\r\\n#G#\\r\\n").lines
    ['#S#', '#G#']
    """

    def __init__(self, file: IO[bytes], name: str = "", max_size: int = MAX_SIZE, *, partial: bool = False) -> None:
        self._file, self.name, self.max_size = file, name, max_size
        self.partial = partial  # this is only the head of a longer file

    @classmethod
    def of(cls, data: bytes, name: str = "", max_size: int = MAX_SIZE) -> "Source":
        return cls(io.BytesIO(data), name, max_size)

    @classmethod
    def of_text(cls, text: str, max_size: int = MAX_SIZE) -> "Source":
        source = cls.of(text.encode(errors="replace"), max_size=max_size)
        source.head._encoding = "utf-8"
        return source

    @property
    def extension(self) -> str:
        return Path(self.name).suffix.lower()

    @cached_property
    def size(self) -> int:
        return self._file.seek(0, os.SEEK_END)

    @cached_property
    def data(self) -> bytes:
        return self._rewound().read()

    def _rewound(self) -> IO[bytes]:
        if self.size > _byte_limit(self.max_size):
            raise LimitError(f"the file is too large for a maze of {self._limit}")
        self._file.seek(0)
        return self._file

    @property
    def head(self) -> "Source":
        """The first 256 KiB, which is all that a sniff sees: a video in a folder of mazes is never loaded."""
        return self if self.size <= HEAD else self._cut

    @cached_property
    def _cut(self) -> "Source":
        self._file.seek(0)
        return Source(io.BytesIO(self._file.read(HEAD)), self.name, self.max_size, partial=True)

    @cached_property
    def text(self) -> str:
        """The content with plain newlines and plain spaces, or "" if it is not text."""
        return "".join(self._passages())

    @cached_property
    def lines(self) -> list[str]:
        """The lines, to the last that is not empty. A head leaves out one that it cuts, unless it has no other."""
        lines = [""]
        for passage in self._passages():
            lines[-1:] = passage.split("\n")
        if self.partial and len(lines) > 1:
            lines.pop()
        while lines and not lines[-1]:
            lines.pop()
        return lines

    def each_line(self) -> Iterator[str]:
        """The lines one by one, without holding them."""
        return (line for passage in self._passages() for line in passage.removesuffix("\n").split("\n"))

    @cached_property
    def _encoding(self) -> str | None:
        import chardet  # slow to import, and a picture does not need it

        sample = re.sub(_ESCAPE.encode(), b"", self.data.rstrip(_CTRL_Z.encode()))
        return chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=HEAD)["encoding"]

    def _passages(self) -> Iterator[str]:
        """The text, some whole lines at a time, so that a giant is never held both as bytes and as text."""
        if (encoding := self.head._encoding) is None:
            return
        reader = io.TextIOWrapper(self._rewound(), encoding, errors="replace")
        try:
            while passage := reader.read(HEAD) + reader.readline():
                for space in _SPACES:
                    passage = passage.replace(space, " ")
                passage = re.sub(_ESCAPE, "", passage)
                yield passage.rstrip(_CTRL_Z).replace("\ufe0f", "")  # U+FE0F only asks for a character's emoji form
        finally:
            reader.detach()  # else it would close the file

    def check_size(self, rows: float, cols: float, unit: str = "squares") -> None:
        """Raise LimitError for a grid over the limit. Call it before allocating one."""
        if rows * cols > self.max_size**2:
            raise LimitError(f"{rows} x {cols} {unit} is more than {self._limit}")

    @property
    def _limit(self) -> str:
        return f"{self.max_size} x {self.max_size}, the limit; raise it with --max-size"


def _byte_limit(max_size: int) -> int:
    return _BYTES_A_SQUARE * max(max_size, MAX_SIZE) ** 2


@contextmanager
def opened(what: Readable, max_size: int = MAX_SIZE) -> Iterator[Source]:
    """A path, bytes or an open file as a Source. Errors raised meanwhile get its name."""
    name = os.fspath(what) if isinstance(what, str | os.PathLike) else str(getattr(what, "name", ""))
    try:
        try:
            with _seekable(what, _byte_limit(max_size)) as file:
                yield Source(file, name, max_size)
        except OSError as fault:
            raise MazeError(f"cannot read it: {fault.strerror or fault}") from fault
        except MemoryError:
            raise LimitError("there is not enough memory to read it") from None
    except MazeError as error:
        error.file = error.file or name or None
        raise


def _seekable(what: Readable, limit: int) -> IO[bytes]:
    if isinstance(what, bytes):
        return io.BytesIO(what)
    if isinstance(what, str | os.PathLike):
        if Path(what).is_file():
            return Path(what).open("rb")
        with Path(what).open("rb") as pipe:
            return _seekable(pipe, limit)
    if not hasattr(what, "read"):
        kinds = "a path, bytes, an open file or an image"
        raise TypeError(f"read takes {kinds}, not {type(what).__name__}; for a grid, use Maze")
    copy = io.BytesIO()
    while copy.tell() <= limit and (chunk := what.read(HEAD)):
        copy.write(chunk.encode(errors="replace") if isinstance(chunk, str) else chunk)
    return copy
