"""Assembles the commands, each with the options that plugins declare for it."""

import inspect
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Annotated, Any, get_args

import typer
from typer.core import TyperCommand, TyperGroup

from mazekit import Generator, Option, Reader, Registry, Renderer, Solver, Writer
from mazekit.plugin.descriptors import Descriptor
from mazekit.plugin.options import flag

# The kinds of descriptor whose options each command takes, and its example.
_COMMANDS: dict[str, tuple[tuple[type[Descriptor], ...], str]] = {
    "solve": ((Reader, Solver, Writer, Renderer), "solve photo.jpg -o answer.png"),
    "open": ((), "open photo.jpg"),
    "convert": ((Reader, Writer, Renderer), "convert picture.png maze.txt"),
    "check": ((Reader, Solver), "check submissions --against homework --csv grades.csv"),
    "generate": ((Generator, Writer, Renderer), "generate 20x30 --seed 1 -o puzzle.pdf"),
    "info": ((Reader,), "info maze.txt"),
    "formats": ((), "--plugin my_format.py formats"),
    "new-plugin": ((), "new-plugin dots"),
}


def build_app(plugins: Registry, wanted: str = "") -> typer.Typer:
    """With only the wanted command, if there is one of that name, as each takes time to import."""
    app = typer.Typer(cls=_Group, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(epilog="Example: mazekit solve photo.jpg -o answer.png")(_root)
    for name in [wanted] if wanted in _COMMANDS else _COMMANDS:
        (kinds, example), module = _COMMANDS[name], name.replace("-", "_")
        command = getattr(import_module(f"mazekit.cli.commands.{module}"), module)
        descriptors = [item for item in plugins.descriptors if isinstance(item, kinds)]
        app.command(name, cls=_Command, epilog=f"Example: mazekit {example}")(_with_options(command, descriptors))
    return app


def _root(
    plugin: Annotated[list[str] | None, typer.Option(metavar="FILE.py", help="Load this plugin too.")] = None,
    no_plugins: Annotated[bool, typer.Option("--no-plugins", help="Load only the bundled plugins.")] = False,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Read a maze in any form, solve it, and write it in any other."""


class _Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _tidy(self.get_params(ctx), ctx.obj)
        super().format_help(ctx, formatter)


class _Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _tidy(self.get_params(ctx), ctx.obj)
        super().format_help(ctx, formatter)


def _tidy(parameters: Iterable[Any], plugins: Registry) -> None:
    """A flag takes no value, so it is shown with no type. A help text may list what the plugins offer."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
        for kind, names in ("{solvers}", plugins.solvers), ("{generators}", plugins.generators):
            parameter.help = (parameter.help or "").replace(kind, _escaped(", ".join(names)))


def _escaped(text: str) -> str:
    """A plugin's words are not rich's markup."""
    return text.replace("[", "\\[")


def _with_options(command: Callable[..., None], descriptors: Iterable[Descriptor]) -> Callable[..., None]:
    """The command, with its `**options` spelt out. It is given only those that the user set, as `options`."""
    fixed = [each for each in inspect.signature(command).parameters.values() if each.name != "options"]
    taken = {"--help", *map(_own_flag, fixed)}
    offered: dict[str, Option] = {}
    for item in descriptors:
        for option in item.options:
            offered.setdefault(item.long_name(option) if option.flag in taken else option.name, option)
    names = {f"option_{index}": name for index, name in enumerate(offered)}  # as a name may be no identifier

    def run(**given: Any) -> None:
        options = {name: value for key, name in names.items() if (value := given.pop(key)) is not None}
        command(**given, **({"options": options} if "options" in command.__annotations__ else {}))

    run.__doc__, run.__annotations__ = command.__doc__, {}
    added = [_parameter(key, name, offered[name]) for key, name in names.items()]
    run.__signature__ = inspect.Signature([*fixed, *added])  # type: ignore[attr-defined]
    return run


def _own_flag(parameter: inspect.Parameter) -> str:
    """Under `Annotated`, typer keeps the first flag that it is given as the default."""
    declared = [each for each in get_args(parameter.annotation) if isinstance(each, typer.models.OptionInfo)]
    if not declared:
        return ""
    return declared[0].default if isinstance(declared[0].default, str) else flag(parameter.name)


def _parameter(key: str, name: str, option: Option) -> inspect.Parameter:
    flags = f"{flag(name)}/{flag(f'no-{name}')}" if option.type is bool else flag(name)
    panel, metavar = "Options of formats and solvers", option.metavar or "VALUE"
    shown = typer.Option(None, flags, help=_escaped(option.help), metavar=metavar, rich_help_panel=panel)
    kind: Any = bool if option.type is bool else list[str] if option.repeated else str
    return inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=shown, annotation=kind | None)
