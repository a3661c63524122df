"""The search as an animated GIF. It is written a frame at a time, and each holds only what changed."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from mazekit import Solution, Square
from mazekit_render.palette import RGB
from mazekit_render.playback import frames, steps_of
from mazekit_render.raster import drawn
from mazekit_render.scene import Layout, Roles, check_drawable

_SIDE = 640  # pixels
_FRAMES = 240
_PLAYING, _PAUSES, _ENDING = 13_000, 4_000, 2_500  # milliseconds, at most
_SLOWEST, _LONGEST_PAUSE = 200, 1_200
_UNCHANGED = len(RGB)  # a transparent colour


def render(solutions: Sequence[Solution]) -> bytes:
    (solution,) = solutions
    check_drawable(solution.maze, "an animation")
    return b"".join(_parts(solution)) + b";"


def _parts(solution: Solution) -> Iterator[bytes]:
    layout = Layout.within(solution.maze, _SIDE)
    tick = min(_SLOWEST, _PLAYING // min(len(steps_of(solution)) + 1, _FRAMES))
    pause = min(_LONGEST_PAUSE, _PAUSES // max(len(solution.routes), 1))
    shown = None
    for frame in frames(solution, _FRAMES):
        pixels = np.asarray(drawn(solution.maze, layout, frame.grid, _corners(frame.path)))
        duration = tick if not frame.pause else pause if frame.status else _ENDING
        if shown is None:
            yield from GifImagePlugin.getheader(_image(pixels), info={"loop": 0, "optimize": False})[0]
        changed = np.ones(pixels.shape, bool) if shown is None else pixels != shown
        patch = _image(np.where(changed, pixels, np.uint8(_UNCHANGED)))
        box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
        yield from GifImagePlugin.getdata(
            patch.crop(box), box[:2], duration=duration, transparency=_UNCHANGED, disposal=1
        )
        shown = pixels


def _corners(path: list[Square]) -> NDArray[np.int64]:
    squares = np.fromiter(chain.from_iterable(path), np.int64).reshape(-1, 2)
    is_straight = np.zeros(len(squares), bool)
    is_straight[1:-1] = ~np.diff(squares, 2, axis=0).any(axis=1)
    return squares[~is_straight]


def _image(pixels: Roles) -> Image.Image:
    image = Image.fromarray(pixels)
    image.putpalette([value for colour in (*RGB.values(), (0, 0, 0)) for value in colour])
    return image
