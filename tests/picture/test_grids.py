"""What looks like a maze, and which doubts its shape settles."""

import numpy as np
import pytest

import mazekit
from mazekit_picture import trust
from mazekit_picture.lattice.perfect import is_perfect, settled
from sketches import MAZE, closed, on_route

DOOR, NONE = on_route(MAZE), np.zeros(MAZE.shape, bool)


def mask(*squares):
    result = NONE.copy()
    result[tuple(np.transpose(squares))] = True
    return result


def framed(inner):
    return np.pad(inner, 1, constant_values=True)


@pytest.mark.parametrize(
    "walls",
    [
        pytest.param(framed(np.zeros((5, 6), bool)), id="an empty box"),
        pytest.param(framed(np.indices((3, 20))[0] == 1), id="two straight lanes"),
        pytest.param(framed(np.indices((20, 3))[1] == 1), id="two upright ones"),
        pytest.param(MAZE.walls | (np.indices(MAZE.shape) % 4 == 0).any(axis=0), id="many sealed rooms"),
        pytest.param(framed(np.pad(np.ones((3, 3), bool), 300)), id="a giant with one blot"),
    ],
)
def test_no_maze(walls):
    assert not trust.is_maze(walls, is_vouched_for=True)


def test_only_thin_walls_can_be_too_few():
    posts = (np.indices(MAZE.shape) % 2 == 0).all(axis=0)
    assert trust.has_few_walls(posts | framed(NONE[2:, 2:]))
    assert not trust.has_few_walls(np.roll(posts, 1, axis=0))


def test_a_square_is_wide_only_in_a_full_block():
    assert trust.wide_share(mask((1, 1), (1, 2), (2, 1), (2, 2), (5, 5))) == 0.8
    for missing in np.ndindex(2, 2):
        assert trust.wide_share(mask(*(each for each in np.ndindex(2, 2) if each != missing))) == 0


def test_a_small_or_thick_grid_is_perfect_only_by_chance():
    assert is_perfect(MAZE.walls)
    assert not is_perfect(mazekit.generate(4, 4, seed=1).walls)
    assert not is_perfect(framed(closed()))


CUT = MAZE.walls | mask(DOOR)


def wall_between(two_pieces):
    side = mazekit.reachable(CUT, MAZE.start)
    level = [(row, col) for row, col in mazekit.squares_of(MAZE.walls[:-1]) if row and row % 2 == 0 and col % 2]
    return next((row, col) for row, col in level if (side[row - 1, col] != side[row + 1, col]) == two_pieces)


def test_a_doubt_stays_if_the_maze_is_in_pieces_whichever_way_it_goes():
    doubt = mask(wall_between(two_pieces=False))
    assert np.array_equal(settled(CUT, doubt, NONE)[1], doubt)


def test_so_do_two_that_would_each_join_the_same_pieces():
    doubts = mask(DOOR, wall_between(two_pieces=True))
    assert np.array_equal(settled(CUT, doubts, NONE)[1], doubts)


@pytest.mark.parametrize("step", [(0, 1), (1, 0)])
def test_and_two_that_touch(step):
    both = mask((4, 4), (4 + step[0], 4 + step[1]))
    assert np.array_equal(settled(MAZE.walls, both, NONE)[1], both)


def test_between_two_marks_a_doubtful_gap_is_wall_unless_there_is_a_sure_one():
    marks, gap = mask((1, 1), (15, 19)), mask((0, 9))
    assert np.array_equal(settled(closed() & ~gap, gap, marks)[0], closed())
    assert settled(MAZE.walls & ~gap, gap, marks)[1].any()
    assert settled(closed() & ~gap, gap, mask((1, 1)))[1].any()


@pytest.mark.parametrize(("second", "is_settled"), [((16, 19), True), ((0, 9), False)])
def test_two_faint_places_in_the_outer_wall_are_its_gaps_only_if_they_are_far_apart(second, is_settled):
    doubts = np.zeros(MAZE.shape, bool)
    doubts[0, 1] = doubts[second] = True
    assert settled(closed() & ~doubts, doubts, np.zeros_like(doubts))[1].any() != is_settled


def test_a_maze_needs_a_wall_within_its_border():
    assert not trust.is_maze(np.pad(np.zeros((5, 5), bool), 1, constant_values=True), is_vouched_for=True)


def test_only_ends_vouch_for_walls_that_often_touch_at_a_corner():
    field = np.random.default_rng(1).random((20, 20)) < 0.25
    assert trust.is_maze(field, is_vouched_for=True)
    assert not trust.is_maze(field, is_vouched_for=False)


def test_a_small_maze_may_have_few_kinds_of_row():
    assert trust.is_maze(
        np.array([[char == "#" for char in row] for row in ["#####", "#...#", "#.#.#", "#.#.#", "#####"]]), True
    )


def test_an_outer_wall_with_many_gaps_has_half_the_merit():
    leaky = closed()
    leaky[0, 1:12:2] = False
    assert trust.merit(closed()) == 3
    assert trust.merit(leaky) < 2.5


def test_a_small_room_is_no_ring():
    assert not trust.is_ringed(np.pad(np.zeros((3, 3), bool), 1, constant_values=True))
    assert not trust.is_ringed(~NONE)


def test_a_margin_is_cut_from_what_is_drawn():
    assert np.array_equal(np.pad(MAZE.walls, 2)[trust.drawn_box(np.pad(MAZE.walls, 2))], MAZE.walls)
    assert NONE[trust.drawn_box(NONE)].shape == NONE.shape
