"""mazekit new-plugin"""

import re
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Annotated, Literal

import typer

from mazekit import OptionError, Registry, WriteError, save
from mazekit.cli.show import say

_TEMPLATES = Path(__file__).with_name("templates")
_TRIALS = {
    "solver": "mazekit generate 5x5 | mazekit solve - --solver {}",
    "generator": "mazekit generate 5x5 --algorithm {}",
}


def new_plugin(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="Its name: small letters, digits and hyphens.")],
    kind: Annotated[Literal["text", "binary", "solver", "generator"], typer.Option(help="What it is.")] = "text",
) -> None:
    """Start a plugin in ./mazekit-NAME: a working format, solver or generator, with tests."""
    plugins: Registry = context.obj
    module, folder = "mazekit_" + name.replace("-", "_"), Path(f"mazekit-{name}")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        raise OptionError(f"{name!r} cannot be a name; begin with a letter, and use small letters, digits and hyphens")
    if any(name == item.name for item in plugins.descriptors) or find_spec(module):
        raise OptionError(f"the name {name!r} is taken; see `mazekit formats`")
    if folder.exists():
        raise WriteError(f"{folder} already exists")
    folder.mkdir()
    files = {
        "pyproject": "pyproject.toml",
        "readme": "README.md",
        f"{kind}/module": f"{module}.py",
        f"{kind}/test": f"test_{module}.py",
    }
    trial = _TRIALS.get(kind, "mazekit generate 5x5 -o maze.{0} && mazekit solve maze.{0}").format(name)
    words = {"name": name, "module": module, "noun": kind if kind in _TRIALS else "maze format", "trial": trial}
    for template, file in files.items():
        text = Template((_TEMPLATES / f"{template}.txt").read_text()).substitute(words)
        save(text.encode(), folder / file)
    say(f"Wrote {folder}. Next, with the Python that has mazekit:")
    say(f"  pip install -e './{folder}[test]'\n  pytest {folder}")
