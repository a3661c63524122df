"""The two layers of the canvas: the user's picture, and what was read in it."""

import io
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from mazekit import EndsError, Mask, Maze, find_ends, reachable

_SIDE = 2400  # pixels, at most
_FINEST = 900  # a smaller picture's layer is enlarged, so that its outlines can be fine
_SEEN, _OUTLINE, _REACHED = (204, 121, 167, 170), (170, 68, 153, 255), (86, 180, 233, 120)
_TRACED = (*_SEEN[:3], 70)
_WALL, _FLOOR = (28, 32, 40, 255), (255, 255, 255, 255)


def backdrop(pixels: NDArray[np.uint8]) -> tuple[bytes, str]:
    """In a form that every browser shows, with its media type."""
    image = Image.fromarray(pixels)
    image.thumbnail((_SIDE, _SIDE))
    return (_saved(image, "PNG"), "image/png") if image.getcolors() else (_saved(image, "JPEG"), "image/jpeg")


def reading(maze: Maze) -> bytes:
    """To lay over a picture: its walls, or if it was traced the edge of its floor. A text maze is drawn whole."""
    picture, reached = maze.picture, _cut_off(maze)

    def shape(squares: Mask) -> Image.Image:
        image = Image.fromarray(picture.cover(squares) if picture else squares).convert("L")
        image.thumbnail((_SIDE, _SIDE), Image.Resampling.BOX)
        zoom = max(1, _FINEST // max(image.size)) if picture else 1
        return image.resize((zoom * image.width, zoom * image.height), Image.Resampling.NEAREST)

    is_traced = picture is not None and not picture.lattice
    walls = _edge(shape(~maze.walls)) if is_traced else shape(maze.walls)
    layer = Image.new("RGBA", walls.size, (*_SEEN[:3], 0) if picture else _FLOOR)
    if reached is not None:
        layer.paste(_REACHED, mask=shape(reached))
    elif is_traced:
        layer.paste(_TRACED, mask=shape(~maze.walls))
    layer.paste(_OUTLINE if is_traced else _SEEN if picture else _WALL, mask=walls)
    if picture and not is_traced:
        layer.paste(_OUTLINE, mask=_edge(shape(np.ones(maze.shape, bool))))
    return _saved(layer, "PNG")


def _cut_off(maze: Maze) -> Mask | None:
    """All that the start can reach, if that is no goal."""
    with suppress(EndsError):
        ended = find_ends(maze)
        assert ended.start
        reached = reachable(ended.walls, ended.start)
        return None if any(reached[goal] for goal in ended.goals) else reached
    return None


def _edge(shape: Image.Image) -> Image.Image:
    return ImageChops.subtract(shape, shape.filter(ImageFilter.BoxBlur(max(shape.size) / 900))).point(
        lambda level: 6 * level
    )


def _saved(image: Image.Image, format: str) -> bytes:
    file = io.BytesIO()
    image.save(file, format, quality=90, compress_level=1)
    return file.getvalue()
