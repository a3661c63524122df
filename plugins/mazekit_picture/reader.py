"""Picture to Maze.

A clean picture takes the fast path (clean.py). Any other is read as typed text (typed/) or as a game's
tiles (games/) if it is one of those, and else recognised (recognise.py).
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mazekit import Maze, MazeError, Source
from mazekit_picture import clean
from mazekit_picture.arrays import Pixels
from mazekit_picture.files import png, pngbands
from mazekit_picture.files.faults import decoding
from mazekit_picture.files.original import Original
from mazekit_picture.files.signatures import PAGED, kind_of
from mazekit_picture.geometry import BlockPicture, Geometry, MeshPicture
from mazekit_picture.hints import Hints

if TYPE_CHECKING:
    from mazekit_picture.recognise import Recognition

Explain = Callable[[bytes], None]


def read(source: Source, page: int | None = None, explain: Explain | None = None, **hints: Any) -> Maze:
    attempt = _Attempt(source, Original(source.data, page, source.max_size), Hints(**hints))
    try:
        maze = attempt.maze()
    except MazeError as refusal:
        attempt.explain(refusal, explain)
        raise
    attempt.explain(maze, explain)
    return replace(maze, page=attempt.original) if kind_of(source.head) in PAGED else maze


class _Attempt:
    def __init__(self, source: Source, original: Original, hints: Hints) -> None:
        self.source, self.original, self.hints = source, original, hints
        self.recognition: Recognition | None = None

    @cached_property
    def pixels(self) -> Pixels:
        return self.original.pixels()

    def maze(self) -> Maze:
        is_guided = self.hints.crop or self.hints.cells or self.hints.invert is not None
        if not is_guided and (drawn := self._own_drawing()):
            return drawn
        indexed, scale = self._from_png()
        indexed = indexed or clean.to_indexed(self.pixels)
        self.hints.check((indexed[0] if indexed else self.pixels).shape)
        if indexed and not is_guided and (maze := clean.read_own(*indexed, scale)):
            picture = BlockPicture(self.original, indexed[0].shape, scale, (0, 0), is_plain=scale == 1)
            return _as_told(maze, picture, self.hints)
        found = clean.read_clean(*indexed, self.hints, self.original) if indexed else None
        if found and found.sure:
            return found.maze
        return self._seen(otherwise=found and found.maze)

    def _own_drawing(self) -> Maze | None:
        if kind_of(self.source.head) not in ("SVG", "PDF"):
            return None
        from mazekit_picture.files.drawings import read_drawing  # Pillow

        with decoding():
            drawn = read_drawing(self.source, self.original.number)
        if drawn is None:
            return None
        self.hints.check(self.pixels.shape)
        return _as_told(drawn[0], MeshPicture(self.original, self.pixels.shape, drawn[1]), self.hints)

    def _from_png(self) -> tuple[pngbands.Indexed | None, int]:
        """Its colours if they are few, and the scale that our writer noted."""
        if kind_of(self.source.head) != "PNG" or self.original.number > 1:
            return None, 0
        with decoding():
            chunks = pngbands.chunks(self.source.data)
            return pngbands.indexed(self.source, chunks), png.noted_scale(chunks.get(b"tEXt", []))

    def _seen(self, otherwise: Maze | None) -> Maze:
        """By the stages that need OpenCV."""
        from mazekit_picture.games.reading import read_game
        from mazekit_picture.see.direction import directed
        from mazekit_picture.typed.reading import Typed

        given = self.pixels, self.hints, self.original
        maze = Typed(*given).maze() or read_game(*given) or self._recognised(otherwise)
        return maze if maze is otherwise else directed(maze, self.pixels)

    def _recognised(self, otherwise: Maze | None) -> Maze:
        """A coarser lattice outranks the pixels as they are, and they outrank a tracing."""
        from mazekit_picture.recognise import Recognition
        from mazekit_picture.see.eye import Eye

        self.recognition = Recognition(Eye(self.pixels, self.hints), self.original)
        try:
            maze = self.recognition.maze()
        except MazeError:
            if otherwise:
                return otherwise
            raise
        assert maze.picture
        is_coarser = maze.picture.lattice and (otherwise is None or 2 * maze.walls.size < otherwise.walls.size)
        return otherwise if otherwise and not is_coarser else maze

    def explain(self, outcome: Maze | MazeError, deliver: Explain | None) -> None:
        if deliver:
            from mazekit_picture.explain import explanation

            deliver(explanation(self.pixels, outcome, self.recognition.sight if self.recognition else None))


def _as_told(maze: Maze, picture: Geometry, hints: Hints) -> Maze:
    """A maze that mazekit drew has exact ends, which only the user's own replace."""
    walls = picture.corrected(maze.walls, hints)
    start, goal = (picture.floor_at(pixel, walls) if pixel else None for pixel in (hints.start_px, hints.goal_px))
    source = "marks" if maze.start or maze.goals else "gaps"
    drawn = Maze(walls, None if start else maze.start, () if goal else maze.goals, maze.trail, picture=picture)
    drawn = replace(drawn, ends_from=source, direction_guessed=source == "gaps")
    return drawn.with_given_ends(start, [goal] if goal else [])
