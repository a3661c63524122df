"""Which looks are taken at a maze, and when there have been enough."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import ImageDraw, ImageOps

import mazekit
from mazekit_picture.hints import Hints
from mazekit_picture.lattice.choice import _is_chart, _looks
from mazekit_picture.lattice.found import Found
from mazekit_picture.see.eye import Eye
from mazekit_picture.see.ink import at_full_size, sharpened, versions
from mazekit_picture.see.retouching import with_solid_walls
from mazekit_picture.see.strokes import route_ink, tidied, without_route
from sketches import MAZE, around, at, closed, inked, lines, patch, photographed, seen

SIGHT = seen(lines())
PHOTO, EMPTY = photographed(SIGHT), replace(SIGHT, body=np.zeros_like(SIGHT.body))
NEGATIVE = replace(PHOTO, negative=True)


def tones(sight, invert=None, has_time=True):
    """For each look in turn, whether it takes the other tone for wall."""
    eye = SimpleNamespace(hints=Hints(invert=invert), again=replace, reversed=lambda _: NEGATIVE)
    eye.has_time_for = lambda _: has_time
    return [look.negative for look in _looks(eye, sight)]


def test_a_drawing_is_read_in_both_tones_unless_the_user_has_chosen():
    assert set(tones(SIGHT)) == {False, True}
    assert set(tones(SIGHT, invert=False)) == {False}
    assert tones(SIGHT, invert=True) == [True]


def test_a_photo_is_looked_at_in_negative_only_if_its_walls_may_be_the_light_parts():
    unsure, thick = replace(PHOTO, upside_down=0.2), replace(PHOTO, palette=replace(PHOTO.palette, is_thick=True))
    assert tones(PHOTO) == tones(unsure, invert=False) == tones(PHOTO, invert=True) == [False, False]
    assert tones(unsure) == tones(thick) == [False, False, True]
    assert tones(unsure, has_time=False) == [False, False]


def test_the_users_tone_outweighs_the_networks():
    image = ImageOps.invert(lines())
    assert next(Eye(np.asarray(image), Hints()).sights()).negative
    assert not next(Eye(np.asarray(image), Hints(invert=False)).sights()).negative


def test_the_window_is_the_crop_so_far_as_it_is_in_the_picture():
    assert Eye(SIGHT.pixels, Hints(crop=(10, 20, 100, 9000))).window == (10, 20, 100, len(SIGHT.pixels))


def test_a_second_look_is_taken_once_and_not_at_a_large_view():
    eye, large = Eye(SIGHT.pixels, Hints()), replace(SIGHT, wall=np.zeros((1300, 1300), np.float32))
    assert eye.again(SIGHT) is eye.again(SIGHT) is eye.again(eye.again(SIGHT)) is not SIGHT
    assert eye.again(large) is large


def test_walls_in_two_inks_are_tried_apart_and_together():
    image = lines(colours=["black", "black", "red"])
    counts = [np.count_nonzero(each.walls) for each in versions(None, seen(image, inked(lines()))) if each.is_by_colour]
    assert counts[-1] == counts[0] + counts[-2] == inked(lines()).sum()


@pytest.mark.parametrize("part", [EMPTY, PHOTO], ids=["nothing", "a photo"])
def test_a_fine_maze_is_not_read_by_colour_if_its_middle_shows(part):
    assert at_full_size(SimpleNamespace(middle_of=lambda _: part), SIGHT) is None


def test_a_spot_of_paint_that_was_seen_as_a_word_is_not_made_a_mark():
    ImageDraw.Draw(image := lines()).circle(at(3, 3), 6, "red")
    x, y = at(3, 3)
    assert sharpened(seen(image)).signs[y, x, 0] == 1
    assert sharpened(seen(image, word=patch(image, around((3, 3), 8)))).signs[y, x, 0] == 0


def test_where_nothing_was_seen_nothing_is_mended():
    blank = photographed(EMPTY)
    assert tidied(blank) is without_route(blank) is blank
    assert with_solid_walls(EMPTY) is None


def test_a_route_in_a_second_pen_is_all_of_that_colour_within_the_maze():
    pen = ImageDraw.Draw(image := lines())
    pen.line([at(1, 1), at(1, 9)], "red", 3)
    pen.line([at(-1, 1), at(-1, 9)], "red", 3)
    found = route_ink(seen(image, route=patch(image, around((1, 2), 12, 1))))
    assert found[at(1, 8)[::-1]]
    assert not found[at(-1, 8)[::-1]]


def test_one_in_the_walls_own_pen_is_only_what_was_seen_if_that_is_long():
    ImageDraw.Draw(image := lines()).line([at(1, 1), at(1, 9)], "black", 3)
    long, short = (patch(image, around((1, 2), reach, 1)) for reach in (12, 2))
    assert np.array_equal(route_ink(seen(image, SIGHT.wall, route=long)), long > 0)
    assert not route_ink(seen(image, SIGHT.wall, route=short)).any()


def found(maze, **details):
    return Found(SIGHT, None, replace(maze, ends_from="gaps", **details))


def test_one_look_confirms_another_only_if_they_agree_with_no_doubt():
    sure, unsure = found(MAZE), found(MAZE, doubts=((4, 5),))
    assert sure.confirms(sure)
    assert not any(
        [sure.confirms(unsure), unsure.confirms(sure), sure.confirms(found(mazekit.generate(8, 10, seed=4)))]
    )


def test_a_chart_is_a_dense_symmetrical_field_or_a_drawing_full_of_writing():
    def is_chart(walls, plain=True, sight=SIGHT):
        return _is_chart(sight, SimpleNamespace(walls=walls, plain=np.full(walls.shape, plain)))

    field, diagonal = closed()[1:-1, 1:-1], np.eye(12, dtype=bool)
    assert is_chart(field & field[::-1, ::-1])
    assert not is_chart(diagonal)
    assert is_chart(field, plain=False)
    assert not is_chart(field, plain=False, sight=PHOTO)
