"""Which symbols are the start and the goal: those that occur once, in the order that convention gives."""

from typing import NamedTuple

from mazekit.grid.blocks import Block
from mazekit.grid.captions import role_named
from mazekit.grid.conventions import COUNTING, EXITS, GOALS, STARTS, SURE_GOALS, SURE_PAIRS, SURE_STARTS, is_one_of
from mazekit.grid.readings import Reading
from mazekit.grid.values import is_number
from mazekit.model.ends import gaps


class Marks(NamedTuple):
    start: str = ""
    goal: str = ""
    sure: bool = True  # false if a gap in the border is as likely to be an end as these are
    spare: str = ""  # symbols that may be ends, where we cannot tell which are


def find_marks(block: Block, rare: str, key: dict[str, str]) -> Marks:
    """The ends, among the symbols that are neither the wall nor the floor."""
    lone = sorted((symbol for symbol in rare if block.counts[symbol] == 1), key=lambda s: next(block.squares(s)))
    exits = [symbol for symbol in rare if symbol not in lone and is_one_of(symbol, EXITS)]
    named = {key.get(symbol) or role_named(block.name(symbol)): symbol for symbol in rare}
    if "start" in named and "goal" in named:
        return Marks(named["start"], named["goal"])
    if "S" in rare and "S" not in lone and not any(is_one_of(symbol, STARTS) for symbol in lone):
        return Marks("S")  # which the legend will refuse, as a maze has one start
    if len(pairs := _sure_pairs(lone) or _sure_pairs(lone + exits)) == 1:
        return Marks(start=pairs[0][0], goal=pairs[0][1])
    if sum(map(str.isdigit, rare)) >= COUNTING:
        lone, exits = ([symbol for symbol in symbols if not symbol.isdigit()] for symbols in (lone, exits))
    match sorted(lone + exits if len(lone) < 2 else lone, key=lambda symbol: _rank(block, symbol)):
        case []:
            return Marks()
        case [start] if is_one_of(start, SURE_STARTS):
            return Marks(start=start)
        case [goal] if is_one_of(goal, SURE_GOALS):
            return Marks(goal=goal)
        case [start, goal] if start in lone and (goal in exits or not exits):
            return Marks(start, goal, sure=is_one_of(start, STARTS) and is_one_of(goal, SURE_GOALS))
    return Marks(spare="".join(lone + exits))


def _sure_pairs(symbols: list[str]) -> list[str]:
    pairs = dict.fromkeys([*SURE_PAIRS, *map(str.lower, SURE_PAIRS)])
    return [pair for pair in pairs if set(pair) <= set(symbols)]


def _rank(block: Block, symbol: str) -> tuple[float, float]:
    """Starts come first and goals last. Between them come numbers, by size, and then all that says nothing."""
    name = block.name(symbol)
    if is_number(name):
        return len(STARTS), abs(int(name))
    if is_one_of(symbol, STARTS):
        return STARTS.index(symbol.upper()), 0
    return len(STARTS) + (1 + GOALS.index(symbol.upper()) if is_one_of(symbol, GOALS) else 0), float("inf")


def beside_gaps(walled: Reading, marks: Marks) -> Marks:
    """A gap in the border may be an end too. So one gap settles a lone symbol, and unsettles an unusual pair."""
    if marks.sure and len(marks.spare) != 1:
        return marks
    marked = set(walled.block.squares(marks.start + marks.goal + marks.spare))
    free = [gap for gap in gaps(walled.maze.walls) if marked.isdisjoint(gap)]
    if marks.spare:
        return Marks(start=marks.spare) if len(free) == len(marked) == 1 else marks
    are_doors = all(map(walled.block.is_on_border, marked))
    if not free or are_doors:
        return marks
    if is_one_of(marks.start, SURE_STARTS):
        return Marks(start=marks.start, spare=marks.goal)
    return Marks(spare=marks.start + marks.goal)
