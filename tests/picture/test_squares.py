"""What each square of a lattice of blocks is, given what the network saw there and the square's own pixels."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazekit
from mazekit_picture.lattice.blocks import _count_walled, read_squares
from mazekit_picture.lattice.mesh import Mesh
from mazekit_picture.lattice.paint import stamped
from mazekit_picture.lattice.sampler import Sampler
from sketches import MAZE, blocks, closed, inked, seen, write

SIDE = 16
WALLS = closed()
FLOOR, POST = (3, 5), (4, 4)


def window(square):
    return tuple(slice(SIDE * at, SIDE * at + SIDE) for at in square)


def page(**colours):
    image = blocks(SIDE, mazekit.Maze(WALLS))
    for colour, (row, col) in colours.items():
        ImageDraw.Draw(image).rectangle([SIDE * col, SIDE * row, SIDE * (col + 1) - 1, SIDE * (row + 1) - 1], colour)
    return image


def dot(image, square, colour="red"):
    ImageDraw.Draw(image).circle((SIDE * (square[1] + 0.5), SIDE * (square[0] + 0.5)), 5, colour)
    return image


def chances(square, chance=1, others=None):
    values = np.zeros(page().size[::-1], np.float32) if others is None else others.copy()
    values[window(square)] = chance
    return values


def reading(image, wall=None, rigid=True, is_by_colour=False, **maps):
    nodes = np.dstack(np.meshgrid(*(SIDE * np.arange(side + 1) - 0.5 for side in WALLS.shape[::-1])))
    sight = replace(
        seen(image, inked(page()) if wall is None else wall, 0, 2 * SIDE, **maps), is_by_colour=is_by_colour
    )
    return read_squares(Sampler(sight, Mesh(nodes.astype(np.float32), (0, 0), (SIDE, SIDE), rigid)))


def test_among_plain_walls_a_rare_colour_is_a_mark_though_it_was_seen_as_wall():
    found = reading(page(navy=FLOOR), chances(FLOOR, 1, inked(page())))
    assert (found.marks[FLOOR], found.walls[FLOOR]) == (True, False)


def test_among_walls_of_many_colours_it_is_a_mark_only_on_floor():
    pixels = np.array(page(red=FLOOR, navy=POST))
    for index, square in enumerate(set(mazekit.squares_of(WALLS)) - {POST}):
        pixels[window(square)] = [(0, 0, 0), (90, 0, 0), (0, 90, 0)][index % 3]
    found = reading(Image.fromarray(pixels))
    assert (mazekit.squares_of(found.marks), found.walls[POST]) == ((FLOOR,), True)


@pytest.mark.parametrize("is_by_colour", [True, False])
def test_read_by_colour_a_dark_tint_among_plain_walls_is_a_route(is_by_colour):
    route, pixels = mazekit.solve(mazekit.Maze(WALLS, (1, 1), [(15, 19)])).mask(WALLS.shape), np.array(page())
    route[8:] = False
    pixels[route.repeat(SIDE, 0).repeat(SIDE, 1)] = 70
    found = reading(image := Image.fromarray(pixels), inked(image), is_by_colour=is_by_colour)
    assert np.array_equal(found.trail, route if is_by_colour else np.zeros_like(route))
    assert np.array_equal(found.walls, WALLS)


def test_a_sign_makes_a_square_floor_unless_it_has_the_walls_colour():
    found = reading(page(), chances(POST, 0.6, inked(page())), mark=chances(POST))
    assert found.walls[POST]
    pixels = np.array(page())
    for square in FLOOR, (5, 5), (7, 7), (9, 9), (11, 11), (13, 13):
        pixels[window(square)] = 90
    assert not reading(image := Image.fromarray(pixels), inked(image) * 0.9, mark=chances(FLOOR)).walls[FLOOR]


def test_a_mark_or_a_wall_is_no_trail():
    everywhere = np.ones(page().size[::-1], np.float32)
    assert np.array_equal(reading(page(red=FLOOR), route=everywhere).trail, ~WALLS & ~reading(page(red=FLOOR)).marks)


def test_a_square_that_is_half_wall_does_not_fit_unless_it_is_even_or_marked():
    wall = inked(page())
    wall[window(FLOOR)][:, : SIDE // 2] = 1
    halved = Image.fromarray(np.where(wall[..., None], 0, np.asarray(page())).astype(np.uint8))
    assert mazekit.squares_of(reading(halved, wall).misfits) == (FLOOR,)
    assert not reading(page(), wall).misfits.any()
    assert not reading(halved, wall, mark=chances(FLOOR)).misfits.any()


def test_a_caption_that_hid_the_outer_wall_from_the_network_is_a_doubt():
    image, wall, under = page(lime=(1, 1), red=(15, 19)), inked(page()), ((0, 7), (0, 8))
    for square in under:
        write(image, (SIDE * (square[1] + 0.5), SIDE / 2), "H", 10, "#a0a0a0")
        wall[window(square)] = 0.1
    assert mazekit.squares_of(reading(image, wall).doubts) == under


def test_a_mark_on_an_inner_wall_is_no_caption():
    found = reading(dot(page(lime=(1, 1), blue=(15, 19)), POST))
    assert (found.marks[POST], found.walls[POST]) == (True, False)


def test_a_faint_letter_is_a_mark_only_on_the_bare_floor_of_an_exact_lattice():
    write(image := page(), (SIDE * (FLOOR[1] + 0.5), SIDE * (FLOOR[0] + 0.5)), "S", 10, "#c0c0c0")
    assert reading(image).marks[FLOOR]
    assert not reading(image, rigid=False).marks.any()
    assert not reading(image, route=np.ones_like(chances(FLOOR))).marks.any()


@pytest.mark.parametrize(("squares", "count"), [([(1, 1), (3, 3), (5, 5)], 3), ([(1, 1), (1, 2)], 0)])
def test_stamps_are_apart_as_a_captions_letters_are_not(squares, count):
    spreads = np.zeros(MAZE.shape)
    spreads[tuple(np.transpose(squares))] = 30
    assert stamped(spreads, np.ones(MAZE.shape, bool)).sum() == count


def test_a_mark_on_an_outer_wall_or_among_many_on_floor_does_not_show_a_negative():
    marks, on_wall = np.zeros((2, 9, 9), bool)
    marks[0, 3] = on_wall[0, 3] = True
    assert (_count_walled(marks, on_wall, has_outer_wall=True), _count_walled(marks, on_wall, False)) == (0, 1)
    marks[3, 3] = marks[5, 5] = True
    assert _count_walled(marks, on_wall, has_outer_wall=False) == 0


def test_a_mark_that_spills_on_the_walls_round_its_square_opens_none():
    ImageDraw.Draw(image := page()).circle((SIDE * 1.5, SIDE * 1.5), SIDE, "red")
    found = reading(image, inked(image))
    assert np.array_equal(found.walls, WALLS)
    assert mazekit.squares_of(found.marks) == ((1, 1),)


def test_a_dot_in_another_colour_beside_a_marked_square_is_a_mark_too():
    assert mazekit.squares_of(reading(dot(page(lime=(1, 1)), (1, 2))).marks) == ((1, 1), (1, 2))


def test_an_outermost_ring_in_a_colour_of_its_own_is_wall():
    image = page()
    ImageDraw.Draw(image).rectangle([0, 0, image.width - 1, image.height - 1], None, "red", SIDE)
    assert np.array_equal(reading(image, inked(image)).walls, WALLS)
    ImageDraw.Draw(image).rectangle([SIDE, SIDE, 2 * SIDE - 1, 2 * SIDE - 1], "red")  # so it is a search's tint
    assert not reading(image, inked(image)).walls[0].any()
