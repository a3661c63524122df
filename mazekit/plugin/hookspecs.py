"""The hooks. docs/plugins.md is the guide."""

from collections.abc import Iterable

import pluggy

from mazekit.plugin.descriptors import Generator, Reader, Renderer, Solver, Writer

hookspec = pluggy.HookspecMarker("mazekit")
hookimpl = pluggy.HookimplMarker("mazekit")


@hookspec
def mazekit_readers() -> Iterable[Reader]:
    """The formats that this plugin reads."""
    raise NotImplementedError


@hookspec
def mazekit_writers() -> Iterable[Writer]:
    """The formats that this plugin writes, and that can be read back."""
    raise NotImplementedError


@hookspec
def mazekit_renderers() -> Iterable[Renderer]:
    """The things to look at that this plugin draws."""
    raise NotImplementedError


@hookspec
def mazekit_solvers() -> Iterable[Solver]:
    """The searches that this plugin offers."""
    raise NotImplementedError


@hookspec
def mazekit_generators() -> Iterable[Generator]:
    """The ways of making a maze that this plugin offers."""
    raise NotImplementedError
