"""What a pool needs of a job and of the items that it is run on."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from mazekit.errors import MazeError


class Item(Protocol):
    @property
    def size(self) -> int:
        """In bytes, as a guide to how long it takes."""


Given = TypeVar("Given", bound=Item)
Outcome = TypeVar("Outcome")
_Given = TypeVar("_Given", bound=Item, contravariant=True)
_Outcome = TypeVar("_Outcome", covariant=True)


class Work(Protocol[_Given, _Outcome]):
    def run(self, item: _Given, /) -> Iterable[_Outcome]: ...

    def lost(self, item: _Given, error: MazeError, /) -> Iterable[_Outcome]:
        """What stands for an item whose worker died."""
