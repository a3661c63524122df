"""Screenshots of a text maze."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import mazekit
from mazekit_picture.typed import _runs_on, _Screen, read_typed
from sketches import MAZE, at, closed, lines, read, saved

COLUMN, LINE = 12, 24
TEXT = mazekit.encode(MAZE).decode()


def terminal(text, ink="#cccccc", ground="black"):
    rows = text.splitlines()
    image = Image.new("RGB", (COLUMN * max(map(len, rows)) + 90, LINE * len(rows) + 50), ground)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(20)
    for row, line in enumerate(rows):
        for col, char in enumerate(line):
            pen.text(centre(row, col), char, ink, font, anchor="mm")
    return image


def centre(row, col):
    return COLUMN * (col + 1), LINE * (row + 1)


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.replace(".", " "),
        TEXT.replace("#", "X").replace(".", " "),
        f"$ python solve.py\n{TEXT}$ echo finished",
        mazekit.encode(MAZE, route=mazekit.solve(MAZE)).decode().replace(".", " "),
    ],
    ids=["dots", "blanks", "other walls", "between prompts", "solved"],
)
@pytest.mark.parametrize("colours", [("#cccccc", "black"), ("black", "white")], ids=["dark", "light"])
def test_the_characters_are_the_squares(text, colours):
    assert read(terminal(text, *colours)) == MAZE


def test_line_art_may_have_a_route_in_it():
    text = mazekit.encode(MAZE, "lineart", route=mazekit.solve(MAZE)).decode()
    assert np.array_equal(read(terminal(text.replace("*", "."))).walls, MAZE.walls)


def test_the_letters_give_the_direction():
    maze = read(terminal(TEXT.translate(str.maketrans("SG", "GS"))))
    assert (maze.start, maze.goals) == (MAZE.goals[0], (MAZE.start,))


def test_a_compressed_screenshot_is_read_and_its_route_lies_on_the_characters():
    maze = read(saved(terminal(TEXT), "JPEG", quality=85))
    assert maze == MAZE
    assert np.allclose(maze.picture.polyline(mazekit.solve(maze))[0], centre(*MAZE.start), atol=COLUMN / 3)


def test_characters_that_cannot_be_told_are_refused():
    rows = [list(line) for line in TEXT.splitlines()]
    for row, char in zip((3, 7, 11), "AKZ", strict=True):
        rows[row][5] = char
    with pytest.raises(mazekit.FormatError, match="characters are not clear"):
        read(terminal("\n".join(map("".join, rows))))


def test_dots_in_a_drawn_maze_are_no_characters():
    image = lines(closed())
    for row, col in np.argwhere(~closed()[1::2, 1::2]).tolist():
        ImageDraw.Draw(image).circle(at(2 * row + 1, 2 * col + 1), 4, "deepskyblue")
    assert read_typed(np.asarray(image), unreadable) is None


def test_nor_are_a_few_numbers_down_one_side():
    assert read_typed(np.asarray(terminal("8-|8888888\n8\n8\n8\n8\n8\n8")), unreadable) is None


def unreadable(text):
    raise mazekit.FormatError("unclear") if text else mazekit.NotAMazeError("empty")


def test_characters_may_have_a_space_between_them():
    found = read(terminal("".join(" ".join(line) + "\n" for line in TEXT.splitlines())))
    assert found == MAZE
    assert np.allclose(found.picture.centres(np.array([[3, 20]])), centre(3, 40), atol=3)


def test_scattered_walls_are_a_maze_if_it_has_ends():
    walls = np.pad(np.random.default_rng(1).random((12, 20)) < 0.25, 1, constant_values=True)
    walls[1, 1] = walls[12, 20] = False
    field = mazekit.Maze(walls, (1, 1), [(12, 20)])
    assert read(terminal(mazekit.encode(field).decode())) == field


def test_a_blank_line_may_follow_each_row():
    assert read(terminal(TEXT.replace("\n", "\n\n"))) == MAZE


def test_a_rule_that_is_wider_than_the_maze_is_no_row_of_it():
    rule = "#" * 30 + "\n"
    assert read(terminal(rule + TEXT + rule)) == MAZE


def test_a_wall_character_in_another_colour_is_another_symbol():
    image = terminal(TEXT.replace("S", " "))
    ImageDraw.Draw(image).text(centre(*MAZE.start), "#", "red", ImageFont.load_default(20), anchor="mm")
    assert np.array_equal(mazekit.read(saved(image)).walls, MAZE.walls)


def test_boxes_within_an_outer_wall_of_other_boxes_are_not_the_whole_text():
    pen = ImageDraw.Draw(image := Image.new("RGB", (20 * MAZE.cols + 40, 34 * MAZE.rows + 40), "white"))
    for (row, col), is_wall in np.ndenumerate(closed()):
        left, top = 20 + 20 * col, 20 + 34 * row
        pen.rectangle([left, top, left + 16, top + 26], "black" if is_wall else "white", "black")
    ink = 255 - np.asarray(image)[..., 0]
    assert not _runs_on(ink, block(0, MAZE.cols))
    assert _runs_on(ink, block(1, MAZE.cols - 1))


def block(first, last):
    return _Screen(18 + 20 * np.arange(first, last + 1.0), 16 + 34 * np.arange(MAZE.rows + 1.0), None, [])


def test_in_line_art_a_narrow_letter_in_a_cell_is_an_end_and_no_bar():
    text = "+---+---+---+---+\n| S     |       |\n+---+   +   +   +\n|       |   |   |\n+   +---+   +   +\n"
    text += "|           | I |\n+---+---+---+---+\n"
    maze = read(terminal(text))
    assert (maze.start, maze.goals) == ((1, 1), ((5, 7),))


def test_ends_that_are_no_s_or_g_are_in_reading_order_and_a_guess():
    maze = read(terminal(TEXT.translate(str.maketrans("SG", "7?"))))
    assert (maze, maze.direction_guessed) == (MAZE, True)
    assert not read(terminal(TEXT)).direction_guessed


def test_dashes_for_floor_and_a_bar_for_an_end_make_no_line_art():
    text = TEXT.translate(str.maketrans("#.G", "X-|"))
    maze, _ = read_typed(np.asarray(terminal(text)), lambda text: mazekit.read(text.encode()))
    assert maze == MAZE


def numbered(*ends):
    rows = [list(row) for row in mazekit.encode(mazekit.Maze(closed()), "lineart").decode().splitlines()]
    cells = [(row, col) for row in range(1, len(rows), 2) for col in range(2, len(rows[0]), rows[0].index("+", 1))]
    for index, (row, col) in enumerate(cells[:-9]):
        rows[row][col] = "2347194"[index % 7]
    for (row, col), end in zip(cells[-2:], ends, strict=True):
        rows[row][col] = end
    return mazekit.read(saved(terminal("\n".join(map("".join, rows)))))


def test_among_the_numbers_in_line_art_only_an_s_and_a_g_are_ends():
    lettered, unlettered = numbered("G", "S"), numbered("x", "S")
    assert all(np.array_equal(each.walls, closed()) for each in (lettered, unlettered))
    assert (lettered.start, lettered.goals) == ((MAZE.rows - 2, MAZE.cols - 2), ((MAZE.rows - 2, MAZE.cols - 4),))
    assert (unlettered.start, unlettered.goals) == (None, ())


def test_an_s_among_spaced_walls_of_o_is_another_symbol():
    text = "\n".join(" ".join(row) for row in TEXT.replace("#", "O").splitlines())
    assert read(terminal(text)) == MAZE
