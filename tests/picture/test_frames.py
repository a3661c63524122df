"""Boards that have no ruling, or that only the user can vouch for."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import ImageDraw

import mazekit
from mazekit_picture.arrays import divided
from mazekit_picture.hints import Hints
from mazekit_picture.lattice.board import read_board
from mazekit_picture.lattice.frames import frames
from mazekit_picture.see.eye import Eye
from mazes import typed
from sketches import MAZE, closed, lines, photographed, read, saved, seen, tiles

FIELD = typed(
    "S..#...##. ...#....#. ..###....# .#..##.... ##...#.... .....#..#. ..#..##... ....#...#. #....#.#.. #.#...#.#G"
)
COLOURS = ["#f0f0f0", "black", "green", "red"]
SIGHT = seen(lines())
EVEN = divided(np.array([[30, 30], [240, 200]]), MAZE.shape)
ENDS = {"start_px": (1, 1), "goal_px": (9, 9)}


def roles(maze):
    grid = maze.walls.astype(int)
    grid[maze.start], grid[maze.goals[0]] = 2, 3
    return grid


def framed(grid, colours=COLOURS):
    image = tiles(grid, colours, 20, 20, colours[0])
    ImageDraw.Draw(image).rectangle([22, 22, image.width - 23, image.height - 23], None, "black")
    return image


def found(corners=EVEN, lead=1, sight=SIGHT, is_maze=False):
    return SimpleNamespace(sight=sight, reading=SimpleNamespace(corners=corners, lead=lead), maze=MAZE, is_maze=is_maze)


def boxes(lattice=None, ruling=None, sight=SIGHT, **hints):
    tried = frames(Eye(SIGHT.pixels, Hints(**hints)), sight, ruling, lattice)
    return [tuple((each[[0, -1], [0, -1]].ravel() + 0.5).astype(int)) for each in tried]


def test_an_unruled_field_that_no_route_crosses_is_read_as_a_board():
    maze = read(framed(roles(FIELD)))
    assert maze == FIELD
    assert mazekit.solve(maze) is None


def test_a_lattice_of_blocks_that_was_not_believed_may_be_a_board():
    assert boxes(found()) == [(30, 30, 240, 200)]


def test_but_not_one_of_thin_walls_or_of_unsure_extent_or_in_a_photo():
    thin = EVEN + 4 * (np.indices(EVEN.shape[:2]) % 2).transpose(1, 2, 0)
    assert boxes(found(thin)) == boxes(found(lead=0.2)) == boxes(found(sight=photographed(SIGHT))) == []


def test_nor_one_of_two():
    assert not boxes(found(sight=replace(SIGHT, has_rival=True)))


def test_one_that_was_believed_and_then_ruled_out_needs_the_users_ends():
    assert not boxes(found(is_maze=True))
    assert boxes(found(is_maze=True), **ENDS)


@pytest.mark.parametrize("hint", [ENDS, {"cells": MAZE.shape}, {"wall_px": ((5, 5),)}])
def test_a_ruling_is_tried_again_only_on_the_users_word(hint):
    assert not boxes(ruling=EVEN)
    assert boxes(ruling=EVEN, **hint)[0] == (30, 30, 240, 200)


def test_a_count_divides_what_was_seen_or_else_the_picture_or_its_crop():
    whole, crop = (0, 0, *lines().size), (10, 10, 200, 200)
    assert boxes(cells=(5, 5)) == [SIGHT.box(), whole]
    assert boxes(cells=(5, 5), sight=replace(SIGHT, body=np.zeros_like(SIGHT.body))) == [whole]
    assert boxes(cells=(5, 5), crop=crop) == [crop]
    assert not boxes(cells=(5, 5000))


def test_with_a_crop_and_a_count_a_few_blocks_with_no_ends_are_a_maze():
    walls = typed("S.... .##.# ...#. .#... .#.#G").walls
    image = tiles(walls, ["#20a060", "#d03030"], 40, 50)
    with pytest.raises(mazekit.NotAMazeError, match="--cells"):
        mazekit.read(saved(image))
    assert np.array_equal(mazekit.read(saved(image), cells="5x5", crop="55,58,284,281").walls, walls)


def as_board(image, shape, is_last=True, **hints):
    corners = divided(np.array([[0, 0], image.size]) - 0.5, shape)
    board = read_board(Eye(np.asarray(image), Hints(**hints)), corners, None, is_last)
    return board and board.maze


def test_a_wrong_count_cuts_through_the_squares_and_is_refused():
    image = tiles(roles(FIELD), COLOURS)
    assert as_board(image, (10, 10)) == FIELD
    assert as_board(image, (9, 9), cells=(9, 9)) is None


def test_floor_may_run_all_round_a_room_if_nothing_else_explains_the_picture():
    room = typed("######### #S......# #.###...# #...#.#.# #.#...#.# #.#####.# #......G# #########")
    image = tiles(roles(room), COLOURS, 30)
    assert as_board(image, room.shape) == room
    assert as_board(image, room.shape, is_last=False) is None


def test_where_two_colours_are_as_likely_a_pixel_on_a_wall_chooses():
    grid = np.zeros((10, 10), int)
    grid[1::4, 1::3], grid[3::4, 1::3], grid[0, 0], grid[9, 9] = 1, 4, 2, 3
    image = tiles(grid, ["white", "#404090", "green", "red", "#707020"], 20)
    ends = {"start_px": (11, 11), "goal_px": (215, 215)}
    assert as_board(image, grid.shape, **ends) is None
    assert np.array_equal(as_board(image, grid.shape, wall_px=((34, 34),), **ends).walls, grid == 1)
    assert as_board(image, grid.shape, is_last=False, wall_px=((34, 34),), **ends) is None


def test_a_count_that_is_a_row_out_is_refused():
    for cells in "9x10", "11x10":
        with pytest.raises(mazekit.FormatError, match=f"no lattice of {cells}"):
            read(framed(roles(FIELD)), cells=cells)


def test_with_a_count_an_outer_wall_may_have_a_colour_of_its_own():
    grid = np.pad(closed()[1:-1, 1:-1].astype(int), 1, constant_values=2)
    image = tiles(grid, ["white", "black", "red"], 18, 30, "#300a24")
    assert np.array_equal(mazekit.read(saved(image), cells="8x10").walls, closed())
