"""Grids of symbols, to and from mazes."""

import io
import shlex
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import islice

import numpy as np

from mazekit.grid.blocks import Block
from mazekit.model.maze import Maze

_FLOOR, _WALL, _TRAIL = range(3)
_UNREAD_ENDS = "numbers beside the grid may give them, in a form that this format does not have"


@dataclass(frozen=True)
class Legend:
    """An alphabet. Any symbol in a role's string is read as that role, and the first is the one written.

    >>> print(Legend(wall="@", floor="-", start="A", goal="B").draw(Maze([[0, 1, 0]], (0, 0), [(0, 2)])), end="")
    A@B
    """

    wall: str
    floor: str
    start: str = ""
    goal: str = ""
    trail: str = ""

    @property
    def symbols(self) -> str:
        return self.floor + self.wall + self.trail + self.start + self.goal

    def read(self, block: Block, format: str) -> Maze:
        """The maze in a block. `format` is the name that errors use."""
        block.check(format)
        starts = list(islice(block.squares(self.start), 2))
        if len(starts) > 1:
            raise block.error("a second start; a maze has one", *starts[1])
        start = starts[0] if starts else None
        trail = block.mask(self.trail) if any(block.squares(self.trail)) else None
        doubt = _UNREAD_ENDS if block.caption.has_points or block.caption.unread else ""
        return Maze(block.mask(self.wall), start, tuple(block.squares(self.goal)), trail, ends_doubt=doubt)

    def spell(self, block: Block) -> str:
        """The roles of a block's symbols, as --legend takes them."""
        entries = [
            f"{role}={'space' if symbol == ' ' else block.name(symbol)}"
            for role, symbols in asdict(self).items()
            for symbol in symbols
            if symbol in block.counts or symbols == symbol == self.floor
        ]
        return shlex.quote(",".join(entries))

    def draw(self, maze: Maze, between: str = "") -> str:
        """The maze as lines of text. A role with no symbol is drawn as floor."""
        return "".join(self._lines(maze, between))

    def encode(self, maze: Maze, between: str = "") -> bytes:
        """The same as UTF-8, which spares a giant from being held as text too."""
        file = io.BytesIO()
        file.writelines(line.encode() for line in self._lines(maze, between))
        return file.getvalue()

    def _lines(self, maze: Maze, between: str) -> Iterator[str]:
        symbols = {_FLOOR: self.floor[0], _WALL: self.wall[0], _TRAIL: (self.trail or self.floor)[0]}
        ends: dict[int, list[tuple[int, str]]] = {}
        for squares, marks in ([maze.start] if maze.start else [], self.start), (maze.goals, self.goal):
            for row, col in squares if marks else ():
                ends.setdefault(row, []).append((col, marks[0]))
        for row, walls in enumerate(maze.walls):
            roles = walls.astype(np.uint8)
            if maze.trail is not None:
                roles[maze.trail[row] & ~walls] = _TRAIL
            line = roles.tobytes().decode().translate(symbols)
            for col, mark in ends.get(row, ()):
                line = line[:col] + mark + line[col + 1 :]
            yield f"{between.join(line) if between else line}\n"
