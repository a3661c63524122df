"""Loads plugins, and finds what they offer by name or extension."""

import pickle
import runpy
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module, metadata
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, TypeVar

import pluggy

from mazekit.errors import MazeError, OptionError, PluginError
from mazekit.plugin import hookspecs
from mazekit.plugin.descriptors import (
    Descriptor,
    Generator,
    Output,
    OutputUse,
    Reader,
    Renderer,
    Solver,
    SolverUse,
    Writer,
)
from mazekit.plugin.options import flag

D = TypeVar("D", bound=Descriptor)
_Chosen = TypeVar("_Chosen", bound=Output | Solver | Generator)

BUNDLED = "bundled"
HOOKS: dict[str, type[Descriptor]] = {
    "mazekit_readers": Reader,
    "mazekit_writers": Writer,
    "mazekit_renderers": Renderer,
    "mazekit_solvers": Solver,
    "mazekit_generators": Generator,
}


class Registry:
    """The readers, outputs, solvers and generators on offer. A broken plugin is left out and noted in `faults`.

    `files` are unpackaged plugins; `modules` are imported ones; `installed=False` leaves out third parties' packages.
    """

    def __init__(
        self, files: Iterable[str | Path] = (), modules: Iterable[object] = (), *, installed: bool = True
    ) -> None:
        self.readers: dict[str, Reader] = {}
        self.outputs: dict[str, Output] = {}
        self.solvers: dict[str, Solver] = {}
        self.generators: dict[str, Generator] = {}
        self.faults: dict[str, str] = {}  # one message a plugin
        self.files = tuple(map(str, files))
        self._origins: dict[int, str] = {}
        self._recipe = self.files, tuple(modules), installed
        for origin, load in _candidates(*self._recipe):
            try:
                self._add(origin, load())
            except (Exception, SystemExit) as fault:
                self.faults[origin] = f"plugin {origin} failed to load: {describe(fault)}"

    def _add(self, origin: str, plugin: object) -> None:
        manager = pluggy.PluginManager("mazekit")  # one each, so that a plugin fails alone
        manager.add_hookspecs(hookspecs)
        manager.register(plugin)
        manager.check_pending()
        offered = []
        for hook, kind in HOOKS.items():
            for item in (item for result in getattr(manager.hook, hook)() for item in result):
                if not isinstance(item, kind):
                    raise TypeError(f"{hook} returned {type(item).__name__}, not {kind.__name__}")
                if item.name in self._table(item):
                    raise ValueError(f"the name {item.name!r} is taken")
                offered.append(item)
        if not offered:
            raise ValueError("it offers nothing; are its hooks marked with @mazekit.hookimpl?")
        for item in offered:
            self._table(item)[item.name] = item
            self._origins[id(item)] = origin

    def _table(self, item: object) -> dict[str, Any]:
        tables: dict[type, dict[str, Any]] = {Reader: self.readers, Solver: self.solvers, Generator: self.generators}
        return next((table for kind, table in tables.items() if isinstance(item, kind)), self.outputs)

    def origin(self, item: Descriptor) -> str:
        """Where a descriptor comes from: `bundled`, a package or a file."""
        return self._origins[id(item)]

    def reader(self, name: str) -> Reader:
        return _named(self.readers, name, "format to read")

    def output(self, name: str | None, use: OutputUse = "plain") -> Output:
        """The output of this name; with none, the default for this use."""
        return _named(self.outputs, name, "format to write") if name else _default(self.outputs, use)

    def solver(self, name: str | None, use: SolverUse = "one route") -> Solver:
        return _named(self.solvers, name, "solver") if name else _default(self.solvers, use)

    def generator(self, name: str | None) -> Generator:
        return _named(self.generators, name, "algorithm") if name else _default(self.generators, "generating")

    @property
    def descriptors(self) -> list[Descriptor]:
        return [*self.readers.values(), *self.outputs.values(), *self.solvers.values(), *self.generators.values()]

    def output_for(self, extension: str, *, on_picture: bool = False) -> Output:
        """The output that an extension stands for. `on_picture` says that a picture is being solved."""
        if not extension:
            return self.output(None)
        known = [item for item in self.outputs.values() if item.by_extension and extension.lower() in item.extensions]
        overlays = [item for item in known if isinstance(item, Renderer) and item.wants_picture]
        found = overlays if overlays and on_picture else [item for item in known if item not in overlays] or overlays
        found = [item for item in found if self.origin(item) == BUNDLED] or found  # no plugin can take over ours
        if len(found) != 1:
            names = ", ".join(sorted(item.name for item in found or self.outputs.values()))
            raise OptionError(f"cannot tell the format from the extension {extension!r}; give --to with one of {names}")
        return found[0]

    def check_options(self, given: Iterable[str], among: Iterable[Descriptor], where: str = "here") -> None:
        """Raise OptionError for an option that none of these descriptors declares."""
        if unknown := set(given) - {name for item in among for name in item.option_names}:
            name = min(unknown)
            owners = dict.fromkeys(item.name for item in self.descriptors if name in item.option_names)
            owner = f"; it is for {' and '.join(owners)}" if owners else ""
            raise OptionError(f"the option {flag(name)} does not apply {where}{owner}")

    def check_values(self, given: Mapping[str, object], among: Sequence[Descriptor], where: str = "here") -> None:
        """The same, and for a value that all of them refuse."""
        self.check_options(given, among, where)
        for name, value in given.items():
            users, errors = [item for item in among if name in item.option_names], []
            for item in users:
                try:
                    item.own({name: value})
                except OptionError as error:
                    errors.append(error)
            if len(errors) == len(users):
                raise errors[0]

    def arguments(self, item: Descriptor, options: Mapping[str, object]) -> dict[str, Any]:
        """The keywords for a descriptor's main function."""
        return item.own(options) | ({"plugins": self} if item.wants_plugins else {})

    @contextmanager
    def blame(self, item: Descriptor) -> Iterator[None]:
        """Turn a crash in a descriptor's code into a PluginError that names it."""
        try:
            yield
        except (MazeError, MemoryError):
            raise
        except (Exception, SystemExit) as fault:
            kind = type(item).__name__.lower()
            raise PluginError(f"the {item.name} {kind} ({self.origin(item)}) crashed: {describe(fault)}") from fault

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker loads the plugins itself, once."""
        files, modules, installed = self._recipe
        return _reloaded, (files, pickle.dumps(list(map(_portable, modules))), installed)


def _portable(plugin: object) -> Callable[[], object]:
    """What makes a plugin again in another process. A module cannot be pickled, but its name or its file can."""
    if not isinstance(plugin, ModuleType):
        return partial(_same, plugin)
    if sys.modules.get(plugin.__name__) is plugin:
        return partial(import_module, plugin.__name__)
    return partial(_run, str(plugin.__file__))


@cache
def _reloaded(files: tuple[str, ...], modules: bytes, installed: bool) -> Registry:
    return Registry(files, [load() for load in pickle.loads(modules)], installed=installed)


@cache
def _installed() -> Registry:
    return Registry()


def or_installed(plugins: Registry | None) -> Registry:
    """The given registry, or else that of the installed plugins."""
    return plugins or _installed()


def describe(fault: BaseException) -> str:
    return f"{type(fault).__name__}: {fault}"


def _candidates(
    files: Iterable[str], modules: Iterable[object], installed: bool
) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each plugin's origin and loader; bundled ones first, so that no other takes their names."""
    points = metadata.entry_points(group="mazekit")
    ours = [point for point in points if point.value in _bundled()]
    yield from ((BUNDLED, point.load) for point in ours)
    if installed:
        others = sorted((point for point in points if point not in ours), key=lambda point: point.name)
        yield from ((point.dist.name if point.dist else point.name, point.load) for point in others)
    yield from ((file, partial(_run, file)) for file in files)
    yield from ((getattr(module, "__name__", repr(module)), partial(_same, module)) for module in modules)


@cache
def _bundled() -> set[str]:
    return {point.value for point in metadata.distribution("mazekit").entry_points}


def _run(file: str) -> object:
    return SimpleNamespace(**runpy.run_path(file, run_name=f"mazekit_plugin_{Path(file).stem}"))


def _same(module: object) -> object:
    return module


def _named(table: Mapping[str, D], name: str, what: str) -> D:
    if name not in table:
        raise OptionError(f"{name!r} is no {what}; choose from {', '.join(sorted(table))}")
    return table[name]


def _default(table: Mapping[str, _Chosen], use: str) -> _Chosen:
    """The first that offers itself, which is the bundled one."""
    chosen = next((item for item in table.values() if use in item.default_for), None)
    if chosen is None:
        raise PluginError(f"no plugin is the default for {use!r}; see `mazekit formats`")
    return chosen
