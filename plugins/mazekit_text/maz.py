"""Binary micromouse .maz: 256 bytes, where byte 16x + y is the cell (x, y) from the south-west."""

import numpy as np

from mazekit import Fit, FormatError, Maze, Reader, Source, WriteError, Writer
from mazekit_text.micromouse import SIDE, enclosed, from_bits, to_bits, with_contest_ends


def sniff(head: Source) -> Fit:
    if head.size != SIDE * SIDE or max(head.data) > 15 or len(set(head.data)) < 4:
        return Fit.MAYBE if head.extension == ".maz" and not head.text and head.size else Fit.NO
    return Fit.CERTAIN


def read(source: Source) -> Maze:
    if source.size != SIDE * SIDE or max(source.data) > 15:
        raise FormatError(f"a binary .maz file is {SIDE * SIDE} bytes, each from 0 to 15")
    return with_contest_ends(Maze(from_bits(np.rot90(np.frombuffer(source.data, np.uint8).reshape(SIDE, SIDE)))))


def write(maze: Maze) -> bytes:
    cells = to_bits(enclosed(maze).walls)
    if cells.shape != (SIDE, SIDE):
        raise WriteError(f"a .maz file holds {SIDE} x {SIDE} cells, and this maze has {len(cells)} x {cells.shape[1]}")
    return np.rot90(cells, -1).tobytes()


SUMMARY = "Binary micromouse, 16 x 16 cells"
READERS = [Reader("maz", SUMMARY, sniff, read, extensions=(".maz",))]
WRITERS = [Writer("maz", SUMMARY, write, extensions=(".maz",), binary=True)]
