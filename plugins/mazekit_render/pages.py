"""Fills in the templates. Every value is escaped, so a user's text stays text."""

import jinja2

from mazekit_render.palette import HEX

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("mazekit_render"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    undefined=jinja2.StrictUndefined,
)


def fill(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(colours={role.name.lower(): HEX[role] for role in HEX}, **values)
