import pytest
from hypothesis import given

import mazekit
from mazes import grids, typed

PUZZLE = "S.. .#. G.."


@pytest.mark.parametrize(
    ("moves", "fault"),
    [
        ("RD", "move 2 (D) from 1,2 hits a wall at 2,2"),
        ("U", "move 1 (U) from 1,1 leaves the maze"),
        ("DX", "move 2 (X) from 2,1 is not one of U, D, L and R"),
        ("D", "the moves end at 2,1, which is no goal"),
    ],
)
def test_the_first_illegal_move_is_named(moves, fault):
    assert mazekit.check(typed(PUZZLE), moves).fault == fault


def test_any_legal_route_is_valid_but_only_one_may_be_shortest():
    long, short = (mazekit.check(typed(PUZZLE), moves) for moves in ("r, r, d, d, l, l", "DD"))
    assert (long.valid, long.shortest, long.steps, long.best, short.shortest) == (True, False, 6, 2, True)


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("S** .#. G**", "the trail from the start 1,1 breaks off at 1,3"),
        (PUZZLE, "the file shows no trail"),
        ("S*. .*. G*.", "the wall at 2,2 was removed"),
        ("S. G.", "the maze is 2 x 2, but the original is 3 x 3"),
        ("S*G .#. ...", "the trail from the start 1,1 breaks off at 1,3"),
        (".SG .#. ...", "the file shows no trail"),
    ],
)
def test_a_bad_trail_is_explained(answer, fault):
    assert mazekit.check(typed(answer), against=typed(PUZZLE)).fault == fault


def test_marking_everything_is_not_a_shortest_route():
    assert not mazekit.check(typed("S** *#* G**")).shortest


def test_a_trail_may_begin_anywhere_in_the_starting_gap():
    assert mazekit.check(typed("#*..## #*...# #*####")).shortest


def test_a_broken_homework_trail_is_invalid_though_its_start_is_unknown():
    assert "broken" in mazekit.check(mazekit.read(b"xxxxxxx\n**-***$\nxxxxxxxE\n")).fault


@given(grids())
def test_a_solvers_route_passes_with_its_own_length(maze):
    for solver in "shortest", "recursive":
        if route := mazekit.solve(maze, solver):
            assert mazekit.check(maze.with_route(route)).steps == route.steps
