"""What the colours of a lattice's squares say about its ends: which signs are none, and which tint is a route."""

from dataclasses import replace
from itertools import product

from mazekit import Mask, Maze, Square, count_neighbours, squares_of
from mazekit_picture.answers import sources
from mazekit_picture.colours import same_hue
from mazekit_picture.ends.choice import with_ends
from mazekit_picture.ends.signs import Sign
from mazekit_picture.geometry import Geometry
from mazekit_picture.hints import Hints
from mazekit_picture.lattice.routes import painted_route, passed_by, seen_route, tinted_route, up_to_marks
from mazekit_picture.lattice.sampler import Reading

_FEW_MARKS = 6  # more squares of rare colours than this are a gradient


def ended(bare: Maze, reading: Reading, signs: list[Sign], hints: Hints) -> Maze:
    """Four marked cells with no wall between them are one goal, as in a micromouse contest."""
    assert isinstance(bare.picture, Geometry)
    room = _room(bare.walls, reading.marks)
    spare = [sign for sign in signs if bare.picture.square_at(sign.centre) in room][1:]
    maze = _by_signs_or_route(bare, reading, [sign for sign in signs if sign not in spare], hints)
    if not (maze.start and maze.goals) or hints.ends:
        return maze
    if maze.start in room and maze.direction_guessed:
        return replace(maze, start=maze.goals[0], goals=room)
    return replace(maze, goals=room) if maze.goals[0] in room else maze


def _room(walls: Mask, marks: Mask) -> tuple[Square, ...]:
    for row, col in squares_of(marks[:-2, :-2] & marks[2:, :-2] & marks[:-2, 2:] & marks[2:, 2:]):
        if walls[row : row + 3, col : col + 3].sum() <= 1:  # its post
            return tuple(product((row, row + 2), (col, col + 2)))
    return ()


def _by_signs_or_route(bare: Maze, reading: Reading, signs: list[Sign], hints: Hints) -> Maze:
    """The pixels are surer than the network of where a route stops."""
    if (line := painted_route(reading)) is not None:
        assert isinstance(bare.picture, Geometry)
        is_passed, square_at = passed_by(line, reading), bare.picture.square_at
        signs = [
            each for each in signs if each.is_spelt_out or not (each.is_inside and is_passed[square_at(each.centre)])
        ]
        return with_ends(replace(bare, trail=up_to_marks(line, reading) & ~bare.walls), signs, hints)
    seen = seen_route(reading)
    maze = with_ends(replace(bare, trail=None if seen is None else seen & ~bare.walls), signs, hints)
    is_by_signs = maze.ends_from and "the drawn route" not in sources(maze)
    if is_by_signs or (line := tinted_route(reading)) is None:
        return maze
    return with_ends(replace(bare, trail=line & ~bare.walls), signs, hints)


def without_lookalikes(signs: list[Sign], squares: list[Square], reading: Reading) -> list[Sign]:
    """A square that is one common colour all over holds no sign, nor does a tinted line that runs on both ways.

    If two squares have rare colours, a dot in the hue of either is no end.
    """
    hues = [sign.hue for sign, square in zip(signs, squares, strict=True) if reading.marks[square]]
    tinted = reading.tinted
    is_shaded = reading.marks.sum() > _FEW_MARKS
    is_passed = is_shaded & tinted & (count_neighbours(tinted) > 1)
    is_between_tiles = tinted & ~reading.marks & (count_neighbours(reading.plain & tinted) > 1)
    is_bare = (reading.plain | is_between_tiles) & ~reading.walls

    def is_copy(sign: Sign, square: Square) -> bool:
        has_their_hue = sign.hue is not None and any(same_hue(sign.hue, hue) for hue in hues)
        is_outdone = len(hues) > 1 and not reading.marks[square] and has_their_hue
        return bool(sign.is_inside and (is_outdone or is_passed[square] or (is_bare[square] and sign.kind != "word")))

    return [sign for sign, square in zip(signs, squares, strict=True) if not is_copy(sign, square)]
