"""No page is lost."""

import io
import json

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import mazekit
from mazekit_render.palette import RGB, Role

MAZES = [mazekit.generate(5, 7, seed=seed) for seed in (1, 2)]
STEPS = [mazekit.solve(maze).steps for maze in MAZES]


def drawn(maze, route=None):
    page = Image.new("RGB", (420, 560), "white")
    page.paste(Image.open(io.BytesIO(mazekit.encode(maze, "png", route=route, scale=20))), (60, 90))
    return page


@pytest.fixture(params=["book.pdf", "book.tif"])
def book(request, tmp_path):
    pages = [Image.new("RGB", (420, 560), "ivory"), *map(drawn, MAZES)]
    pages[0].save(tmp_path / request.param, save_all=True, append_images=pages[1:])
    return request.param


def test_each_page_gets_a_row_and_an_answer(cli, tmp_path, book):
    done = cli("solve", book, "--json", "-o", "out/")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["page"], row.get("steps")) for row in rows] == [(1, None), (2, STEPS[0]), (3, STEPS[1])]
    assert (done.returncode, rows[0]["status"]) == (0, "skipped")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [f"{book}.page-{n}.png" for n in (2, 3)]
    assert [result.page for result in mazekit.solve_many(tmp_path / book)] == [1, 2, 3]


def test_one_file_cannot_hold_different_mazes(cli, tmp_path, book):
    for command in ["convert", book, "a.txt"], ["solve", book, "-o", "a.txt"]:
        assert "pages 2 and 3 hold different mazes; choose one with --page" in cli(*command).stderr
    assert not (tmp_path / "a.txt").exists()
    assert mazekit.read(tmp_path / book, page=3) == MAZES[1]


def route_pixels(image):
    return (np.asarray(image.convert("RGB")) == RGB[Role.ROUTE]).all(axis=2)


def test_the_answers_are_the_users_own_pages(cli, tmp_path, book):
    assert cli("solve", book, "-o", "answers.pdf").returncode == 0
    pages = [page.render().to_pil() for page in pypdfium2.PdfDocument(tmp_path / "answers.pdf")]
    assert [route_pixels(page).any() for page in pages] == [False, True, True]


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_route_keeps_off_the_walls_of_a_turned_and_cropped_page(tmp_path, rotation):
    document = pypdfium2.PdfDocument(mazekit.encode(MAZES[0], "pdf"))
    document[0].set_rotation(rotation)
    document[0].set_cropbox(30, 300, 590, 830)
    document.save(tmp_path / "a.pdf")
    answer = pypdfium2.PdfDocument(mazekit.encode(mazekit.search(mazekit.read(tmp_path / "a.pdf")), "pdf"))
    line = route_pixels(answer[0].render().to_pil())
    assert line.sum() > 3000
    assert not (np.asarray(document[0].render().to_pil())[line] == RGB[Role.WALL]).all(axis=1).any()
    assert "Maze" in answer[0].get_textpage().get_text_range()


def test_a_puzzle_and_its_key_are_one_maze(cli, tmp_path):
    mazekit.write(mazekit.search(MAZES[0]), tmp_path / "a.pdf")
    assert cli("convert", "a.pdf").stdout.encode() == mazekit.encode(MAZES[0])
    assert mazekit.read(cli("solve", "a.pdf").stdout.encode()).trail is not None
    assert "a shortest route" in cli("check", "a.pdf").stderr
    assert json.loads(cli("solve", "a.pdf", "--json").stdout)["page"] == 1


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP"])
def test_an_animation_is_its_last_frame(format):
    file = io.BytesIO()
    drawn(MAZES[0]).save(file, format, save_all=True, append_images=[drawn(MAZES[1])], lossless=True)
    assert [mazekit.read(file.getvalue(), **page) for page in ({}, {"page": 1})] == MAZES[::-1]
