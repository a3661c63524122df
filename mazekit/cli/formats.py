"""mazekit formats"""

import typer

from mazekit import Registry, Renderer, Writer, printable
from mazekit.hookspecs import Descriptor


def formats(context: typer.Context) -> None:
    """List the formats and solvers, where each comes from, and any plugin that failed to load."""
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
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    for fault in plugins.faults.values():
        print(f"\n{printable(fault)}")


def _row(plugins: Registry, item: Descriptor, can: str, extensions: str) -> list[str]:
    return [printable(cell) for cell in (item.name, can, extensions, plugins.origin(item), item.summary)]
