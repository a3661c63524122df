"""The --legend option: an alphabet of the user's own, for grids of characters or of numbers."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass

from mazekit import Legend, Option

_PRIVATE = 0xF0000  # private-use characters, which stand in for values like -1 or 255


@dataclass(frozen=True)
class Alphabet:
    entries: tuple[tuple[str, str], ...] = ()  # (role, value)

    def legend(self, defaults: Legend, stand_ins: Mapping[str, str] | None = None) -> Legend:
        """A value with a stand-in is that one symbol, and any other is a symbol for each of its characters.

        A role that was not given keeps its usual symbols, unless they were given to another.
        """
        entries = [(role, (stand_ins or {}).get(value, value)) for role, value in self.entries]
        taken = "".join(symbols for _, symbols in entries)
        roles = {}
        for role, usual in asdict(defaults).items():
            given = "".join(symbols for named, symbols in entries if named == role)
            roles[role] = given or "".join(symbol for symbol in usual if symbol not in taken)
        return Legend(**roles)

    @property
    def stand_ins(self) -> dict[str, str]:
        """One character for each value that is longer."""
        return {value: chr(_PRIVATE + index) for index, (_, value) in enumerate(self.entries) if len(value) > 1}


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
