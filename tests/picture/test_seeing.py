"""What is made of the network's maps, and of the pixels under them. Each test gives the network a fault."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import ImageDraw

import mazekit
from mazekit_picture.hints import Hints
from mazekit_picture.see.eye import Eye
from mazekit_picture.see.ink import followed, sharpened, versions
from mazekit_picture.see.palette import Palette, in_tones
from mazekit_picture.see.sight import outlined
from mazekit_picture.see.signs import signs_in
from mazekit_picture.see.strokes import inked_in
from sketches import MAZE, around, at, closed, inked, lines, on_route, patch, seen

WHITE, GREY, RED = np.full(3, 255.0), np.full(3, 160.0), np.array([160.0, 100, 100])


def outline(wall, inside):
    return outlined(wall, inside, np.full_like(wall, 24), np.zeros((0, 2)))[0]


def test_a_small_answer_beside_the_maze_is_no_part_of_it():
    wall, inside, pitches = (np.full((300, 460), value, np.float32) for value in (0, 0, 24))
    wall[30:270, 267:270] = 1
    wall[150:250, 280:380], inside[30:270, 30:270], inside[150:250, 280:380], pitches[150:250, 280:380] = 1, 1, 1, 8
    body, has_rival = outlined(wall, inside, pitches, np.zeros((0, 2)))
    assert (body[200, 200], body[200, 330], has_rival) == (True, False, False)


def test_a_corridor_between_seen_walls_is_in_the_maze():
    sight = seen(lines(closed()))
    sight.inside[: at(2, 0)[1]] = 0
    assert outline(sight.wall, sight.inside)[at(1, 9)[::-1]]


def test_a_lone_line_is_not():
    sight, (x, y) = seen(lines(closed())), at(7, 20)
    sight.inside[y - 3 : y + 4, x:] = 1
    assert not outline(sight.wall, sight.inside)[y, x + 20]


def test_a_line_of_paint_is_a_route():
    wall = inked(image := lines())
    ImageDraw.Draw(image).line([at(1, 1), at(1, 9)], "red", 3)
    assert sharpened(seen(image, wall)).route[at(1, 5)[::-1]] == 1


def test_a_stroke_that_joins_the_outer_wall_is_wall():
    wall = inked(image := lines())
    ImageDraw.Draw(image).line([at(0, 4), at(-2, 4)], "black", 3)
    assert followed(seen(image, wall)).wall[at(-1, 4)[::-1]] == 1


def test_the_middle_of_a_half_seen_block_of_ink_is_wall():
    ImageDraw.Draw(image := lines()).circle(at(5, 5), 22, "black")
    wall = inked(image)
    wall[around((5, 5), 3)] = 0.4
    assert inked_in(seen(image, wall)).wall[at(5, 5)[::-1]] == 1


def test_each_of_two_inks_is_tried_as_the_walls():
    image = lines(colours=["black", "black", "red"])
    inks = {tuple(each.palette.ink) for each in versions(None, seen(image, inked(lines())))}
    assert inks == {(0, 0, 0), (255, 0, 0)}


@pytest.mark.parametrize(
    ("colours", "pixel"),
    [
        pytest.param(Palette(GREY, WHITE, other_ink=RED), RED, id="the other ink"),
        pytest.param(Palette(GREY, WHITE, is_solid=True), np.zeros(3), id="far darker than solid walls"),
    ],
)
def test_what_else_is_paint(colours, pixel):
    assert colours.ink_and_paint(pixel[None, None])[1].item() == 1
    assert Palette(GREY, WHITE).ink_and_paint(np.zeros((1, 1, 3)))[1].item() == 0


def signs(image, **maps):
    return signs_in(seen(image, inked(lines()), **maps))


def test_a_sure_wall_is_no_mark():
    image = lines()
    assert signs(image, mark=patch(image, around((0, 9), 20, 1), 0.65)) == []


@pytest.mark.parametrize(("count", "believed"), [(3, 3), (30, 0)])
def test_among_many_half_seen_marks_none_is_believed(count, believed):
    cells = 2 * np.argwhere(~MAZE.walls[1::2, 1::2])[:count] + 1
    image = lines()
    assert len(signs(image, mark=sum(patch(image, around(cell, 3), 0.7) for cell in cells))) == believed


def test_a_marked_square_clears_the_haze_round_it():
    sight = seen(image := lines(), mark=patch(image, around((5, 5), 24), 0.7))
    corners = at(5, 5) + 10 * np.array([[[-1, -1], [1, -1], [1, 1], [-1, 1]]])
    assert [sign.size.max() <= 24 for sign in signs_in(sight, corners)] == [True]


def test_a_shade_of_the_walls_own_ink_is_no_hue():
    ImageDraw.Draw(image := lines(colours=["navy"])).circle(at(5, 5), 7, "blue")
    assert [sign.hue for sign in signs(image, mark=patch(image, around((5, 5), 7)))] == [None]


def test_nor_is_the_tint_that_a_mark_lies_on():
    image = lines()
    ImageDraw.Draw(image).rectangle([*at(1, 1), *at(9, 9)], "lightgreen")
    ImageDraw.Draw(image).circle(at(5, 5), 7, None, "black", 2)
    sight = seen(image, mark=patch(image, around((5, 5), 7)))
    sight = replace(sight, palette=replace(sight.palette, ground=WHITE))
    assert [sign.hue for sign in signs_in(sight)] == [None]


@pytest.mark.parametrize(("ink", "page"), [("#f4966e", "#70c8d0"), ("#70c8d0", "#f4966e")])
def test_walls_that_differ_only_in_hue_are_shown_dark(ink, page):
    greys = in_tones(np.asarray(lines(colours=[ink], page=page)))
    assert np.array_equal(greys[..., 0] < 150, inked(lines()) > 0)


def test_any_other_view_is_shown_as_it_is():
    pixels = np.asarray(lines(colours=["navy"], page="#f4966e"))
    assert in_tones(pixels) is pixels


def test_a_bend_of_a_route_or_a_ring_in_a_corner_is_no_spot():
    x, y = at(5, 5)
    for points, colour, is_spot in [
        ([x - 4, y, x + 4, y], "red", True),
        ([x - 4, y, x + 4, y], (255, 255, 222), False),
    ]:
        ImageDraw.Draw(image := lines()).line(points, colour, 8)
        sight = seen(image)
        assert sharpened(replace(sight, palette=replace(sight.palette, is_drawing=False))).sign.any() == is_spot
    ImageDraw.Draw(image := lines()).line([x - 7, y + 7, x - 7, y - 7, x + 7, y - 7], "red", 2)
    assert not sharpened(seen(image)).sign.any()


def test_nor_is_a_piece_of_a_route_that_was_otherwise_seen_as_wall():
    ImageDraw.Draw(image := lines()).line([at(*square) for square in mazekit.solve(MAZE).corners], "red", 5)
    is_red = (np.asarray(image) == (255, 0, 0)).all(axis=2) & (patch(image, around(on_route(MAZE), 9)) == 0)
    assert not sharpened(seen(image, np.maximum(inked(image), is_red))).sign.any()


def test_a_glance_that_finds_the_same_maze_is_not_read_again():
    assert len(list(Eye(np.asarray(lines()), Hints()).sights())) < 3
    sight = seen(lines())
    assert sight.repeats(seen(lines(), margin=30))
    for other in seen(lines(), margin=50), seen(lines(), pitch=12), replace(sight, negative=True):
        assert not sight.repeats(other)


def test_no_further_glance_is_taken_once_much_has_been_looked_at():
    blank = np.full((300, 300, 3), 255, np.uint8)
    assert len(list(Eye(blank, Hints()).sights())) == 3
    assert len(list(Eye(blank, Hints(), _work=[1_200_000]).sights())) == 1


def test_a_close_look_that_disagrees_is_given_up_once_time_is_spent():
    pixels, misjudged = np.asarray(lines()), replace(seen(lines()), pitch=50)
    assert Eye(pixels, Hints())._approached(misjudged).walls.any()
    assert Eye(pixels, Hints(), _work=[2_000_000])._approached(misjudged).is_empty


def test_reading_counts_against_the_time_as_looking_does():
    eye, sight = Eye(np.asarray(lines()), Hints()), seen(lines())
    for _ in range(100):
        eye.count_reading(sight)
    assert eye.again(sight) is sight
