"""Which kind of picture file this is, from its first bytes."""

import re

from mazekit import Source

_SIGNATURES = {
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a.{0,800}?\0",
    "BMP": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "WEBP": rb"RIFF....WEBP",
    "PPM": rb"P[1-6]\s(?:\s|#[^\n]*\n)*+\d+\s(?:\s|#[^\n]*\n)*+\d",
    "HEIF": rb"....ftyp(?:hei[cxms]|mif1)",
    "PDF": rb"%PDF-",
    "SVG": rb"(?:\xef\xbb\xbf)?(?>\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE svg[^\[>]*(?:\[.*?\]\s*)?>)*+<svg[\s>]",
}


def kind_of(head: Source) -> str | None:
    if head.data.isascii() and head.data[:1] not in b"P%< \t\r\n":  # most text mazes: spare them the patterns
        return None
    return next((kind for kind, pattern in _SIGNATURES.items() if re.match(pattern, head.data, re.DOTALL)), None)
