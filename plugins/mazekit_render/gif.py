"""The search as an animated GIF. It is written a frame at a time, and each holds only what changed."""

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import GifImagePlugin, Image, ImageDraw

from mazekit import Maze, Solution
from mazekit_render.palette import RGB, Role
from mazekit_render.playback import frames, steps_of
from mazekit_render.scene import Layout, Roles, boldness, check_drawable

_SIDE, _MARGIN = 640, 20  # pixels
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
    ends, shown = _ends(solution.maze, layout), None
    for frame in frames(solution, _FRAMES):
        pixels = np.pad(layout.enlarged(frame.grid), _MARGIN)
        np.copyto(pixels, ends, where=ends > 0)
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


def _ends(maze: Maze, layout: Layout) -> Roles:
    """A round start and square goals, to lay over every frame."""
    image = Image.new("L", (layout.size[0] + 2 * _MARGIN, layout.size[1] + 2 * _MARGIN))
    pen, radius = ImageDraw.Draw(image), max(3, 0.4 * np.diff(layout.xs).max() * boldness(maze))
    for squares, shape, role in (maze.goals, pen.rectangle, Role.GOAL), ([maze.start], pen.ellipse, Role.START):
        for square in filter(None, squares):
            x, y = layout.centres([square])[0] + _MARGIN - 0.5
            shape([x - radius, y - radius, x + radius, y + radius], int(role))
    return np.asarray(image)


def _image(pixels: Roles) -> Image.Image:
    image = Image.fromarray(pixels)
    image.putpalette([value for colour in (*RGB.values(), (0, 0, 0)) for value in colour])
    return image
