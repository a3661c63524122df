"""Doubts: where they arise, when an answer survives them, and how a user settles them."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

import drawing
import mazekit
from mazekit_picture.lattice.perfect import hidden_by_marks, settled
from mazes import typed
from sketches import MAZE, at, blocks, closed, lines, on_route, read, saved

LOOPED = mazekit.generate(8, 10, seed=3, braid=0.5)

OTHER = mazekit.find_ends(mazekit.Maze(mazekit.generate(8, 10, seed=4).walls))


def spoilt(maze, square, colour, length):
    image, (x, y) = lines(maze.walls), at(*square)
    ImageDraw.Draw(image).line([x - 12, y, x - 12 + length, y], colour, 3)
    return image


@pytest.mark.parametrize(("colour", "length"), [("black", 12), ("#dddddd", 24)], ids=["half drawn", "faded"])
def test_a_doubtful_wall_on_the_route_is_pointed_at_and_can_be_settled(colour, length, tmp_path):
    square = on_route(LOOPED)
    image, pixel = spoilt(LOOPED, square, colour, length), "{},{}".format(*at(*square))
    with pytest.raises(mazekit.FormatError, match=f"give --wall-px {pixel} or --floor-px {pixel}"):
        mazekit.solve(read(image, explain=tmp_path / "seen.png"))
    assert (np.asarray(Image.open(tmp_path / "seen.png")) == (255, 0, 0)).all(axis=2).any()
    assert mazekit.solve(read(image, floor_px=pixel)) == mazekit.solve(LOOPED)
    assert read(image, wall_px=[pixel]).walls[square]


def test_solve_needs_only_a_sure_route_but_all_else_needs_every_square():
    maze = replace(typed("S...G .###. ....."), doubts=((2, 2),))
    assert mazekit.solve(maze).moves == "RRRR"
    for needs_all in mazekit.encode, mazekit.solve_all, lambda each: mazekit.check(each, "RRRR"):
        with pytest.raises(mazekit.FormatError, match="cannot tell wall from floor at 3,3"):
            needs_all(maze)


@pytest.mark.parametrize("picture", ["S...G .###. .....", "S.#.G .###. .....", "S.#.G"])
def test_a_doubt_that_changes_the_answer_is_refused(picture):
    with pytest.raises(mazekit.FormatError, match="cannot tell wall from floor at 1,3"):
        mazekit.solve(replace(typed(picture), doubts=((0, 2),)))


def test_no_solver_goes_through_a_doubt():
    maze = replace(typed("S...G .###. ....."), doubts=((2, 2),))
    assert mazekit.solve(maze, "recursive", order="DRUL").moves == "RRRR"


def doubting(walls, *squares):
    doubts = np.zeros_like(walls)
    doubts[tuple(np.array(squares).T)] = True
    return settled(walls ^ doubts, doubts, np.zeros_like(walls))


def test_a_perfect_maze_settles_its_own_doubts():
    wall = next((row, col) for row, col in mazekit.squares_of(MAZE.walls) if row == 4 and col % 2)
    walls, doubts = doubting(MAZE.walls, wall, on_route(MAZE))
    assert np.array_equal(walls, MAZE.walls)
    assert not doubts.any()


def test_a_maze_with_loops_or_too_few_cells_does_not():
    small = mazekit.generate(4, 4, seed=1)
    assert doubting(LOOPED.walls, on_route(LOOPED))[1].any()
    assert doubting(small.walls, on_route(small))[1].any()


def test_a_doubt_in_the_outer_wall_stands_unless_there_are_just_two_gaps():
    assert doubting(MAZE.walls, (0, 5))[1].any()
    assert not settled(MAZE.walls, MAZE.walls != closed(), np.zeros(MAZE.shape, bool))[1].any()


def test_a_maze_between_two_marks_needs_no_gap():
    marks, doubts = np.zeros((2, *MAZE.shape), bool)
    marks[1, 1] = marks[9, 9] = doubts[0, 1] = True
    walls, doubts = settled(closed() & ~doubts, doubts, marks)
    assert (walls[0, 1], doubts.any()) == (True, False)


def test_a_mark_may_hide_the_wall_that_would_close_the_only_loop():
    marks = np.zeros(MAZE.shape, bool)
    marks[7, 9] = True
    hidden = next(square for square in [(6, 9), (8, 9), (7, 8), (7, 10)] if MAZE.walls[square])
    walls = MAZE.walls.copy()
    walls[hidden] = False
    assert hidden_by_marks(walls, marks)[hidden]
    marks[13, 3] = True
    assert not hidden_by_marks(walls, marks)[12:15, 2:5].any()
    assert not hidden_by_marks(MAZE.walls, marks).any()
    assert not hidden_by_marks(LOOPED.walls, marks).any()


def test_corrections_may_be_repeated_on_the_command_line(cli, tmp_path):
    lines().save(tmp_path / "a.png")
    shut = [part for end in (MAZE.start, *MAZE.goals) for part in ("--wall-px", "{},{}".format(*at(*end)))]
    assert np.array_equal(mazekit.read(cli("convert", "a.png", *shut).stdout.encode()).walls, closed())


def test_a_traced_maze_can_be_corrected_too():
    picture = drawing.hex_maze(3)
    pixel = tuple(picture.route[len(picture.route) // 2].round().astype(int).tolist())
    assert mazekit.solve(mazekit.read(picture.data, wall_px=pixel)) is None
    ImageDraw.Draw(picture.image).circle(pixel, picture.corridor * 0.2, "black")
    assert mazekit.solve(mazekit.read(picture.data, floor_px=pixel))


def test_the_crop_that_a_refusal_names_works():
    sheet = Image.fromarray(np.hstack([lines(), lines(OTHER.walls)]))
    with pytest.raises(mazekit.FormatError, match="more than one maze") as refusal:
        read(sheet)
    assert read(sheet, crop=re.search(r"--crop (\S+)", str(refusal.value))[1]) in (MAZE, OTHER)


def test_a_maze_beside_its_answer_is_one_maze_with_the_ends_that_either_shows():
    maze, answer = mazekit.Maze(closed(), (15, 19), [(1, 1)]), lines(closed())
    for end, colour in zip((maze.start, *maze.goals), ("green", "red"), strict=True):
        ImageDraw.Draw(answer).circle(at(*end), 7, colour)
    for pair in (lines(closed()), answer), (answer, lines(closed())):
        assert read(Image.fromarray(np.hstack(pair))) == maze


def test_the_same_walls_with_other_ends_are_another_maze():
    pair = lines(closed()), lines(closed())
    for image, goal in zip(pair, [(15, 19), (15, 1)], strict=True):
        ImageDraw.Draw(image).circle(at(1, 1), 7, "green")
        ImageDraw.Draw(image).circle(at(*goal), 7, "red")
    with pytest.raises(mazekit.FormatError, match="more than one maze"):
        read(Image.fromarray(np.hstack(pair)))


@pytest.mark.parametrize(("page", "gutter"), [("white", 12), ("white", 17), ("#0d1117", 17)])
def test_two_mazes_that_lie_close_together_are_not_one(page, gutter):
    def sheet(other):
        image = Image.new("RGB", (24 * MAZE.cols + gutter + 48, 12 * MAZE.rows + 48), page)
        image.paste(blocks(12), (24, 24))
        image.paste(blocks(12, other), (24 + 12 * MAZE.cols + gutter, 24))
        return image

    assert read(sheet(MAZE)) == MAZE
    with pytest.raises(mazekit.FormatError, match="more than one maze"):
        read(sheet(OTHER))


def test_given_ends_choose_between_two_mazes():
    sheet = Image.fromarray(np.hstack([lines(), lines(mazekit.generate(9, 10, seed=4).walls).resize(lines().size)]))
    assert read(sheet, start_px=at(*MAZE.start), goal_px=at(*MAZE.goals[0])) == MAZE


def test_explain_has_rulers_even_when_no_maze_is_found(tmp_path):
    with pytest.raises(mazekit.NotAMazeError, match="--start-px"):
        mazekit.read(drawing.not_a_maze(4).data, explain=tmp_path / "seen.png")
    shown = np.asarray(Image.open(tmp_path / "seen.png").convert("L"))
    ticks = np.flatnonzero(shown[40] == 0)
    assert np.allclose(np.diff(ticks), 50 * 900 / 600, atol=1)  # every 50 pixels of a picture 600 wide, shown at 900


def test_a_floor_plan_is_no_maze_until_its_ends_are_given():
    image = Image.new("RGB", (640, 480), "white")
    pen = ImageDraw.Draw(image)
    for room in (
        (40, 40, 300, 240),
        (300, 40, 600, 200),
        (40, 240, 220, 440),
        (220, 240, 600, 440),
        (300, 200, 600, 240),
    ):
        pen.rectangle(room, outline="black", width=4)
    for door in (120, 230, 150, 250), (210, 330, 230, 360), (420, 190, 450, 250):
        pen.rectangle(door, "white")
    for furniture in (60, 60, 130, 100), (520, 60, 580, 150), (400, 360, 500, 410):
        pen.rectangle(furniture, outline="grey")
    with pytest.raises(mazekit.MazeError):
        mazekit.solve(mazekit.read(saved(image)))
    maze = read(image, start_px=(220, 120), goal_px=(380, 100))
    assert maze.picture.polyline(mazekit.solve(maze))[:, 1].max() > 330


def test_a_faded_wall_across_a_traced_route_is_a_doubt():
    picture = drawing.hex_maze(3)
    before, door, after = picture.route[len(picture.route) // 4 * 2 - 1 :][:3]
    across = (after - before)[::-1] * (1, -1) / np.linalg.norm(after - before) * picture.corridor / 3
    ImageDraw.Draw(picture.image).line([tuple(door - across), tuple(door + across)], "#cccccc", 3)
    with pytest.raises(mazekit.FormatError, match="cannot tell wall from floor"):
        mazekit.solve(mazekit.read(picture.data))


def test_counted_cells_keep_two_clean_mazes_as_one_grid():
    walls = np.hstack([closed(), np.zeros((MAZE.rows, 1), bool), closed()])
    picture = saved(blocks(6, mazekit.Maze(walls)))
    assert np.array_equal(mazekit.read(picture, cells=walls.shape).walls, walls)
