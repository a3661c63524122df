"""What became of one file, or of one of its pages."""

from dataclasses import dataclass, field, replace
from typing import Literal

from mazekit.errors import MazeError, NotAMazeError, count
from mazekit.model.route import Route
from mazekit.model.solution import Solution
from mazekit.model.squares import Square, spell

Status = Literal["solved", "no-route", "gave-up", "converted", "error", "skipped"]


@dataclass(frozen=True)
class Result:
    """It holds no grid unless asked, so that thousands fit in memory."""

    file: str
    status: Status
    error: str = ""  # with the file's name and the place
    reason: str = ""  # the same without the name
    page: int | None = None
    pages: int = 0  # how many of the file's pages have a result
    format: str = ""
    shape: tuple[int, int] | None = None
    lattice: bool | None = None
    solver: str = ""
    every: bool = False
    start: Square | None = None
    routes: tuple[Route, ...] = ()
    more: bool = False
    visited: int | None = None
    polylines: tuple[list[list[int]], ...] = field(default=(), repr=False)
    output: bytes | None = field(default=None, repr=False)
    output_format: str = ""
    explanation: bytes | None = field(default=None, repr=False)
    solution: Solution | None = field(default=None, repr=False)
    thumbnail: bytes = field(default=b"", repr=False)
    warnings: tuple[str, ...] = ()
    ends_from: str = ""
    direction_guessed: bool = False
    stale: str = ""  # a file that an earlier run left where this one's answer would have gone

    @property
    def route(self) -> Route | None:
        return self.routes[0] if self.routes else None

    @property
    def name(self) -> str:
        return f"{self.file}, page {self.page}" if self.pages > 1 else self.file

    @property
    def summary(self) -> str:
        """What happened, in a few words."""
        return with_stale(self.reason or self._found, self.stale)

    @property
    def _found(self) -> str:
        rows, cols = self.shape or (0, 0)
        what = f"{self.format}, {rows} x {cols}{' traced' if self.lattice is False else ''}"
        if self.start is None or not self.solver:
            return what
        found = f"{what}, {self._routes(spell(self.start))}"
        if not self.ends_from:
            return found
        return f"{found} (ends from {self.ends_from}{'; direction guessed' if self.direction_guessed else ''})"

    def _routes(self, start: str) -> str:
        if self.status == "gave-up":
            return f"the {self.solver} solver gave up, though there is a route from {start}"
        if not self.route:
            return f"no route from {start}"
        if self.every:
            more = ", and more exist (raise --limit)" if self.more else ""
            return f"{count(len(self.routes), 'route')} from {start}{more}"
        return f"{count(self.route.steps, 'step')} from {start} to {spell(self.route.end)}"

    def failed(self, error: MazeError, may_skip: bool = False) -> "Result":
        error.file = self.file
        status: Status = "skipped" if may_skip and isinstance(error, NotAMazeError) else "error"
        return replace(
            self, status=status, error=str(error), reason=error.reason, routes=(), output=None, solution=None
        )


def with_stale(text: str, stale: str) -> str:
    return f"{text}; {stale} is left from an earlier run" if stale else text
