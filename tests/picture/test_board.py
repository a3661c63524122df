"""Ruled boards of obstacles, as pathfinding visualisers and gridworlds draw them."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazekit
from mazekit_picture.hints import Hints
from mazekit_picture.lattice.board import _has_thin_walls, _lies_on_sheet, _may_be_walled, _redrawn, read_board
from mazekit_picture.lattice.mesh import Mesh
from mazekit_picture.lattice.roles import symbols_of
from mazekit_picture.lattice.ruling import ruled_corners
from mazekit_picture.lattice.sampler import Sampler
from mazekit_picture.see.eye import Eye
from mazes import typed
from sketches import MAZE, closed, read, saved, seen, write

FLOOR, WALL, START, GOAL, SEEN, ROUTE = range(6)
LIGHT = ["white", "#102030", "lime", "red", "#40cee3", "#fffe6a"]
DARK = ["#1e1e1e", "#9ca3af", "lime", "red", "#5b2a96", "#facc15"]
SURE = [0, 1, 0, 0, 0, 0]
SIDE, MARGIN = 22, 50


def field():
    """Some bars, with a whole row and column of bare floor on two sides."""
    grid = np.full((14, 20), FLOOR)
    grid[:10, 5] = grid[4:13, 11] = grid[3, 9:17] = grid[7, 14:19] = grid[11, :4] = grid[1, 1:3] = WALL
    grid[5, 2], grid[10, 15] = START, GOAL
    return grid


def maze_of(grid):
    start, goal = (mazekit.squares_of(grid == role) for role in (START, GOAL))
    return mazekit.Maze(grid == WALL, start[0], goal)


def solved(grid):
    grid[mazekit.solve(maze_of(grid)).mask(grid.shape) & np.isin(grid, [FLOOR, SEEN])] = ROUTE
    return grid


def board(grid, colours=LIGHT, page="white", lines="#b0b0b0", margin=MARGIN):
    image = Image.new("RGB", (SIDE * grid.shape[1] + 2 * margin, SIDE * len(grid) + 2 * margin), page)
    for (row, col), role in np.ndenumerate(grid):
        left, top = margin + SIDE * col, margin + SIDE * row
        ImageDraw.Draw(image).rectangle([left, top, left + SIDE, top + SIDE], colours[role], lines)
    return image


def as_board(image, **hints):
    pixels = np.asarray(image)
    found = read_board(Eye(pixels, Hints(**hints)), ruled_corners(pixels), None)
    return found and found.maze


def look(grid, chances, **style):
    """What a network might have seen, with this chance of wall for each role."""
    image = board(grid, **style)
    wall = np.pad(np.array(chances, np.float32)[grid].repeat(SIDE, 0).repeat(SIDE, 1), MARGIN)
    nodes = np.dstack(np.meshgrid(*(MARGIN + SIDE * np.arange(side + 1) for side in grid.shape[::-1])))
    mesh = Mesh(nodes.astype(np.float32), (0, 0), (SIDE, SIDE), rigid=True)
    return Sampler(seen(image, wall, MARGIN, 2 * SIDE), mesh)


@pytest.mark.parametrize("zoom", [1, 0.83, 1.4])
def test_the_ruling_says_where_it_ends(zoom):
    image = board(field())
    assert read(image.resize((round(image.width * zoom), round(image.height * zoom)))) == maze_of(field())


def test_a_searchs_tints_are_floor():
    grid = field()
    grid[:, :11][grid[:, :11] == FLOOR] = SEEN
    assert read(board(solved(grid))) == maze_of(grid)


def test_obstacles_may_be_lighter_than_the_floor():
    assert read(board(field(), DARK, "#101010", "#505050")) == maze_of(field())


def test_a_painted_route_says_which_tone_is_wall_when_little_of_the_floor_is_left():
    grid = np.where(field() == FLOOR, SEEN, field())
    grid[0, 7:13] = grid[:6, 19] = grid[13, :5] = grid[5:9, 8] = grid[9:13, 18] = grid[:3, 0] = FLOOR
    assert as_board(board(solved(grid), DARK, "white", "#505050")) == maze_of(grid)
    assert as_board(board(grid, page="#c8a0ff")) == maze_of(grid)


def test_a_page_in_their_colour_is_no_outer_wall():
    assert read(board(field(), page=LIGHT[WALL])) == maze_of(field())


def test_an_outer_wall_that_is_not_ruled_is_kept():
    image = Image.new("RGB", (24 * SIDE, 18 * SIDE), "white")
    image.paste(board(field(), page=LIGHT[WALL], margin=SIDE), (SIDE, SIDE))
    assert as_board(image) is None


def walled():
    grid = np.where(closed(), WALL, FLOOR)
    grid[1, 1], grid[15, 19] = START, GOAL
    return grid


def test_a_walled_maze_on_a_ruled_sheet_does_not_gain_the_sheet():
    assert as_board(board(np.pad(walled(), 2, constant_values=FLOOR))) is None


def test_one_that_fills_its_ruling_is_a_board_on_any_page_and_needs_no_ends():
    assert as_board(board(walled(), page=LIGHT[WALL])) == maze_of(walled())
    assert np.array_equal(as_board(board(np.where(closed(), WALL, FLOOR))).walls, closed())


def test_a_board_without_ends_may_be_a_crossword():
    assert as_board(board(np.where(field() == WALL, WALL, FLOOR))) is None


def test_with_no_route_its_marks_must_say_which_is_the_start():
    grid = field()
    grid[10:, 5] = WALL
    assert mazekit.solve(as_board(board(grid))) is None
    assert as_board(board(grid, ["white", "#102030", "orange", "blue"])) is None


def test_stamps_round_corridors_two_wide_are_the_squares():
    sizes = [np.resize([1, 2], side) for side in MAZE.shape]
    walls = closed().repeat(sizes[0], 0).repeat(sizes[1], 1)
    image = board(np.where(walls, WALL, FLOOR), ["black", "white"], "black", "black")
    assert np.array_equal(mazekit.read(saved(image)).walls, walls)


def test_tints_between_thin_walls_are_no_board():
    bare = look(field(), SURE)
    assert not _has_thin_walls(bare, symbols := symbols_of(bare.grounds))
    pixels = bare.sight.pixels.copy()
    pixels[MARGIN + SIDE :: 3 * SIDE] = 0
    assert _has_thin_walls(replace(bare, sight=replace(bare.sight, pixels=pixels)), symbols)


def test_the_users_options_hold():
    image = board(field())
    assert as_board(image, cells=(14, 20)) == maze_of(field())
    assert as_board(image, cells=(13, 20)) is None
    assert as_board(image, invert=True) is None


def test_a_legend_is_no_part_of_it_but_a_second_board_is_a_rival():
    image = Image.new("RGB", (1200, 420), "white")
    image.paste(board(field()))
    image.paste(board(field()[:3, :1]), (600, 7))
    assert ruled_corners(np.asarray(image)).shape == (15, 21, 2)
    image.paste(board(field()), (600, 7))
    assert ruled_corners(np.asarray(image)) is None


def test_squares_that_are_scattered_or_out_of_step_are_no_board():
    image = board(field())
    image.paste(board(field()[:, :6], margin=0), (MARGIN + 14 * SIDE + 9, MARGIN))
    assert ruled_corners(np.asarray(image)) is None
    image = board(field())
    ImageDraw.Draw(image).rectangle([MARGIN + SIDE, MARGIN + SIDE, MARGIN + 19 * SIDE, MARGIN + 13 * SIDE], "white")
    assert ruled_corners(np.asarray(image)) is None


def test_a_windows_icon_is_no_square_of_it():
    image = board(field())
    ImageDraw.Draw(image).rectangle(
        [MARGIN + SIDE, MARGIN - 2 * SIDE, MARGIN + 2 * SIDE, MARGIN - SIDE], "blue", "grey"
    )
    assert ruled_corners(np.asarray(image)).shape == (15, 21, 2)


def test_round_narrow_corridors_a_page_in_the_walls_colour_may_be_their_outer_wall():
    grid = np.where(closed(), WALL, FLOOR)[1:-1, 1:-1]
    grid[0, 0], grid[-1, -1] = START, GOAL
    on_white, on_ink = (_redrawn(look(grid, SURE, page=page), grid == WALL) for page in ("white", LIGHT[WALL]))
    assert _may_be_walled(on_ink, grid == WALL)
    assert not _may_be_walled(on_white, grid == WALL)


def test_the_ruling_is_sought_within_a_crop():
    image = Image.new("RGB", (1200, 420), "white")
    image.paste(board(field().T[:14]))
    image.paste(board(field()), (600, 7))
    assert read(image, crop="600,0,1200,420") == maze_of(field())


def test_in_a_dark_theme_squares_in_the_pages_colour_may_be_floor():
    grid = np.where(field() == FLOOR, SEEN, field())
    assert _may_be_walled(_redrawn(look(grid, SURE, page=LIGHT[WALL]), grid == WALL), grid == WALL)


def test_a_painted_route_that_hides_the_start_runs_to_the_one_mark():
    grid = field()
    route = mazekit.solve(maze_of(grid))
    grid[(grid == FLOOR) & (np.indices(grid.shape)[1] < 11)] = SEEN
    grid[route.mask(grid.shape) & (grid != GOAL)] = ROUTE
    maze = read(board(grid, ["white", "black", "orange", "turquoise", "red", "purple"]))
    assert {maze.start, *maze.goals} == {route.start, route.end}


def test_a_crossword_is_no_maze_whatever_is_marked_in_it():
    grid = np.where((np.indices((13, 13)) % 2).all(axis=0), WALL, FLOOR)
    grid[0, 4] = grid[12, 8] = grid[4, 7] = grid[8, 5] = grid[2, 1] = grid[10, 11] = WALL
    grid[0, 1], grid[10, 6] = START, GOAL
    with pytest.raises(mazekit.NotAMazeError):
        read(board(grid))


def test_nor_is_a_seating_plan():
    image = board(grid := field())
    for (row, col), role in np.ndenumerate(grid):
        centre = MARGIN + SIDE * (col + 0.5), MARGIN + SIDE * (row + 0.5)
        write(image, centre, f"{chr(65 + row)}{col % 10}", 9, "white" if role == WALL else "black")
    with pytest.raises(mazekit.NotAMazeError):
        read(image)
    assert read(image, cells="14x20").walls.sum() == (grid == WALL).sum()


def test_a_few_blocks_in_a_ring_are_no_maze_on_a_sheet():
    assert not _lies_on_sheet(np.pad(typed("##### #...# #.#.# ###.#").walls, 1))


@pytest.mark.parametrize("stretch", [1.4, 1.8])
def test_a_window_may_stretch_it(stretch):
    image = board(field())
    assert as_board(image.resize((round(image.width * stretch), image.height))) == maze_of(field())


def test_a_ruled_legend_does_not_hide_an_outer_wall():
    walls = np.pad(closed(), ((0, 3), (0, 0)))
    walls[-1, 5] = True
    assert _lies_on_sheet(walls)
    assert not _lies_on_sheet(field() == WALL)


def test_a_plot_may_rule_through_the_middles_of_its_squares_too():
    assert as_board(board(field().repeat(2, 0).repeat(2, 1))) == maze_of(field())


def test_a_board_with_three_sides_of_an_outer_wall_has_lost_the_fourth():
    grid = closed().astype(int)
    grid[1, 1], grid[15, 19] = START, GOAL
    assert as_board(board(grid)) == maze_of(grid)
    assert as_board(board(grid[1:])) is None


def test_buttons_in_line_with_a_board_are_no_part_of_it():
    grid = np.pad(closed().astype(int), ((0, 0), (0, 3)), constant_values=SEEN)
    grid[1, 1], grid[15, 19], grid[8, -2] = START, GOAL, WALL
    assert as_board(board(grid, ["#303030", "green", "lime", "red", "white"])) is None


def large_field():
    return np.tile(np.where(field() == WALL, WALL, FLOOR), (2, 2))


def test_a_windows_buttons_are_no_squares_of_the_board():
    image = board(large_field())
    for left in 57, 87, 117:
        ImageDraw.Draw(image).rectangle([left, 20, left + SIDE - 2, 40], "orange")
    assert ruled_corners(np.asarray(image)).shape[:2] == (29, 41)


def test_nor_are_a_legends_swatches_though_they_line_up_with_it():
    grid = np.pad(large_field(), ((2, 0), (0, 0)))
    image = board(grid)
    ImageDraw.Draw(image).rectangle([0, 0, image.width, MARGIN + 2 * SIDE - 1], "white")
    for col in 10, 15, 20, 25:
        left = MARGIN + col * SIDE
        ImageDraw.Draw(image).rectangle([left, MARGIN, left + SIDE, MARGIN + SIDE], "orange", "grey")
    assert ruled_corners(np.asarray(image)).shape[:2] == (29, 41)


@pytest.mark.parametrize(("title", "may_be_walled"), [("", True), ("Pathfinder", False)])
def test_a_bar_in_the_walls_colour_is_no_wall_if_it_has_a_title(title, may_be_walled):
    sampler = _redrawn(look(field(), SURE), field() == WALL)
    image = Image.fromarray(sampler.sight.pixels)
    ImageDraw.Draw(image).rectangle([0, 0, image.width, MARGIN], LIGHT[WALL])
    write(image, (image.width / 2, MARGIN - 12), title, colour="white")
    barred = replace(sampler, sight=replace(sampler.sight, pixels=np.asarray(image)))
    assert _may_be_walled(barred, field() == WALL) == may_be_walled


def test_a_gridworld_may_have_a_letter_in_every_square():
    grid = field()[2:12, 1:17]
    image = board(grid, ["#dbeefc", "#3b5b8c", "#ffe699", "#a9d18e"]).resize((900, 640), Image.Resampling.NEAREST)
    for (row, col), role in np.ndenumerate(grid):
        place = np.multiply([MARGIN + SIDE * (col + 0.5), MARGIN + SIDE * (row + 0.5)], [900 / 452, 2])
        write(image, tuple(place), "oHSG"[role], 26, "white" if role == WALL else "black")
    assert read(image) == maze_of(grid)


def test_its_ruling_may_be_faint():
    assert as_board(board(field(), lines="#f7f7f7")) == maze_of(field())


def test_but_a_few_faint_lines_are_only_a_plots():
    assert ruled_corners(np.asarray(board(field()[:5, :7], lines="#f7f7f7", page="grey"))) is None


def test_the_sheet_round_a_field_of_tinted_cells_is_no_part_of_it():
    grid = np.where(field() == FLOOR, SEEN, field())
    assert as_board(board(grid)) == maze_of(grid)
    assert as_board(board(np.pad(grid, 2))) is None


def test_the_steps_between_a_heat_maps_shades_are_no_thin_walls():
    grid = np.where(field() == WALL, 0, 1 + np.indices(field().shape)[1] // 2)
    sampler = look(grid, [0] * 11, colours=["black", *((250, 250 - 9 * step, 40) for step in range(10))], lines=None)
    assert not _has_thin_walls(sampler, [grid > 0])


def test_an_end_that_is_given_beyond_a_field_shows_that_a_row_was_missed():
    image, goal = board(field()), (MARGIN + 15.5 * SIDE, MARGIN + 10.5 * SIDE)
    assert as_board(image, start_px=(MARGIN + 2.5 * SIDE, MARGIN + 3), goal_px=goal)
    assert not as_board(image, start_px=(MARGIN + 2.5 * SIDE, MARGIN - 0.7 * SIDE), goal_px=goal)


def test_a_plain_floor_among_walls_of_many_shades_is_not_taken_for_their_wall():
    walls = closed(mazekit.generate(5, 9, seed=1))
    grid = np.where(walls, 4 + np.random.default_rng(0).integers(0, 4, walls.shape), FLOOR)
    grid[1, 1], grid[-2, -2] = START, GOAL
    image = board(grid, ["#c4d8e0", "black", "lime", "red", "#c3a975", "#c8ae7a", "#bea470", "#b89c6a"])
    found = as_board(image)
    assert found is None or np.array_equal(found.walls, walls)
