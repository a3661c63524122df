import io
import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from hypothesis import given
from PIL import Image, ImageSequence

import mazekit
from mazekit_render.palette import FAULT, RGB, SHADES, Role
from mazekit_render.scene import Layout
from mazekit_render.thumbnail import thumbnail
from mazes import SAMPLES, grids, typed

MAZE = mazekit.generate(9, 12, seed=2)
NAME = "<img src=x onerror=alert(1)>[red](a).txt"


def where(image, role):
    return (np.asarray(image.convert("RGB")) == RGB[role]).all(axis=2)


@given(grids(largest=9))
def test_the_boxes_cover_the_walls_exactly(maze):
    covered = np.zeros(maze.shape, bool)
    for x, y, width, height in Layout.of(maze, 1, 1).boxes(maze.walls):
        covered[y : y + height, x : x + width] = True
    assert np.array_equal(covered, maze.walls)


def test_the_areas_differ_in_greyscale():
    greys = [
        np.dot(RGB[role], [0.299, 0.587, 0.114]) for role in (Role.FLOOR, Role.WALL, Role.SEEN, Role.DEAD, Role.ROUTE)
    ]
    assert min(abs(one - other) for one, other in combinations(greys, 2)) > 25


def test_an_svg_is_plain_and_shows_the_maze():
    data = mazekit.encode(mazekit.search(MAZE, name=NAME), "svg")
    assert ElementTree.fromstring(data).findtext("{*}title") == NAME
    assert not re.search(rb"style|class=|script", data)
    assert mazekit.read(data) == MAZE
    assert mazekit.check(mazekit.read(data)).shortest


@pytest.mark.parametrize("format", ["svg", "pdf", "html", "gif"])
def test_a_puzzle_holds_no_route(format):
    assert mazekit.encode(MAZE.with_route(mazekit.solve(MAZE)), format) == mazekit.encode(MAZE, format)


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("Letter", 612)])
def test_a_pdf_has_the_puzzle_and_then_its_key(paper, width):
    puzzle, key = pypdfium2.PdfDocument(mazekit.encode(mazekit.search(MAZE, name=NAME), "pdf", paper=paper, names=True))
    assert round(puzzle.get_width()) == width
    assert NAME in puzzle.get_textpage().get_text_range()
    assert [where(page.render().to_pil(), Role.ROUTE).any() for page in (puzzle, key)] == [False, True]


@pytest.mark.parametrize(("size", "solver"), [(3, "shortest"), (40, "recursive"), (12, "all")])
def test_a_gif_plays_for_at_most_twenty_seconds(size, solver):
    gif = Image.open(
        io.BytesIO(mazekit.encode(mazekit.search(mazekit.generate(size, size, seed=1, braid=0.5), solver), "gif"))
    )
    assert not where(gif, Role.ROUTE).any()
    assert 2000 < sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) <= 20_000
    gif.seek(gif.n_frames - 1)
    assert where(gif, Role.ROUTE).any()
    assert where(gif, Role.DEAD).any() == (solver == "recursive")


def test_the_overlay_is_the_picture_with_a_line_that_keeps_off_its_walls():
    maze, original = mazekit.read(SAMPLES / "screenshot.png"), Image.open(SAMPLES / "screenshot.png")
    line = where(Image.open(io.BytesIO(mazekit.encode(maze, "overlay", route=mazekit.solve(maze)))), Role.ROUTE)
    assert line.shape == original.size[::-1]
    assert line.sum() > 1000
    assert np.asarray(original)[line].min() > 250


def test_with_no_route_the_overlay_shades_what_can_be_reached():
    maze = mazekit.read(mazekit.encode(typed("S..#..G"), "png", scale=10))
    pixels = np.asarray(Image.open(io.BytesIO(mazekit.encode(mazekit.search(maze), "overlay"))))
    assert (pixels[5, 25].min() < 200, pixels[5, 45].min()) == (True, 255)


def test_the_terminal_shrinks_a_maze_and_then_gives_up(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    heights = []
    for columns in 50, 25, 24:
        monkeypatch.setenv("COLUMNS", str(columns))
        heights.append(mazekit.encode(MAZE, "terminal").count(b"\n"))
    assert heights == [19, 10, 0]


def test_a_route_that_doubles_back_is_a_line_and_no_blob(monkeypatch):
    solution = mazekit.search(typed("S..G ...# ...#"), "recursive")
    gif = Image.open(io.BytesIO(mazekit.encode(solution, "gif")))
    gif.seek(gif.n_frames - 1)
    assert 0.1 < where(gif, Role.ROUTE)[20:-20, 20:-20].mean() < 0.45
    monkeypatch.setenv("NO_COLOR", "1")
    assert mazekit.encode(solution, "terminal").decode() == "S ┌───G \n│ │   ##\n└─┘   ##\n"


@pytest.mark.parametrize("format", ["svg", "pdf", "overlay"])
def test_squares_are_shaded_by_their_distance(format):
    corridor = mazekit.read(mazekit.encode(typed("#" * 50 + " S" + "." * 48 + "G " + "#" * 50), "png"))
    data = mazekit.encode(corridor, format, shade=True)
    pixels = mazekit.read_pixels(data).astype(int)
    near, far = (np.argwhere(np.abs(pixels - SHADES[band]).max(axis=2) < 16).mean(axis=0).max() for band in (1, -2))
    assert far > near
    assert format == "overlay" or mazekit.read(data) == corridor


def test_a_traced_maze_is_printed_on_its_own_picture():
    puzzle, key = pypdfium2.PdfDocument(mazekit.encode(mazekit.search(mazekit.read(SAMPLES / "round.png")), "pdf"))
    (image,) = puzzle.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert image.get_px_size() == Image.open(SAMPLES / "round.png").size
    assert mazekit.check(mazekit.read(key.render(scale=2).to_pil())).shortest


def test_a_thumbnail_rings_a_fault_and_does_not_grow_with_the_maze():
    for side in 5, 900:
        subject = mazekit.Subject(mazekit.Solution(mazekit.generate(side, side)), fault=(3, 3))
        image = Image.open(io.BytesIO(thumbnail(subject))).convert("RGB")
        assert (max(image.size) <= 520, (np.asarray(image) == FAULT).all(axis=2).any()) == (True, True)


def test_ordinary_spaces_and_joiners_stay_as_they_are():
    name = "Shot 9.41\u202fAM\u3000👩\u200d🏫.png"
    assert mazekit.printable(name + "\u202e") == name + "\\u202e"
