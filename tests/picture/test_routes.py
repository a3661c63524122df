"""Routes that are drawn among thin walls, and words among a board's arrows."""

import numpy as np
from PIL import Image, ImageDraw

import mazekit
from mazekit_picture.hints import Hints
from mazekit_picture.lattice.reading import best_reading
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
