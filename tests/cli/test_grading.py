"""As a teacher and a researcher would use `check`."""

import csv
import json
import shutil

import pytest

import mazekit
from mazes import SAMPLES

LESSON, ASSIGNMENT = (mazekit.read(SAMPLES / name) for name in ("lesson.txt", "assignment.txt"))


def shown(maze, route=None):
    return mazekit.encode(maze, maze.format, route=route).decode()


def outcomes(done):
    found = map(json.loads, done.stdout.splitlines())
    return {each.get("id", each["file"].removeprefix("in/")): each.get("fault", each["status"]) for each in found}


def hand_in(tmp_path, texts):
    for name, text in texts.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text(text)


@pytest.mark.parametrize("maze", [LESSON, ASSIGNMENT], ids=lambda maze: maze.format)
def test_the_maze_is_found_in_whatever_a_program_prints(cli, tmp_path, maze):
    puzzle, solved = (shown(maze, route).removeprefix("8 24\n") for route in (None, mazekit.solve(maze, "recursive")))
    wall, floor, trail = "* !" if maze is LESSON else "x-*"
    right = {
        "plain": solved,
        "dashes": f"{'-' * maze.cols}\n{solved}{'-' * maze.cols}\n",
        "stars": f"{'*' * maze.cols}\n{solved}{'*' * 40}\n",
        "both": f"Before:\n{puzzle}After:\n{solved}Found a way out!\n",
        "abutting": puzzle + solved,
        "coloured": f"\x1b[H\x1b[2J{solved.replace(trail, chr(27) + '[31m' + trail)}\x1b[32mSolved\x1b[0m\n",
        "own mark": puzzle + solved.replace(trail, "o"),
        "dots": solved.replace(trail, "."),
        "lists": "".join(f"{list(row)}\n" for row in (puzzle + solved).splitlines()),
        "prompt": f"Enter a file name: {solved}",
        "spaced": "".join(" ".join(row) + "\n" for row in (puzzle + solved).splitlines()),
        "double": (puzzle + solved).replace("\n", "\r\n\r\n"),
    }
    wrong = {
        "empty": ("", "unparsed"),
        "crash": ("Segmentation fault (core dumped)\n", "unparsed"),
        "unsolved": (f"{solved}Again:\n{puzzle}", "no-answer"),
        "scribble": (puzzle.replace(floor, "?", 9).replace(floor, "%", 9), "unparsed"),
        "everywhere": (puzzle.replace(floor, trail), "stray"),
        "moved": (puzzle + solved.replace(wall * 2, wall + floor, 1), "altered"),
    }
    hand_in(tmp_path, right | {name: text for name, (text, _) in wrong.items()})
    done = cli("check", "in", "--against", SAMPLES / f"{maze.format}.txt", "--expect", "recursive", "--json")
    assert outcomes(done) == dict.fromkeys(right, "valid") | {name: fault for name, (_, fault) in wrong.items()}
    assert done.returncode == 3


def test_every_route_is_expected(cli, tmp_path):
    first, second = (shown(LESSON, route) for route in mazekit.solve_all(LESSON))
    ours = cli("solve", SAMPLES / "lesson.txt", "--all").stdout
    hand_in(tmp_path, {"ours": ours, "turned": shown(LESSON) + second + first, "one": first, "twice": ours + first})
    command = "check", "in", "--against", SAMPLES / "lesson.txt", "--expect", "all", "--json"
    done = cli(*command)
    assert outcomes(done) == {"ours": "valid", "turned": "valid", "one": "missing-route", "twice": "repeated-route"}
    assert "DDRRDDLDLLLULLDD" in done.stdout
    assert outcomes(cli(*command, "--order", "URDL"))["turned"] == "wrong-order"
    assert cli("check", "in/ours", "--expect", "all").returncode == 0


def test_our_own_routes_through_a_room_pass_in_either_course_format(cli, tmp_path):
    room = mazekit.read(b"#####\n#S..#\n#...#\n#..G#\n#####\n")
    for format in "assignment", "lesson":
        mazekit.write(room, tmp_path / "room.txt", format=format)
        answer = cli("solve", "room.txt", "--all").stdout
        assert cli("check", "-", "--against", "room.txt", "--expect", "all", stdin=answer).returncode == 0


def test_a_folder_against_a_folder_with_a_spreadsheet_and_a_report(cli, tmp_path):
    cli("generate", "--like", SAMPLES / "assignment.txt", "--count", 2, "--seed", 1, "-o", "homework")
    (tmp_path / "homework/sealed.txt").write_text(sealed := "3 5\nxxxxx\n*-x-$\nxxxxxE\n")
    one, two = (cli("solve", f"homework/maze-{number}.txt").stdout for number in (1, 2))
    other = shown(ASSIGNMENT, mazekit.solve(ASSIGNMENT))
    texts = {
        "a/maze-1.txt": one,
        "a/maze-2.txt": one,
        "b_Maze2.out": two,
        "=1+1.txt": f"Maze:\n{two}{two}",
        "é.txt": other,
    }
    hand_in(tmp_path, texts | {"c/sealed.txt": sealed, "d/sealed.txt": "No path found.\n"})
    done = cli(
        "check",
        ".",
        "--against",
        "../homework",
        "--json",
        "--csv",
        "../g.csv",
        "--report",
        "../r.html",
        cwd=tmp_path / "in",
    )
    faults = {name: fault for name, fault in outcomes(done).items() if fault != "valid"}
    assert faults == {"a/maze-2.txt": "altered", "é.txt": "unknown-maze"}
    with (tmp_path / "g.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["file"]: row for row in csv.DictReader(file)}
    assert (len(rows), rows["'=1+1.txt"]["original"], rows["é.txt"]["status"]) == (
        7,
        "../homework/maze-2.txt",
        "invalid",
    )
    assert (tmp_path / "r.html").read_text().count("<figure") == 5


def test_each_key_in_a_book_is_graded(cli):
    cli("generate", "4x4", "--count", 2, "--keys", 1, "--title", "Two", "-o", "book.pdf")
    found = map(json.loads, cli("check", "book.pdf", "--json").stdout.splitlines())
    assert [(each["page"], each["status"]) for each in found] == [(1, "skipped"), (4, "valid"), (5, "valid")]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_file_of_answers(cli, tmp_path, jobs):
    (tmp_path / "set").mkdir()
    shutil.copy(SAMPLES / "lesson.txt", tmp_path / "set")
    lines = [
        {"id": "path", "maze": "lesson.txt", "answer": "2 up, 2 left, 3 up", "model": None, "status": "mine"},
        {"id": "text", "maze": "S.#\n#.G", "answer": ["right", "down", "right"]},
        {"id": "rows", "maze": ["S.#", "#.G"], "answer": [[0, 0], [0, 1], [1, 1], [1, 2]]},
        {
            "id": "drawn",
            "maze": "lesson.txt",
            "answer": "Here it is:\n" + shown(LESSON, [*mazekit.solve_all(LESSON)][1]),
        },
        {"id": "grid", "maze": "S..\n##.\nG..", "answer": ["S**", "##*", "G**"], "score": float("nan")},
        {"id": "arrows", "maze": "S..\n##.\nG..", "answer": "S>v\n##v\nG<<"},
        {"id": "wall", "maze": "lesson.txt", "answer": "UUU"},
        {"id": "prose", "maze": "lesson.txt", "answer": "Let me think."},
        {"id": "null", "maze": "lesson.txt", "answer": None},
        {"id": "lost", "maze": "missing.txt", "answer": "U"},
    ]
    text = "".join(json.dumps(line) + "\n" for line in lines)
    (tmp_path / "set/a.jsonl").write_text(text * 30 + "\n{oops\n", encoding="utf-16")
    done = cli("check", "--answers", "set/a.jsonl", "--json", "--jobs", jobs)
    faults = {"wall": "wall", "prose": "unparsed", "null": "no-answer", "lost": "error", "set/a.jsonl": "error"}
    assert outcomes(done) == dict.fromkeys(["path", "text", "rows", "drawn", "grid", "arrows"], "valid") | faults
    found = list(map(json.loads, done.stdout.splitlines()))
    assert (found[0]["model"], found[0]["given_status"], found[6]["legal_steps"], found[-1]["line"]) == (
        None,
        "mine",
        2,
        302,
    )
    assert "66.7% valid and 55.6% shortest" in done.stderr
    assert "NaN" not in done.stdout


def test_each_maze_in_one_output_is_graded(cli, tmp_path):
    cli("generate", "--like", SAMPLES / "lesson.txt", "--count", 2, "--seed", 1, "-o", "homework")
    hand_in(
        tmp_path, {"out": cli("solve", "homework/maze-1.txt").stdout + (tmp_path / "homework/maze-2.txt").read_text()}
    )
    found = map(json.loads, cli("check", "in", "--against", "homework", "--json").stdout.splitlines())
    assert [each["status"] for each in found] == ["valid", "invalid"]


def test_a_legend_for_the_answers_leaves_the_original_its_ends(cli):
    answer, legend = shown(LESSON, mazekit.solve(LESSON)).replace("!", "o"), "wall=*,floor=space,trail=o"
    assert cli("check", "-", "--against", SAMPLES / "lesson.txt", "--legend", legend, stdin=answer).returncode == 0


def test_a_maze_that_an_answer_names_is_an_input(cli, tmp_path):
    (tmp_path / "m.csv").write_text("2,0,3\n")
    (tmp_path / "a.jsonl").write_text('{"maze": "m.csv", "answer": "RR"}')
    assert "which is an input" in cli("check", "--answers", "a.jsonl", "--csv", "m.csv", "--force").stderr
