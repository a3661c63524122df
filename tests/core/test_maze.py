import copy
import io
import pickle

import numpy as np
import pytest

import mazekit
from mazekit import EndsError, Maze, MazeError, Route
from mazes import typed


def test_a_maze_does_not_follow_the_array_it_was_made_from():
    walls = np.zeros((2, 2), bool)
    maze = Maze(walls)
    walls[0, 0] = True
    assert not maze.walls.any()
    assert not maze.walls.flags.writeable


@pytest.mark.parametrize(
    "arguments",
    [
        ([],),
        ([1, 0],),
        ([[1, 2, 0, 3]],),
        ([["#", "."]],),
        ([[1, 0], [1]],),
        ([[0]], (0, 1)),
        ([[0]], (-1, 0)),
        ([[1]], (0, 0)),
        ([[0]], (0.5, 0)),
        ([[0]], None, [(9, 9)]),
    ],
)
def test_a_bad_maze_is_refused(arguments):
    with pytest.raises(MazeError):
        Maze(*arguments)


def test_a_route_knows_its_squares():
    route = Route((1, 0), "RRU")
    assert route.squares.tolist() == [[1, 0], [1, 1], [1, 2], [0, 2]]
    assert route.corners.tolist() == [[1, 0], [1, 2], [0, 2]]
    assert route.mask((2, 3)).tolist() == [[False, False, True], [True, True, True]]


def test_another_mazes_route_is_not_written():
    with pytest.raises(mazekit.WriteError, match="crosses a wall"):
        mazekit.encode(typed("S#G"), route=Route((0, 0), "RR"))


def test_paths_bytes_and_open_files_all_work(tmp_path):
    maze, text = typed("S.# #.G"), io.StringIO()
    mazekit.write(maze, tmp_path / "a.png")
    mazekit.write(maze, text)
    with (tmp_path / "a.png").open("rb") as file:
        assert (
            mazekit.read(file) == mazekit.read(io.StringIO(text.getvalue())) == mazekit.read(tmp_path / "a.png") == maze
        )


def test_a_notebook_is_shown_a_picture():
    assert mazekit.read(typed("S.# #.G")._repr_png_()) == typed("S.# #.G")


def test_an_error_keeps_its_place_when_pickled():
    error = mazekit.FormatError("bad", 3, 5)
    error.file = "a.txt"
    assert str(pickle.loads(pickle.dumps(error))) == "a.txt:3:5: bad"


@pytest.mark.parametrize(
    ("picture", "start", "goals"),
    [
        ("#...# #...# ##.##", (0, 2), [(2, 2)]),
        ("##.## #...# #...# #..##", (0, 2), [(3, 1), (3, 2)]),
        ("..### ....# #.... #####", (0, 0), [(2, 4)]),
        ("##.## .S..# ###.#", (1, 1), [(0, 2), (1, 0), (2, 3)]),
        ("#S### #...# ###.#", (0, 1), [(2, 3)]),
        ("##### ..G.# #####", (1, 0), [(1, 2)]),
    ],
)
def test_gaps_give_the_missing_ends(picture, start, goals):
    maze = mazekit.find_ends(typed(picture))
    assert (maze.start, list(maze.goals)) == (start, goals)


@pytest.mark.parametrize(
    ("picture", "found"),
    [
        ("##.## ..... #####", "1,3; 2,1; 2,5"),
        ("### #S# ###", "a start at 2,2"),
        ("... .#. ...", "no gap in an outer wall"),
    ],
)
def test_unclear_ends_are_refused(picture, found):
    with pytest.raises(EndsError, match=f"{found}.*--start.*--goal"):
        mazekit.solve(typed(picture))


def test_measures():
    maze = typed("####### #S....# #.#.#.# #...#G# #.##### #.#..## #######")
    assert (mazekit.loops(maze), mazekit.dead_ends(maze), mazekit.count_regions(maze.walls)) == (1, 3, 2)
    assert mazekit.loops(typed("... ... ...")) == 0


def test_generated_mazes_are_perfect_or_braided_and_always_the_same():
    state = np.random.get_state()[1].copy()
    perfect, braided = (mazekit.generate(20, 30, seed=5, braid=braid) for braid in (0, 1))
    assert mazekit.is_thin(perfect.walls)
    assert (mazekit.count_regions(perfect.walls), mazekit.loops(perfect), mazekit.dead_ends(braided)) == (1, 0, 0)
    assert mazekit.generate(20, 30, seed=6) != perfect
    assert mazekit.generate(2, 3, seed=1) == typed("#S##### #.#...# #.#.#.# #...#.# #####G#")
    assert (np.random.get_state()[1] == state).all()


@pytest.mark.parametrize("route", [Route((0, 0), "L"), Route((0, 2), "RD"), Route((0, 0), "UD"), Route((1, 0), "DU")])
def test_a_route_that_leaves_the_grid_is_refused(route):
    with pytest.raises(MazeError, match="leaves the 2 x 3 maze"):
        typed("S.. ..G").with_route(route)


def test_a_copy_of_a_maze_is_read_only_too():
    for maze in pickle.loads(pickle.dumps(typed("S*G"))), copy.deepcopy(typed("S*G")):
        assert (maze, maze.walls.flags.writeable, maze.trail.flags.writeable) == (typed("S*G"), False, False)


def test_a_path_in_place_of_a_maze_is_named():
    for verb in mazekit.solve, mazekit.search, mazekit.check, mazekit.encode:
        with pytest.raises(TypeError, match="a Maze is needed, not str"):
            verb("maze.txt")
