"""Underscore art: a roof, then one line for each row of cells, where `_` is a cell's south wall."""

import numpy as np

from mazekit import Fit, Maze, Reader, Source, cell_square, find_block
from mazekit_text.lineart import as_array
from mazekit_text.micromouse import with_contest_ends

_SYMBOLS = "_| ."  # some put a dot at each post


def sniff(head: Source) -> Fit:
    if "_" not in head.text or "|" not in head.text:
        return Fit.NO
    block = find_block(head, _SYMBOLS)
    return block.fit if "_" in block.rows[0] and "|" not in block.rows[0] and "|" in block.used else Fit.NO


def read(source: Source) -> Maze:
    block = find_block(source, _SYMBOLS)
    block.check("underscore")
    chars = as_array(block)
    bars, floors = chars == ord("|"), chars == ord("_")
    pitch = int(np.gcd.reduce(np.flatnonzero(bars.any(axis=0))))
    if pitch < 2 or len(chars) < 2 or (block.width - 1) % pitch or bars[0].any():
        raise block.error("expected a roof of _, then rows whose bars line up in every second column", 0)
    if pitch % 2 == 0 and (pitch > 4 or not floors[:, ::2].any()):  # the bars just happen to be few
        pitch = 2
    source.check_size(*cell_square(len(chars) - 1, block.width // pitch))
    walls = np.ones(cell_square(len(chars) - 1, block.width // pitch), bool)
    walls[1::2, 1::2] = False
    walls[1::2, ::2] = bars[1:, ::pitch]
    walls[::2, 1::2] = floors[:, 1::pitch]
    return with_contest_ends(Maze(walls))


READERS = [Reader("underscore", "Underscore art: |_ _|", sniff, read)]
