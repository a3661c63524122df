"""However a maze is spelt, it reads as that maze or is refused. FUZZ=20000 makes this a long run on new inputs."""

import os
import random
from contextlib import suppress

import numpy as np

import mazekit
from mazekit import Maze

ROUNDS = int(os.environ.get("FUZZ", 0))
SYMBOLS = "#%@*XxOoW+=~&$!^01589abcmqz█▓▒■⬛⬜🌲🟦"
FLOORS = " ._-" * 5 + SYMBOLS
MARKS = ["SE", "SG", "AB", "se", "PK", "if", "+-", "23", "34", "MC", "@$", "yn", "🐭🧀"]
SQUARES = ["{}"] * 6 + ["{} ", "{},", "{}, ", "{};", "{}\t", "[{}]", '"{}",', "{0}{0}"]
HEADERS = [
    "",
    "",
    "",
    "{rows} {cols}",
    "{cols}x{rows}",
    "{rows}\n{cols}",
    "1\n{rows} {cols}",
    "My maze\n",
    "// level 3",
]


def random_maze(rng):
    """In a frame, with ends at its gaps or in its cells, and thin walls or some rooms."""
    maze = mazekit.generate(rng.randint(2, 9), rng.randint(2, 9), seed=rng.randrange(10**9), braid=rng.choice([0, 0.5]))
    walls = maze.walls.copy()
    if min(maze.shape) > 7 and rng.random() < 0.4:
        walls[1:-1, 1:-1] &= np.random.default_rng(rng.randrange(10**9)).random((maze.rows - 2, maze.cols - 2)) > 0.15
    if rng.random() < 0.4:
        return Maze(walls, maze.start, maze.goals)
    walls[0] = walls[-1] = True
    cells = [mazekit.cell_square(row, col) for row in range(maze.rows // 2) for col in range(maze.cols // 2)]
    start, goal = sorted(rng.sample(cells, 2))
    return Maze(walls, start, [goal])


def spelt(maze, rng):
    symbols = ""
    while len(set(symbols)) < 4:
        symbols = rng.choice(SYMBOLS) + rng.choice(FLOORS) + rng.choice(MARKS)
    header, square = rng.choice(HEADERS), rng.choice(SQUARES)
    legend = mazekit.Legend(*symbols)
    if rng.random() < 0.2:
        legend, origin = mazekit.Legend(*symbols[:2]), rng.choice([0, 0, 1]) if mazekit.is_thin(maze.walls) else 0
        points = [f"{row + origin} {col + origin}" for row, col in (maze.start, *maze.goals)]
        header = "\n".join(["{rows} {cols}", *points])
    if square == "{0}{0}" and (header or not {*symbols[:2]}.isdisjoint("0123456789") or symbols == "#.SG"):
        square = "{}"  # these are read a character a square, as their own programs do
    rows = ["".join(map(square.format, row)).rstrip() for row in legend.draw(maze).splitlines()]
    return "\n".join([header.format(rows=maze.rows, cols=maze.cols), *rows])


def outcome(text):
    with suppress(mazekit.FormatError, mazekit.NotAMazeError, mazekit.EndsError):
        return mazekit.find_ends(mazekit.read(text.encode()))
    return None


def test_any_spelling_gives_the_maze_or_a_refusal():
    rng, rounds, refused = random.Random(None if ROUNDS else 0), ROUNDS or 400, 0
    for _ in range(rounds):
        maze = random_maze(rng)
        found = outcome(text := spelt(maze, rng))
        assert found in (maze, None), text
        refused += found is None
    assert refused < rounds / 10


def test_a_lost_character_is_refused_where_floor_is_not_blank():
    rng = random.Random(None if ROUNDS else 0)
    for _ in range(ROUNDS or 200):
        text = mazekit.Legend(*rng.choice(["#.SG", "#.SE", "W_AB", "1023"])).draw(random_maze(rng))
        lost = rng.choice([index for index, char in enumerate(text) if char != "\n"])
        assert outcome(slip := text[:lost] + text[lost + 1 :]) is None, slip
