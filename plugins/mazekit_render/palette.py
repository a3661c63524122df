"""The colours of every renderer.

The hues are from Okabe and Ito's set for colour-blind readers. Those that meet differ in lightness as well, so they
survive a greyscale printer; and the start is round where a goal is square.
"""

from enum import IntEnum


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
HEX = {role: "#{:02x}{:02x}{:02x}".format(*colour) for role, colour in RGB.items()}
