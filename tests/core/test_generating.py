from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import mazekit
from mazes import SAMPLES

ALGORITHMS = list(mazekit.Registry(installed=False).generators)
seeds, sides = st.integers(0, 10**6), st.integers(1, 12)


def is_perfect(maze):
    return (mazekit.count_regions(maze.walls), mazekit.loops(maze), len(list(mazekit.solve_all(maze)))) == (1, 0, 1)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@settings(max_examples=40)
@given(sides, sides, seeds, st.sampled_from(["corners", "random", "farthest"]))
def test_a_maze_is_perfect_unless_braided_and_the_same_for_a_seed(algorithm, rows, cols, seed, ends):
    order = {"seed": seed, "algorithm": algorithm, "ends": ends}
    maze, braided = mazekit.generate(rows, cols, **order), mazekit.generate(rows, cols, braid=1, **order)
    assert (maze.shape, mazekit.is_thin(maze.walls), is_perfect(maze)) == ((2 * rows + 1, 2 * cols + 1), True, True)
    assert maze == mazekit.generate(rows, cols, **order)
    assert mazekit.solve(braided)
    assert min(rows, cols) < 2 or mazekit.loops(braided)


def test_wilsons_is_uniform():
    """3 x 3 cells have 192 mazes. With 191 degrees of freedom, chi-squared is over 257 one time in a thousand."""
    draws = 192 * 30
    counts = Counter(mazekit.generate(3, 3, seed=seed, algorithm="wilson").walls.tobytes() for seed in range(draws))
    assert len(counts) == 192
    assert sum((count - 30) ** 2 / 30 for count in counts.values()) < 257


@given(seeds)
def test_the_farthest_ends_are_the_farthest_two_gaps(seed):
    maze = mazekit.generate(4, 5, seed=seed, ends="farthest")
    edge = [(row, col) for row in range(1, 9, 2) for col in range(1, 11, 2) if row in (1, 7) or col in (1, 9)]
    assert mazekit.solve(maze).steps == 2 + max(mazekit.distances(maze.walls, a)[b] for a in edge for b in edge)


@pytest.mark.parametrize("format", ["assignment", "lesson"])
@settings(max_examples=25)
@given(seeds, st.sampled_from(ALGORITHMS))
def test_a_maze_like_a_courses_is_one_that_its_program_reads(format, seed, algorithm):
    model = mazekit.read(SAMPLES / f"{format}.txt")
    maze = mazekit.generate(like=model, seed=seed, algorithm=algorithm)
    assert (maze.shape, len(maze.goals), mazekit.count_regions(maze.walls), mazekit.loops(maze)) == (
        model.shape,
        len(model.goals),
        1,
        0,
    )
    assert mazekit.encode(maze, format).count(b"\n") == mazekit.encode(model, format).count(b"\n")  # so it has no note


@pytest.mark.parametrize("name", ["assignment.txt", "lesson.txt", "text.txt", "formats/micromouse.maz"])
@settings(max_examples=8)
@given(seeds)
def test_the_difficulty_is_met(name, seed):
    model, steps = mazekit.read(SAMPLES / name), (12, 20) if name == "lesson.txt" else (40, 50)
    maze = mazekit.generate(like=model, seed=seed, steps=steps, routes=None if "maz" in name else (2, 4))
    assert steps[0] <= mazekit.solve(maze).steps <= steps[1]
    assert "maz" in name or 2 <= len(list(mazekit.solve_all(maze))) <= 4


def test_a_maze_like_one_with_no_outer_wall_has_none():
    maze = mazekit.generate(like=mazekit.Maze(np.zeros((8, 9)), (0, 0), [(7, 8)]), seed=1)
    assert (maze.shape, maze.start, maze.goals, is_perfect(maze)) == ((8, 9), (0, 0), ((7, 8),), True)


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"steps": (500, 600)}, "none of .* had 500 to 600 steps"),
        ({"steps": 5, "ends": "corners"}, "none of"),
        ({"routes": (900, 1000), "steps": 40}, "none of"),
        ({"steps": (5, 2)}, "no range"),
        ({"braid": 2}, "between 0 and 1"),
        ({"algorithm": "magic"}, "wilson"),
        ({"mask": np.eye(9)}, "not one piece"),
    ],
)
def test_an_order_that_cannot_be_met_is_refused(order, message):
    with pytest.raises(mazekit.OptionError, match=message):
        mazekit.generate(3, 3, seed=1, **order)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    ("ends", "style"), [("corners", {"fill": "black"}), ("farthest", {"outline": "red", "width": 3})]
)
def test_a_maze_fills_a_silhouette_and_its_drawing_reads_back(tmp_path, algorithm, ends, style):
    image = Image.new("RGB", (300, 200), "white")
    ImageDraw.Draw(image).circle((170, 100), 80, **style)
    image.save(tmp_path / "disc.png")
    maze = mazekit.generate(15, 15, seed=1, mask=tmp_path / "disc.png", algorithm=algorithm, ends=ends)
    assert is_perfect(maze)
    assert (maze.walls[1, 1], maze.walls[15, 15], round((~maze.walls[1::2, 1::2]).mean(), 1)) == (True, False, 0.8)
    assert mazekit.read(mazekit.encode(maze, "svg")) == mazekit.read(mazekit.encode(maze, "pdf")) == maze


def test_a_third_partys_generator_must_join_its_cells():
    solid = mazekit.Generator("solid", "", lambda rows, cols, dice: np.ones((2 * rows + 1, 2 * cols + 1)))
    plugins = mazekit.Registry(modules=[SimpleNamespace(mazekit_generators=mazekit.hookimpl(lambda: [solid]))])
    with pytest.raises(mazekit.PluginError, match="did not join"):
        mazekit.generate(3, 3, algorithm="solid", plugins=plugins)
