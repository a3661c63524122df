"""What became of one file, or of one of its pages."""

from dataclasses import dataclass, field, replace
from typing import Literal

from mazekit.errors import MazeError, NotAMazeError
from mazekit.model.route import Route
from mazekit.model.solution import Solution
from mazekit.model.squares import Square

Status = Literal["solved", "no-route", "converted", "error", "skipped"]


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
    polylines: tuple[list[list[int]], ...] = field(default=(), repr=False)
    output: bytes | None = field(default=None, repr=False)
    output_format: str = ""
    explanation: bytes | None = field(default=None, repr=False)
    solution: Solution | None = field(default=None, repr=False)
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

    def failed(self, error: MazeError, may_skip: bool = False) -> "Result":
        error.file = self.file
        status: Status = "skipped" if may_skip and isinstance(error, NotAMazeError) else "error"
        return replace(
            self, status=status, error=str(error), reason=error.reason, routes=(), output=None, solution=None
        )
