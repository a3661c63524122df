"""Pictures of mazes, read in stages (see reader.py), and the PNG writer. Nothing heavy is imported until it is used."""

import re
from dataclasses import replace
from typing import Any

from mazekit import Fit, Maze, Option, Reader, Source, Writer, hookimpl
from mazekit_picture.arrays import Pixels
from mazekit_picture.files.signatures import PAGED, is_explanation, kind_of


def _sniff(head: Source, **_: object) -> Fit:
    return Fit.CERTAIN if kind_of(head) and not is_explanation(head) else Fit.NO


def _read(source: Source, **options: Any) -> Maze:
    from mazekit_picture.reader import read

    return read(source, **options)


def _pages(source: Source) -> int:
    if kind_of(source.head) not in PAGED:
        return 0
    from mazekit_picture.files.decode import count_pages

    return count_pages(source)


def _pixels(source: Source, page: int | None = None, **_: object) -> Pixels:
    from mazekit_picture.files.decode import decode

    return decode(source, page)


def _adapt(image: object) -> bytes | None:
    from mazekit_picture.files.objects import as_file

    return as_file(image)


def _write(maze: Maze, **options: Any) -> bytes:
    from mazekit_picture.files.png import write

    return write(maze, **options)


def _numbers(name: str, form: str, least: int, help: str) -> Option:
    """An option of one or more whole numbers, written like `form`."""
    count = len(re.split("[,x]", form))

    def parse(text: str) -> int | tuple[int, ...]:
        parts = re.split(r"\s*[,xX]\s*", text.strip())
        if len(parts) != count or not all(part.isdecimal() and least <= int(part) < 2**31 for part in parts):
            raise ValueError(f"write {form}, in whole numbers from {least}")
        return tuple(map(int, parts)) if count > 1 else int(parts[0])

    return Option(name, parse, help, form)


_READ_OPTIONS = (
    _numbers("start_px", "X,Y", 0, "Start at this pixel of a picture."),
    _numbers("goal_px", "X,Y", 0, "End at this pixel of a picture."),
    replace(_numbers("wall_px", "X,Y", 0, "There is a wall at this pixel. May be repeated."), repeated=True),
    replace(_numbers("floor_px", "X,Y", 0, "There is floor at this pixel. May be repeated."), repeated=True),
    _numbers("page", "N", 1, "Only this page of a PDF or TIFF, or this frame of an animation."),
    _numbers("crop", "L,T,R,B", 0, "Look only between these left, top, right and bottom pixels."),
    _numbers("cells", "ROWSxCOLS", 1, "The picture has this many cells (or squares, if its walls are blocks)."),
    Option("invert", bool, "The picture's walls are its light parts; or with --no-invert, its dark parts."),
)
_SCALE = _numbers("scale", "N", 1, "Pixels a square in a PNG. Default: about 800 pixels in all.")
_PNG = "Blocks: black wall, white floor, green start, red goal, blue route"
_EXTENSIONS = ".png .jpg .jpeg .gif .bmp .tif .tiff .webp .pbm .pgm .ppm .pnm .heic .heif .avif .svg .svgz .pdf"


@hookimpl
def mazekit_readers() -> list[Reader]:
    summary = "Drawings, screenshots, scans and photos; SVG and PDF"
    traits: dict[str, Any] = {
        "options": _READ_OPTIONS,
        "pages": _pages,
        "pixels": _pixels,
        "explains": True,
    }
    return [
        Reader("picture", summary, _sniff, _read, extensions=tuple(_EXTENSIONS.split()), adapt=_adapt, **traits),
        Reader("png", _PNG, lambda head, **_: Fit.NO, _read, extensions=(".png",), **traits),
    ]


@hookimpl
def mazekit_writers() -> list[Writer]:
    traits: dict[str, Any] = {"binary": True, "shows_route": True, "exact": True, "default_for": ("notebook",)}
    return [Writer("png", _PNG, _write, extensions=(".png",), options=(_SCALE,), **traits)]
