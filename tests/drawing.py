"""Seeded pictures of mazes, drawn in many styles and spoilt in many ways, each with its true answer."""

import io
import math
import random
from dataclasses import dataclass, field, replace
from itertools import pairwise

import cv2
import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont

import mazekit

FINE = 3  # everything is drawn this much larger and then shrunk, which anti-aliases it
INKS = [  # wall, floor
    *[("black", "white")] * 5,
    ("#333333", "#f4f1e8"),
    ("white", "#1e1e1e"),
    ("#1a237e", "white"),
    ("#6a1b9a", "#fffde7"),
    ("#ffe082", "#102040"),
    ("#888888", "white"),
]


@dataclass
class Drawing:
    image: Image.Image
    route: np.ndarray  # (x, y) points of the true route
    corridor: float
    maze: mazekit.Maze | None = None  # with its ends; None if it has no square lattice
    notes: list = field(default_factory=list)
    format: str = "PNG"
    quality: int = 90
    floor: str = "white"

    @property
    def data(self):
        file = io.BytesIO()
        self.image.save(file, self.format, quality=self.quality, compress_level=1)
        return file.getvalue()


def square_maze(seed, inks=INKS, plain=False):
    """Thin walls or blocks, at any scale, with gaps or marks for ends, and perhaps a route already drawn."""
    rng = random.Random(seed)
    rows = rng.choice([4, 6, 9, 12, 16, 20, 30])
    maze = mazekit.generate(rows, max(4, round(rows * rng.uniform(0.6, 1.5))), seed=seed, braid=rng.choice([0, 0, 0.5]))
    walls, marked = maze.walls.copy(), rng.random() < 0.3
    walls[0] = walls[-1] = True
    if marked:
        ends = (1, 1), (rng.randrange(maze.rows // 2 | 1, maze.rows, 2), rng.randrange(3, maze.cols, 2))
    else:
        ends = (0, rng.randrange(1, maze.cols, 2)), rng.choice([(maze.rows - 1, 3), (maze.rows - 2, maze.cols - 1)])
        walls[ends[0]] = walls[ends[1]] = False
    maze = mazekit.Maze(walls, ends[0], ends[1:])
    pitch = rng.uniform(14 if plain else 9, min(70, 900 / rows))
    share = rng.choice([0.5, 0.5, 0.06, 0.1, 0.15, 0.25, 0.35])
    width, margin = max(1.2, share * pitch), rng.choice([0, 0.4, 1, 2.5]) * pitch if not plain else 2 * pitch
    ys, xs = (margin + np.arange(side + 1) // 2 * pitch + np.arange(side + 1) % 2 * width for side in maze.shape)
    wall, floor = rng.choice(inks)
    image = Image.new("RGB", (round(FINE * (xs[-1] + margin)), round(FINE * (ys[-1] + margin))), floor)
    pen = ImageDraw.Draw(image)
    for row, col in np.argwhere(walls):
        left, top, right, bottom = (round(FINE * at) for at in (xs[col], ys[row], xs[col + 1], ys[row + 1]))
        pen.rectangle([left, top, right - 1, bottom - 1], wall)
    squares = mazekit.solve(maze).squares
    route = np.column_stack([(xs[:-1] + xs[1:])[squares[:, 1]], (ys[:-1] + ys[1:])[squares[:, 0]]]) / 2
    notes = [f"{maze.shape} pitch {pitch:.1f} wall {width:.1f} margin {margin:.0f} {wall} on {floor}"]
    if not plain and rng.random() < 0.2:
        pen.line((FINE * route).ravel().tolist(), "#ff9800", max(FINE, round(FINE * (pitch - width) / 4)))
        notes.append("trail")
    if marked:
        for point, colour in zip(route[[0, -1]], ["#10b020", "#f01010"], strict=True):
            pen.circle((FINE * point).tolist(), FINE * (pitch - width) * 0.38, colour)
        notes.append("marks")
    return Drawing(image.reduce(FINE), route - 0.5, pitch - width, maze, notes, floor=floor)


def round_maze(seed):
    """Rings of cells round a central room, with one gap."""
    rng = random.Random(seed)
    rings, step = rng.randint(4, 9), rng.uniform(18, 34)
    counts = [1, 8]
    for ring in range(2, rings + 1):
        counts.append(counts[-1] * (2 if 2 * math.pi * (ring + 0.4) / counts[-1] > 2.1 else 1))
    middle = (rings + 2.6) * step

    def at(radius, turn):
        return middle + (radius + 0.4) * step * math.cos(2 * math.pi * turn), middle + (radius + 0.4) * step * math.sin(
            2 * math.pi * turn
        )

    centres, sides = {(0, 0): (middle, middle)}, []
    for ring in range(1, rings + 1):
        for index in range(count := counts[ring]):
            cell, turns = (ring, index), np.linspace(index, index + 1, 9) / count
            centres[cell] = at(ring + 0.5, turns[4])
            sides.append((cell, (ring - 1, index * counts[ring - 1] // count), [at(ring, turn) for turn in turns]))
            sides.append(
                (cell, (ring, (index - 1) % count), [at(radius, turns[0]) for radius in np.linspace(ring, ring + 1, 3)])
            )
            if ring == rings:
                sides.append((cell, None, [at(ring + 1, turn) for turn in turns]))
    return _carved(rng, centres, sides, (rings, counts[-1] * 3 // 4), (0, 0), step, "round")


def hex_maze(seed):
    """Hexagonal cells, with a gap at the top and one at the bottom."""
    rng = random.Random(seed)
    rows, cols, radius = rng.randint(6, 14), rng.randint(7, 16), rng.uniform(12, 22)
    centres = {
        (row, col): ((3 + 1.5 * col) * radius, (2 + row + col % 2 / 2) * radius * math.sqrt(3))
        for row in range(rows)
        for col in range(cols)
    }
    by_place, sides = (
        {(round(x / radius / 1.5), round(y / radius / 0.866)): cell for cell, (x, y) in centres.items()},
        [],
    )
    for cell, (x, y) in centres.items():
        corners = [
            np.array([x + radius * math.cos(k * math.pi / 3), y + radius * math.sin(k * math.pi / 3)])
            for k in range(1, 8)
        ]
        for one, other in pairwise(corners):
            beyond = one + other - (x, y)
            neighbour = by_place.get((round(beyond[0] / radius / 1.5), round(beyond[1] / radius / 0.866)))
            if neighbour is None or cell < neighbour:
                sides.append((cell, neighbour, [tuple(one), tuple((one + other) / 2), tuple(other)]))
    return _carved(rng, centres, sides, (0, 2), (rows - 1, (cols - 3) | 1), radius * 1.6, "hex")


def _carved(rng, centres, sides, first, last, corridor, note):
    """Carve a perfect maze through cells of any shape. An end that has an outer side gets a gap there."""
    doors = {cell: [] for cell in centres}
    for index, (one, other, _) in enumerate(sides):
        if other is not None:
            doors[one].append((other, index))
            doors[other].append((one, index))
    came, stack = {first: None}, [first]
    while stack:
        if stack[-1] != last and (ways := [door for door in doors[stack[-1]] if door[0] not in came]):
            cell, index = rng.choice(ways)
            came[cell] = stack[-1], index
            stack.append(cell)
        else:
            stack.pop()
    outer = [[index for index, side in enumerate(sides) if side[:2] == (cell, None)] for cell in (first, last)]
    gaps = [
        pick(found, key=lambda index: sides[index][2][1][1])
        for pick, found in zip((min, max), outer, strict=True)
        if found
    ]
    opened = {way[1] for way in came.values() if way} | set(gaps)
    door = [line[len(line) // 2] for _, _, line in sides]
    route, cell = [door[index] for index in gaps[1:]] + [centres[last]], last
    while came[cell]:
        cell, index = came[cell]
        route += [door[index], centres[cell]]
    extent = np.max([point for _, _, line in sides for point in line], axis=0) + 1.2 * corridor
    image, width = Image.new("RGB", tuple((FINE * extent).astype(int)), "white"), rng.choice([2, 3, 4])
    pen = ImageDraw.Draw(image)
    for line in (FINE * np.array(line) for index, (_, _, line) in enumerate(sides) if index not in opened):
        pen.line(line.ravel().tolist(), "black", FINE * width, joint="curve")
        for end in line[[0, -1]]:
            pen.circle(end.tolist(), FINE * width / 2 - 0.5, "black")
    return Drawing(image.reduce(FINE), np.array([*route, door[gaps[0]]][::-1]), corridor, notes=[note])


def captioned(drawing, rng):
    floor = ImageColor.getrgb(drawing.floor)
    pad = round(drawing.corridor * 1.5) + 40
    image = Image.new("RGB", (drawing.image.width + 2 * pad, drawing.image.height + 2 * pad), floor)
    image.paste(drawing.image, (pad, pad))
    pen, ink = ImageDraw.Draw(image), "black" if sum(floor) > 380 else "white"
    pen.text((pad, 6), f"Puzzle {rng.randrange(99)}: find the way", ink, ImageFont.load_default(22))
    pen.text((pad, image.height - 22), "Solution on page 40", ink, ImageFont.load_default(12))
    if rng.random() < 0.4:
        pen.rectangle([1, 1, image.width - 2, image.height - 2], outline=ink, width=2)
    return replace(drawing, image=image, route=drawing.route + pad)


def windowed(drawing, rng):
    drawing = captioned(drawing, rng)
    image = Image.new("RGB", (drawing.image.width + 60, drawing.image.height + 80), rng.choice(["#3c3f41", "#2d6a9f"]))
    pen = ImageDraw.Draw(image)
    pen.rectangle([30, 22, image.width - 31, 50], "#dddddd")
    pen.text((38, 30), "maze.png - Viewer", "black")
    image.paste(drawing.image, (30, 50))
    return replace(drawing, image=image, route=drawing.route + np.array([30, 50]))


def watermarked(drawing, rng):
    layer = Image.new("RGBA", drawing.image.size)
    font = ImageFont.load_default(drawing.image.width / 6)
    ImageDraw.Draw(layer).text(np.array(layer.size) / 2, "SAMPLE", (128, 128, 128, 36), font, anchor="mm")
    return replace(drawing, image=Image.alpha_composite(drawing.image.convert("RGBA"), layer.rotate(20)).convert("RGB"))


def blurred(drawing, rng):
    return replace(drawing, image=drawing.image.filter(ImageFilter.GaussianBlur(rng.uniform(0.4, 0.9))))


def rescaled(drawing, rng):
    zoom = rng.uniform(0.8, 1.7)
    size = round(drawing.image.width * zoom), round(drawing.image.height * zoom)
    image = drawing.image.resize(size, rng.choice([Image.Resampling.BILINEAR, Image.Resampling.LANCZOS]))
    return replace(drawing, image=image, route=drawing.route * zoom, corridor=drawing.corridor * zoom)


def compressed(drawing, rng):
    return replace(drawing, format="JPEG", quality=rng.randint(45, 90))


def spoilt(drawing, seed):
    rng = random.Random(seed)
    for choices in (
        [None, captioned, windowed],
        [None, None, watermarked],
        [None, blurred, rescaled],
        [None, compressed],
    ):
        if spoil := rng.choice(choices):
            drawing = spoil(drawing, rng)
            drawing.notes.append(spoil.__name__)
    return drawing


def photographed(drawing, seed, size=(1600, 1200)):
    """On a curved page, on a table, from an angle, in uneven and coloured light."""
    rng, noise = random.Random(seed), np.random.default_rng(seed)
    drawing = captioned(drawing, rng)
    page, (width, height) = np.asarray(drawing.image), drawing.image.size
    zoom, turn = 0.72 * min(size[0] / width, size[1] / height), math.radians(rng.uniform(-18, 18))
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    rotation = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
    placed = ((corners - (width / 2, height / 2)) * noise.uniform(0.88, 1.12, (4, 2)) * zoom) @ rotation + np.array(
        size
    ) / 2
    view, bulge = cv2.getPerspectiveTransform(corners, np.float32(placed)), rng.uniform(-0.02, 0.02) * height

    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    page = cv2.remap(page, x, y - bulge * np.sin(np.pi * x / width), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    route = drawing.route + np.outer(bulge * np.sin(np.pi * drawing.route[:, 0] / width), [0, 1])
    grain = cv2.resize(noise.normal(1, 0.1, (90, 8)).astype(np.float32), size, interpolation=cv2.INTER_CUBIC)
    table = (grain[..., None] * np.float32([150, 105, 65])).clip(0, 255).astype(np.uint8)
    scene = cv2.warpPerspective(page, view, size, table, borderMode=cv2.BORDER_TRANSPARENT)
    light = cv2.resize(noise.uniform(0.55, 1, (3, 4)).astype(np.float32), size, interpolation=cv2.INTER_CUBIC)
    scene = (
        (scene * 0.85 + 22).astype(np.float32)
        * light[..., None]
        * np.float32([1, rng.uniform(0.88, 1), rng.uniform(0.7, 1)])
    )
    scene = cv2.GaussianBlur(scene, (0, 0), rng.uniform(0.6, 1.2) * size[0] / 1600) + 4 * noise.standard_normal(
        scene.shape, np.float32
    )
    image, route = Image.fromarray(scene.clip(0, 255).astype(np.uint8)), cv2.perspectiveTransform(route[None], view)[0]
    return Drawing(image, route, drawing.corridor * zoom, drawing.maze, [*drawing.notes, "photo"], "JPEG", 80)


def not_a_maze(seed):
    rng, image = random.Random(seed), Image.new("RGB", (600, 500), "white")
    pen, kind = ImageDraw.Draw(image), NOT_MAZES[seed % len(NOT_MAZES)]
    size, count = rng.randint(12, 40), rng.randint(8, 11)
    boxes = {
        (r, c): [40 + c * size, 30 + r * size, 39 + (c + 1) * size, 29 + (r + 1) * size]
        for r in range(count)
        for c in range(count)
    }
    if kind in ("chart", "bars", "page"):
        pen.rectangle([40, 30, 560, 460], outline="black", width=2)
    for (row, col), box in boxes.items():
        if (kind == "chessboard" and (row + col) % 2) or (kind == "crossword" and rng.random() < 0.18):
            pen.rectangle(box, "black")
        elif kind in ("table", "crossword"):
            pen.rectangle(np.add(box, [0, 0, 1, 1]).tolist(), outline="black")
        elif kind == "bars" and not row:
            pen.rectangle([60 + 44 * col, rng.randint(60, 400), 84 + 44 * col, 460], "black")
        elif kind == "page" and not col:
            words = " ".join("".join(rng.choices("etaoinshrdlu", k=rng.randint(2, 7))) for _ in range(9))
            pen.text((55, 45 + 36 * row), words[:40], "black", ImageFont.load_default(22))
        elif kind == "chart" and not col and row < 3:
            pen.line([(40 + 20 * step, 245 + rng.randint(-190, 190)) for step in range(27)], "black", 2)
        elif kind == "logo" and not col:
            pen.circle(
                (rng.randint(100, 500), rng.randint(100, 400)),
                rng.randint(20, 90),
                rng.choice(["black", None]),
                "black",
                6,
            )
    if kind == "code":
        modules = np.random.default_rng(seed).random((29, 29)) < 0.5
        image.paste(Image.fromarray(modules).resize((29 * (size // 3),) * 2), (50, 50))
    if kind == "clouds":
        image = Image.fromarray(np.random.default_rng(seed).integers(0, 255, (size, size, 3), np.uint8)).resize(
            image.size
        )
    return Drawing(image, np.zeros((2, 2)), 1, notes=[kind])


NOT_MAZES = "chessboard", "table", "crossword", "bars", "chart", "page", "logo", "code", "clouds"


def verdict(drawing):
    """`right`, `rough` (traced, though it has a lattice), `refused`, or what is wrong."""
    try:
        maze = mazekit.read(drawing.data)
        if maze.doubts:
            return "refused"
        if drawing.maze and maze.picture.lattice and not np.array_equal(maze.walls, drawing.maze.walls):
            return f"other walls, {maze.shape}"
        route = mazekit.solve(maze)
    except mazekit.PluginError:
        raise
    except mazekit.MazeError:
        return "refused"
    if route is None:
        return "no route"
    if drawing.maze and maze.picture.lattice:
        return "right" if mazekit.find_ends(maze) == drawing.maze else f"other ends, {maze.start} {maze.goals}"
    found, true = (along(line) for line in (maze.picture.polyline(route), drawing.route))
    is_true = share_astray(found, true, drawing.corridor) <= 0.05
    length, best = (np.linalg.norm(np.diff(line, axis=0), axis=1).sum() for line in (found, true))
    is_as_long = 0.75 * best < length < 1.05 * best  # a smooth line cuts corners, but one through a wall cuts far more
    if not (is_true or (drawing.maze and mazekit.loops(drawing.maze) and is_as_long)):
        return "another route"
    return "rough" if drawing.maze else "right"


def share_astray(points, others, near):
    """Of either, that are not this near any of the other."""
    apart = np.linalg.norm(points[:, None] - others, axis=2)
    return max((apart.min(axis=axis) > near).mean() for axis in (0, 1))


def along(line):
    lengths = np.r_[0, np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum()]
    return np.column_stack([np.interp(np.linspace(0, lengths[-1], 1500), lengths, axis) for axis in line.T])


KINDS = {
    "digital": lambda seed: spoilt(square_maze(seed), seed),
    "photo": lambda seed: photographed(square_maze(seed, INKS[:1] + INKS[5:6] + INKS[7:8], plain=True), seed),
    "round": lambda seed: spoilt(round_maze(seed), seed),
    "hex": lambda seed: spoilt(hex_maze(seed), seed),
    "traced photo": lambda seed: photographed((round_maze, hex_maze)[seed % 2](seed), seed),
}
