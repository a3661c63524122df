"""mazekit's own SVG and PDF read back exactly."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings

import mazekit
from mazes import grids, thin_mazes

RELEASED = Path(__file__).parent / "released"  # written by 0.1.0


@pytest.mark.parametrize("format", ["svg", "pdf"])
@settings(max_examples=15)
@given(grids() | thin_mazes())
def test_any_maze_with_any_ends(format, maze):
    back = mazekit.read(mazekit.encode(maze, format))
    assert back == maze or back == mazekit.find_ends(maze)


@pytest.mark.parametrize("format", ["svg", "pdf"])
def test_a_large_maze_keeps_its_entrance(format):
    maze = mazekit.generate(170, 170, seed=1)
    assert mazekit.read(mazekit.encode(maze, format)) == maze


@pytest.mark.parametrize(("name", "page"), [("solved.svg", 1), ("solved.pdf", 2)])
def test_released_drawings_keep_their_route_and_lie_on_their_pixels(name, page):
    maze, back = mazekit.generate(5, 7, seed=1), mazekit.read(RELEASED / name, page=page)
    route = mazekit.solve(maze)
    assert back == maze
    assert np.array_equal(back.trail, route.mask(maze.shape))
    x, y = back.picture.polyline(route)[1].round().astype(int)
    assert back.picture.pixels()[y, x].tolist() == [0, 114, 178]


def test_a_released_pdf_with_no_outer_wall_does_not_say_its_size():
    with pytest.raises(mazekit.FormatError, match="how far its floor reaches"):
        mazekit.read(RELEASED / "open.pdf")


def test_an_edited_drawing_is_read_from_its_pixels():
    maze = mazekit.generate(5, 7, seed=1)
    row, col = next((row, col) for row, col in mazekit.solve(maze).squares.tolist()[1:] if row % 2 == 0)
    wall = f'<rect x="{6 * col - 4}" y="{6 * row}" width="10" height="2" fill="#1c2028"/></svg>'
    assert mazekit.read(mazekit.encode(maze, "svg").replace(b"</svg>", wall.encode())).walls[row, col]
