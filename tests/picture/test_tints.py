"""Which of a lattice's tints is a drawn route, and which signs are only squares of a tint."""

from dataclasses import replace

import numpy as np
import pytest

import mazekit
from mazekit_picture.ends.signs import Sign
from mazekit_picture.geometry import BlockPicture
from mazekit_picture.hints import Hints
from mazekit_picture.lattice.ends import _runs_from_mark, ended, without_lookalikes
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


def reading(trail=NONE, tints=(NONE,), marks=NONE, plain=NONE):
    return Reading(WALLS.astype(float), trail, list(tints), marks, plain, NONE, None, True)


def dot(square, hue=230, is_inside=True):
    return Sign("mark", np.array(square[::-1]), np.ones(2), is_inside, hue)


def ends_of(found, signs=()):
    maze = ended(BARE, found, list(signs), Hints())
    return {maze.start, *maze.goals}


def test_three_squares_are_too_few_for_a_trail_and_a_wall_is_none():
    assert ended(BARE, reading(part(0, 3)), [], Hints()).trail is None
    assert np.array_equal(ended(BARE, reading(part(0, 9) | WALLS), [], Hints()).trail, part(0, 9))


def test_a_tint_says_better_than_the_network_where_a_route_stops():
    assert ends_of(reading(part(6), [part()])) == ENDS


def test_half_a_route_that_was_seen_joins_the_half_that_is_tinted():
    assert ends_of(reading(part(0, -12), [part(-12)])) == ENDS


def test_a_short_tinted_line_is_no_route():
    assert ends_of(reading(tints=[part(0, 12)])) == {None}


def test_a_tint_is_no_trail_where_marks_show_the_ends():
    assert ended(BARE, reading(tints=[part()]), [dot((1, 1), 120), dot((15, 19), 0)], Hints()).trail is None


@pytest.mark.parametrize(
    ("mark", "is_other_tip_usual", "runs"), [((1, 1), True, True), ((1, 1), False, False), ((8, 8), True, False)]
)
def test_a_line_runs_from_a_mark_to_plain_floor(mark, is_other_tip_usual, runs):
    usual = ~mask([mark] if is_other_tip_usual else [mark, (15, 19)])
    assert _runs_from_mark(part(1, -1), mask([mark]), usual) == runs


def is_kept(found, square=tuple(ROUTE.squares[9]), **sign):
    return bool(without_lookalikes([dot(square, **sign)], [square], found))


def test_a_mark_on_a_tinted_line_counts_unless_the_line_is_shaded():
    assert is_kept(reading(tints=[part()], marks=part(9, 10)))
    assert not is_kept(reading(tints=[part()], marks=part()))
    assert is_kept(reading(tints=[part() & ~part(9, 10)], marks=part()))


def test_a_square_between_two_plain_tinted_ones_is_a_seam_only_if_it_has_their_tint():
    seam = reading(tints=[part()], plain=part() & ~part(9, 10))
    assert not is_kept(seam)
    assert is_kept(replace(seam, tints=[seam.plain]))
    assert is_kept(replace(seam, marks=part(9, 10)))
    assert is_kept(replace(seam, plain=NONE))
    assert is_kept(replace(seam, tints=[part(9, 10)]))


def test_a_plain_square_holds_a_sign_only_if_it_is_wall_or_the_sign_is_outside():
    plain = reading(plain=~NONE)
    assert not is_kept(plain)
    assert is_kept(plain, is_inside=False)
    assert is_kept(plain, (0, 0))
