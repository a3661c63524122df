"""Things to look at. Each renderer is a module with a `render` function, imported when it is first used."""

import importlib
from collections.abc import Callable
from typing import Any

from mazekit import Option, Renderer, hookimpl


def _lazy(module: str) -> Callable[..., Any]:
    return lambda *args, **options: importlib.import_module(f"{__name__}.{module}").render(*args, **options)


def _paper(text: str) -> str:
    if text.lower() not in ("a4", "letter"):
        raise ValueError("choose a4 or letter")
    return text.lower()


_PAPER = Option("paper", _paper, "The page size of a PDF. Default: a4.", "a4|letter")
_ON_PICTURE: dict[str, Any] = {"binary": True, "wants_picture": True}
_RENDERERS: dict[str, tuple[str, dict[str, Any]]] = {
    "terminal": ("The maze in colour, for a terminal", {"default_for": ("terminal",)}),
    "watch": ("The search, played in a terminal by --watch", {"wants_steps": True, "default_for": ("watch",)}),
    "overlay": (
        "The route on your own picture",
        {"extensions": (".png",), "default_for": ("picture",), "wants_plugins": True, **_ON_PICTURE},
    ),
    "jpeg": ("The same, as a smaller file", {"extensions": (".jpg", ".jpeg"), **_ON_PICTURE}),
    "svg": ("A drawing that any editor opens", {"extensions": (".svg",)}),
    "pdf": ("Puzzles, then their keys", {"extensions": (".pdf",), "binary": True, "many": True, "options": (_PAPER,)}),
    "gif": ("The search as an animation", {"extensions": (".gif",), "binary": True, "wants_steps": True}),
    "html": ("A page that plays the search", {"extensions": (".html", ".htm"), "wants_steps": True}),
    "report": (
        "A page about many files, by --report",
        {
            "extensions": (".html", ".htm"),
            "default_for": ("report",),
            "by_extension": False,
            "many": True,
            "wants_failures": True,
        },
    ),
}


@hookimpl
def mazekit_renderers() -> list[Renderer]:
    return [Renderer(name, summary, _lazy(name), **traits) for name, (summary, traits) in _RENDERERS.items()]
