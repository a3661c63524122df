"""mazekit info"""

from collections import Counter
from contextlib import closing
from functools import partial
from itertools import chain
from typing import Annotated

import typer

from mazekit import Registry, printable, save
from mazekit.batch.facts import Facts, Survey
from mazekit.batch.job import Job
from mazekit.batch.plan import Plan
from mazekit.batch.pool import run_all
from mazekit.cli import options as opt
from mazekit.cli import show
from mazekit.plugin.source import MAX_SIZE
from mazekit.reading import Request

_LISTED = 8  # goals


def info(
    context: typer.Context,
    paths: Annotated[list[str], typer.Argument(metavar="PATH", help="Files, folders, or - for standard input.")],
    source_format: opt.From = None,
    as_json: opt.Json = False,
    jobs: opt.Jobs = None,
    explain: opt.Explain = None,
    force: opt.Force = False,
    max_size: opt.MaxSize = MAX_SIZE,
    *,
    options: opt.Options,
) -> None:
    """Describe mazes, and say which reader was chosen and why."""
    plugins: Registry = context.obj
    Job(plugins, None, source_format, options=options).check()
    plan = Plan(plugins, opt.entries_of(paths), force)
    opt.claim_explanation(plan, explain)
    request = Request(plugins, source_format, options, partial(save, target=explain) if explain else None)
    statuses: Counter[str] = Counter()
    with closing(run_all(Survey(request, max_size), plan.entries, jobs)) as results:
        for facts in chain.from_iterable(results):
            if as_json:
                show.emit_json({key: value for key, value in facts.items() if value is not None})
            elif facts["status"] != "read":
                show.say(f"{facts['status']}: {printable(facts['error'])}")
            else:
                lines = (
                    f"{label:10} {printable(str(fact))}" for label, fact in _in_words(facts).items() if fact is not None
                )
                print(*([""] if statuses["read"] else []), *lines, sep="\n")
            statuses[facts["status"]] += 1
    raise typer.Exit(show.exit_status(statuses))


def _in_words(facts: Facts) -> dict[str, object]:
    return {
        "file": facts["file"],
        "page": facts["page"],
        "reader": f"{facts['format']} ({facts['origin']}): {_why(facts['format'], facts['fits'])}",
        "roles": facts["roles"],
        "size": _size(facts),
        **({"ends": facts["ends_error"]} if "ends_error" in facts else _ends(facts)),
        "dead ends": facts["dead_ends"],
        "loops": facts["loops"],
        "trail": f"{facts['trail']} squares" if facts["trail"] else "none",
    }


def _why(chosen: str, fits: dict[str, str]) -> str:
    if not fits:
        return "named by --from"
    others = ", ".join(f"{name} ({fit})" for name, fit in fits.items() if name != chosen)
    rivals = f"it was also claimed by {others}" if others else "no other reader claimed it"
    return f"the content fits ({fits[chosen]}), and {rivals}"


def _size(facts: Facts) -> str:
    size = f"{facts['rows']} x {facts['cols']} squares"
    if facts["lattice"] is False:
        return f"{size}, traced from a picture with no square lattice"
    return "{}, or {} x {} cells".format(size, *facts["cells"]) if facts["cells"] else size


def _ends(facts: Facts) -> dict[str, str]:
    ends = {}
    for name, squares in ("start", [facts["start"]]), ("goals", facts["goals"]):
        listed = "; ".join(f"{row},{col}" for row, col in squares[:_LISTED]) + (" ..." if squares[_LISTED:] else "")
        ends[name] = f"{listed} (a gap in the border)" if name in (facts["from_gaps"] or ()) else listed
    return ends
