"""mazekit new-plugin"""

import re
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from mazekit import OptionError, Registry, WriteError, save
from mazekit.cli.show import say

_TEMPLATES = Path(__file__).with_name("templates")


def new_plugin(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="The format's name: small letters, digits and hyphens.")],
) -> None:
    """Start a plugin in ./mazekit-NAME: a working format, with tests."""
    plugins: Registry = context.obj
    module, folder = "mazekit_" + name.replace("-", "_"), Path(f"mazekit-{name}")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        raise OptionError(f"{name!r} cannot be a name; begin with a letter, and use small letters, digits and hyphens")
    if name in plugins.readers or name in plugins.outputs or find_spec(module):
        raise OptionError(f"the name {name!r} is taken; see `mazekit formats`")
    if folder.exists():
        raise WriteError(f"{folder} already exists")
    folder.mkdir()
    files = {
        "pyproject": "pyproject.toml",
        "readme": "README.md",
        "module": f"{module}.py",
        "test": f"test_{module}.py",
    }
    for template, file in files.items():
        text = Template((_TEMPLATES / f"{template}.txt").read_text()).substitute(name=name, module=module)
        save(text.encode(), folder / file)
    say(f"Wrote {folder}. Next, with the Python that has mazekit:")
    say(f"  pip install -e './{folder}[test]'\n  pytest {folder}")
