"""Reads a grid whose symbols are not known, by giving each a role."""

from dataclasses import replace

from mazekit.grid.blocks import Block
from mazekit.grid.captions import read_key
from mazekit.grid.conventions import FLOORS, SURE_GOALS, SURE_STARTS, WALLS
from mazekit.grid.floors import find_floors
from mazekit.grid.legends import Legend
from mazekit.grid.marks import beside_gaps, find_marks
from mazekit.grid.readings import Reading
from mazekit.grid.slips import check_blank_sides, check_legible, check_short_row
from mazekit.grid.usual import as_usual, is_written_in
from mazekit.grid.walls import find_walls
from mazekit.model.maze import Maze

_MOST_SPARE = 4  # with more symbols that could be ends, some are a remark or a slip


def read_grid(block: Block, usual: Legend | None = None, wall: str = "", *, is_verbatim: bool = False) -> Maze:
    """The maze in a block, by its structure. `Maze.roles` says what each symbol was taken for.

    A block that is all in the `usual` legend is read by that, unless its structure plainly says otherwise. That
    takes far more if the file `is_verbatim`: byte for byte what the format's writer gives. A format that knows its
    `wall` names it.

    >>> from mazekit import Source, find_grid
    >>> read_grid(find_grid(Source.of(b"ooooo\\noi==f\\nooooo"))).roles
    'wall=o,floor==,start=i,goal=f'
    """
    block.source.check_size(*block.shape)
    symbols = {block.name(symbol): symbol for symbol in block.counts}
    key = {symbols[value]: role for value, role in read_key(block.above + block.below, symbols).items()}
    wall = wall or _keyed_walls(block, key)
    if usual and is_written_in(Reading(block, usual), wall):
        reading, spare = as_usual(Reading(block, usual), is_stated=bool(wall), is_verbatim=is_verbatim), ""
    else:
        reading, spare = _inferred(block, wall, key)
    maze = replace(reading.maze, roles=reading.legend.spell(block))
    if spare:
        names = " and ".join(repr(block.name(symbol)) for symbol in spare)
        return replace(maze, ends_doubt=f"{names} may mark one")
    return maze


def _keyed_walls(block: Block, key: dict[str, str]) -> str:
    """A key may name only the odd obstacle, and take it as read that `#` is a wall."""
    walls = "".join(symbol for symbol, role in key.items() if role == "wall")
    has_other_floor = any(symbol in FLOORS for symbol in block.counts.keys() - set(walls))
    return walls + "#" if walls and has_other_floor and "#" not in key else walls


def _inferred(block: Block, wall: str, key: dict[str, str]) -> tuple[Reading, str]:
    """The reading, and the symbols that may be ends though they were not taken for any."""
    ground = _ground(block, wall)
    rare = "".join(symbol for symbol in block.counts if symbol not in ground + " ")
    check_legible(block, rare)
    marks = find_marks(block, rare, key)
    if len(marks.spare) > _MOST_SPARE:
        raise block.unknown(min(marks.spare, key=lambda symbol: symbol in SURE_STARTS + SURE_GOALS))
    common = [symbol for symbol, count in block.counts.most_common() if symbol in ground or count > 1]
    floor = "".join(symbol for symbol in common if symbol not in marks.start + marks.goal + marks.spare)
    bare = Reading(block, Legend("", floor, marks.start, marks.goal))
    reading = bare.walled(wall) if wall else find_walls(bare, own=False)
    marks = beside_gaps(reading, marks)
    reading = Reading(block, replace(reading.legend, start=marks.start, goal=marks.goal))
    reading = find_floors(reading, marks.spare, key)
    check_short_row(reading)
    check_blank_sides(reading)
    return reading, marks.spare


def _ground(block: Block, wall: str) -> str:
    """The wall and the floor, in either order: the two commonest symbols, where one that occurs once is a usual one."""
    likely = [symbol for symbol, count in block.counts.items() if count > 1 or symbol in WALLS + FLOORS]
    if not set(likely).isdisjoint(FLOORS):  # then a letter such as E is many exits, and no floor
        likely = [symbol for symbol in likely if symbol not in "SGE"]
    likely = sorted(set(likely) - set(wall), key=lambda symbol: (block.counts[symbol], symbol in FLOORS, symbol))
    return wall + "".join(likely[-1:] if wall else likely[-2:])
