"""Rows of separated values, such as `1, 0, -1` or `[#][ ][#]`."""

import re
from functools import lru_cache

_FIRST_STAND_IN, _STAND_INS = 0xE000, 6400  # Unicode's private-use characters
_PLAIN = str.maketrans("[]{}()\"'\t;", " " * 8 + ",,")
_DECLARATION = re.compile(r"^[^=]*=\s*(?:[\w.]+\()?(?=[\[{])|^\s*[\w.]+\((?=\[)")  # as pasted from a program
_BRACKETED = re.compile(r"\s*+(?:\[[^\[\],]{1,4}\] ?+){2,}+\s*+")
_VALUE = re.compile(r"[^\s,]+|(?<=,) *+(?=,)|^ *+(?=,)")


class StandIns(dict[str, str]):
    """One character for each value, so that a table can be handled as a grid of characters."""

    def __missing__(self, value: str) -> str:
        name = canonical(value)
        if name != value:
            self[value] = self[name]
        elif len(name) == 1:
            self[value] = name
        elif len(self) < _STAND_INS:
            self[value] = chr(_FIRST_STAND_IN + len(self))
        return self.get(value, "\ufffd")

    @property
    def names(self) -> dict[str, str]:
        """The value that each stand-in stands for."""
        return {symbol: canonical(value) for value, symbol in self.items() if canonical(value) != symbol}


@lru_cache(maxsize=1024)
def canonical(value: str) -> str:
    """A value, however a spreadsheet, NumPy or Python spelt it."""
    if re.fullmatch(r"[-+]?\d+(\.\d*)?([eE][-+]\d+)?", value) and not re.match(r"0\d", value):
        return f"{float(value):.15g}"
    return {"true": "1", "false": "0"}.get(value.lower(), value)


def is_number(value: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]{1,15}", value))


def is_delimited(line: str) -> bool:
    """Whether something other than blanks separates the values."""
    return "," in _plain(line).strip(" ,") or bool(_BRACKETED.fullmatch(line))


def split_values(line: str) -> list[str]:
    """A line's values. An empty field is a blank, unless it is at the end.

    >>> split_values("maze = [[1, , -1],"), split_values("[#][ ][S]")
    (['1', ' ', '-1'], ['#', ' ', 'S'])
    """
    if _BRACKETED.fullmatch(line):
        return [value.strip() or " " for value in re.findall(r"\[(.+?)\]", line)]
    plain = _plain(line).rstrip(" ,")
    if ",," in f",{plain.replace(' ', '')}":
        return [value.strip() or " " for value in _VALUE.findall(plain)]
    return plain.replace(",", " ").split()


def value_column(line: str, index: int) -> int:
    """Where a line's value is written, from 0."""
    starts = [match.start() for match in _VALUE.finditer(_plain(line).rstrip(" ,"))]
    return starts[index] if index < len(starts) else len(line)


def _plain(line: str) -> str:
    """With commas for delimiters, and blanks for all else that is no value."""
    if "[" in line or "{" in line:
        line = _DECLARATION.sub(lambda match: " " * len(match[0]), line)
    return line.translate(_PLAIN)
