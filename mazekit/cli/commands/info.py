"""mazekit info"""

from functools import partial
from typing import Annotated

import typer

import mazekit
from mazekit import EndsError, Fit, Maze, Registry, printable, spell
from mazekit.batch.job import Job
from mazekit.batch.plan import Plan
from mazekit.cli import options as opt
from mazekit.plugin.source import MAX_SIZE
from mazekit.reading import Request

_LISTED = 8  # goals


def info(
    context: typer.Context,
    path: Annotated[str, typer.Argument(help="A file, or - for standard input.")],
    source_format: opt.From = None,
    explain: opt.Explain = None,
    max_size: opt.MaxSize = MAX_SIZE,
    *,
    options: opt.Options,
) -> None:
    """Describe a maze, and say which reader was chosen and why."""
    plugins: Registry = context.obj
    Job(plugins, None, source_format, options=options).check()
    plan = Plan(plugins, opt.entries_of([path]))
    opt.claim_explanation(plan, explain)
    request = Request(plugins, source_format, options, partial(mazekit.save, target=explain) if explain else None)
    with plan.entries[0].opened(max_size) as source:
        maze = request.only_maze(source)
        why = "named by --from" if source_format else _why(maze.format, request.fits(source.head))
    facts = {
        "file": path,
        "reader": f"{maze.format} ({plugins.origin(plugins.reader(maze.format))}): {why}",
        **({"roles": maze.roles} if maze.roles else {}),
        "size": _size(maze),
        **_ends(maze),
        "dead ends": mazekit.dead_ends(maze),
        "loops": mazekit.loops(maze),
        "trail": "none" if maze.trail is None else f"{maze.trail.sum()} squares",
    }
    for label, fact in facts.items():
        print(f"{label:10} {printable(str(fact))}")


def _why(chosen: str, fits: dict[str, Fit]) -> str:
    others = ", ".join(f"{name} ({fit.name.lower()})" for name, fit in fits.items() if name != chosen)
    rivals = f"it was also claimed by {others}" if others else "no other reader claimed it"
    return f"the content fits ({fits[chosen].name.lower()}), and {rivals}"


def _size(maze: Maze) -> str:
    size = f"{maze.rows} x {maze.cols} squares"
    if maze.picture and not maze.picture.lattice:
        return f"{size}, traced from a picture with no square lattice"
    return f"{size}, or {maze.rows // 2} x {maze.cols // 2} cells" if mazekit.is_thin(maze.walls) else size


def _ends(maze: Maze) -> dict[str, str]:
    try:
        ended = mazekit.find_ends(maze)
    except EndsError as error:
        return {"ends": error.message}
    assert ended.start is not None
    start, goals = spell(ended.start), "; ".join(map(spell, ended.goals[:_LISTED]))
    if len(ended.goals) > _LISTED:
        goals += " ..."
    gap = " (a gap in the border)"
    return {"start": start if maze.start else start + gap, "goals": goals if maze.goals else goals + gap}
