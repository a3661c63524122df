"""Verdicts as JSON, as a spreadsheet, and as totals."""

import csv
import io
import json
from collections import Counter
from collections.abc import Mapping, Sequence

from mazekit import printable
from mazekit.batch.verdict import Verdict
from mazekit.cli.show import from_one, totals

_COLUMNS = "file page line original status fault reason steps shortest_steps shortest legal_steps"
_FORMULA = "=+-@"  # a spreadsheet runs a cell that begins with one of these


def fields_of(verdict: Verdict) -> dict[str, object]:
    """A given key that is also one of ours comes back with `given_` before it."""
    grade, ours = verdict.grade, dict[str, object]()
    ours |= {"file": verdict.file, "page": verdict.page, "line": verdict.line, "status": verdict.status}
    ours |= {"format": verdict.format or None, "original": verdict.original or None}
    if grade is None:
        ours |= {"error": f"{verdict.name}: {verdict.summary}" if verdict.line else _located(verdict)}
    elif grade.valid:
        ours |= {"steps": grade.steps, "shortest": grade.shortest, "shortest_steps": grade.best}
    else:
        ours |= {"fault": grade.code, "reason": grade.fault, "at": from_one(grade.at)}
        ours |= {"legal_steps": grade.legal, "reached": from_one(grade.reached)}
    taken = {*ours, *_COLUMNS.split(), "error", "at", "reached"}
    given = {
        f"given_{key}" if key.rpartition("given_")[2] in taken else key: verdict.given[key] for key in verdict.given
    }
    return given | {key: value for key, value in ours.items() if value is not None}


def _located(verdict: Verdict) -> str:
    assert verdict.error
    verdict.error.file = verdict.file
    return str(verdict.error)


def spreadsheet(rows: Sequence[Mapping[str, object]]) -> bytes:
    """With a byte order mark, without which Excel does not take it for UTF-8."""
    used = dict.fromkeys(key for row in rows for key in row)
    optional, left_out = {"page", "line", "original"}, {"format", "error", "at", "reached"}
    columns = [key for key in _COLUMNS.split() if key in used or key not in optional]
    columns += [key for key in used if key not in left_out and key not in columns]
    sheet = csv.writer(file := io.StringIO())
    sheet.writerow(map(_cell, columns))
    sheet.writerows([_cell(row.get(key)) for key in columns] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _cell(value: object) -> str:
    if value is None or isinstance(value, int | float):
        return "" if value is None else str(value).upper()
    text = printable(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
    return f"'{text}" if text.lstrip().startswith(tuple(_FORMULA)) else text


def shares(statuses: Counter[str], shortest: int, noun: str) -> str:
    if not (graded := statuses["valid"] + statuses["invalid"]):
        return totals(statuses, noun)
    valid = statuses["valid"] / graded
    return f"{totals(statuses, noun)}; of those graded, {valid:.1%} valid and {shortest / graded:.1%} shortest"
