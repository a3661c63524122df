"""A vector PDF: each puzzle on a page, and then each key on a page."""

import zlib
from collections.abc import Sequence

from mazekit import Solution
from mazekit_render.figure import Figure, Point
from mazekit_render.palette import RGB, Role
from mazekit_render.scene import Box, caption, title

_PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # points
_MARGIN, _HEADING, _FOOT = 48, 56, 30
_LARGEST = 4.0  # points to a unit of the drawing
_LONGEST_NAME = 60


def render(solutions: Sequence[Solution], paper: str | None = None) -> bytes:
    """Documents that were solved keep their own pages, unless a paper is asked for."""
    if paper is None and all(solution.solver and solution.maze.page for solution in solutions):
        from mazekit_render.document import answered  # PDFium

        return answered(solutions)
    paper = paper or "a4"
    pages, many = [], len(solutions) > 1
    for number, solution in enumerate(solutions, 1):
        puzzle = Figure.of(Solution(solution.maze), (), "a PDF")
        pages.append((puzzle, f"Maze {number}" if many else "Maze", _name(solution)))
    for number, solution in enumerate(solutions, 1):
        for index in range(len(solution.routes) or bool(solution.solver)):
            key = Figure.of(solution, solution.routes[index : index + 1], "a PDF")
            pages.append(
                (
                    key,
                    f"Key to maze {number}" if many else "Key",
                    f"{_name(solution)}   {caption(solution, index)}".strip(),
                )
            )
    return _document([_page(*page, number, _PAPERS[paper]) for number, page in enumerate(pages, 1)], _PAPERS[paper])


def _name(solution: Solution) -> str:
    name = title(solution)
    return name if len(name) <= _LONGEST_NAME else "..." + name[-_LONGEST_NAME:]


def _page(figure: Figure, heading: str, subtitle: str, number: int, paper: tuple[float, float]) -> str:
    room = paper[0] - 2 * _MARGIN, paper[1] - 2 * _MARGIN - _HEADING - _FOOT
    zoom = min(room[0] / figure.size[0], room[1] / figure.size[1], _LARGEST)
    left, top = (paper[0] - zoom * figure.size[0]) / 2, paper[1] - _MARGIN - _HEADING
    drawing = [
        f"q {zoom:.5f} 0 0 {-zoom:.5f} {left:.2f} {top:.2f} cm 1 J 1 j",
        _boxes([(0, 0, *figure.size)], Role.FLOOR),  # unseen, but it tells a reader how far an open maze reaches
        _boxes(figure.shade, Role.SEEN),
        _boxes(figure.walls, Role.WALL),
        *(_line(line, figure.stroke, Role.ROUTE) for line in figure.lines),
        _ends(figure.starts, figure.goals, figure.radius),
        "Q",
    ]
    words = [
        _text(heading, _MARGIN, paper[1] - _MARGIN - 14, 20),
        _text(subtitle, _MARGIN, paper[1] - _MARGIN - 32, 10),
        _text(str(number), paper[0] - _MARGIN - 5 * len(str(number)), _MARGIN, 9),
    ]
    if figure.starts and figure.goals:
        words += ["1 J", _ends([[_MARGIN + 4, _MARGIN + 3]], [[_MARGIN + 54, _MARGIN + 3]], 4)]
        words += [_text("Start", _MARGIN + 13, _MARGIN, 9), _text("Goal", _MARGIN + 63, _MARGIN, 9)]
    return "\n".join(drawing + words)


def _colour(role: Role) -> str:
    return " ".join(f"{value / 255:.3f}" for value in RGB[role])


def _boxes(boxes: Sequence[Box | tuple[float, float, float, float]], role: Role) -> str:
    return (
        f"{_colour(role)} rg " + "".join("{:g} {:g} {:g} {:g} re\n".format(*box) for box in boxes) + "f"
        if boxes
        else ""
    )


def _line(points: list[Point], width: float, role: Role) -> str:
    (x, y), rest = points[0], "".join(f"{x:g} {y:g} l\n" for x, y in points[1:])
    return f"{_colour(role)} RG {width:g} w {x:g} {y:g} m {rest}S"


def _ends(starts: list[Point], goals: list[Point], radius: float) -> str:
    """A round start, as a stroke of next to no length, and square goals."""
    squares = _boxes([(x - radius, y - radius, 2 * radius, 2 * radius) for x, y in goals], Role.GOAL)
    return "\n".join([squares, *(_line([[x, y], [x + 0.1, y]], 2 * radius, Role.START) for x, y in starts)])


def _text(text: str, x: float, y: float, size: int) -> str:
    """In hex, so that no character of a name can end the string. One that the font lacks is spelt as an escape."""
    spelt = text.encode("cp1252", "backslashreplace").hex()
    return f"{_colour(Role.WALL)} rg BT /F {size} Tf {x:.2f} {y:.2f} Td <{spelt}> Tj ET"


def _document(pages: list[str], paper: tuple[float, float]) -> bytes:
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 {paper[0]} {paper[1]}] >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for stream in (zlib.compress(page.encode()) for page in pages):
        objects.append(
            b"<< /Type /Page /Parent 2 0 R /Resources << /Font << /F 3 0 R >> >> /Contents %d 0 R >>"
            % (len(objects) + 2)
        )
        objects.append(b"<< /Length %d /Filter /FlateDecode >>\nstream\n%b\nendstream" % (len(stream), stream))
    file, table = bytearray(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"), [b"0000000000 65535 f \n"]
    for number, body in enumerate(objects, 1):
        table.append(b"%010d 00000 n \n" % len(file))
        file += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    trailer = b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n" % (len(table), len(file))
    return bytes(file) + b"xref\n0 %d\n" % len(table) + b"".join(table) + trailer
