"""The symbols that are neither walls nor ends: the floor, a trail, items, and what may be an obstacle."""

from dataclasses import replace

from mazekit.grid.conventions import COUNTING, FLOORS, ITEMS, OBSTACLES, TRAILS
from mazekit.grid.readings import HALF, Reading, ambiguity
from mazekit.model.measures import count_neighbours

_DOTS = " .·"  # beside any other floor, these show where a search has been


def find_floors(walled: Reading, spare: str, key: dict[str, str]) -> Reading:
    """The reading with its floor and its trail. Raises FormatError if a symbol may be in the way, and that matters."""
    block, legend = walled.block, walled.legend
    taken = legend.wall + legend.start + legend.goal
    rest = [symbol for symbol, _ in block.counts.most_common() if symbol not in taken]
    main = " " if " " in block.symbols else next((symbol for symbol in rest if symbol in FLOORS), "".join(rest[:1]))
    digits = "".join(symbol for symbol in rest if symbol.isdigit())
    counting = digits if len(digits) >= COUNTING and not legend.wall.isdigit() else ""
    marks = [symbol for symbol in rest if symbol not in spare + counting and (symbol != main or symbol in TRAILS)]
    trail = "".join(symbols for symbols in [*marks, counting] if symbols and _is_trail(walled, symbols))
    floor = "".join(dict.fromkeys(symbol for symbol in [*main, *rest] if symbol not in trail))
    reading = Reading(block, replace(legend, floor=floor, trail=trail))
    harmless = main + spare + counting + _DOTS + "".join(symbol for symbol, role in key.items() if role == "floor")
    _check_strays(reading, [symbol for symbol in floor if symbol not in harmless])
    return reading


def _is_trail(walled: Reading, symbols: str) -> bool:
    """A route; or stars that set out from an end, as a trail that `check` is to grade may break off."""
    if walled.is_route(symbols):
        return True
    if symbols != "*" or walled.ended is None or walled.block.counts["*"] < 2:
        return False
    stars = walled.block.mask("*")
    beside = count_neighbours(stars)
    is_scattered = 2 * int((stars & (beside == 0)).sum()) > int(stars.sum())
    return not is_scattered and any(beside[end] for end in (walled.ended.start, *walled.ended.goals))


def _check_strays(reading: Reading, strays: list[str]) -> None:
    """A stray is floor if it makes no difference, or if it is no usual obstacle and the route cannot do without it."""
    block, aside = reading.block, reading.legend.wall
    for symbol in strays:
        if _is_in_the_frame(reading, symbol) or (reading.ended is None and symbol not in ITEMS):
            raise block.unknown(symbol)
        if symbol in ITEMS:
            continue
        blocked = reading.walled(aside + symbol)
        if blocked.is_thin and not reading.is_thin:  # it stands on a post
            raise block.unknown(symbol)
        if blocked.steps == reading.steps:
            aside += symbol  # two symbols may each close one of two equal routes
        elif blocked.is_joined or symbol in OBSTACLES:
            error = ambiguity(f"whether {block.name(symbol)!r} is floor or an obstacle", reading, blocked)
            raise block.error(error.message, *next(block.squares(symbol)))


def _is_in_the_frame(reading: Reading, symbol: str) -> bool:
    """In an outer wall, or on a short line at the edge that may be a title; and not as a gap that is an end."""
    block = reading.block
    ends = {reading.ended.start, *reading.ended.goals} if reading.ended else set()
    outer = [square for square in block.squares(symbol) if block.is_on_border(square) and square not in ends]
    return any(reading.frame > HALF or 2 * len(block.rows[row]) <= block.width for row, _ in outer)
