"""What is drawn among the walls, and might pass for one of them or hide an end: routes, numbers and marks."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazekit
from mazekit_picture.hints import Hints
from mazekit_picture.lattice.perfect import hidden_by_marks
from mazekit_picture.lattice.reading import best_reading
from mazekit_picture.lattice.slots import Slots
from sketches import around, arrow, at, closed, inked, lines, patch, read, seen, write

ROUTE = mazekit.solve(mazekit.Maze(closed(), (1, 1), [(15, 19)])).squares.tolist()


def trail_of(squares, **maps):
    image = lines(closed())
    ImageDraw.Draw(image).line([at(*square) for square in squares], "red", 5)
    route = (np.asarray(image) == (255, 0, 0)).all(axis=2).astype(np.float32)
    return best_reading(seen(image, route=route, **maps), Hints()).trail


def test_a_route_does_not_end_between_two_cells():
    trail = trail_of(ROUTE[:20])
    assert (trail[tuple(ROUTE[18])], trail[tuple(ROUTE[19])]) == (True, False)


def test_unless_a_sign_lies_beyond():
    assert trail_of(ROUTE[:20], mark=patch(lines(), around(ROUTE[20])))[tuple(ROUTE[19])]


def test_a_line_that_the_network_missed_leaves_no_marks_in_the_cells_that_it_crosses():
    image = lines(closed())
    x, y = at(*next(each for each in ROUTE[::2] if not closed()[each[0], each[1] - 1 : each[1] + 2].any()))
    ImageDraw.Draw(image).line([x - 16, y + 4, x + 16, y + 4], "red", 2)
    assert not best_reading(seen(image, inked(lines(closed()))), Hints()).marks.any()


def test_words_are_found_among_the_arrows_of_a_policy():
    walls = np.pad(np.zeros((5, 7), bool), 1, constant_values=True)
    walls[1:3, 3] = walls[4, 2:4] = walls[3:5, 6] = True
    image = Image.new("RGB", (9 * 60 + 41, 7 * 60 + 41), "white")
    words = {(5, 7): "Start", (1, 1): "Goal"}
    for (row, col), is_wall in np.ndenumerate(walls):
        x, y = 50 + 60 * col, 50 + 60 * row
        ImageDraw.Draw(image).rectangle([x - 30, y - 30, x + 30, y + 30], "#303030" if is_wall else "white", "grey")
        if (row, col) in words:
            write(image, (x, y), words[row, col], size=19)
        elif not is_wall:
            arrow(image, *([(x + 15, y), (x - 15, y)] if (row + col) % 3 else [(x, y + 15), (x, y - 15)]))
    maze = read(image)
    assert (maze.start, maze.goals, maze.ends_from) == ((5, 7), ((1, 1),), "words")


def test_a_tinted_cell_is_a_mark_though_every_cell_bears_a_number():
    image = lines(closed())
    (x, y), cells = at(5, 7), [at(row, col) for row in range(1, 17, 2) for col in range(1, 21, 2)]
    ImageDraw.Draw(image).rectangle([x - 10, y - 10, x + 10, y + 10], "gold")
    for cell in cells:
        write(image, cell, "28", size=11, colour="#4060a0")
    route = np.maximum.reduce([patch(image, np.s_[y - 5 : y + 5, x - 5 : x + 5]) for x, y in cells])
    assert best_reading(seen(image, inked(lines(closed())), route=route), Hints()).marks[5, 7]


@pytest.mark.parametrize("is_cut", [True, False])
def test_an_unsure_wall_beside_a_mark_is_a_doubt_if_the_maze_is_cut(monkeypatch, is_cut):
    read_slots, walls = Slots.read, closed()
    monkeypatch.setattr(Slots, "read", lambda slots: np.multiply(read_slots(slots), 0.85))
    walls[tuple(ROUTE[11])] = is_cut
    image = lines(walls)
    ImageDraw.Draw(image).circle(at(*ROUTE[10]), 7, "red")
    assert best_reading(seen(image), Hints()).doubts.any() == is_cut


def test_a_mark_may_hide_a_wall_in_a_maze_of_five_by_five():
    walls, marks = closed(mazekit.generate(5, 5, seed=1)), np.zeros((11, 11), bool)
    row, col = next(each for each in mazekit.squares_of(walls[:-1, :-1]) if each[0] % 2 and each[1] in (2, 4, 6, 8))
    walls[row, col], marks[row, col - 1] = False, True
    assert hidden_by_marks(walls, marks)[row, col]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_title_bar_in_the_floors_colour_is_no_row(seed):
    field, side = mazekit.generate(6, 6, seed=seed).walls[1:-1, 1:-1], 36
    image = Image.new("RGB", (620, 560), "#1e1e1e")
    image.paste("white", (110, 62, 110 + 11 * side, 90))
    image.paste(Image.fromarray(~field.repeat(side, 0).repeat(side, 1)), (110, 90))
    for colour, at_corner in ("lime", 0), ("red", 10 * side):
        image.paste(colour, (110 + at_corner, 90 + at_corner, 110 + at_corner + side, 90 + at_corner + side))
    for x, text in (165, "A Maze Game"), (410, "_"), (448, "o"), (486, "x"):
        write(image, (x, 76), text, 14)
    assert read(image) == mazekit.Maze(field, (0, 0), ((10, 10),))
