"""The user's picture file, kept undecoded."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from mazekit import FormatError, MazeError, Source

Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Original:
    """It is small and can be pickled, and is decoded again when something is drawn on it."""

    data: bytes = field(repr=False)
    page: int
    max_size: int

    def pixels(self) -> Pixels:
        from mazekit_picture.files.decode import decode  # Pillow, which a clean PNG does not need

        with decoding():
            return decode(Source.of(self.data, max_size=self.max_size), self.page)


@contextmanager
def decoding() -> Iterator[None]:
    try:
        yield
    except (MazeError, MemoryError):
        raise
    except Exception as fault:  # decoders raise all sorts at a damaged file
        raise FormatError(f"the picture is damaged or cut short: {fault}") from fault


def check_page(page: int, pages: int) -> None:
    if not 1 <= page <= pages:
        raise FormatError(f"there is no page {page}; the file has {pages}")
