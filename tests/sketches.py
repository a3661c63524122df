"""One small maze, drawn in the ways that the picture tests need. It shares no code or font with the training."""

import io
from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import mazekit
from mazekit_picture.placement import Placement
from mazekit_picture.see.palette import palette
from mazekit_picture.see.sight import Sight

MAZE = mazekit.generate(8, 10, seed=3)
PITCH, MARGIN = 24, 30


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def read(image, **options):
    return mazekit.find_ends(mazekit.read(image if isinstance(image, bytes) else saved(image), **options))


def direction(image, **options):
    maze = read(image, **options)
    return maze.start, maze.direction_guessed


def blocks(scale=1, maze=MAZE):
    return Image.fromarray(~maze.walls).resize((maze.cols * scale, maze.rows * scale)).convert("RGB")


def at(row, col, margin=MARGIN, pitch=PITCH):
    return margin + col * pitch // 2, margin + row * pitch // 2


def lines(walls=MAZE.walls, colours=("black",), mode="RGB", page="white", margin=MARGIN, pitch=PITCH, width=3):
    image = Image.new(mode, at(len(walls) - 1, walls.shape[1] - 1, 2 * margin + 1, pitch), page)
    for row, col in np.argwhere(walls).tolist():
        if (row + col) % 2:
            ends = at(row - row % 2, col - col % 2, margin, pitch), at(row + row % 2, col + col % 2, margin, pitch)
            ImageDraw.Draw(image).line(ends, colours[col * len(colours) // walls.shape[1]], width)
    return image


def closed(maze=MAZE):
    walls = maze.walls.copy()
    walls[0] = walls[-1] = True
    return walls


def write(image, place, text, size=16, colour="black"):
    ImageDraw.Draw(image).text(place, text, colour, ImageFont.load_default(size), anchor="mm")


def arrow(image, tail, tip):
    pen, way = ImageDraw.Draw(image), np.subtract(tip, tail) / np.linalg.norm(np.subtract(tip, tail))
    neck = tip - 11 * way
    pen.line([tail, tuple(neck)], "black", 3)
    pen.polygon([tip, tuple(neck + 7 * way[::-1] * (1, -1)), tuple(neck - 7 * way[::-1] * (1, -1))], "black")


def tiles(grid, colours, side=16, margin=0, page="white"):
    """Each value of a grid as a square of its colour, resampled as a screenshot is, so that it is not clean."""
    image = Image.new("RGB", (side * grid.shape[1] + 2 * margin, side * len(grid) + 2 * margin), page)
    for (row, col), value in np.ndenumerate(grid.astype(int)):
        left, top = margin + side * col, margin + side * row
        ImageDraw.Draw(image).rectangle([left, top, left + side - 1, top + side - 1], colours[value])
    return image.resize((round(image.width * 1.13), round(image.height * 1.13)), Image.Resampling.BILINEAR)


def inked(image):
    """The chance of wall that a flawless network would give a drawing in black."""
    return (np.asarray(image).max(axis=2) < 100).astype(np.float32)


def seen(image, wall=None, margin=MARGIN - 2, pitch=PITCH, **maps):
    """What a network might have seen, with any faults that a test gives it."""
    pixels, wall = np.asarray(image), inked(image) if wall is None else wall
    body = np.pad(np.ones(np.subtract(wall.shape, 2 * margin), bool), margin)
    route, *signs = (maps.get(name, np.zeros_like(wall)) for name in ("route", "mark", "word", "arrow"))
    inside, signs = body.astype(np.float32), np.dstack(signs)
    view = pixels, pixels, Placement((0, 0), (1, 1)), (0, 0, *image.size)
    return Sight(*view, wall, inside, route, signs, body, pitch, palette(pixels, wall, body))


def photographed(sight):
    """As if no colour in it were exact."""
    return replace(sight, palette=replace(sight.palette, is_flat=False, is_drawing=False))


def around(square, across=10, down=None):
    """The pixels near a square's middle, as slices."""
    (x, y), down = at(*square), across if down is None else down
    return np.s_[y - down : y + down + 1, x - across : x + across + 1]


def patch(image, window, chance=1):
    chances = np.zeros(image.size[::-1], np.float32)
    chances[window] = chance
    return chances


def on_route(maze):
    """An opening in a level wall, half way along the route."""
    squares = [(row, col) for row, col in mazekit.solve(maze).squares.tolist()[1:-1] if row % 2 == 0]
    return squares[len(squares) // 2]
