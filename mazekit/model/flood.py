"""Breadth-first search, on the compiled kernel. It needs one byte a square."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from mazekit.model import _kernel
from mazekit.model.maze import Maze
from mazekit.model.route import Route
from mazekit.model.solution import OnStep, Tally
from mazekit.model.squares import Mask, Square

GOAL, WALL, STRIP, _MOVE_BYTES = _kernel.LAYOUT
_LETTERS = bytes.maketrans(_MOVE_BYTES, b"UDLR")
_BATCH = 1 << 16  # squares between returns to Python: the queue stays in cache, and Ctrl-C is heard
_BAND = 64  # rows laid into strips at a time, to stay in cache


def shortest(maze: Maze, on_step: OnStep | None = None) -> Route | None:
    """A shortest route to the nearest goal. Among equals, always the same one."""
    assert maze.start is not None
    flood = _Flood(maze.walls, maze.goals)
    if isinstance(on_step, Tally) and not on_step.then:  # a call for each square would make a giant 100 times slower
        end = flood.run(flood.index(maze.start))
        on_step.count += flood.entered
    else:
        end = flood.run(flood.index(maze.start), on_step)
    return None if end is None else Route(maze.start, flood.moves_to(end))


def reachable(walls: Mask, start: Square) -> Mask:
    """The squares that can be walked to from a floor square."""
    maze = Maze(walls, start)  # checks the start
    flood = _Flood(maze.walls)
    flood.run(flood.index(start))
    return flood.reached(maze.walls)


def distances(walls: Mask, start: Square) -> NDArray[np.intc]:
    """The steps from a floor square to each other, and -1 where there is no way."""
    maze = Maze(walls, start)  # checks the start
    steps = np.pad(np.where(maze.walls, np.intc(-2), np.intc(-1)), 1, constant_values=-2)
    width, queue = steps.shape[1], np.empty(steps.size, np.intp)
    _kernel.measure(steps.reshape(-1).data, queue.data, (start[0] + 1) * width + start[1] + 1, width)
    return np.asarray(steps[1:-1, 1:-1].clip(min=-1), np.intc)


def count_regions(walls: Mask) -> int:
    """How many separate areas of floor there are."""
    flood = _Flood(Maze(walls).walls)
    count = 0
    for first in range(0, len(flood.grid), _BATCH):
        band, at = flood.strips.reshape(-1)[first : first + _BATCH], 0
        while (at := band.tobytes().find(0, at)) >= 0:
            flood.run(first + at)
            count += 1
    return count


class _Flood:
    """The kernel's grid: the maze, with a row of wall above and below and a strip of wall at each side."""

    def __init__(self, walls: Mask, goals: Iterable[Square] = ()) -> None:
        self.rows, self.cols = map(int, walls.shape)
        self.strips = np.empty((self.cols // STRIP + 2, self.rows + 2, STRIP), np.uint8)
        self.strips[0] = self.strips[:, 0] = self.strips[:, -1] = WALL
        band = np.full((min(_BAND, self.rows), len(self.strips) - 1, STRIP), WALL, np.uint8)
        for top in range(0, self.rows, _BAND):
            count = min(_BAND, self.rows - top)
            np.not_equal(
                walls[top : top + count], False, out=band.reshape(len(band), -1)[:count, : self.cols].view(bool)
            )
            whole = f"V{STRIP}"  # copied a strip's row at a time, not a byte
            self.strips.view(whole)[1:, top + 1 : top + 1 + count] = band.view(whole)[:count].swapaxes(0, 1)
        self.grid = self.strips.reshape(-1).data
        self.leap = (self.rows + 1) * STRIP
        self.queue, self.entered = np.empty(_BATCH, np.intp), 0
        for goal in goals:
            self.grid[self.index(goal)] = GOAL

    def index(self, square: Square) -> int:
        strip, edge = divmod(square[1], STRIP)
        return ((strip + 1) * (self.rows + 2) + square[0] + 1) * STRIP + edge

    def square(self, index: int) -> Square:
        line, edge = divmod(index, STRIP)
        strip, row = divmod(line, self.rows + 2)
        return row - 1, (strip - 1) * STRIP + edge

    def run(self, start: int, on_step: OnStep | None = None) -> int | None:
        """Spread from the start, and give the first goal that is met."""
        self.grid[start] |= WALL
        self.queue[0], waiting = start, 1
        while waiting:
            head, tail = _kernel.spread(self.grid, self.queue.data, 0, waiting, self.leap)
            found = head < tail and bool(self.grid[self.queue[head]] & GOAL)
            entered = head + 1 if found else head
            self.entered += entered
            if on_step:  # the queue is the record of the search, so watching costs the kernel nothing
                for index in self.queue[:entered].tolist():
                    on_step("enter", self.square(index))
            if found:
                goal = int(self.queue[head])
                if on_step:
                    on_step("found", self.square(goal))
                return goal
            waiting = tail - head
            self.queue[:waiting] = self.queue[head:tail]
            if 4 * waiting > len(self.queue):
                self.queue = np.resize(self.queue, 2 * len(self.queue))
        return None

    def moves_to(self, end: int) -> str:
        batch = np.empty(_BATCH, np.uint8)
        parts: list[str] = []
        while True:
            end, count = _kernel.retrace(self.grid, batch.data, end, self.leap)
            if not count:
                return "".join(reversed(parts))
            parts.append(batch[:count][::-1].tobytes().translate(_LETTERS).decode())

    def reached(self, walls: Mask) -> Mask:
        mask = np.empty(walls.shape, bool)
        for top in range(0, self.rows, _BAND):
            rows = slice(top, top + _BAND)
            band = self.strips[1:, 1:-1][:, rows].swapaxes(0, 1)
            mask[rows] = band.reshape(len(band), -1)[:, : self.cols].astype(bool) & ~walls[rows]
        mask.flags.writeable = False  # so that a Maze shares it
        return mask
