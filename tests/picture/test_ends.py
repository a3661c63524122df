"""Which places are the ends, and which way the route runs."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw

import mazekit
from mazekit_picture.ends.choice import _chosen, with_ends
from mazekit_picture.ends.clues import Clue, Rank
from mazekit_picture.ends.places import Place
from mazekit_picture.ends.signs import Meaning, Sign
from mazekit_picture.freeform.line import TracedPicture
from mazekit_picture.geometry import BlockPicture, MeshPicture
from mazekit_picture.hints import Hints
from mazekit_picture.placement import Placement
from sketches import MAZE, arrow, at, closed, lines, read, saved, tiles, write

TOP, BOTTOM = MAZE.start, MAZE.goals[0]
GREEN, RED, BLUE, YELLOW = 120, 0, 230, 55


@pytest.mark.parametrize(("first", "second", "start"), [("red", "lime", 1), ("blue", "red", 0), ("blue", "orange", 0)])
def test_marks_give_the_ends(first, second, start):
    image, squares = lines(closed()), [(3, 5), (13, 9)]
    for square, colour in zip(squares, (first, second), strict=True):
        ImageDraw.Draw(image).circle(at(*square), 6, colour)
    assert read(image) == mazekit.Maze(closed(), squares[start], [squares[1 - start]])


def test_a_drawn_route_is_a_trail_whose_tips_are_the_ends():
    maze = mazekit.Maze(closed(), (1, 1), [(15, 19)])
    image = lines(maze.walls)
    ImageDraw.Draw(image).line([at(*square) for square in mazekit.solve(maze).corners], "red", 3)
    assert read(image) == maze
    assert mazekit.check(read(image)).shortest


@pytest.mark.parametrize("tints", [["#d5e8f7"], ["#d73027", "#fc8d59", "#fee08b", "#d9ef8b", "#91cf60"]])
def test_so_is_a_line_of_tinted_cells(tints):
    maze = mazekit.Maze(closed(), (1, 1), [(15, 19)])
    image, cells = lines(maze.walls), mazekit.solve(maze).squares[::2].tolist()
    under = Image.new("RGB", image.size, "white")
    for index, cell in enumerate(cells):
        x, y = at(*cell)
        ImageDraw.Draw(under).rectangle([x - 12, y - 12, x + 12, y + 12], tints[index * len(tints) // len(cells)])
    found = read(ImageChops.darker(image, under))
    assert {found.start, *found.goals} == {maze.start, *maze.goals}


def test_and_so_is_a_line_of_footprints():
    maze = mazekit.Maze(closed(), (1, 1), [(15, 19)])
    steps = mazekit.solve(maze)
    footprints = [sign(row, col, BLUE) for row, col in steps.squares[::2].tolist()]
    assert ended(footprints, maze.walls, steps.mask(maze.shape)) == [(1, 1), (15, 19)]


def test_a_mark_in_a_wide_gap_is_its_own_square():
    walls = MAZE.walls.copy()
    walls[-1, -1] = walls[0, 0] = False
    assert ended([sign(0, 0, GREEN), sign(16, 20, RED)], walls) == [(0, 0), (16, 20)]


def test_a_red_arrowhead_runs_to_a_green_square():
    player, tile = sign(9, 9, RED, meaning=Meaning.ARROW, heading=(1, 0)), sign(5, 5, GREEN)
    assert ended([player, tile], closed()) == [(9, 9), (5, 5)]
    assert ended([player, replace(tile, size=np.full(2, 0.5))], closed()) == [(5, 5), (9, 9)]


def test_two_green_marks_do_not_outrank_two_gaps_with_signs():
    assert ended([sign(5, 5, GREEN), sign(9, 9, 160), icon(-2, 1), icon(18, 19)]) == [TOP, BOTTOM]


def test_ends_in_pixels_and_ink_means_the_nearest_floor():
    maze = read(lines(closed()), start_px=at(3, 5), goal_px=f"{at(1, 0)[0] + 1},{at(1, 0)[1]}")
    assert (maze.start, maze.goals) == ((3, 5), ((1, 1),))
    with pytest.raises(mazekit.EndsError, match="outside the picture"):
        read(lines(), start_px="9000,1")
    with pytest.raises(mazekit.EndsError, match="--start-px"):
        read(lines(closed()))


@pytest.mark.parametrize("upwards", [False, True])
@pytest.mark.parametrize("words", [("START", "FINISH"), ("IN", "OUT"), ("Start", "End"), ("ENTER", "EXIT"), ("S", "G")])
def test_the_route_runs_as_the_words_say(words, upwards):
    image, ends = lines(margin=60), [BOTTOM, TOP] if upwards else [TOP, BOTTOM]
    for word, (row, col) in zip(words, ends, strict=True):
        write(image, at(row + (1.4 if row else -1.4), col, 60), word)
    maze = read(image)
    assert ([maze.start, *maze.goals], maze.direction_guessed) == (ends, False)


@pytest.mark.parametrize("upwards", [False, True])
def test_the_route_runs_as_the_arrows_point(upwards):
    image = lines(margin=60)
    for rows, col in ((-3, -0.5), TOP[1]), ((BOTTOM[0] + 0.5, BOTTOM[0] + 3), BOTTOM[1]):
        arrow(image, *(at(row, col, 60) for row in (rows[::-1] if upwards else rows)))
    maze = read(image)
    assert (maze.start, maze.ends_from) == (BOTTOM if upwards else TOP, "arrows")


def test_letters_in_the_cells():
    image = lines(closed())
    write(image, at(13, 9), "S")
    write(image, at(3, 5), "E")
    maze = read(image)
    assert (maze, maze.ends_from) == (mazekit.Maze(closed(), (13, 9), [(3, 5)]), "letters")


def test_dull_marks_among_blocks():
    grid = closed().astype(int)
    grid[13, 9], grid[3, 5] = 2, 3
    assert read(tiles(grid, ["#dddddd", "#222222", "#6f9a6f", "#9a5f5f"])) == mazekit.Maze(closed(), (13, 9), [(3, 5)])


def test_ticks_across_the_gaps_are_no_walls():
    image = lines()
    for row, col in TOP, BOTTOM:
        ImageDraw.Draw(image).line([at(row, col - 0.8), at(row, col + 0.8)], "red", 3)
    assert read(image) == MAZE


def test_the_summary_and_the_json_say_where_the_ends_came_from(cli, tmp_path):
    lines().save(tmp_path / "a.png")
    assert cli("solve", "a.png").stderr.strip().endswith("(ends from gaps; direction guessed)")
    for options, source, guessed in ([], "gaps", True), (["--start", "2,2", "--goal", "4,4"], "options", False):
        found = json.loads(cli("solve", "a.png", "--json", *options).stdout)
        assert (found["ends_from"], found["direction_guessed"]) == (source, guessed)


def sign(row, col, hue=None, kind="mark", meaning=Meaning.NOTHING, heading=None):
    is_inside = 0 <= row < MAZE.rows and 0 <= col < MAZE.cols
    return Sign(kind, np.array([col, row]), np.ones(2), is_inside, hue, meaning, heading and np.array(heading))


def ended(signs, walls=MAZE.walls, trail=None, **hints):
    """The rules alone, on a picture of one pixel a square."""
    picture = BlockPicture(None, walls.shape, 1, (0, 0), False)
    maze = with_ends(mazekit.Maze(walls, trail=trail, picture=picture), signs, Hints(**hints))
    return [(found := mazekit.find_ends(maze)).start, *found.goals] if maze.ends_from else None


def test_a_mark_that_is_walled_in_is_an_end_only_if_it_is_one_of_a_pair():
    walls = MAZE.walls.copy()
    walls[2:-1, 2:-1], walls[1:-1, 1], walls[-2, 1:-1], walls[7, 9] = True, False, False, False
    assert ended([sign(3, 1, GREEN), sign(7, 9, RED)], walls) == [(3, 1), (7, 9)]
    assert ended([sign(7, 9, RED)], walls) == [TOP, BOTTOM]


def word(row, col, meaning):
    return sign(row, col, kind="word", meaning=meaning)


def icon(row, col, meaning=Meaning.NOTHING):
    return sign(row, col, kind="icon", meaning=meaning)


@pytest.mark.parametrize(
    ("signs", "ends"),
    [
        pytest.param([sign(5, 5, BLUE)], [TOP, BOTTOM], id="a lone mark is an ornament"),
        pytest.param([sign(5, 5, GREEN)], [(5, 5), TOP, BOTTOM], id="but a green one is the start"),
        pytest.param([sign(5, 5, BLUE), sign(9, 9, YELLOW)], [(5, 5), (9, 9)], id="coloured marks outrank gaps"),
        pytest.param([sign(5, 5), sign(9, 9)], [TOP, BOTTOM], id="grey ones do not"),
        pytest.param([icon(5, 5), icon(9, 9)], [TOP, BOTTOM], id="nor do icons"),
        pytest.param([sign(1, 1, RED), sign(15, 19, GREEN)], [BOTTOM, TOP], id="a mark next to a gap is that gap"),
        pytest.param([icon(18, 19, Meaning.TRAVELLER)], [BOTTOM, TOP], id="a traveller starts"),
        pytest.param([icon(-2, 1, Meaning.PRIZE)], [BOTTOM, TOP], id="a prize ends"),
        pytest.param([word(-9, 9, Meaning.GOAL)], [TOP, BOTTOM], id="a distant word is a caption"),
        pytest.param([word(5, 5, Meaning.NOTHING), word(9, 9, Meaning.NOTHING)], [TOP, BOTTOM], id="as is any other"),
        pytest.param([sign(-2, 1, RED), word(-3, 1, Meaning.START)], [TOP, BOTTOM], id="a word outranks a colour"),
        pytest.param([sign(-2, 1, GREEN, heading=(0, -1))], [BOTTOM, TOP], id="so does an arrow"),
        pytest.param([sign(-2, 1, heading=(1, 0))], [TOP, BOTTOM], id="an arrow that passes by says nothing"),
    ],
)
def test_signs_in_a_maze_with_two_gaps(signs, ends):
    assert ended(signs) == ends


FRONTIER = [sign(7, col, GREEN) for col in (1, 5, 9)]


@pytest.mark.parametrize(
    ("signs", "ends"),
    [
        pytest.param([sign(5, 5, BLUE)], None, id="one mark"),
        pytest.param([sign(5, 5, BLUE), sign(9, 9, YELLOW), sign(1, 1, 300)], None, id="three marks"),
        pytest.param([sign(5, 5), sign(9, 9)], [(5, 5), (9, 9)], id="two rings"),
        pytest.param([sign(5, 5), sign(9, 9, heading=(1, 0))], [(9, 9), (5, 5)], id="an arrowhead is the player"),
        pytest.param([sign(9, 9, GREEN), sign(1, 1, RED), sign(5, 5, RED)], [(9, 9), (1, 1), (5, 5)], id="two goals"),
        pytest.param([*FRONTIER, sign(1, 1, BLUE), sign(9, 9, YELLOW)], [(1, 1), (9, 9)], id="a green frontier"),
        pytest.param([word(17, 1, Meaning.START), word(-1, 1, Meaning.GOAL)], [(15, 1), (1, 1)], id="words at a wall"),
        pytest.param([word(-1, 9, Meaning.START), icon(1, 1), icon(9, 9)], [(1, 1), (9, 9)], id="a Start button"),
    ],
)
def test_signs_in_a_closed_maze(signs, ends):
    assert ended(signs, closed()) == ends


def test_a_drawn_route_chooses_among_gaps():
    walls = MAZE.walls.copy()
    walls[5, 0] = False
    assert ended([], walls) is None
    assert ended([], walls, mazekit.solve(MAZE).mask(MAZE.shape)) == [TOP, BOTTOM]


def test_a_drawn_route_says_where_in_a_wide_gap_it_begins():
    walls = MAZE.walls.copy()
    walls[0, 1:4] = False
    assert ended([], walls, mazekit.solve(MAZE).mask(MAZE.shape)) == [TOP, BOTTOM]


def test_a_mark_that_a_drawn_route_of_its_colour_runs_past_is_no_end():
    route = mazekit.solve(mazekit.Maze(closed(), (1, 1), [(15, 19)]))
    bends = [sign(*route.squares[index].tolist(), BLUE) for index in (8, 30)]
    alike = [replace(each, is_like_route=True) for each in bends]
    assert ended(alike, closed(), route.mask(MAZE.shape)) == [(1, 1), (15, 19)]
    assert ended(bends, closed(), route.mask(MAZE.shape)) != [(1, 1), (15, 19)]


def test_nor_is_one_in_any_colour_if_both_tips_have_marks_of_their_own():
    route = mazekit.solve(mazekit.Maze(closed(), (1, 1), [(15, 19)]))
    signs = [sign(1, 1, GREEN), sign(*route.squares[20].tolist(), RED), sign(15, 19, BLUE)]
    short = mazekit.Route((1, 1), route.moves[:-2]).mask(MAZE.shape)
    assert ended(signs, closed(), short) == [(1, 1), (15, 19)]


def test_nor_is_a_bend_in_a_search_that_branches():
    bend = replace(sign(*mazekit.solve(MAZE).squares[9].tolist(), RED), is_like_route=True)
    assert ended([bend], MAZE.walls, ~MAZE.walls) == [TOP, BOTTOM]


def test_a_mark_at_the_tip_of_a_piece_of_a_broken_route_is_an_end():
    route = mazekit.solve(mazekit.Maze(closed(), (1, 1), [(15, 19)]))
    trail = route.mask(MAZE.shape)
    trail[tuple(route.squares[5])] = False
    assert (1, 1) in ended([replace(sign(1, 1, RED), is_like_route=True), sign(15, 19, BLUE)], closed(), trail)


def test_a_line_over_all_the_floor_is_no_route():
    walls = np.pad(np.zeros((5, 9), bool), 1, constant_values=True)
    walls[2, :8] = walls[4, 2:] = True
    assert ended([], walls, ~walls) is None


@pytest.mark.parametrize(("liveliness", "ends"), [(5, [(9, 9), (3, 3)]), (0.5, [(3, 3), (9, 9)])])
def test_the_start_is_the_icon_that_is_much_the_livelier(liveliness, ends):
    first, second = (replace(sign(*square), kind="icon") for square in ((3, 3), (9, 9)))
    assert ended([first, replace(second, liveliness=liveliness)], closed()) == ends


def test_a_tint_has_no_tips():
    tint = mazekit.reachable(closed(), (1, 1))
    assert ended([], closed(), tint) is None


def test_a_field_of_blocks_has_no_gaps():
    walls = MAZE.walls.copy()
    walls[0, 1:14] = walls[-1, 7:20] = False
    assert ended([], walls) is None
    assert ended([sign(0, 3, GREEN), sign(16, 9, RED)], walls) == [(0, 3), (16, 9)]


def test_one_given_end_replaces_only_its_own_mark():
    marks = [sign(5, 5, GREEN), sign(9, 9, RED)]
    assert ended(marks, closed(), start_px=(1, 1)) == [(1, 1), (9, 9)]
    assert ended([replace(marks[0], hue=BLUE)], closed(), goal_px=(1, 1)) == [(5, 5), (1, 1)]


def test_a_refusal_asks_only_for_the_end_that_is_missing():
    image = lines(closed())
    ImageDraw.Draw(image).circle(at(3, 5), 7, "lime")
    with pytest.raises(mazekit.EndsError, match=r"0 gaps and 1 mark\. Give --goal-px X,Y;"):
        mazekit.solve(mazekit.read(saved(image)))


def test_two_marks_side_by_side_in_a_large_maze_are_not_trusted():
    maze = mazekit.generate(20, 20, seed=1)
    image, squares = lines(closed(maze), pitch=16, width=2), mazekit.solve(maze).squares
    for square, colour in (squares[21], "lime"), (squares[23], "red"):
        ImageDraw.Draw(image).circle(at(*square, pitch=16), 5, colour)
    with pytest.raises(mazekit.EndsError, match="side by side"):
        read(image)


def test_an_explored_square_is_no_second_goal():
    grid = np.where(closed(), 1, 2)
    grid[:, 13:], grid[13, 9], grid[3, 5] = closed()[:, 13:], 3, 4
    image = tiles(grid, ["#edf0fc", "#282828", "#d46155", "#00ab1c", "#ff0000"], side=24)
    assert read(image) == mazekit.Maze(closed(), (13, 9), [(3, 5)])


def test_a_dash_of_a_drawn_route_is_no_end():
    route = mazekit.solve(mazekit.Maze(closed(), (1, 1), [(15, 19)]))
    dash = replace(sign(*route.squares[20].tolist(), RED), size=np.array([0.4, 0.15]))
    assert ended([sign(1, 1, GREEN), dash], closed(), route.mask(MAZE.shape)) == [(1, 1), (15, 19)]


def test_no_route_is_not_said_if_another_mark_may_be_the_end():
    walls, marks = closed(), [sign(1, 1, GREEN), sign(5, 5, RED)]
    walls[4:7:2, 5] = walls[5, 4:7:2] = True
    assert ended(marks, walls) == [(1, 1), (5, 5)]
    assert ended([*marks, sign(15, 19, BLUE)], walls) is None


def test_a_legend_in_the_maze_does_not_outrank_the_marked_gaps():
    signs = [sign(*TOP, GREEN), sign(*BOTTOM, RED), sign(3, 17, GREEN), sign(5, 17, RED)]
    assert ended(signs) == [TOP, BOTTOM]


def test_a_sign_in_the_central_room_outranks_those_in_the_corridors():
    walls = MAZE.walls.copy()
    walls[BOTTOM] = True
    maze = mazekit.Maze(walls, picture=BlockPicture(None, walls.shape, 1, (0, 0), False))
    assert with_ends(maze, [sign(9, 9, None), icon(3, 3, Meaning.PRIZE)], Hints(), room=(9, 9)).goals == ((9, 9),)


def test_a_route_in_one_tint_is_found_among_the_cells_of_another():
    maze = mazekit.Maze(closed(), (1, 1), [(15, 19)])
    grid = np.where(maze.walls, 1, 0)
    grid[:, :5] = np.where(maze.walls[:, :5], 1, 2)
    grid[mazekit.solve(maze).mask(maze.shape)] = 3
    assert read(tiles(grid, ["#9696f0", "black", "#c8c8c8", "magenta"], side=8)) == maze


@pytest.mark.parametrize(("inwards", "row"), [(3, 0), (9, 1)])
def test_a_click_that_just_misses_a_thin_gap_is_in_it(inwards, row):
    x, y = at(*TOP)
    assert read(lines(width=1), start_px=(x, y + inwards)).start == (row, TOP[1])


def test_a_windows_three_buttons_are_no_marks():
    def button(across, hue):
        return replace(sign(-1, TOP[1] + across, hue), is_inside=False, size=np.ones(2))

    assert ended([button(0, RED)]) == [BOTTOM, TOP]
    assert ended([button(0, RED), button(1.5, YELLOW), button(3, GREEN)]) == ended([])
    illegible = replace(button(1.5, YELLOW), kind="word")
    assert ended([button(0, RED), illegible, button(3, BLUE)]) == ended([])
    assert ended([button(0, RED), replace(illegible, hue=None), button(3, BLUE)]) == [BOTTOM, TOP]


def test_among_cartoons_several_marks_inside_are_ornaments():
    cartoons = [replace(icon(row, -9, Meaning.NOTHING), is_inside=False) for row in range(1, 16, 3)]
    marks = [sign(3, 5, GREEN), sign(13, 9, RED), sign(7, 15, YELLOW)]
    assert ended(marks) == ended([*cartoons, *marks[:2]]) == [(3, 5), (13, 9)]
    assert ended([*cartoons, *marks]) == ended([])


def test_two_traced_gaps_do_not_outweigh_the_one_red_mark():
    gaps = [Place([square], [Clue(Rank.GAP, "gaps")], is_gap=True) for square in (TOP, BOTTOM)]
    mark = Place([(9, 9)], [Clue(Rank.GREEN_OR_RED, "marks", Meaning.GOAL)])
    assert _chosen([mark, *gaps], are_gaps_exact=True) == gaps
    assert _chosen([mark, *gaps], are_gaps_exact=False) == []


@pytest.mark.parametrize("places", [[(-1, 0), (-3, 1), (-5, 2)], [(-1, 0), (-1, 9), (-1, 18)]])
def test_marks_that_are_not_side_by_side_are_no_buttons(places):
    marks = [replace(sign(row, TOP[1] + col, RED), is_inside=False, size=np.ones(2)) for row, col in places]
    assert ended(marks) == [BOTTOM, TOP]


@pytest.mark.parametrize("corner", [(1, 1), (15, 1), (1, 19)])
def test_a_mark_that_is_painted_over_a_corner_of_the_outer_wall_opens_no_gap(corner):
    image = lines(closed(), width=1)
    for square, colour in (corner, "lime"), ((15, 19), "red"):
        x, y = at(*square)
        (left, right), (top, bottom) = (
            (place - (13 if index == 1 else 10), place + (10 if index == 1 else 13))
            for place, index in zip((x, y), square[::-1], strict=True)
        )
        ImageDraw.Draw(image).rectangle([left, top, right, bottom], colour)
    assert read(image) == mazekit.Maze(closed(), corner, [(15, 19)])


def test_a_side_with_no_wall_is_no_exit():
    assert ended([sign(5, 5, GREEN)], closed()[:, :-1]) is None


def test_a_row_of_blocks_that_holds_only_a_mark_is_kept():
    walls = np.pad(MAZE.walls[1:-1, 1:-1], ((1, 0), (0, 0)))
    image = tiles(walls, ["white", "black"], 23).resize((24 * walls.shape[1], 24 * len(walls)))
    for (row, col), colour in ((0, 0), "lime"), ((15, 18), "red"):
        ImageDraw.Draw(image).circle((24 * col + 12, 24 * row + 12), 10, colour)
    assert read(image) == mazekit.Maze(walls, (0, 0), [(15, 18)])


def test_traced_ends_in_plain_sight_of_each_other_are_not_believed():
    walls, squares = np.zeros((40, 40), bool), (None, (40, 40), Placement((0, 0), (1, 1)), None, None, 1, 1)
    openings = [[(0, 5)], [(39, 5)]]
    assert not with_ends(mazekit.Maze(walls, picture=TracedPicture(*squares)), [], Hints(), openings).ends_from
    walls[20, :30] = True
    assert with_ends(mazekit.Maze(walls, picture=TracedPicture(*squares)), [], Hints(), openings).ends_from == "gaps"


def test_a_way_in_and_a_way_out_outrank_what_is_to_be_collected():
    doors = [icon(-1, TOP[1], Meaning.TRAVELLER), icon(MAZE.rows, BOTTOM[1], Meaning.PRIZE)]
    assert ended([*doors, sign(5, 5, RED), sign(9, 9, RED)]) == [TOP, BOTTOM]
    assert ended([*doors, word(5, 5, Meaning.START), word(11, 17, Meaning.GOAL)]) == [(5, 5), (11, 17)]


def test_so_do_two_marks_that_a_drawn_route_joins():
    maze = mazekit.Maze(closed(), (1, 1), [(15, 19)])
    trail = mazekit.solve(maze).mask(maze.shape)
    aside = mazekit.squares_of(~maze.walls & ~trail)[40]
    assert ended([sign(1, 1, RED), sign(15, 19, RED), sign(*aside, GREEN)], maze.walls, trail) == [(1, 1), (15, 19)]


def test_in_a_clean_picture_the_one_tint_that_forms_a_line_is_the_route():
    maze = mazekit.Maze(closed(), (1, 1), [(15, 19)])
    route = mazekit.solve(maze).mask(maze.shape)
    colours = np.select([maze.walls[..., None], route[..., None]], [(0, 0, 0), (255, 0, 0)], (0, 0, 255))
    colours[:6][~(maze.walls | route)[:6]] = 255
    assert read(Image.fromarray(np.uint8(colours))) == maze


def test_marks_that_have_no_role_must_be_further_apart_than_green_and_red():
    one, other = mazekit.solve(MAZE).squares[[21, 27]].tolist()
    picture = replace(mazekit.read(saved(lines(closed()))), ends_doubt="")
    for hues, are_ends in ((GREEN, RED), True), ((BLUE, YELLOW), False):
        marks = [
            Sign("mark", np.array(at(*each)), np.full(2, 10), hue=hue)
            for each, hue in zip((one, other), hues, strict=True)
        ]
        assert bool(with_ends(picture, marks, Hints()).ends_from) == are_ends


def test_two_words_for_a_goal_are_no_pair_of_ends():
    assert ended([word(3, 5, Meaning.GOAL), word(13, 9, Meaning.GOAL)], closed()) is None


def test_a_straight_stroke_is_no_route_between_ends():
    stroke = np.zeros(MAZE.shape, bool)
    stroke[15, 3:18] = True
    corners = np.dstack(np.meshgrid(np.arange(MAZE.cols + 1), np.arange(MAZE.rows + 1))).astype(np.float32)
    maze = mazekit.Maze(closed(), trail=stroke, picture=MeshPicture(None, (204, 252), 12 * corners))
    assert "plain sight" in with_ends(maze, [], Hints()).ends_doubt


@pytest.mark.parametrize("hues", [(BLUE, GREEN), (RED, BLUE)], ids=["green", "red"])
def test_beside_a_third_colour_green_or_red_does_not_say_the_way(hues):
    assert ended([sign(3, 5, hues[0]), sign(13, 9, hues[1])], closed()) == [(3, 5), (13, 9)]


def test_a_weak_end_that_the_drawn_route_does_not_reach_is_not_trusted():
    trail = mazekit.solve(mazekit.Maze(closed(), (1, 1), [(15, 19)])).mask(MAZE.shape)
    assert ended([sign(15, 19, RED), sign(7, 9, None)], closed(), trail) is None
    assert ended([sign(15, 19, RED), sign(7, 9, GREEN)], closed(), trail) == [(7, 9), (15, 19)]
    assert ended([sign(15, 1, RED), sign(7, 9, GREEN)], closed(), trail) is None


def traced_ends(signs, openings=()):
    """On a maze that is taken to have no lattice, and only these gaps."""
    picture = TracedPicture(None, MAZE.shape, Placement((0, 0), (1, 1)), None, None, 0.5, 1)
    maze = with_ends(mazekit.Maze(closed(), picture=picture), signs, Hints(), [[each] for each in openings])
    return [maze.start, *maze.goals] if maze.ends_from else None


@pytest.mark.parametrize(
    ("outside", "is_end"),
    [
        pytest.param(icon(0, 1, Meaning.TRAVELLER), True, id="a traveller"),
        pytest.param(icon(0, 1), False, id="another icon"),
        pytest.param(icon(-4, 1, Meaning.TRAVELLER), False, id="a distant traveller"),
        pytest.param(sign(0, 1, BLUE), True, id="a plug"),
        pytest.param(sign(0, 1), False, id="a grey blot"),
        pytest.param(sign(-1, 1, BLUE), False, id="a mark that stands off"),
        pytest.param(sign(0, 1, BLUE, kind="icon"), False, id="a coloured icon"),
    ],
)
def test_what_is_an_end_at_the_wall_of_a_traced_maze(outside, is_end):
    found = traced_ends([replace(outside, is_inside=False), sign(15, 19, RED)])
    assert found == ([(1, 1), (15, 19)] if is_end else None)


@pytest.mark.parametrize("outside", [icon(0, 1, Meaning.TRAVELLER), sign(0, 1, BLUE), sign(0, 1, heading=(0, 1))])
def test_on_a_lattice_they_are_none(outside):
    assert ended([replace(outside, is_inside=False), sign(15, 19, RED)], closed()) is None


def test_a_word_at_the_wall_is_no_end_if_there_is_a_gap():
    assert traced_ends([word(-1, 15, Meaning.START)], [(15, 1)]) is None


@pytest.mark.parametrize(("row", "is_gap"), [(0, True), (-5, False)])
def test_an_arrow_shows_a_traced_gap_only_at_the_wall(row, is_gap):
    outside = replace(sign(row, 1, heading=(0, 1)), is_inside=False)
    assert bool(traced_ends([outside, sign(15, 19, RED)])) == is_gap


def test_two_traced_marks_that_a_wall_parts_are_two_places():
    row, col = next(each for each in mazekit.squares_of(MAZE.walls) if each[0] == 8 and each[1] % 2)
    assert traced_ends([sign(row - 1, col, GREEN), sign(row + 1, col, RED)]) == [(row - 1, col), (row + 1, col)]


@pytest.mark.parametrize("inside", [word(2, 1, Meaning.GOAL), sign(2, 1, heading=(0, -1))], ids=["word", "arrow"])
def test_a_word_or_an_arrow_just_within_a_gap_stands_for_it(inside):
    assert ended([replace(inside, size=np.full(2, 2))]) == [BOTTOM, TOP]


def test_a_red_flag_is_a_goal_but_a_red_animal_is_not():
    assert ended([sign(1, 1, RED, "icon", Meaning.PRIZE), sign(9, 9, GREEN), sign(5, 5, BLUE)], closed()) == [
        (9, 9),
        (1, 1),
    ]
    assert ended([sign(1, 1, RED, "icon", Meaning.TRAVELLER), icon(9, 9)], closed()) == [(1, 1), (9, 9)]


def test_letters_that_label_every_cell_are_no_ends():
    labels = [sign(7, col, meaning=Meaning.START) for col in range(1, 20, 2)]
    assert ended(labels) == [TOP, BOTTOM]


def test_a_mark_among_several_dull_ones_may_be_one_of_them():
    assert ended([sign(9, 9, GREEN), sign(5, 5, BLUE), sign(1, 1), sign(13, 13)], closed()) is None


def test_a_green_arrowhead_is_the_start_by_its_colour():
    player = sign(9, 9, GREEN, meaning=Meaning.ARROW, heading=(1, 0))
    picture = BlockPicture(None, MAZE.shape, 1, (0, 0), False)
    assert with_ends(mazekit.Maze(closed(), picture=picture), [player, sign(5, 5, RED)], Hints()).ends_from == "marks"


def test_a_red_goal_and_a_blue_arrowhead_keep_their_roles():
    assert ended([sign(5, 5, RED), sign(9, 9, BLUE, heading=(1, 0))], closed()) == [(9, 9), (5, 5)]


def test_a_start_inside_runs_to_every_gap_only_on_a_lattice():
    assert traced_ends([sign(9, 9, GREEN)], [(1, 1), (15, 19), (1, 19)]) is None


def test_both_given_ends_stay_though_they_share_a_place():
    assert ended([], start_px=(1, 1), goal_px=(1, 1)) == [(1, 1), (1, 1)]


def test_a_letter_that_a_drawn_route_runs_past_is_still_an_end():
    route = mazekit.solve(mazekit.Maze(closed(), (1, 1), [(15, 19)]))
    row, col = route.squares[20].tolist()
    letter = replace(sign(row, col, meaning=Meaning.START), is_like_route=True)
    assert ended([letter, sign(15, 19, RED)], closed(), route.mask(MAZE.shape)) == [(row, col), (15, 19)]


def marked(corner, other):
    image = lines(closed())
    for square, colour in ((1, 1), corner), ((13, 9), other):
        ImageDraw.Draw(image).circle(at(*square), 6, colour)
    return read(image)


@pytest.mark.parametrize(
    ("corner", "other", "start", "is_guess"),
    [
        ("lime", "red", (1, 1), False),
        ("lime", "black", (1, 1), False),
        ("red", "lime", (13, 9), True),
        ("red", "black", (13, 9), True),
        ("black", "lime", (1, 1), True),
    ],
)
def test_colours_that_put_the_goal_in_the_first_corner_are_not_sure_of_it(corner, other, start, is_guess):
    maze = marked(corner, other)
    assert (maze.start, maze.direction_guessed) == (start, is_guess)


@pytest.mark.parametrize("mouse", [(1, 1), (15, 1)])
def test_a_painted_room_of_four_cells_is_the_goal(mouse):
    walls, room = closed(), ((7, 9), (7, 11), (9, 9), (9, 11))
    walls[7:10, 9:12], walls[8, 10] = False, True
    ImageDraw.Draw(image := lines(walls)).rectangle([*np.add(at(6, 8), 2), *np.subtract(at(10, 12), 2)], "orange")
    ImageDraw.Draw(image).circle(at(*mouse), 7, "blue")
    maze = read(image)
    assert (maze.start, maze.goals) == (mouse, room)
