"""What a run may write where. Every name that the user gave is checked before anything is read or written."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from mazekit.batch.entries import Entry
from mazekit.errors import MazeError, OptionError, WriteError
from mazekit.files import identity, is_stream, save
from mazekit.plugin.descriptors import Fit, Output
from mazekit.plugin.registry import Registry
from mazekit.plugin.source import opened
from mazekit.reading import Request


class Plan:
    """No input is ever written over, and no output over another. A file that was not named needs `force`."""

    def __init__(self, plugins: Registry, entries: Iterable[Entry] = (), force: bool = False) -> None:
        self.entries, self._plugins, self._force = list(entries), plugins, force
        self._inputs = {identity(0 if entry.is_stdin else entry.path) for entry in self.entries} - {None}
        self._claims: dict[str, str] = {}  # by a path's key, the option that named it, or "" if we chose it
        self.protect(*plugins.files)

    def protect(self, *paths: str | None) -> None:
        """Other inputs than the entries."""
        self._inputs |= {identity(path) for path in paths if path} - {None}

    def claim(self, target: str, option: str) -> None:
        """A file that the user named as an output."""
        if is_stream(target):
            return
        if other := self._claims.get(_key(target)):
            raise OptionError(f"{other} and {option} both name {target}; give each a file of its own")
        self._claims[_key(target)] = option
        if self._is_input(target):
            self._give_up_input(target)
        if os.path.isdir(target):
            raise WriteError(f"cannot write {target}: it is a folder, and {option} takes a file")

    def claim_extra(self, target: str, option: str, extensions: Sequence[str]) -> None:
        """An output beside the answers. Its option is easily taken for a flag, and then it is given an input's name."""
        self.claim(target, option)
        if self._force or is_stream(target) or not os.path.isfile(target) or not os.path.getsize(target):
            return
        if Path(target).suffix.lower() not in extensions or self._may_be_maze(target):
            why = f"which may be a maze, or is no {extensions[0]} file"
            raise WriteError(f"will not write over {target}, {why}; give {option} a new name, or add --force")

    def _give_up_input(self, target: str) -> None:
        """A file that only lies in an input folder and is no maze, such as an earlier report, is not an input."""
        same = [entry for entry in self.entries if identity(entry.path) == identity(target)]
        if not same or not all(entry.in_folder for entry in same) or self._may_be_maze(target):
            raise _over_input(target)
        self.entries = [entry for entry in self.entries if entry not in same]
        self._inputs.remove(identity(target))

    def _may_be_maze(self, path: str) -> bool:
        with suppress(MazeError), opened(path) as source:
            return max(Request(self._plugins).fits(source.head).values(), default=Fit.NO) >= Fit.LIKELY
        return True

    def _is_input(self, target: str | Path) -> bool:
        return os.path.isfile(target) and identity(target) in self._inputs

    def mirror(self, data: bytes, folder: str, relative: str, output: Output) -> Path:
        """Save under the input's own name, with the output's extension added unless it has it: a.png, a.png.txt."""
        base = _mirrored(folder, relative, output)
        target, copies = base, 1
        while _key(target) in self._claims:
            copies += 1
            target = base.with_stem(f"{base.stem}-{copies}")
        self._claims[_key(target)] = ""
        if self._is_input(target):
            raise _over_input(target)
        try:
            if not self._force and target.exists() and not (target.is_file() and target.read_bytes() == data):
                raise WriteError(
                    f"will not write over {target}, which holds something else; give --force to replace it"
                )
            target.parent.mkdir(parents=True, exist_ok=True)
        except OSError as fault:
            raise WriteError(f"cannot write {target}: {fault.strerror}") from fault
        save(data, target)
        return target

    def left_over(self, folder: str, relative: str, outputs: Iterable[Output]) -> str:
        """A file from an earlier run that lies where `mirror` could have put this input's answer."""
        places = sorted({_mirrored(folder, relative, output) for output in outputs})
        found = (place for place in places if os.path.isfile(place) and not self._is_input(place))
        return next((str(place) for place in found if _key(place) not in self._claims), "")


def _mirrored(folder: str, relative: str, output: Output) -> Path:
    has_extension = Path(relative).suffix.lower() in output.extensions
    return Path(folder, relative if has_extension else relative + "".join(output.extensions[:1]))


def _key(path: str | Path) -> str:
    """The same for two names of one file, even before it exists, and on a disk that ignores case."""
    return os.path.realpath(path).casefold()


def _over_input(target: str | Path) -> WriteError:
    return WriteError(f"will not write over {target}, which is an input; choose another name or folder")
