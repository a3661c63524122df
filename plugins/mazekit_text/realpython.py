"""The Real Python tutorial's .maze: a header, then a byte a cell, with its walls in the low half and its role above."""

import struct

import numpy as np

from mazekit import Fit, FormatError, Maze, Reader, Source, cell_square, squares_of

_SIGNATURE = b"MAZE\x01"  # with the version
_HEADER = struct.Struct(f"<{len(_SIGNATURE)}xII")  # width and height
_TOP, _BOTTOM, _LEFT, _RIGHT = 1, 2, 4, 8
_ENTRANCE, _EXIT, _EXTERIOR, _SOLID = 2, 3, 4, 6  # the other roles are enemies and rewards, which lie on the floor


def sniff(head: Source) -> Fit:
    return Fit.CERTAIN if head.data.startswith(_SIGNATURE) else Fit.NO


def read(source: Source) -> Maze:
    if not source.data.startswith(_SIGNATURE) or source.size < _HEADER.size:
        raise FormatError("a .maze file begins with MAZE, the version 1, and its width and height")
    cols, rows = _HEADER.unpack_from(source.data)
    source.check_size(*cell_square(rows, cols))
    if not rows * cols or source.size != _HEADER.size + rows * cols:
        raise FormatError(f"the header says {rows} rows of {cols} cells, but {source.size - _HEADER.size} cells follow")
    cells = np.frombuffer(source.data, np.uint8, offset=_HEADER.size).reshape(rows, cols)
    roles = cells >> 4
    solid = np.isin(roles, (_EXTERIOR, _SOLID))
    walls = np.zeros(cell_square(rows, cols), bool)
    walls[::2, ::2], walls[1::2, 1::2] = True, solid
    sides = walls[:-1:2, 1::2], walls[2::2, 1::2], walls[1::2, :-1:2], walls[1::2, 2::2]
    for side, bit in zip(sides, (_TOP, _BOTTOM, _LEFT, _RIGHT), strict=True):
        side |= solid | (cells & bit > 0)  # either neighbour may hold the wall between them
    starts, goals = ([cell_square(*cell) for cell in squares_of(roles == role)] for role in (_ENTRANCE, _EXIT))
    if len(starts) > 1:
        raise FormatError("a second entrance; a maze has one")
    return Maze(walls, starts[0] if starts else None, tuple(goals))


READERS = [Reader("realpython", "The Real Python tutorial's binary .maze", sniff, read, extensions=(".maze",))]
