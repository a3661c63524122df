"""Mazes for tests: typed ones, random ones, and the samples."""

from pathlib import Path

import numpy as np
from hypothesis import strategies as st

import mazekit
from mazekit import Maze

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "samples"


def typed(picture):
    """A maze from rows of `#.SG*` that are split by blanks, without the help of any reader."""
    chars = np.array([list(row) for row in picture.split()])
    starts, goals = (mazekit.squares_of(chars == mark) for mark in "SG")
    return Maze(chars == "#", starts[0] if starts else None, goals, chars == "*")


def drawn(maze):
    return " ".join(mazekit.encode(maze, "text", lossy=True).decode().split())


@st.composite
def grids(draw, largest=7, ended=True):
    """Any grid at all: with loops, rooms, no outer wall, several goals or no route."""
    shape = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    walls = np.random.default_rng(draw(st.integers(0, 10**6))).random(shape) < draw(
        st.sampled_from([0, 0.25, 0.5, 0.9])
    )
    squares = st.tuples(*(st.integers(0, side - 1) for side in shape))
    start = draw(squares if ended else st.none() | squares)
    goals = draw(st.lists(squares, min_size=int(ended), max_size=3))
    for square in filter(None, [start, *goals]):
        walls[square] = False
    return Maze(walls, start, goals)


@st.composite
def thin_mazes(draw):
    """On the (2N+1) pattern, with each kind of ends that some format has by convention."""
    rows, cols = draw(st.tuples(st.integers(2, 8), st.integers(2, 8)) | st.just((16, 16)))
    maze = mazekit.generate(rows, cols, seed=draw(st.integers(0, 10**6)), braid=draw(st.sampled_from([0, 0.5])))
    closed = maze.walls.copy()
    closed[0] = closed[-1] = True
    centre = [(15, 15), (15, 17), (17, 15), (17, 17)] if rows == 16 else [(1, 1)]
    last = maze.rows - 2, maze.cols - 2
    return draw(
        st.sampled_from([maze, Maze(maze.walls), Maze(closed, last, [(1, 1)]), Maze(closed, (last[0], 1), centre)])
    )
