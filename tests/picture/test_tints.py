"""Which of a lattice's tints is a drawn route, and which signs are only squares of a tint."""

from dataclasses import replace

import numpy as np

import mazekit
from mazekit_picture.ends.signs import Sign
from mazekit_picture.geometry import BlockPicture
from mazekit_picture.hints import Hints
from mazekit_picture.lattice.ends import ended, without_lookalikes
from mazekit_picture.lattice.sampler import Reading
from sketches import closed

WALLS = closed()
NONE = np.zeros_like(WALLS)
BARE = mazekit.Maze(WALLS, picture=BlockPicture(None, WALLS.shape, 1, (0, 0), False))
ROUTE = mazekit.solve(mazekit.Maze(WALLS, (1, 1), [(15, 19)]))
ENDS = {(1, 1), (15, 19)}


def mask(squares):
    found = NONE.copy()
    found[tuple(np.transpose(squares))] = True
    return found


def part(first=0, last=None):
    return mask(ROUTE.squares[first:last])


def reading(trail=NONE, tinted=NONE, marks=NONE, plain=NONE):
    return Reading(WALLS.astype(float), trail, tinted, np.zeros((*WALLS.shape, 3)), marks, plain, NONE, None, True)


def dot(square, hue=230, is_inside=True):
    return Sign("mark", np.array(square[::-1]), np.ones(2), is_inside, hue)


def ends_of(found, signs=()):
    maze = ended(BARE, found, list(signs), Hints())
    return {maze.start, *maze.goals}


def test_three_squares_are_too_few_for_a_trail_and_a_wall_is_none():
    assert ended(BARE, reading(part(0, 3)), [], Hints()).trail is None
    assert np.array_equal(ended(BARE, reading(part(0, 9) | WALLS), [], Hints()).trail, part(0, 9))


def test_a_tint_says_better_than_the_network_where_a_route_stops():
    assert ends_of(reading(part(6), part())) == ENDS


def test_half_a_route_that_was_seen_joins_the_half_that_is_tinted():
    assert ends_of(reading(part(0, -12), part(-12))) == ENDS


def test_a_short_tinted_line_is_no_route():
    assert ends_of(reading(tinted=part(0, 12))) == {None}


def test_a_tint_is_no_trail_where_marks_show_the_ends():
    assert ended(BARE, reading(tinted=part()), [dot((1, 1), 120), dot((15, 19), 0)], Hints()).trail is None


def test_a_stroke_outdoes_a_tint_that_stops_short_of_it():
    assert ends_of(reading(part(), part(1))) == ENDS
    assert (1, 1) not in ends_of(reading(part(), part(1), plain=part(5, 9)))


def test_blank_floor_is_no_route_though_it_was_seen_as_one():
    assert ended(BARE, reading(part(0, 15), plain=part()), [], Hints()).trail is None


def is_kept(found, square=tuple(ROUTE.squares[9]), **sign):
    return bool(without_lookalikes([dot(square, **sign)], [square], found))


def test_a_mark_on_a_tinted_line_counts_unless_the_line_is_shaded():
    assert is_kept(reading(tinted=part(), marks=part(9, 10)))
    assert not is_kept(reading(tinted=part(), marks=part()))
    assert is_kept(reading(tinted=part() & ~part(9, 10), marks=part()))


def test_a_square_between_two_plain_tinted_ones_is_a_seam_only_if_it_has_their_tint():
    seam = reading(tinted=part(), plain=part() & ~part(9, 10))
    assert not is_kept(seam)
    assert is_kept(replace(seam, tinted=seam.plain))
    assert is_kept(replace(seam, marks=part(9, 10)))
    assert is_kept(replace(seam, plain=NONE))
    assert is_kept(replace(seam, tinted=part(9, 10)))


def test_a_plain_square_holds_a_sign_only_if_it_is_wall_or_the_sign_is_outside():
    plain = reading(plain=~NONE)
    assert not is_kept(plain)
    assert is_kept(plain, is_inside=False)
    assert is_kept(plain, (0, 0))
