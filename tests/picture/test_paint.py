"""Marks and tints that only the pixels of a lattice's squares show."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from mazekit import squares_of
from mazekit_picture.lattice import paint
from mazekit_picture.lattice.mesh import Mesh
from mazekit_picture.lattice.sampler import MIDDLE, Sampler
from mazekit_picture.see.marked import with_marks
from mazekit_picture.see.palette import Palette
from sketches import photographed, seen

SIDE, COUNT = 20, 12
FLOOR = np.ones((COUNT, COUNT), bool)
NODES = np.dstack(np.meshgrid(*[SIDE * np.arange(COUNT + 1, dtype=np.float32) - 0.5] * 2))
BLACK_ON_WHITE = Palette(np.zeros(3), np.full(3, 255.0), is_flat=True)


def centre(row, col):
    return SIDE * (col + 0.5), SIDE * (row + 0.5)


def page(*dots, colour="white", radius=2):
    image = Image.new("RGB", (SIDE * COUNT,) * 2, colour)
    for square, fill in dots:
        ImageDraw.Draw(image).circle(centre(*square), radius, fill)
    return image


def sight_of(image):
    return replace(seen(image, np.zeros(image.size, np.float32), 0, 2 * SIDE), palette=BLACK_ON_WHITE)


def sampler(image):
    return Sampler(sight_of(image), Mesh(NODES, (0, 0), (SIDE, SIDE), rigid=True))


def accents(image, floor=FLOOR):
    return squares_of(paint.accented(sampler(image), MIDDLE, floor))


def test_a_touch_of_a_rare_colour_is_a_mark_among_dots_of_a_common_one():
    dots = [((6, col), "blue") for col in range(0, COUNT, 2)]
    assert accents(page(*dots, ((1, 1), "red"), ((9, 4), "green"))) == ((1, 1), (9, 4))


@pytest.mark.parametrize(
    "dots",
    [
        pytest.param([((1, 1), "grey")], id="a blend of wall and floor"),
        pytest.param([((1, 1), "#ffffcc")], id="faint"),
        pytest.param([((1, 1), "red"), ((1, 2), "blue")], id="side by side"),
        pytest.param([((1, 1), "red"), ((3, 3), "blue"), ((5, 5), "green"), ((7, 7), "orange")], id="many"),
    ],
)
def test_but_not_just_any_touch(dots):
    assert not accents(page(*dots))


def test_nor_one_on_a_wall_or_in_a_photo():
    image = page(((1, 1), "red"))
    loose = Sampler(photographed(sight_of(image)), replace(sampler(image).mesh, rigid=False))
    assert not accents(image, ~FLOOR)
    assert not paint.accented(loose, MIDDLE, FLOOR).any()


def test_nor_the_corner_of_a_route_that_otherwise_keeps_to_the_lines():
    ImageDraw.Draw(image := page()).line([(40, 100), (40, 50), centre(2, 2)], "red", 3)
    assert not accents(image)


def heat_map():
    """Its two ends have rare colours, as it is steepest there."""
    heat = np.add.outer(np.arange(COUNT), np.arange(COUNT)) / (2 * COUNT - 2)
    colours = np.dstack([255 * heat, np.full_like(heat, 200), 255 * (1 - heat)])
    return Image.fromarray(colours.astype(np.uint8).repeat(SIDE, 0).repeat(SIDE, 1))


def odd(image):
    each = sampler(image)
    return squares_of(paint.odd_ones(each, each.means(each.sight.pixels, MIDDLE), ~FLOOR))


def test_a_heat_maps_shades_are_no_marks_but_what_is_drawn_on_them_is():
    ImageDraw.Draw(image := heat_map()).rectangle([0, 0, SIDE - 1, SIDE - 1], "#0088ff")
    assert not odd(image)
    ImageDraw.Draw(image).circle(centre(5, 5), 4, "red")
    assert odd(image) == ((5, 5),)


def test_on_a_plain_floor_a_pale_square_is_a_mark():
    ImageDraw.Draw(image := page()).rectangle([0, 0, SIDE - 1, SIDE - 1], "#ffbbbb")
    assert odd(image) == ((0, 0),)


def test_a_fine_line_paints_its_first_and_last_cells_too():
    ImageDraw.Draw(image := page()).line([centre(2, 1), centre(2, 9)], "red", 2)
    assert squares_of(paint.paints(sampler(image))[..., 1] < 128) == tuple((2, col) for col in range(1, 10))


def width_of_mark(image):
    quad = NODES[[1, 1, 2, 2], [1, 2, 2, 1]]
    return with_marks(sight_of(image), quad[None]).signs[..., 0].any(axis=0).sum()


def test_a_marked_square_is_cut_close_round_what_it_holds_unless_it_is_a_tile():
    ImageDraw.Draw(tile := page()).rectangle([SIDE, SIDE, 2 * SIDE - 1, 2 * SIDE - 1], "green")
    ImageDraw.Draw(tile).circle(centre(1, 1), 3, "white")
    assert width_of_mark(page(((1, 1), "red"), radius=3)) < SIDE / 2 < min(map(width_of_mark, (tile, page())))
