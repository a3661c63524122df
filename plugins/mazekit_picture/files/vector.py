"""SVG and PDF pages, rendered to pixels."""

import io
import re
import threading
from xml.etree import ElementTree

from PIL import Image

from mazekit import FormatError, Source
from mazekit_picture.files.original import check_page

SIDE = 2000  # pixels on the longer side, whatever size the page claims
_DEEPEST = 200  # nested elements; the renderer recurses, on a stack that it can overflow
_EMBEDDED = re.compile(r"\s*(#|data:image/(png|jpe?g|gif|webp);base64,\s*(iVBOR|/9j/|R0lG|UklG))")
_UNITS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_pdfium = threading.Lock()  # PDFium may not be called from two threads at once


def render_svg(source: Source, page: int) -> Image.Image:
    import resvg_py

    check_page(page, 1)
    root = ElementTree.fromstring(source.data)  # which fetches no external entity
    _cut_links(root)
    width, height = _size(root)
    source.check_size(round(height), round(width), "pixels")
    root.attrib.setdefault("viewBox", f"0 0 {width} {height}")
    zoom = SIDE / max(width, height)
    root.set("width", str(max(1, round(width * zoom))))
    root.set("height", str(max(1, round(height * zoom))))
    if not root.tag.startswith("{"):  # as copied out of a web page
        root.set("xmlns", "http://www.w3.org/2000/svg")
    has_words = any(element.tag.endswith("text") for element in root.iter())  # fonts are slow to load
    svg = ElementTree.tostring(root, "unicode")
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=not has_words, dpi=96)
    return Image.open(io.BytesIO(bytes(png)), formats=["PNG"])


def _cut_links(root: ElementTree.Element) -> None:
    """Remove every reference but those within the file, so that the renderer opens nothing else."""
    pending = [(root, 0)]
    while pending:
        element, depth = pending.pop()
        if depth > _DEEPEST:
            raise FormatError(f"the SVG is nested more than {_DEEPEST} deep")
        for name, value in list(element.attrib.items()):
            if name.endswith("href") and not _EMBEDDED.match(value):
                del element.attrib[name]
        pending += [(child, depth + 1) for child in element]


def _size(root: ElementTree.Element) -> tuple[float, float]:
    lengths = [re.fullmatch(r"\s*([\d.eE+]+)\s*([a-z]*)\s*", root.get(side, "")) for side in ("width", "height")]
    size = [float(length[1]) * _UNITS[length[2]] for length in lengths if length and length[2] in _UNITS]
    if len(size) < 2:
        size = [float(number) for number in root.get("viewBox", "").replace(",", " ").split()[2:]]
    if len(size) != 2 or not min(size) > 0:
        raise FormatError("the SVG states no size; give it a viewBox")
    return size[0], size[1]


def render_pdf(source: Source, page: int) -> Image.Image:
    import pypdfium2

    with _pdfium, pypdfium2.PdfDocument(source.data) as document:
        check_page(page, len(document))
        sheet = document[page - 1]
        width, height = sheet.get_size()
        source.check_size(round(height), round(width), "points")
        bitmap = sheet.render(scale=SIDE / max(width, height))
        image: Image.Image = bitmap.to_pil().copy()
        bitmap.close()
        return image
