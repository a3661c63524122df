"""SVG in plain attributes, with no style sheet or script, which any editor shows."""

from collections.abc import Sequence

from mazekit import Solution
from mazekit_render.figure import MARGIN, Figure
from mazekit_render.pages import fill
from mazekit_render.palette import in_hex
from mazekit_render.scene import Box, title

_SIDE = 800  # pixels, as first shown


def render(solutions: Sequence[Solution], shade: bool = False) -> str:
    (solution,) = solutions
    figure = Figure.of(solution, solution.routes, "an SVG", shade)
    width, height = (side + 2 * MARGIN for side in figure.size)
    return fill(
        "maze.svg",
        title=title(solution) or "Maze",
        figure=figure,
        walls=_path(figure.walls),
        unseen=_path(figure.unseen),
        shades=[(in_hex(colour), _path(boxes)) for colour, boxes in figure.shades],
        lines=[" ".join(f"{x:g},{y:g}" for x, y in line) for line in figure.lines],
        width=width,
        height=height,
        zoom=min(4, max(0.4, _SIDE / max(width, height))),
        margin=MARGIN,
        stroke=figure.stroke,
        radius=figure.radius,
    )


def _path(boxes: list[Box]) -> str:
    return "".join(f"M{x} {y}h{width}v{height}h{-width}z" for x, y, width, height in boxes)
