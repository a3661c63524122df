"""Grades one file. Like a Job, it is a plain value that any worker can run."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

import numpy as np

from mazekit.batch.corrections import Corrections
from mazekit.batch.entries import Entry
from mazekit.batch.originals import Original, named_by, solved_copies
from mazekit.batch.verdict import Verdict
from mazekit.checking import Rubric
from mazekit.errors import FormatError, LimitError, MazeError, NotAMazeError
from mazekit.grading.answers import Marked, trail_of
from mazekit.grading.copies import copies_of
from mazekit.grading.grade import Grade, unanswered
from mazekit.grading.words import says_no_route
from mazekit.model.ends import find_ends
from mazekit.model.likeness import is_same_puzzle
from mazekit.model.maze import Maze
from mazekit.model.report import Subject
from mazekit.model.solution import Solution
from mazekit.plugin.descriptors import Renderer
from mazekit.plugin.source import Source
from mazekit.reading import Request
from mazekit.writing import thumbnail

Mark = Callable[[], tuple[Grade | Marked, str]]  # grades one answer, and gives its original's name too

_QUOTED = 60  # characters of a file that holds no maze


@dataclass(frozen=True)
class Marking:
    request: Request
    rubric: Rubric
    corrections: Corrections
    max_size: int
    originals: tuple[Original, ...] = ()
    moves: str | None = None  # to grade in place of a trail
    report: str = ""  # the renderer that wants a thumbnail of each answer

    def lost(self, entry: Entry, error: MazeError) -> list[Verdict]:
        return [Verdict(entry.path, error=error)]

    def run(self, entry: Entry) -> Iterator[Verdict]:
        """A verdict for each different maze in the file."""
        blank = Verdict(entry.path, may_skip=entry.in_folder)
        try:
            with entry.opened(self.max_size) as source:
                pages = self.request.pages(source)
                if len(pages) > 1 and self.moves is None and not self.request.explain:
                    yield from self._pages(source, pages, entry, blank)
                else:
                    yield from (self.judged(blank, mark) for mark in self._file(source, entry))
        except MazeError as error:
            yield blank.failed(error)

    def judged(self, blank: Verdict, mark: Mark) -> Verdict:
        plugins = self.request.plugins
        try:
            marked, original = mark()
        except MazeError as error:
            return blank.failed(error)
        except MemoryError:
            return blank.failed(LimitError("there is not enough memory to grade it"))
        verdict = replace(blank, original=original, warnings=tuple(plugins.faults.values()))
        if isinstance(marked, Grade):
            return replace(verdict, grade=marked)
        if self.report and isinstance(report := plugins.output(self.report), Renderer):
            solution = Solution(marked.maze, (marked.route,) if marked.route else ())
            subject = Subject(solution, marks=marked.marks, fault=marked.grade.at)
            verdict = replace(verdict, thumbnail=thumbnail(report, subject, plugins))
        return replace(verdict, grade=marked.grade, format=marked.maze.format)

    def _pages(self, source: Source, pages: list[int], entry: Entry, blank: Verdict) -> Iterator[Verdict]:
        puzzles: list[list[tuple[int, Maze]]] = []
        for page in pages:
            try:
                maze = self.request.on_page(page).maze(source)
            except MazeError as error:
                yield replace(blank, page=page, may_skip=True).failed(error)
                continue
            if same := next((each for each in puzzles if is_same_puzzle(each[0][1], maze)), None):
                same.append((page, maze))
            else:
                puzzles.append([(page, maze)])
        for same in puzzles:
            keys = [(page, maze) for page, maze in same if trail_of(maze) is not None] or same
            yield self.judged(replace(blank, page=keys[-1][0]), partial(self._mazes, [maze for _, maze in keys], entry))

    def _file(self, source: Source, entry: Entry) -> list[Mark]:
        if (moves := self.moves) is not None:
            maze, original = self.request.only_maze(source), self.originals[0].maze if self.originals else None
            return [lambda: (self.rubric.of_moves(self.corrections.made_to(maze), moves, original), "")]
        try:
            whole = self.request.only_maze(source)
        except (FormatError, NotAMazeError) as error:
            return self._in_output(source, entry, None) or [partial(self._unread, source, entry, error)]
        return ([] if whole.picture else self._in_output(source, entry, whole)) or [
            partial(self._mazes, [whole], entry)
        ]

    def _in_output(self, source: Source, entry: Entry, whole: Maze | None) -> list[Mark]:
        """Each original that is among what a program printed; unless the file is just one copy, with a plain trail."""
        originals = named_by(entry.relative, self.originals) or list(self.originals)
        if whole:
            originals = [each for each in originals if is_same_puzzle(whole, each.maze)] or originals
        elif not originals:
            originals = self._first_paragraph(source)
        found = []
        for original in originals:
            copies = copies_of(original.maze.walls, source.text)
            is_read = whole and len(copies) == 1 and whole.trail is not None and is_same_puzzle(whole, original.maze)
            is_plainly_it = len(originals) == 1 or any(
                np.array_equal(copy.walls, original.maze.walls) for copy in copies
            )
            if copies and is_plainly_it and not is_read:
                found.append(original)
        _check_distinct(found)
        return [partial(self._copies, source, original) for original in found]

    def _copies(self, source: Source, original: Original) -> tuple[Grade | Marked, str]:
        try:
            copies = solved_copies(source, original.maze, self.request)
        except FormatError as error:
            return Grade(f"it shows the maze, but {error.message}", code="unparsed"), original.name
        return self.rubric.of_trails(copies, original.maze), original.name

    def _first_paragraph(self, source: Source) -> list[Original]:
        """With no original, a file of several copies has its first."""
        first, _, rest = source.text.strip("\n").partition("\n\n")
        with suppress(MazeError):
            maze = self.corrections.made_to(self.request.maze(Source.of(f"{first}\n".encode())))
            return [Original("", "", maze)] if copies_of(maze.walls, rest) else []
        return []

    def _mazes(self, copies: list[Maze], entry: Entry) -> tuple[Grade | Marked, str]:
        if not self.originals:
            return self.rubric.of_trails([self.corrections.made_to(copy) for copy in copies], None), ""
        named = named_by(entry.relative, self.originals)
        alike = [each for each in named or self.originals if is_same_puzzle(copies[-1], each.maze)]
        _check_distinct(alike)
        if not alike and len(named) != 1:
            return Grade("its walls are those of none of the originals", code="unknown-maze"), ""
        (original, *_) = alike or named
        return self.rubric.of_trails(copies, original.maze), original.name

    def _unread(self, source: Source, entry: Entry, error: MazeError) -> tuple[Grade, str]:
        """Against an original, it is the answer's fault; but not if it is a picture, which may be beyond the reader."""
        if not self.originals or any(
            reader.pixels for reader in map(self.request.plugins.reader, self.request.fits(source.head))
        ):
            raise error
        named, text = named_by(entry.relative, self.originals), source.head.text.strip()
        name = named[0].name if len(named) == 1 else ""
        if name and says_no_route(text):
            return unanswered(find_ends(named[0].maze), "it says that there is no route, but there is one"), name
        if isinstance(error, FormatError):
            return Grade(f"its maze cannot be read: {error.reason}", code="unparsed"), name
        if not text:
            return Grade(
                "the file is empty" if not source.head.data.strip() else "the file is not text", code="unparsed"
            ), name
        last = text.splitlines()[-1].strip()[:_QUOTED]
        return Grade(f'it does not show the maze; it ends with "{last}"', code="unparsed"), name


def _check_distinct(originals: list[Original]) -> None:
    for one, other in combinations(originals, 2):
        if one.maze != other.maze and np.array_equal(one.maze.walls, other.maze.walls):
            raise MazeError(f"{one.name} and {other.name} have the same walls; put one's name in this file's")
