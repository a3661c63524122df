"""The seeded random choices that a scene is made of."""

import math
import random
from collections.abc import Mapping
from typing import TypeVar

import numpy as np

T = TypeVar("T")


class Dice(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def chance(self, share: float) -> bool:
        return self.random() < share

    def scale(self, least: float, most: float) -> float:
        """A size, as likely to fall in any doubling as in any other."""
        return math.exp(self.uniform(math.log(least), math.log(most)))

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]
