"""What `generate` needs beside the library: a set of different mazes, in formats that can all hold them."""

import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import mazekit
from mazekit import Maze, MazeError, OptionError, Solution, WriteError, Writer
from mazekit.generating import Order, later_seed
from mazekit.plugin.descriptors import Output
from mazekit.plugin.source import MAX_SIZE
from mazekit.writing import produce

Cells = tuple[int, int]

_SAMPLE = 16  # cells a side that are enough to show whether a format holds gaps
_REPEATS = 2000  # in a row, after which there is taken to be no new maze


class Made(NamedTuple):
    name: str
    seed: int
    maze: Maze


def different_mazes(
    order: Order, sizes: Sequence[Cells | None], seed: int, outputs: Sequence[Output], options: Mapping[str, object]
) -> Iterator[Made]:
    seen: set[bytes] = set()
    fitted = cache(partial(_fitted, order, outputs, options))
    seeds = (later_seed(seed, index) for index in count())
    for number, size in enumerate(sizes, 1):
        for own in islice(seeds, _REPEATS):
            maze = fitted(size).maze(size, own)
            if (digest := hashlib.blake2b(maze.walls.data, person=repr(maze.cols).encode()).digest()) not in seen:
                break
        else:
            advice = "give a larger size, or an --algorithm that can make any maze"
            raise OptionError(f"only {len(seen):,} different mazes of this kind were found; {advice}")
        seen.add(digest)
        yield Made(f"maze-{number:0{len(str(len(sizes)))}}", own, maze)


def _fitted(order: Order, outputs: Sequence[Output], options: Mapping[str, object], size: Cells | None) -> Order:
    """If a format cannot hold our two gaps, the mazes are closed, with that format's own ends or else the corners."""
    writers, plugins = [output for output in outputs if isinstance(output, Writer) and not output.exact], order.plugins
    is_plain = order.like is None and order.mask is None and order.ends is None
    if not (writers and is_plain and size):
        return order
    small = Order(plugins).maze((min(size[0], _SAMPLE), min(size[1], _SAMPLE)), 0)
    for output in writers:
        with suppress(WriteError):
            produce(output, Solution(small), plugins, options)
            continue
        sample = Order(plugins).maze(size, 0)
        walls = sample.walls.copy()
        walls[[0, -1]] = walls[:, [0, -1]] = True
        plain = produce(output, Solution(Maze(walls)), plugins, options, lossy=True)
        with suppress(MazeError):
            if (back := mazekit.read(plain, max_size=max(MAX_SIZE, *sample.shape), plugins=plugins)).goals:
                return replace(order, like=back)
        return replace(order, like=Maze(walls, (1, 1), ((sample.rows - 2, sample.cols - 2),)))
    return order


def manifest_line(made: Made, files: Sequence[tuple[str, Output]], folder: str, order: Order) -> dict[str, object]:
    """In the form that `check --answers` reads. With no file that is sure to read back, it holds the maze itself."""
    maze, route = made.maze, mazekit.shortest_route(made.maze)
    assert route
    paths = [(Path(os.path.relpath(path, folder)).as_posix(), output) for path, output in files]
    written = sorted((each for each in paths if isinstance(each[1], Writer)), key=lambda each: each[1].binary)
    return {
        "id": made.name,
        "maze": written[0][0] if written else mazekit.encode(maze, plugins=order.plugins).decode(),
        "files": [path for path, _ in paths],
        "seed": made.seed,
        "algorithm": order.plugins.generator(order.algorithm).name,
        "rows": maze.rows,
        "cols": maze.cols,
        "answer": route.moves,
        "steps": route.steps,
    }
