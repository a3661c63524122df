"""Limits, and what goes wrong in the world outside."""

import io
import json
import os
import resource
import signal
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image

from mazes import SAMPLES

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


@pytest.mark.parametrize(
    "args",
    [
        ["solve", "in/a.txt", "-o", "in/a.txt"],
        ["convert", "in/a.txt", "link.txt"],
        ["solve", "in", "-o", "in"],
        ["solve", "in/a.txt", "-o", "in/"],
        ["solve", "in", "-o", "in/sub"],
        ["solve", "in", "-o", "in/c.pdf"],
        ["solve", "in", "--report", "in/a.txt"],
        ["convert", "in/b.png", "--explain", "in/b.png"],
    ],
)
def test_no_input_is_written_over(cli, tmp_path, args):
    (tmp_path / "in/sub").mkdir(parents=True)
    inputs = {"in/a.txt": MAZE.encode(), "in/sub/a.txt": b"S.G\n", "in/b.png": (SAMPLES / "blocks.png").read_bytes()}
    inputs["in/c.pdf"] = (SAMPLES / "page.pdf").read_bytes()
    for name, data in inputs.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "link.txt").symlink_to("in/a.txt")
    done = cli(*args)
    assert done.returncode == 1
    assert "will not write over" in done.stderr
    assert {name: (tmp_path / name).read_bytes() for name in inputs} == inputs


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


def test_a_closed_pipe_is_quiet(cli):
    reading, writing = os.pipe()
    os.close(reading)
    assert cli("generate", "300x300", stdout=writing).stderr == ""


def test_a_file_that_kills_its_worker_is_one_error(cli, tmp_path):
    (tmp_path / "killer.py").write_text(PLUGIN.format("os._exit(1)"))
    (tmp_path / "in").mkdir()
    for index in range(200):
        (tmp_path / f"in/{index:03}").write_text("!" if index in (7, 150) else MAZE)
    done = cli("--plugin", "killer.py", "solve", "in", "--jobs", 2, "--json")
    statuses = [json.loads(line)["status"] for line in done.stdout.splitlines()]
    assert statuses == ["error" if index in (7, 150) else "solved" for index in range(200)]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_stops_at_once_and_leaves_only_whole_files(tmp_path, jobs):
    (tmp_path / "slow.py").write_text(PLUGIN.format("time.sleep(600)"))
    (tmp_path / "in").mkdir()
    for name, text in ("a.txt", MAZE), ("b.txt", "!"), ("c.txt", "!"):
        (tmp_path / "in" / name).write_text(text)
    command = [sys.executable, "-m", "mazekit", "--plugin", "slow.py", "solve", "in", "-o", "out", "--jobs", jobs]
    interruptible = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, **interruptible) as child:
        assert "a.txt" in child.stderr.readline()  # rows stream
        os.killpg(child.pid, signal.SIGINT)
        assert "Traceback" not in child.communicate(timeout=60)[1]
    assert (child.returncode, os.listdir(tmp_path / "out")) == (130, ["a.txt"])
