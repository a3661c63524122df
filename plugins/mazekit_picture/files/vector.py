"""SVG and PDF pages, rendered to pixels."""

import base64
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image

from mazekit import FormatError, LimitError, Source, library_lock
from mazekit_picture.files.faults import check_page
from mazekit_picture.files.raster import load
from mazekit_picture.files.signatures import kind_of, unzipped

SIDE = 2000  # pixels on the longer side, whatever size the page claims
_DEEPEST = 200  # nested elements; the renderer recurses, on a stack that it can overflow
_LONGEST_SVG = 1 << 28  # bytes, unzipped
_UNITS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "em": 16, "ex": 8}


def render_svg(source: Source, page: int) -> Image.Image:
    import resvg_py

    check_page(page, 1)
    root = _parsed(source)
    if size := _size(root, source):
        root.attrib.setdefault("viewBox", f"0 0 {size[0]} {size[1]}")
        for side, length in zip(("width", "height"), size, strict=True):
            root.set(side, str(max(1, round(length * SIDE / max(size)))))
    fit: dict[str, Any] = {} if size else {"width": SIDE, "height": SIDE}  # the renderer measures what is drawn
    has_words = any(element.tag.endswith("text") for element in root.iter())  # fonts are slow to load
    svg = ElementTree.tostring(root, "unicode")
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=not has_words, dpi=96, **fit)
    return Image.open(io.BytesIO(bytes(png)), formats=["PNG"])


def _parsed(source: Source, depth: int = 0) -> Element:
    """Without any reference but those within the file, so that the renderer opens nothing else."""
    if len(data := unzipped(source.data, _LONGEST_SVG)) == _LONGEST_SVG:
        raise LimitError(f"the SVG is over {_LONGEST_SVG >> 20} MiB when unzipped")
    root = ElementTree.fromstring(data)  # which fetches no external entity
    if not root.tag.startswith("{"):  # as copied out of a web page
        root.set("xmlns", "http://www.w3.org/2000/svg")
    pending = [(root, depth)]
    while pending:
        element, depth = pending.pop()
        if depth > _DEEPEST:
            raise FormatError(f"the SVG is nested more than {_DEEPEST} deep")
        for name, link in list(element.attrib.items()):
            if name.endswith("href") and not link.lstrip().startswith("#"):
                element.set(name, _embedded(link, source.max_size, depth + _DEEPEST // 4))
        pending += [(child, depth + 1) for child in element]
    return root


def _embedded(link: str, max_size: int, depth: int) -> str:
    """A data: image, checked as any file is, and in a form that the renderer draws. Any other link leads nowhere."""
    if not (found := re.match(r"\s*data:([^,]*),", link, re.IGNORECASE)):
        return "#"
    data = unquote_to_bytes(link[found.end() :])
    inner = Source.of(base64.b64decode(data + b"==") if "base64" in found[1].lower() else data, max_size=max_size)
    if (kind := kind_of(inner.head)) in (None, "PDF"):
        return "#"
    if kind == "SVG":
        return "data:image/svg+xml;base64," + base64.b64encode(ElementTree.tostring(_parsed(inner, depth))).decode()
    image, file = load(inner), io.BytesIO()
    image.convert("RGBA").save(file, "PNG", compress_level=1)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def _size(root: Element, source: Source) -> list[float]:
    """None if it states no size, or one that is relative to its page."""
    lengths = [
        re.fullmatch(r"\s*([\d.]+(?:[eE]\+?\d+)?)\s*([a-z]*)\s*", root.get(side, "")) for side in ("width", "height")
    ]
    size = [float(length[1]) * _UNITS[length[2]] for length in lengths if length and length[2] in _UNITS]
    view = [float(number) for number in root.get("viewBox", "").replace(",", " ").split()[2:]]
    if len(size) == 2 and not view:  # only then are its units pixels
        source.check_size(round(size[1]), round(size[0]), "pixels")
    return next((each for each in (size, view) if len(each) == 2 and min(each) > 0), [])


@contextmanager
def opened_pdf(source: Source) -> Iterator[Any]:
    import pypdfium2

    with library_lock("pdfium"):
        try:
            document = pypdfium2.PdfDocument(source.data)
        except pypdfium2.PdfiumError as fault:
            if fault.err_code not in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise
            raise FormatError("the PDF is locked; open it with its password, and save or print a copy") from None
        with document:
            yield document


def count_pages(source: Source) -> int:
    with opened_pdf(source) as document:
        return len(document)


def render_pdf(source: Source, page: int) -> Image.Image:
    with opened_pdf(source) as document:
        check_page(page, len(document))
        sheet = document[page - 1]
        width, height = sheet.get_size()
        source.check_size(round(height), round(width), "points")
        bitmap = sheet.render(scale=SIDE / max(width, height))
        image: Image.Image = bitmap.to_pil().copy()
        bitmap.close()
        return image
