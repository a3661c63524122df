"""Bytes to Maze: asks every reader how well the content fits, and reads with the best."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import FormatError, MazeError, NotAMazeError, OptionError, PluginError, WriteError
from mazekit.files import same_file, save
from mazekit.model.likeness import is_same_puzzle
from mazekit.model.maze import Maze
from mazekit.plugin.descriptors import Descriptor, Fit, Reader
from mazekit.plugin.options import check_count
from mazekit.plugin.registry import Registry, describe, or_installed
from mazekit.plugin.source import MAX_SIZE, Readable, Source, opened

EXPLANATION = ".png"  # the extension of what a reader draws for `explain`


def read(
    source: object,
    format: str | None = None,
    *,
    max_size: int = MAX_SIZE,
    explain: str | os.PathLike[str] | None = None,
    plugins: Registry | None = None,
    **options: object,
) -> Maze:
    """Read a maze from a path, bytes, an open file or an image. The content decides the format, unless it is named.

    >>> read(b"S.#\\n#.G\\n")
    <Maze 2 x 3, start (0, 0), 1 goal>
    """
    plugins = or_installed(plugins)
    check_count("max_size", max_size)
    if explain:
        check_explanation(explain)
    request = Request(plugins, format, options, partial(save, target=explain) if explain else None)
    with opened(_adapted(source, plugins), max_size) as content:
        if explain and same_file(explain, content.name):
            raise WriteError(f"will not write over {explain}, which is the input")
        maze = request.only_maze(content)
        request.check_used(maze)
    return maze


def count_pages(source: Readable, *, max_size: int = MAX_SIZE, plugins: Registry | None = None) -> int:
    """How many pages a document has; 0 for any other file."""
    with opened(source, max_size) as content:
        return len(Request(or_installed(plugins)).pages(content))


def read_pixels(
    source: Readable, *, page: int | None = None, max_size: int = MAX_SIZE, plugins: Registry | None = None
) -> NDArray[np.uint8] | None:
    """A picture as an RGB array, whether or not it shows a maze. None for any other file."""
    with opened(source, max_size) as content:
        return Request(or_installed(plugins)).on_page(page).pixels(content)


def check_explanation(target: str | os.PathLike[str]) -> None:
    if Path(target).suffix.lower() != EXPLANATION:
        raise WriteError(f"--explain draws a picture, so give it a name that ends in {EXPLANATION}")


def _adapted(source: Any, plugins: Registry) -> Readable:
    """A file of something such as an image, if a reader knows how to make one."""
    if isinstance(source, str | bytes | os.PathLike) or hasattr(source, "read"):
        return cast(Readable, source)
    files = (reader.adapt(source) for reader in plugins.readers.values() if reader.adapt)
    return next(filter(None, files), source)


@dataclass(frozen=True)
class Request:
    """How files are to be read."""

    plugins: Registry
    format: str | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    explain: Callable[[bytes], None] | None = None

    def pages(self, source: Source) -> list[int]:
        """The numbers of the pages to read. None, if the file is of a kind that has no pages."""
        for reader in self._claimants(source, lambda reader: reader.pages):
            with self.plugins.blame(reader):
                if reader.pages and (count := reader.pages(source)):
                    chosen = reader.own(self.options).get("page")
                    return [chosen] if chosen else list(range(1, count + 1))
        return []

    def pixels(self, source: Source) -> NDArray[np.uint8] | None:
        for reader in self._claimants(source, lambda reader: reader.pixels):
            assert reader.pixels
            with self.plugins.blame(reader):
                return reader.pixels(source, **reader.own(self.options))
        return None

    def _claimants(self, source: Source, trait: Callable[[Reader], object]) -> list[Reader]:
        """Those that have a trait, and may be the one to read this."""
        names = [name for name, each in self.plugins.readers.items() if trait(each) and self.format in (None, name)]
        return [self.plugins.readers[name] for name in (names if self.format else self.fits(source.head, names))]

    def on_page(self, page: int | None) -> "Request":
        return replace(self, options={**self.options, "page": page}) if page else self

    def only_maze(self, source: Source) -> Maze:
        """The maze of a whole file. Pages with none are passed over, and a puzzle and its key are one."""
        pages = self.pages(source)
        if len(pages) < 2:
            return self.maze(source)
        found = self.on_pages(source, pages)
        number, maze = next(found, (0, None))
        if maze is None:
            return self.on_page(pages[0]).maze(source)  # for its refusal
        for other_number, other in found:
            if not is_same_puzzle(maze, other):
                raise FormatError(f"pages {number} and {other_number} hold different mazes; choose one with --page")
            if maze.key is None and other.shape == maze.shape:
                maze = replace(maze, key=other.trail)
        if self.explain:
            self.on_page(number).maze(source)
        return maze

    def on_pages(self, source: Source, pages: list[int]) -> Iterator[tuple[int, Maze]]:
        for page in pages:
            try:
                yield page, replace(self, explain=None).on_page(page).maze(source)
            except NotAMazeError:
                continue
            except FormatError as error:
                raise FormatError(f"page {page}: {error.message}; to read another alone, give --page") from None

    def check_used(self, maze: Maze, others: Iterable[Descriptor] = ()) -> None:
        """Raise OptionError for an option that neither this maze's reader nor any of `others` took."""
        reader, where = self.plugins.reader(maze.format), f"to this file, which reads as {maze.format}"
        if self.explain and not reader.explains:
            raise OptionError(f"the option --explain does not apply {where}")
        given = [name for name, value in self.options.items() if value is not None]
        self.plugins.check_options(given, [reader, *others], where)

    def maze(self, source: Source) -> Maze:
        """The maze of a file with no pages, or of one page."""
        if self.format:
            return self._read_with(self.plugins.reader(self.format), source)
        fits = self.fits(source.head, [name for name, each in self.plugins.readers.items() if not each.guesses])
        try:
            return self._read_best(fits, source, may_guess=True)
        except FormatError:
            # The head of a long file may lack the very symbol that tells two formats apart.
            if source.head.partial and (whole := self.fits(source, among=fits)) != fits:
                return self._read_best(whole, source, may_guess=True)
            raise

    def fits(self, source: Source, among: Iterable[str] | None = None) -> dict[str, Fit]:
        """How well the content fits each reader that claims it, by name. All are asked, unless some are named."""
        names = sorted(self.plugins.readers if among is None else among)
        return {name: fit for name in names if (fit := self._sniff(self.plugins.readers[name], source))}

    def _sniff(self, reader: Reader, source: Source) -> Fit:
        own = reader.own(self.options)
        try:
            return Fit(reader.sniff(source, **own))
        except NotAMazeError:
            return Fit.NO
        except MazeError:  # it knows the content, and its read will say what is wrong
            return Fit.MAYBE
        except (Exception, SystemExit) as fault:
            origin = self.plugins.origin(reader)
            message = f"the {reader.name} reader ({origin}) crashed in its sniff: {describe(fault)}"
            self.plugins.faults.setdefault(origin, message)
            return Fit.NO

    def _read_best(self, fits: dict[str, Fit], source: Source, may_guess: bool = False) -> Maze:
        """With `may_guess`, the readers that only guess are added to `fits`, but not until no certain one will do."""
        unknown = "not a maze in any known format (see `mazekit formats`, and --legend for other symbols)"
        refusal = NotAMazeError(unknown if source.size else "the file is empty")
        for fit in Fit.CERTAIN, Fit.LIKELY, Fit.MAYBE:
            if may_guess and fit == Fit.LIKELY:
                fits |= self.fits(source.head, [name for name, each in self.plugins.readers.items() if each.guesses])
            try:
                if readers := [self.plugins.readers[name] for name in sorted(fits) if fits[name] == fit]:
                    return self._read_tied(readers, source)
            except NotAMazeError as error:
                refusal = error
        raise refusal

    def _read_tied(self, readers: list[Reader], source: Source) -> Maze:
        """Among readers that fit equally. An option of its own wins a tie, then the extension; else all must agree."""
        mazes, errors, by_name = [], [], self.plugins.readers
        for reader in readers:
            try:
                mazes.append(self._read_with(reader, source))
            except MazeError as error:
                errors.append(error)
        if not mazes:
            raise max(errors, key=_progress)
        mazes = [maze for maze in mazes if by_name[maze.format].own(self.options)] or mazes
        mazes = [maze for maze in mazes if source.extension in by_name[maze.format].extensions] or mazes
        if other := next((maze for maze in mazes[1:] if maze != mazes[0]), None):
            raise FormatError(f"this reads both as {mazes[0].format} and as {other.format}; choose one with --from")
        return mazes[0]

    def _read_with(self, reader: Reader, source: Source) -> Maze:
        explanation = {"explain": self.explain} if reader.explains and self.explain else {}
        with self.plugins.blame(reader):
            maze = reader.read(source, **self.plugins.arguments(reader, self.options), **explanation)
        if not isinstance(maze, Maze):
            raise PluginError(f"the {reader.name} reader returned {type(maze).__name__}, not a Maze")
        source.check_size(*maze.shape)
        return replace(maze, format=reader.name)


def _progress(error: MazeError) -> tuple[bool, bool, int, int]:
    """How far a reader got: the furthest knows best what is wrong. One that names no column read every symbol."""
    return not isinstance(error, NotAMazeError), error.column is None, error.line or 0, error.column or 0
