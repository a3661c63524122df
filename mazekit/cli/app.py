"""Assembles the commands, each with the options that plugins declare for it."""

import inspect
from collections.abc import Callable, Iterable
from importlib import metadata
from typing import Annotated, Any

import typer

from mazekit import Option, Registry
from mazekit.cli import check, convert, formats, generate, info, new_plugin, solve
from mazekit.hookspecs import Descriptor
from mazekit.solvers import _kernel

_OWN_FLAGS = {"from", "json", "all", "goal", "help"}  # those whose parameters have other names


def build_app(plugins: Registry) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(epilog="Example: mazekit solve photo.jpg -o answer.png")(_root)
    readers, outputs = [*plugins.readers.values()], [*plugins.outputs.values()]
    commands: list[tuple[Callable[..., None], list[Descriptor], str]] = [
        (solve.solve, [*readers, *plugins.solvers.values(), *outputs], "solve photo.jpg -o answer.png"),
        (convert.convert, [*readers, *outputs], "convert picture.png maze.txt"),
        (check.check, [*readers], "check homework/ --against maze.txt"),
        (generate.generate, [*outputs], "generate 20x30 --seed 1 -o puzzle.pdf"),
        (info.info, [*readers], "info maze.txt"),
        (formats.formats, [], "--plugin my_format.py formats"),
        (new_plugin.new_plugin, [], "new-plugin dots"),
    ]
    for command, descriptors, example in commands:
        app.command(epilog=f"Example: mazekit {example}")(_with_options(command, descriptors, plugins))
    return app


def _version(wanted: bool) -> None:
    if wanted:
        kernel = "compiled kernel" if _kernel.COMPILED else "pure-Python kernel: install with a C compiler for speed"
        print(f"mazekit {metadata.version('mazekit')} ({kernel})")
        raise typer.Exit


def _root(
    plugin: Annotated[list[str] | None, typer.Option(metavar="FILE.py", help="Load this plugin too.")] = None,
    no_plugins: Annotated[bool, typer.Option("--no-plugins", help="Load only the bundled plugins.")] = False,
    version: Annotated[bool, typer.Option("--version", callback=_version, help="Show the version.")] = False,
) -> None:
    """Read a maze in any form, solve it, and write it in any other."""


def _with_options(
    command: Callable[..., None], descriptors: Iterable[Descriptor], plugins: Registry
) -> Callable[..., None]:
    """The command, with its `**options` spelt out. It is given only those that the user set."""
    fixed = [p for p in inspect.signature(command).parameters.values() if p.kind is not p.VAR_KEYWORD]
    taken = _OWN_FLAGS | {parameter.name for parameter in fixed}
    options: dict[str, Option] = {}
    for item in descriptors:
        for option in item.options:
            if option.name in taken or not option.name.isidentifier():
                origin = plugins.origin(item)
                plugins.faults.setdefault(origin, f"plugin {origin} cannot have an option {option.flag}")
            else:
                options.setdefault(option.name, option)

    def run(**given: Any) -> None:
        command(**{name: value for name, value in given.items() if name not in options or value is not None})

    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__annotations__ = {}
    run.__signature__ = inspect.Signature([*fixed, *map(_parameter, options.values())])  # type: ignore[attr-defined]
    return run


def _parameter(option: Option) -> inspect.Parameter:
    flags = f"{option.flag}/--no-{option.flag[2:]}" if option.type is bool else option.flag
    shown = typer.Option(
        None, flags, help=option.help, metavar=option.metavar, rich_help_panel="Options of formats and solvers"
    )
    kind: Any = bool if option.type is bool else list[str] if option.repeated else str
    return inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=shown, annotation=kind | None)
