"""The overlay as a JPEG, which for a photo is a tenth the size."""

from collections.abc import Sequence

from mazekit import Solution
from mazekit_render.overlay import drawn, saved


def render(solutions: Sequence[Solution], shade: bool = False) -> bytes:
    (solution,) = solutions
    return saved(drawn(solution, shade), "JPEG", quality=90)
