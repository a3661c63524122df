"""Reads a PNG of few colours a band at a time, so that a giant costs a byte a pixel and not Pillow's four or more."""

import struct
from collections.abc import Iterator

import numpy as np
from isal import igzip_lib, isal_zlib
from numpy.typing import NDArray

from mazekit import FormatError, Source

Indexed = tuple[NDArray[np.uint8], NDArray[np.uint8]]  # an index for each pixel, and the RGB colour of each index

MOST_COLOURS = 32
_BAND = 1 << 20  # pixels
_GREY, _PALETTE = 0, 3
_CHANNELS = {_GREY: 1, 2: 3, _PALETTE: 1, 4: 2, 6: 4}
_MODES = {1: "L", 2: "LA", 3: "RGB", 4: "RGBA"}  # for Pillow to undo filters, which go by bytes a pixel


def chunks(data: bytes) -> dict[bytes, list[memoryview]]:
    found: dict[bytes, list[memoryview]] = {}
    at = 8
    while at + 12 <= len(data) and b"IEND" not in found:
        length, kind = struct.unpack_from(">I4s", data, at)
        if (
            isal_zlib.crc32(memoryview(data)[at + 4 : at + 8 + length]).to_bytes(4)
            != data[at + 8 + length : at + 12 + length]
        ):
            raise FormatError("the picture is damaged or cut short: a checksum is wrong")
        found.setdefault(kind, []).append(memoryview(data)[at + 8 : at + 8 + length])
        at += 12 + length
    return found


def indexed(source: Source, parts: dict[bytes, list[memoryview]]) -> Indexed | None:
    """None for a PNG with many colours, or with anything that needs a full decoder."""
    width, height, depth, kind, _, _, interlaced = struct.unpack(">IIBBBBB", parts[b"IHDR"][0])
    source.check_size(height, width, "pixels")
    if (
        depth > 8
        or interlaced
        or kind not in _CHANNELS
        or not width * height
        or parts.keys() & {b"tRNS", b"eXIf", b"acTL"}
    ):
        return None
    channels = _CHANNELS[kind]
    indices = np.empty((height, width), np.uint8)
    seen: list[int] = []
    for top, band in _bands(
        b"".join(parts[b"IDAT"]), height, -(-width * depth * channels // 8), channels, _BAND // width + 1
    ):
        if channels == 1:
            indices[top : top + len(band)] = _unpacked(band, depth)[:, :width]
        elif not index_colours(band.reshape(len(band), width, channels), indices[top : top + len(band)], seen):
            return None
    if kind == _PALETTE:
        return indices, np.frombuffer(bytes(parts[b"PLTE"][0]).ljust(3 << depth, b"\0"), np.uint8).reshape(-1, 3)
    if kind == _GREY:
        return indices, np.linspace(0, 255, 1 << depth).astype(np.uint8)[:, None].repeat(3, axis=1)
    colours = colours_of(seen)[:, :channels]
    if channels != 3 and (colours[:, -1] != 255).any():
        return None
    return indices, colours[:, [0, 0, 0] if channels == 2 else [0, 1, 2]]


def index_colours(pixels: NDArray[np.uint8], indices: NDArray[np.uint8], seen: list[int]) -> bool:
    """Fill in each pixel's place among the colours seen so far. False as soon as there are too many."""
    keys = np.zeros((*indices.shape, 4), np.uint8)
    for channel in range(pixels.shape[2]):
        keys[..., channel] = pixels[..., channel]
    words, unmatched = keys.view("<u4")[..., 0], np.ones(indices.shape, bool)
    indices[:] = 0
    for index in range(MOST_COLOURS):
        if index == len(seen):
            seen.append(int(words.flat[unmatched.argmax()]))
        unmatched &= words != seen[index]
        if not unmatched.any():
            return True
        indices += unmatched
    return False


def colours_of(seen: list[int]) -> NDArray[np.uint8]:
    return np.array(seen, "<u4").view(np.uint8).reshape(-1, 4)


def _bands(
    stream: bytes, height: int, stride: int, channels: int, rows: int
) -> Iterator[tuple[int, NDArray[np.uint8]]]:
    inflate, above = igzip_lib.IgzipDecompressor(flag=igzip_lib.DECOMP_ZLIB), np.zeros(stride, np.uint8)
    for top in range(0, height, rows):
        wanted = min(rows, height - top) * (stride + 1)
        lines = np.frombuffer(inflate.decompress(b"" if top else stream, wanted), np.uint8)
        if len(lines) < wanted:
            raise FormatError("the picture is damaged or cut short")
        lines = lines.reshape(-1, stride + 1)
        band = _unfiltered(lines, above, channels) if lines[:, 0].any() else lines[:, 1:]
        above = band[-1]
        yield top, band


def _unfiltered(lines: NDArray[np.uint8], above: NDArray[np.uint8], channels: int) -> NDArray[np.uint8]:
    """Pillow undoes the filters, given the band as a little PNG stream of its own that begins with the row above."""
    import zlib

    from PIL import Image

    mode, stream = _MODES[channels], zlib.compress(b"\0" + above.tobytes() + lines.tobytes(), 0)
    image = Image.frombytes(mode, (len(above) // channels, len(lines) + 1), stream, "zip", mode)
    return np.frombuffer(image.tobytes(), np.uint8).reshape(len(lines) + 1, -1)[1:]


def _unpacked(band: NDArray[np.uint8], depth: int) -> NDArray[np.uint8]:
    if depth == 8:
        return band
    if depth == 1:
        return np.unpackbits(band, axis=1)
    table = (np.arange(256)[:, None] >> np.arange(8 - depth, -1, -depth) & (1 << depth) - 1).astype(np.uint8)
    return table.view(f"u{8 // depth}")[:, 0].take(band).view(np.uint8)
