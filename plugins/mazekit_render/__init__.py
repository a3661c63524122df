"""Things to look at. Each renderer is a module with a `render` function, imported when it is first used."""

import importlib
from collections.abc import Callable
from typing import Any

from mazekit import Option, Renderer, hookimpl

_MOST_A_PAGE = 36


def _lazy(module: str, function: str = "render") -> Callable[..., Any]:
    return lambda *args, **options: getattr(importlib.import_module(f"{__name__}.{module}"), function)(*args, **options)


def _paper(text: str) -> str:
    if text.lower() not in ("a4", "letter"):
        raise ValueError("choose a4 or letter")
    return text.lower()


def _a_page(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= _MOST_A_PAGE):
            raise ValueError(f"give a whole number from {least} to {_MOST_A_PAGE}")
        return int(text)

    return parse


_SHADE = Option("shade", bool, "Shade each square by its distance from the start.")
_BOOK = (
    Option("paper", _paper, "The page size of a PDF. Default: a4.", "a4|letter"),
    Option("title", str, "Give a PDF a cover with this title.", "TEXT"),
    Option("per_page", _a_page(1), "Puzzles on a page of a PDF.", "N"),
    Option("keys", _a_page(0), "Keys on a page of a PDF. Default: 1 when solving, else none.", "N"),
    Option("names", bool, "Print each file's name in a PDF."),
    _SHADE,
)


def _renderer(name: str, summary: str, *extensions: str, **traits: Any) -> Renderer:
    return Renderer(name, summary, _lazy(name), extensions=extensions, **traits)


@hookimpl
def mazekit_renderers() -> list[Renderer]:
    on_picture: dict[str, Any] = {"binary": True, "wants_picture": True, "options": (_SHADE,)}
    book: dict[str, Any] = {"many": True, "wants_warn": True, "wants_plugins": True, "options": _BOOK}
    listing: dict[str, Any] = {"by_extension": False, "many": True, "thumbnail": _lazy("thumbnail", "thumbnail")}
    return [
        _renderer("terminal", "The maze in colour, for a terminal", default_for=("terminal",)),
        _renderer("watch", "The search, played in a terminal by --watch", wants_steps=True, default_for=("watch",)),
        _renderer(
            "overlay",
            "The route on your own picture",
            ".png",
            default_for=("picture",),
            wants_plugins=True,
            **on_picture,
        ),
        _renderer("jpeg", "The route on your own picture, as a smaller file", ".jpg", ".jpeg", **on_picture),
        _renderer("svg", "A drawing that any editor opens", ".svg", options=(_SHADE,)),
        _renderer("pdf", "Puzzles, then their keys", ".pdf", binary=True, **book),
        _renderer("gif", "The search as an animation", ".gif", binary=True, wants_steps=True),
        _renderer("html", "A page that plays the search", ".html", ".htm", wants_steps=True, default_for=("player",)),
        _renderer(
            "report", "A page about many files, by --report", ".html", ".htm", default_for=("report",), **listing
        ),
    ]
