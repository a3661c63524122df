"""Line art: lines of posts and `-` alternate with lines of cells and `|`. The posts are `+`, or `o` in micromouse."""

import re
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from mazekit import (
    Block,
    Fit,
    Legend,
    Maze,
    Reader,
    Source,
    Writer,
    cell_square,
    find_block,
    read_grid,
    squares_of,
    to_sides,
)
from mazekit_text.micromouse import enclosed, with_contest_ends

ART = Legend(wall="-|+o", floor=" ", start="SsApP", goal="GgEeFB", trail="*.")
_SLIPS = 2  # rows out of line that are mistakes; with more, each character is a tile, as in raycasting courses


def sniff(head: Source, post: str) -> Fit:
    if "-" not in head.text or not (post in head.text or "|" in head.text):
        return Fit.NO
    block = find_block(head, ART.symbols)
    has_posts = block.rows[0].count(post) > 1 or (post == "+" and _blank_posts(block))
    framed = has_posts and block.counts["-"] > 1 and block.used & {"|", " "} and len(block.rows) > 2
    return block.fit if framed else Fit.NO


def read(source: Source) -> Maze:
    block = find_block(source, ART.symbols)
    marks = "".join(symbol for symbol in block.counts if symbol.isascii() and symbol not in ART.symbols)
    return to_maze(replace(block, symbols=ART.symbols + marks))


def _blank_posts(block: Block) -> int:
    """The pitch of art that leaves its posts blank, as in ` - - -`; else 0."""
    first = re.match(r"( -+)(?: +-+)+$", block.rows[0])
    return len(first[1]) if first and "|" in block.used else 0


def to_maze(block: Block) -> Maze:
    replace(block, above=[]).check("lineart")  # a header counts cells, not characters
    chars = as_array(block)
    pitch = _blank_posts(block) or _pitch(chars)
    astray = _astray(chars, pitch)
    if astray.any(axis=1).sum() > _SLIPS and all(len(row) == block.width for row in block.rows):
        return _read_squares(block)
    if astray.any():
        raise block.error("this is out of line with the posts", *squares_of(astray)[0])
    if len(chars) % 2 == 0 or (block.width - 1) % pitch:
        raise block.error("the maze must end with a whole line of posts, on the right and below", len(chars) - 1)
    squares = np.empty(cell_square(len(chars) // 2, block.width // pitch), np.uint8)
    squares[:, ::2] = chars[:, ::pitch]
    squares[:, 1::2] = chars[:, :-1].reshape(len(chars), -1, pitch)[..., 1:].max(axis=2)  # anything outranks a blank
    squares[::2, ::2] = ord("+")
    rows = [row.tobytes().decode() for row in squares]
    maze = _read_squares(replace(block, rows=rows))
    return with_contest_ends(_joined(maze), any_size=block.source.extension == ".map")  # which is the mms simulator's


def _read_squares(block: Block) -> Maze:
    """Marks that are not the usual ones get their roles from the structure."""
    return ART.read(block, "lineart") if block.symbols == ART.symbols else read_grid(block, wall=ART.wall)


def as_array(block: Block) -> NDArray[np.uint8]:
    text = "".join(row.ljust(block.width) for row in block.rows)
    return np.frombuffer(text.encode(), np.uint8).reshape(len(block.rows), block.width)


def _pitch(chars: NDArray[np.uint8]) -> int:
    """The commonest distance between the columns that hold several posts, so that one slip cannot change it."""
    posts = np.isin(chars[::2], list(b"+o|")).sum(axis=0)
    distances = np.diff(np.flatnonzero(posts > 1))
    return max(2, int(np.bincount(distances).argmax() if len(distances) > 1 else np.gcd.reduce(np.flatnonzero(posts))))


def _astray(chars: NDArray[np.uint8], pitch: int) -> NDArray[np.bool_]:
    """Walls and posts where the lattice has none."""
    astray = np.isin(chars, list(b"+o|"))
    astray[:, ::pitch] = False
    astray[1::2] |= np.isin(chars[1::2], list(b"+o-"))
    return astray


def _joined(maze: Maze) -> Maze:
    """A trail that is marked only in the cells also runs through the openings between them."""
    if maze.trail is None or maze.trail[::2].any() or maze.trail[:, ::2].any():
        return maze
    trail = maze.trail.copy()
    for end in filter(None, (maze.start, *maze.goals)):
        trail[end] = True
    trail[1::2, 2:-1:2] = trail[1::2, 1:-2:2] & trail[1::2, 3::2]
    trail[2:-1:2, 1::2] = trail[1:-2:2, 1::2] & trail[3::2, 1::2]
    return replace(maze, trail=trail & ~maze.walls)


def write_micromouse(maze: Maze) -> str:
    return write(with_contest_ends(enclosed(maze), any_size=True), post="o", pitch=4)


def write(maze: Maze, post: str, pitch: int) -> str:
    to_sides(maze.walls)
    drawn = np.frombuffer(ART.draw(maze).encode(), np.uint8).reshape(maze.rows, -1)
    chars = np.full((maze.rows, maze.cols // 2 * pitch + 2), ord(" "), np.uint8)
    chars[:, :-1:pitch] = np.where(maze.walls[:, ::2], ord("|"), drawn[:, :-1:2])
    chars[::2, :-1:pitch] = ord(post)
    for offset in range(1, pitch):
        chars[:, offset:-2:pitch] = np.where(maze.walls[:, 1::2] | (offset == pitch // 2), drawn[:, 1:-1:2], ord(" "))
    chars[:, -1] = ord("\n")
    return chars.tobytes().decode()


_PLUSES, _RINGS = "+--+ line art", "Micromouse text: o---o line art"
_writer = partial(Writer, extensions=(".txt",), by_extension=False, shows_route=True)
READERS = [
    Reader("lineart", _PLUSES, partial(sniff, post="+"), read),
    Reader("micromouse", _RINGS, partial(sniff, post="o"), read),
]
WRITERS = [
    _writer("lineart", _PLUSES, partial(write, post="+", pitch=3)),
    _writer("micromouse", _RINGS, write_micromouse),
]
