"""What a picture shows at an end: a mark, an icon, a word or an arrow."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

import numpy as np

from mazekit_picture.arrays import Points

MANY = 9  # more signs of one colour than this are numbers, pellets or the cells that a search has seen

Kind = Literal["mark", "icon", "word"]  # an arrow is any of them that has a heading


class Meaning(IntEnum):
    NOTHING = 0
    START = 1  # by a word or a letter
    GOAL = 2
    ARROW = 3
    TRAVELLER = 4  # an icon of an animal, a person or a vehicle
    PRIZE = 5  # of food, a flag, a home or treasure


@dataclass(frozen=True, eq=False)
class Sign:
    kind: Kind
    centre: Points  # in the picture's pixels
    size: Points
    is_inside: bool = True
    hue: float | None = None  # in degrees; None if it is grey, or in the walls' own ink
    meaning: Meaning = Meaning.NOTHING
    heading: Points | None = None  # where an arrow points
    is_like_route: bool = False  # a drawn route beside it has its colour
    liveliness: float = 0  # the log of the odds that it is a traveller and no prize, even if it seems to be neither

    @property
    def is_spelt_out(self) -> bool:
        return self.meaning in (Meaning.START, Meaning.GOAL)

    def distances(self, points: Points) -> Points:
        """From the nearest part of its box."""
        return np.asarray(np.linalg.norm((np.abs(points - self.centre) - self.size / 2).clip(0), axis=-1))
