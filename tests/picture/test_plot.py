"""Boards with no ruling, in a plot's frame."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazekit
from mazekit_picture.hints import Hints
from mazekit_picture.lattice.board import read_board
from mazekit_picture.lattice.plot import plotted_corners
from mazekit_picture.see.eye import Eye
from mazes import typed
from sketches import read, write

SIDE, MARGIN = 40, 60
FIELD = typed("S#....\n.###..\n.#..#.\n.#.##.\n...#..\n##...G")


def plot(walls=FIELD.walls, frame="black"):
    image = Image.fromarray(np.pad(~walls.repeat(SIDE, 0).repeat(SIDE, 1), MARGIN, constant_values=True)).convert("RGB")
    pen = ImageDraw.Draw(image)
    pen.rectangle([MARGIN, MARGIN, image.width - MARGIN, image.height - MARGIN], outline=frame)
    for index in range(len(walls)):
        pen.line([MARGIN - 5, middle(index), MARGIN, middle(index)], "black")
        write(image, (MARGIN - 15, middle(index)), str(index))
    return image


def middle(index):
    return MARGIN + SIDE * (index + 0.5)


def shape_of(image):
    corners = plotted_corners(np.asarray(image))
    return None if corners is None else (len(corners) - 1, corners.shape[1] - 1)


def test_a_few_blocks_between_two_letters_are_a_maze():
    image = plot()
    for (row, col), letter in (FIELD.start, "S"), (FIELD.goals[0], "G"):
        write(image, (middle(col), middle(row)), letter, 22, "red")
    assert read(image) == FIELD


def test_with_no_ends_they_are_not():
    with pytest.raises(mazekit.NotAMazeError):
        read(plot())


def test_its_corners_are_the_frames():
    assert np.allclose(plotted_corners(np.asarray(plot()))[[0, -1], [0, -1]], [[60, 60], [300, 300]], atol=1.5)


def test_its_squares_may_be_oblong_and_a_line_may_run_through_them():
    route = [(middle(col), middle(row)) for row, col in ((0, 0), (4, 0), (4, 2))]
    ImageDraw.Draw(image := plot()).line(route, "red", 3)
    assert shape_of(image.resize((image.width * 13 // 10, image.height))) == (6, 6)


def test_a_window_may_lie_round_it():
    window = Image.new("RGB", (500, 440), "grey")
    window.paste(plot(), (33, 47))
    assert shape_of(window) == (6, 6)


def test_with_no_frame_its_extent_is_unknown():
    assert shape_of(plot(frame="white")) is None


def test_a_few_edges_do_not_show_the_size_of_its_squares():
    walls = np.zeros((9, 9), bool)
    walls[2:7, 4] = True
    assert shape_of(plot(walls)) is None


def test_two_letters_on_its_dark_squares_show_that_those_are_no_walls():
    field = typed("S......\n.#.####\n.#..#..\n.##.#..\n.#..#..\n.###.#.\n......G")
    image = plot(~field.walls)
    for (row, col), letter in (field.start, "S"), (field.goals[0], "G"):
        write(image, (middle(col), middle(row)), letter, 18, "green")
    pixels = np.asarray(image)
    assert read_board(Eye(pixels, Hints()), plotted_corners(pixels), None) is None


def test_of_two_plots_neither_is_chosen():
    assert shape_of(Image.fromarray(np.hstack([plot(), plot(FIELD.walls.T)]))) is None
