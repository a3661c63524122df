"""Photos whose hard shadows hide the walls, or pass for more."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import mazekit
from mazekit_picture.hints import Hints
from mazekit_picture.see.eye import Eye
from mazekit_picture.see.shadows import without_shadows
from sketches import MAZE, at, lines, read, saved, write

STYLE = {"margin": 70, "pitch": 52}
ENTRANCE, EXIT = ((row, int(MAZE.walls[row].argmin())) for row in (0, MAZE.rows - 1))


def board(wall="#3070c0", floor="#c8a070", width=10):
    return lines(colours=(wall,), page=floor, width=width, **STYLE)


def shaded(image, darkest=0.45):
    """By the bars of a window."""
    rows, cols = np.indices(image.size[::-1])
    light = np.where(((cols + 0.4 * rows) % 70 < 22) | ((rows - 0.3 * cols) % 95 < 24), darkest, 1)
    noise = np.random.default_rng(0).normal(0, 3, (*light.shape, 3))
    pixels = np.asarray(image) * (light * np.linspace(0.8, 1, image.width))[..., None] + noise
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).filter(ImageFilter.GaussianBlur(0.6))


def unshaded(image, **hints):
    return without_shadows(Eye(np.asarray(image), Hints(**hints)))


def test_a_maze_is_read_by_its_hues():
    assert read(saved(shaded(board("#60b0e0")), "JPEG", quality=90)) == MAZE


@pytest.mark.parametrize("width", [10, 30], ids=["thin", "more wall than floor"])
def test_the_floor_is_pale_all_over_and_the_walls_are_dark(width):
    greys = unshaded(shaded(board(width=width))).mean(axis=2)
    is_dark = [[greys[at(row, col, **STYLE)[::-1]] < 150 for col in range(MAZE.cols)] for row in range(MAZE.rows)]
    assert np.array_equal(is_dark, MAZE.walls)


def test_black_words_are_kept():
    image = board("#60b0e0")
    write(image, np.subtract(at(*ENTRANCE, **STYLE), (0, 30)).tolist(), "FINISH", 26)
    write(image, np.add(at(*EXIT, **STYLE), (0, 30)).tolist(), "START", 26)
    assert read(Image.fromarray(unshaded(shaded(image)))).start == EXIT


def test_only_the_crop_is_repainted():
    image = shaded(board())
    picture = unshaded(image, crop=(40, 40, 620, 520))
    assert np.array_equal(picture[:40], np.asarray(image)[:40])
    assert picture[45, 45:600].min() > 180


def speckled():
    return Image.fromarray(np.random.default_rng(0).integers(0, 255, (40, 40, 3), np.uint8)).resize((600, 600))


def test_black_walls_round_a_coloured_route_are_no_shade():
    image = board("black", "white")
    route = [at(row, col, **STYLE) for row, col in mazekit.solve(MAZE).squares.tolist()]
    ImageDraw.Draw(image).line(route, "orange", 12)
    assert unshaded(image) is None


@pytest.mark.parametrize(
    "image",
    [shaded(board(), darkest=1), shaded(board("#686060", "#c0c0c0", 26)), shaded(speckled()), Image.new("RGB", (9, 9))],
    ids=["no shade", "one hue", "many hues", "blank"],
)
def test_other_pictures_are_left_alone(image):
    assert unshaded(image) is None
