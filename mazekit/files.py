"""Finding files in folders, and writing one whole or not at all."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mazekit.errors import WriteError

_MOST_LINKS = 8


def walk(folder: Path, leave_out: Path | None = None) -> Iterator[Path]:
    """Everything under a folder but its hidden entries and the folder `leave_out`, in a stable order.

    Links to folders are not followed, so there are no loops. Such a link, like a folder that cannot be listed, is
    itself given, so that it shows in the results.
    """
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: _natural(entry.name))
    except OSError:
        yield folder
        return
    for entry in entries:
        path = folder / entry.name
        if entry.name.startswith("."):
            continue
        if not entry.is_dir(follow_symlinks=False):
            yield path
        elif not (leave_out and same_file(path, leave_out)):
            yield from walk(path, leave_out)


def _natural(name: str) -> tuple[str, str]:
    """So that maze2 comes before maze10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(32), name), name


def identity(path: str | os.PathLike[str] | int) -> tuple[int, int] | None:
    """What tells a file from every other, under any name or link. None if there is no such file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def same_file(one: str | os.PathLike[str], other: str | os.PathLike[str]) -> bool:
    return (first := identity(one)) is not None and first == identity(other)


def save(data: bytes, target: str | os.PathLike[str]) -> None:
    """Write a file whole, or leave what was there untouched. Raises WriteError."""
    path = Path(target)
    try:
        if (number := _open_descriptor(path)) is not None:  # a shell may have opened it to append
            with open(number, "wb", closefd=False) as stream:
                stream.write(data)
        elif path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except BrokenPipeError:
        raise
    except OSError as fault:
        raise WriteError(f"cannot write {path}: {fault.strerror or fault}") from fault


def is_stream(target: str | os.PathLike[str]) -> bool:
    """Whether writing to it adds to what it has had, and replaces nothing."""
    path = Path(target)
    return _open_descriptor(path) is not None or path.is_fifo() or path.is_char_device()


def _open_descriptor(path: Path) -> int | None:
    """The number that a path such as /dev/stdout or /dev/fd/3 stands for."""
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and same_file(path.parent, "/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError("it is read-only")
    draft = path.with_name(f".mazekit-{os.urandom(6).hex()}")
    try:
        draft.write_bytes(data)
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
