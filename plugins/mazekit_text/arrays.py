"""Arrays of numbers, to and from mazes, by the same rules as a matrix in text."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit import Block, Maze, NotAMazeError, Source
from mazekit_text import matrix
from mazekit_text.alphabet import Alphabet

_MOST_VALUES = 16  # an array with more different ones is a picture or a measurement


def to_block(values: NDArray[Any], source: Source, alphabet: Alphabet) -> Block:
    if values.ndim != 2 or not values.size or values.dtype.kind not in "biuf":
        raise NotAMazeError("not a 2-D array of numbers")
    kinds = np.unique(values)
    if len(kinds) > _MOST_VALUES:
        raise NotAMazeError("the array has too many different values to be a maze")
    symbols = {index: matrix.symbol(str(float(kind)), alphabet.stand_ins) for index, kind in enumerate(kinds)}
    rows = [np.searchsorted(kinds, row).astype(np.uint8).tobytes().decode().translate(symbols) for row in values]
    return Block(source, alphabet.numbers(matrix.NUMBERS).symbols, rows, [0] * len(rows), [], [])


def to_maze(values: NDArray[Any], source: Source) -> Maze:
    return matrix.to_maze(to_block(values, source, Alphabet()), Alphabet())


def to_array(maze: Maze) -> NDArray[np.uint8]:
    digits = np.frombuffer(matrix.write(maze, between="").encode(), np.uint8)
    return digits.reshape(maze.rows, -1)[:, :-1] - np.uint8(ord("0"))
