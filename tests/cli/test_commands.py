import json
import os
import re
import shutil
import subprocess
import sys

import pypdfium2
import pytest

import mazekit
from mazekit import cli as command_line
from mazes import SAMPLES

LESSON, ASSIGNMENT = SAMPLES / "lesson.txt", SAMPLES / "assignment.txt"
SEALED, BROKEN = "S#G\n", "####\n#.?#\n####\n"


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in/deep").mkdir(parents=True)
    shutil.copy(LESSON, tmp_path / "in/a.txt")
    shutil.copy(SAMPLES / "pixels.png", tmp_path / "in/a.png")
    shutil.copy(ASSIGNMENT, tmp_path / "in/deep/[red]b.txt")
    (tmp_path / "in/notes.md").write_text("Some notes on these mazes.\n")
    return tmp_path / "in"


def on_terminal(*args):
    ours, its = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-m", "mazekit", *map(str, args)]
    child = subprocess.Popen(
        command,
        stdout=its,
        stderr=its,
        env={**os.environ, "NO_COLOR": "", "TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"},
    )
    os.close(its)
    shown = b""
    try:
        while chunk := os.read(ours, 65536):
            shown += chunk
    except OSError:  # how Linux says that the child has gone
        pass
    assert child.wait() == 0
    return shown.decode()


def test_the_samples_all_solve(cli):
    done = cli("solve", SAMPLES, "--json")
    assert (done.returncode, {found["status"] for found in objects(done)}) == (0, {"solved"})


def test_a_pipe_gets_the_inputs_own_format(cli):
    done = cli("solve", "-", "--all", stdin=LESSON.read_text())
    first, second = done.stdout.split("\n\n")
    assert (first.splitlines()[3], second.splitlines()[9]) == ("***!!!*  ***", "*!!!**!!****")
    assert "2 routes" in done.stderr
    assert "more exist" in cli("solve", LESSON, "--all", "--limit", 1).stderr
    assert set(cli("solve", SAMPLES / "pixels.png").stdout) == set("#.SG*\n")


def test_a_terminal_gets_colour_a_progress_bar_and_an_animation(folder):
    assert "\x1b[1;38;5;231;48;5;32m" in on_terminal("solve", LESSON)
    assert "4/4" in on_terminal("solve", folder)
    assert "Step 3 of 9" in on_terminal("solve", LESSON, "--solver", "recursive", "--watch")


def test_json_counts_from_one(cli):
    assert objects(cli("solve", LESSON, "--json")) == [
        {"file": str(LESSON), "status": "solved", "format": "lesson", "rows": 12, "cols": 12, "solver": "shortest"}
        | {"start": [6, 6], "end": [1, 4], "steps": 7, "moves": "UULLUUU", "visited": 16}
    ]
    (found,) = objects(cli("solve", SAMPLES / "pixels.png", "--json", "--start", "1,2", "--goal", "2,2"))
    assert (found["lattice"], found["route_px"]) == (True, [[1, 0], [1, 1]])


@pytest.mark.parametrize(
    ("text", "args", "status", "message"),
    [
        (SEALED, [], 3, "no route"),
        (BROKEN, [], 1, "-:2:3: cannot tell what '?'"),
        ("hello there\n", [], 1, "not a maze"),
        ("###\n#.#\n###\n", [], 1, "--start"),
        (SEALED, ["--start", "1,2"], 1, "is a wall"),
        (SEALED, ["--start-px", "1,2"], 1, "does not apply"),
        (SEALED, ["--start", "0,0"], 2, "counting from 1"),
        (SEALED, ["--solver", "magic"], 2, "recursive, shortest"),
        (SEALED, ["--order", "URDL"], 2, "does not apply"),
        (SEALED, ["--all", "--order", "UU"], 2, "each of U, D, L and R"),
        (SEALED, ["-o", "a.doc"], 2, "--to"),
        (SEALED, ["--paper", "a4"], 2, "does not apply here; it is for pdf"),
        (SEALED, ["--paper", "a4", "-o", "a.svg"], 2, "does not apply"),
        (SEALED, ["--limit", "3"], 2, "give --all"),
        (SEALED, ["--explain", "seen.png"], 1, "does not apply"),
    ],
)
def test_exit_statuses(cli, text, args, status, message):
    done = cli("solve", "-", *args, stdin=text)
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr


def test_one_bad_file_stops_nothing(cli, folder):
    (folder / "c.txt").write_text(SEALED)
    assert cli("solve", "in").returncode == 3
    (folder / "b.txt").write_text(BROKEN)
    done = cli("solve", "in", "--json")
    assert [found["status"] for found in objects(done)] == [
        "solved",
        "solved",
        "error",
        "no-route",
        "solved",
        "skipped",
    ]
    assert done.returncode == 1
    assert cli("solve", "in", "--json", "--jobs", 2).stdout == done.stdout
    assert "in/deep/[red]b.txt" in cli("solve", "in").stderr


@pytest.mark.parametrize(
    ("args", "names"),
    [
        (["solve", "in", "-o", "out"], ["a.png", "a.txt", "deep/[red]b.txt"]),
        (["convert", "in", "out"], ["a.png.txt", "a.txt", "deep/[red]b.txt"]),
        (["solve", "in/a.txt", "in/a.txt", "-o", "out", "--to", "svg"], ["a.txt-2.svg", "a.txt.svg"]),
    ],
)
def test_a_folder_is_mirrored(cli, folder, args, names):
    assert cli(*args).returncode == 0
    out = folder.with_name("out")
    assert sorted(str(path.relative_to(out)) for path in out.rglob("*") if path.is_file()) == names


def test_a_booklet_has_its_keys_at_the_back_and_a_report_its_failures_first(cli, folder):
    (folder / "z.txt").write_text(BROKEN)
    cli("solve", "in", "-o", "book.pdf", "--report", "report.html")
    titles = [
        page.get_textpage().get_text_range().splitlines()[0]
        for page in pypdfium2.PdfDocument(folder.with_name("book.pdf"))
    ]
    assert [re.match(r"\D*\d", title)[0] for title in titles] == [
        *(f"Maze {number}" for number in (1, 2, 3)),
        *(f"Key to maze {number}" for number in (1, 2, 3)),
    ]
    report = folder.with_name("report.html").read_text()
    assert report.index("z.txt") < report.index("notes.md") < report.index("a.png") < report.index("12 x 12, 7 steps")


def test_a_legend_describes_the_input_or_else_the_output(cli):
    assert cli("convert", "-", "--legend", "wall=0,floor=1", stdin="0,1\n1,1\n").stdout == "#.\n..\n"
    assert cli("convert", "-", "--legend", "wall=0,floor=1", "--to", "matrix", stdin="#.\n..\n").stdout == "0,1\n1,1\n"


def test_check(cli, tmp_path):
    (tmp_path / "pile").mkdir()
    for solver in "shortest", "recursive":
        cli(
            "solve",
            LESSON,
            "--solver",
            solver,
            *["--order", "DULR"] * (solver == "recursive"),
            "-o",
            f"pile/{solver}.txt",
            "--to",
            "lesson",
        )
    (tmp_path / "pile/cheat.txt").write_text((tmp_path / "pile/shortest.txt").read_text().replace("*", " ", 1))
    done = cli("check", "pile", "--against", LESSON, "--json")
    assert [(found["status"], found.get("shortest")) for found in objects(done)] == [
        ("invalid", None),
        ("valid", False),
        ("valid", True),
    ]
    assert done.returncode == 3
    assert cli("check", LESSON, "--moves", "UULLUUU").returncode == 0


def test_generate(cli, tmp_path):
    assert cli("generate", "3x4", "--seed", 7).stdout.encode() == mazekit.encode(mazekit.generate(3, 4, seed=7))
    cli("generate", "16x16", "--count", 10, "--to", "maz", "-o", "many")
    assert len({mazekit.solve(mazekit.read(path)) for path in (tmp_path / "many").glob("maze-??.maz")}) == 10


@pytest.mark.parametrize("format", ["micromouse", "mms"])
def test_a_generated_micromouse_maze_is_closed_and_runs_to_its_centre(cli, format):
    maze = mazekit.read(cli("generate", "3x5", "--seed", 1, "--to", format).stdout.encode())
    assert (mazekit.gaps(maze.walls), maze.start, maze.goals) == ([], (5, 1), ((3, 5),))


def test_a_generated_hex42_maze_has_its_ends_and_route_and_can_be_solved(cli):
    text = cli("generate", "3x5", "--seed", 1, "--to", "hex42").stdout
    assert text.splitlines()[3:6] == ["", "0,0", "4,2"]
    assert mazekit.check(mazekit.read(text.encode())).shortest
    assert cli("solve", "-", "--to", "hex42", stdin=text).stdout == text


def test_info_shows_the_roles_that_were_inferred(cli):
    assert "roles      wall=W,floor=_,start=i,goal=f" in cli("info", "-", stdin="WWWWW\nWi__f\nWWWWW\n").stdout


def test_a_second_run_replaces_a_report_but_no_puzzle(cli):
    assert [cli("generate", "6x6", "--seed", seed, "--count", 2, "-o", "p").returncode for seed in (1, 1, 5)] == [
        0,
        0,
        1,
    ]
    assert [cli("solve", "p", "--report", "p/report.html").returncode for _ in range(2)] == [0, 0]


def test_info(cli):
    shown = cli("info", SAMPLES / "formats/micromouse.maz").stdout
    assert all(
        fact in shown for fact in ("maz (bundled): the content fits (certain)", "16 x 16 cells", "32,2", "loops")
    )


@pytest.mark.parametrize(
    "command", ["", "open", "solve", "convert", "check", "generate", "info", "formats", "new-plugin"]
)
def test_every_help_has_an_example(cli, command):
    assert "Example: mazekit" in cli(*command.split(), "--help").stdout


def test_a_new_plugin_works_at_once(cli, tmp_path):
    cli("new-plugin", "dots")
    plugin = ["--no-plugins", "--plugin", "mazekit-dots/mazekit_dots.py"]
    cli(*plugin, "convert", LESSON, "a.dots")
    assert "dots, 12 x 12, 7 steps" in cli(*plugin, "solve", "a.dots").stderr
    assert "read write  .dots" in cli(*plugin, "formats").stdout
    assert (
        subprocess.run(
            [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path / "mazekit-dots", capture_output=True
        ).returncode
        == 0
    )
    assert cli("new-plugin", "dots").returncode == 1


@pytest.mark.parametrize(
    "code",
    [
        "raise SystemExit(9)",
        "from mazekit import *\n@hookimpl\ndef mazekit_readers(): return [Reader('x', '', lambda head: 1 / 0, print)]",
    ],
)
def test_a_broken_plugin_costs_one_warning(cli, folder, code):
    folder.with_name("bad.py").write_text(code)
    done = cli("--plugin", "bad.py", "solve", "in", "--jobs", 2)
    assert (done.returncode, done.stderr.count("warning:"), done.stderr.count("solved  ")) == (0, 1, 3)


@pytest.mark.parametrize("given", [[SAMPLES / "pixels.png", "-o", "a.png"], [SAMPLES, "-o", "out"]])
def test_an_overlay_takes_no_scale(cli, tmp_path, given):
    done = cli("solve", *given, "--scale", 3)
    assert (done.returncode, os.listdir(tmp_path)) == (2, [])


def test_an_error_row_names_its_file_once(cli, folder):
    (folder / "z.txt").write_text(BROKEN)
    for command in "solve", "check":
        (row,) = (line for line in cli(command, "in").stderr.splitlines() if "z.txt" in line)
        assert (row.count("z.txt"), "line 2, column 3: cannot" in row) == (1, True)


ODD_OPTIONS = """
from mazekit import *
NAMES = "record", "limit", "paths", "class", "two-words"
def solve(maze, on_step=None, **options):
    print(sorted(options.items()))
    return shortest_route(maze)
@hookimpl
def mazekit_solvers(): return [Solver("odd", "", solve, options=tuple(Option(name, int, "[/x]") for name in NAMES))]
"""


def test_a_plugins_option_may_have_any_name_and_its_solver_is_in_the_help(cli, tmp_path):
    (tmp_path / "odd.py").write_text(ODD_OPTIONS)
    options = "--record", 1, "--odd-limit", 2, "--paths", 3, "--class", 4, "--two-words", 5
    done = cli("--plugin", "odd.py", "solve", LESSON, "--solver", "odd", *options)
    assert "[('class', 4), ('limit', 2), ('paths', 3), ('record', 1), ('two-words', 5)]" in done.stdout
    shown = cli("--plugin", "odd.py", "solve", "--help", env={**os.environ, "COLUMNS": "200"}).stdout
    assert (", odd" in shown, "[/x]" in shown, "bool" in shown + cli("--help").stdout) == (True, True, False)


@pytest.fixture
def installed(tmp_path):
    """The environment of a third party's installed plugin, which says when it is loaded."""
    (info := tmp_path / "site/loud-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: loud\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[mazekit]\nloud = loud\n")
    (tmp_path / "site/loud.py").write_text("print('LOADED')")
    return {**os.environ, "PYTHONPATH": str(tmp_path / "site")}


@pytest.mark.parametrize(
    "args",
    [
        ["--version"],
        ["--no-plugins", "solve", "-"],
        ["--no-plugins", "solve", SAMPLES / "pixels.png", "-o", "a.png"],
        ["--no-plugins", "solve", SAMPLES / "round.png"],
        ["--no-plugins", "generate", "3x3", "--to", "hex42"],
    ],
)
def test_no_plugin_is_loaded_unasked(cli, installed, args):
    assert "LOADED" in cli("formats", env=installed).stdout
    done = cli(*args, env=installed, stdin='["S.#", "#.G"]')
    assert (done.returncode, "LOADED" in done.stdout) == (0, False)


def test_typer_is_left_to_expand_wildcards_for_windows(monkeypatch):
    calls = []
    monkeypatch.setattr("typer.Typer.__call__", lambda app, *args, **options: calls.append((args, options.get("args"))))
    command_line._run(command_line._opening(["solve", "*.txt"]))
    assert calls == [((), None)]


def test_squares_can_be_shut_and_opened(cli):
    assert (
        cli("solve", "-", "--wall", "1,2..2,2", "--floor", "3,2", stdin="S.G\n...\n.#.\n").stdout == "S#G\n*#*\n***\n"
    )


def test_a_solver_that_gives_up_does_not_say_that_there_is_no_route(cli):
    done = cli("solve", "-", "--solver", "wall-follower", "--json", stdin="S....\n.....\n..G..\n.....\n.....\n")
    assert (done.returncode, objects(done)[0]["status"], objects(done)[0]["visited"]) == (3, "gave-up", 16)


def test_info_takes_a_folder_in_the_order_of_its_numbers(cli, tmp_path):
    for name in "maze10.txt", "maze2.txt":
        shutil.copy(LESSON, tmp_path / name)
    found = objects(cli("info", ".", "--json"))
    assert [(each["file"], each["start"], each["loops"]) for each in found] == [
        ("maze2.txt", [6, 6], 0),
        ("maze10.txt", [6, 6], 0),
    ]


@pytest.mark.parametrize("kind", ["binary", "solver", "generator"])
def test_each_other_kind_of_new_plugin_passes_its_own_tests(cli, tmp_path, kind):
    cli("new-plugin", "my-own", "--kind", kind)
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path / "mazekit-my-own", capture_output=True)
    assert b"2 passed" in done.stdout
