"""The user's own pages, with the routes drawn on them."""

import ctypes
import io
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from pypdfium2 import raw

from mazekit import Route, Solution, library_lock
from mazekit_render.overlay import line_width
from mazekit_render.palette import RGB, Role


def answered(solutions: Sequence[Solution]) -> bytes:
    """Every page of each document is kept, with a maze or not."""
    file = io.BytesIO()
    with library_lock("pdfium"), pypdfium2.PdfDocument.new() as whole:
        for _, group in groupby(solutions, lambda each: each.maze.page and each.maze.page.document):
            found = list(group)
            assert found[0].maze.page
            with pypdfium2.PdfDocument(found[0].maze.page.pdf()) as document:
                first = len(whole)
                whole.import_pages(document)
            for solution in found:
                assert solution.maze.page
                _draw(whole[first + solution.maze.page.number - 1], solution)
        whole.save(file)
    return file.getvalue()


def _draw(page: Any, solution: Solution) -> None:
    maze, picture = solution.maze, solution.maze.picture
    assert picture
    height, width = picture.pixels().shape[:2]
    origin, across, down = (_on_page(page, width, height, *corner) for corner in ((0, 0), (width, 0), (0, height)))
    steps = np.array([(across - origin) / width, (down - origin) / height])
    stroke = line_width(picture, max(width, height)) * float(np.linalg.norm(steps[0]))

    def points(route: Route) -> NDArray[np.float64]:
        return np.asarray(origin + (picture.polyline(route) + 0.5) @ steps)

    for route in solution.routes:
        _stroke(page, points(route), stroke, Role.ROUTE, raw.FPDF_LINECAP_ROUND)
    for goal in {route.end for route in solution.routes} or maze.goals:
        _stroke(page, points(Route(goal, "")), 2 * stroke, Role.GOAL, raw.FPDF_LINECAP_PROJECTING_SQUARE)
    if maze.start:
        _stroke(page, points(Route(maze.start, "")), 2 * stroke, Role.START, raw.FPDF_LINECAP_ROUND)
    page.gen_content()


def _on_page(page: Any, width: int, height: int, x: int, y: int) -> NDArray[np.float64]:
    """Where a corner of the rendered picture lies, whatever the page's rotation and crop."""
    left, up = ctypes.c_double(), ctypes.c_double()
    raw.FPDF_DeviceToPage(page, 0, 0, width, height, 0, x, y, left, up)
    return np.array([left.value, up.value])


def _stroke(page: Any, points: NDArray[np.float64], width: float, role: Role, cap: int) -> None:
    """It ends with a step of next to no length, so that one point shows as the line's cap."""
    path = raw.FPDFPageObj_CreateNewPath(*points[0].tolist())
    for x, y in np.vstack([points[1:], points[-1] + [width / 100, 0]]).tolist():
        raw.FPDFPath_LineTo(path, x, y)
    raw.FPDFPageObj_SetStrokeColor(path, *RGB[role], 255)
    raw.FPDFPageObj_SetStrokeWidth(path, width)
    raw.FPDFPageObj_SetLineCap(path, cap)
    raw.FPDFPageObj_SetLineJoin(path, raw.FPDF_LINEJOIN_ROUND)
    raw.FPDFPath_SetDrawMode(path, raw.FPDF_FILLMODE_NONE, True)
    raw.FPDFPage_InsertObject(page, path)
