"""The overlay as a JPEG, which for a photo is a tenth the size."""

from collections.abc import Sequence

from mazekit import Solution
from mazekit_render.overlay import saved


def render(solutions: Sequence[Solution]) -> bytes:
    (solution,) = solutions
    return saved(solution, "JPEG", quality=90)
