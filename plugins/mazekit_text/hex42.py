"""The 42 schools' A-Maze-ing: a hex digit a cell; then the entry and the exit as `x,y`, and a route in NESW."""

import re
from dataclasses import replace

import numpy as np

from mazekit import (
    Block,
    Fit,
    FormatError,
    Maze,
    Reader,
    Route,
    Source,
    Writer,
    cell_square,
    check,
    find_block,
    shortest_route,
)
from mazekit_text.micromouse import enclosed, from_bits, to_bits

_DIGITS = "0123456789ABCDEF"
_POINT = re.compile(r"\s*(?:[A-Za-z]+ *[:=]? *)?[(\[]?(\d{1,9}) *, *(\d{1,9})[)\]]?\s*(?:#.*)?")
_ROUTE = re.compile(r"\s*[NESW]+\s*")


def sniff(head: Source) -> Fit:
    block, points, _ = _parts(head)
    if block.pitch > 1 or len(set(map(len, block.rows))) > 1 + bool(points):
        return Fit.NO
    if len(points) == 2 and block.used - set("01234"):
        return Fit.CERTAIN
    try:
        _walls(block)
    except FormatError:  # with no ends either, it is some other list of hex numbers
        return Fit.NO
    return block.fit if block.used & set("9CD") and len(block.rows) * block.width > 1 else Fit.NO


def read(source: Source) -> Maze:
    block, points, route = _parts(source)
    maze = Maze(_walls(block))
    if not points:
        return maze
    if len(points) != 2 or any(y >= len(block.rows) or x >= block.width for x, y in points):
        raise FormatError("expected two lines `x,y` inside the maze, for the entry and the exit", block.numbers[-1] + 2)
    start, goal = (cell_square(y, x) for x, y in points)
    maze = maze.with_ends(start, [goal])
    moves = route.translate(str.maketrans({"N": "UU", "E": "RR", "S": "DD", "W": "LL"}))
    if moves and (fault := check(maze, moves).fault):
        raise FormatError(f"the route on the last line is wrong ({fault}); mend or remove that line")
    return maze.with_route(Route(start, moves)) if moves else maze


def write(maze: Maze) -> str:
    """A maze with no ends gets the usual ones, at the top left and the bottom right."""
    maze = enclosed(maze)
    maze = maze.with_ends(maze.start or cell_square(0, 0), maze.goals or [(maze.rows - 2, maze.cols - 2)])
    route = _along_trail(maze) or shortest_route(maze)
    assert maze.start is not None
    digits = dict(enumerate(_DIGITS))
    cells = [row.tobytes().decode().translate(digits) for row in to_bits(maze.walls)]
    ends = [f"{col // 2},{row // 2}" for row, col in (maze.start, route.end if route else maze.goals[0])]
    moves = [route.moves[::2].translate(str.maketrans("URDL", "NESW"))] if route else []
    return "\n".join([*cells, "", *ends, *moves]) + "\n"


def _along_trail(maze: Maze) -> Route | None:
    if maze.trail is None:
        return None
    off_trail = maze.walls | ~maze.trail
    for end in filter(None, (maze.start, *maze.goals)):
        off_trail[end] = False
    return shortest_route(replace(maze, walls=off_trail))


def _parts(source: Source) -> tuple[Block, list[tuple[int, int]], str]:
    lines = source.lines
    end = next((index for index, line in enumerate(lines) if "," in line and _POINT.fullmatch(line)), len(lines))
    points = [(int(match[1]), int(match[2])) for match in map(_POINT.fullmatch, lines[end:]) if match]
    route = "".join(line.strip() for line in lines[end:] if _ROUTE.fullmatch(line))
    return find_block(source, _DIGITS, [line.upper() for line in lines[:end]]), points, route


def _walls(block: Block) -> np.typing.NDArray[np.bool_]:
    block.check("hex42")
    block.source.check_size(*cell_square(len(block.rows), block.width))
    cells = "".join(block.rows).encode().translate(bytes.maketrans(_DIGITS.encode(), bytes(range(16))))
    bits = np.frombuffer(cells, np.uint8).reshape(block.shape)
    return from_bits(bits, lambda cell: (f"x {cell[1]}, y {cell[0]}", block.numbers[cell[0]]))


SUMMARY = "The 42 schools' A-Maze-ing: a hex digit a cell"
READERS = [Reader("hex42", SUMMARY, sniff, read, extensions=(".txt",))]
WRITERS = [Writer("hex42", SUMMARY, write, extensions=(".txt",), by_extension=False, shows_route=True, stacks=True)]
