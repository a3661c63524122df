"""Where output goes: a stream, a file, one book of many mazes, or a mirrored folder. No input is ever written over."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from mazekit import OptionError, Registry, Renderer, WriteError, save
from mazekit.batch import Entry
from mazekit.cli.options import STDIN
from mazekit.cli.show import emit
from mazekit.files import identity
from mazekit.hookspecs import Output


def is_folder(out: str | None) -> bool:
    return out is not None and (out.endswith(("/", os.sep)) or os.path.isdir(out))


def book_for(out: str | None, to: str | None, plugins: Registry) -> Renderer | None:
    """For several mazes: the renderer that puts them all in the file `out`, or None if that is a folder."""
    if out is None or is_folder(out):
        return None
    named = [item for item in plugins.outputs.values() if Path(out).suffix.lower() in item.extensions]
    if not named:
        return None
    output = plugins.output(to) if to else plugins.output_for(Path(out).suffix)
    if not (isinstance(output, Renderer) and output.many):
        raise OptionError(f"a {output.name} file holds one maze; for several, give a folder, or a .pdf for a booklet")
    return output


def to_stdout(data: bytes, output: Output) -> None:
    if output.binary and sys.stdout.isatty():
        raise OptionError(f"{output.name} is a binary format; write it to a file or a pipe")
    emit(data)


class Saver:
    """Saves files, but none over an input or over another of this run."""

    def __init__(self, inputs: Iterable[Entry] = ()) -> None:
        self._inputs = {identity(0 if entry.path == STDIN else entry.path) for entry in inputs} - {None}
        self._no_mazes: set[tuple[int, int] | None] = set()
        self._written: set[str] = set()

    def release(self, path: str) -> None:
        """A file that turned out to be no maze, such as an earlier report, may be replaced if it is named."""
        self._no_mazes.add(identity(path))

    def save(self, data: bytes, target: str | Path, by_name: bool = True) -> None:
        found = identity(target)
        if os.path.isfile(target) and found in self._inputs and not (by_name and found in self._no_mazes):
            raise WriteError(f"will not write over {target}, which is an input; choose another name or folder")
        save(data, target)

    def mirror(self, data: bytes, folder: Path, relative: str, output: Output, *, keep_others: bool = False) -> None:
        """Save under the input's own name, with the output's extension added unless it has it: a.png, a.png.txt."""
        extension = "".join(output.extensions[:1])
        base = folder / (relative if Path(relative).suffix.lower() in output.extensions else relative + extension)
        target, copies = base, 1
        while str(target).casefold() in self._written:
            copies += 1
            target = base.with_stem(f"{base.stem}-{copies}")
        self._written.add(str(target).casefold())
        try:
            if keep_others and target.is_file() and target.read_bytes() != data:
                raise WriteError(f"will not write over {target}, which holds something else; remove it first")
            target.parent.mkdir(parents=True, exist_ok=True)
        except OSError as fault:
            raise WriteError(f"cannot write {target}: {fault.strerror}") from fault
        self.save(data, target, by_name=False)
