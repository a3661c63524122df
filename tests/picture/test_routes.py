"""A route that is painted in the cells. A small board is typed, with a letter for each colour."""

import numpy as np
import pytest
from PIL import ImageDraw

import mazekit
from mazekit_picture.lattice import routes
from mazekit_picture.lattice.sampler import Reading
from sketches import MAZE, at, closed, lines, read, tiles

COLOURS = {" ": (255, 255, 255), "#": (0, 0, 0), "-": (150, 150, 150), "g": (0, 255, 0), "c": (0, 255, 255)}
COLOURS |= {"p": (255, 192, 203), "r": (255, 0, 0)} | {str(step): (28 * step, 0, 255) for step in range(10)}
ENDS = {(1, 1), (15, 19)}
ROUTE = mazekit.solve(mazekit.Maze(closed(), (1, 1), [(15, 19)]))
CELLS = [(row, col) for row, col in ROUTE.squares.tolist() if row % 2 and col % 2]


def board(*rows, marks="", seen=""):
    letters = np.array([list(row) for row in rows])
    paints, none = np.array([[COLOURS[each] for each in row] for row in rows]), np.zeros(letters.shape, bool)
    trail, marked = (np.isin(letters, list(each)) for each in (seen, marks))
    corners = np.indices(np.add(letters.shape, 1)[::-1]).T
    return letters, Reading((letters == "#").astype(float), trail, none, paints, marked, ~trail, none, corners, True)


def painted(*rows, **options):
    letters, reading = board(*rows, **options)
    line = routes.painted_route(reading)
    return None if line is None else "".join(sorted(set(letters[line])))


@pytest.mark.parametrize(
    ("rows", "letters"),
    [
        pytest.param(["ggggg", "####g", "  ggg"], "g", id="it fills most of the floor"),
        pytest.param(["01234", "####5", "cc876"], "012345678", id="in shades, after a tint"),
        pytest.param(["gggggg", "#c###g", "#c###g", "#ccc##", "###c##", "cccc##"], "g", id="beside a longer dead end"),
        pytest.param(["gggggg", "#####g", "####gg", "######", "pppppp", "#####p", "###ppp"], "g", id="the more vivid"),
        pytest.param(["ggg  ", "#### ", "     "], None, id="too short"),
        pytest.param(["gggggggggg", "####g####g", "#########g"], None, id="with a branch"),
        pytest.param(["-----", "####-", "   --"], None, id="with no hue"),
        pytest.param(["ggggg", "####g", "gg gg", "g####", "gg   "], None, id="its colour is found elsewhere"),
    ],
)
def test_the_line_that_is_the_route(rows, letters):
    assert painted(*rows) == letters


def test_a_tint_is_no_route_if_it_branches_off_a_white_one():
    assert painted("       ", "#c#### ", "#cccc# ", "####c##", "##ccc##") is None


def test_nor_if_a_stroke_was_seen_elsewhere():
    rows = "ggggg", "####g", "####g", "#####", "-----"
    assert painted(*rows, seen="-") is None
    assert painted(*rows, seen="g") == "g"


@pytest.mark.parametrize(
    ("rows", "is_dead_end"),
    [
        (["gggggggg", "###p###g", "###p###g", "#######r"], True),
        (["ggggggg#", "######g#", "######g#", "######gp", "#######p"], False),
    ],
)
def test_two_like_marks_are_a_dead_end_unless_the_route_stops_at_them(rows, is_dead_end):
    letters, reading = board(*rows, marks="pr")
    passed = routes.passed_by(routes.painted_route(reading), reading)
    assert passed[letters == "p"].all() == is_dead_end
    assert not passed[letters == "r"].any()


@pytest.mark.parametrize(("last", "letters"), [("##### ", "cg"), ("#####r", "g")], ids=["one", "two"])
def test_a_route_runs_on_into_the_one_marked_block_at_its_tip(last, letters):
    rows, reading = board("gggggg", "#####g", "####cg", last, marks="cr")
    assert "".join(sorted(set(rows[routes.up_to_marks(rows == "g", reading)]))) == letters


def ends_of(image):
    maze = read(image)
    assert np.array_equal(maze.walls, closed())
    return {maze.start, *maze.goals}


def dotted(squares, colour, radius, image=None):
    image = image or lines(closed(), width=2)
    for square in squares:
        ImageDraw.Draw(image).circle(at(*square), radius, colour)
    return image


@pytest.mark.parametrize("radius", [4, 8])
def test_dots_among_a_searchs_dots_lead_from_their_first_to_the_goal(radius):
    tried = [(row, col) for row in range(1, MAZE.rows, 2) for col in range(1, 12, 2)]
    image = dotted(CELLS, "blue", radius, dotted(tried, "cyan", radius))
    assert ends_of(dotted(CELLS[-1:], "magenta", 10, image)) == ENDS


def test_shaded_tiles_among_tinted_ones():
    grid = np.where(closed(), 0, 1)
    grid[tuple(ROUTE.squares.T)] = np.arange(ROUTE.steps + 1) + 2
    shades = [(255 * step // ROUTE.steps, 0, 255 - 255 * step // ROUTE.steps) for step in range(ROUTE.steps + 1)]
    assert ends_of(tiles(grid, ["black", "#add8e6", *shades], margin=20)) == ENDS


def test_a_band_of_a_heat_map_is_no_route_if_it_branches_off_a_stroke():
    _, reading = board("-c-c-c-", "#g####-", "#gggg#-", "####g##", "##ggg##", seen="-c")
    assert routes.painted_route(reading) is None
