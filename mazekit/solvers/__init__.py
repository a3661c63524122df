"""The bundled solvers, offered through the same hook as anyone's."""

from mazekit.model.flood import shortest
from mazekit.plugin.descriptors import Solver
from mazekit.plugin.hookspecs import hookimpl
from mazekit.solvers.astar import astar
from mazekit.solvers.dead_ends import fill_dead_ends
from mazekit.solvers.every import every_route
from mazekit.solvers.recursive import ORDER, recursive
from mazekit.solvers.wall_follower import wall_follower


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
        Solver("astar", "A*: a shortest route, looking towards the goal first", astar),
        Solver("wall-follower", "Keeps its right hand on a wall", wall_follower, may_give_up=True),
        Solver("dead-ends", "Fills in dead ends until the route is left", fill_dead_ends),
    ]
