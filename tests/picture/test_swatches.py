"""A legend beside a maze says which of its marks is the start."""

import pytest
from PIL import Image, ImageDraw, ImageFont

from sketches import at, closed, direction, lines

ONE, OTHER = (3, 5), (13, 15)


def with_legend(colours, *entries, page="white", ink="black"):
    maze = lines(closed())
    for square, colour in zip((ONE, OTHER), colours, strict=True):
        ImageDraw.Draw(maze).circle(at(*square), 7, colour)
    image = Image.new("RGB", (maze.width + 170, maze.height), page)
    image.paste(maze)
    pen = ImageDraw.Draw(image)
    for line, (colour, text) in enumerate(entries):
        x, y = maze.width + 30, 50 + 24 * line
        pen.circle((x, y), 6, colour)
        pen.text((x + 18, y), text, ink, ImageFont.load_default(16), anchor="lm")
    return image


@pytest.mark.parametrize("theme", [{}, {"page": "#202020", "ink": "white"}])
def test_it_outranks_green_and_red(theme):
    assert direction(with_legend(["green", "red"], ("red", "Start"), ("green", "Goal"), **theme)) == (OTHER, False)


@pytest.mark.parametrize(
    ("entry", "start"),
    [(("blue", "Start"), ONE), (("orange", "Start point"), OTHER), (("blue", "End"), OTHER)],
)
def test_one_entry_settles_a_guess(entry, start):
    assert direction(with_legend(["blue", "orange"], entry)) == (start, False)


@pytest.mark.parametrize(
    "entries",
    [
        pytest.param([("orange", "Visited")], id="another word"),
        pytest.param([("purple", "Start")], id="another colour"),
        pytest.param([("orange", "")], id="no word"),
        pytest.param([("orange", "Start"), ("blue", "Start")], id="both"),
    ],
)
def test_otherwise_it_says_nothing(entries):
    assert direction(with_legend(["blue", "orange"], *entries)) == (ONE, True)


def test_the_users_start_outranks_it():
    assert direction(with_legend(["blue", "orange"], ("orange", "Start")), start_px=at(*ONE))[0] == ONE
