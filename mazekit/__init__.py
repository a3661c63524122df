"""Read a maze in any form, solve it, and write it in any other.

maze = mazekit.read("photo.jpg")
route = mazekit.solve(maze)
mazekit.write(maze, "answer.txt", route=route)
"""

from mazekit.batch.many import solve_many
from mazekit.batch.result import Result
from mazekit.checking import check
from mazekit.errors import (
    EndsError,
    FormatError,
    LimitError,
    MazeError,
    NotAMazeError,
    OptionError,
    PluginError,
    WriteError,
    printable,
)
from mazekit.files import same_file, save
from mazekit.generating import generate
from mazekit.grading.grade import Grade
from mazekit.grid.blocks import Block
from mazekit.grid.finding import find_grid
from mazekit.grid.layout import find_block
from mazekit.grid.legends import Legend
from mazekit.grid.roles import read_grid
from mazekit.model.cells import Sides, cell_square, from_sides, is_thin, to_sides
from mazekit.model.ends import border, find_ends, gaps, middle
from mazekit.model.flood import count_regions, distances, reachable
from mazekit.model.maze import Maze
from mazekit.model.measures import count_neighbours, dead_ends, line_tips, loops
from mazekit.model.picture import Page, Picture
from mazekit.model.report import Row, Subject
from mazekit.model.route import Route
from mazekit.model.solution import OnStep, Solution, Step
from mazekit.model.squares import Mask, Square, spell, squares_of
from mazekit.plugin.descriptors import Fit, Generator, Reader, Renderer, Solver, Writer
from mazekit.plugin.dice import Dice
from mazekit.plugin.hookspecs import hookimpl
from mazekit.plugin.locks import library_lock
from mazekit.plugin.options import Option
from mazekit.plugin.registry import Registry
from mazekit.plugin.source import Source
from mazekit.reading import count_pages, read, read_pixels
from mazekit.solving import search, shortest_route, solve, solve_all
from mazekit.writing import encode, write

__all__ = [
    "Block",
    "Dice",
    "EndsError",
    "Fit",
    "FormatError",
    "Generator",
    "Grade",
    "Legend",
    "LimitError",
    "Mask",
    "Maze",
    "MazeError",
    "NotAMazeError",
    "OnStep",
    "Option",
    "OptionError",
    "Page",
    "Picture",
    "PluginError",
    "Reader",
    "Registry",
    "Renderer",
    "Result",
    "Route",
    "Row",
    "Sides",
    "Solution",
    "Solver",
    "Source",
    "Square",
    "Step",
    "Subject",
    "WriteError",
    "Writer",
    "border",
    "cell_square",
    "check",
    "count_neighbours",
    "count_pages",
    "count_regions",
    "dead_ends",
    "distances",
    "encode",
    "find_block",
    "find_ends",
    "find_grid",
    "from_sides",
    "gaps",
    "generate",
    "hookimpl",
    "is_thin",
    "library_lock",
    "line_tips",
    "loops",
    "middle",
    "printable",
    "reachable",
    "read",
    "read_grid",
    "read_pixels",
    "same_file",
    "save",
    "search",
    "shortest_route",
    "solve",
    "solve_all",
    "solve_many",
    "spell",
    "squares_of",
    "to_sides",
    "write",
]
