"""--explain: what was recognised, drawn over the user's picture."""

import io
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from mazekit import EndsError, Maze, Route, WriteError, find_ends, same_file, save
from mazekit_picture.hints import Unreadable
from mazekit_picture.original import Pixels

_WALL, _OUTLINE, _START, _GOAL, _DOUBT = (0, 114, 178), (204, 121, 167), (0, 158, 115), (213, 94, 0), (255, 0, 0)
_SIDE = 900  # a smaller picture is enlarged to about this


def save_explanation(pixels: Pixels, seen: Maze | Unreadable, target: Path, source: str) -> None:
    if same_file(target, source or "/dev/stdin"):
        raise WriteError(f"will not write over {target}, which is the input")
    if target.suffix.lower() != ".png":
        raise WriteError("--explain draws a PNG, so give it a name that ends in .png")
    maze = seen.nearest if isinstance(seen, Unreadable) else seen
    zoom = max(1, _SIDE // max(pixels.shape[:2]))
    image = Image.fromarray(pixels // 2 + 127)
    if maze:
        _draw_walls(image, maze)
    image = image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST)
    pen, unit = ImageDraw.Draw(image), max(image.size) / 90
    for (x, y), colour, label in _pins(seen):
        centre = (x + 0.5) * zoom, (y + 0.5) * zoom
        pen.circle(centre, unit, fill=colour if label else None, outline=colour, width=round(unit / 4))
        pen.text(centre, label, "white", ImageFont.load_default(1.4 * unit), anchor="mm")
    file = io.BytesIO()
    _captioned(image, _caption(seen), unit).save(file, "PNG", compress_level=3)
    save(file.getvalue(), target)


def _draw_walls(image: Image.Image, maze: Maze) -> None:
    assert maze.picture
    whole = Image.fromarray(maze.picture.cover(np.ones(maze.shape, bool))).convert("L")
    if maze.picture.lattice:
        image.paste(_WALL, mask=Image.fromarray(maze.picture.cover(maze.walls).view(np.uint8) * 200))
    else:  # what a traced maze knows is its corridors
        image.paste(_WALL, mask=whole.point(lambda value: value // 4))
    if maze.picture.corridor > 2:
        image.paste(_OUTLINE, mask=whole.filter(ImageFilter.FIND_EDGES))


def _pins(seen: Maze | Unreadable) -> list[tuple[list[float], tuple[int, int, int], str]]:
    if isinstance(seen, Unreadable):
        return [(spot, _DOUBT, "") for spot in ([] if seen.spots is None else seen.spots.tolist())]
    with suppress(EndsError):
        seen = find_ends(seen)
    assert seen.picture
    ends = [(seen.start, _START, "S"), *((goal, _GOAL, "G") for goal in seen.goals)]
    return [(seen.picture.polyline(Route(end, ""))[0].tolist(), colour, label) for end, colour, label in ends if end]


def _caption(seen: Maze | Unreadable) -> str:
    if isinstance(seen, Unreadable):
        return seen.error.message.split(";")[0]
    assert seen.picture
    return f"{seen.rows} x {seen.cols} squares; " + (
        "walls in blue" if seen.picture.lattice else "traced corridors in blue"
    )


def _captioned(image: Image.Image, caption: str, unit: float) -> Image.Image:
    page = Image.new("RGB", (image.width, image.height + round(3 * unit) + 1), "white")
    page.paste(image)
    font = ImageFont.load_default(1.7 * unit)
    ImageDraw.Draw(page).text((unit, image.height + 1.5 * unit), caption, "black", font, anchor="lm")
    return page
