"""Arrays of numbers, to and from mazes, by the same rules as a matrix in text."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit import Block, Maze, NotAMazeError, Source
from mazekit_text import matrix

_MOST_VALUES = 16  # an array with more different ones is a picture or a measurement
_PRIVATE = 0xE000  # private-use characters, which stand in for values like -1 or 255


def to_block(values: NDArray[Any], source: Source) -> Block:
    if values.ndim != 2 or not values.size or values.dtype.kind not in "biuf":
        raise NotAMazeError("not a 2-D array of numbers")
    kinds = np.unique(values)
    if len(kinds) > _MOST_VALUES:
        raise NotAMazeError("the array has too many different values to be a maze")
    names = [f"{float(kind):.15g}" for kind in kinds]
    symbols = "".join(name if len(name) == 1 else chr(_PRIVATE + index) for index, name in enumerate(names))
    rows = [np.searchsorted(kinds, row).astype(np.uint8).tobytes().decode().translate(symbols) for row in values]
    return Block(source, symbols, rows, [], [], [], tabular=True, names=dict(zip(symbols, names, strict=True)))


def to_array(maze: Maze) -> NDArray[np.uint8]:
    digits = np.frombuffer(matrix.write(maze, between=""), np.uint8)
    return digits.reshape(maze.rows, -1)[:, :-1] - np.uint8(ord("0"))
