"""Which way a route runs, by what the picture shows away from its ends."""

from dataclasses import replace

from mazekit import Maze, find_ends
from mazekit_picture.arrays import Grid
from mazekit_picture.see.arrows import startness_by_arrows
from mazekit_picture.see.swatches import startness_by_legend


def directed(maze: Maze, pixels: Grid) -> Maze:
    """As a legend or a line of arrows has it, unless the user or a sign at an end has said which is which."""
    is_said = any(source in maze.ends_from for source in ("options", "words", "letters", "arrows"))
    if is_said or not maze.ends_from or len((ended := find_ends(maze)).goals) != 1:
        return maze
    if not (startness := startness_by_legend(ended, pixels) or startness_by_arrows(ended, pixels)):
        return maze
    assert ended.start
    told = ended if startness > 0 else ended.with_ends(ended.goals[0], [ended.start])
    return replace(told, ends_from=maze.ends_from, direction_guessed=False)
