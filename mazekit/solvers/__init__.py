"""The bundled solvers, offered through the same hook as anyone's."""

from mazekit.model.flood import shortest
from mazekit.plugin.descriptors import Solver
from mazekit.plugin.hookspecs import hookimpl
from mazekit.solvers.every import every_route
from mazekit.solvers.recursive import ORDER, recursive


@hookimpl
def mazekit_solvers() -> list[Solver]:
    return [
        Solver("shortest", "Breadth-first search: a shortest route, fast", shortest, default_for=("one route",)),
        Solver(
            "recursive",
            "The homework's backtracking: the first route that it meets",
            recursive,
            options=(ORDER,),
            recurses=True,
        ),
        Solver(
            "all",
            "The lesson's backtracking: every route",
            every_route,
            options=(ORDER,),
            default_for=("every route",),
            many=True,
            recurses=True,
        ),
    ]
