"""A level as a maze, whose ends are its two sprites."""

from dataclasses import replace

import cv2
import numpy as np

from mazekit import Mask, Maze, Square, gaps, squares_of
from mazekit_picture import trust
from mazekit_picture.arrays import Grid, Points
from mazekit_picture.colours import COLOURFUL, apart, hue_of
from mazekit_picture.ends.choice import with_ends
from mazekit_picture.ends.signs import Meaning, Sign
from mazekit_picture.files.original import Original
from mazekit_picture.games.level import level_in
from mazekit_picture.games.tiling import GRAIN, tiling_in
from mazekit_picture.geometry import MeshPicture
from mazekit_picture.hints import Hints
from mazekit_picture.see.gist import read_sign
from mazekit_picture.see.inscriptions import read_inscription
from mazekit_picture.see.palette import commonest

_PLAIN = 0.8  # with this share of it in one colour, a sprite is a mark, whose colour may mean something


def read_game(pixels: Grid, hints: Hints, original: Original) -> Maze | None:
    """None if the picture is no game, or has too few sprites: its ends may then be words beside the board."""
    rows, cols = hints.window
    tiling = tiling_in(pixels[rows, cols]) if hints.invert is None else None
    if not (tiling and (level := level_in(tiling)) and hints.allows(level.walls.shape)):
        return None
    picture = MeshPicture(original, pixels.shape, level.corners + np.array([cols.start, rows.start], np.float32))
    squares, quads = squares_of(level.sprites), picture.quads
    are_ends_given = hints.has_both_ends and not (level.walls & picture.holding(hints.ends)).any()
    if len(squares) < 2 and not are_ends_given:
        return None
    signs = {each: _sign(pixels, quads[each], level.tiles[each], level.drawn[each]) for each in squares}
    maze = _ended(Maze(picture.corrected(level.walls, hints), picture=picture), signs, hints)
    doubts = squares_of(picture.unsettled(level.doubts, hints))
    return replace(maze, doubts=tuple(each for each in doubts if each not in (maze.start, *maze.goals)))


def _ended(bare: Maze, signs: dict[Square, Sign], hints: Hints) -> Maze:
    """Among more than two sprites, any may be an item or a foe; so only words and two doors count."""
    doors = gaps(bare.walls) if trust.is_enclosed(bare.walls) else []
    told = [sign for square, sign in signs.items() if len(signs) <= 2 or sign.is_spelt_out or [square] in doors]
    if len(told) < 2 and len(doors) != 2 and not hints.has_both_ends:
        return replace(bare, ends_doubt=f"the picture shows {len(signs)} sprites")
    return with_ends(bare, told, hints)


def _sign(pixels: Grid, quad: Points, tile: Grid, drawn: Mask) -> Sign:
    grain, (left, top, width, height) = (quad[2] - quad[0]) / GRAIN, cv2.boundingRect(drawn.view(np.uint8))
    corner, size = quad[0] + 0.5 + grain * (left, top), grain * (width, height)
    meaning, heading, liveliness = read_sign(pixels, (*corner, *size))
    meaning, colour = meaning or read_inscription(pixels, corner, size), commonest(tile[drawn])
    is_plain = (apart(tile[drawn], colour) < 2 * COLOURFUL).mean() > _PLAIN
    sign = Sign("icon", quad.mean(axis=0), size, meaning=meaning, heading=heading, liveliness=liveliness)
    is_mark = is_plain and meaning not in (Meaning.TRAVELLER, Meaning.PRIZE)
    return replace(sign, kind="mark", hue=hue_of(colour)) if is_mark else sign
