"""Which lattices are tried, and what is asked of their squares."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import ImageDraw

import mazekit
from mazekit_picture.lattice.blocks import _is_staggered
from mazekit_picture.lattice.hollow import filled_in
from mazekit_picture.lattice.mesh import Mesh, _even, _is_rhombus
from mazekit_picture.lattice.perfect import hidden_by_marks
from mazekit_picture.lattice.reading import _fits, _is_too_fine
from mazekit_picture.lattice.sampler import Reading, Sampler, spread
from mazekit_picture.lattice.thin import _covered_side, _painted_gaps
from sketches import MARGIN, MAZE, PITCH, at, closed, inked, lines, photographed, seen

NODES = (np.dstack(np.meshgrid(np.arange(11), np.arange(9))) * PITCH + MARGIN).astype(np.float32)
MESH = Mesh(NODES, (0.12, 0.12), (PITCH, PITCH), rigid=True)


def reading(chances, trail=False):
    none = np.zeros(chances.shape, bool)
    corners = np.zeros((len(none) + 1, none.shape[1] + 1, 2))
    return Reading(
        chances.astype(float), none | trail, none, np.zeros((*none.shape, 3)), none, none, none, corners, rigid=True
    )


def test_one_row_or_column_of_cells_is_no_maze():
    assert MESH.part([(2, 3), (2, 3)]).nodes.shape == (3, 3, 2)
    assert MESH.part([(2, 2), (2, 5)]) is MESH.part([(2, 5), (2, 2)]) is None


def test_a_frame_with_no_wall_is_not_divided():
    assert not list(_even(np.zeros((50, 50), bool), np.eye(3), (3, 3)))


def test_a_lattice_does_not_fit_if_many_of_its_squares_are_unsure():
    chances = MAZE.walls.astype(float)
    chances[1, 1:8] = 0.5
    assert _fits(reading(chances), 1)
    chances[3, 1:8] = 0.5
    assert not _fits(reading(chances), 1)
    assert _fits(reading(chances), 4)


def test_blocks_much_finer_than_the_pitch_need_corridors_one_square_wide():
    posts = np.zeros((20, 20), bool)
    posts[3::6, 3::5] = posts[5, 2] = True
    assert _is_too_fine(posts, 0.3)
    assert not _is_too_fine(posts, 0.5)


def test_turns_that_are_all_in_one_kind_of_row_are_no_staggered_hexagons():
    walls = np.zeros((30, 30), bool)
    walls[::2, 3:5] = walls[::2, 9:13] = True
    assert not _is_staggered(walls)


def outlines(solid):
    """Thin walls round these blocks."""
    walls, padded = ~spread(np.ones_like(solid)), np.pad(solid, 1)
    walls[::2, 1::2], walls[1::2, ::2] = padded[1:, 1:-1] != padded[:-1, 1:-1], padded[1:-1, 1:] != padded[1:-1, :-1]
    return walls


def test_outlines_are_filled_in_only_if_both_walls_and_floor_are_narrow():
    filled = filled_in(reading(outlines(closed()), trail=True))
    assert np.array_equal(filled.walls, closed())
    assert np.array_equal(filled.trail, ~closed())
    for widths in [1, 2], [2, 1]:
        rows, cols = (np.resize(widths, side) for side in MAZE.shape)
        assert filled_in(reading(outlines(closed().repeat(rows, 0).repeat(cols, 1)))) is None


def test_a_mark_hides_a_wall_only_in_a_sizeable_maze():
    def hides(walls):
        walls, marks = walls.copy(), np.zeros_like(walls)
        marks[3, 3], walls[2:5, 3], walls[3, 2:5] = True, False, False
        return hidden_by_marks(walls, marks).any()

    assert hides(closed())
    assert not hides(closed(mazekit.generate(4, 4, seed=3)))


def covered(radius, marks=((1, 1), (15, 19))):
    x, y = at(1, 1)
    ImageDraw.Draw(image := lines(closed())).rectangle([x - radius, y - radius, x + radius, y + radius], "red")
    wall, is_marked = closed().astype(float), np.zeros(MAZE.shape, bool)
    wall[0, 1], is_marked[tuple(np.transpose(marks))] = 0, True
    return _covered_side(Sampler(seen(image), MESH), wall, is_marked)[0, 1]


def test_the_only_gap_is_covered_wall_if_one_of_two_marks_fills_the_cell_beside_it():
    assert covered(13)
    assert not covered(4)
    assert not covered(13, marks=[(1, 1)])
    assert not covered(13, marks=[(5, 5), (15, 19)])


def test_paint_on_the_outer_wall_is_a_gap_only_in_a_drawing():
    ImageDraw.Draw(image := lines(closed())).circle(at(0, 5), 6, "red")
    sight = seen(image, inked(lines(closed())))
    assert mazekit.squares_of(_painted_gaps(Sampler(sight, MESH), closed())) == ((0, 5),)
    assert not _painted_gaps(Sampler(photographed(sight), MESH), closed()).any()


def test_but_not_among_walls_of_many_colours():
    pen = ImageDraw.Draw(image := lines(closed(), colours=("black", "black", "blue")))
    pen.rectangle([*np.subtract(at(0, 0), 1), *np.add(at(16, 20), 1)], outline="black", width=3)
    pen.circle(at(0, 5), 6, "red")
    sight = replace(seen(image, inked(lines(closed()))), palette=seen(lines()).palette)
    assert not _painted_gaps(Sampler(sight, MESH), closed()).any()


@pytest.mark.parametrize(
    ("corners", "is_rhombus"),
    [([(0, 0), (60, 0), (90, 52), (30, 52)], True), ([(10, 0), (60, 10), (50, 60), (0, 50)], False)],
    ids=["slanted", "only turned"],
)
def test_a_frame_that_hexagons_may_fill(corners, is_rhombus):
    assert _is_rhombus(np.array(corners, float)) == is_rhombus
