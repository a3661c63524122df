"""Picture to Maze.

A clean picture takes the fast path (pixel.py). Any other is decoded (decode.py) and recognised (recognise.py).
"""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from mazekit import Maze, NotAMazeError, Source
from mazekit_picture import pixel, png, pngbands
from mazekit_picture.geometry import BlockPicture, MeshPicture
from mazekit_picture.hints import Hints, Unreadable
from mazekit_picture.original import Original, Pixels, decoding
from mazekit_picture.signatures import kind_of


def read(source: Source, page: int = 1, explain: Path | None = None, **hints: Any) -> Maze:
    original = Original(source.data, page, source.max_size)
    seen: Maze | Unreadable
    try:
        seen = _read(source, original, Hints(**hints))
    except Unreadable as refusal:
        seen = refusal
    if explain:
        from mazekit_picture.explain import save_explanation

        save_explanation(original.pixels(), seen, explain, source.name)
    if isinstance(seen, Unreadable):
        raise seen.error
    return seen


def _read(source: Source, original: Original, hints: Hints) -> Maze:
    pixels = cache(original.pixels)
    indexed, scale = _from_png(source) if kind_of(source.head) == "PNG" and original.page == 1 else (None, 0)
    indexed = indexed or pixel.to_indexed(pixels())
    hints.check((indexed[0] if indexed else pixels()).shape)
    maze, sure = _read_blocks(indexed, scale, original, hints) if indexed else (None, False)
    if not (maze and sure):
        maze = _recognised(pixels(), original, hints, otherwise=maze)
    if isinstance(maze.picture, BlockPicture | MeshPicture):  # a traced maze is read for its ends
        points = hints.start_px, hints.goal_px
        start, goal = (maze.picture.square_at(point, maze.walls) if point else None for point in points)
        maze = maze.with_ends(start, [goal] if goal else [])
    return maze


def _from_png(source: Source) -> tuple[pngbands.Indexed | None, int]:
    """Its colours if they are few, and the scale that our writer noted."""
    with decoding():
        chunks = pngbands.chunks(source.data)
        return pngbands.indexed(source, chunks), png.noted_scale(chunks.get(b"tEXt", []))


def _read_blocks(indexed: pngbands.Indexed, scale: int, original: Original, hints: Hints) -> tuple[Maze | None, bool]:
    """The maze that the pixels are, and whether that is surely what they mean."""
    indices, colours = indexed
    guided = hints.crop or hints.cells or hints.invert is not None
    if not guided and (maze := pixel.read_own(indices, colours, scale)):
        return replace(maze, picture=BlockPicture(original, indices.shape, scale, (0, 0), plain=scale == 1)), True
    found = pixel.read_clean(indices[hints.window], colours, hints.invert)
    if not found or not hints.allows(found.maze.shape):
        return None, False
    origin = hints.window[1].start + found.left, hints.window[0].start + found.top
    plain = found.plain and found.maze.shape == indices.shape
    return replace(found.maze, picture=BlockPicture(original, indices.shape, found.scale, origin, plain)), found.sure


def _recognised(pixels: Pixels, original: Original, hints: Hints, otherwise: Maze | None) -> Maze:
    """A coarser lattice outranks the pixels as they are, and they outrank a tracing."""
    from mazekit_picture.recognise import recognise  # OpenCV

    try:
        maze = recognise(pixels, original, hints)
    except Unreadable as refusal:
        if otherwise and isinstance(refusal.error, NotAMazeError):
            return otherwise
        raise
    return otherwise if otherwise and not isinstance(maze.picture, MeshPicture) else maze
