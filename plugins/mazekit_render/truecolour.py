"""Writes an RGB picture as a PNG. Pillow tries every filter on every row, which takes a third of a photo's time."""

import struct

import numpy as np
from isal import isal_zlib
from PIL import Image

_UP = 2  # the filter that takes from each row the one above it


def png(image: Image.Image) -> bytes:
    rows = np.asarray(image).reshape(image.height, -1)
    lines = np.pad(rows, ((0, 0), (1, 0)), constant_values=_UP)
    lines[1:, 1:] -= rows[:-1]
    header = struct.pack(">IIBBBBB", *image.size, 8, 2, 0, 0, 0)
    chunks = b"IHDR" + header, b"IDAT" + isal_zlib.compress(lines.data), b"IEND"
    framed = (
        part for each in chunks for part in ((len(each) - 4).to_bytes(4), each, isal_zlib.crc32(each).to_bytes(4))
    )
    return b"".join([b"\x89PNG\r\n\x1a\n", *framed])
