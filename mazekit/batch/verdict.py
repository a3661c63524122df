"""What became of one answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from mazekit.errors import MazeError, NotAMazeError, count
from mazekit.grading.grade import Grade


@dataclass(frozen=True)
class Verdict:
    file: str
    page: int | None = None
    line: int | None = None  # in a file of many answers
    grade: Grade | None = None
    error: MazeError | None = None  # why there is no grade
    may_skip: bool = False
    format: str = ""
    original: str = ""
    given: Mapping[str, object] = field(default_factory=dict)  # the other keys on its line
    thumbnail: bytes = field(default=b"", repr=False)
    warnings: tuple[str, ...] = ()

    def failed(self, error: MazeError) -> "Verdict":
        return replace(self, error=error)

    @property
    def status(self) -> str:
        if self.grade is not None:
            return "valid" if self.grade.valid else "invalid"
        return "skipped" if self.may_skip and isinstance(self.error, NotAMazeError) else "error"

    @property
    def name(self) -> str:
        if self.line:
            return f"{self.file}:{self.line}" + (f" ({self.given['id']})" if "id" in self.given else "")
        return f"{self.file}, page {self.page}" if self.page else self.file

    @property
    def summary(self) -> str:
        if (grade := self.grade) is None:
            return self.error.reason if self.error else ""
        if grade.steps is None or not grade.valid:
            return grade.fault or "there is no route, and it gives none"
        quality = "a shortest route" if grade.shortest else f"not the shortest, which takes {grade.best}"
        return f"{count(grade.steps, 'step')}, {quality}"
