"""What a reading leaves open, and whether a later one may replace it."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

import mazekit
from mazekit_picture.answers import has_sure_route, is_settled, is_sound, route_length, settles
from mazekit_picture.lattice.perfect import is_flawless
from mazes import typed


def pictured(lattice):
    picture = SimpleNamespace(lattice=lattice, polyline=lambda route: 10 * route.squares)
    return replace(typed("S...G .###. ....."), picture=picture)


def walled(maze, *squares):
    walls = maze.walls.copy()
    for square in squares:
        walls[square] = True
    return replace(maze, walls=walls)


LATTICE, TRACED = pictured(True), pictured(False)
ASIDE, ON_ROUTE = (replace(LATTICE, doubts=(square,)) for square in [(2, 2), (0, 2)])
CUT, ENDLESS = walled(TRACED, (0, 2), (2, 2)), {"start": None, "goals": ()}


def test_a_route_has_a_length_only_if_it_is_sure():
    assert route_length(LATTICE) == route_length(ASIDE) == 40
    assert route_length(ON_ROUTE) == route_length(CUT) == route_length(replace(LATTICE, **ENDLESS)) == 0


@pytest.mark.parametrize("maze", [None, ASIDE, CUT, replace(LATTICE, start=None), replace(LATTICE, goals=())])
def test_a_sure_route_has_ends_that_it_joins_and_no_doubt(maze):
    assert has_sure_route(LATTICE)
    assert not has_sure_route(maze)


def test_a_lattice_needs_no_ends_to_be_settled_but_a_tracing_does():
    assert is_settled(replace(LATTICE, **ENDLESS))
    assert is_settled(TRACED)
    assert not any(map(is_settled, [None, ASIDE, CUT, replace(TRACED, **ENDLESS)]))


@pytest.mark.parametrize("first", [None, CUT])
def test_any_sure_route_is_better_than_no_lattice(first):
    assert settles(LATTICE, first)
    assert settles(TRACED, first)
    assert not any(settles(second, first) for second in (ASIDE, CUT, replace(LATTICE, **ENDLESS)))


def test_a_tracing_replaces_only_a_lattice_whose_route_is_in_doubt():
    assert settles(TRACED, ON_ROUTE)
    assert not settles(TRACED, ASIDE)
    assert not settles(CUT, ON_ROUTE)


def test_a_lattice_may_change_only_the_doubts_of_another():
    assert settles(walled(LATTICE, (2, 2)), ASIDE)
    assert not settles(walled(LATTICE, (2, 1)), ASIDE)
    assert not settles(mazekit.Maze(LATTICE.walls[:, :4], picture=LATTICE.picture), ASIDE)


def test_a_tracing_between_bare_gaps_is_not_sound():
    assert is_sound(replace(TRACED, ends_from="gaps and marks"))
    assert is_sound(replace(LATTICE, ends_from="gaps"))
    assert not any(map(is_sound, [None, ASIDE, CUT, replace(TRACED, ends_from="gaps")]))


def test_a_flawless_lattice_has_ends_and_neither_a_doubt_nor_a_loop():
    maze = replace(mazekit.generate(4, 4, seed=1), picture=LATTICE.picture, ends_from="gaps")
    looped = maze.walls.copy()
    looped[1, 1:-1] = looped[1:-1, 1] = looped[3, 1:-1:2] = looped[3, 2] = looped[2, 3] = False
    spoilt = {"ends_from": ""}, {"doubts": ((1, 2),)}, {"walls": looped}, {"picture": TRACED.picture}
    assert is_flawless(maze)
    assert not any(is_flawless(replace(maze, **each)) for each in spoilt)
