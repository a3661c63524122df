"""What one sign says about the place where it stands."""

from enum import IntEnum
from typing import NamedTuple

from mazekit_picture.arrays import Points
from mazekit_picture.colours import is_green, is_red
from mazekit_picture.ends.signs import MANY, Meaning, Sign

_ICON_ROLES = {Meaning.TRAVELLER: Meaning.START, Meaning.PRIZE: Meaning.GOAL}


class Rank(IntEnum):
    ORNAMENT = 0  # a mark like many others
    ROOM = 1
    TIP = 2  # of a drawn route; and a word outside a closed wall, which may be on a button
    GREY_MARK = 3
    ICON = 4
    GAP = 5
    MARK = 6  # in colour, or at a gap
    GREEN_OR_RED = 7
    SPELT_OUT = 8  # by a word, a letter or an arrow
    GIVEN = 9


class Clue(NamedTuple):
    rank: Rank
    source: str
    role: Meaning = Meaning.NOTHING  # or START or GOAL
    liveliness: float = 0  # an icon's


def clue_from(sign: Sign, alike: int, inward: Points | None) -> Clue:
    """`alike` counts the signs of its colour. `inward` is the way into the maze, if the sign stands for a gap."""
    if sign.is_inside and alike > MANY:
        return Clue(Rank.ORNAMENT, "marks")
    if sign.is_spelt_out:
        return Clue(Rank.SPELT_OUT, "words" if sign.kind == "word" else "letters", sign.meaning)
    if sign.heading is not None and inward is not None and abs(along := sign.heading @ inward) > 0.4:
        return Clue(Rank.SPELT_OUT, "arrows", Meaning.START if along > 0 else Meaning.GOAL)
    is_colour_meant = sign.kind != "icon" or (sign.is_inside and sign.meaning == Meaning.PRIZE)  # as a flag's is
    if is_colour_meant and (is_red(sign.hue) or (is_green(sign.hue) and alike == 1)):
        return Clue(Rank.GREEN_OR_RED, "marks", Meaning.GOAL if is_red(sign.hue) else Meaning.START)
    if sign.kind == "icon":
        source, role, rank = "icons", _ICON_ROLES.get(sign.meaning, Meaning.NOTHING), Rank.ICON
    else:
        source, role, rank = "marks", Meaning.NOTHING, Rank.GREY_MARK if sign.hue is None else Rank.MARK
    if sign.heading is not None and sign.is_inside:  # as a player is drawn
        role = Meaning.START
    if inward is not None:
        rank = Rank.MARK
    elif alike > 2 and sign.kind != "icon":
        rank = Rank.ORNAMENT
    return Clue(rank, source, role, sign.liveliness if sign.kind == "icon" else 0)
