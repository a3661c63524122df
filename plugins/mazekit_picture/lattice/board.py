"""Reads a board whose squares are known, as from its ruling. It may have no outer wall to say where it ends."""

from dataclasses import replace
from itertools import product
from math import gcd

import numpy as np

from mazekit import Mask, Maze, find_ends, shortest_route
from mazekit_picture import trust
from mazekit_picture.arrays import Points, quads_of, sides
from mazekit_picture.colours import apart
from mazekit_picture.ends.places import tips
from mazekit_picture.files.original import Original
from mazekit_picture.geometry import MeshPicture
from mazekit_picture.lattice.blocks import read_squares, repeats, with_border
from mazekit_picture.lattice.choice import found_in
from mazekit_picture.lattice.found import Found
from mazekit_picture.lattice.mesh import Mesh
from mazekit_picture.lattice.roles import SAME, symbols_of, wall_colour
from mazekit_picture.lattice.sampler import Sampler
from mazekit_picture.masks import filled
from mazekit_picture.see.eye import Eye
from mazekit_picture.see.palette import Palette, commonest
from mazekit_picture.see.sight import DOUBT

_THIN = 0.12  # the share of the lines that may be unlike the rest, as those beside a mark or a label are
_EVEN = 0.85  # of the squares, if a board was cut up where its own squares end
_LIGHT = 170  # levels; a darker floor belongs to a dark theme
_WIDE = 0.55  # with this share of its squares in blocks of 2 x 2, a floor is a field


def read_board(eye: Eye, corners: Points, original: Original, is_last: bool = False) -> Found | None:
    """If it `is_last` of the ways to read the picture, it may have doubts; but then its squares must be plain."""
    hints, look = eye.hints, _look(eye, corners, negative=False)
    symbols, picture = symbols_of(look.grounds), MeshPicture(original, eye.picture.shape, corners.astype(np.float32))
    step = gcd(*(repeats(each) for symbol in symbols for each in (symbol, symbol.T)))
    if step > 1 and len(symbols) > 1 and not (hints.cells or _has_thin_walls(look, symbols)):
        return read_board(eye, corners[::step, ::step], original, is_last)  # as a plot rules through its squares too
    told = (picture.holding(pixels) for pixels in (hints.wall_px if is_last else (), hints.ends + hints.floor_px))
    walls = wall_colour(symbols, look.grounds, look.rims(), *told)
    if walls is None or _has_thin_walls(look, symbols) or (is_last and look.is_even(0.35).mean() < _EVEN):
        return None
    board = _redrawn(look, walls)
    is_light = bool(board.sight.palette.contrast.sum() > 0)
    if hints.invert not in (None, is_light) or not hints.allows(walls.shape):
        return None
    is_sheet = (trust.is_ringed(walls) and not is_last) or any(map(_is_margin, symbols))  # taken for wall, or for floor
    suspects = [walls] if trust.is_enclosed(walls) else [walls, *filter(trust.is_narrow, symbols)]
    if not hints.cells and (is_sheet or any(map(_lies_on_sheet, suspects)) or _may_be_walled(board, walls)):
        return None
    board = _redrawn(_look(eye, corners, negative=True), walls) if is_light else board
    found = found_in(eye, board.sight, read_squares(with_border(board, hints)), original)
    is_sound = found and found.is_maze and found.walled_ends < 2 and (is_last or not found.maze.doubts)
    is_negative = found and is_light and found.belief < -1  # as a floor may be plainer than walls of many shades
    return found if found and is_sound and (hints.cells or (_is_puzzle(found.maze) and not is_negative)) else None


def _is_margin(squares: Mask) -> bool:
    """Whether these lie all round the others and nowhere among them, more deeply than an outer wall."""
    is_all_round = all(side.all() for side in sides(squares))
    return bool(is_all_round and squares[1:-1, 1:-1].any() and not squares[trust.drawn_box(~squares)].any())


def _lies_on_sheet(walls: Mask) -> bool:
    """Whether an outer wall stops short of the ruling: round them all, or round most, as a legend may be ruled."""
    drawn, main = (walls[trust.drawn_box(each)] for each in (walls, trust.main_area(~walls)))
    parts = [drawn, main] if main.size > walls.size / 2 else [drawn]
    return any(part.size < walls.size and min(part.shape) > 4 and trust.is_enclosed(part) for part in parts)


def _has_thin_walls(look: Sampler, symbols: list[Mask]) -> bool:
    """Whether some lines between like squares are drawn and others not: so they are walls, and the squares tints."""
    (rows, cols), (level, upright), pixels = look.cells, look.lines, look.sight.pixels
    levels = look.patches(pixels, level[1:-1], cols, (0.2, 0.3)).mean(axis=2)
    uprights = look.patches(pixels, rows, upright[1:-1], (0.3, 0.2)).mean(axis=3)
    are_odd, are_drawn = [], []
    for squares, (lines, one, other) in product(
        symbols, [(levels, np.s_[1:], np.s_[:-1]), (uprights, np.s_[:, 1:], np.s_[:, :-1])]
    ):
        if (between := squares[one] & squares[other]).any():
            along, blends = lines[between], (look.grounds[one] + look.grounds[other])[between][:, None] / 2
            are_odd += list(apart(along, np.median(along, axis=(0, 1))).min(axis=1) > SAME)  # all along, as no route is
            are_drawn += list(apart(along, blends).min(axis=1) > SAME / 2)  # as a heat map's lines only seem odd
    return min(sum(are_odd), sum(are_drawn)) > _THIN * len(are_odd)


def _is_puzzle(maze: Maze) -> bool:
    """A crossword or a chart may have coloured squares too, but seldom a start and a goal, or a route between two."""
    if not maze.ends_from:
        return trust.is_enclosed(maze.walls) or (maze.trail is not None and bool(tips(maze.trail)))
    return not maze.direction_guessed or shortest_route(find_ends(maze)) is not None


def _look(eye: Eye, corners: Points, negative: bool) -> Sampler:
    periods = corners[1, 1] - corners[0, 0]
    sight = eye.over(corners[0, 0] - 2 * periods, corners[-1, -1] + 2 * periods, 2 * periods.mean(), negative)
    across, down = periods / sight.placement.step
    return Sampler(sight, Mesh(sight.placement.to_view(corners).astype(np.float32), (0, 0), (down, across), rigid=True))


def _redrawn(look: Sampler, walls: Mask) -> Sampler:
    """As if the network had seen just these walls."""
    sight, quads, colours = look.sight, quads_of(look.mesh.nodes), look.grounds
    wall, body = (filled(each, sight.wall.shape) for each in (quads[walls], quads.reshape(-1, 4, 2)))
    ink, ground = commonest(colours[walls]), commonest(colours[~walls])
    palette = Palette(ink, ground, is_thick=True, is_solid=True, is_flat=True, is_drawing=True)
    seen = wall.astype(np.float32)
    exact = replace(sight, wall=seen, body=body, pitch=2 * min(look.mesh.periods), palette=palette, upside_down=0)
    return replace(look, sight=exact)


def _may_be_walled(look: Sampler, walls: Mask) -> bool:
    """Whether the walls' colour lies all along a side, as an unruled outer wall does. Round a field, it may be page."""
    if trust.lacks_one_side(walls):
        return True
    if trust.is_enclosed(walls):
        return False
    rows, cols = (np.arange(-2, len(each) + 1) + 0.5 for each in look.lines)
    is_ink = apart(look.sight.pixels, look.sight.palette.ink) <= 2 * SAME
    shares = look.patches(is_ink.astype(np.float32), rows, cols, 0.3, clamped=False).mean(axis=(2, 3))
    shares /= max(np.median(shares[2:-2, 2:-2][walls]), DOUBT)  # as a textured wall has its colour only in part
    is_field = trust.wide_share(~walls) > _WIDE and look.sight.palette.ground.mean() > _LIGHT
    is_page = is_field and all(side.mean() > DOUBT for side in sides(shares))
    inked = [side for side in sides(shares[1:-1, 1:-1]) if side.mean() > 1 - DOUBT]
    is_title_bar = len(inked) == 1 and inked[0][1:-1].min() < 0.9  # alone, and written on
    return bool(inked) and not (is_page or is_title_bar)
