"""Screenshots of a text maze."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import mazekit
from mazekit_picture.hints import Hints
from mazekit_picture.typed.grids import grids
from mazekit_picture.typed.reading import Typed
from mazekit_picture.typed.screen import screens
from mazes import typed
from sketches import MAZE, at, closed, lines, read, saved

COLUMN, LINE = 12, 24
TEXT = mazekit.encode(MAZE).decode()
CUT = MAZE.with_squares(walls=[tuple(mazekit.solve(MAZE).squares[20])])
FIELD = "S.#....#\n..#.##..\n#...#..#\n.##.#.#.\n....#...\n#.###.#.\n..#...#G"


def terminal(text, ink="#cccccc", ground="black"):
    rows = text.splitlines()
    image = Image.new("RGB", (COLUMN * max(map(len, rows)) + 90, LINE * len(rows) + 50), ground)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(20)
    for row, line in enumerate(rows):
        for col, char in enumerate(line):
            pen.text(centre(row, col), char, ink, font, anchor="mm")
    return image


def as_text(image, **hints):
    """By this stage alone, so that no later one can make up for it."""
    maze = Typed(np.asarray(terminal(image) if isinstance(image, str) else image), Hints(**hints), None).maze()
    return mazekit.find_ends(maze) if maze and maze.ends_from else maze


def spelt(text, old="", new="", between="", before="", after=""):
    rows = text.translate(str.maketrans(old, new)).splitlines()
    return "\n".join(before + between.join(row) + after for row in rows) + "\n"


def marked(maze, symbol_for):
    """Its text, with a symbol for each step of its route."""
    rows, route = [list(row) for row in mazekit.encode(maze).decode().splitlines()], mazekit.solve(maze)
    for step, (row, col) in enumerate(route.squares.tolist()[1:-1], 1):
        rows[row][col] = symbol_for(step, route.moves[step])
    return "\n".join(map("".join, rows)) + "\n"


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
    assert as_text(terminal(text, *colours)) == MAZE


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


def test_dots_in_a_drawn_maze_are_no_characters():
    image = lines(closed())
    for row, col in np.argwhere(~closed()[1::2, 1::2]).tolist():
        ImageDraw.Draw(image).circle(at(2 * row + 1, 2 * col + 1), 4, "deepskyblue")
    assert as_text(image) is None


def test_nor_are_a_few_numbers_down_one_side():
    assert as_text("8-|8888888\n8\n8\n8\n8\n8\n8") is None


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
    assert as_text(TEXT.replace("\n", "\n\n")) == MAZE


def test_a_rule_that_is_wider_than_the_maze_is_no_row_of_it():
    rule = "#" * 30 + "\n"
    assert as_text(rule + TEXT + rule) == MAZE


def test_a_wall_character_in_another_colour_is_another_symbol():
    image = terminal(TEXT.replace("S", " "))
    ImageDraw.Draw(image).text(centre(*MAZE.start), "#", "red", ImageFont.load_default(20), anchor="mm")
    assert np.array_equal(mazekit.read(saved(image)).walls, MAZE.walls)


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
    assert as_text(text) == MAZE


def numbered(*ends):
    rows = [list(row) for row in mazekit.encode(mazekit.Maze(closed()), "lineart").decode().splitlines()]
    cells = [(row, col) for row in range(1, len(rows), 2) for col in range(2, len(rows[0]), rows[0].index("+", 1))]
    for index, (row, col) in enumerate(cells[:-9]):
        rows[row][col] = "2347194"[index % 7]
    for (row, col), end in zip((cells[-8], cells[-1]), ends, strict=True):
        rows[row][col] = end
    return mazekit.read(saved(terminal("\n".join(map("".join, rows)))))


def test_among_the_numbers_in_line_art_two_lone_letters_are_the_ends():
    lettered, unlettered = numbered("G", "S"), numbered("x", "S")
    assert all(np.array_equal(each.walls, closed()) for each in (lettered, unlettered))
    assert (lettered.start, lettered.goals) == ((MAZE.rows - 2, MAZE.cols - 2), ((MAZE.rows - 2, MAZE.cols - 16),))
    assert (unlettered.start, unlettered.goals) == (lettered.start, lettered.goals)


def test_an_s_among_spaced_walls_of_o_is_another_symbol():
    text = "\n".join(" ".join(row) for row in TEXT.replace("#", "O").splitlines())
    assert read(terminal(text)) == MAZE


@pytest.mark.parametrize(
    "text",
    [
        spelt(TEXT, "#.", "10", ", ", "[", "],"),
        spelt(TEXT, "#.", "01", " ", "[", "]"),
        spelt(TEXT, "#.", "10", ","),
        spelt(TEXT, ".", " ", "][", "[", "]"),
        spelt(TEXT, between="', '", before="['", after="']"),
        spelt(TEXT, before='"', after='",'),
        "".join(f"{number:2} {row}\n" for number, row in enumerate(TEXT.splitlines(), 1)),
        "".join(2 * char if char != "\n" else char for char in TEXT.replace(".", " ")),
        marked(MAZE, lambda _, move: {"U": "^", "D": "v", "L": "<", "R": ">"}[move]),
        spelt(TEXT, ".", "o", "  ", " ", " ").replace(" # ", "[ ]"),
        marked(MAZE, lambda step, _: "23479"[step % 5]),
    ],
    ids=["lists", "numpy", "csv", "brackets", "quotes", "strings", "numbered", "doubled", "arrows", "boxes", "counted"],
)
def test_what_stands_between_or_round_the_squares_is_none(text):
    assert as_text(text) == MAZE


@pytest.mark.parametrize("symbols", ["#.", "X-", "10", "01"])
def test_with_no_outer_wall_the_wall_is_the_symbol_that_leaves_the_ends_joined(symbols):
    assert as_text("Maze:\n" + spelt(FIELD, "#.", symbols, " ") + "Done") == typed(FIELD)


def test_the_numbers_of_its_rows_and_columns_are_no_part_of_a_field():
    rows = ["  " + " ".join("23456789"), *(f"{n} {' '.join(row)}" for n, row in enumerate(FIELD.splitlines(), 2))]
    assert as_text("\n".join(rows)) == typed(FIELD)


def test_a_route_across_a_field_is_no_wall_and_nor_are_its_dots():
    field = as_text(spelt(marked(typed(FIELD), lambda *_: "o"), between=" "))
    assert field == typed(FIELD)
    assert field.trail.sum() == mazekit.solve(field).steps + 1


def test_two_symbols_that_both_leave_the_ends_joined_need_a_pixel_on_a_wall():
    image = terminal(spelt(marked(typed(FIELD), lambda *_: "X"), "#.", "01", " "))
    with pytest.raises(mazekit.FormatError, match=r"two symbols may be its walls; give --wall-px"):
        read(image)
    assert read(image, wall_px=centre(0, 4)) == typed(FIELD)


def test_given_ends_say_which_symbol_is_the_floor():
    image = terminal(spelt(FIELD, "#.SG", "0111", " "))
    assert as_text(image) is None
    assert as_text(image, start_px=centre(0, 0), goal_px=centre(6, 14)) == typed(FIELD)


def test_a_field_whose_floor_is_blank_has_no_sure_size():
    assert as_text(spelt(FIELD, ".", " ")) is None


def test_a_walled_room_within_a_field_is_not_the_whole_maze():
    field = "S..........\n.###.#####.\n.#.....#.#.\n.#.###.#.#.\n.#.#.....#.\n.#.#.###.#.\n.#...#...#.\n.#######.#.\n"
    field += "..........#\n.#.#..#...G"
    assert as_text(field) == typed(field)


def test_a_maze_that_is_printed_twice_is_one_maze():
    unmarked = spelt(TEXT, "SG", "##")
    assert as_text(f"Maze:\n{TEXT}Solved:\n{marked(MAZE, lambda *_: 'o')}") == MAZE
    with pytest.raises(mazekit.FormatError, match="more than one maze"):
        as_text(f"{unmarked}\n{TEXT}")


def test_ends_or_a_crop_choose_between_two_typed_mazes():
    image, below = terminal(f"{mazekit.encode(mazekit.generate(8, 10, seed=4)).decode()}\n{TEXT}"), MAZE.rows + 1
    start, goal = (centre(row + below, col) for row, col in (MAZE.start, *MAZE.goals))
    assert as_text(image, start_px=start, goal_px=goal) == MAZE
    cropped = as_text(image, crop=(0, LINE * below, *image.size))
    assert cropped == MAZE
    assert np.allclose(cropped.picture.centres(np.array([MAZE.start])), start, atol=3)


@pytest.mark.parametrize("wall", "Xo")
def test_a_second_maze_may_be_typed_in_other_characters(wall):
    other = spelt(mazekit.encode(mazekit.generate(8, 10, seed=4)).decode(), "#.", wall + " ")
    with pytest.raises(mazekit.FormatError, match="more than one maze"):
        as_text(f"{spelt(TEXT, '.', ' ')}\n{other}")


def test_a_given_end_is_not_moved_into_the_text_from_afar():
    image, far = terminal(TEXT + "\n" * 9), centre(MAZE.rows + 7, 3)
    assert as_text(image, start_px=centre(-1, 1), goal_px=centre(*MAZE.goals[0])) == MAZE
    assert as_text(image, start_px=far) is None
    with pytest.raises(mazekit.EndsError, match="outside the maze"):
        as_text(image, start_px=centre(*MAZE.start), goal_px=far)


def test_dashes_far_apart_are_no_characters():
    pixels = np.zeros((200, 8100, 3), np.uint8)
    pixels[np.arange(200) % 12 < 8, 50::4000] = 255
    assert not any(screens(pixels))


def test_line_art_that_is_printed_twice_need_not_keep_step():
    art = mazekit.encode(MAZE, "lineart").decode()
    assert as_text(f"{art}\nAgain:\n{art}") == MAZE


def test_a_route_in_the_cells_of_line_art_shows_its_ends():
    maze = mazekit.Maze(closed(), (1, 1), [(15, 19)])
    rows = [list(row) for row in mazekit.encode(mazekit.Maze(closed()), "lineart").decode().splitlines()]
    for step, (row, col) in enumerate(mazekit.solve(maze).squares.tolist()[::2]):
        rows[row][col // 2 * 3 + 1] = "2345679bcdhkmnpqrtuvwxyz"[step % 24]
    assert as_text("\n".join(map("".join, rows))) == maze


def test_a_terminal_may_lie_on_a_larger_desktop():
    desktop, window = Image.new("RGB", (700, 700), "#3a6ea5"), terminal(TEXT)
    desktop.paste(window, (90, 70))
    assert as_text(desktop) == MAZE


def test_walls_that_touch_each_other_are_cut_apart():
    pen = ImageDraw.Draw(image := terminal(spelt(TEXT, "#.", "  ")))
    for x, y in (centre(*square) for square in np.argwhere(MAZE.walls).tolist()):
        pen.text((x, y), "#", "#cccccc", ImageFont.load_default(20), anchor="mm")
        pen.line([(x - COLUMN / 2, y + 2), (x + COLUMN / 2 - 1, y + 2)], "#cccccc", 2)
    assert as_text(image) == MAZE


def test_a_smudged_wall_is_a_doubt():
    image, (x, y) = terminal(TEXT), centre(2, 2)
    ImageDraw.Draw(image).rectangle([x - 4, y - 8, x - 1, y - 3], "#cccccc")
    assert as_text(image).doubts == ((2, 2),)


def tiles(maze, ends):
    pen = ImageDraw.Draw(image := Image.new("RGB", (20 * maze.cols + 60, 20 * maze.rows + 60), "black"))
    for row, col in np.argwhere(maze.walls).tolist():
        pen.rectangle([30 + 20 * col, 30 + 20 * row, 44 + 20 * col, 44 + 20 * row], "silver")
    for (row, col), sides in zip(ends, (20, 3), strict=False):
        pen.regular_polygon((37 + 20 * col, 37 + 20 * row, 7), sides, fill="silver")
    return image


def test_a_disc_in_a_wall_of_solid_squares_is_an_end():
    assert as_text(tiles(MAZE, [MAZE.start, *MAZE.goals])) == MAZE


def test_a_board_of_tiles_with_no_marks_is_left_to_the_network():
    assert as_text(tiles(MAZE, [])) is None


@pytest.mark.parametrize("symbols", ["01", "#.", "0123456789"], ids=["bits", "life", "digits"])
def test_a_random_matrix_is_no_maze(symbols):
    rows = np.random.default_rng(2).choice(list(symbols), (12, 16))
    assert as_text("\n".join(map(" ".join, rows))) is None


def test_tiles_need_an_unbroken_outer_wall_and_a_route():
    assert as_text(tiles(MAZE.with_squares(floors=[(0, 0)]), [MAZE.start, *MAZE.goals])) is None
    assert as_text(tiles(CUT, [MAZE.start, *MAZE.goals])) is None


def test_a_field_of_tiles_is_left_to_the_network():
    pen = ImageDraw.Draw(image := tiles(field := typed(FIELD), [field.start, *field.goals]))
    for row, col in np.argwhere(~field.walls).tolist()[1:-1]:
        pen.rectangle([30 + 20 * col, 30 + 20 * row, 44 + 20 * col, 44 + 20 * row], "teal")
    assert as_text(image) is None


def test_a_typed_maze_may_have_no_route_or_no_ends():
    assert as_text(mazekit.encode(CUT).decode()) == CUT
    assert as_text(spelt(TEXT, "SG", "##")) == mazekit.Maze(closed())


def test_a_small_maze_needs_an_s_and_a_g():
    small = "#######\n#S#...#\n#.#.#.#\n#...#G#\n#######"
    assert as_text(small) == typed(small)
    assert as_text(spelt(small, "SG", "7?")) is None


def test_cells_that_the_text_has_not_are_not_read():
    assert as_text(TEXT, cells=(8, 10)) == MAZE
    assert as_text(TEXT, cells=(9, 10)) is None


def test_a_floor_that_is_very_like_the_walls_is_no_doubt():
    assert as_text(spelt(TEXT, "#.", "B8", " ")) == MAZE


def test_a_field_with_floor_all_round_is_not_walled_by_it():
    field = "0000000000\n0S10001000\n0010101010\n0110100010\n0000111010\n0101000110\n01000101G0\n0000000000"
    assert as_text(spelt(field, between=" ")) == typed(spelt(field, "01", ".#"))


def test_a_field_of_many_numbers_is_no_maze():
    rows = np.random.default_rng(3).choice(list("11112347"), (9, 12))
    rows[0, 0], rows[-1, -1] = "SG"
    assert as_text("\n".join(map(" ".join, rows))) is None


def test_a_table_is_no_line_art():
    rule, row = "+---+---+---+---+\n", "| 1 | 4 | 7 | 2 |\n"
    assert as_text((rule + row) * 5 + rule) is None


def test_numbers_that_occur_once_in_the_cells_of_line_art_are_no_doubts():
    rows = [list(row) for row in mazekit.encode(mazekit.Maze(closed()), "lineart").decode().splitlines()]
    rows[1][4], rows[5][10], rows[9][22] = "247"
    maze = as_text("\n".join(map("".join, rows)))
    assert (maze, maze.doubts) == (mazekit.Maze(closed()), ())


def test_a_route_that_passes_close_by_itself_is_read_as_typed():
    text = "#########\n#S#...#.#\n#o#.#.#.#\n#o.oooooG\n#o#o###.#\n#ooo#...#\n#########"
    assert as_text(text).trail.sum() == text.count("o") + 2


def test_underscores_are_the_walls_below_their_cells():
    pen = ImageDraw.Draw(image := Image.new("RGB", (COLUMN * (MAZE.cols + 8), LINE * (MAZE.rows // 2 + 4))))
    for row, col in np.argwhere(closed()).tolist():
        x, y = centre((row + 1) // 2, col)
        if (row + col) % 2:
            pen.line([(x, y - 10), (x, y + 8)] if row % 2 else [(x - 4, y + 11), (x + 4, y + 11)], "silver", 2)
    assert as_text(image) == mazekit.Maze(closed())


def test_dots_among_touching_walls_do_not_halve_the_columns():
    pen = ImageDraw.Draw(image := terminal(TEXT))
    for x, y in (centre(*square) for square in np.argwhere(MAZE.walls).tolist()):
        pen.line([(x - COLUMN / 2, y + 2), (x + COLUMN / 2 - 1, y + 2)], "#cccccc", 2)
    screen = next(screens(np.asarray(image)))[0]
    assert round(screen.periods[0]) == 2 * COLUMN
    assert not list(next(grids(screen)).walled())
    assert as_text(image) == MAZE


def test_line_art_needs_its_whole_outer_wall():
    art = mazekit.encode(mazekit.Maze(closed()), "lineart").decode().splitlines()
    assert as_text("\n".join(art[:-1])) is None
    assert as_text("\n".join(row[:-1] for row in art)) is None


def test_a_grey_letter_is_no_icon():
    art = mazekit.encode(mazekit.Maze(closed(), (1, 1), [(15, 19)]), "lineart").decode()
    maze = as_text(spelt(art, "SG", "X#"))
    assert (maze.start, maze.ends_from, maze.direction_guessed) == ((1, 1), "marks", True)


def test_no_more_lines_are_read_than_a_screen_has():
    assert not any(screens(np.asarray(terminal("# # # #\n" * 420))))
    assert any(screens(np.asarray(terminal("# # # #\n" * 40))))
