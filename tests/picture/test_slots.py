"""Thin walls, where the network's word is checked against the pixels. Each test gives the network a fault."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import mazekit
from mazekit_picture.hints import Hints
from mazekit_picture.lattice.dual import without_search
from mazekit_picture.lattice.mesh import meshes
from mazekit_picture.lattice.perfect import settled
from mazekit_picture.lattice.reading import best_reading
from sketches import MARGIN, MAZE, around, at, closed, inked, lines, on_route, patch, photographed, seen

DOOR = on_route(MAZE)
WALL = next((row, col) for row, col in mazekit.squares_of(MAZE.walls) if row == 8 and col % 2 and col > 4)


def squares(sight):
    """The sure walls and the doubts."""
    reading = best_reading(sight, Hints())
    return reading.walls & ~reading.doubts, mazekit.squares_of(reading.doubts)


def painted(image, window, colour):
    pixels = np.array(image)
    pixels[window] = colour
    return Image.fromarray(pixels)


@pytest.mark.parametrize("slot", [DOOR, WALL], ids=["door", "wall"])
@pytest.mark.parametrize("colour", [(0, 0, 255), (255, 0, 0), (130, 130, 130)])
def test_the_pixels_say_whether_a_mark_that_fills_its_cell_has_a_wall_beside_it(slot, colour):
    cell, bare = around((slot[0] + 1, slot[1]), 12), lines(width=1)
    image = Image.fromarray(np.where(inked(bare)[..., None], 0, np.asarray(painted(bare, cell, colour))))
    wall = inked(bare)
    wall[around(slot, 11, 0)] = 0.5
    walls, doubts = squares(seen(image, wall, mark=patch(image, cell)))
    assert (walls[slot], doubts) == (MAZE.walls[slot], ())


def test_but_not_under_a_mark_that_covers_the_place():
    image, wall = painted(lines(), around(WALL, 11), (255, 0, 0)), inked(lines())
    wall[around(WALL, 10, 1)] = 0.5
    assert squares(seen(image, wall, mark=patch(image, around(WALL, 11))))[1] == (WALL,)


def test_a_wall_that_the_network_overlooked_beside_a_mark_is_found():
    wall, cell = inked(lines()), around((WALL[0] + 1, WALL[1]), 10)
    wall[around(WALL, 10, 1)], image = 0, painted(lines(), cell, (255, 200, 0))
    walls, doubts = squares(seen(image, wall, mark=patch(image, around((WALL[0] + 1, WALL[1]), 12))))
    assert (walls[WALL], doubts) == (True, ())


def test_but_a_marks_own_outline_is_a_doubt():
    cell = DOOR[0] + 1, DOOR[1]
    image = painted(painted(lines(), around(cell, 13), 0), around(cell, 10), (255, 200, 0))
    assert DOOR in squares(seen(image, inked(lines()), mark=patch(image, around(cell, 13))))[1]


def test_a_faint_line_beside_a_mark_is_a_doubt_even_in_the_outer_wall():
    wall, cell = inked(lines()), around((1, 9), 12)
    wall[around((0, 9), 10, 1)] = 0
    image = painted(painted(lines(), cell, (255, 200, 0)), around((0, 9), 10, 1), (140, 125, 70))
    assert squares(seen(image, wall, mark=patch(image, cell)))[1] == ((0, 9),)


def test_a_gap_that_opens_on_a_dark_page_shows_as_a_notch():
    image = ImageOps.expand(ImageOps.crop(lines(), MARGIN - 1), MARGIN - 1, "#0d1117")
    reading = best_reading(seen(image, inked(lines(closed()))), Hints())
    assert np.array_equal(reading.walls, MAZE.walls)


def test_a_caption_over_the_outer_wall_may_hide_it():
    image = painted(lines(), around((0, 9), 10, 6), 255)
    assert squares(seen(image, word=patch(image, around((0, 9), 10, 6))))[1] == ((0, 9),)
    assert squares(seen(image))[1] == ()


def test_a_sign_across_a_gap_is_no_wall():
    wall = inked(image := lines())
    wall[around(MAZE.start, 10, 1)] = 0.8
    walls, doubts = squares(
        seen(painted(image, around(MAZE.start, 9), 40), wall, mark=patch(image, around(MAZE.start, 12)))
    )
    assert (walls[MAZE.start], doubts) == (False, ())


def test_lines_may_be_unevenly_spaced():
    pixels = np.asarray(lines(pitch=20))
    gone, doubled = [at(0, 7, pitch=20)[0] + step for step in range(-3, 3)], [at(0, 9, pitch=20)[0]] * 6
    columns = sorted([*np.delete(np.arange(pixels.shape[1]), gone), *doubled])
    walls, doubts = squares(seen(Image.fromarray(pixels[:, columns]), pitch=20))
    assert np.array_equal(walls, MAZE.walls)
    assert doubts == ()


def test_a_wall_that_strays_far_from_its_line_is_not_lost():
    image, (x, y) = painted(lines(), around((0, 9), 10, 2), 255), at(0, 9)
    ImageDraw.Draw(image).line([x - 12, y, x - 11, y - 9, x + 11, y - 9, x + 12, y], "black", 3)
    noise = np.random.default_rng(0).integers(0, 12, (*image.size[::-1], 1), np.uint8)
    photo = Image.fromarray(np.maximum(np.asarray(image), noise) - noise)
    assert best_reading(seen(photo, margin=MARGIN - 12), Hints()).walls[0, 9]


def wobbly(image):
    pixels = np.stack(
        [np.roll(row, round(4 * np.sin(index / 40)), axis=0) for index, row in enumerate(np.asarray(image))]
    )
    return best_reading(seen(Image.fromarray(pixels), margin=MARGIN - 5), Hints())


def test_a_hairline_across_a_hand_drawn_cell_does_not_fit():
    assert np.array_equal(wobbly(lines(width=2)).walls, MAZE.walls)
    x, y = at(5, 5)
    reading = wobbly(painted(lines(width=2), np.s_[y + 6 : y + 8, x - 11 : x + 12], 0))
    assert reading is None or reading.doubts[5, 5]


def test_the_dots_of_a_route_are_one_line():
    image, route = lines(), mazekit.solve(MAZE)
    dots = sum(patch(image, around(cell, 2)) for cell in route.squares[1::2].tolist())
    assert best_reading(seen(image, route=dots), Hints()).trail[tuple(route.squares[1:-1].T)].all()


def test_a_lone_solid_cell_may_as_well_be_a_mark():
    assert squares(seen(painted(lines(), around((5, 5), 9), 0)))[1] == ((5, 5),)


@pytest.mark.parametrize(("colour", "is_wall"), [((0, 200, 0), False), ((130, 180, 200), True)])
def test_a_piece_of_the_outer_wall_in_a_vivid_colour_of_its_own_is_a_gap(colour, is_wall):
    image = painted(lines(closed()), around((0, 9), 10, 1), colour)
    assert squares(seen(image, inked(lines(closed()))))[0][0, 9] == is_wall


def test_an_outer_wall_a_little_off_its_line_is_no_notch():
    image = painted(
        painted(lines(), around((0, 9), 10, 1), 255), np.s_[MARGIN - 4 : MARGIN - 1, at(0, 8)[0] : at(0, 10)[0]], 0
    )
    walls, doubts = squares(seen(image, margin=MARGIN - 4))
    assert (walls[0, 9], doubts) == (True, ())


def test_a_wall_that_the_network_took_for_part_of_an_icon_is_a_doubt():
    wall, image = inked(lines()), painted(lines(), around((WALL[0] + 1, WALL[1]), 10), (255, 200, 0))
    wall[around(WALL, 10, 1)] = 0
    assert squares(photographed(seen(image, wall, mark=patch(image, around(WALL, 10)))))[1] == (WALL,)


def test_the_edge_of_a_tint_is_no_wall():
    image = painted(lines(), around((DOOR[0] + 1, DOOR[1]), 10, 12), (120, 200, 255))
    sight = seen(image, np.maximum(inked(lines()), patch(image, around(DOOR, 10, 1))))
    assert not squares(sight)[0][DOOR]


def test_a_wall_that_was_taken_for_part_of_a_route_is_found():
    wall, image = inked(lines()), painted(lines(), around((WALL[0] + 1, WALL[1]), 10), (255, 200, 0))
    wall[around(WALL, 10, 1)] = 0
    walls, doubts = squares(seen(image, wall, route=patch(image, around(WALL, 10))))
    assert (walls[WALL], doubts) == (True, ())


def test_a_dot_in_a_cell_is_no_wall():
    image = lines()
    for col in range(1, 12, 2):
        ImageDraw.Draw(image).circle(at(5, col), 5, "black")
    walls, doubts = squares(seen(image))
    assert np.array_equal(walls, MAZE.walls)
    assert not doubts


def test_a_cell_filled_with_a_rare_colour_is_a_mark_though_a_route_was_seen_there():
    image = painted(lines(), around((5, 5), 10), (120, 40, 160))
    sight = seen(image, inked(lines()), route=patch(image, around((5, 5), 10), 0.4))
    assert mazekit.squares_of(best_reading(sight, Hints()).marks) == ((5, 5),)


def test_a_frame_half_a_cell_away_does_not_halve_the_period():
    maze = mazekit.generate(8, 8, seed=1)
    image = lines(maze.walls)
    ImageDraw.Draw(image).rectangle([*at(-1, -1), *at(17, 17)], None, "black", 2)
    assert np.array_equal(squares(seen(image, margin=MARGIN - 13))[0], maze.walls)


def test_cells_may_be_twice_as_tall_as_they_are_wide():
    image = lines(margin=MARGIN // 2, width=2)
    image = ImageOps.expand(
        image.resize((image.width, 2 * image.height), Image.Resampling.NEAREST), (MARGIN // 2, 0), "white"
    )
    assert np.array_equal(squares(seen(image, pitch=30))[0], MAZE.walls)


def test_a_side_with_hardly_any_wall_is_a_whole_wall():
    walls = MAZE.walls.copy()
    walls[:, -1] = False
    assert np.array_equal(squares(seen(lines(walls)))[0], MAZE.walls)


def test_a_search_drawn_like_the_walls_does_not_halve_the_cells():
    image = lines(pitch=48, width=2)
    for row, col in mazekit.squares_of(~MAZE.walls):
        if (row + col) % 2 and 0 < row < MAZE.rows - 1:
            ends = (row - 1 + row % 2, col - 1 + col % 2), (row + 1 - row % 2, col + 1 - col % 2)
            ImageDraw.Draw(image).line([at(*end, pitch=48) for end in ends], "#303030", 2)
    assert np.array_equal(best_reading(seen(image, pitch=26), Hints()).walls, MAZE.walls)


def test_a_windows_edges_do_not_bend_a_drawings_lattice():
    image = lines(margin=60)
    ImageDraw.Draw(image).rectangle([42, 42, image.width - 43, image.height - 43], None, "black", 3)
    sight = seen(image, margin=41)
    assert any(mesh.rigid for mesh in meshes(sight, None) if round(mesh.periods[0]) == 24)
    assert not any(mesh.rigid for mesh in meshes(photographed(sight), None) if round(mesh.periods[0]) == 24)


def test_the_edge_of_a_mark_that_was_seen_as_wall_is_in_doubt():
    cell = around((DOOR[0] + 1, DOOR[1]), 11)
    image = painted(lines(), cell, (0, 160, 0))
    sight = seen(image, np.maximum(inked(lines()), patch(image, around(DOOR, 12, 1))), mark=patch(image, cell))
    assert not squares(sight)[0][DOOR]


def test_a_route_along_the_top_row_does_not_make_it_a_title_bar():
    walls = MAZE.walls.copy()
    walls[1:3, 1:-1] = False
    ImageDraw.Draw(image := lines(walls)).line([at(1, 0), at(1, 20)], "red", 5)
    assert best_reading(seen(image, inked(lines(walls))), Hints()).walls.shape == MAZE.shape


def test_more_than_two_painted_pieces_of_the_outer_wall_are_no_gaps():
    image = lines(closed())
    for col in 3, 9, 15:
        image = painted(image, around((0, col), 11, 1), (255, 0, 0))
    assert best_reading(seen(image, inked(lines(closed()))), Hints()).walls[0].all()


def zigzag(cells):
    walls = np.pad(np.zeros((2 * cells - 1,) * 2, bool), 1, constant_values=True)
    walls[::2] = True
    walls[2:-1:4, 1] = walls[4:-1:4, -2] = False
    return walls


def spiral(cells):
    walls, place, way = np.ones((2 * cells + 1,) * 2, bool), np.array([1, 1]), np.array([0, 1])
    for length in [cells - 1, *np.repeat(range(cells - 1, 0, -1), 2)]:
        for _ in range(2 * length):
            walls[tuple(place)] = walls[tuple(place := place + way)] = False
        way = np.array([way[1], -way[0]])
    return walls


@pytest.mark.parametrize("cells", [12, 13])
@pytest.mark.parametrize("pattern", [zigzag, spiral])
def test_a_regular_pattern_is_no_search(pattern, cells):
    sight = seen(lines(pattern(cells)))
    assert without_search(sight, best_reading(sight, Hints(cells=(cells, cells)))) is None


def test_a_mark_that_is_painted_over_the_outer_wall_opens_no_lone_gap():
    image = painted(lines(closed(), width=1), around((3, 5), 11), (0, 255, 0))
    image = painted(image, around((9, 19), 12, 11), (255, 0, 0))
    assert np.array_equal(best_reading(seen(image), Hints()).walls, closed())


def test_a_doubtful_cell_at_a_dead_end_is_floor():
    doubts = np.zeros_like(MAZE.walls)
    doubts[mazekit.squares_of(~MAZE.walls & (mazekit.count_neighbours(~MAZE.walls) == 1))[3]] = True
    walls, left = settled(MAZE.walls | doubts, doubts, np.zeros_like(doubts))
    assert np.array_equal(walls, MAZE.walls)
    assert not left.any()


def test_walls_that_are_drawn_as_outlines_are_blocks():
    blocks = np.pad(MAZE.walls, 1)
    outlines = np.ones(2 * np.array(MAZE.shape) + 1, bool)
    outlines[::2, 1::2], outlines[1::2, ::2] = np.diff(blocks, axis=0)[:, 1:-1], np.diff(blocks, axis=1)[1:-1]
    assert np.array_equal(best_reading(seen(lines(outlines)), Hints()).walls, MAZE.walls)


def test_a_gap_in_an_outer_wall_that_was_only_half_seen_is_a_doubt():
    wall = inked(lines())
    wall[: MARGIN + 2] *= 0.65
    assert squares(photographed(seen(Image.fromarray(np.uint8(255 - 255 * wall)).convert("RGB"), wall)))[1] == ((0, 1),)


def test_a_line_under_a_sign_keeps_the_outer_wall_shut():
    wall = inked(image := lines())
    wall[around((0, 9), 10, 1)] = 0.8
    assert squares(seen(image, wall, mark=patch(image, around((0, 9), 10), 0.5)))[0][0, 9]


def test_the_edge_of_a_mark_that_was_seen_as_wall_is_a_doubt():
    wall = inked(image := lines())
    wall[around(DOOR, 11, 1)] = 0.9
    sight = seen(image, wall, mark=patch(image, around((DOOR[0] + 1, DOOR[1]), 11)))
    assert DOOR in squares(photographed(sight))[1]


def test_a_mark_that_fills_its_cell_opens_the_only_gap_if_there_is_no_second_mark():
    image = painted(lines(closed()), around((1, 9), 11, 14), (255, 0, 0))
    assert not best_reading(seen(image), Hints()).walls[0, 9]


@pytest.mark.parametrize(("chance", "doubts"), [(0.2, ((0, 9),)), (0, ())], ids=["glimpsed", "a frame"])
def test_a_bold_line_across_a_gap_is_a_doubt_if_it_was_glimpsed(chance, doubts):
    wall, image = inked(lines(closed())), painted(lines(closed()), around((0, 9), 10, 1), 16)
    wall[around((0, 9), 10, 1)] = chance
    assert squares(seen(image, wall))[1] == doubts
