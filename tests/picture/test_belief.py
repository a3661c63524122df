"""Which of several readings of one picture is believed."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import ImageDraw, ImageOps

import mazekit
from mazekit_picture.hints import Hints
from mazekit_picture.lattice import choice
from mazekit_picture.lattice.found import Found
from mazekit_picture.lattice.reading import best_reading
from mazekit_picture.see.eye import Eye
from sketches import MAZE, around, at, blocks, closed, inked, lines, on_route, patch, photographed, seen

SIGHT = seen(lines())
LIGHT = seen(ImageOps.invert(lines()), inked(lines()))
ENDED = replace(MAZE, ends_from="gaps")
FIELD = mazekit.Maze(MAZE.walls[1:-1, 1:-1], (0, 0), [(14, 18)], ends_from="marks")


def found(maze=ENDED, sight=SIGHT, lead=1, **evidence):
    return Found(sight, SimpleNamespace(lead=lead, rigid=True, marks=np.False_), maze, **evidence)


def changed(square, is_wall, maze=ENDED):
    walls = maze.walls.copy()
    walls[square] = is_wall
    return replace(maze, walls=walls)


@pytest.fixture
def chosen(monkeypatch):
    def run(*readings, **hints):
        monkeypatch.setattr(choice, "_looks", lambda *_: readings)
        monkeypatch.setattr(choice, "_read", lambda eye, look, *_: look)
        best = choice.best_lattice(Eye(SIGHT.pixels, Hints(**hints)), SIGHT, None)
        return best if best.is_maze else None

    return run


LOOPED = changed(next(square for square in mazekit.squares_of(MAZE.walls) if square[0] == 8 and square[1] % 2), False)
CUT = changed(on_route(MAZE), True)


@pytest.mark.parametrize(
    "worse",
    [
        pytest.param(found(replace(ENDED, doubts=((4, 5),))), id="a doubt"),
        pytest.param(found(MAZE), id="no ends"),
        pytest.param(found(walled_ends=0.5), id="an end on a wall"),
        pytest.param(found(sight=LIGHT), id="light walls"),
        pytest.param(found(at_odds=0.2), id="not what the network saw"),
        pytest.param(found(lead=0.2), id="an unclear edge"),
        pytest.param(found(LOOPED), id="a loop"),
        pytest.param(found(changed((5, 0), False, MAZE)), id="a third gap"),
        pytest.param(found(FIELD), id="no outer wall"),
        pytest.param(found(replace(mazekit.generate(16, 20, seed=1), ends_from="gaps")), id="a finer lattice"),
    ],
)
def test_what_counts_against_a_reading(worse):
    assert found().rank > worse.rank + 0.8


def test_a_lone_gap_counts_for_less_if_it_leads_to_a_goal():
    bare = mazekit.Maze(closed())
    lone = changed((0, 1), False, bare)
    ended = replace(lone.with_ends((0, 1), [(7, 9)]), ends_from="gaps and marks")
    assert found(lone).belief + 1 < found(ended).belief < found(bare).belief - 1


def test_no_route_is_believed_of_a_drawing_sooner_than_of_a_photo():
    assert found(CUT).belief == found(replace(CUT, ends_from="")).belief
    assert found(CUT, photographed(SIGHT)).belief < found(CUT).belief - 1
    field = changed(tuple(np.subtract(on_route(MAZE), 1)), True, FIELD)
    assert found(field).belief < found(replace(field, ends_from="")).belief - 1


def test_a_perfect_maze_is_perfect_without_its_outer_wall_too():
    loop = mazekit.squares_of(LOOPED.walls != MAZE.walls)[0]
    assert found(FIELD).belief > found(changed(tuple(np.subtract(loop, 1)), False, FIELD)).belief + 1


def test_floor_all_round_the_inside_of_the_border_is_a_maze_in_negative():
    field = np.pad(np.pad(FIELD.walls, 1), 1, constant_values=True)
    broken = field.copy()
    broken[1, 3:12:2] = True
    assert found(mazekit.Maze(field)).belief < found(mazekit.Maze(broken)).belief - 1


def test_the_page_round_a_drawn_route_is_no_wall(chosen):
    route = replace(ENDED, walls=~mazekit.solve(MAZE).mask(MAZE.shape))
    assert chosen(found(route, replace(SIGHT, is_by_colour=True))) is None
    assert chosen(found(ENDED, replace(SIGHT, is_by_colour=True)))


def test_an_unlikely_reading_is_given_only_if_the_user_vouches_for_it(chosen):
    unlikely = found(FIELD, lead=0, walled_ends=0.6)
    assert chosen(replace(unlikely, walled_ends=2), invert=False) is None
    assert chosen(unlikely) is None
    assert chosen(unlikely, cells=FIELD.shape) is unlikely
    assert chosen(unlikely, invert=False) is unlikely


def test_the_looking_stops_at_a_convincing_reading(chosen):
    first, better = found(lead=0.5), found()
    assert chosen(first, better) is first
    for unfinished in replace(ENDED, doubts=((4, 5),)), MAZE:
        assert chosen(found(unfinished), better) is better


def test_dark_tints_between_thin_walls_are_no_blocks(chosen):
    tints = mazekit.Maze(closed(mazekit.generate(4, 5, seed=1))[:-1, :-1], (1, 1), [(7, 9)], ends_from="marks")
    thin = found(walled_ends=1.2)
    assert chosen(thin, found(tints, replace(SIGHT, is_by_colour=True))) is thin


def is_maze(walls, image=None, **maps):
    sight = seen(lines(walls) if image is None else image, inked(lines(walls)), **maps)
    return choice.found_in(Eye(sight.pixels, Hints()), sight, best_reading(sight, Hints()), None).is_maze


def test_a_few_thin_walls_are_a_maze_only_with_marks_among_them():
    walls = closed()
    walls[2:12, 2:14] = ~(np.indices((10, 12)) % 2).any(axis=0)
    assert not is_maze(walls)
    ImageDraw.Draw(image := lines(walls)).circle(at(5, 5), 6, "red")
    assert is_maze(walls, image, mark=patch(image, around((5, 5), 6)))


def test_two_rows_of_cells_are_one_only_with_ends():
    maze = mazekit.generate(2, 8, seed=1)
    assert is_maze(maze.walls)
    assert not is_maze(closed(maze))


def test_a_believed_reading_is_not_convincing_while_a_better_may_follow(chosen):
    better = found()
    assert chosen(found(walled_ends=1), better) is better


def test_a_later_look_must_be_clearly_better(chosen):
    first = found(MAZE, lead=0.5)
    assert chosen(first, found(MAZE, lead=0.51)) is first


def test_belief_does_not_make_a_maze_of_a_pattern(chosen):
    assert chosen(found(is_maze=False)) is None


def test_wide_walls_that_the_network_saw_are_no_page(chosen):
    assert chosen(found(replace(ENDED, walls=~mazekit.solve(MAZE).mask(MAZE.shape))))


def test_light_walls_count_against_a_reading_by_themselves():
    assert found(sight=LIGHT).belief == pytest.approx(found().belief - 1.1)


def test_the_looking_stops_when_two_looks_agree_on_thin_walls(chosen):
    first, better = found(walled_ends=1), found()
    assert chosen(first, found(walled_ends=1), better) is first
    thick = found(sight=replace(SIGHT, palette=replace(SIGHT.palette, is_thick=True)), walled_ends=1)
    assert chosen(thick, thick, better) is better


def test_a_second_look_confirms_only_the_same_maze_with_ends_and_no_doubt():
    unsure, bare = replace(ENDED, doubts=((2, 1),)), replace(ENDED, ends_from="")
    assert found().confirms(found())
    for one, other in (ENDED, LOOPED), (ENDED, unsure), (unsure, ENDED), (bare, bare):
        assert not found(one).confirms(found(other))


@pytest.mark.parametrize(("invert", "inks"), [(True, {255}), (False, {0}), (None, {0, 255})])
def test_the_users_tone_is_the_only_one_tried(invert, inks):
    eye = SimpleNamespace(hints=Hints(invert=invert), again=lambda sight: sight)
    assert {look.palette.ink[0] for look in choice._looks(eye, SIGHT)} == inks


@pytest.mark.parametrize(("upside_down", "is_tried"), [(0.3, True), (0, False)])
def test_the_negative_is_looked_at_if_the_walls_may_be_light(upside_down, is_tried):
    photo, other = replace(photographed(SIGHT), upside_down=upside_down), photographed(LIGHT)
    eye = SimpleNamespace(hints=Hints(), again=replace, reversed=lambda _: other, has_time_for=bool)
    assert (other in list(choice._looks(eye, photo))) == is_tried


def test_a_few_blocks_may_be_the_same_upside_down_by_chance():
    walls = np.zeros((9, 9), bool)
    walls[2, 2:5] = walls[6, 4:7] = True
    assert not choice._is_chart(SIGHT, SimpleNamespace(walls=walls, plain=~walls))
    assert not choice._is_chart(photographed(SIGHT), SimpleNamespace(walls=walls, plain=np.zeros_like(walls)))


def test_a_ring_of_floor_along_the_edge_is_likely_an_outer_wall_in_negative():
    ring = replace(FIELD, walls=~closed())
    notched = changed((0, 0), True, replace(ring, start=(0, 1)))
    assert found(ring).belief < found(notched).belief - 2


def test_a_whole_negative_of_what_the_network_saw_costs_less_if_it_has_ends():
    assert found(at_odds=1).belief == found(at_odds=0.25).belief
    assert found(MAZE, at_odds=1).belief < found(MAZE, at_odds=0.25).belief


@pytest.mark.parametrize(("part", "is_whole"), [(np.s_[:], True), (np.s_[1:-1, 1:-1], False)], ids=["walled", "open"])
def test_blocks_with_no_outer_wall_must_reach_a_given_end(part, is_whole):
    image = ImageOps.expand(blocks(12, mazekit.Maze(MAZE.walls[part])), 60, "white")
    sight, hints = seen(image, margin=60), Hints(start_px=(120, 25), goal_px=(200, 150))
    assert bool(choice.found_in(Eye(sight.pixels, hints), sight, best_reading(sight, Hints()), None)) == is_whole
