"""The reader against drawing.py. tests/benchmarks/pictures.py does the same on many more."""

import random
from collections import Counter

import numpy as np
import pytest
from PIL import Image

import drawing
import mazekit


@pytest.mark.parametrize(
    ("kind", "count"), [("digital", 40), ("photo", 8), ("round", 6), ("hex", 6), ("traced photo", 3)]
)
def test_nearly_all_are_right_and_none_is_wrong(kind, count):
    verdicts = Counter(drawing.verdict(drawing.KINDS[kind](seed)) for seed in range(count))
    assert verdicts.keys() <= {"right", "rough", "refused"}
    assert verdicts["right"] >= 0.85 * count


@pytest.mark.parametrize("seed", range(2 * len(drawing.NOT_MAZES)))
def test_other_pictures_are_no_mazes(seed):
    picture = drawing.not_a_maze(seed)
    with pytest.raises(mazekit.NotAMazeError, match="no maze found"):
        mazekit.read((drawing.compressed(picture, random.Random(seed)) if seed % 2 else picture).data)


@pytest.mark.parametrize("draw", [drawing.round_maze, drawing.hex_maze])
def test_a_traced_route_keeps_off_the_walls_and_survives_as_text(draw):
    picture = draw(3)
    maze = mazekit.read(picture.data)
    route = mazekit.solve(maze)
    x, y = drawing.along(maze.picture.polyline(route)).round().astype(int).T
    assert np.asarray(picture.image.convert("L"))[y, x].min() > 250
    assert maze.walls.size < picture.image.width * picture.image.height / 9
    assert mazekit.solve(mazekit.read(mazekit.encode(maze))) == route


def test_a_straight_corridor_from_gap_to_gap_does_not_part_a_small_maze():
    assert drawing.verdict(drawing.KINDS["digital"](95234)) == "right"


def test_a_traced_route_ignores_pinholes():
    picture = drawing.hex_maze(3)
    pixels = np.array(picture.image)
    pixels[::23] = 255  # a crack through every wall on these rows
    picture.image = Image.fromarray(pixels)
    assert drawing.verdict(picture) == "right"


def test_a_traced_maze_with_no_route_says_so():
    picture = drawing.hex_maze(3)
    pixels = np.array(picture.image)
    middle, ink = len(pixels) // 2, np.flatnonzero(pixels[len(pixels) // 2, :, 0] < 128)
    pixels[middle - 2 : middle + 2, ink[0] : ink[-1]] = 0
    picture.image = Image.fromarray(pixels)
    assert drawing.verdict(picture) == "no route"


def test_marks_show_that_a_small_mazes_walls_are_light():
    assert drawing.verdict(drawing.KINDS["digital"](50057)) == "right"


def test_with_no_marks_its_negative_is_not_believed():
    assert drawing.verdict(drawing.KINDS["digital"](70015)) in ("right", "rough", "refused")
