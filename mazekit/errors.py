"""Every way in which mazekit refuses, and how its messages are put."""

# Spaces of other widths, and the joiners of emoji and of Persian: Python calls them unprintable.
_HARMLESS = "\u00a0\u1680\u202f\u205f\u3000\u200c\u200d" + "".join(map(chr, range(0x2000, 0x200B)))


class MazeError(Exception):
    """The base of all our errors. Prints as `file:line:column: message`, as far as those are known."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.message, self.line, self.column = message, line, column
        self.file: str | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)
        return f"{place}: {self.message}" if place else self.message

    @property
    def reason(self) -> str:
        """For where the file's name is already shown."""
        place = ", ".join(f"{unit} {at}" for unit, at in (("line", self.line), ("column", self.column)) if at)
        return f"{place}: {self.message}" if place else self.message


class NotAMazeError(MazeError):
    """The content is not in this reader's format, or in any."""


class FormatError(MazeError):
    """The content is in a known format, but broken or ambiguous. Lines and columns count from 1."""


class LimitError(MazeError):
    """The maze is larger than the size limit."""


class EndsError(MazeError):
    """The start or the goal is missing or unusable."""


class WriteError(MazeError):
    """The format cannot hold this maze, or the file cannot be written."""


class OptionError(MazeError):
    """An unknown format, solver or option, or a bad value for one."""


class PluginError(MazeError):
    """A plugin crashed."""


def printable(text: str) -> str:
    r"""Spell out control characters and undecodable bytes, so that a user's text stays text wherever it is shown.

    >>> print(printable("a\x1b[2J.txt"))
    a\x1b[2J.txt
    """
    return "".join(char if char.isprintable() or char in _HARMLESS else ascii(char)[1:-1] for char in text)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
