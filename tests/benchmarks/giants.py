"""mazekit beside its peers: PNG in, shortest route, PNG out. Needs the `bench` extra.

python tests/benchmarks/giants.py [SIDE ...]
"""

import re
import sys
import tempfile
from pathlib import Path

from measure import MAZEKIT, measure, python

PEERS = "pyastar2d", "scipy", "tcod"
# Saved by Pillow in black and white, so that we get no help from our own writer.
MAKE = """
import sys, mazekit
from PIL import Image
cells = int(sys.argv[1]) // 2
maze = mazekit.generate(cells, cells, seed=1, braid=float(sys.argv[2]))
Image.fromarray(~maze.walls).save(sys.argv[3], compress_level=1)
"""


def compare(side, braid, folder):
    maze, answer = folder / "maze.png", folder / "answer.png"
    python(MAKE, side, braid, maze)
    ours = measure(MAZEKIT, "solve", maze, "-o", answer)
    steps = int(re.search(r"([\d,]+) steps", ours.output)[1].replace(",", ""))
    script, repeats = Path(__file__).with_name("peers.py"), 3 if side < 5000 else 1
    theirs = [measure(sys.executable, script, peer, maze, answer, repeats=repeats) for peer in PEERS]
    if any(int(run.output) != steps for run in theirs):
        sys.exit(f"the lengths differ: {steps} against {[run.output for run in theirs]}")
    per_square = max(0, ours.mib - 80) * 2**20 / side**2
    ratio = min(theirs).seconds / ours.seconds
    return [f"{side} {'braided' if braid else 'perfect'}", ours, *theirs, f"{ratio:.1f}x", f"{per_square:.1f}"]


if __name__ == "__main__":
    print("| maze | mazekit |", " | ".join(PEERS), "| lead | bytes a square over 80 MiB |\n" + "|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for side in map(int, sys.argv[1:] or (101, 2001, 10001, 15001)):
            for braid in 0, 1:
                print("|", " | ".join(map(str, compare(side, braid, Path(folder)))), "|", flush=True)
