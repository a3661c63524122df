"""Mazes whose paths are drawn, and not their walls."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazekit
from drawing import along, share_astray
from mazekit_picture.ends.signs import Meaning, Sign
from mazekit_picture.freeform.paths import paths_in
from mazekit_picture.freeform.roads import _stops, read_roads
from mazekit_picture.hints import Hints
from mazekit_picture.see.eye import Eye
from sketches import MAZE, arrow, at, lines, read, saved, seen, write

PITCH, GRASS = 52, "#8ccd58"
TOP, BOTTOM = ((row, int(MAZE.walls[row].argmin())) for row in (0, MAZE.rows - 1))


def place(row, col):
    """The rows slant, so that no lattice fits."""
    return 70 + col * PITCH / 2 + row * 3, 90 + row * PITCH / 2 + 8 * np.sin(col / 2)


def stroke(image, floor, colour, width):
    pen = ImageDraw.Draw(image)
    for row, col in np.argwhere(floor).tolist():
        pen.circle(place(row, col), width / 2 - 0.5, colour)
        for other in (row + 1, col), (row, col + 1):
            if other[0] < len(floor) and other[1] < floor.shape[1] and floor[other]:
                pen.line([place(row, col), place(*other)], colour, width)


def roads(floor=~MAZE.walls, colour="#50545c", page=GRASS, outline=None):
    image = Image.new("RGB", (720, 620), page)
    stroke(image, floor, outline or colour, 26)
    stroke(image, floor, colour, 21)
    return image


def beyond(square, pixels):
    x, y = place(*square)
    return x, y - pixels if square == TOP else y + pixels


def signed(image):
    """It runs against reading order."""
    write(image, beyond(TOP, 32), "FINISH", 22)
    write(image, beyond(BOTTOM, 32), "START", 22)
    return image


def dashed():
    image = roads()
    for row, col in np.argwhere(~MAZE.walls).tolist():
        ImageDraw.Draw(image).circle(place(row, col), 2, "white")
    return image


def piped():
    image = roads(colour="#d0803a", page="#dcd6cc", outline="#402000")
    for row, col in np.argwhere(~MAZE.walls[:, ::4]).tolist():
        x, y = place(row, 4 * col)
        ImageDraw.Draw(image).line([x, y - 13, x, y + 13], "#402000", 3)
    return image


def is_solved(maze):
    true = along(np.array([place(*square) for square in mazekit.solve(MAZE).squares.tolist()]))
    found = maze.picture.polyline(mazekit.solve(maze))
    runs_up = found[0][1] > found[-1][1]
    return runs_up and share_astray(along(found), true, 20) + share_astray(true, along(found), 20) < 0.05


@pytest.mark.parametrize(
    "draw", [roads, dashed, piped, lambda: roads(colour="white", page="white", outline="black")], ids=range(4)
)
def test_the_route_keeps_to_the_paths(draw):
    maze = read(signed(draw()))
    assert is_solved(maze)
    assert maze.ends_from == "words"


def test_arrows_show_its_direction():
    image = roads()
    arrow(image, beyond(TOP, 20), beyond(TOP, 60))
    arrow(image, beyond(BOTTOM, 60), beyond(BOTTOM, 20))
    assert is_solved(read(image))


def test_pipes_are_followed_between_given_ends():
    start, goal = (tuple(map(round, place(*each))) for each in (BOTTOM, TOP))
    assert is_solved(mazekit.read(saved(piped()), start_px=start, goal_px=goal))


def found(image, **hints):
    return read_roads(Eye(np.asarray(image), Hints(**hints)), None)


def test_a_given_end_is_not_moved_far_to_reach_them():
    assert found(signed(roads()), start_px=beyond(BOTTOM, 30))
    assert found(signed(roads()), start_px=(715, 615)) is None


@pytest.mark.parametrize("box", [(42, 14, 680, 572), (-9, -9, 730, 66)], ids=["frame", "horizon"])
def test_a_line_of_the_page_may_run_by_them(box):
    image = Image.new("RGB", (720, 620), GRASS)
    ImageDraw.Draw(image).rectangle(box, outline="#202020", width=2)
    stroke(image, ~MAZE.walls, "#e0c890", 24)
    assert found(signed(image))


def test_the_walls_on_one_side_of_a_route_are_no_paths():
    image = lines(margin=70, pitch=PITCH, width=14)
    pixels = np.asarray(image)
    assert paths_in(pixels)
    assert not any(paths.are_alone(np.zeros(pixels.shape[:2], bool)) for paths in paths_in(pixels))
    start, goal = (at(*each, margin=70, pitch=PITCH) for each in (TOP, BOTTOM))
    assert read_roads(Eye(pixels, Hints(start, goal)), None) is None


def test_nor_are_all_the_walls_round_one_way_in():
    walls = MAZE.walls.copy()
    walls[-1] = True
    assert not paths_in(np.asarray(lines(walls, margin=70, pitch=PITCH, width=14)))


def test_nor_is_a_track_with_no_turning():
    floor = np.zeros(MAZE.shape, bool)
    floor[1:-1, 1::2] = floor[-2, 2:-1:4] = floor[1, 4:-1:4] = floor[0, [1, -2]] = True
    image = roads(floor)
    write(image, np.subtract(place(0, 1), (0, 32)).tolist(), "START", 22)
    write(image, np.subtract(place(0, MAZE.cols - 2), (0, 32)).tolist(), "FINISH", 22)
    assert paths_in(np.asarray(image))
    assert found(image) is None


def test_a_roads_dashes_are_part_of_it():
    paths = paths_in(np.asarray(dashed()))[0]
    assert paths.floor[*np.round(place(1, 1))[::-1].astype(int)]
    assert not paths.is_silhouette


def test_a_few_branches_are_no_maze():
    floor = np.zeros(MAZE.shape, bool)
    floor[8, 1:12] = floor[4:13, 1:12:5] = True
    assert not paths_in(np.asarray(roads(floor)))


def test_pipes_are_not_followed_where_they_are_wide_as_a_loop_or_a_bridge_may_be_hidden_there():
    image, (x, y) = piped(), np.round(place(1, 1)).astype(int)
    ImageDraw.Draw(image).circle((x, y), 34, "#d0803a")
    silhouettes = [paths for paths in paths_in(np.asarray(image)) if paths.is_silhouette]
    assert silhouettes
    assert not any(paths.floor[y, x] for paths in silhouettes)


def test_a_third_way_out_asks_for_the_ends():
    floor = ~MAZE.walls
    floor[-1, 1 if BOTTOM[1] > 9 else -2] = True
    image = roads(floor)
    for row, col in [TOP, *((MAZE.rows - 1, each) for each in np.flatnonzero(floor[-1]).tolist())]:
        ImageDraw.Draw(image).regular_polygon((*beyond((row, col), 45), 30), 5, fill="orange", outline="brown", width=3)
    with pytest.raises(mazekit.EndsError, match="its paths lead to 3"):
        read(image)


def cartoon(centre, side=60, kind="icon", **more):
    return Sign(kind, np.array(centre), np.array([side, side]), is_inside=False, **more)


def stops(*signs):
    image = roads()
    return _stops(list(signs), paths_in(np.asarray(image))[0], seen(image))


FIRST, LAST, BESIDE = cartoon(beyond(TOP, 45)), cartoon(beyond(BOTTOM, 45)), np.add(place(7, MAZE.cols - 2), (40, 0))


@pytest.mark.parametrize(
    "other",
    [cartoon(beyond(BOTTOM, 90)), cartoon(beyond(BOTTOM, 25), 20), cartoon(BESIDE, kind="mark")],
    ids=["far", "small", "aside"],
)
def test_an_ornament_is_no_end(other):
    assert stops(FIRST, other) == [FIRST]


def test_nor_is_a_cartoon_beside_one_far_larger():
    giant = cartoon(beyond(TOP, 75), 120)
    assert stops(giant, LAST) == [giant]


def test_a_letter_may_be_small():
    letter = cartoon(beyond(BOTTOM, 25), 20, meaning=Meaning.START)
    assert stops(FIRST, letter) == [FIRST, letter]


def test_a_cartoon_on_a_path_is_an_end_only_for_want_of_two_at_its_tips():
    on_path = cartoon(BESIDE)
    assert stops(FIRST, on_path) == [FIRST, on_path]
    assert stops(FIRST, on_path, LAST) == [FIRST, LAST]
