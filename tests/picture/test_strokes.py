"""What is mended in a photo of a maze drawn by hand. Each test gives the network a fault."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazekit
from mazekit_picture.ends.signs import Meaning
from mazekit_picture.freeform.corridors import Corridors
from mazekit_picture.freeform.trace import trace
from mazekit_picture.hints import Hints
from mazekit_picture.see.signs import signs_in
from mazekit_picture.see.strokes import inked_in, strokes, tidied, without_route
from sketches import MAZE, around, at, closed, inked, lines, patch, photographed, seen, write

WIDE = 70  # a margin


def traced(sight, hints=None):
    return trace(sight, [], hints or Hints(), None, sight.pixels.shape)


def gaps(sight):
    corridors = Corridors(sight, sight.wall)
    return corridors.gaps(corridors.areas(0.45))


def rings(*arcs, pitch=24):
    """Each is a ring's number from the centre, and the degrees at which its wall begins and ends."""
    image = Image.new("RGB", (300, 300), "white")
    for ring, begin, end in arcs:
        radius = ring * pitch
        ImageDraw.Draw(image).arc([150 - radius] * 2 + [150 + radius] * 2, begin, end, "black", 3)
    return image


def test_a_half_seen_edge_of_the_sheet_is_outside_the_outline():
    wall = inked(image := lines(margin=WIDE))
    wall[20:23, 20:-20] = 0.7
    sight = photographed(seen(image, wall, margin=18))
    sight.inside[: WIDE - 5] = 0.6
    assert not tidied(sight).body[: WIDE - 5].any()
    assert tidied(sight).body[WIDE:-WIDE, WIDE:-WIDE].all()


def vague(image, wall, **palette):
    """A photo whose outline takes in its margin."""
    sight = photographed(seen(image, wall, margin=18))
    sight.inside[: WIDE - 5] = 0.6
    return replace(sight, palette=replace(sight.palette, **palette))


@pytest.mark.parametrize(
    ("box", "colour", "chance"),
    [
        pytest.param((150, 25, 151, 27), "black", 1, id="a speck"),
        pytest.param((150, 25, 152, WIDE), "black", 0.3, id="a half-seen tail"),
        pytest.param((150, 25, 152, WIDE), "blue", 0.6, id="a thing in another colour"),
    ],
)
def test_nor_does_the_outline_reach_to(box, colour, chance):
    wall = inked(image := lines(margin=WIDE))
    ImageDraw.Draw(image).rectangle(box, colour)
    wall[box[1] : box[3] + 1, box[0] : box[2] + 1] = chance
    assert (
        not tidied(replace(vague(image, wall), inside=np.where(wall > 0, 1, vague(image, wall).inside))).body[30].any()
    )


def test_an_outline_stands_if_it_is_clear_or_the_walls_are_no_strokes():
    wall = inked(image := lines(margin=WIDE))
    assert tidied(photographed(seen(image, wall, margin=18))).body[30].any()
    assert tidied(vague(image, wall, is_thick=True)).body[30].any()
    ImageDraw.Draw(image).rectangle([0, 110, *image.size], "white")
    assert tidied(vague(image, wall, ink=np.zeros(3))).body[-WIDE - 10].any()


def test_the_table_beyond_a_sheet_is_no_stroke():
    ImageDraw.Draw(image := lines()).rectangle([0, 0, 7, 300], "black")
    assert strokes(photographed(seen(image, inked(lines()))), 16)[:, :8].max() == 0


def test_a_corner_that_was_lost_is_regained_along_its_broken_strokes():
    image, (x, y) = lines(closed()), at(0, 20)
    for crack in (x - 40, y), (x, y + 40):
        ImageDraw.Draw(image).circle(crack, 2, "white")
    sight = photographed(seen(image))
    sight.body[: y + 42, x - 42 :], sight.inside[: y + 42, x - 42 :] = False, 0.4
    assert tidied(sight).body[y, x - 4]


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        pytest.param(mazekit.solve(MAZE).corners, 0, id="a route"),
        pytest.param([(0, 20), (16, 20), (16, 10)], 1, id="an outer wall"),
        pytest.param([(row, col) for row in range(1, 16) for col in (1, 19)], 1, id="most of the walls"),
    ],
)
def test_a_second_pen_that_was_partly_seen_as_route(line, chance):
    ImageDraw.Draw(image := lines()).line([at(*square) for square in line], "red", 3)
    is_red = (np.asarray(image) == (255, 0, 0)).all(axis=2)
    route = np.where(is_red & (np.indices(is_red.shape)[0] < 100), np.float32(0.4), np.float32(0))
    sight = photographed(seen(image, np.maximum(inked(image), is_red) - route, route=route))
    sight = replace(sight, palette=replace(sight.palette, ink=np.zeros(3), is_thick=False))
    assert tidied(sight).wall[at(*line[-2])[::-1]] == chance


def test_the_blur_round_a_second_pen_goes_with_it_but_a_tint_is_no_pen():
    ImageDraw.Draw(image := lines()).line([at(5, 3), at(5, 9)], "red", 3)
    wall, line = inked(lines()), patch(image, around((5, 6), 36, 1), 0.4)
    sight = photographed(seen(image, np.maximum(wall, patch(image, around((5, 6), 36, 3), 0.6)), route=line))
    assert tidied(sight).wall[at(5, 5)[1] + 3, at(5, 5)[0]] == 0
    ImageDraw.Draw(image).rectangle([*at(7, 3), *at(13, 9)], "red")
    sight = photographed(seen(image, np.maximum(wall, line), route=line))
    assert tidied(sight) is sight


@pytest.mark.parametrize(("chance", "wall"), [(0.9, 0), (0.3, 1)])
def test_in_a_drawing_a_second_colour_must_be_seen_mostly_as_route(chance, wall):
    image, walls = lines(), inked(lines())
    ImageDraw.Draw(image).line([at(5, 3), at(5, 13)], "red", 3)
    route = patch(image, around((5, 6), 36, 3), chance)
    sight = seen(image, np.maximum(walls, patch(image, around((5, 11), 24, 1))), route=route)
    assert without_route(sight).wall[at(5, 11)[::-1]] == wall


def test_a_stroke_is_measured_against_the_walls_near_it():
    image, wall = lines(colours=["black", "black", "#b0b0b0"]), inked(lines())
    sight, (x, y) = photographed(seen(image, wall)), at(7, 20)
    assert strokes(sight, 12)[y, x] > 0.8
    wall[around((7, 20), 1, 8)] = 0.3
    assert inked_in(replace(sight, wall=wall)).wall[y, x] > 0.7


def cracked(square, width, walls=MAZE.walls):
    image, (x, y) = lines(walls), at(*square)
    ImageDraw.Draw(image).rectangle([x - width // 2, y - 2, x + width // 2, y + 2], "white")
    return image


def test_a_crack_in_the_outer_wall_is_a_gap_only_in_a_drawing_or_by_a_sign():
    image = cracked((0, 9), 8)
    assert len(gaps(seen(image))) == 3
    assert len(gaps(photographed(seen(image)))) == 2
    assert len(gaps(photographed(seen(image, arrow=patch(image, around((-1, 9), 5)))))) == 3


def test_a_shortcut_through_a_crack_is_a_doubt():
    def steps_through(square):
        return mazekit.solve(replace(MAZE, walls=MAZE.walls & ~mazekit.Route(square, "").mask(MAZE.shape))).steps

    level = [(row, col) for row, col in mazekit.squares_of(MAZE.walls) if 0 < row < 16 and row % 2 == 0 and col % 2]
    image = cracked(min(level, key=steps_through), 10)
    assert traced(photographed(seen(image))).doubts
    assert not traced(seen(image)).doubts


def test_walls_in_many_short_strokes_are_still_joined():
    wall = inked(image := lines())
    wall[::24], wall[:, ::24] = 0, 0
    assert Corridors(seen(image, wall), wall).is_maze(has_marks=False)


def test_a_wide_gap_in_a_round_maze_is_one_gap():
    image = rings((5, 60, 360), (4, 200, 180), (3, 20, 350), (2, 200, 170), (1, 60, 360))
    sight = seen(image, margin=25)
    sight.body[:] = np.hypot(*np.indices((300, 300)) - 150) < 122
    sight.body[150:, 150:] &= (np.hypot(*np.indices((150, 150))) < 98) | (sight.wall[150:, 150:] > 0)
    assert len(gaps(sight)) == 1


def test_the_hub_of_a_round_maze_is_its_goal_though_it_is_not_its_widest_place():
    image = rings((5, 15, 360), (4, 200, 20), (3, 120, 90), (2, 300, 260), (0.8, 70, 360))
    assert traced(seen(image, margin=25)).ends_from == "gaps and the central room"
    ImageDraw.Draw(image).line([150, 30, 270, 30, 270, 150], "black", 3)
    ImageDraw.Draw(image).line([150, 270, 30, 270, 30, 30, 150, 30], "black", 3)
    corridors = Corridors(sight := seen(image, margin=25), sight.wall)
    assert corridors.room(corridors.areas(0.45)) is None


def signs(image, **maps):
    return signs_in(photographed(seen(image, inked(lines(margin=WIDE)), margin=WIDE - 2, **maps)))


def test_a_half_seen_letter_is_believed_if_it_can_be_read():
    image, (x, y) = lines(margin=WIDE), at(5, 5, WIDE)
    mark = patch(image, np.s_[y - 7 : y + 8, x - 6 : x + 7], 0.45)
    assert signs(image, mark=mark) == []
    write(image, (x, y), "S", 18)
    assert [sign.meaning.name for sign in signs(image, mark=mark)] == ["START"]


@pytest.mark.parametrize(("colour", "count"), [("grey", 0), ("red", 1)])
def test_a_grey_blot_must_be_surer_than_a_coloured_one(colour, count):
    image, (x, y) = lines(margin=WIDE), at(5, 5, WIDE)
    ImageDraw.Draw(image).circle((x, y), 7, colour)
    assert len(signs(image, mark=patch(image, np.s_[y - 7 : y + 8, x - 7 : x + 8], 0.7))) == count


@pytest.mark.parametrize("angle", [50, 90, -90])
@pytest.mark.parametrize(("text", "meaning"), [("START", "START"), ("FINISH", "GOAL")])
def test_a_word_is_read_at_an_angle(angle, text, meaning):
    image, word = lines(margin=WIDE), Image.new("RGB", (64, 64), "white")
    write(word, (32, 32), text, 17)
    image.paste(word.rotate(angle, Image.Resampling.BICUBIC, fillcolor="white"), (2, 100))
    chances = np.zeros(image.size[::-1], np.float32)
    box = np.pad(np.ones((14, 56), np.float32), ((25, 25), (4, 4)))
    chances[100:164, 2:66] = Image.fromarray(box).rotate(angle)
    assert [sign.meaning.name for sign in signs(image, word=chances)] == [meaning]


def test_a_word_that_was_only_glimpsed_is_cut_out_along_its_ink():
    image = Image.new("RGB", (400, 400), "white")
    ImageDraw.Draw(image).rectangle([60, 60, 340, 340], None, "black", 3)
    wall = inked(image)
    write(image, (200, 200), "FINISH", 20)
    sight = seen(image, wall, pitch=40, word=patch(image, np.s_[195:205, 185:215], 0.5))
    assert [sign.meaning for sign in signs_in(sight)] == [Meaning.GOAL]
    assert not signs_in(seen(image, wall, pitch=40))


def glimpsed_letter(place=(200, 200), size=24, chance=0.2, has_dot=False):
    image = Image.new("RGB", (400, 400), "white")
    ImageDraw.Draw(image).rectangle([60, 60, 340, 340], None, "black", 3)
    wall, (x, y) = inked(image), place
    write(image, place, "S", size)
    mark = patch(image, np.s_[y - size : y + size, x - size : x + size], chance)
    if has_dot:
        ImageDraw.Draw(image).circle((100, 100), 9, "blue")
        mark[90:110, 90:110] = 1
    return Meaning.START in [sign.meaning for sign in signs_in(seen(image, wall, 58, pitch=30, mark=mark))]


@pytest.mark.parametrize("doodle", [{"place": (200, 30)}, {"size": 70}, {"chance": 0}, {"has_dot": True}])
def test_so_is_a_letter_in_a_cell_of_a_maze_with_no_other_marks(doodle):
    assert glimpsed_letter()
    assert not glimpsed_letter(**doodle)


def test_but_not_out_of_a_caption():
    image = Image.new("RGB", (400, 400), "white")
    ImageDraw.Draw(image).rectangle([60, 60, 340, 340], None, "black", 3)
    wall = inked(image)
    write(image, (200, 30), "Can you    FINISH    the maze?", 20)
    sight = seen(image, wall, pitch=40, word=patch(image, np.s_[18:42, 65:335]))
    assert [sign.meaning for sign in signs_in(sight)] == [Meaning.NOTHING]


def test_a_round_maze_seen_aslant_has_a_hub_too():
    image = rings((5, 15, 360), (4, 200, 20), (3, 120, 90), (2, 300, 260), (0.8, 70, 360))
    image = image.transform((450, 340), Image.Transform.AFFINE, (1, -0.45, 0, 0, 1, -20), fillcolor="white")
    corridors = Corridors(sight := seen(image, margin=5), sight.wall)
    assert corridors.room(corridors.areas(0.45)) is not None


def test_a_cartoon_that_was_seen_as_wall_does_not_hide_the_hub():
    image = rings((5, 15, 360), (4, 200, 20), (3, 120, 90), (2, 300, 260), (1, 70, 360))
    ImageDraw.Draw(image).circle((150, 150), 9, "black")
    assert traced(seen(image, margin=25)).ends_from == "gaps and the central room"
