"""What `-o` and `--to` ask for: standard output, one file, one book of many mazes, or a mirrored folder."""

import sys
from pathlib import Path
from typing import NamedTuple

from mazekit import OptionError, Registry, Renderer, save
from mazekit.batch.choice import Choice
from mazekit.cli.options import STDIN, is_folder
from mazekit.cli.show import emit_output
from mazekit.plugin.descriptors import Output


class Destination(NamedTuple):
    choice: Choice | None = None  # for each maze's own output
    book: Renderer | None = None  # or else what takes them all
    file: str | None = None  # with neither this nor a folder, standard output
    folder: str | None = None

    def deliver(self, data: bytes, output: Output) -> None:
        if self.file:
            save(data, self.file)
        else:
            emit_output(data, output)


def for_one(out: str | None, to: str | None, plugins: Registry, solving: bool) -> Destination:
    """A book is for the pages of a document that is solved."""
    if is_folder(out):
        return _folder(out, to, plugins, solving)
    file = None if out == STDIN else out
    if to:
        choice = Choice.named(plugins.output(to))
    elif file:
        choice = Choice.by_extension(Path(file).suffix, plugins, solving)
    elif solving and not sys.stdout.isatty():
        choice = Choice.in_kind(plugins, pictures=False)
    else:
        choice = Choice.named(plugins.output(None, "terminal" if solving else "plain"))
    output = plugins.output(choice.usual)
    if solving and isinstance(output, Renderer) and output.many:
        return Destination(book=output, file=file)
    return Destination(choice, file=file)


def for_many(out: str | None, to: str | None, plugins: Registry, solving: bool) -> Destination:
    if out == STDIN:
        raise OptionError("standard output holds one maze, not several")
    if out is None:
        if to or not solving:
            raise OptionError("for several mazes, name a folder to write them to")
        return Destination()
    extension = Path(out).suffix.lower()
    if is_folder(out) or not any(extension in output.extensions for output in plugins.outputs.values()):
        return _folder(out, to, plugins, solving)
    output = plugins.output(to) if to else plugins.output_for(extension)
    if not (isinstance(output, Renderer) and output.many):
        raise OptionError(f"a {output.name} file holds one maze; for several, give a folder, or a .pdf for a booklet")
    return Destination(book=output, file=out)


def _folder(out: str | None, to: str | None, plugins: Registry, solving: bool) -> Destination:
    choice = Choice.in_kind(plugins, pictures=True) if solving and not to else Choice.named(plugins.output(to))
    return Destination(choice, folder=out)
