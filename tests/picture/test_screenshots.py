"""Whole pictures, each of which is misread or refused without one of the reader's rules.

Models drew them in the styles of common programs, or as simulated photos, and labelled them.
"""

from pathlib import Path

import numpy as np
import pytest

import mazekit
from drawing import along, share_astray


def pictures_in(folder):
    paths = sorted(path for path in (Path(__file__).parent / folder).iterdir() if path.suffix != ".txt")
    return pytest.mark.parametrize("picture", paths, ids=lambda path: path.stem)


@pictures_in("screenshots")
def test_a_screenshot_is_read_exactly(picture):
    """The text beside it is its maze."""
    maze = mazekit.read(picture)
    assert maze == mazekit.read(picture.with_suffix(".txt"))
    assert not maze.doubts


@pictures_in("traced")
def test_a_maze_with_no_lattice_has_its_true_route(picture):
    """The text beside it is that route, as pixels."""
    maze, true = mazekit.read(picture), along(np.loadtxt(picture.with_suffix(".txt")))
    found = along(maze.picture.polyline(mazekit.solve(maze)))
    assert share_astray(found, true, 2 * maze.picture.corridor) < 0.05
