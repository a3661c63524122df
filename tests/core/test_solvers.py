import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from types import SimpleNamespace

import networkx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazekit
from mazekit import Maze, Registry
from mazekit.solving import run_search
from mazes import ROOT, SAMPLES, grids, typed

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
orders = st.permutations("UDLR").map("".join)


def neighbours(maze, square, order="UDLR"):
    for move in order:
        row, col = square[0] + STEPS[move][0], square[1] + STEPS[move][1]
        if 0 <= row < maze.rows and 0 <= col < maze.cols and not maze.walls[row, col]:
            yield move, (row, col)


def distances(maze):
    found, queue = {maze.start: 0}, [maze.start]
    for square in queue:
        for _, other in neighbours(maze, square):
            if other not in found:
                found[other] = found[square] + 1
                queue.append(other)
    return found


def lesson(maze, order, path):
    if path[-1] in maze.goals:
        yield ""
        return
    for move, other in neighbours(maze, path[-1], order):
        if other not in path:
            yield from (move + rest for rest in lesson(maze, order, [*path, other]))


def homework(maze, order, path):
    """As it is set: a dead end is un-marked."""
    if path[-1] in maze.goals:
        return ""
    ways = list(neighbours(maze, path[-1], order))
    for move, other in [way for way in ways if way[1] in maze.goals] + ways:
        if other not in path and (rest := homework(maze, order, [*path, other])) is not None:
            return move + rest
    return None


@given(grids(largest=40))
def test_shortest_is_legal_and_as_short_as_can_be(maze):
    route, found = mazekit.solve(maze), distances(maze)
    assert (route and route.steps) == min((found[goal] for goal in maze.goals if goal in found), default=None)
    assert route is None or mazekit.check(maze, route.moves).valid
    assert set(mazekit.squares_of(mazekit.reachable(maze.walls, maze.start))) == set(found)


@given(grids(largest=4), orders)
def test_recursive_gives_the_homeworks_own_route(maze, order):
    route = mazekit.solve(maze, "recursive", order=order)
    assert (route and route.moves) == homework(maze, order, [maze.start])


@given(grids(largest=4), orders)
def test_all_gives_the_lessons_routes_in_its_order(maze, order):
    assert [route.moves for route in mazekit.solve_all(maze, order=order)] == list(lesson(maze, order, [maze.start]))


@given(grids(largest=5))
def test_all_is_seen_to_enter_only_branches_that_hold_a_route(maze):
    solution = mazekit.search(maze, "all", limit=5)
    kinds = "".join(step.kind[0] for step in solution.steps)
    assert "er" not in kinds
    assert kinds.count("f") == len(solution.routes)


@given(grids(largest=40))
def test_the_kernel_gives_the_same_answers_uncompiled(maze):
    compiled = mazekit.solve(maze), mazekit.generate(maze.rows, maze.cols, seed=1)
    plain = SimpleNamespace(**runpy.run_path(str(ROOT / "mazekit/model/_kernel.py")))
    with pytest.MonkeyPatch.context() as patch:  # where an index out of bounds raises
        for module in "mazekit.model.flood", "mazekit.generators.backtracker":
            patch.setattr(sys.modules[module], "_kernel", plain)
        assert (mazekit.solve(maze), mazekit.generate(maze.rows, maze.cols, seed=1)) == compiled


def test_the_kernel_is_safe_from_odd_arrays():
    odd = np.array([[0, 16, 0], [0, 0, 0]], np.uint8).view(bool)  # true, but not stored as 1
    assert mazekit.solve(Maze(odd, (0, 0), [(0, 2)])).moves == "DRRU"
    assert mazekit.solve(Maze(np.asfortranarray(odd.T)[::-1], (0, 0), [(2, 0)])).steps == 4
    maze = typed("S.G")
    object.__setattr__(maze, "start", (5000, -5000))
    with pytest.raises(mazekit.MazeError):
        mazekit.solve(maze)


def test_a_frontier_wider_than_the_queue():
    walls = np.ones((80, 40001), bool)
    walls[:, ::2] = walls[0] = False
    comb = Maze(np.vstack([walls, walls]), (0, 20000), [(159, 0)])
    assert mazekit.solve(comb).steps == 20159
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys.modules["mazekit.model.flood"], "_BATCH", 8)
        assert mazekit.solve(Maze(np.zeros((60, 60)), (30, 30), [(0, 0)])).steps == 60


def test_the_courses_own_answers():
    assert [route.moves for route in mazekit.solve_all(mazekit.read(SAMPLES / "lesson.txt"))] == [
        "UULLUUU",
        "DDRRDDLDLLLULLDD",
    ]
    maze = mazekit.read(SAMPLES / "assignment.txt")
    assert mazekit.solve(maze).steps == 33
    assert mazekit.solve(maze, "recursive").moves == homework(maze, "UDLR", [maze.start])


def test_long_corridors_from_several_threads_leave_the_recursion_limit_alone():
    limit, lengths = sys.getrecursionlimit(), [500_000, 20_000, 50_000, 5_000]
    corridors = [Maze(np.zeros((1, length)), (0, 0), [(0, length - 1)]) for length in lengths]
    with ThreadPoolExecutor(4) as pool:
        assert [route.steps + 1 for route in pool.map(mazekit.solve, corridors, ["recursive"] * 4)] == lengths
    assert sys.getrecursionlimit() == limit
    assert next(mazekit.solve_all(corridors[0])).steps == 499_999


def test_a_sealed_goal_beside_a_room_costs_one_call_a_square():
    walls = np.zeros((40, 42), bool)
    walls[:, 40] = True
    maze = Maze(walls, (0, 0), [(0, 41)])
    solution = mazekit.search(maze, "recursive")
    assert (solution.routes, len(solution.steps)) == ((), 2 * 40 * 40)
    assert list(mazekit.solve_all(maze)) == []
    assert len(list(islice(mazekit.solve_all(maze.with_ends(goals=[(1, 0)])), 100))) == 100


def test_already_there_is_not_unreachable():
    assert mazekit.solve(Maze([[0]], (0, 0), [(0, 0)])) == mazekit.Route((0, 0), "")


@pytest.mark.parametrize("solver", ["astar", "dead-ends"])
@given(grids(largest=12))
def test_the_other_thorough_solvers_find_a_shortest_route(solver, maze):
    route, best = mazekit.solve(maze, solver), mazekit.solve(maze)
    assert mazekit.check(maze, route).shortest if best else route is None


@given(grids(largest=9))
def test_the_wall_follower_is_legal_or_says_that_it_gave_up(maze):
    solution = mazekit.search(maze, "wall-follower")
    assert all(mazekit.check(maze.with_route(route)).steps == route.steps for route in solution.routes)
    assert (solution.status == "no-route") == (mazekit.solve(maze) is None)


@given(st.integers(0, 1000), st.sampled_from([0, 0.5, 1]))
def test_the_wall_follower_never_misses_an_exit_in_the_outer_wall(seed, braid):
    assert mazekit.solve(mazekit.generate(6, 7, seed=seed, braid=braid, ends="random"), "wall-follower")


@pytest.mark.parametrize("solver", ["shortest", "recursive", "astar", "wall-follower", "dead-ends"])
def test_visited_counts_each_square_that_the_search_looked_at_once(solver):
    maze = mazekit.generate(9, 9, seed=3, braid=0.3)
    watched, plugins = mazekit.search(maze, solver), Registry(installed=False)
    counted = run_search(maze, plugins.solver(solver), plugins, {}, limit=1, record=False, count=True)
    assert counted.visited == watched.visited == len({step.square for step in watched.steps})


def test_astar_looks_at_less_of_a_room():
    room = Maze(np.zeros((20, 20)), (0, 0), [(19, 19)])
    assert [mazekit.search(room, solver).visited for solver in ("astar", "shortest")] == [39, 400]


@given(grids(largest=12))
def test_the_graph_and_the_distances_agree_with_networkx(maze):
    lengths = networkx.shortest_path_length(networkx.Graph(maze.graph()), maze.start)
    steps = mazekit.distances(maze.walls, maze.start)
    assert {square: steps[square] for square in mazekit.squares_of(steps >= 0)} == lengths


def test_all_gives_the_same_routes_when_it_floods_to_find_its_pockets(monkeypatch):
    walls = np.random.default_rng(1).random((30, 30)) < 0.1
    walls[0, 0] = walls[15, 29] = walls[29, 10] = False
    maze = Maze(walls, (0, 0), [(15, 29), (29, 10)])
    routes = list(islice(mazekit.solve_all(maze), 300))
    monkeypatch.setattr("mazekit.solvers.every._cut_off", lambda blocked, maze: np.zeros_like(blocked))
    assert (len(routes), routes) == (300, list(islice(mazekit.solve_all(maze), 300)))
