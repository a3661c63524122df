"""Which rows and columns belong to the maze, when the outline that was seen is a cell out."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from PIL import Image, ImageDraw

import drawing
import mazekit
from mazekit_picture.hints import Hints
from mazekit_picture.lattice.extent import block_extent, thin_extent
from mazekit_picture.lattice.mesh import Mesh
from mazekit_picture.lattice.sampler import Sampler
from sketches import MAZE, PITCH, closed, inked, lines, seen

PAD, SIDE = 3, 12
WHITE, BLACK, GREY = 255, 0, 235
WALLED, FIELD = closed(mazekit.generate(6, 6, seed=5)), mazekit.generate(7, 7, seed=5).walls[1:-1, 1:-1]


def overrun(extent, image, period, width, wall=None, outline=(0, 0, 0, 0), sureness=0.6, edges=None, unseen=0):
    """The rows too many at the top, bottom, left and right. The network's `outline` has so many too, half seen."""
    rows, cols = (side // period for side in image.size[::-1])
    top, bottom, left, right = np.subtract(PAD, outline) * period
    body = np.zeros(image.size[::-1], bool)
    body[top : rows * period - bottom, left : cols * period - right] = True
    inside = np.where(body, np.float32(sureness), 0)
    inside[PAD * period : (rows - PAD) * period, PAD * period : (cols - PAD - unseen) * period] = 1
    sight = replace(seen(image, wall, PAD * period, period), body=body, inside=inside)
    if edges:
        sight = replace(sight, edges=tuple(int(edge * period) for edge in edges))
    nodes = np.dstack(np.meshgrid(np.arange(-2, cols + 3), np.arange(-2, rows + 3))) * period - 0.5
    part = extent(Sampler(sight, Mesh(nodes.astype(np.float32), (width, width), (period, period), rigid=True)))
    if part is None:
        return None
    (left, top), (right, bottom) = np.round(part.nodes[[0, -1], [0, -1]] / period).astype(int).tolist()
    return PAD - top, bottom - rows + PAD, PAD - left, right - cols + PAD


def thin(walls, unlined=None, **options):
    """`walls` fill the margin too. The network takes the `unlined` edges for walls as well."""
    wall = None if unlined is None else inked(lines(walls | unlined, margin=0))
    return overrun(thin_extent, lines(walls, margin=0), PITCH, 0.12, wall, **options)


def blocks(greys, page=WHITE, wall=None, cells=None, **options):
    greys = np.where(greys, BLACK, WHITE) if greys.dtype == bool else greys
    greys = greys if len(greys) > len(FIELD) else np.pad(greys, PAD, constant_values=page)
    image = Image.fromarray(greys.astype(np.uint8).repeat(SIDE, 0).repeat(SIDE, 1)).convert("RGB")
    return overrun(partial(block_extent, hints=Hints(cells=cells)), image, SIDE, 0, wall, **options)


RIGHT = 0, 0, 0, 0
UNCOUNTED = partial(block_extent, hints=Hints())
OUTLINES = pytest.mark.parametrize("outline", [RIGHT, (1, 1, 1, 1), (-1, 0, 0, -1)], ids=["right", "wide", "short"])


def paged(walls=MAZE.walls):
    return np.pad(walls, 2 * PAD)


def framed():
    return np.pad(np.pad(np.pad(MAZE.walls, 1), 1, constant_values=True), 2 * PAD - 2)


@OUTLINES
def test_thin_walls_end_at_their_outer_wall(outline):
    assert thin(paged(), outline=outline) == RIGHT


def test_a_closed_frame_is_no_outer_wall():
    assert thin(framed(), outline=(1, 1, 1, 1), sureness=0.4) == RIGHT


def test_nor_is_the_edge_of_a_card():
    assert thin(paged(), framed(), outline=(1, 1, 1, 1), sureness=1) == RIGHT


def test_nor_is_one_axis_of_a_plot():
    walls = paged()
    walls[:, -5] = True
    assert thin(walls, outline=(0, 0, 0, 1), sureness=0.7) == RIGHT


def test_a_corridor_along_a_whole_side_is_no_margin():
    walls = MAZE.walls.copy()
    walls[1:-1, -2], walls[2:-1, -3], walls[1, -3] = False, True, False
    assert thin(paged(walls)) == RIGHT


def test_nor_is_one_whose_outer_wall_the_network_missed():
    walls = closed()
    walls[1:-1, -2], walls[2:-1, -3], walls[1, -3] = False, True, False
    image = lines(paged(walls), margin=0)
    wall = inked(image)
    wall[:, (PAD + 9) * PITCH + 3 :] = 0
    assert overrun(thin_extent, image, PITCH, 0.12, wall, outline=(0, 0, 0, -1), unseen=1) == RIGHT


def test_nor_is_one_whose_outer_wall_falls_off_the_picture():
    walls = MAZE.walls.copy()
    walls[1:-1, -2:], walls[2:-1, -3], walls[1, -3] = False, True, False
    assert thin(paged(walls), edges=(0, 0, 13, 14)) == RIGHT


def test_cells_beyond_the_pictures_edge_are_left_out():
    assert thin(paged(), edges=(0, 0, 12, 14)) == (0, 0, 0, -1)


@OUTLINES
@pytest.mark.parametrize("page", [WHITE, GREY, BLACK, 40], ids=["the floor's", "grey", "the walls'", "nearly that"])
def test_blocks_end_at_their_outer_wall_whatever_the_pages_colour(outline, page):
    assert blocks(WALLED, page, outline=outline) == RIGHT


@pytest.mark.parametrize("outline", [RIGHT, (1, 1, 1, 1), (-1, 0, -1, 0)], ids=["right", "wide", "short"])
def test_a_field_ends_where_its_blocks_do(outline):
    assert blocks(FIELD, GREY, outline=outline) == RIGHT


def test_a_title_bar_that_is_nearly_the_floors_colour_is_left_out():
    greys = np.pad(np.where(FIELD, BLACK, WHITE), PAD, constant_values=150)
    greys[PAD - 1, PAD:-PAD] = 246
    assert blocks(greys, outline=(1, 0, 0, 0)) == RIGHT


def test_a_bare_row_belongs_to_a_field_whose_floor_ends_with_it():
    field = FIELD.copy()
    field[0] = False
    assert blocks(field, GREY, outline=(-1, 0, 0, 0)) == RIGHT


def test_or_whose_frame_does():
    field = FIELD.copy()
    field[0] = False
    image = Image.fromarray(~np.pad(field, PAD).repeat(SIDE, 0).repeat(SIDE, 1)).convert("RGB")
    wall = inked(image)
    ImageDraw.Draw(image).rectangle([PAD * SIDE - 1] * 2 + [(PAD + len(field)) * SIDE] * 2, outline="grey")
    assert overrun(UNCOUNTED, image, SIDE, 0, wall, outline=(1, 0, 0, 0), sureness=0.7) == RIGHT


def test_dark_strips_beside_a_field_are_no_outer_wall():
    greys = np.pad(np.where(FIELD, BLACK, WHITE), PAD, constant_values=BLACK)
    assert blocks(greys, edges=(PAD, PAD - 0.4, PAD + len(FIELD), PAD + len(FIELD) + 0.4)) == RIGHT


def test_a_maze_whose_wing_runs_on_beyond_the_search_has_no_extent():
    walls = np.pad(WALLED, 8)
    walls[11:16, 2:] = np.indices((5, 27)).sum(axis=0) % 2 == 0
    image = Image.fromarray(~walls.repeat(SIDE, 0).repeat(SIDE, 1)).convert("RGB")
    sight = seen(image, None, 8 * SIDE, SIDE)
    sight.body[11 * SIDE : 16 * SIDE, 2 * SIDE :] = True
    nodes = np.dstack(np.meshgrid(np.arange(30), np.arange(30))).astype(np.float32) * SIDE - 0.5
    whole = Sampler(replace(sight, inside=sight.body.astype(np.float32)), Mesh(nodes, (0, 0), (SIDE, SIDE), rigid=True))
    assert block_extent(whole, Hints()) is None


def test_a_margin_of_one_cell_to_the_pictures_edge_is_no_corridor():
    assert thin(paged(), outline=(0, 0, 0, 1), sureness=0.85, edges=(0, 0, 14, 14)) == RIGHT


def test_a_small_maze_loses_its_margin_too():
    assert thin(paged(mazekit.generate(3, 3, seed=1).walls), outline=(1, 0, 0, 1), sureness=0.4) == RIGHT


@pytest.mark.parametrize(
    "seed",
    [40131, 40149, 40081, 80055],
    ids=["a narrow margin", "a corridor at the edge", "one in a small maze", "one that is no plot's margin"],
)
def test_a_whole_picture_keeps_its_own_rows(seed):
    assert drawing.verdict(drawing.KINDS["digital"](seed)) == "right"


def test_nor_is_one_that_a_windows_frame_closes_at_one_end():
    walls = paged()
    walls[-5] = walls[:, -5] = True
    assert thin(walls, outline=(0, 1, 0, 1), sureness=0.95, edges=(0, 0, 14, 12)) == RIGHT


def test_a_part_of_a_maze_has_no_extent():
    walls = paged(closed())
    wall = inked(lines(walls, margin=0))
    wall[:, : 7 * PITCH] = 0
    assert overrun(thin_extent, lines(walls, margin=0), PITCH, 0.12, wall, outline=(0, 0, -4, 0)) is None


def test_a_count_of_cells_chooses_the_rows_that_come_next_best():
    assert blocks(FIELD, cells=(13, 13)) == RIGHT
    assert blocks(FIELD, page=BLACK, cells=(13, 13)) == RIGHT
    assert blocks(FIELD, page=BLACK, cells=(7, 7)) == (1, 1, 1, 1)
    assert blocks(FIELD, cells=(30, 30)) is None
