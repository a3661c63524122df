"""A NumPy .npy file of a matrix. Pickles are never loaded."""

import io
import math
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit import Fit, FormatError, Maze, NotAMazeError, Reader, Source, Writer
from mazekit_text import arrays, matrix


def sniff(head: Source) -> Fit:
    return Fit.LIKELY if head.data.startswith(b"\x93NUMPY") else Fit.NO


def read(source: Source) -> Maze:
    values = load(source)
    return matrix.to_maze(arrays.to_block(values, source), is_verbatim=values.dtype == np.uint8)


def load(source: Source) -> NDArray[Any]:
    """The array, made only after its header is known to be honest about its size."""
    header = re.sub(rb"(?<=[0-9])L(?=[,)])", b" ", source.head.data)  # Python 2's long integers, of which NumPy warns
    file, npy = io.BytesIO(header), np.lib.format
    try:
        read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
        shape, fortran, dtype = read_header(file)
    except Exception as fault:  # the header is Python source, and its parser raises all sorts
        raise FormatError(f"the .npy header is damaged: {fault}") from None
    if len(shape) != 2 or min(shape) < 1 or dtype.kind not in "biuf":
        raise NotAMazeError("not a 2-D array of numbers")
    source.check_size(*shape)
    if source.size - file.tell() < math.prod(shape) * dtype.itemsize:
        raise FormatError("the .npy file is cut short")
    values = np.frombuffer(source.data, dtype, math.prod(shape), file.tell())
    return values.reshape(shape, order="F" if fortran else "C")


def write(maze: Maze) -> bytes:
    file = io.BytesIO()
    np.save(file, arrays.to_array(maze), allow_pickle=False)
    return file.getvalue()


SUMMARY = "A matrix as a NumPy array"
READERS = [Reader("npy", SUMMARY, sniff, read, extensions=(".npy",))]
WRITERS = [Writer("npy", SUMMARY, write, extensions=(".npy",), binary=True, shows_route=True)]
