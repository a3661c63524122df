"""Grades a file that has one answer a line, as JSON: its `maze`, its `answer`, and anything else."""

import json
import os
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple

from mazekit.batch.marking import Marking
from mazekit.batch.originals import solved_copies
from mazekit.batch.verdict import Verdict
from mazekit.errors import FormatError, MazeError, NotAMazeError
from mazekit.grading.answers import Marked
from mazekit.model.maze import Maze
from mazekit.plugin.source import Source, opened

_LINES_A_TASK = 100


class Lines(NamedTuple):
    """Some lines of the file, each with its number."""

    path: str
    texts: list[tuple[int, str]]

    @property
    def size(self) -> int:
        return sum(len(text) for _, text in self.texts)


def lines_of(source: Source, path: str) -> Iterator[Lines]:
    """A few at a time, so that the file is never held."""
    numbered = ((number, text) for number, text in enumerate(source.each_line(), 1) if text.strip())
    return (Lines(path, texts) for texts in iter(lambda: list(islice(numbered, _LINES_A_TASK)), []))


@dataclass(frozen=True)
class LineMarking:
    marking: Marking

    def lost(self, lines: Lines, error: MazeError) -> list[Verdict]:
        return [Verdict(lines.path, line=number, error=error) for number, _ in lines.texts]

    def run(self, lines: Lines) -> Iterator[Verdict]:
        maze_of = lru_cache(maxsize=16)(partial(self._maze, os.path.dirname(lines.path)))
        for number, text in lines.texts:
            blank = Verdict(lines.path, line=number)
            try:
                fields = _fields(text)
            except FormatError as error:
                yield blank.failed(error)
                continue
            maze, answer = _as_text(fields.pop("maze", None)), _as_text(fields.pop("answer"))
            name = "" if "\n" in maze else maze
            yield self.marking.judged(replace(blank, given=fields), lambda: (self._marked(maze_of(maze), answer), name))  # noqa: B023 (it is called at once)

    def _maze(self, folder: str, maze: str) -> Maze:
        """A path from the file's folder, or the maze's own text; with neither, the one original."""
        marking = self.marking
        if not maze:
            if len(marking.originals) != 1:
                raise FormatError('the line has no "maze"')
            return marking.originals[0].maze
        is_path = "\n" not in maze
        if is_path and not os.path.isfile(path := os.path.join(folder, maze)):
            raise MazeError(f"there is no maze file {path}; a maze's own text has a newline")
        try:
            with (
                opened(path, marking.max_size)
                if is_path
                else nullcontext(Source.of_text(maze, marking.max_size)) as source
            ):
                return marking.corrections.made_to(marking.request.only_maze(source))
        except (FormatError, NotAMazeError) as error:
            raise MazeError(f"its maze cannot be read: {error.reason}") from None

    def _marked(self, maze: Maze, answer: str) -> Marked:
        """An answer may also be the maze with its route marked."""
        marked = self.marking.rubric.of_moves(maze, answer)
        if marked.grade.code == "unparsed" and "\n" in answer:
            source, request = Source.of_text(answer), self.marking.request
            with suppress(FormatError, NotAMazeError):
                copies = solved_copies(source, maze, request) or [request.maze(source)]
                if copies[-1].shape == maze.shape:
                    return self.marking.rubric.of_trails(copies, maze)
        return marked


def named_files(source: Source, path: str) -> Iterator[str]:
    """The mazes that the lines name, which are inputs too."""
    for text in source.each_line():
        with suppress(FormatError):
            yield os.path.join(os.path.dirname(path), _as_text(_fields(text).get("maze")))


def _fields(text: str) -> dict[str, Any]:
    try:
        fields = json.loads(text, parse_constant=lambda _: None)  # NaN could not be written back as JSON
    except (ValueError, RecursionError) as fault:
        raise FormatError(f"the line is not JSON: {getattr(fault, 'msg', 'it is too deep or too long')}") from None
    if not isinstance(fields, dict) or "answer" not in fields:
        raise FormatError('the line must be an object with a "maze" and an "answer"')
    return fields


def _as_text(value: object) -> str:
    """A list of rows, moves or squares reads as its JSON does."""
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False) + "\n"
