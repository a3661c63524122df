"""The data-structures homework: a size, then `x` wall, `-` floor, `*` start and trail, `$` goal, and a final `E`."""

import re
from dataclasses import replace

import numpy as np

from mazekit import (
    Block,
    Fit,
    Legend,
    Maze,
    Reader,
    Source,
    Square,
    Writer,
    find_block,
    line_tips,
    spell,
    squares_of,
)
from mazekit_course.note import find_note

LEGEND = Legend(wall="xX", floor="-v", goal="$", trail="*")  # v is what the homework leaves on a visited square
_LAST_ROW = re.compile(r"([-xXv*$\s,]*)E(?![\w$*-])")
_HIDDEN_START = "the trail of * does not show which square is its start"


def sniff(head: Source) -> Fit:
    if not any(symbol in head.text for symbol in "xXE"):
        return Fit.NO
    block = _block(head)
    is_whole = block.header and block.caption.fits and head.lines[block.numbers[-1] - 1].endswith("E")
    if is_whole or (not block.stranger and block.used & set("xX-") and find_note(head.lines)):
        return Fit.CERTAIN
    return block.fit if block.used & set("xX") and block.used & set("-$") else Fit.NO


def read(source: Source) -> Maze:
    maze = LEGEND.read(_block(source), "assignment")
    if note := find_note(source.lines):
        maze = note.ends_on(maze)
    elif start := _far_end(maze):
        maze = maze.with_ends(start)
    if maze.trail is None or (maze.start and maze.trail.sum() == maze.trail[maze.start]):
        return replace(maze, trail=None)
    return maze if maze.start or note else replace(maze, ends_doubt=_HIDDEN_START)


def write(maze: Maze) -> str:
    stars = np.zeros(maze.shape, bool) if maze.trail is None else maze.trail & ~maze.walls
    if maze.start:
        stars[maze.start] = True
    for goal in maze.goals:
        stars[goal] = False
    shown = replace(maze, trail=stars)
    text = f"{maze.rows} {maze.cols}\n{LEGEND.draw(shown)[:-1]}E\n"
    if _far_end(shown) == maze.start:
        return text
    return text + (f"start {spell(maze.start)}\n" if maze.start else "no start\n")


def _block(source: Source) -> Block:
    """Without the E that ends the data, or a rule after it."""
    lines = source.lines
    if last := next((match for line in lines if "E" in line and (match := _LAST_ROW.match(line))), None):
        index = lines.index(last.string)
        lines = [*lines[:index], last[1], *(line if line.strip(" -*") else "" for line in lines[index + 1 :])]
    return find_block(source, LEGEND.symbols, lines)


def _far_end(maze: Maze) -> Square | None:
    """The start: a lone `*`, or the tip of a plain line of them whose other tip is next to a goal."""
    if maze.trail is None:
        return None
    if maze.trail.sum() == 1:
        return squares_of(maze.trail)[0]
    goals, tips = set(maze.goals), line_tips(maze.trail)
    far = [(r, c) for r, c in tips if goals.isdisjoint([(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)])]
    return far[0] if len(far) == 1 else None


SUMMARY = "The homework: x wall, - floor, * start and trail, $ goal"
READER = Reader("assignment", SUMMARY, sniff, read, extensions=(".txt",))
WRITER = Writer("assignment", SUMMARY, write, extensions=(".txt",), by_extension=False, shows_route=True, stacks=True)
