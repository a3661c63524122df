"""The colours of every renderer.

The hues are from Okabe and Ito's set for colour-blind readers. Those that meet differ in lightness as well, so they
survive a greyscale printer; and the start is round where a goal is square.
"""

from enum import IntEnum

import numpy as np


class Role(IntEnum):
    FLOOR = 0
    WALL = 1
    SEEN = 2  # entered by the search, or within the start's reach
    DEAD = 3  # backed out of
    ROUTE = 4  # also the calls now on the stack
    START = 5
    GOAL = 6


RGB = {
    Role.FLOOR: (255, 255, 255),
    Role.WALL: (28, 32, 40),
    Role.SEEN: (190, 225, 247),
    Role.DEAD: (240, 182, 84),
    Role.ROUTE: (0, 114, 178),
    Role.START: (0, 158, 115),
    Role.GOAL: (213, 94, 0),
}

UNSEEN = (254, 254, 254)  # names the clear shape of the wall round a shaped maze, so that a PDF reads back
FAULT = (204, 0, 51)
# From near the start to far from it. All are light, so that the walls and the route stand out.
_STOPS = np.array([(255, 247, 188), (254, 196, 121), (238, 148, 160), (178, 150, 214)])
SHADES = [
    tuple(round(np.interp(share, np.linspace(0, 1, len(_STOPS)), channel)) for channel in _STOPS.T)
    for share in np.linspace(0, 1, 24)
]


def in_hex(colour: tuple[int, ...]) -> str:
    return "#" + bytes(colour).hex()
