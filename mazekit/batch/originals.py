"""The mazes that were handed out, and which of them an answer is to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from mazekit.batch.entries import Entry
from mazekit.errors import FormatError, MazeError, NotAMazeError
from mazekit.grading.copies import Copy, copies_of
from mazekit.grading.trails import check_trail
from mazekit.model.ends import find_ends
from mazekit.model.likeness import is_same_puzzle
from mazekit.model.maze import Maze
from mazekit.model.squares import squares_of
from mazekit.plugin.source import Source
from mazekit.reading import Request

_ARROWS = "^v<>↑↓←→"


class Original(NamedTuple):
    name: str
    relative: str
    maze: Maze


def originals_in(entries: Iterable[Entry], request: Request, max_size: int) -> Iterator[Original]:
    """Each different maze on a document's pages is one. What is no maze is passed over in a folder."""
    for entry in entries:
        try:
            with entry.opened(max_size) as source:
                pages, seen = request.pages(source), list[Maze]()
                for page, maze in (
                    request.on_pages(source, pages) if pages[1:] else [(0, _with_own_ends(source, request))]
                ):
                    if not any(is_same_puzzle(maze, other) for other in seen):
                        seen.append(maze)
                        yield Original(f"{entry.path}, page {page}" if page else entry.path, entry.relative, maze)
        except NotAMazeError:
            if not entry.in_folder:
                raise


def _with_own_ends(source: Source, request: Request) -> Maze:
    """Options that describe the answers must not cost the original the ends that its own format gives it."""
    maze = request.maze(source)
    if request.options and not (maze.start and maze.goals):
        with suppress(MazeError):
            if np.array_equal((plain := Request(request.plugins).maze(source)).walls, maze.walls):
                return plain.with_ends(maze.start, maze.goals)
    return maze


def named_by(relative: str, originals: Sequence[Original]) -> list[Original]:
    """Those with the longest name that stands in an answer's path, as maze2 does in kim/maze2.out or kim_maze2.txt."""
    if len(originals) == 1:
        return list(originals)
    path = _words(PurePath(relative).as_posix())
    names = [_words(PurePath(each.relative).with_suffix("").as_posix()) for each in originals]
    longest = max((len(name) for name in names if name.strip() and name in path), default=0)
    return [each for each, name in zip(originals, names, strict=True) if len(name) == longest and name in path]


def _words(path: str) -> str:
    words = re.findall(r"[^\W\d_]+|\d+", path.casefold())
    return f" {' '.join(word.lstrip('0') or '0' for word in words)} "


def solved_copies(source: Source, original: Maze, request: Request) -> list[Maze]:
    """The copies of a maze in a program's output, with their trails."""
    return [_read(copy, original, request) for copy in copies_of(original.walls, source.text)]


def _read(copy: Copy, original: Maze, request: Request) -> Maze:
    """A reader says which symbols are the trail; or if none sees one, it is the symbol that makes a route."""
    read = _by_reader(copy, original, request)
    if read and read.trail is not None:
        return read
    ended = find_ends(original)
    between = ~copy.walls & ~original.walls
    for end in filter(None, (ended.start, *ended.goals)):
        between[end] = False
    symbols = {copy.rows[row][col] for row, col in squares_of(between)}
    for marks in (copy.mask(each) for each in [*sorted(symbols - {" "}), _ARROWS]):
        is_all_floor = not (between & ~marks).any() and symbols.isdisjoint(_ARROWS)
        if not is_all_floor and check_trail(ended, marks).steps:
            return Maze(copy.walls, trail=marks, format=original.format)
    if read or len(symbols) < 2:
        return read or Maze(copy.walls, format=original.format)
    raise FormatError("none of its symbols marks one route from the start to a goal")


def _by_reader(copy: Copy, original: Maze, request: Request) -> Maze | None:
    """A frame of wall keeps a reader from taking blank edges for layout."""
    walls, rule = copy.walls, copy.wall * (original.cols + 2)
    framed = Source.of_text("\n".join([rule, *(copy.wall + row + copy.wall for row in copy.rows), rule, ""]))
    for format in original.format, None:
        with suppress(MazeError):
            maze = replace(request, format=format, explain=None).maze(framed)
            if np.array_equal(maze.walls[1:-1, 1:-1], walls):
                start = maze.start and (maze.start[0] - 1, maze.start[1] - 1)
                trail = None if maze.trail is None else maze.trail[1:-1, 1:-1]
                return Maze(walls, start, (), trail, format=maze.format)
    return None
