"""The shapes of a page that mazekit drew, known by their colours."""

import ctypes
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

from mazekit import FormatError, NotAMazeError, Source
from mazekit_picture.arrays import Grid, Points
from mazekit_picture.files.faults import check_page
from mazekit_picture.files.vector import SIDE, opened_pdf

_FLOOR, _WALL, _OUTSIDE, _ROUTE, _START, _GOAL = "ffffff", "1c2028", "fefefe", "0072b2", "009e73", "d55e00"
_CORNERS = 5  # points in a rectangle, whose first comes again last


class Shapes(NamedTuple):
    """In the drawing's own units."""

    size: Points | None
    walls: Grid  # left, top, width and height
    routes: list[Points]
    start: Points
    goals: Points
    placement: Grid  # to the rendered page's pixels: a step across, a step down, and the origin


class _Path(NamedTuple):
    colour: str
    is_filled: bool
    matrix: Grid  # from its own (x, y, 1) to the page's
    points: Points


def middles(boxes: Grid) -> Points:
    return np.asarray(boxes[:, :2] + boxes[:, 2:] / 2)


def pdf_shapes(source: Source, page: int) -> Shapes | None:
    """None for anyone else's page, and for one of ours that has been turned or drawn on."""
    import pypdfium2.raw as pdfium

    with opened_pdf(source) as document:
        check_page(page, len(document))
        sheet, is_ours = document[page - 1], document.get_metadata_value("Creator") == "mazekit"
        objects = [each for each in sheet.get_objects(max_depth=1) if each.type != pdfium.FPDF_PAGEOBJ_TEXT]
        is_edited = sheet.get_rotation() or pdfium.FPDFPage_GetAnnotCount(sheet)
        if is_edited or any(each.type != pdfium.FPDF_PAGEOBJ_PATH for each in objects):
            return None
        fills = [colour for colour, is_filled in map(_paint, objects) if is_filled]
        if is_ours and _FLOOR not in fills:
            raise NotAMazeError("this page has no maze")
        if not (is_ours or _WALL in fills):
            return None
        if is_ours and fills.count(_FLOOR) > 1:
            raise FormatError("the page holds more than one maze; choose one with --crop")
        left, bottom, right, top = sheet.get_bbox()
        to_pixels = np.array([[1, 0], [0, -1], [-left, top]]) * SIDE / max(right - left, top - bottom)
        return _shapes(list(map(_path, objects)), to_pixels)


def _shapes(paths: list[_Path], to_pixels: Grid) -> Shapes | None:
    """Whatever lies under the walls is shading."""
    grounds = [index for index, path in enumerate(paths) if path.is_filled and path.colour in (_FLOOR, _OUTSIDE, _WALL)]
    frame, boxes = paths[grounds[0]].matrix, {paths[index].colour: _boxes(paths[index].points) for index in grounds}
    walls = np.vstack([np.zeros((0, 4)), *(boxes[colour] for colour in (_WALL, _OUTSIDE) if colour in boxes)])
    if len(boxes) < len(grounds) or not all(np.array_equal(each, np.abs(each.round())) for each in boxes.values()):
        return None
    size = boxes[_FLOOR][0, 2:] if _FLOOR in boxes else None
    reach = (walls[:, :2] + walls[:, 2:]).max(axis=0) if size is None else size
    marks: dict[str, list[Points]] = defaultdict(list)
    for colour, is_filled, matrix, points in paths[grounds[-1] + 1 :]:
        points = (np.column_stack([points, np.ones(len(points))]) @ matrix @ np.linalg.inv(frame))[:, :2]
        if (points > 0).any(axis=0).all() and (points < reach).any(axis=0).all():  # as the legend at the foot is not
            marks[colour].append(middles(_boxes(points)) if is_filled else points if colour == _ROUTE else points[:1])
    if marks.keys() - {_ROUTE, _START, _GOAL}:
        return None
    start, goals = (np.vstack([np.zeros((0, 2)), *marks[colour]]) for colour in (_START, _GOAL))
    return Shapes(size, walls, marks[_ROUTE], start, goals, frame @ to_pixels)


def _boxes(points: Points) -> Grid:
    """A path that is not made of rectangles gives one that no drawing has."""
    if not len(points) or len(points) % _CORNERS:
        return np.full((1, 4), np.nan)
    corners = points.reshape(-1, _CORNERS, 2)
    return np.hstack([corners.min(axis=1), np.ptp(corners, axis=1)])


def _paint(item: Any) -> tuple[str, bool]:
    import pypdfium2.raw as pdfium

    fill, stroke, channels = ctypes.c_int(), ctypes.c_int(), [ctypes.c_uint() for _ in "rgba"]
    pdfium.FPDFPath_GetDrawMode(item, fill, stroke)
    (pdfium.FPDFPageObj_GetFillColor if fill.value else pdfium.FPDFPageObj_GetStrokeColor)(item, *channels)
    return bytes(channel.value for channel in channels[:3]).hex(), bool(fill.value)


def _path(item: Any) -> _Path:
    import pypdfium2.raw as pdfium

    x, y, points = ctypes.c_float(), ctypes.c_float(), []
    for index in range(pdfium.FPDFPath_CountSegments(item.raw)):
        pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFPath_GetPathSegment(item.raw, index), x, y)
        points.append((x.value, y.value))
    matrix = np.column_stack([np.reshape(item.get_matrix().get(), (3, 2)), [0, 0, 1]])
    return _Path(*_paint(item), matrix, np.reshape(points, (-1, 2)))
