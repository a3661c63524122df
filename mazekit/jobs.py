"""One file's whole job: read it, solve it, and make its output. A job is a plain value, so any worker can run it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from mazekit.errors import MazeError, NotAMazeError, WriteError
from mazekit.hookspecs import Output, Renderer, Solution, Writer
from mazekit.maze import Maze, Route, Square
from mazekit.reading import read_source
from mazekit.registry import Registry
from mazekit.solving import ALL, DEFAULT_SOLVER, LIMIT, search
from mazekit.source import MAX_SIZE, Readable, opened
from mazekit.writing import produce

Status = Literal["solved", "no-route", "converted", "error", "skipped"]

# Outputs that depend on the input. No plugin's name has a blank in it.
AS_TEXT = "as text"  # the input's own format if that is text and can show a route, else `text`
IN_KIND = "in kind"  # the same, but a picture gets its overlay


@dataclass(frozen=True)
class Result:
    """What became of one file. It holds no grid unless asked, so that thousands fit in memory."""

    file: str
    status: Status
    error: str = ""
    format: str = ""
    shape: tuple[int, int] | None = None
    lattice: bool | None = None
    solver: str = ""
    start: Square | None = None
    routes: tuple[Route, ...] = ()
    more: bool = False
    polylines: tuple[list[list[int]], ...] = field(default=(), repr=False)
    output: bytes | None = field(default=None, repr=False)
    output_format: str = ""
    solution: Solution | None = field(default=None, repr=False)
    warnings: tuple[str, ...] = ()
    ends_from: str = ""
    direction_guessed: bool = False

    @property
    def route(self) -> Route | None:
        return self.routes[0] if self.routes else None


@dataclass(frozen=True)
class Job:
    plugins: Registry
    solver: str | None = DEFAULT_SOLVER  # None only converts
    format: str | None = None
    start: Square | None = None
    goals: tuple[Square, ...] = ()
    limit: int = LIMIT
    max_size: int = MAX_SIZE
    options: Mapping[str, object] = field(default_factory=dict)
    output: str | None = None  # a name, an extension, AS_TEXT or IN_KIND
    lossy: bool = False
    polylines: bool = False
    keep: bool = False  # put the Solution in the result
    record: bool = False
    strict: bool = False  # a reader's option that does not apply to the file is an error

    def read(self, what: Readable, ends: bool = True) -> Maze:
        """The maze, with the job's own ends unless told otherwise."""
        with opened(what, self.max_size) as source:
            maze = read_source(source, self.format, self.plugins, self.options)
            return maze.with_ends(self.start, self.goals) if ends else maze

    def run(self, what: Readable, name: str, in_folder: bool = False) -> Result:
        """Never raises a MazeError: a failure is a result too, with all that was known by then."""
        result = Result(name, "error")
        try:
            if in_folder:
                check_plain_file(name)
            maze = self.read(what, ends=False)
            lattice = maze.picture.lattice if maze.picture else None
            result = replace(result, format=maze.format, shape=maze.shape, lattice=lattice)
            result = self._finish(result, self._with_own_ends(maze))
        except MazeError as error:
            error.file = name
            skipped = in_folder and isinstance(error, NotAMazeError)
            result = replace(result, status="skipped" if skipped else "error", error=str(error))
        except MemoryError:
            result = replace(result, error=f"{name}: there is not enough memory for this maze")
        return replace(result, warnings=tuple(self.plugins.faults.values()))

    def _with_own_ends(self, maze: Maze) -> Maze:
        ended = maze.with_ends(self.start, self.goals)
        if not (maze.picture and (self.start or self.goals)):
            return ended
        is_all_given = bool(self.start and self.goals)
        source = "options" if is_all_given else f"options and {maze.ends_from or 'marks'}"
        return replace(ended, ends_from=source, direction_guessed=False)

    def _finish(self, result: Result, maze: Maze) -> Result:
        output = self._output(maze)
        if self.strict:
            self._check_options_used(maze, output)
        solution = self._solution(maze, result.file, isinstance(output, Renderer) and output.wants_steps)
        if output and (solution.routes or not self.solver or isinstance(output, Renderer)):
            output, data = self._produce(output, solution)
            result = replace(result, output=data, output_format=output.name)
        if self.polylines and maze.picture:
            lines = (maze.picture.polyline(route).round().astype(int).tolist() for route in solution.routes)
            result = replace(result, polylines=tuple(lines))
        return replace(
            result,
            status="solved" if solution.routes else "no-route" if self.solver else "converted",
            solver=solution.solver,
            start=solution.maze.start,
            routes=solution.routes,
            more=solution.more,
            ends_from=maze.ends_from,
            direction_guessed=maze.direction_guessed,
            solution=solution if self.keep else None,
        )

    def _check_options_used(self, maze: Maze, output: Output | None) -> None:
        offered = {name for reader in self.plugins.readers.values() for name in reader.own(self.options)}
        chosen = output if output and self.output not in (AS_TEXT, IN_KIND) else None
        users = [self.plugins.reader(maze.format), *self.plugins.solvers.values(), *filter(None, [chosen])]
        self.plugins.check_options(offered, users, f"to this file, which reads as {maze.format}")

    def _solution(self, maze: Maze, name: str, record: bool) -> Solution:
        if self.solver is None:
            return Solution(maze, name=name)
        own: dict[str, Any] = self.plugins.solver("recursive" if self.solver == ALL else self.solver).own(self.options)
        record = record or self.record
        return search(maze, self.solver, limit=self.limit, record=record, name=name, plugins=self.plugins, **own)

    def _output(self, maze: Maze) -> Output | None:
        on_picture = bool(self.solver and maze.picture)
        if self.output is None:
            return None
        if self.output.startswith("."):
            return self.plugins.output_for(self.output, on_picture=on_picture)
        if self.output not in (AS_TEXT, IN_KIND):
            return self.plugins.output(self.output)
        if self.output == IN_KIND and on_picture:
            return self.plugins.output_for(".png", on_picture=True)
        own = self.plugins.outputs.get(maze.format)
        return own if isinstance(own, Writer) and own.shows_route and not own.binary else self.plugins.output("text")

    def _produce(self, output: Output, solution: Solution) -> tuple[Output, bytes]:
        taken = self.plugins.reader(solution.maze.format).own(self.options)  # these describe the input
        options = {name: value for name, value in self.options.items() if name not in taken}
        try:
            return output, produce(output, solution, self.plugins, options, self.lossy)
        except WriteError:
            if self.output not in (AS_TEXT, IN_KIND) or output.name == "text":
                raise
            return self._produce(self.plugins.output("text"), solution)


def check_plain_file(path: str) -> None:
    """Opening a FIFO would wait for ever, and nobody asked for this one by name."""
    if os.path.isdir(path) and not os.path.islink(path):
        raise MazeError("cannot list this folder")
    if not os.path.isfile(path):
        raise NotAMazeError("not a plain file")
