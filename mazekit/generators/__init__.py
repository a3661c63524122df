"""The bundled generators, offered through the same hook as anyone's. Each is imported when it is first used."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from mazekit.plugin.descriptors import Generator
from mazekit.plugin.hookspecs import hookimpl


def _lazy(name: str) -> Callable[..., Any]:
    return lambda *args: import_module(f"{__name__}.{name}").carve(*args)


@hookimpl
def mazekit_generators() -> list[Generator]:
    others = {
        "wilson": "Loop-erased random walks: every maze is as likely as any other",
        "prim": "Grows outwards from one cell: many short dead ends",
        "kruskal": "Knocks down walls in random order: short dead ends, and no centre",
        "division": "Splits each room in two: long straight walls",
    }
    return [
        Generator(
            "backtracker", "Depth-first: long winding corridors", _lazy("backtracker"), default_for=("generating",)
        ),
        *(Generator(name, summary, _lazy(name)) for name, summary in others.items()),
    ]
