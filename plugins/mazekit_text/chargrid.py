"""Character grids in general. There is no standard, only dialects."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from mazekit import Block, Fit, FormatError, Legend, Maze, NotAMazeError, Reader, Source, find_block

# The pairs of start and goal symbols that people use. With the same walls, a file may have any one of them.
MARKS = "SG", "SE", "SF", "ST", "sg", "se", "sf", "AB", "AF", "PG", "PE", "pg", "^E", "OX"


class Dialect(NamedTuple):
    name: str
    wall: str
    floor: str
    trail: str = ""
    marks: tuple[str, ...] = MARKS
    corners: bool = False  # unmarked, it runs from the top left to the bottom right


DIALECTS = [
    Dialect("CS50, Advent of Code, mazelib", "#", " .", "*+oxX"),
    Dialect("Unicode blocks", "█▓■⬛", " .░□⬜·", "*+oxX•"),
    Dialect("Berkeley Pacman", "%", " oGg1234", marks=("P.",)),
    Dialect("re-lettered Pacman", "@", " .", "*+o"),
    Dialect("Stanford CS106B", "@", "-", marks=(), corners=True),
    Dialect("Epitech Dante", "X", "*", "o", marks=(), corners=True),
    Dialect("42 so_long", "1", "0C", marks=("PE",)),
    Dialect("labmaze", "*", " ."),
    Dialect("crosses", "xX", " .", "*o", MARKS[:-1]),
    Dialect("zeros", "0", " _"),
]


def sniff(head: Source) -> Fit:
    # Unmarked stars are the lesson's format, and unmarked ones and zeros are a matrix.
    found = readings(head)
    fits = (block.fit for block, legend, _ in found if legend.wall not in "*1" or block.used & set(legend.start))
    return max(fits, default=Fit.NO)


def read(source: Source) -> Maze:
    return to_maze(*best_reading(source))


def best_reading(source: Source) -> tuple[Block, Legend, Dialect]:
    """The dialect that explains the most of the file."""
    found = list(readings(source))
    if not found:
        raise NotAMazeError("not a character grid in any known dialect; name its symbols with --legend")
    return max(found, key=lambda reading: (not reading[0].stranger, len(reading[0].rows), reading[0].fit))


def readings(source: Source) -> Iterator[tuple[Block, Legend, Dialect]]:
    for dialect in DIALECTS:
        if not any(symbol in source.text for symbol in dialect.wall):
            continue
        with suppress(NotAMazeError):
            block = find_block(source, dialect.wall + dialect.floor + dialect.trail + "".join(dialect.marks))
            if _has_walls_and_floor(block, dialect) and block.fit:
                legend = _legend(block, dialect)
                yield replace(block, symbols=legend.symbols), legend, dialect


def _has_walls_and_floor(block: Block, dialect: Dialect) -> bool:
    walls = sum(row.count(symbol) for row in block.rows for symbol in dialect.wall)
    return min(len(block.rows), block.width) > 2 and walls > 3 and walls < len(block.rows) * block.width


def _legend(block: Block, dialect: Dialect) -> Legend:
    """With the pair of marks that the grid has most of. A trail's symbol is a goal only where it has its start."""

    def score(pair: str) -> int:
        has_start, has_goal = pair[0] in block.used, pair[1] in block.used
        return has_start + has_goal if has_start or pair[1] not in dialect.trail else -1

    pair = max(dialect.marks, key=score, default="")
    start, goal = pair[:1], pair[1:]
    return Legend(dialect.wall, dialect.floor, start, goal, "".join(s for s in dialect.trail if s != goal))


def to_maze(block: Block, legend: Legend, dialect: Dialect) -> Maze:
    if block.stranger:
        row, col = block.stranger
        symbol = block.rows[row][col]
        raise block.error(f"cannot tell what {symbol!r} stands for; name the symbols with --legend", row, col)
    maze = legend.read(block if block.header else block.halved(), "chargrid")
    if maze.trail is not None and block.used & set(legend.trail):
        _check_trail_symbols(maze, block, legend)
    corners = (0, 0), (maze.rows - 1, maze.cols - 1)
    if dialect.corners and not any(maze.walls[corner] for corner in corners):
        return maze.with_ends(corners[0], corners[1:])
    return maze


def _check_trail_symbols(maze: Maze, block: Block, legend: Legend) -> None:
    """Refuse where what we take for a trail may be a missing end, or the walls inside a frame."""
    assert maze.trail is not None
    lone = maze.trail.sum() <= 2 and not (maze.start and maze.goals)
    if lone or (block.used & set("xX") and not maze.walls[1:-1, 1:-1].any()):
        symbol = min(block.used & set(legend.trail))
        raise FormatError(f"cannot tell whether {symbol!r} is a trail, a wall or an end; say which with --legend")


READERS = [Reader("chargrid", "Character grids: CS50, Pacman, Dante, so_long, Unicode blocks and more", sniff, read)]
