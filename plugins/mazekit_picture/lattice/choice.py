"""Reads a lattice from each way of seeing the walls, until one is convincing; and keeps the most believed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from mazekit import Mask, Maze, border, count_neighbours, squares_of
from mazekit_picture import trust
from mazekit_picture.answers import sources
from mazekit_picture.arrays import outermost
from mazekit_picture.colours import COLOURFUL
from mazekit_picture.ends.places import tips
from mazekit_picture.ends.signs import Sign
from mazekit_picture.files.original import Original
from mazekit_picture.geometry import MeshPicture
from mazekit_picture.lattice.ends import ended, without_lookalikes
from mazekit_picture.lattice.found import Found
from mazekit_picture.lattice.perfect import hidden_by_marks, settled
from mazekit_picture.lattice.reading import best_reading
from mazekit_picture.lattice.routes import painted_route
from mazekit_picture.lattice.sampler import Reading
from mazekit_picture.masks import filled, grown, in_colour
from mazekit_picture.see import ink
from mazekit_picture.see.eye import Eye
from mazekit_picture.see.inscriptions import inscriptions
from mazekit_picture.see.sight import Sight
from mazekit_picture.see.signs import signs_in

_FINEST = 9  # the least pitch, in pixels, at which the network sees every wall
_BELIEVED, _VOUCHED = 0, -2  # the least belief in an answer; and in one that has the user's cells or tones


def best_lattice(eye: Eye, sight: Sight, original: Original, looks: Iterable[Sight] | None = None) -> Found | None:
    """If no reading is a maze, the likeliest that lies on an exact lattice: so that a drawing is not traced."""
    whole = ink.at_full_size(eye, sight) if sight.pitch < _FINEST else None
    if whole and (found := _read(eye, whole, whole, original)) and found.is_maze:
        return found
    best: Found | None = None
    exact, thin_cells = list[Found](), None
    least = _BELIEVED if eye.hints.invert is None and not eye.hints.cells else _VOUCHED
    for found in filter(None, (_read(eye, look, sight, original) for look in looks or _looks(eye, sight))):
        if found.maze.shape == thin_cells:  # so its blocks are only the dark tints between the walls that were seen
            continue
        if not found.sight.is_by_colour and not found.sight.palette.is_thick:
            thin_cells = found.maze.rows // 2, found.maze.cols // 2
        if found.is_maze and found.belief > least:
            is_confirmed = best is not None and found.confirms(best)
            best = found if best is None or found.rank > best.rank + 0.1 else best  # as the likelier look comes first
            if is_confirmed or best.is_convincing:
                break
        elif found.reading.rigid:
            exact.append(replace(found, is_maze=False))
    is_exact = any(each.sight.negative == sight.negative for each in exact)
    return best or (max(exact, key=lambda each: each.belief) if is_exact else None)


def _looks(eye: Eye, sight: Sight) -> Iterator[Sight]:
    """The ways to see the walls, the likeliest and cheapest first."""
    is_flat, invert = sight.palette.is_flat, eye.hints.invert
    if is_flat and invert is not None and invert != (sight.palette.contrast.sum() > 0):
        yield ink.swapped(sight)
        return
    yield from ink.versions(eye, sight)
    if is_flat and invert is None:
        yield ink.swapped(sight)
    if (again := eye.again(sight)) is not sight:
        yield ink.sharpened(again) if is_flat else again
        may_be_light = invert is None and sight.may_be_negative
        if may_be_light and eye.has_time_for(sight) and not (other := eye.reversed(sight)).is_empty:
            yield from ink.versions(eye, other)


def _read(eye: Eye, look: Sight, first: Sight, original: Original) -> Found | None:
    eye.count_reading(first)
    reading = best_reading(look, eye.hints)
    if not (reading and (found := found_in(eye, look, reading, original))):
        return None
    seen = first.at(first.wall, look.placement.to_picture(reading.centres)).reshape(found.maze.shape)
    return replace(found, at_odds=float(((seen > 0.5) != found.maze.walls).mean()))


def found_in(eye: Eye, sight: Sight, reading: Reading, original: Original) -> Found | None:
    """Its squares as a maze, with their doubts and ends."""
    hints = eye.hints
    picture = MeshPicture(original, eye.picture.shape, sight.placement.to_picture(reading.corners).astype(np.float32))
    outline = reading.corners[tuple(np.array(border(reading.corners.shape)).T)]
    within = replace(sight, body=filled([outline], sight.wall.shape))
    hidden = within.is_hidden(sight.placement.to_picture(reading.centres))
    if reading.has_thin_walls:
        hidden |= hidden_by_marks(reading.walls, reading.marks) & _is_covered(sight, reading)
    doubts = picture.unsettled(reading.doubts | hidden, hints)
    walls, doubts = settled(picture.corrected(reading.walls, hints), doubts, reading.marks)
    is_beside_end = bool(hints.ends) and not sight.at(grown(within.body, sight.pitch / 2), hints.ends).all()
    if walls.all() or (is_beside_end and not trust.is_walled(walls)):  # it has no gap for that end, and so is a part
        return None
    bare, signs = Maze(walls, picture=picture), _signs(eye, within, reading, picture, walls)
    squares = {} if reading.has_thin_walls else {sign: picture.square_at(sign.centre) for sign in signs}
    on_blocks, is_outer = [sign for sign in squares if walls[squares[sign]]], outermost(walls.shape)
    captions = [sign for sign in on_blocks if is_outer[squares[sign]]]  # a score, or a legend
    maze = ended(bare, reading, [replace(each, is_inside=False) if each in captions else each for each in signs], hints)
    is_maze = hints.has_both_ends or _is_maze(maze, sight, reading, signs, is_counted=bool(hints.cells))
    walled_letters = sum(sign.is_inside and sign.is_spelt_out and sign.kind != "word" for sign in on_blocks)
    walled_ends = float(sight.at(sight.wall, hints.ends).sum() + min(2, reading.walled_marks + walled_letters))
    return Found(sight, reading, replace(maze, doubts=squares_of(doubts)), walled_ends, is_maze=is_maze)


def _is_covered(sight: Sight, reading: Reading) -> Mask:
    """Which squares have anything but the floor's colour at their middle."""
    is_drawn = grown(~in_colour(sight.pixels, sight.palette.ground, COLOURFUL), 3)
    return sight.at(is_drawn, sight.placement.to_picture(reading.centres)).reshape(reading.walls.shape)


def _signs(eye: Eye, sight: Sight, reading: Reading, picture: MeshPicture, walls: Mask) -> list[Sign]:
    is_photo = not (reading.rigid or sight.palette.is_flat)  # in which a shadow may give a square a rare colour
    signs = signs_in(sight, None if is_photo else sight.placement.to_view(picture.quads[reading.marks]))
    signs = without_lookalikes(signs, [picture.square_at(sign.centre) for sign in signs], reading)
    told = {sign.meaning for sign in signs if sign.is_spelt_out}
    if reading.rigid and len(told) < 2:
        are_walls_bare = (walls & ~reading.plain).sum() <= 2  # but for the ends, if this is the maze's negative
        written = inscriptions(eye.picture, picture.quads[~reading.plain & (~walls | are_walls_bare)])
        signs += [sign for sign in written if sign.meaning not in told]
    return signs


def _is_maze(maze: Maze, sight: Sight, reading: Reading, signs: list[Sign], is_counted: bool) -> bool:
    """Less is asked of one that has ends or an outer wall, or whose cells the user has counted."""
    walls = maze.walls
    has_named_ends = not maze.direction_guessed and sources(maze) <= {"letters", "words", "icons"}
    is_vouched_for = bool(maze.ends_from) or is_counted or (trust.is_enclosed(walls) and min(walls.shape) > 6)
    is_likely = (has_named_ends and walls[1:-1, 1:-1].any()) or trust.is_maze(walls, is_vouched_for)
    is_sparse = trust.has_few_walls(walls) and not _is_played_in(reading, signs)
    is_something_else = trust.has_gutter(walls) or _is_chart(sight, reading, has_named_ends)
    return bool(is_likely) and not is_sparse and (is_counted or not is_something_else)


def _is_played_in(reading: Reading, signs: list[Sign]) -> bool:
    """Whether a sign or a route lies among its walls; unless those are all one stroke, and so are the route."""
    inner = reading.walls[1:-1, 1:-1]
    has_player = any(sign.is_inside for sign in signs) or painted_route(reading) is not None
    return has_player and not tips(inner & (count_neighbours(inner) > 0))


def _is_chart(sight: Sight, reading: Reading, has_named_ends: bool = False) -> bool:
    """With no outer wall, a crossword is the same upside down, and a seating plan has writing in its dark squares."""
    walls = reading.walls
    is_crossword = walls.mean() > 0.15 and np.array_equal(walls, walls[::-1, ::-1])
    is_lettered = sight.palette.is_flat and reading.plain.mean() < 0.15 and not has_named_ends  # as a gridworld has
    return bool(is_crossword or is_lettered) and not trust.is_walled(walls)
