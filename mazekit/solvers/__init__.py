"""The bundled solvers, offered through the same hook as anyone's."""

from mazekit.hookspecs import Solver, hookimpl
from mazekit.solvers.recursive import ORDER, recursive
from mazekit.solvers.shortest import shortest


@hookimpl
def mazekit_solvers() -> list[Solver]:
    return [
        Solver("shortest", "Breadth-first search: a shortest route, fast", shortest),
        Solver("recursive", "The homework's backtracking: the first route that it meets", recursive, options=(ORDER,)),
    ]
