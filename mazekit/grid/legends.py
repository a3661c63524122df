"""Grids of symbols, to and from mazes."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import FormatError
from mazekit.grid.blocks import Block
from mazekit.maze import Maze, squares_of

FLOOR, WALL, TRAIL, START, GOAL = range(5)
_STATED_END = re.compile(r"\b(start|goal|end|exit|entrance|finish)\w*\W{1,5}\d+\W{1,3}\d", re.IGNORECASE)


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
        return "".join(self._by_role)

    @property
    def _by_role(self) -> tuple[str, ...]:
        return self.floor, self.wall, self.trail, self.start, self.goal

    def read(self, block: Block, format: str) -> Maze:
        """The maze in a block. Short rows are padded with floor. `format` is the name that errors use."""
        block.check(format)
        if not block.header_fits:
            said, line = " ".join(map(str, block.header)), block.source.lines.index(block.above[0]) + 1
            found = f"{len(block.rows)} rows of {block.width}"
            raise FormatError(f"the header says {said}, but the grid has {found}; mend one, or remove the header", line)
        table = {ord(symbol): role for role, symbols in enumerate(self._by_role) for symbol in symbols}
        roles = b"".join(row.translate(table).encode().ljust(block.width, b"\0") for row in block.rows)
        grid = np.frombuffer(roles, np.uint8).reshape(len(block.rows), block.width)
        if (second := roles.find(START, roles.find(START) + 1)) > 0:
            raise block.error("a second start; a maze has one", *divmod(second, block.width))
        walls = grid == WALL
        walls.flags.writeable = False
        start = divmod(roles.find(START), block.width) if START in roles else None
        stated = any(_STATED_END.search(line) for line in block.above + block.below)
        doubt = "a line beside the grid gives an end, in a form that this format does not have" * stated
        return Maze(walls, start, squares_of(grid == GOAL), grid == TRAIL if TRAIL in roles else None, ends_doubt=doubt)

    def draw(self, maze: Maze, between: str = "") -> str:
        """The maze as lines of text. A role with no symbol is drawn as floor."""
        table = {role: (symbols or self.floor)[0] for role, symbols in enumerate(self._by_role)}
        rows = (row.tobytes().decode().translate(table) for row in self._roles(maze))
        return "".join(f"{between.join(row) if between else row}\n" for row in rows)

    def _roles(self, maze: Maze) -> NDArray[np.uint8]:
        roles = maze.walls.astype(np.uint8)
        if maze.trail is not None:
            roles[maze.trail & ~maze.walls] = TRAIL
        if maze.start and self.start:
            roles[maze.start] = START
        for goal in maze.goals if self.goal else ():
            roles[goal] = GOAL
        return roles
