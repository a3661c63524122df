"""Walls that are mended by their colours, and looks that a textured ground misleads. Each gives the network a fault."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

import drawing
import mazekit
from mazekit_picture.hints import Hints
from mazekit_picture.placement import Placement
from mazekit_picture.recognise import Recognition
from mazekit_picture.see.eye import Eye, _is_misled
from mazekit_picture.see.learning import relearnt
from sketches import MAZE, around, at, inked, lines, on_route, patch, photographed, seen

WALL, OPENING = (0, 3), on_route(MAZE)
TRUTH = inked(lines(width=5))
STRAWS = lines(colours=["red", "blue", "yellow"], page="#b08850", width=5)


def chance(sight, square):
    return relearnt(sight).wall[at(*square)[::-1]]


def faded(square, share, wall=TRUTH):
    wall = wall.copy()
    wall[around(square)] *= share
    return wall


def test_half_seen_walls_of_several_colours_become_sure():
    sight = relearnt(seen(STRAWS, 0.5 * TRUTH + 0.05))
    assert not sight.is_hazy
    assert ((sight.wall > 0.5) != TRUTH).mean() < 0.01


def test_a_wall_must_have_been_glimpsed_though():
    assert chance(seen(STRAWS, faded(WALL, 0.2)), WALL) > 0.9
    assert chance(seen(STRAWS, faded(WALL, 0)), WALL) == 0


def test_a_ruled_line_that_was_mostly_seen_as_floor_is_floor_all_along():
    image = Image.new("RGB", STRAWS.size, "white")
    for row in range(0, MAZE.rows, 2):
        ImageDraw.Draw(image).line([at(row, 0), at(row, 20)], "#90b0e0", 5)
    image.paste("black", mask=Image.fromarray(TRUTH > 0))
    assert chance(seen(image, np.maximum(TRUTH, patch(image, around(OPENING, 10, 2), 0.7))), OPENING) < 0.1


def test_a_sure_wall_in_a_rare_colour_stays():
    image = lines(width=5)
    ImageDraw.Draw(image).line([at(3, 2), at(3, 8)], "tan", 5)
    stub = around((3, 3), 12, 2)
    assert chance(seen(image, np.maximum(TRUTH, patch(image, stub))), (3, 3)) > 0.75


@pytest.mark.parametrize("kind", ["mark", "route"])
def test_a_sign_or_a_route_in_the_walls_colour_is_not_made_wall(kind):
    image = lines(width=5)
    ImageDraw.Draw(image).circle(at(3, 3), 5, "black")
    spot = around((3, 3), 6)
    wall = np.maximum(TRUTH, patch(image, spot, 0.2))
    assert chance(seen(image, wall), (3, 3)) > 0.9
    assert chance(seen(image, wall, **{kind: patch(image, spot)}), (3, 3)) < 0.25


def test_floor_in_shadow_is_not_the_walls_in_light():
    pixels = np.asarray(lines(colours=["#909090"], page="#f0f0f0", width=5))
    light = np.linspace(0.45, 1, pixels.shape[1])[:, None]
    sight = relearnt(seen(Image.fromarray((pixels * light).astype(np.uint8)), 0.4 * TRUTH + 0.08))
    assert ((sight.wall > 0.5) != TRUTH).mean() < 0.01


HAZY = photographed(seen(STRAWS, 0.45 * TRUTH))


def second_reading(sight, work=0):
    """The maze, and what --explain would show."""
    recognition = Recognition(Eye(sight.pixels, Hints(), _work=[work]), None)
    return recognition._relearnt(None, replace(sight, is_averaged=True)), recognition.sight


def test_a_maze_that_was_too_hazy_is_read_once_its_colours_are_learnt():
    maze, shown = second_reading(HAZY)
    assert mazekit.find_ends(maze) == MAZE
    assert not shown.is_hazy


@pytest.mark.parametrize(
    "fault", [{"pitch": 50}, {"inside": 0.7 * HAZY.inside}, {"has_rival": True}], ids=["small", "unlikely", "rivalled"]
)
def test_but_not_just_any_strokes(fault):
    assert second_reading(replace(HAZY, **fault)) == (None, None)


def test_nor_once_the_time_for_a_refusal_is_spent():
    assert second_reading(HAZY, work=2_800_000) == (None, None)


GLANCE = photographed(seen(lines()))
SPREAD = replace(GLANCE, placement=Placement((0, 0), (1.2, 1.2)), inside=0.9 * GLANCE.inside)


def test_a_closer_look_is_misled_if_it_is_less_sure_and_has_spread_or_is_hazy():
    assert _is_misled(SPREAD, GLANCE)
    assert _is_misled(replace(GLANCE, inside=SPREAD.inside, wall=0.5 * GLANCE.wall), GLANCE)
    assert not _is_misled(replace(SPREAD, inside=GLANCE.inside), GLANCE)
    assert not _is_misled(replace(GLANCE, inside=SPREAD.inside), GLANCE)


@pytest.mark.parametrize(
    "fault",
    [{"pitch": 10}, {"negative": True}, {"wall": 0.5 * GLANCE.wall}, {"palette": seen(lines()).palette}],
    ids=["too fine", "in the wrong tone", "hazy", "of a drawing"],
)
def test_unless_the_glance_was(fault):
    assert not _is_misled(SPREAD, replace(GLANCE, **fault))


def test_a_maze_in_sand_keeps_the_outline_that_a_glance_gave():
    picture = drawing.round_maze(3)
    ink = np.pad(np.asarray(picture.image.convert("L").resize((600, 600)), float), 150, constant_values=255)
    sand = cv2.GaussianBlur(np.random.default_rng(0).normal(0, 40, ink.shape), (0, 0), 1.3)
    pixels = ((cv2.erode(ink, np.ones((5, 5))) / 3 + 100 + sand)[..., None] * (1.1, 1, 0.7)).astype(np.uint8)
    left, _, right, _ = next(Eye(pixels, Hints()).sights()).box()
    assert 450 < right - left < 700


def test_a_traced_route_may_not_slip_past_its_doubts():
    field = mazekit.Maze(np.zeros((5, 5), bool), (0, 0), ((4, 4),), doubts=((2, 2),))
    assert mazekit.solve(field).steps == 8
    traced = SimpleNamespace(lattice=False, polyline=lambda route: route.squares)
    with pytest.raises(mazekit.FormatError, match="cannot tell wall from floor"):
        mazekit.shortest_route(replace(field, picture=traced))


LIGHT_TOPS = replace(photographed(seen(STRAWS, TRUTH)), negative=True, is_averaged=True)
SIDES = replace(HAZY, wall=0.2 * TRUTH[::-1], upside_down=0.3, is_averaged=True)
POINTED = {"start_px": at(*MAZE.start), "goal_px": at(*MAZE.goals[0])}


def tones(sight, other=LIGHT_TOPS, has_time=True, **hints):
    eye = SimpleNamespace(hints=Hints(**hints), reversed=lambda _: other, has_time_for=lambda *_, looks: has_time)
    return list(Recognition(eye, None)._tones(sight))


def test_standing_walls_are_tried_in_negative_if_they_may_be_light_or_the_ends_are_given():
    assert tones(SIDES) == [SIDES, LIGHT_TOPS]
    assert tones(HAZY) == [HAZY]
    assert tones(HAZY, **POINTED) == [HAZY, LIGHT_TOPS]


def test_but_not_against_the_user_the_network_or_the_clock_nor_in_a_drawing():
    assert tones(SIDES, invert=False) == tones(SIDES, has_time=False) == [SIDES]
    assert tones(SIDES, replace(LIGHT_TOPS, upside_down=0.9)) == [SIDES]
    assert tones(SIDES, replace(LIGHT_TOPS, body=np.zeros_like(SIDES.body))) == [SIDES]
    assert len(tones(replace(seen(lines()), upside_down=0.3))) == 1


@pytest.mark.parametrize(
    ("is_lattice", "negative", "hints", "is_kept"),
    [(True, True, {}, True), (False, True, {}, False), (False, True, POINTED, True), (False, False, {}, True)],
)
def test_a_tracing_in_negative_needs_the_users_ends(monkeypatch, is_lattice, negative, hints, is_kept):
    second = SimpleNamespace(picture=SimpleNamespace(lattice=is_lattice))
    monkeypatch.setattr(Recognition, "_tones", lambda *_: [replace(LIGHT_TOPS, negative=negative)])
    monkeypatch.setattr(Recognition, "_seen", lambda *_: second)
    monkeypatch.setattr("mazekit_picture.recognise.settles", lambda *_: True)
    kept = Recognition(Eye(HAZY.pixels, Hints(**hints)), None)._relearnt(None, HAZY)
    assert (kept is second) == is_kept
