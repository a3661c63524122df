"""Start-up, text, folders, pictures and animation: `python tests/benchmarks/everyday.py`."""

import sys
import tempfile
from pathlib import Path

from measure import MAZEKIT, measure, python

SAMPLES = Path(__file__).parents[2] / "samples"
EMPTY = "import numpy, pluggy, typer\ndef main(): pass\ntyper.run(main)"
PHOTO = """
import sys, drawing
maze = drawing.square_maze(2, drawing.INKS[:1], plain=True) if sys.argv[1] == "square" else drawing.round_maze(1)
open(sys.argv[2], "wb").write(drawing.photographed(maze, 1, (4000, 3000)).data)
"""
REFUSED = """
import sys, numpy, cv2
noise = cv2.GaussianBlur(numpy.random.default_rng(1).random((750, 1000)), (0, 0), 1.5)
cv2.imwrite(sys.argv[1], (cv2.resize(noise, (4000, 3000)) > 0.5) * numpy.uint8(255))
"""
ANSWERS = """
import json, sys, mazekit
with open(sys.argv[2], "w") as file:
    for seed in range(int(sys.argv[1])):
        maze = mazekit.generate(10, 10, seed=seed)
        print(json.dumps({"maze": mazekit.encode(maze).decode(), "answer": mazekit.solve(maze).moves}), file=file)
"""


def cases(folder):
    def generated(size, name, *options):
        measure(MAZEKIT, "generate", size, "--seed", 1, "-o", folder / name, *options, repeats=1)
        return folder / name

    def solve(*args, repeats=3):
        return measure(MAZEKIT, "solve", *args, repeats=repeats)

    yield "An empty typer command that imports NumPy and pluggy", measure(sys.executable, "-c", EMPTY, repeats=15)
    yield "A small text maze", solve(SAMPLES / "assignment.txt", repeats=15)
    yield "A screenshot, with its overlay", solve(SAMPLES / "screenshot.png", "-o", folder / "answer.png")
    for kind in "square", "round":
        python(PHOTO, kind, folder / "photo.jpg")
        yield (
            f"A 12-megapixel photo of a {kind} maze, with its overlay",
            solve(folder / "photo.jpg", "-o", folder / "answer.png"),
        )
    python(REFUSED, folder / "photo.jpg")
    yield (
        "A 12-megapixel picture of a very fine pattern, refused",
        measure(MAZEKIT, "solve", folder / "photo.jpg", status=1),
    )
    yield (
        "A GIF of 200 x 200 cells",
        solve(generated("200x200", "maze.txt"), "--solver", "recursive", "-o", folder / "search.gif"),
    )
    many = generated("20x20", "many", "--count", 1000)
    for jobs in 1, 2:
        yield f"1,000 text files, --jobs {jobs}", solve(many, "--jobs", jobs, repeats=2)
    yield "A report on them", solve(many, "--report", folder / "report.html", repeats=1)
    for count in 10_000, 40_000:
        python(ANSWERS, count, folder / "answers.jsonl")
        graded = measure(MAZEKIT, "check", "--answers", folder / "answers.jsonl", "--json", repeats=1)
        yield f"{count:,} answers, each with its own maze of 10 x 10 cells", graded
    (folder / "room.txt").write_text("S" + ("." * 315 + "\n.") * 315 + "." * 314 + "G\n")
    yield "--all in an open 316 x 316 room", solve(folder / "room.txt", "--all", "-o", folder / "routes.txt")
    for name in "backtracker", "wilson", "prim", "kruskal", "division":
        made = measure(MAZEKIT, "generate", "1000x1000", "--algorithm", name, "-o", folder / "made.png", repeats=1)
        yield f"1000 x 1000 cells by {name}", made


if __name__ == "__main__":
    print("| job | time / peak memory |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for job, run in cases(Path(folder)):
            print(f"| {job} | {run} |", flush=True)
