"""A row for each file, on standard error: plain in a pipe; in colour, above a progress bar, on a terminal."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from mazekit import printable
from mazekit.cli.show import STYLES, say

if TYPE_CHECKING:
    from rich.progress import Progress

_WIDEST_NAME = 48


class Rows:
    def __init__(self, names: Iterable[str], quiet: bool = False) -> None:
        """`quiet` is for when standard output has the results, which would break into a bar on the same screen."""
        lengths = [len(printable(name)) for name in names]
        self._width, self._quiet = min(max(lengths, default=0), _WIDEST_NAME), quiet
        has_screen = sys.stderr.isatty() and not (quiet and sys.stdout.isatty())
        self._bar = _progress(len(lengths)) if has_screen else None

    def __enter__(self) -> Self:
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def add(self, status: str, name: str, detail: str) -> None:
        if self._quiet:
            return
        label, rest = f"{status:9}", f" {printable(name):{self._width}}  {printable(detail)}"
        if self._bar is None:
            say(label + rest)
            return
        from rich.text import Text

        self._bar.console.print(Text.assemble((label, STYLES[status]), rest), soft_wrap=True)

    def advance(self) -> None:
        if self._bar:
            self._bar.update(self._bar.task_ids[0], advance=1, refresh=True)


def _progress(total: int) -> "Progress":
    """It has no thread to refresh it, as workers may be forked meanwhile."""
    from rich.console import Console  # slow to import
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False)
    bar.add_task("", total=total, visible=total > 1)
    return bar
