"""Bytes to Maze: asks every reader how well the content fits, and reads with the best."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from mazekit.errors import FormatError, MazeError, NotAMazeError, PluginError
from mazekit.hookspecs import Fit, Reader
from mazekit.maze import Maze
from mazekit.registry import Registry, describe, or_installed
from mazekit.source import MAX_SIZE, Readable, Source, opened


def read(
    source: Readable,
    format: str | None = None,
    *,
    max_size: int = MAX_SIZE,
    plugins: Registry | None = None,
    **options: object,
) -> Maze:
    """Read a maze from a path, bytes or an open file. The content decides the format, unless it is named.

    >>> read(b"S.#\\n#.G\\n")
    <Maze 2 x 3, start (0, 0), 1 goal>
    """
    plugins = or_installed(plugins)
    with opened(source, max_size) as content:
        maze = read_source(content, format, plugins, options)
        plugins.check_options(options, [plugins.reader(maze.format)], f"to this file, which reads as {maze.format}")
    return maze


def read_source(source: Source, format: str | None, plugins: Registry, options: Mapping[str, object]) -> Maze:
    if format:
        return _read_with(plugins.reader(format), source, plugins, options)
    fits = sniff(source.head, plugins, options)
    try:
        return _read_best(fits, source, plugins, options)
    except FormatError:
        # The head of a long file may lack the very symbol that tells two formats apart.
        if source.head.partial and (whole := sniff(source, plugins, options, among=fits)) != fits:
            return _read_best(whole, source, plugins, options)
        raise


def _read_best(fits: Mapping[str, Fit], source: Source, plugins: Registry, options: Mapping[str, object]) -> Maze:
    unknown = "not a maze in any known format (see `mazekit formats`, and --legend for other symbols)"
    refusal = NotAMazeError(unknown if source.size else "the file is empty")
    for fit in sorted(set(fits.values()), reverse=True):
        try:
            return _read_tied([plugins.readers[name] for name in fits if fits[name] == fit], source, plugins, options)
        except NotAMazeError as error:
            refusal = error
    raise refusal


def sniff(
    source: Source, plugins: Registry, options: Mapping[str, object], among: Iterable[str] | None = None
) -> dict[str, Fit]:
    """How well the content fits each reader that claims it, by name. All are asked, unless some are named."""
    fits = {}
    for name in sorted(plugins.readers if among is None else among):
        reader = plugins.readers[name]
        own = reader.own(options)
        try:
            fits[name] = Fit(reader.sniff(source, **own))
        except NotAMazeError:
            continue
        except MazeError:  # it knows the content, and its read will say what is wrong
            fits[name] = Fit.MAYBE
        except (Exception, SystemExit) as fault:
            origin = plugins.origin(reader)
            plugins.faults.setdefault(origin, f"the {name} reader ({origin}) crashed in its sniff: {describe(fault)}")
    return {name: fit for name, fit in fits.items() if fit}


def _read_tied(readers: list[Reader], source: Source, plugins: Registry, options: Mapping[str, object]) -> Maze:
    """Among readers that fit equally well. An option of its own wins a tie, then the extension; else all must agree."""
    mazes, errors = [], []
    for reader in readers:
        try:
            mazes.append(_read_with(reader, source, plugins, options))
        except MazeError as error:
            errors.append(error)
    if not mazes:
        raise max(errors, key=_progress)
    mazes = [maze for maze in mazes if plugins.readers[maze.format].own(options)] or mazes
    mazes = [maze for maze in mazes if source.extension in plugins.readers[maze.format].extensions] or mazes
    if other := next((maze for maze in mazes[1:] if maze != mazes[0]), None):
        raise FormatError(f"this reads both as {mazes[0].format} and as {other.format}; choose one with --from")
    return mazes[0]


def _progress(error: MazeError) -> tuple[bool, bool, int, int]:
    """How far a reader got: the furthest knows best what is wrong. One that names no column read every symbol."""
    return not isinstance(error, NotAMazeError), error.column is None, error.line or 0, error.column or 0


def _read_with(reader: Reader, source: Source, plugins: Registry, options: Mapping[str, object]) -> Maze:
    with plugins.blame(reader):
        maze = reader.read(source, **reader.own(options))
    if not isinstance(maze, Maze):
        raise PluginError(f"the {reader.name} reader returned {type(maze).__name__}, not a Maze")
    source.check_size(*maze.shape)
    return replace(maze, format=reader.name)
