"""One file's whole job: read it, solve it, and make its output. A job is a plain value, so any worker can run it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace

from mazekit.batch.choice import Choice
from mazekit.batch.corrections import NONE, Corrections
from mazekit.batch.entries import Entry
from mazekit.batch.result import Result
from mazekit.errors import FormatError, LimitError, MazeError, OptionError, WriteError
from mazekit.model.doubts import refuse_doubts
from mazekit.model.maze import Maze
from mazekit.model.report import Subject
from mazekit.model.solution import Solution
from mazekit.plugin.descriptors import Output, Renderer
from mazekit.plugin.registry import Registry
from mazekit.plugin.source import MAX_SIZE, Source
from mazekit.reading import Request
from mazekit.solving import LIMIT, run_search
from mazekit.writing import Warn, produce, thumbnail


class UnusedOptionError(OptionError):
    """An option of an output that the one maze of a run did not get. That is wrong usage, and no fault of the file."""


@dataclass(frozen=True)
class Job:
    plugins: Registry
    solver: str | None  # None only converts
    format: str | None = None
    corrections: Corrections = NONE
    limit: int = LIMIT
    max_size: int = MAX_SIZE
    options: Mapping[str, object] = field(default_factory=dict)
    output: Choice | None = None
    books: tuple[str, ...] = ()  # renderers that will be given every maze at the end
    by_page: bool = True  # false: a file must hold one maze, on however many pages
    lossy: bool = False
    in_detail: bool = False  # also find the route's pixels, and count the squares that the search visits
    explain: bool = False
    strict: bool = False  # an option that this file has no use for is an error

    def check(self) -> None:
        """Refuse, before any file is read, a bad value, or an option that nothing in use could take."""
        if self.format:
            self.plugins.reader(self.format)
        solvers = [self.plugins.solver(self.solver)] if self.solver else []
        outputs = map(self.plugins.output, [*self.books, *(self.output.candidates if self.output else ())])
        self.plugins.check_values(self.options, [*self.plugins.readers.values(), *solvers, *outputs])

    def run(self, entry: Entry) -> Iterator[Result]:
        """A result for the file, or for each of its pages. A failure is a result too, with all that was known."""
        blank = Result(entry.path, "error")
        try:
            with entry.opened(self.max_size) as source:
                pages = Request(self.plugins, self.format, self.options).pages(source) if self.by_page else []
                for page in pages or (None,):
                    result = replace(blank, page=page, pages=len(pages))
                    yield self._on_page(source, result, may_skip=entry.in_folder or len(pages) > 1)
        except UnusedOptionError:
            raise
        except MazeError as error:
            yield blank.failed(error, entry.in_folder)

    def lost(self, entry: Entry, error: MazeError) -> list[Result]:
        return [Result(entry.path, "error").failed(error)]

    def _on_page(self, source: Source, result: Result, may_skip: bool) -> Result:
        explanations: list[bytes] = []
        request = Request(self.plugins, self.format, self.options, explanations.append if self.explain else None)
        request, solution = request.on_page(result.page), None
        try:
            read = request.maze if self.by_page else request.only_maze
            maze = read(copy(source))  # so that a giant's lines are let go before it is solved
            lattice, solution = maze.picture.lattice if maze.picture else None, Solution(maze)
            result = replace(result, format=maze.format, shape=maze.shape, lattice=lattice)
            outputs = [self.plugins.output(name) for name in self.output.for_maze(maze)] if self.output else []
            if self.strict:
                self._check_used(request, maze, outputs)
            solution = replace(self._solution(self.corrections.made_to(maze), outputs), name=result.name)
            result = self._finish(result, solution, outputs)
        except UnusedOptionError:
            raise
        except MazeError as error:
            result = result.failed(error, may_skip)
        except MemoryError:
            result, solution = result.failed(LimitError("there is not enough memory for this maze")), None
        return replace(
            result,
            explanation=next(iter(explanations), None),
            thumbnail=self._thumbnail(solution, request, source),
            warnings=(*result.warnings, *self.plugins.faults.values()),
        )

    @property
    def _books(self) -> list[Renderer]:
        return [book for book in map(self.plugins.output, self.books) if isinstance(book, Renderer)]

    def _thumbnail(self, solution: Solution | None, request: Request, source: Source) -> bytes:
        for book in (book for book in self._books if book.thumbnail):
            with suppress(FormatError, LimitError, MemoryError):  # of a picture that cannot even be shown
                return thumbnail(book, Subject(solution, None if solution else request.pixels(source)), self.plugins)
        return b""

    def _check_used(self, request: Request, maze: Maze, outputs: list[Output]) -> None:
        solvers = [self.plugins.solver(self.solver)] if self.solver else []
        users = [*solvers, *outputs, *self._books]
        try:
            where = f"to the {outputs[0].name} format" if outputs else "here"
            self.plugins.check_options(self.options, [*users, *self.plugins.readers.values()], where)
        except OptionError as error:
            raise UnusedOptionError(error.message) from None
        request.check_used(maze, users)

    def _finish(self, result: Result, solution: Solution, outputs: list[Output]) -> Result:
        maze = solution.maze
        if outputs and (solution.routes or not self.solver or isinstance(outputs[0], Renderer)):
            warnings: list[str] = []
            output, data = self._produce(outputs, solution, warnings.append)
            result = replace(result, output=data, output_format=output.name, warnings=tuple(warnings))
        if self.in_detail and maze.picture:
            lines = (maze.picture.polyline(route).round().astype(int).tolist() for route in solution.routes)
            result = replace(result, polylines=tuple(lines))
        return replace(
            result,
            status=solution.status,
            solver=solution.solver,
            every=solution.every,
            start=solution.maze.start,
            routes=solution.routes,
            more=solution.more,
            visited=solution.visited,
            ends_from=maze.ends_from,
            direction_guessed=maze.direction_guessed,
            solution=solution if any(not book.thumbnail for book in self._books) else None,
        )

    def _solution(self, maze: Maze, outputs: list[Output]) -> Solution:
        if self.solver is None:
            refuse_doubts(maze)
            return Solution(maze)
        solver, drawings = self.plugins.solver(self.solver), [*outputs, *self._books]
        own = {name: value for name, value in self.options.items() if name in solver.option_names}
        record = any(isinstance(each, Renderer) and each.wants_steps for each in drawings)
        return run_search(maze, solver, self.plugins, own, self.limit, record, count=self.in_detail)

    def _produce(self, outputs: list[Output], solution: Solution, warn: Warn) -> tuple[Output, bytes]:
        taken = self.plugins.reader(solution.maze.format).option_names  # these describe the input
        options = {name: value for name, value in self.options.items() if name not in taken}
        for output in outputs[:-1]:
            with suppress(WriteError):
                return output, produce(output, solution, self.plugins, options, self.lossy, warn)
        return outputs[-1], produce(outputs[-1], solution, self.plugins, options, self.lossy, warn)
