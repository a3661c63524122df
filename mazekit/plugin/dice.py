"""What a generator throws."""

import hashlib
from collections.abc import Iterator
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

_MOST = 1 << 16  # throws made at a time


class Dice:
    """Chance from a hash, which unlike a library's generator can never change, so a seed gives one maze for ever.

    >>> Dice("example").order(5)
    [1, 0, 3, 2, 4]
    """

    def __init__(self, key: str) -> None:
        self._keys = chain([key], (f"{key} {number}" for number in count(1)))
        self._words = self.rolls(1 << 32)

    def bytes(self, number: int) -> NDArray[np.uint8]:
        return np.frombuffer(hashlib.shake_128(next(self._keys).encode()).digest(number), np.uint8)

    def below(self, limit: int) -> int:
        """A whole number from 0."""
        return next(self._words) * limit >> 32

    def rolls(self, sides: int) -> Iterator[int]:
        """The same without end, and far faster for each."""
        batches = (self.bytes(4 * min(64 << min(batch, 20), _MOST)).view("<u4") for batch in count())
        return chain.from_iterable(
            (words.astype(np.uint64) * np.uint64(sides) >> np.uint64(32)).tolist() for words in batches
        )

    def order(self, number: int) -> list[int]:
        """The numbers below this one, shuffled."""
        return list(np.argsort(self.bytes(8 * number).view("<u8"), kind="stable").tolist())
