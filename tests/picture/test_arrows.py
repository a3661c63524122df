"""Arrows along a route say which way it runs."""

import numpy as np
import pytest
from PIL import ImageDraw

import mazekit
from sketches import MAZE, at, closed, direction, lines, write

PITCH = 36
FIRST, LAST = (1, 1), (15, 19)
ROUTE = mazekit.solve(mazekit.Maze(closed(), FIRST, [LAST])).squares
SHAPES = {  # each as it points to the right
    "chevron": [(6, 0), (-4, 12), (-1, 0), (-4, -12)],
    "triangle": [(8, 0), (-6, 7), (-6, -7)],
    "arrow": [(10, 0), (2, 7), (2, 1), (-10, 1), (-10, -1), (2, -1), (2, -7)],
}


def place(square):
    return at(*square, pitch=PITCH)


def marked():
    """Green at the first corner and blue at the last, which alone would run in reading order."""
    image = lines(closed(), pitch=PITCH)
    for square, colour in (FIRST, "green"), (LAST, "blue"):
        ImageDraw.Draw(image).circle(place(square), 11, colour)
    return image


def with_arrows(image, squares, shape="chevron", turned=()):
    cells = [index for index, (row, col) in enumerate(squares[:-2]) if row % 2 and col % 2 and index]
    for count, index in enumerate(cells):
        down, across = (squares[index + 1] - squares[index]) * (-1 if count in turned else 1)
        corners = np.array(SHAPES[shape]) @ [[across, down], [-down, across]] + place(squares[index].tolist())
        ImageDraw.Draw(image).polygon(corners.ravel().tolist(), "#e08020")
    return image


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("squares", "start"), [(ROUTE, FIRST), (ROUTE[::-1], LAST)], ids=["forwards", "backwards"])
def test_the_route_runs_as_they_point(shape, squares, start):
    assert direction(with_arrows(marked(), squares, shape)) == (start, False)


def test_they_say_which_gap_is_the_way_in():
    squares = mazekit.solve(MAZE).squares[::-1]
    assert direction(with_arrows(lines(pitch=PITCH), squares)) == (tuple(squares[0]), False)


def test_arrows_that_disagree_say_nothing():
    assert direction(with_arrows(marked(), ROUTE[::-1], turned=range(0, 99, 2))) == (FIRST, True)


def test_dots_say_nothing():
    image = marked()
    for square in ROUTE[2:-2:2].tolist():
        ImageDraw.Draw(image).circle(place(square), 12, "#e08020")
    assert direction(image) == (FIRST, True)


def test_nor_do_shapes_that_all_point_one_way_as_letters_do():
    walls = closed()
    walls[1:-1, 1] = False
    image = lines(walls, pitch=PITCH)
    for square, colour in (FIRST, "orange"), ((15, 1), "blue"):
        ImageDraw.Draw(image).circle(place(square), 11, colour)
    for row in range(3, 15, 2):
        ImageDraw.Draw(image).regular_polygon((*place((row, 1)), 8), 3, fill="#a0a0a0")
    assert direction(image) == (FIRST, True)


def test_a_word_at_an_end_outranks_them():
    image = lines(closed(), pitch=PITCH)
    write(image, place(FIRST), "S", size=24)
    write(image, place(LAST), "G", size=24)
    assert direction(with_arrows(image, ROUTE[::-1])) == (FIRST, False)
