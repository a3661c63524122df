"""A plugin's options, which are checked alike whether they come from the command line or from Python."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from mazekit.errors import OptionError


@dataclass(frozen=True)
class Option:
    """A keyword argument of a descriptor's functions, offered on the command line as `--name`."""

    name: str
    type: Callable[[str], Any]  # makes the value from text, or raises ValueError; `bool` is a flag
    help: str
    metavar: str | None = None
    repeated: bool = False  # it may be given several times, and its value is a tuple of them all

    @property
    def flag(self) -> str:
        return flag(self.name)

    def parse(self, value: object) -> Any:
        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist()
        if not self.repeated:
            return self._parse_one(value)
        if isinstance(value, list | tuple) and not any(isinstance(part, Real) for part in value):
            return tuple(map(self._parse_one, value))
        return (self._parse_one(value),)

    def _parse_one(self, value: object) -> Any:
        if self.type is bool:
            if value not in (True, False):
                raise OptionError(f"{self.flag} is true or false, not {value!r}")
            return bool(value)
        try:
            return self.type(_as_typed(value))
        except ValueError as fault:
            raise OptionError(f"{self.flag} {_as_typed(value)}: {fault}") from None


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def check_count(name: str, value: object) -> None:
    """For the core's own keywords."""
    if not isinstance(value, Integral) or int(value) < 1:
        raise OptionError(f"{flag(name)} {value}: give a whole number from 1")


def _as_typed(value: object) -> str:
    """As it would be on the command line."""
    if isinstance(value, list | tuple | np.ndarray):
        return ",".join(map(_as_typed, value))
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
