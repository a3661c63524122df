"""Makes the samples, but for the typed ones, and the pictures in the docs: `python tests/make_samples.py`."""

import io
import random
from pathlib import Path

from PIL import Image, ImageOps

import drawing
import mazekit

ROOT = Path(__file__).parents[1]
SAMPLES, IMAGES = ROOT / "samples", ROOT / "docs" / "images"


def text_samples():
    maze, mouse = mazekit.generate(6, 10, seed=4), mazekit.generate(16, 16, seed=5, braid=0.4).walls.copy()
    mouse[0] = mouse[-1] = True
    contest = mazekit.Maze(mouse, (31, 1), ((15, 15), (15, 17), (17, 15), (17, 17)))
    small = maze.walls.copy()
    small[0] = small[-1] = True
    corners = mazekit.Maze(small, (11, 19), ((1, 1),))
    files = {
        "text.txt": (maze, "text"),
        "formats/matrix.csv": (maze, "matrix"),
        "formats/matrix.json": (maze, "json"),
        "formats/matrix.npy": (maze, "npy"),
        "formats/lineart.txt": (maze, "lineart"),
        "formats/movingai.map": (maze, "movingai"),
        "formats/hex42.txt": (corners, "hex42"),
        "formats/pyamaze.csv": (corners, "pyamaze"),
        "formats/micromouse.txt": (contest, "micromouse"),
        "formats/micromouse.maz": (contest, "maz"),
        "formats/micromouse.num": (contest, "mms"),
    }
    for name, (content, format) in files.items():
        mazekit.write(content, SAMPLES / name, format=format)


def picture_samples():
    Image.fromarray(~mazekit.generate(20, 20, seed=6).walls).save(SAMPLES / "pixels.png")
    mazekit.write(mazekit.generate(8, 12, seed=7), SAMPLES / "blocks.png", scale=12)
    for name in "drawing.svg", "page.pdf":
        mazekit.write(mazekit.generate(12, 12, seed=8), SAMPLES / name)
    small = drawing.square_maze(43, drawing.INKS[:1], plain=True)
    drawing.windowed(small, random.Random(5)).image.save(SAMPLES / "screenshot.png", optimize=True)
    photo = drawing.photographed(drawing.square_maze(41, drawing.INKS[:1], plain=True), 3, (1200, 900))
    photo.image.save(SAMPLES / "photo.jpg", quality=70)
    drawing.round_maze(4).image.convert("L").save(SAMPLES / "round.png", optimize=True)


def doc_images():
    tiles = []
    for name in "photo.jpg", "round.png":
        maze = mazekit.read(SAMPLES / name)
        answer = Image.open(io.BytesIO(mazekit.encode(maze, "overlay", route=mazekit.solve(maze))))
        tiles += [ImageOps.fit(image.convert("RGB"), (360, 360)) for image in (Image.open(SAMPLES / name), answer)]
    strip = Image.new("RGB", (4 * 366 - 6, 360), "white")
    for index, tile in enumerate(tiles):
        strip.paste(tile, (366 * index, 0))
    strip.save(IMAGES / "before-after.jpg", quality=85)
    mazekit.write(mazekit.search(mazekit.generate(7, 16, seed=12), "recursive"), IMAGES / "search.gif")
    mazekit.read(SAMPLES / "screenshot.png", explain=IMAGES / "explain.png")


if __name__ == "__main__":
    text_samples()
    picture_samples()
    doc_images()
