"""Formats that give one line to each cell: two coordinates, then four flags."""

import re

import numpy as np
from numpy.typing import NDArray

from mazekit import FormatError, Source


def read_cells(
    source: Source, record: re.Pattern[str], example: str, first: int
) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
    """The four flags of each cell, and its line, indexed by its two coordinates less `first`. Each must come once."""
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
    lines = np.zeros(shape, np.int64)
    numbers = np.array([number for number, _ in numbered])
    lines[places] = numbers
    if len(repeated := np.flatnonzero(lines[places] != numbers)):
        (one, other), twice = table[repeated[0], :2], (numbers[repeated[0]], lines[places][repeated[0]])
        raise FormatError(f"the cell {one} {other} is already on line {min(twice)}", int(max(twice)))
    if not lines.all():
        one, other = np.add(np.unravel_index(lines.argmin(), shape), first)
        raise FormatError(f"the cell {one} {other} is missing; the coordinates need {shape[0]} x {shape[1]} cells")
    flags = np.empty((*shape, 4), bool)
    flags[places] = table[:, 2:]
    return flags, lines
