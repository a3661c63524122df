"""Formats that look like a matrix but mean something else. They are recognised only to be refused."""

import re

from mazekit import Fit, FormatError, Maze, NotAMazeError, Reader, Source


def sniff(head: Source) -> Fit:
    return Fit.CERTAIN if _name(head) else Fit.NO


def read(source: Source) -> Maze:
    if name := _name(source.head):
        raise FormatError(f"this looks like {name}, which mazekit does not read; a plugin could (mazekit new-plugin)")
    raise NotAMazeError("not a School 21 or Udacity maze")


def _name(source: Source) -> str:
    lines = [line for line in source.lines if re.fullmatch(r"\s*\d[\d\s,]*", line)]
    if not lines or len(header := re.findall(r"\d{1,6}", lines[0])) > 2:
        return ""
    size, rows = [int(number) for number in header], [line.replace(",", " ").split() for line in lines[1:]]
    if any(len(row) != size[-1] for row in rows):
        return ""
    if len(size) == 2 and len(rows) == 2 * size[0] > 0:
        return "a School 21 pair of wall matrices"
    values = [value for row in rows for value in row]
    are_bit_masks = "0" not in values and len(set(values)) > 2 and any(len(value) > 1 for value in values)
    if len(size) == 1 and len(rows) == size[0] and are_bit_masks:
        return "a Udacity micromouse maze"
    return ""


READERS = [Reader("lookalike", "School 21 and Udacity files: refused, so that they are not misread", sniff, read)]
