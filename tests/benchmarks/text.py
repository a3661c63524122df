"""Large text, and files that are mostly padding: `python tests/benchmarks/text.py [SIDE]`."""

import sys
import tempfile
from pathlib import Path

from measure import MAZEKIT, measure, python

SAMPLES = Path(__file__).parents[2] / "samples"
MAKE = """
import sys, mazekit
maze = mazekit.generate(int(sys.argv[1]) // 2, int(sys.argv[1]) // 2, seed=1)
if "rooms" in sys.argv[5]:
    walls = maze.walls.copy()
    walls[2:-1:8, 2:-1:8] = False
    maze = mazekit.Maze(walls, maze.start, maze.goals)
open(sys.argv[2], "wb").write(mazekit.Legend(*sys.argv[3]).encode(maze, sys.argv[4]))
"""
SPELLINGS = [
    ("`text`", "#.SG", ""),
    ("`text` with rooms", "#.SG", ""),
    ("`W` and `_`", "W_if", ""),
    ("A matrix with commas", "1023", ","),
]


def cases(folder, side):
    maze, answer = folder / "maze", folder / "answer.txt"
    small = measure(MAZEKIT, "solve", SAMPLES / "text.txt", "-o", answer)
    yield "A small maze", small, ""
    for name, symbols, between in SPELLINGS:
        python(MAKE, side, maze, symbols, between, name)
        run = measure(MAZEKIT, "solve", maze, "-o", answer, repeats=2)
        yield f"{name}, {side} squares a side", run, f"{(run.mib - small.mib) * 2**20 / side**2:.1f}"
    rows = (SAMPLES / "formats/matrix.csv").read_text().splitlines()
    maze.write_text("".join(row + "," * (16383 - row.count(",")) + "\n" for row in rows))
    yield "A small CSV, padded with commas to 16,384 columns", measure(MAZEKIT, "solve", maze, "-o", answer), ""
    maze.write_text((SAMPLES / "formats/matrix.json").read_text() + "\n" * 250_000)
    yield "A small JSON, then 250,000 newlines", measure(MAZEKIT, "solve", maze, "-o", answer), ""


if __name__ == "__main__":
    print("| file | time / peak memory | bytes a square |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for case in cases(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 8001):
            print("|", " | ".join(map(str, case)), "|", flush=True)
