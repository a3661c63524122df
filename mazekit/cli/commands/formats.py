"""mazekit formats"""

import sys

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mazekit import Registry, Renderer, Writer, printable
from mazekit.plugin.descriptors import Descriptor

_UNWRAPPED = 10_000  # columns, so that a pipe gets one line a row


def formats(context: typer.Context) -> None:
    """List the formats, solvers and generators, where each comes from, and any plugin that failed to load."""
    plugins: Registry = context.obj
    rows = [["NAME", "CAN", "EXTENSIONS", "FROM", "WHAT IT IS"]]
    for name in sorted({*plugins.readers, *plugins.outputs}):
        reader, output = plugins.readers.get(name), plugins.outputs.get(name)
        items = [item for item in (reader, output) if item]
        can = {"read": reader, "write": isinstance(output, Writer), "draw": isinstance(output, Renderer)}
        extensions = list(dict.fromkeys(extension for item in items for extension in item.extensions))
        shown = " ".join(extensions[:2]) + " ..." * (len(extensions) > 2)
        rows.append(_row(plugins, items[0], " ".join(verb for verb in can if can[verb]), shown))
    rows += [_row(plugins, solver, "solve", "") for solver in plugins.solvers.values()]
    rows += [_row(plugins, generator, "generate", "") for generator in plugins.generators.values()]
    table = Table(*rows[0], box=None, pad_edge=False)
    for row in rows[1:]:
        table.add_row(*map(Text, row))
    Console(width=None if sys.stdout.isatty() else _UNWRAPPED).print(table)
    for fault in plugins.faults.values():
        print(f"\n{printable(fault)}")


def _row(plugins: Registry, item: Descriptor, can: str, extensions: str) -> list[str]:
    return [printable(cell) for cell in (item.name, can, extensions, plugins.origin(item), item.summary)]
