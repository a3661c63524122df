"""Picture to Maze.

A clean picture takes the fast path (pixel.py). Any other is decoded (decode.py) and recognised (recognise.py).
"""

from dataclasses import replace
from pathlib import Path

from mazekit import Maze, Source
from mazekit_picture import pixel, png, pngbands
from mazekit_picture.geometry import BlockPicture, MeshPicture
from mazekit_picture.hints import Hints, Unreadable
from mazekit_picture.original import Original, decoding
from mazekit_picture.signatures import kind_of


def read(source: Source, page: int = 1, explain: Path | None = None, **hints: object) -> Maze:
    original = Original(source.data, page, source.max_size)
    seen: Maze | Unreadable
    try:
        seen = _read(source, original, Hints(**hints))  # type: ignore[arg-type]
    except Unreadable as refusal:
        seen = refusal
    if explain:
        from mazekit_picture.explain import save_explanation

        save_explanation(original.pixels(), seen, explain, source.name)
    if isinstance(seen, Unreadable):
        raise seen.error
    return seen


def _read(source: Source, original: Original, hints: Hints) -> Maze:
    indexed, scale, pixels = None, 0, None
    if kind_of(source.head) == "PNG" and original.page == 1:
        with decoding():
            chunks = pngbands.chunks(source.data)
            indexed, scale = pngbands.indexed(source, chunks), png.noted_scale(chunks.get(b"tEXt", []))
    if indexed is None:
        pixels = original.pixels()
        indexed = pixel.to_indexed(pixels)
    shape = indexed[0].shape if indexed else pixels.shape  # type: ignore[union-attr]
    hints.check(shape)
    maze = _read_blocks(indexed, scale, original, hints) if indexed else None
    if maze is None:
        from mazekit_picture.recognise import recognise  # OpenCV

        del indexed
        maze = recognise(original.pixels() if pixels is None else pixels, original, hints)
    if isinstance(maze.picture, BlockPicture | MeshPicture):  # a traced maze is read for its ends
        points = hints.start_px, hints.goal_px
        start, goal = (maze.picture.square_at(point, maze.walls) if point else None for point in points)
        maze = maze.with_ends(start, [goal] if goal else [])
    return maze


def _read_blocks(indexed: pngbands.Indexed, scale: int, original: Original, hints: Hints) -> Maze | None:
    indices, colours = indexed
    guided = hints.crop or hints.cells or hints.invert is not None
    if not guided and (maze := pixel.read_own(indices, colours, scale)):
        return replace(maze, picture=BlockPicture(original, indices.shape, scale, (0, 0), plain=scale == 1))
    found = pixel.read_clean(indices[hints.window], colours, hints.invert)
    if not found or not hints.allows(found.maze.shape):
        return None
    origin = hints.window[1].start + found.left, hints.window[0].start + found.top
    plain = found.plain and found.maze.shape == indices.shape
    return replace(found.maze, picture=BlockPicture(original, indices.shape, found.scale, origin, plain))
