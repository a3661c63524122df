"""Sets of mazes, and books."""

import json
import re

import pypdfium2
import pytest

import mazekit
from mazes import SAMPLES


def texts(folder):
    return {path.read_text() for path in folder.iterdir()}


def pages(path):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(path)]


def test_a_set_repeats_no_maze_and_shares_none_with_the_next_seeds(cli, tmp_path):
    cli("generate", "4x4", "--count", 200, "-o", "small")
    for seed in 1, 2:
        cli("generate", "8x8", "--count", 30, "--seed", seed, "-o", seed)
    assert (len(texts(tmp_path / "small")), len(texts(tmp_path / "1") | texts(tmp_path / "2"))) == (200, 60)
    assert mazekit.read(tmp_path / "1/maze-01.txt") == mazekit.generate(8, 8, seed=1)


def test_too_many_small_mazes_are_refused_before_any_is_written(cli, tmp_path):
    done = cli("generate", "2x2", "--count", 9, "--algorithm", "wilson", "-o", "out")
    assert ("only 4 different" in done.stderr, done.returncode, list(tmp_path.iterdir())) == (True, 2, [])


@pytest.mark.parametrize("formats", [["png", "text", "lesson"], ["svg"], ["mms", "png"]])
def test_a_manifest_is_a_file_of_right_answers(cli, tmp_path, formats):
    (tmp_path / "lists").mkdir()
    to = [word for format in formats for word in ("--to", format)]
    assert cli("generate", "4x4..6x8", "--count", 3, *to, "-o", "set", "--manifest", "lists/set.jsonl").returncode == 0
    assert "100.0% valid and 100.0% shortest" in cli("check", "--answers", "lists/set.jsonl").stderr
    last = json.loads((tmp_path / "lists/set.jsonl").read_text().splitlines()[-1])
    again = mazekit.generate(6, 8, seed=last["seed"])
    assert len(last["files"]) == len(formats)
    for file in last["files"]:
        assert (mazekit.read(tmp_path / "lists" / file).walls[1:-1] == again.walls[1:-1]).all()


def test_like_keeps_the_format(cli, tmp_path):
    cli("generate", "--like", SAMPLES / "lesson.txt", "-o", "a.txt")
    assert re.fullmatch(r"([* ]{12}\n){12}", (tmp_path / "a.txt").read_text())
    (tmp_path / "own.txt").write_text("WiWWW\nW___W\nWWW_W\nW___W\nWfWWW\n")
    assert set(cli("generate", "--like", "own.txt").stdout) == set("W_if\n")


def test_a_book_in_one_command(cli, tmp_path):
    title = "Λαβύρινθοι и <b>лабиринты</b>"
    cli("generate", "8x6..40x30", "--count", 6, "--title", title, "--keys", 4, "--per-page", 2, "-o", "book.pdf")
    cover, *rest = pages(tmp_path / "book.pdf")
    assert title in cover
    assert [(page.count("Maze "), page.count("Key to")) for page in rest] == [(2, 0)] * 3 + [(0, 4), (0, 2)]
    assert ("8 × 6" in rest[0], "40 × 30" in rest[2], "maze-" in "".join(rest)) == (True, True, False)
    assert b"/FontFile2" in (tmp_path / "book.pdf").read_bytes()


def test_a_title_that_the_font_lacks_is_refused(cli):
    assert "no '迷'" in cli("generate", "3x3", "--title", "迷路", "-o", "a.pdf").stderr


def test_a_wide_maze_is_turned_and_still_reads_back(cli, tmp_path):
    cli("generate", "6x40", "--seed", 1, "-o", "a.pdf")
    maze = mazekit.read(tmp_path / "a.pdf")
    (left, top), (right, bottom) = maze.picture.polyline(mazekit.solve(maze))[[0, -1]]
    assert (maze, bottom - top > 5 * abs(right - left)) == (mazekit.generate(6, 40, seed=1), True)


def test_walls_too_fine_to_print_are_mentioned(cli, tmp_path):
    assert cli("generate", "100x100", "-o", "a.pdf").stderr == ""
    assert "under 0.25 mm" in cli("generate", "130x130", "-o", "a.pdf").stderr
    assert "under 0.25 mm" in cli("solve", "a.pdf", "--paper", "a4", "-o", "b.pdf").stderr
    assert "under 0.25 mm" in pages(tmp_path / "a.pdf")[0]


def test_a_key_lies_as_its_puzzle_does(cli, tmp_path):
    cli("generate", "6x20", "--per-page", 2, "--keys", 1, "-o", "a.pdf")
    for page in 1, 2:
        maze = mazekit.read(tmp_path / "a.pdf", page=page)
        (left, top), (right, bottom) = maze.picture.polyline(mazekit.solve(maze))[[0, -1]]
        assert right - left > bottom - top
