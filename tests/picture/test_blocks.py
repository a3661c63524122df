"""Walls that are whole squares. Each test gives the network a fault."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import ImageDraw, ImageOps

import mazekit
from mazekit_picture import trust
from mazekit_picture.ends.signs import Sign
from mazekit_picture.hints import Hints
from mazekit_picture.lattice.blocks import _is_spaced, _is_staggered, read_blocks
from mazekit_picture.lattice.ends import without_lookalikes
from mazekit_picture.lattice.mesh import Mesh
from mazekit_picture.lattice.reading import _fits, _is_too_fine, best_reading
from mazekit_picture.lattice.sampler import Sampler
from mazekit_picture.see.ink import swapped
from mazekit_picture.see.signs import signs_in
from sketches import MAZE, blocks, closed, inked, patch, seen, write

SIDE = 16


def page(maze=MAZE, margin=1, colour="white"):
    return ImageOps.expand(blocks(SIDE, maze), margin * SIDE, colour)


def reading(image, wall=None, margin=SIDE):
    return best_reading(seen(image, wall, margin, 2 * SIDE), Hints())


def test_a_letter_that_the_network_missed_is_a_mark():
    wall = inked(image := page())
    write(image, (SIDE * 6.5, SIDE * 4.5), "S", 10, "#d0d0d0")
    assert mazekit.squares_of(reading(image, wall).marks) == ((3, 5),)


def test_a_marked_square_is_a_sign_though_it_was_half_seen_as_wall():
    sight = seen(image := page(), np.maximum(inked(image), 0.6), SIDE, 2 * SIDE)
    corners = SIDE * np.array([[[6, 4], [7, 4], [7, 5], [6, 5]]])
    assert len(signs_in(sight, corners)) == 1


def test_a_side_that_does_not_fit_the_lattice_is_left_out():
    image = page(mazekit.Maze(closed()), 2)
    ImageDraw.Draw(image).rectangle([SIDE, 1.5 * SIDE, image.width - SIDE, 2 * SIDE], "black")
    sight = seen(image, None, 2 * SIDE, 2 * SIDE)
    body = sight.body | (patch(image, np.s_[SIDE : 2 * SIDE, 2 * SIDE : -2 * SIDE]) > 0)
    found = best_reading(replace(sight, body=body, inside=body.astype(np.float32)), Hints())
    assert np.array_equal(found.walls, closed())


def test_a_mark_on_the_walls_colour_is_counted():
    for centre, count in ((5.5, 5.5), 1), ((6.5, 4.5), 0):
        ImageDraw.Draw(image := page()).circle(np.multiply(centre, SIDE).tolist(), 6, "red")
        assert reading(image).walled_marks == count


def test_light_walls_on_a_dark_page_have_their_own_outline():
    image = ImageOps.invert(page(mazekit.Maze(closed()), 4))
    found = best_reading(swapped(seen(image, None, SIDE, 2 * SIDE)), Hints())
    assert np.array_equal(found.walls, closed())


def test_their_negative_is_a_poor_maze_however_wide_the_page():
    ringed = np.zeros((9, 9), bool)
    ringed[2:-2:2, 2:-2] = True
    assert trust.merit(np.pad(ringed, 1, constant_values=True)) < 2.5
    assert trust.merit(np.pad(ringed, 3, constant_values=True)) < 2.5


def test_a_small_field_of_obstacles_is_a_maze_if_it_has_ends():
    rows = "..#.#. ...#.. #.#.#. ##.#.. ...##. .#...."
    field = np.array([list(row) for row in rows.split()]) == "#"
    assert trust.is_maze(field, is_vouched_for=True)
    assert not trust.is_maze(np.indices((8, 8)).sum(axis=0) % 2 > 0, is_vouched_for=True)


def test_a_page_that_is_nearly_the_walls_colour_is_left_out():
    assert np.array_equal(reading(page(mazekit.Maze(closed()), 3, "#282828"), margin=SIDE).walls, closed())


def test_a_lattice_on_which_nothing_is_one_square_wide_is_too_fine():
    coarse = np.kron(MAZE.walls, np.ones((2, 2), bool))
    assert _is_too_fine(coarse, share=0.5)
    assert not _is_too_fine(MAZE.walls, share=0.3)


def test_a_last_row_with_one_block_in_it_belongs_to_a_maze_with_no_outer_wall():
    walls = np.pad(MAZE.walls[1:-1, 1:-1], ((0, 1), (0, 0)))
    walls[-1, 5] = True
    sight = seen(page(mazekit.Maze(walls), 3), None, 3 * SIDE, 2 * SIDE)
    sight.body[-4 * SIDE :] = False
    assert np.array_equal(best_reading(sight, Hints()).walls, walls)


def test_a_square_of_a_tinted_route_is_no_mark():
    image, route = page(), mazekit.solve(MAZE).squares
    for corner in SIDE * (route[:, ::-1] + 1):
        ImageDraw.Draw(image).rectangle([*corner, *(corner + SIDE - 1)], "violet")
    sign = Sign("mark", np.zeros(2), np.full(2, 8), hue=300)
    squares = [tuple(route[0]), tuple(route[9])]
    assert without_lookalikes([sign, sign], squares, reading(image)) == []
    assert len(without_lookalikes([replace(sign, kind="word")], squares[:1], reading(image))) == 1


def test_nor_is_one_in_a_shaded_line_or_on_bare_floor():
    route, sign = mazekit.solve(MAZE), Sign("mark", np.zeros(2), np.full(2, 8), hue=300)
    squares, bare, line = [route.start, tuple(route.squares[9])], reading(page()), route.mask(MAZE.shape)
    shaded = replace(bare, tinted=line, marks=line, plain=~line)
    assert len(without_lookalikes([sign, sign], squares, shaded)) == 1
    assert without_lookalikes([sign, sign], squares, bare) == []


def test_columns_that_stand_in_like_pairs_are_one():
    sight = seen(page(), None, SIDE, 2 * SIDE)
    ys, xs = np.arange(-3, 21) * SIDE + SIDE - 0.5, np.arange(-6, 49) * SIDE / 2 + SIDE - 0.5
    mesh = Mesh(np.dstack(np.meshgrid(xs, ys)).astype(np.float32), (0, 0), (SIDE, SIDE / 2), rigid=True)
    assert np.array_equal(read_blocks(Sampler(sight, mesh), Hints()).walls, MAZE.walls)


def test_five_squares_a_side_are_enough_if_they_are_exact():
    whole = reading(page())
    small = replace(whole, chances=whole.chances[:5, :5], misfits=whole.misfits[:5, :5])
    assert _fits(small, leniency=1)
    assert not _fits(replace(small, rigid=False), leniency=1)


def test_a_caption_on_the_outer_wall_opens_no_gap():
    pen = ImageDraw.Draw(image := page(mazekit.Maze(closed())))
    for centre, colour in ((2.5, 2.5), "lime"), ((20.5, 16.5), "red"), ((8.5, 1.5), "gold"):
        pen.circle(np.multiply(centre, SIDE).tolist(), 5, colour)
    found = reading(image)
    assert np.array_equal(found.walls, closed())
    assert mazekit.squares_of(found.doubts) == ((0, 7),)


def test_hexagons_are_no_blocks():
    cells = np.random.default_rng(0).random((10, 10)) < 0.4
    halves = np.array([np.roll(row.repeat(2), index % 2) for index, row in enumerate(cells)])
    assert _is_staggered(halves)
    assert not _is_staggered(cells)
    assert not _is_staggered(MAZE.walls)


def test_the_seam_between_two_tinted_tiles_is_no_mark():
    bare, tiles = reading(page()), np.zeros(MAZE.shape, bool)
    tiles[1, 1:4] = True
    plain = tiles.copy()
    plain[1, 2] = False
    sign = Sign("mark", np.zeros(2), np.full(2, 8), hue=300)
    seams = replace(bare, chances=np.zeros(MAZE.shape), tinted=tiles, plain=plain)
    assert without_lookalikes([sign], [(1, 2)], seams) == []


def test_a_lone_mark_on_the_outer_wall_is_a_gap():
    pen = ImageDraw.Draw(image := page(mazekit.Maze(closed())))
    for centre, colour in ((2.5, 2.5), "lime"), ((8.5, 1.5), "red"):
        pen.circle(np.multiply(centre, SIDE).tolist(), 5, colour)
    assert mazekit.squares_of(reading(image).walls != closed()) == ((0, 7),)


@pytest.mark.parametrize("is_turned", [False, True])
def test_a_board_of_hexagons_has_no_reading(is_turned):
    cells = np.random.default_rng(0).random((10, 10)) < 0.4
    halves = np.pad([np.roll(row.repeat(2), index % 2) for index, row in enumerate(cells)], 1, constant_values=True)
    assert reading(page(mazekit.Maze(halves.T if is_turned else halves))) is None


def test_a_dot_in_the_hue_of_two_marked_squares_is_no_end():
    bare, marks = reading(page()), np.zeros(MAZE.shape, bool)
    marks[1, 1] = marks[15, 19] = True
    dotted = replace(bare, marks=marks, plain=np.zeros_like(marks))
    signs = [Sign("mark", np.zeros(2), np.full(2, 8), hue=hue) for hue in (0, 120, 0, 240)]
    squares = [(1, 1), (15, 19), (5, 5), (9, 9)]
    assert without_lookalikes(signs, squares, dotted) == [*signs[:2], signs[3]]
    assert without_lookalikes(signs[::2], squares[::2], dotted) == signs[::2]


def test_a_lattice_with_many_doubts_does_not_fit():
    whole = reading(page())
    chances = whole.chances.copy()
    chances[8] = 0.5
    assert not _fits(replace(whole, chances=chances), leniency=1)


def test_wide_corridors_are_too_fine_between_thin_walls_or_at_a_far_larger_pitch():
    sizes = [np.resize([1, 2], side) for side in MAZE.shape]
    walls = MAZE.walls.repeat(sizes[0], 0).repeat(sizes[1], 1)
    assert _is_too_fine(walls, share=0.5)
    walls[4, 4] = True  # so that they are not just thin walls drawn in finer squares
    assert _is_too_fine(walls, share=0.33)
    assert not _is_too_fine(walls, share=0.5)


FIELD = mazekit.Maze(MAZE.walls[1:-1, 1:-1])


def bordered(colour, width=SIDE, maze=FIELD, **hints):
    """The shape that is read, if the network saw only what is within the border."""
    image = ImageOps.expand(ImageOps.expand(blocks(SIDE, maze), width, colour), 3 * SIDE - width, "#8080ff")
    return best_reading(seen(image, margin=3 * SIDE, pitch=2 * SIDE), Hints(**hints)).walls


def test_a_band_one_square_wide_in_a_third_colour_is_an_outer_wall():
    assert np.array_equal(bordered("red"), closed())


@pytest.mark.parametrize(("colour", "width"), [("white", SIDE), ("grey", SIDE), ("red", SIDE // 2), ("red", 2 * SIDE)])
def test_but_a_margin_or_a_frame_is_none(colour, width):
    assert bordered(colour, width).shape == FIELD.shape


def test_nor_is_it_if_there_is_an_outer_wall_or_the_user_counts_without_it():
    assert bordered("red", maze=MAZE).shape == MAZE.shape
    assert bordered("red", cells=FIELD.shape).shape == FIELD.shape


def test_the_spaces_between_a_grids_characters_are_no_corridors():
    field = MAZE.walls[1:-1, 1:-1]
    spaced = np.dstack([field, np.zeros_like(field)]).reshape(len(field), -1)
    assert _is_spaced(spaced)
    assert not _is_spaced(spaced[:, :7])
    assert not _is_spaced(field)
