"""The pages of a PDF: where the mazes and the words go."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from importlib import resources
from typing import IO, NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from mazekit import Maze, Solution, WriteError, printable
from mazekit_render import plates
from mazekit_render.palette import RGB, Role
from mazekit_render.plates import Area

_PAPERS = {"a4": A4, "letter": LETTER}
_MARGIN, _FOOT, _GUTTER = 48, 30, 26  # points
_FINEST = 0.25 * mm  # the thinnest wall that a printer surely shows
_QUIET = (86, 94, 108)


class Panel(NamedTuple):
    number: int  # of its maze
    solution: Solution
    heading: str
    note: str
    by_distance: bool


class Book:
    def __init__(self, file: IO[bytes], paper: str, title: str, warn: Callable[[str], object]) -> None:
        self._title, self._warn = printable(" ".join(unicodedata.normalize("NFC", title).split())), warn
        if missing := [char for char in self._title if not _has_glyph(char)]:
            raise WriteError(
                f"the PDF's font has Latin, Greek and Cyrillic letters, but no {missing[0]!r} for the title"
            )
        self._turned: dict[int, bool] = {}  # so that a key lies as its puzzle does
        self._width, self._height = _PAPERS[paper]
        font = _font("Regular")
        self._pen = Canvas(file, _PAPERS[paper], invariant=True, pageCompression=True, initialFontName=font)
        self._pen.setTitle(self._title or "Mazes")
        self._pen.setAuthor("")
        self._pen.setSubject("")
        self._pen.setCreator("mazekit")

    def cover(self, puzzles: int, has_keys: bool, ornament: Maze) -> None:
        middle, width, top = self._width / 2, self._width - 3 * _MARGIN, self._height - 2.6 * _MARGIN
        for size in range(54, 8, -2):
            lines = simpleSplit(self._title, _font("Bold"), size, width)
            if len(lines) * size < 130 and all(
                pdfmetrics.stringWidth(line, _font("Bold"), size) <= width for line in lines
            ):
                break
        top -= (130 - len(lines) * size) / 2
        for index, line in enumerate(lines, 1):
            self._text(line, middle, top - 1.1 * size * (index - 0.4), size, "Bold", align=0.5)
        words = "One puzzle" if puzzles == 1 else f"{puzzles:,} puzzles"
        subtitle = f"{words}, with answers" if has_keys else words
        self._text(subtitle, middle, top - 1.1 * size * len(lines) - 16, 18, colour=_QUIET, align=0.5)
        plates.ornament(self._pen, ornament, Area(1.5 * _MARGIN, 2 * _MARGIN, width, self._height - 410))
        self._pen.showPage()

    def page(self, panels: Sequence[Panel], places: int) -> None:
        rows = min(rows for rows in range(1, places + 1) if rows * rows >= places)
        cols, size = -(-places // rows), 22 if places == 1 else 14 if places <= 6 else 9
        width = (self._width - 2 * _MARGIN + _GUTTER) / cols
        height = (self._height - 2 * _MARGIN - _FOOT + _GUTTER) / rows
        walls = []
        for index, panel in enumerate(panels):
            left, top = _MARGIN + width * (index % cols), self._height - _MARGIN - height * (index // cols)
            area = Area(left, top - height + _GUTTER, width - _GUTTER, height - _GUTTER - 2.2 * size)
            self._heading(panel, area, top - size, size)
            is_turned = self._turned.setdefault(panel.number, plates.is_better_turned(panel.solution.maze, area))
            walls.append(plates.draw(self._pen, panel.solution, area, panel.by_distance, is_turned))
        self._foot(min(walls))
        self._pen.showPage()

    def _heading(self, panel: Panel, area: Area, y: float, size: float) -> None:
        taken = self._text(panel.heading, area.left, y, size, "Bold")
        room, natural = area.width - taken - size, pdfmetrics.stringWidth(_spelt(panel.note), _font("Regular"), 1)
        if natural and room > 0:
            small = min(max(0.55 * size, 8), room / natural)
            self._text(panel.note, area.left + area.width, y, small, colour=_QUIET, align=1)

    def _foot(self, thinnest: float) -> None:
        plates.legend(self._pen, start=(_MARGIN + 4, _MARGIN + 3), goal=(_MARGIN + 54, _MARGIN + 3))
        self._text("Start", _MARGIN + 12, _MARGIN, 10, colour=_QUIET)
        self._text("Goal", _MARGIN + 62, _MARGIN, 10, colour=_QUIET)
        self._text(str(self._pen.getPageNumber()), self._width - _MARGIN, _MARGIN, 10, colour=_QUIET, align=1)
        if thinnest < _FINEST:
            caution = f"walls are under {_FINEST / mm:g} mm wide, and may not print"
            self._text(f"These {caution}", self._width / 2, _MARGIN, 10, colour=_QUIET, align=0.5)
            self._warn(f"in the PDF some {caution}; use smaller mazes, or fewer to a page")

    def _text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        weight: str = "Regular",
        colour: tuple[int, ...] = RGB[Role.WALL],
        align: float = 0,
    ) -> float:
        """`align` is the share of it that lies left of x. Gives its width."""
        width: float = pdfmetrics.stringWidth(text := _spelt(text), _font(weight), size)
        self._pen.setFillColorRGB(*(value / 255 for value in colour))
        self._pen.setFont(_font(weight), size)
        self._pen.drawString(x - align * width, y, text)
        return width

    def save(self) -> None:
        self._pen.save()


@cache
def _font(weight: str) -> str:
    name = f"SourceSansPro-{weight}"
    with resources.files("font_source_sans_pro").joinpath(f"files/{name}.ttf").open("rb") as file:
        pdfmetrics.registerFont(TTFont(name, file))
    return name


def _has_glyph(char: str) -> bool:
    return ord(char) in pdfmetrics.getFont(_font("Regular")).face.charToGlyph


def _spelt(text: str) -> str:
    """A character that the font lacks becomes an escape."""
    return "".join(char if _has_glyph(char) else ascii(char)[1:-1] for char in unicodedata.normalize("NFC", text))
