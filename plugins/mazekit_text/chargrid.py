"""Character grids in general. There is no standard, so the roles of the symbols come from the grid's structure."""

from mazekit import Block, Fit, Legend, Maze, NotAMazeError, Reader, Source, find_grid, read_grid
from mazekit_text import matrix

# What some courses have settled, and no structure could show.
_PACMAN = Legend(wall="%", floor=" oGg1234", start="P", goal=".")  # with capsules and ghosts
_DANTE = Legend(wall="X", floor="*", trail="o")
_CS106B = Legend(wall="@", floor="-")
_CORNER_TO_CORNER = _DANTE, _CS106B

_GROUND = 0.6  # the least share of a maze that its two commonest symbols fill
_FRAMED_GROUND = 0.8  # or its four commonest, as a frame may have its own across and down
_MOST_DIGITS, _MOST_SYMBOLS = 5, 20


def sniff(head: Source) -> Fit:
    """Never more than maybe, so that any format which knows its symbols comes first."""
    block = find_grid(head)
    return min(block.fit, Fit.MAYBE) if is_maze_like(block) and not matrix.is_maze_like(block) else Fit.NO


def read(source: Source) -> Maze:
    block = find_grid(source)
    if not is_maze_like(block):
        raise NotAMazeError("not a grid of a few symbols; if it is a maze, name them with --legend")
    return to_maze(block)


def is_maze_like(block: Block) -> bool:
    """Whether it is made of few symbols."""
    counts = block.counts
    digits = [count for symbol, count in counts.items() if block.name(symbol)[-1].isdigit()]
    others = [count for symbol, count in counts.items() if not block.name(symbol)[-1].isdigit()]
    if max(others, default=0) > max(digits, default=0):  # so the digits are costs or steps, and all one floor
        digits = [sum(digits)]
    is_few = len(digits) <= _MOST_DIGITS and len(others) <= _MOST_SYMBOLS
    commonest = sorted(digits + others, reverse=True)
    is_plain = sum(commonest[:2]) >= _GROUND * counts.total() or sum(commonest[:4]) >= _FRAMED_GROUND * counts.total()
    is_grid = min(block.shape) > 2 and len(block.symbols) > 1
    return is_grid and is_few and (is_plain or counts["#"] == commonest[0]) and not _is_line_art(block)


def _is_line_art(block: Block) -> bool:
    """There a character is no square, so it is refused here even if its own reader fails."""
    has_inner_dashes = any("-" in row[1:-1] for row in block.rows[1:-1])
    return "|" in block.counts and has_inner_dashes and set(block.rows[0]) != {"#"}


def to_maze(block: Block) -> Maze:
    used = block.counts.keys()
    courses = (each for each in (_PACMAN, _DANTE, _CS106B) if set(each.wall + each.start + each.goal) <= used)
    course = next((each for each in courses if used <= set(each.symbols)), None)
    if course == _PACMAN and " " not in used and "G" in used:  # the dots are all the floor, so G may be the goal
        course = None
    maze = read_grid(block, course)
    corners = (0, 0), (maze.rows - 1, maze.cols - 1)
    if course in _CORNER_TO_CORNER and not maze.ends_doubt and not any(maze.walls[corner] for corner in corners):
        return maze.with_ends(corners[0], corners[1:])
    return maze


READERS = [
    Reader("chargrid", "A grid of any characters, whose roles come from its structure", sniff, read, guesses=True)
]
