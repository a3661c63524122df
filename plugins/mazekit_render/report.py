"""One page that lists every file, with what went wrong first."""

from collections import Counter
from collections.abc import Sequence

from mazekit import Row, printable
from mazekit_render.pages import data_url, fill

# In the order shown: each status's heading, and its name in the totals.
_SECTIONS = {
    "error": ("Failed", "failed"),
    "invalid": ("Not valid", "not valid"),
    "skipped": ("No maze found", "skipped"),
    "gave-up": ("The solver gave up", "given up"),
    "no-route": ("No route", "with no route"),
    "solved": ("Solved", "solved"),
    "valid": ("Valid", "valid"),
    "converted": ("Mazes", "not solved"),
}


def render(rows: Sequence[Row]) -> str:
    counts = Counter(row.status for row in rows)
    totals = ", ".join(
        f"{counts[status]:,} {name}" for status, (_, name) in reversed(_SECTIONS.items()) if counts[status]
    )
    sections = [
        {"status": status, "heading": heading, "cards": [_card(row) for row in rows if row.status == status]}
        for status, (heading, _) in _SECTIONS.items()
        if counts[status]
    ]
    return fill("report.html", totals=totals or "No files", sections=sections)


def _card(row: Row) -> dict[str, str]:
    image = data_url(row.thumbnail) if row.thumbnail else ""
    return {"name": printable(row.name), "detail": printable(row.detail), "image": image}
