import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import mazekit
from mazekit import Maze, Route
from mazes import SAMPLES, grids, typed

PUZZLE = "S.. .#. G.."


@pytest.mark.parametrize(
    ("moves", "code", "legal", "fault"),
    [
        ("RD", "wall", 1, "move 2 (D) from 1,2 hits a wall at 2,2"),
        ("U", "outside", 0, "move 1 (U) from 1,1 leaves the maze"),
        ("999999999 right", "outside", 2, "move 3 (R) from 1,3 leaves the maze"),
        ("D", "unfinished", 1, "the moves end at 2,1, which is no goal"),
        ("DX", "unparsed", 0, "cannot read the moves: 'dx' is no move"),
        ("I think, perhaps, down", "unparsed", 0, "cannot read the moves: 'i' is no move"),
        ("D2R", "unparsed", 0, "cannot read the moves: in 'd2r' it is not plain which move a number counts"),
        ("D S", "unparsed", 0, "cannot read the moves: it mixes U, D, L and R with compass points"),
        ("1,1 1,2 3,1", "jump", 1, "it jumps from 1,2 to 3,1"),
        ("3,3 3,2 3,1", "wrong-start", 0, "it begins at 3,3, not at 1,1"),
        (Route((1, 0), "D"), "wrong-start", 0, "it begins at 2,1, not at 1,1"),
        ("(1,1) (3,1)", "jump", 0, "it jumps from 1,1 to 3,1"),
        (
            "RD (5 steps)",
            "unparsed",
            0,
            "cannot read the moves: '(5 steps)' is not the number of moves, so it is not plain what it counts",
        ),
        ("DD. There is no shorter path.", "unparsed", 0, "cannot read the moves: 'there' is no move"),
        ("", "no-answer", 0, "there are no moves"),
        ("There is no valid path.", "no-answer", 0, "it says that there is no route, but there is one"),
    ],
)
def test_the_first_fault_is_named(moves, code, legal, fault):
    grade = mazekit.check(typed(PUZZLE), moves)
    assert (grade.code, grade.legal, grade.fault) == (code, legal, fault)


@pytest.mark.parametrize(
    "moves",
    [
        "RRDDLL",
        "r, r, d, d, l, l",
        "EESSWW",
        "Right, right, down, down, left, left.",
        "2 right 2 down 2 west",
        "right 2, then go two steps down and left x2",
        "R2D2L2",
        "2R2D2L",
        "→→↓↓←←",
        "➡️➡️⬇️⬇️⬅️⬅️",
        ">>vv<<",
        "right -> right -> down → down => left -> left",
        '["right", "right", "down", "down", "left", "left"]',
        "1. east\n2. east\n3. south 2\n4. 2 west",
        "**Final answer:** `RRDDLL`",
        "The shortest path is:\n```text\nRRDDLL\n```",
        "Let me see. <answer>RRDDLL</answer>",
        r"So it is \boxed{RRDDLL}.",
        "RRDDLL (6 steps)",
        "6 moves: right, right, down, down, left, left",
        "right (2 steps), down (2 steps), left (2 steps)",
        "1. Right 2. Right 3. Down 4. Down 5. Left 6. Left",
        "**Step 1:** right 2\n**Step 2:** down 2\n**Step 3:** left 2",
        "1: RR\n2: DD\n3: LL",
        "2 Right (→), 2 Down (↓), 2 Left (←)",
        "two →, two ↓, go 2 steps ←",
        "(1,1) -> (1,2) -> (1,3) -> (2,3) -> (3,3) -> (3,2) -> (3,1)",
        "1,2 1,3 2,3 3,3 3,2 3,1",
        "[[0,0],[0,1],[0,2],[1,2],[2,2],[2,1],[2,0]]",
        ["right", "right", "2 down", "LL"],
        Route((0, 0), "RRDDLL"),
        Route((0, 0), "RRDDLL").squares,
    ],
    ids=str,
)
def test_moves_may_be_spelt_in_any_way(moves):
    grade = mazekit.check(typed(PUZZLE), moves)
    assert (grade.fault, grade.shortest, grade.steps, grade.best) == ("", False, 6, 2)


@pytest.mark.parametrize("moves", ["DRUR D", "down DRURD", "DDRURDD", "DRURDD", "0,0 1,0 1,1 0,1 0,2 1,2"])
def test_in_cells_the_moves_through_the_gaps_may_be_left_out(moves):
    assert mazekit.check(typed("#S##### #.#...# #.#.#.# #...#.# #####G#"), moves, unit="cell").shortest


def test_a_cell_move_through_a_wall_is_caught():
    grade = mazekit.check(typed("#S##### #.#...# #.#.#.# #...#.# #####G#"), "RRD", unit="cell")
    assert (grade.code, grade.at) == ("wall", (1, 2))


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("S** .#. G**", "the trail from the start 1,1 breaks off at 1,3"),
        (PUZZLE, "the file shows no trail"),
        ("S*. .*. G*.", "the wall at 2,2 was removed"),
        ("S. G.", "the maze is 2 x 2, but the original is 3 x 3"),
        ("S*G .#. ...", "the trail from the start 1,1 breaks off at 1,3"),
        (".SG .#. ...", "the file shows no trail"),
        ("S** *#* G**", "the mark at 1,2 is left over"),
        ("S.. *#* G..", "the mark at 2,3 is left over"),
    ],
)
def test_a_bad_trail_is_explained(answer, fault):
    assert mazekit.check(typed(answer), against=typed(PUZZLE)).fault.startswith(fault)


def test_the_stray_mark_is_named_and_not_a_bend_of_the_route():
    assert mazekit.check(typed("S*### **### *#### ****G #*###")).at == (4, 1)


def test_a_trail_may_begin_anywhere_in_the_starting_gap():
    assert mazekit.check(typed("#*..## #*...# #*####")).shortest


def test_a_broken_homework_trail_is_invalid_though_its_start_is_unknown():
    assert "broken" in mazekit.check(mazekit.read(b"xxxxxxx\n**-***$\nxxxxxxxE\n")).fault


def test_where_there_is_no_route_an_answer_that_gives_none_is_right():
    sealed = typed("S.#G")
    assert all(
        mazekit.check(sealed, moves).valid
        for moves in (None, "", "No solution exists", "Path not found", "The goal is unreachable")
    )
    assert not any(
        [mazekit.check(typed("S*#G")), mazekit.check(sealed, "R"), mazekit.check(sealed, "KeyError: no path")]
    )


def test_what_is_expected():
    maze = typed("S.. ... ..G")
    homework = mazekit.solve(maze, "recursive", order="RDLU")
    grades = [mazekit.check(maze, "RRDLLDRR", expect=expect).code for expect in ("any", "shortest", "recursive", "all")]
    assert grades == ["", "not-shortest", "other-route", "missing-route"]
    assert [
        mazekit.check(maze.with_route(homework), expect="recursive", order=order).valid for order in ("RDLU", "DRLU")
    ] == [True, False]


@given(grids(largest=30))
def test_a_solvers_route_passes_with_its_own_length(maze):
    for solver in "shortest", "recursive":
        if route := mazekit.solve(maze, solver):
            assert mazekit.check(maze.with_route(route), expect=solver).steps == route.steps


def wander(maze, seed):
    """A random route with no square twice, which in a room touches itself often."""
    rng, path, seen = random.Random(seed), [maze.start], {maze.start}
    while path and path[-1] not in maze.goals:
        if fresh := [square for square in maze.neighbours(path[-1]) if square not in seen]:
            path.append(rng.choice(fresh))
            seen.add(path[-1])
        else:
            path.pop()
    return path


def is_one_route(marks, start, goal):
    def extends(here, left):
        steps = [square for square in left if abs(square[0] - here[0]) + abs(square[1] - here[1]) == 1]
        return not left if here == goal else any(extends(square, left - {square}) for square in steps)

    return extends(start, marks - {start})


def course_maze(format, seed, clutter):
    shape, start, goal = ((8, 24), (7, 0), (3, 20)) if format == "assignment" else ((12, 12), (5, 5), (0, 3))
    walls = np.random.default_rng(seed).random(shape) < clutter
    if format == "lesson":
        walls[[0, -1]] = walls[:, [0, -1]] = True
    walls[start] = walls[goal] = False
    return Maze(walls, start, [goal])


def graded(maze, marks, format):
    """As the course's program prints it, and as a teacher would give the original."""
    trail = np.zeros(maze.shape, bool)
    trail[tuple(np.array(list(marks)).T)] = True
    data = mazekit.encode(Maze(maze.walls, maze.start, maze.goals, trail), format, lossy=True)
    return mazekit.check(mazekit.read(data, format), against=maze)


@pytest.mark.parametrize("format", ["assignment", "lesson"])
@given(st.integers(0, 10**6), st.sampled_from([0.02, 0.15, 0.3]), st.randoms(use_true_random=False))
def test_every_simple_route_passes_and_no_spoilt_one_does(format, seed, clutter, rng):
    maze = course_maze(format, seed, clutter)
    if not (path := wander(maze, seed)):
        return
    assert graded(maze, path, format).steps == len(path) - 1
    # A route's squares alternate in colour like a chessboard's, so one more or one fewer is never a route.
    assert not graded(maze, set(path) - {rng.choice(path[1:-1])}, format)
    if spare := sorted(set(mazekit.squares_of(~maze.walls)) - set(path)):
        assert not graded(maze, [*path, rng.choice(spare)], format)


@given(st.integers(0, 10**6))
def test_any_marks_are_valid_exactly_if_one_route_covers_them(seed):
    rng = np.random.default_rng(seed)
    for _ in range(20):
        trail = rng.random((4, 5)) < 0.85
        start, goal = (divmod(index, 5) for index in rng.choice(20, 2, replace=False).tolist())
        grade = mazekit.check(Maze(np.zeros((4, 5)), start, [goal], trail))
        assert grade.valid == is_one_route({*mazekit.squares_of(trail), goal}, start, goal)


@pytest.mark.parametrize("against", [False, True])
def test_a_line_on_a_traced_picture(against):
    maze = mazekit.read(SAMPLES / "round.png")
    line = maze.picture.polyline(mazekit.solve(maze))
    farthest = np.unravel_index(mazekit.distances(maze.walls, maze.start).argmax(), maze.shape)
    detour = maze.picture.polyline(mazekit.solve(maze.with_ends(goals=[farthest])))

    def code(*lines):
        image = Image.open(SAMPLES / "round.png").convert("RGB")
        for points in lines:
            ImageDraw.Draw(image).line(points.ravel().tolist(), "purple", 6, joint="curve")
        return mazekit.check(
            mazekit.read(image, start_px=line[0].round(), goal_px=line[-1].round()), against=maze if against else None
        ).code

    half = line[: len(line) // 2]
    assert [code(line), code(), code(half)] == ["", "no-answer", "unfinished"]
    assert code(line, detour) in (["stray"] if against else ["stray", "unfinished"])
