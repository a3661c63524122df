"""Where a sign, or an end that the user gave, is placed; and what it says there."""

from dataclasses import replace

import numpy as np
import pytest

from mazekit_picture.ends.choice import _are_alike
from mazekit_picture.ends.clues import Clue, Rank, clue_from
from mazekit_picture.ends.places import Place, Survey, tips
from mazekit_picture.ends.signs import Meaning, Sign
from mazekit_picture.freeform.line import TracedPicture
from mazekit_picture.geometry import BlockPicture
from mazekit_picture.placement import Placement
from sketches import MAZE, closed

SIDE, GAP, DOWN = 10, (0, 1), np.array([0.0, 1.0])
LATTICE = BlockPicture(None, MAZE.shape, SIDE, (0, 0), False)
TRACED = TracedPicture(None, MAZE.shape, Placement((0, 0), (1, 1)), None, None, SIDE / 2, SIDE)


def sign(row, col, kind="mark", **details):
    centre = SIDE * np.array([col, row]) + 4.5
    return Sign(kind, centre, np.full(2, 8.0), 0 <= row < MAZE.rows, **details)


def surveyed(*signs, picture=LATTICE, has_gap=True):
    gaps = [Place([GAP], [Clue(Rank.GAP, "gaps")], is_gap=True)] if has_gap else []
    survey = Survey(MAZE.walls if has_gap else closed(), picture, gaps)
    for each in signs:
        survey.add_sign(each, 1)
    return survey


def ranks(*signs, **options):
    return {place.squares[0]: place.rank for place in surveyed(*signs, **options).places}


def test_only_marks_in_the_maze_are_too_many_to_be_ends():
    word = sign(3, 3, "word", meaning=Meaning.START)
    assert clue_from(word, 20, None).rank == Rank.ORNAMENT
    assert clue_from(replace(word, is_inside=False), 20, DOWN).rank == Rank.SPELT_OUT


def test_a_prizes_colour_counts_only_in_the_maze():
    flag = sign(3, 3, "icon", hue=0, meaning=Meaning.PRIZE)
    assert clue_from(flag, 1, None).rank == Rank.GREEN_OR_RED
    assert clue_from(replace(flag, is_inside=False), 1, DOWN).rank == Rank.MARK


def test_an_arrowhead_is_a_player_only_in_the_maze():
    head = sign(3, 3, heading=np.array([1.0, 0.0]))
    assert clue_from(head, 1, None).role == Meaning.START
    assert not clue_from(replace(head, is_inside=False), 1, DOWN).role


def test_an_icon_is_one_among_signs_of_any_colour():
    assert _are_alike(sign(3, 3, "icon", hue=0), sign(5, 5, hue=200))
    assert not _are_alike(sign(3, 3, hue=0), sign(5, 5, hue=200))


def test_a_caption_marks_nothing_unless_it_holds_an_arrow():
    assert ranks(sign(-1, 1, "word"), sign(5, 5, "word")) == {GAP: Rank.GAP}
    assert ranks(sign(-1, 1, "word", heading=DOWN)) == {GAP: Rank.SPELT_OUT}


def test_a_word_in_the_maze_reaches_a_gap_from_further_than_a_dot():
    word = replace(sign(1, 2, "word", meaning=Meaning.START), size=np.array([16.0, 8.0]))
    assert ranks(word) == {GAP: Rank.SPELT_OUT}
    assert ranks(replace(word, kind="mark")) == {GAP: Rank.GAP, (1, 2): Rank.SPELT_OUT}


@pytest.mark.parametrize(
    ("other", "has_missed"),
    [
        pytest.param(sign(-0.2, 11, "word"), True, id="a word by the wall"),
        pytest.param(sign(-0.2, 11, "icon"), True, id="a cartoon there"),
        pytest.param(sign(-0.2, 11), False, id="a mark there"),
        pytest.param(sign(-0.2, 1, "word"), False, id="a word by the gap"),
        pytest.param(sign(1, 11, "word"), False, id="a word in the maze"),
    ],
)
def test_what_may_stand_at_a_gap_that_was_missed(other, has_missed):
    assert surveyed(other).has_missed_gap == has_missed


@pytest.mark.parametrize(
    "outside",
    [sign(-0.2, 5, "icon", meaning=Meaning.TRAVELLER), replace(sign(0.3, 5, hue=0), is_inside=False)],
    ids=["a cartoon", "a plug"],
)
def test_only_a_traced_maze_has_ends_outside_a_closed_wall(outside):
    assert ranks(outside, picture=TRACED, has_gap=False)
    assert not ranks(outside, has_gap=False)


def test_an_arrow_within_a_traced_maze_makes_no_gap():
    (place,) = surveyed(sign(5, 5, heading=DOWN), picture=TRACED, has_gap=False).places
    assert not place.is_gap


def test_a_given_end_stays_where_it_is_when_it_replaces_a_sign_elsewhere():
    survey = surveyed(sign(-1, 1, "word", meaning=Meaning.START))
    survey.add_given((55, 5), Meaning.START)
    assert [place.squares for place in survey.places] == [[(1, 5)]]


def test_an_empty_trail_has_no_tips():
    assert tips(np.zeros((5, 5), bool)) == ()
