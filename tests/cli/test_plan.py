"""No file is lost."""

import json
import shutil

import pytest

from mazes import SAMPLES

MAZE = (SAMPLES / "text.txt").read_text()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def inputs(tmp_path):
    (tmp_path / "in/sub").mkdir(parents=True)
    (tmp_path / "in/a.txt").write_text(MAZE)
    (tmp_path / "in/sub/a.txt").write_text("S.G\n")
    (tmp_path / "notes.txt").write_text("Not a maze.\n")
    for sample, name in ("blocks.png", "in/b.png"), ("pixels.png", "c.png"), ("page.pdf", "in/c.pdf"):
        shutil.copy(SAMPLES / sample, tmp_path / name)
    (tmp_path / "link.txt").symlink_to("in/a.txt")
    return contents(tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        "solve in/a.txt -o in/a.txt",
        "convert in/a.txt link.txt --force",
        "solve in/a.txt -o in/ --force",
        "solve in -o in/c.pdf",
        "solve in --report in/a.txt --force",
        "convert in/b.png --explain in/b.png --force",
        "info in/b.png --explain in/b.png",
        "check in/b.png --against c.png --explain c.png",
        "solve --explain c.png in/b.png",
        "solve --report in/sub/a.txt in/a.txt",
        "solve --report notes.txt in/a.txt -o out.txt",
        "solve in/a.txt -o in/sub",
    ],
)
def test_nothing_is_written_over_a_users_file(cli, tmp_path, inputs, command):
    done = cli(*command.split())
    assert (done.returncode, contents(tmp_path)) == (1, inputs)
    assert "will not write over" in done.stderr


@pytest.mark.parametrize("out", ["in", "in/sub"])
def test_answers_beside_their_puzzles_replace_none_of_them(cli, tmp_path, inputs, out):
    assert cli("solve", "in", "-o", out).returncode == 1
    assert contents(tmp_path).items() >= inputs.items()


@pytest.mark.parametrize(
    "command",
    [
        "check in --explain in/b.png",
        "solve in/a.txt -o x.html --report ./x.html",
        "solve in/b.png -o x.png --explain x.png",
    ],
)
def test_outputs_that_clash_are_wrong_usage(cli, tmp_path, inputs, command):
    assert (cli(*command.split()).returncode, contents(tmp_path)) == (2, inputs)


def test_a_named_output_is_not_mirrored_over(cli, tmp_path, inputs):
    (tmp_path / "out").mkdir()
    assert cli("solve", "in/a.txt", "-o", "out", "--to", "html", "--report", "out/a.txt.html").returncode == 0
    assert len(contents(tmp_path / "out")) == 2


def test_a_second_run_replaces_its_own_files_and_others_only_by_force(cli, tmp_path, inputs):
    for _ in range(2):
        assert cli("solve", "in/b.png", "-o", "out/", "--explain", "seen.png", "--report", "r.html").returncode == 0
    (tmp_path / "a.txt").write_text("mine")
    assert (cli("solve", "in/a.txt", "-o", ".").returncode, (tmp_path / "a.txt").read_text()) == (1, "mine")
    assert cli("solve", "in/a.txt", "-o", ".", "--force").returncode == 0
    assert "*" in (tmp_path / "a.txt").read_text()


@pytest.mark.parametrize("spoilt", ["S#G\n", "####\n#.?#\n####\n", ""])
def test_an_answer_from_an_earlier_run_is_mentioned(cli, tmp_path, spoilt):
    (tmp_path / "in").mkdir()
    for text in MAZE, spoilt:
        (tmp_path / "in/a.maze").write_text(text)
        folder, file = cli("solve", "in", "-o", "out"), cli("solve", "in/a.maze", "-o", "b.txt")
    assert "a.maze.txt is left from an earlier run" in folder.stderr
    assert "b.txt is left from an earlier run" in file.stderr
    assert json.loads(cli("solve", "in/a.maze", "-o", "b.txt", "--json").stdout)["stale"] == "b.txt"
