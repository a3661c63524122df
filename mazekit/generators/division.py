"""Recursive division: split a room with a wall that has one door, and then split each half."""

import numpy as np

from mazekit.model.squares import Mask
from mazekit.plugin.dice import Dice


def carve(rows: int, cols: int, dice: Dice) -> Mask:
    walls = np.ones((2 * rows + 1, 2 * cols + 1), bool)
    walls[1:-1, 1:-1] = False
    rooms = [walls]  # each is a view of the maze, with the walls round it
    while rooms:
        room = rooms.pop()
        room = room.T if room.shape[1] > len(room) else room  # so that the split is across its longer side
        down, across = len(room) // 2, room.shape[1] // 2
        if across > 1:
            split, door = 2 + 2 * dice.below(down - 1), 1 + 2 * dice.below(across)
            room[split] = True
            room[split, door] = False
            rooms += [room[: split + 1], room[split:]]
    return walls
