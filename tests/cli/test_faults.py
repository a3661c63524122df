"""Limits, and what goes wrong in the world outside."""

import io
import json
import os
import signal
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image

from mazes import SAMPLES

resource = pytest.importorskip("resource", reason="these are faults of a POSIX system")

MAZE = (SAMPLES / "text.txt").read_text()
PLUGIN = """
import os, time
from mazekit import *
def read(source):
    {}
@hookimpl
def mazekit_readers(): return [Reader("x", "", lambda head: Fit.CERTAIN * (head.data == b"!"), read)]
"""


def limited(kind, most):
    return lambda: resource.setrlimit(kind, (most, most))


def huge_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 900_000, 900_000, 1, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + struct.pack(">I", 13) + header + struct.pack(">I", zlib.crc32(header))


def huge_bmp():
    file = io.BytesIO()
    Image.new("RGB", (2, 2)).save(file, "BMP")
    return file.getvalue()[:18] + struct.pack("<ii", 90_000, 90_000) + file.getvalue()[26:]


HUGE = {
    "header": (b"900000 900000\nxxx\n*-$\nxxxE\n", "900000 900000"),
    "movingai": (b"type octile\nheight 900000\nwidth 900000\nmap\n...\n", "--max-size"),
    "long row": (b"#." * 100_000 + b"\n" + b"#\n" * 100_000, "--max-size"),
    "far cell": (b'  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(900000, 900000)",0,0,0,1', "--max-size"),
    "png": (huge_png(), "--max-size"),
    "bmp": (huge_bmp(), "--max-size"),
    "svg": (b'<svg xmlns="http://www.w3.org/2000/svg" width="900000" height="900000"/>', "--max-size"),
    "deep svg": (b'<svg viewBox="0 0 9 9">' + b"<g>" * 50_000 + b"</g>" * 50_000 + b"</svg>", "nested"),
    "pdf": (
        b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 900000 900000]>>endobj\ntrailer<</Root 1 0 R>>",
        "--max-size",
    ),
    "npy": (
        b"\x93NUMPY\x01\x00\x46\x00" + b"{'descr': '|u1', 'fortran_order': False, 'shape': (900000, 900000)}".ljust(70),
        "--max-size",
    ),
    "json": (b"[" * 500_000, "nested"),
}


@pytest.mark.parametrize("name", HUGE)
def test_past_a_limit_the_refusal_needs_no_memory(cli, tmp_path, name):
    (tmp_path / "huge").write_bytes(HUGE[name][0])
    done = cli("solve", "huge", preexec_fn=limited(resource.RLIMIT_AS, 2 << 30))
    assert done.returncode == 1
    assert HUGE[name][1] in done.stderr


def test_one_option_moves_the_limit(cli):
    assert [cli("solve", "-", "--max-size", size, stdin=MAZE).returncode for size in (10, 30)] == [1, 0]


def test_odd_things_in_a_folder_are_skipped(cli, tmp_path):
    os.mkfifo(tmp_path / "fifo")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "self").symlink_to("self")
    with (tmp_path / "video.mp4").open("wb") as video:
        video.write(b"\0\0\0\x18ftypmp42")
        video.truncate(5 << 30)
    (tmp_path / os.fsdecode(b"a b\xff\x1b[2J.txt")).write_text(MAZE)
    done = cli(
        "solve",
        ".",
        "-o",
        "out",
        env={**os.environ, "LANG": "C", "LC_ALL": "C"},
        preexec_fn=limited(resource.RLIMIT_AS, 2 << 30),
    )
    assert done.returncode == 0
    assert "1 solved, 4 skipped" in done.stderr
    assert r"a b\udcff\x1b[2J.txt" in done.stderr


def test_a_full_disk_leaves_the_old_output_whole(cli, tmp_path):
    (tmp_path / "out.txt").write_text("old")
    done = cli("solve", "-", "-o", "out.txt", stdin=MAZE, preexec_fn=limited(resource.RLIMIT_FSIZE, 50))
    assert (done.returncode, os.listdir(tmp_path), (tmp_path / "out.txt").read_text()) == (1, ["out.txt"], "old")
    assert "cannot write out.txt" in done.stderr


def test_unwritable_places(cli):
    assert "cannot write" in cli("solve", "-", "-o", "missing/out.txt", stdin=MAZE).stderr
    if os.path.exists("/dev/full"):
        with open("/dev/full", "w") as full:
            assert cli("solve", "-", stdin=MAZE, stdout=full).returncode == 1


@pytest.mark.parametrize("args", [["generate", "300x300"], ["solve", SAMPLES, "--json"], ["formats"], ["--help"]])
def test_a_closed_pipe_is_quiet(cli, args):
    reading, writing = os.pipe()
    os.close(reading)
    done = cli(*args, stdout=writing)
    assert (done.returncode, done.stderr) == (141, "")


def test_a_file_that_kills_its_worker_is_one_error(cli, tmp_path):
    (tmp_path / "killer.py").write_text(PLUGIN.format("os._exit(1)"))
    (tmp_path / "in").mkdir()
    for index in range(200):
        (tmp_path / f"in/{index:03}").write_text("!" if index in (7, 150) else MAZE)
    done = cli("--plugin", "killer.py", "solve", "in", "--jobs", 2, "--json")
    statuses = [json.loads(line)["status"] for line in done.stdout.splitlines()]
    assert statuses == ["error" if index in (7, 150) else "solved" for index in range(200)]


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_stops_the_workers_at_once_and_leaves_only_whole_files(tmp_path, jobs, name):
    number = getattr(signal, name)
    (tmp_path / "slow.py").write_text(PLUGIN.format("time.sleep(600)"))
    (tmp_path / "in").mkdir()
    for name, text in ("a.txt", MAZE), ("b.txt", "!"), ("c.txt", "!"):
        (tmp_path / "in" / name).write_text(text)
    command = [sys.executable, "-m", "mazekit", "--plugin", "slow.py", "solve", "in", "-o", "out", "--jobs", jobs]
    interruptible = {"start_new_session": True, "preexec_fn": lambda: signal.signal(number, signal.SIG_DFL)}
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, **interruptible) as child:
        assert "a.txt" in child.stderr.readline()  # rows stream
        (os.killpg if name == "SIGINT" else os.kill)(child.pid, number)
        try:
            assert "Traceback" not in child.communicate(timeout=60)[1]  # which a living worker would keep open
        finally:
            child.kill()
    assert (child.returncode, os.listdir(tmp_path / "out")) == (128 + number, ["a.txt"])


def test_a_signal_in_the_middle_of_a_write_leaves_no_draft(cli, tmp_path):
    code = "import os, shutil\nshutil.copymode = lambda *_: os.kill(os.getpid(), 15)"
    (tmp_path / "stop.py").write_text(code + PLUGIN.format("pass"))
    done = cli("--plugin", "stop.py", "solve", "-", "-o", "out.txt", stdin=MAZE)
    assert (done.returncode, os.listdir(tmp_path)) == (143, ["stop.py"])


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_writing_to_standard_output_by_name_keeps_a_log(cli, tmp_path, name):
    (tmp_path / "log").write_text("earlier\n")
    with (tmp_path / "log").open("a") as log:
        cli("solve", "-", "-o", name, stdin="S.G\n", stdout=log)
    assert (tmp_path / "log").read_text() == "earlier\nS*G\n"


def test_explain_spares_an_input_that_came_by_standard_input(tmp_path):
    (tmp_path / "a.png").write_bytes(data := (SAMPLES / "blocks.png").read_bytes())
    with (tmp_path / "a.png").open("rb") as file:
        command = [sys.executable, "-m", "mazekit", "solve", "-", "--explain", "a.png", "--force"]
        done = subprocess.run(command, stdin=file, cwd=tmp_path, capture_output=True)
    assert (done.returncode, (tmp_path / "a.png").read_bytes()) == (1, data)


def test_the_recursive_solver_says_that_memory_ran_out(cli, tmp_path):
    (tmp_path / "room.txt").write_text("S" + ("." * 2999 + "\n.") * 2999 + "." * 2998 + "G\n")
    single = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    done = cli(
        "solve", "room.txt", "--solver", "recursive", env=single, preexec_fn=limited(resource.RLIMIT_AS, 700 << 20)
    )
    assert (done.returncode, "memory ran out" in done.stderr) == (1, True)
