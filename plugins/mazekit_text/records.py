"""Formats that give one line to each cell: two coordinates, then four flags."""

import re

import numpy as np
from numpy.typing import NDArray

from mazekit import FormatError, Source, squares_of


def read_cells(source: Source, record: re.Pattern[str], example: str, first: int) -> NDArray[np.bool_]:
    """The four flags of each cell, indexed by its two coordinates less `first`. Every cell must come once."""
    numbered = [(number, line) for number, line in enumerate(source.lines, 1) if re.match(r'[\s"(]*-?\d', line)]
    records = []
    for number, line in numbered:
        if not (match := record.fullmatch(line)) or min(int(match[1]), int(match[2])) < first:
            raise FormatError(f"expected a cell and four flags of 0 or 1, as in {example}", number)
        records.append(" ".join(match.groups()))
    if not records:
        raise FormatError("the file lists no cells")
    table = np.loadtxt(records, np.int64, ndmin=2)
    places = tuple(table[:, :2].T - first)
    shape = [int(axis.max()) + 1 for axis in places]
    source.check_size(2 * shape[0] + 1, 2 * shape[1] + 1)
    if shape[0] * shape[1] != len(table):
        raise FormatError(f"the file lists {len(table)} cells, but its coordinates need {shape[0]} x {shape[1]}")
    flags = np.full((*shape, 4), 2, np.uint8)
    flags[places] = table[:, 2:]
    if missing := squares_of(flags[..., 0] == 2):
        raise FormatError(f"a cell is listed twice, and the cell {missing[0][0] + first} {missing[0][1] + first} never")
    return flags.astype(bool)
