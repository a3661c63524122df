"""Files that version 0.1.0 wrote, which every later version must open whole. Never write them again.

mazes.json holds what 0.1.0 itself read from each.
"""

import json
from pathlib import Path

import pytest

import mazekit
from mazes import drawn

HERE = Path(__file__).parent
MAZES = json.loads((HERE / "mazes.json").read_text())


@pytest.mark.parametrize("name", MAZES)
def test_a_released_file_reads_as_it_did(name):
    assert drawn(mazekit.read(HERE / name)) == MAZES[name]


def test_a_seed_gives_the_maze_that_it_gave():
    assert drawn(mazekit.generate(3, 4, seed=7, braid=0.5)) == MAZES["gaps.text.txt"]
    assert mazekit.generate(16, 16, seed=3) == mazekit.find_ends(mazekit.read(HERE / "seed.maz"))
