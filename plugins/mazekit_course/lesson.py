"""The AP computer science lesson: `*` wall, blank floor, `!` trail. Its start is 6,6, and every gap is an exit."""

from contextlib import suppress
from dataclasses import replace

from mazekit import Block, Fit, FormatError, Legend, Maze, MazeError, Reader, Source, Writer, border, find_block
from mazekit_course.note import Note, find_note, spell_ends

LEGEND = Legend(wall="*", floor=" ", trail="!")
SHAPE, START = (12, 12), (5, 5)


def sniff(head: Source) -> Fit:
    block, note = _block(head)
    if note and not block.stranger:
        return Fit.CERTAIN
    walls_and_floor = "*" in block.used and (len(block.used) > 1 or block.stranger)
    return block.fit if walls_and_floor else Fit.NO


def read(source: Source) -> Maze:
    block, note = _block(source)
    maze = LEGEND.read(block, "lesson")
    return note.ends_on(maze) if note else _with_own_ends(maze)


def write(maze: Maze) -> str:
    """With as short a note as reads back. Blanks at an edge or across a row can pass for layout, without the size."""
    grid = LEGEND.draw(maze)
    own = maze.shape == SHAPE and maze == _with_own_ends(Maze(maze.walls))
    text = grid if own else f"{grid}{spell_ends(maze)}\n"
    with suppress(MazeError):
        if read(Source.of(text.encode(), max_size=max(maze.shape))) == maze:
            return text
    return f"{grid}size {maze.rows}x{maze.cols} {spell_ends(maze)}\n"


def _with_own_ends(maze: Maze) -> Maze:
    if maze.shape != SHAPE or maze.walls[START]:
        return maze
    return maze.with_ends(START, [square for square in border(SHAPE) if not maze.walls[square]])


def _block(source: Source) -> tuple[Block, Note | None]:
    note = find_note(source.lines)
    if note and note.size:
        return _sized_block(source, note, *note.size), note
    block = find_block(source, LEGEND.symbols)
    return replace(block, below=[]) if note else block, note


def _sized_block(source: Source, note: Note, rows: int, cols: int) -> Block:
    """Exactly the lines above the note, at its own indentation."""
    source.check_size(rows, cols)
    line = source.lines[note.line]
    indent, numbers = len(line) - len(line.lstrip()), range(note.line - rows, note.line)
    if not 0 < rows <= note.line or not cols or any(len(source.lines[at].rstrip()) > indent + cols for at in numbers):
        raise FormatError(f"the grid above is not {rows} x {cols}; mend the size", note.line + 1)
    grid = [source.lines[at][indent : indent + cols].ljust(cols) for at in numbers]
    return Block(source, LEGEND.symbols, grid, [at + 1 for at in numbers], [], [], indent)


SUMMARY = "The AP lesson: * wall, blank floor, ! trail"
READER = Reader("lesson", SUMMARY, sniff, read, extensions=(".txt",))
WRITER = Writer("lesson", SUMMARY, write, extensions=(".txt",), by_extension=False, shows_route=True, stacks=True)
