"""Fills in the templates. Every value is escaped, so a user's text stays text."""

import base64

import jinja2

from mazekit_render.palette import RGB, in_hex

_PNG = b"\x89PNG"
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("mazekit_render"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    undefined=jinja2.StrictUndefined,
)


def fill(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(
        colours={role.name.lower(): in_hex(RGB[role]) for role in RGB}, **values
    )


def data_url(image: bytes) -> str:
    """Of a PNG or a JPEG."""
    return f"data:image/{'png' if image.startswith(_PNG) else 'jpeg'};base64,{base64.b64encode(image).decode()}"
