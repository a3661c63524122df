"""Which kind of picture file this is, from its first bytes."""

import re
import zlib
from contextlib import suppress

from mazekit import Source

PAGED = "PDF", "TIFF"  # the frames of any other kind are an animation
EXPLANATION_KEY = "mazekit:explanation"  # in a PNG that --explain drew

_GZIP = b"\x1f\x8b"
_SIGNATURES = {
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a.{0,800}?\0",
    "BMP": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "WEBP": rb"RIFF....WEBP",
    "PPM": rb"P[1-6]\s(?:\s|#[^\n]*\n)*+\d+\s(?:\s|#[^\n]*\n)*+\d",
    "AVIF": rb"....ftyp(?:....){0,6}?avi[fs]",
    "HEIF": rb"....ftyp(?:hei[cxms]|mif1|msf1|hevc)",
    "PDF": rb"%PDF-|.{1,1024}?%PDF-\d\.\d\s",  # viewers allow for a mail or web header before it
}
_SVG = rb"(?>\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE [\w:]*svg[^\[>]*(?:\[.*?\]\s*)?>)*+<(?:[\w.-]+:)?svg[\s>]"


def kind_of(head: Source) -> str | None:
    if head.data.isascii() and b"<" not in head.data and b"P" not in head.data:  # most text mazes: spare the patterns
        return None
    kinds = (kind for kind, pattern in _SIGNATURES.items() if re.match(pattern, head.data, re.DOTALL))
    return next(kinds, None) or ("SVG" if _is_svg(head.data) else None)


def _is_svg(data: bytes) -> bool:
    """Its opening is ASCII, so without its zero bytes and its byte order mark, UTF-16 matches too."""
    with suppress(zlib.error):
        opening = unzipped(data, 1 << 18).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")
        return bool(re.match(_SVG, opening, re.DOTALL))
    return False


def unzipped(data: bytes, most: int) -> bytes:
    return zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(data, most) if data.startswith(_GZIP) else data


def is_explanation(head: Source) -> bool:
    return b"tEXt" + EXPLANATION_KEY.encode() in head.data[:100]
