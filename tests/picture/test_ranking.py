"""The choice of the ends among places. A place is written as its clues, such as "gap mark:start" or "tip mark"."""

import numpy as np
import pytest

import mazekit
from mazekit_picture.ends.choice import _chosen, _ended, _unended, _without_ornaments
from mazekit_picture.ends.clues import Clue, Rank
from mazekit_picture.ends.doubts import doubt_of, is_trivial
from mazekit_picture.ends.places import Place, _is_passed
from mazekit_picture.ends.signs import Meaning, Sign
from mazekit_picture.freeform.line import TracedPicture
from mazekit_picture.geometry import BlockPicture, MeshPicture
from mazekit_picture.placement import Placement
from sketches import MAZE, closed, on_route

RANKS = {"gap": Rank.GAP, "grey": Rank.GREY_MARK, "icon": Rank.ICON, "mark": Rank.MARK, "tip": Rank.TIP}
RANKS |= {"room": Rank.ROOM, "word": Rank.SPELT_OUT, "colour": Rank.GREEN_OR_RED}
GREEN, RED = "colour:start", "colour:goal"
SQUARES = [(1, 1), (15, 19), (7, 9), (13, 3), (3, 15)]
CORNERS = np.dstack(np.meshgrid(np.arange(MAZE.cols + 1), np.arange(MAZE.rows + 1))).astype(np.float32)
LATTICE = mazekit.Maze(closed(), picture=MeshPicture(None, MAZE.shape, CORNERS))
TRACED = mazekit.Maze(closed(), picture=TracedPicture(None, MAZE.shape, Placement((0, 0), (1, 1)), None, None, 0.5, 1))


def place(text, square=(1, 1)):
    parts = [each.partition(":") for each in text.split()]
    clues = [Clue(RANKS[name], name + "s", Meaning[role.upper() or "NOTHING"]) for name, _, role in parts]
    return Place([square], clues, is_gap="gap" in text, is_tip="tip" in text)


def places(*texts, squares=SQUARES):
    return [place(text, square) for text, square in zip(texts, squares, strict=False)]


def chosen(texts, are_gaps_exact=True):
    given = places(*texts)
    ranked = sorted(given, key=lambda each: each.standing, reverse=True)
    return sorted(map(given.index, _chosen(ranked, are_gaps_exact)))


@pytest.mark.parametrize(
    ("texts", "ends"),
    [
        pytest.param(["gap mark:start", "gap mark:goal", GREEN, RED], [0, 1], id="a way in and a way out"),
        pytest.param(["gap mark:goal", "gap mark:goal", GREEN, RED], [2, 3], id="two ways out"),
        pytest.param(["icon:start", "icon:goal", GREEN, RED], [2, 3], id="icons that are at no gap"),
        pytest.param(["gap mark:start", "gap mark:goal", "gap", GREEN, RED], [0, 1], id="and a bare gap"),
        pytest.param(["gap mark:start", "gap mark:goal", "word:start", "word:goal"], [2, 3], id="but not over words"),
        pytest.param(["tip mark", "tip mark", GREEN, RED], [0, 1], id="marks that a route joins"),
        pytest.param(["mark", "mark", "grey", "grey"], [], id="among dull marks"),
        pytest.param(["mark", "mark", "tip", "tip"], [0, 1], id="among tips"),
        pytest.param([GREEN, RED, "grey", "grey"], [0, 1], id="green and red among dull marks"),
        pytest.param([RED, RED, "gap mark", "gap"], [2, 3], id="two reds, and a marked gap"),
        pytest.param([RED, RED, "gap", "gap"], [0, 1], id="two reds, and bare gaps"),
        pytest.param([RED, RED, "mark"], [], id="two reds, and a mark"),
        pytest.param(["icon:goal", "icon:goal", "grey"], [], id="two prizes, and a dull player"),
        pytest.param([GREEN, RED, "gap mark", "gap"], [0, 1], id="green and red, and a marked gap"),
        pytest.param([GREEN, "mark", "mark"], [], id="a start, and no gap"),
        pytest.param(["gap mark", "gap mark", "mark"], [0, 1], id="a mark at a gap wins a tie"),
        pytest.param(["gap word:goal", "gap", "mark", "mark"], [0, 1], id="a word at a gap is no rival to it"),
        pytest.param(["icon:start", "gap", "gap", "gap"], [], id="an icon is no sure start"),
    ],
)
def test_on_a_lattice(texts, ends):
    assert chosen(texts) == ends


def test_traced_gaps_may_be_false():
    assert chosen([GREEN, "gap", "gap"], are_gaps_exact=False) == []
    assert chosen([RED, RED, RED, "gap", "gap"], are_gaps_exact=False) == [3, 4]


@pytest.mark.parametrize(
    ("texts", "start", "is_guess"),
    [
        (["grey", GREEN], 1, False),
        (["gap mark:goal", "gap mark:start colour:goal"], 1, False),
        (["gap", "gap word:start colour:goal"], 1, False),
        (["mark", GREEN], 0, True),
        (["tip", GREEN], 1, False),
        (["gap", GREEN], 1, False),
        (["mark:goal", GREEN], 1, False),
        (["mark", "word:start"], 1, False),
        ([RED, RED], 0, True),
        (["room:goal", "gap"], 1, True),
    ],
)
def test_the_direction(texts, start, is_guess):
    maze = _ended(LATTICE, places(*texts, squares=SQUARES[2:]))
    assert (maze.start, maze.direction_guessed) == (SQUARES[2 + start], is_guess)


@pytest.mark.parametrize(
    ("texts", "is_doubted"),
    [
        pytest.param(["word:goal", "word:goal"], True, id="two goals"),
        pytest.param(["gap word:goal", "gap word:goal"], False, id="two arrows that point out of gaps"),
        pytest.param(["word:goal", "mark"], False, id="one goal"),
        pytest.param(["word:start", "word:goal"], False, id="a start and a goal"),
    ],
)
def test_lettered_ends(texts, is_doubted):
    assert bool(doubt_of(LATTICE, ends := places(*texts), ends)) == is_doubted


@pytest.mark.parametrize(
    ("texts", "maze", "is_doubted"),
    [
        pytest.param(["gap mark", "gap mark", "gap"], TRACED, True, id="doodles by two of them"),
        pytest.param(["gap mark", "gap mark", "gap"], LATTICE, False, id="on a lattice"),
        pytest.param(["gap mark:start", "gap mark", "gap"], TRACED, False, id="a traveller"),
        pytest.param(["gap tip", "gap mark", "gap"], TRACED, False, id="a drawn route"),
        pytest.param(["gap mark", "gap mark", "grey"], TRACED, False, id="only two"),
        pytest.param(["mark", "mark", "gap"], TRACED, False, id="marks within"),
    ],
)
def test_among_more_than_two_traced_gaps_something_must_tell_the_ends(texts, maze, is_doubted):
    every = places(*texts)
    assert bool(doubt_of(maze, every[:2], every)) == is_doubted


def test_a_word_outside_a_closed_wall_is_an_end_only_with_another():
    start, goal = (Place([SQUARES[role]], [Clue(Rank.TIP, "words", role)]) for role in (Meaning.START, Meaning.GOAL))
    assert not doubt_of(LATTICE, [start, goal], [start, goal])
    assert doubt_of(LATTICE, ends := [place("mark"), goal], ends)


@pytest.mark.parametrize(("near", "is_doubted"), [("grey", True), ("tip grey", False), ("mark", False)])
def test_a_route_that_only_passes_near_a_weak_end_must_reach_the_other(near, is_doubted):
    ends, tips = places(near, RED), places("tip", "tip", squares=[(1, 3), (7, 9)])
    assert bool(doubt_of(LATTICE, ends, ends + tips)) == is_doubted


@pytest.mark.parametrize(
    ("spare", "maze", "is_doubted"), [("mark", LATTICE, True), ("grey", LATTICE, False), ("mark", TRACED, False)]
)
def test_no_route_is_doubted_on_a_lattice_with_a_spare_coloured_mark(spare, maze, is_doubted):
    walls, every = closed(), places(GREEN, RED, spare)
    walls[on_route(MAZE)] = True
    assert bool(doubt_of(mazekit.Maze(walls, picture=maze.picture), every[:2], every)) == is_doubted


@pytest.mark.parametrize(("texts", "is_so"), [(["mark", "mark"], True), (["gap", "mark"], False), ([RED] * 2, False)])
def test_ends_with_a_role_or_a_gap_may_be_nearer_each_other(texts, is_so):
    field, ends = np.zeros(MAZE.shape, bool), places(*texts, squares=[(1, 1), (1, 7)])
    assert is_trivial(mazekit.Maze(field, picture=LATTICE.picture), ends) == is_so
    assert not is_trivial(mazekit.Maze(field, picture=BlockPicture(None, MAZE.shape, 1, (0, 0), False)), ends)


def test_gaps_in_neighbouring_cells_are_too_near_even_in_a_small_maze():
    walls = np.pad(np.zeros((7, 7), bool), 1, constant_values=True)
    walls[0, [1, 3, 7]] = False
    maze = mazekit.Maze(walls, picture=LATTICE.picture)
    assert is_trivial(maze, places("gap", "gap", squares=[(0, 1), (0, 3)]))
    assert not is_trivial(maze, places("gap", "gap", squares=[(0, 1), (0, 7)]))


def test_without_ends_only_a_lattices_own_gaps_are_left_to_serve():
    assert not _unended(LATTICE, []).ends_doubt
    assert _unended(TRACED, []).ends_doubt
    assert _unended(mazekit.Maze(MAZE.walls, picture=LATTICE.picture), []).ends_doubt


@pytest.mark.parametrize(
    ("text", "square", "is_bend"),
    [("mark", (1, 9), True), ("mark", (3, 9), False), ("mark", (1, 3), False), ("gap mark", (1, 9), False)],
    ids=["on it", "off it", "near its tip", "at a gap"],
)
def test_a_mark_that_a_route_passes(text, square, is_bend):
    trail, mark = np.zeros(MAZE.shape, bool), place(text, square)
    trail[1, 1:20] = True
    assert _is_passed(mark, trail, ((1, 1), (1, 19))) == is_bend


def row_of(count=3, step=2, kind="mark", is_inside=False, meaning=Meaning.NOTHING):
    return [Sign(kind, np.array([step * index, 0]), np.ones(2), is_inside, meaning=meaning) for index in range(count)]


@pytest.mark.parametrize("change", [{"kind": "icon"}, {"is_inside": True}, {"meaning": Meaning.ARROW}])
def test_only_plain_marks_outside_are_a_windows_buttons(change):
    assert _without_ornaments(row_of()) == []
    assert len(_without_ornaments(row_of(**change))) == 3


def test_among_cartoons_a_letter_inside_still_counts():
    cartoons, letter = row_of(5, 9, "icon"), row_of(1, is_inside=True, meaning=Meaning.START)
    assert _without_ornaments(cartoons + letter + row_of(is_inside=True)) == cartoons + letter


@pytest.mark.parametrize(
    ("texts", "ends"),
    [(["mark", "icon:goal", "grey"], []), (["mark", "icon:goal"], [0, 1]), ([GREEN, "icon:goal", "grey"], [0, 1])],
)
def test_a_mark_may_be_an_item_if_an_icon_has_another_partner(texts, ends):
    assert chosen(texts) == ends


@pytest.mark.parametrize(
    ("texts", "is_doubted"),
    [
        ([RED, RED, "gap", "gap"], True),
        ([GREEN, RED, "gap", "gap"], False),
        ([RED, RED, "gap"], False),
        ([f"tip {RED}", RED, "gap", "gap"], False),
        ([f"gap {RED}", f"gap {RED}"], False),
    ],
)
def test_two_marks_that_are_alike_do_not_outrank_two_gaps(texts, is_doubted):
    every = places(*texts)
    assert bool(doubt_of(LATTICE, every[:2], every)) == is_doubted


def test_a_green_mark_is_the_start_among_several_ways_out():
    assert _ended(LATTICE, places("gap", "gap", GREEN)).start == SQUARES[2]


@pytest.mark.parametrize(
    ("texts", "squares", "is_doubted"),
    [
        pytest.param([GREEN, "mark", "mark"], [(1, 1), (7, 9), (15, 19)], True, id="a player on its way"),
        pytest.param([GREEN, "mark", "mark"], [(1, 1), (7, 9), (15, 1)], False, id="not opposite"),
        pytest.param([GREEN, "mark", "grey"], [(1, 1), (7, 9), (15, 19)], False, id="only grey"),
        pytest.param([GREEN, "word:goal", "mark"], [(1, 1), (7, 9), (15, 19)], False, id="named"),
        pytest.param([GREEN, "mark", "mark"], [(1, 1), (15, 1), (15, 19)], False, id="both in corners"),
    ],
)
def test_a_third_mark_in_the_opposite_corner_may_be_the_goal(texts, squares, is_doubted):
    every = places(*texts, squares=squares)
    assert bool(doubt_of(LATTICE, every[:2], every)) == is_doubted


@pytest.mark.parametrize(
    ("text", "square", "is_doubted"),
    [("mark", (3, 10), True), ("word:start", (3, 10), False), ("mark", (1, 10), False), ("mark", (9, 10), False)],
)
def test_a_mark_just_off_a_route_that_goes_on_past_it_is_in_doubt(text, square, is_doubted):
    trail = np.zeros(MAZE.shape, bool)
    trail[1, 1:20] = True
    field = mazekit.Maze(np.zeros_like(trail), trail=trail, picture=LATTICE.picture)
    every = places(text, "tip " + RED, "tip", squares=[square, (1, 19), (1, 1)])
    assert bool(doubt_of(field, every[:2], every)) == is_doubted


def test_icons_that_a_route_joins_outrank_any_mark_but_a_green_or_red_one():
    assert chosen(["tip icon", "tip " + RED, "mark", "mark"]) == [0, 1]
    assert chosen(["tip grey", "tip " + GREEN, RED]) == [1, 2]
