"""Whether the lattice or the tracing is believed, where a picture gives both."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import drawing
import mazekit
from mazekit_picture.geometry import MeshPicture
from mazekit_picture.hints import Hints
from mazekit_picture.lattice.found import Found
from mazekit_picture.lattice.frames import has_ruled_blocks
from mazekit_picture.recognise import Recognition
from mazekit_picture.see.eye import Eye
from sketches import MAZE, closed, inked, lines, photographed, seen

PHOTO = photographed(seen(lines()))
CUTS = [np.repeat(np.arange(side // 2 + 1) * 24 + 30, 2) + [-1, 1] * (side // 2 + 1) for side in MAZE.shape[::-1]]
PICTURE = MeshPicture(None, PHOTO.pixels.shape, np.dstack(np.meshgrid(*CUTS)).astype(np.float32))
LATTICE = replace(MAZE, picture=PICTURE, ends_from="gaps")
UNSURE = replace(LATTICE, doubts=((0, 9),))


@pytest.fixture
def recognised(monkeypatch):
    def run(maze, sight=PHOTO, rigid=False, is_maze=True):
        reading = SimpleNamespace(rigid=rigid, corners=PICTURE.corners, lead=1, centres=PICTURE.corners[1:, 1:])
        reading.marks = np.zeros(MAZE.shape, bool)
        found = Found(sight, reading, maze, is_maze=is_maze)
        monkeypatch.setattr("mazekit_picture.recognise.best_lattice", lambda *_: found)
        for stage in "read_roads", "without_shadows":
            monkeypatch.setattr(f"mazekit_picture.recognise.{stage}", lambda *_: None)
        eye = SimpleNamespace(sights=lambda: [sight], again=lambda each: each, hints=Hints(), picture=sight.pixels)
        eye.has_time_for = lambda _: False
        return Recognition(eye, None).maze()

    return run


def test_a_lattice_with_a_sure_route_stands(recognised):
    assert recognised(LATTICE).picture.lattice
    assert recognised(UNSURE).picture.lattice


def test_unless_it_has_doubts_and_has_lost_a_wall_that_the_tracing_goes_round(recognised):
    walls = MAZE.walls.copy()
    walls[1:-1, 1:-1] = False
    assert not recognised(replace(UNSURE, walls=walls)).picture.lattice


def test_a_tracing_with_ends_outranks_a_lattice_with_none(recognised):
    assert recognised(mazekit.Maze(closed(), picture=PICTURE)).ends_from == "gaps"


def test_an_exact_lattice_that_is_no_maze_is_traced_only_in_a_photo(recognised):
    assert not recognised(LATTICE, rigid=True, is_maze=False).picture.lattice
    with pytest.raises(mazekit.NotAMazeError):
        recognised(LATTICE, seen(lines()), rigid=True, is_maze=False)


def test_a_drawing_whose_walls_are_mostly_half_seen_is_no_maze(recognised):
    with pytest.raises(mazekit.NotAMazeError):
        recognised(LATTICE, seen(lines(), 0.7 * inked(lines())))
    assert recognised(LATTICE, photographed(seen(lines(), 0.7 * inked(lines())))) == LATTICE


def test_nor_is_a_ruled_drawing_traced(recognised, monkeypatch):
    assert not recognised(LATTICE, seen(lines()), is_maze=False).picture.lattice
    monkeypatch.setattr("mazekit_picture.recognise.ruled_corners", lambda _: PICTURE.corners)
    monkeypatch.setattr("mazekit_picture.recognise.read_board", lambda *_: None)
    with pytest.raises(mazekit.NotAMazeError):
        recognised(LATTICE, seen(lines()), is_maze=False)


def test_hexagons_are_traced_though_they_fit_an_exact_lattice(recognised):
    walls = MAZE.walls.copy()
    walls[0, 1::4] = walls[-1, 1::4] = False
    assert recognised(LATTICE, seen(lines()), rigid=True).picture.lattice
    assert not recognised(replace(LATTICE, walls=walls), seen(lines()), rigid=True).picture.lattice


def test_a_field_that_stops_short_of_its_ruling_is_refused(recognised, monkeypatch):
    monkeypatch.setattr("mazekit_picture.recognise.ruled_corners", lambda _: np.zeros((30, 30, 2)))
    monkeypatch.setattr("mazekit_picture.recognise.read_board", lambda *_: None)
    assert recognised(LATTICE) == LATTICE
    with pytest.raises(mazekit.NotAMazeError):
        recognised(replace(LATTICE, walls=np.pad(MAZE.walls[1:-1, 1:-1], 1)))


def test_so_is_one_that_overruns_it_by_a_row(recognised, monkeypatch):
    field = replace(LATTICE, walls=np.pad(MAZE.walls[1:-1, 1:-1], 1))
    monkeypatch.setattr("mazekit_picture.recognise.read_board", lambda *_: None)
    monkeypatch.setattr("mazekit_picture.recognise.ruled_corners", lambda _: np.zeros((18, 22, 2)))
    assert recognised(field) == field
    monkeypatch.setattr("mazekit_picture.recognise.ruled_corners", lambda _: np.zeros((17, 22, 2)))
    with pytest.raises(mazekit.NotAMazeError):
        recognised(field)


def test_a_believed_lattice_in_a_drawing_is_not_traced_though_it_is_uneven(recognised):
    assert recognised(mazekit.Maze(closed(), picture=PICTURE), seen(lines())).picture.lattice


def test_a_page_round_a_ruled_board_is_no_outer_wall(recognised, monkeypatch):
    monkeypatch.setattr("mazekit_picture.recognise.read_board", lambda *_: None)
    monkeypatch.setattr("mazekit_picture.recognise.ruled_corners", lambda _: np.zeros((16, 20, 2)))
    assert recognised(LATTICE, seen(lines()), rigid=True) == LATTICE
    inner = np.pad(MAZE.walls[1:-1, 1:-1], 1)
    with pytest.raises(mazekit.NotAMazeError):
        recognised(LATTICE, seen(lines(inner), inked(lines())), rigid=True)


def test_nor_is_a_spare_wall_on_one_side_of_it(recognised, monkeypatch):
    monkeypatch.setattr("mazekit_picture.recognise.read_board", lambda *_: None)
    monkeypatch.setattr("mazekit_picture.recognise.ruled_corners", lambda _: np.zeros((18, 21, 2)))
    with pytest.raises(mazekit.NotAMazeError):
        recognised(LATTICE, seen(lines()), rigid=True)


def test_a_round_maze_on_squared_paper_is_traced():
    picture = drawing.round_maze(3)
    paper = np.where((np.indices(picture.image.size[::-1]) // 40).sum(axis=0) % 2, 255, 235).astype(np.uint8)
    picture.image = Image.fromarray(np.minimum(picture.image, paper[..., None]))
    eye = Eye(np.asarray(picture.image), Hints())
    assert not has_ruled_blocks(next(eye.sights()), 40.0 * np.dstack(np.meshgrid(np.arange(12), np.arange(12))))
    assert drawing.verdict(picture) == "right"


def test_an_end_far_from_what_was_seen_rules_it_out():
    for pixel, is_near in ((20, 20), True), ((900, 20), False), ((20, 900), False):
        eye = SimpleNamespace(hints=Hints(start_px=pixel))
        assert Recognition(eye, None)._shows_maze(PHOTO) == is_near


def test_a_crop_vouches_for_an_unlikely_maze():
    unlikely = replace(PHOTO, inside=0.6 * PHOTO.inside)
    for hints in Hints(), Hints(crop=(0, 0, 300, 250)):
        assert Recognition(SimpleNamespace(hints=hints), None)._shows_maze(unlikely) == bool(hints.crop)


def shown(likelihood=1.0, **hints):
    sight = seen(lines(margin=200), margin=198)
    sight = replace(sight, inside=sight.inside * likelihood)
    return Recognition(Eye(sight.pixels, Hints(**hints)), None)._shows_maze(sight)


@pytest.mark.parametrize("hint", [{"cells": (8, 10)}, {"crop": (0, 0, 600, 590)}, {"start_px": (210, 210)}])
def test_the_user_may_vouch_for_what_hardly_looks_like_a_maze(hint):
    assert not shown(0.6)
    assert shown(0.6, **hint)


def test_a_maze_far_from_a_given_end_is_not_the_one_that_is_meant():
    assert shown()
    assert not shown(start_px=(5, 5))


@pytest.mark.parametrize(
    ("hints", "advice"),
    [
        ({"cells": (8, 9)}, "no lattice of 8x9"),
        ({"start_px": (1, 1), "goal_px": (9, 9)}, "joins those ends"),
        ({}, "--start-px"),
    ],
)
def test_a_refusal_speaks_of_the_options_that_were_given(hints, advice):
    assert advice in str(Recognition(Eye(PHOTO.pixels, Hints(**hints)), None)._refusal())


def test_a_board_outranks_a_tracing(monkeypatch):
    tracing = replace(MAZE, picture=SimpleNamespace(lattice=False))
    monkeypatch.setattr(Recognition, "_sighted", lambda _: (tracing, PHOTO))
    monkeypatch.setattr(Recognition, "_board", lambda *_, **__: LATTICE)
    monkeypatch.setattr("mazekit_picture.recognise.frames", lambda *_: [PICTURE.corners])
    assert Recognition(Eye(PHOTO.pixels, Hints()), None).maze() is LATTICE


def test_bold_walls_on_a_chequered_page_fill_none_of_its_squares():
    sight, corners = seen(lines(width=7)), 9.0 * np.dstack(np.meshgrid(np.arange(34), np.arange(30)))
    assert not has_ruled_blocks(sight, corners)
