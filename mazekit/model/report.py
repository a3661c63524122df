"""What a page about many files is made from."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.model.solution import Solution
from mazekit.model.squares import Mask, Square


class Subject(NamedTuple):
    """What there is to show of one file. It is drawn where the file was read, and then let go."""

    solution: Solution | None = None
    pixels: NDArray[np.uint8] | None = None  # of a picture that gave no maze
    marks: Mask | None = None  # the trail of an answer that was graded
    fault: Square | None = None


class Row(NamedTuple):
    """The name and the detail are a user's text."""

    name: str
    status: str
    detail: str
    thumbnail: bytes = b""
