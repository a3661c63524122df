"""The --legend option: an alphabet of the user's own, for grids of characters or of numbers."""

import re
from dataclasses import asdict, dataclass

from mazekit import Legend, Option

_PRIVATE = 0xE000  # private-use characters, which stand in for values like -1 or 255


@dataclass(frozen=True)
class Alphabet:
    entries: tuple[tuple[str, str], ...] = ()  # (role, value)

    def characters(self, defaults: Legend) -> Legend:
        """As a legend where each character of a value is a symbol."""
        return _completed(self.entries, defaults)

    def numbers(self, defaults: Legend) -> Legend:
        """As a legend where each value is one symbol."""
        return _completed(tuple((role, self.stand_ins.get(value, value)) for role, value in self.entries), defaults)

    @property
    def stand_ins(self) -> dict[str, str]:
        """One character for each value that is longer."""
        return {value: chr(_PRIVATE + index) for index, (_, value) in enumerate(self.entries) if len(value) > 1}


def _completed(entries: tuple[tuple[str, str], ...], defaults: Legend) -> Legend:
    """A role that was not given keeps its usual symbols, unless they were given to another."""
    taken = "".join(value for _, value in entries)
    roles = {
        role: "".join(value for given, value in entries if given == role) or "".join(s for s in usual if s not in taken)
        for role, usual in asdict(defaults).items()
    }
    return Legend(**roles)


def _parse(text: str) -> Alphabet:
    entries = []
    for item in re.split(r",\s*(?=[a-z]+=)", text):
        role, _, value = item.partition("=")
        if role not in ("wall", "floor", "start", "goal", "trail") or not value or not value.isprintable():
            raise ValueError(f"{item!r} is not ROLE=SYMBOL, where the roles are wall, floor, start, goal and trail")
        entries.append((role, " " if value == "space" else value))
    if not {"wall", "floor"} <= {role for role, _ in entries}:
        raise ValueError("name at least the wall and the floor, as in wall=0,floor=1")
    if len({value for _, value in entries}) < len(entries):
        raise ValueError("one symbol cannot have two roles")
    return Alphabet(tuple(entries))


LEGEND = Option(
    "legend",
    _parse,
    "Symbols, as in wall=0,floor=1,start=2: of the input if it is written in them, else of the output.",
    "ROLE=SYMBOL,...",
)
