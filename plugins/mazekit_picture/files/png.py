"""The PNG writer: a block of pixels a square, in a palette that the reader knows."""

import re
import struct
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from mazekit import Maze, WriteError

WALL, FLOOR, TRAIL, START, GOAL, START_AND_GOAL = range(6)
PALETTE = (0, 0, 0), (255, 255, 255), (64, 144, 255), (0, 192, 0), (255, 0, 0), (255, 192, 0)

_SCALE_KEY = b"mazekit:scale"
_USUAL_SIDE, _LARGEST_BLOCK = 800, 32
_THREADS = 4
_BAND = 1 << 20  # pixels packed at a time, to stay in cache
_MOST_PIXELS = 1 << 32


def write(maze: Maze, scale: int | None = None) -> bytes:
    scale = scale or min(max(_USUAL_SIDE // max(maze.shape), 1), _LARGEST_BLOCK)
    if not 0 < maze.walls.size * scale**2 <= _MOST_PIXELS:
        raise WriteError(f"at {scale} pixels a square the picture would be too large; lower --scale")
    ends = dict.fromkeys(maze.goals, GOAL)
    if maze.start:
        ends[maze.start] = START_AND_GOAL if maze.start in ends else START
    roles = sorted({WALL, FLOOR, *ends.values(), *([] if maze.trail is None else [TRAIL])})
    bits = 1 if len(roles) <= 2 else 2 if len(roles) <= 4 else 4
    indices = {square: roles.index(role) for square, role in ends.items()}
    marks = np.array([(*square, index) for square, index in indices.items()], int).reshape(-1, 3)
    height = max(1, _BAND // (maze.cols * scale**2))
    pixels = _deflated(
        lambda top: _scanlines(_band(maze, marks, top, height), bits, scale), range(0, maze.rows, height)
    )
    chunks = [
        (b"IHDR", struct.pack(">IIBBBBB", maze.cols * scale, maze.rows * scale, bits, 3, 0, 0, 0)),
        (b"PLTE", bytes(value for role in roles for value in PALETTE[role])),
        (b"tEXt", b"%b\0%d" % (_SCALE_KEY, scale)),
        *((b"IDAT", part) for part in pixels),
        (b"IEND", b""),
    ]
    return b"".join([b"\x89PNG\r\n\x1a\n", *(part for kind, data in chunks for part in _chunk(kind, data))])


def noted_scale(texts: list[memoryview]) -> int:
    """The scale that `write` noted among a PNG's text chunks, or 0."""
    notes = (re.fullmatch(rb"%b\0(\d{1,9})" % _SCALE_KEY, text) for text in texts)
    return next((int(note[1]) for note in notes if note), 0)


def _chunk(kind: bytes, data: bytes) -> tuple[bytes, ...]:
    return struct.pack(">I", len(data)), kind, data, struct.pack(">I", isal_zlib.crc32(data, isal_zlib.crc32(kind)))


def _deflated(scanlines: Callable[[int], NDArray[np.uint8]], tops: range) -> Iterator[bytes]:
    """One zlib stream. Its bands are made and compressed on several threads, as this is a giant's largest cost."""

    def band(top: int) -> tuple[NDArray[np.uint8], bytes]:
        lines, deflate = scanlines(top), isal_zlib.compressobj(1, wbits=-15)
        return lines, deflate.compress(lines.data) + deflate.flush(isal_zlib.Z_FULL_FLUSH)

    checksum = 1
    yield b"\x78\x01"
    with ThreadPoolExecutor(_THREADS) as pool:
        for lines, packed in pool.map(band, tops):
            checksum = isal_zlib.adler32(lines.data, checksum)
            yield packed
    yield b"\x03\x00" + checksum.to_bytes(4)  # an empty last block


def _band(maze: Maze, marks: NDArray[np.int64], top: int, height: int) -> NDArray[np.uint8]:
    """The palette indices of some rows. Each mark is a row, a column and an index."""
    band = (~maze.walls[top : top + height]).view(np.uint8)
    if maze.trail is not None:
        band += band & maze.trail[top : top + height].view(np.uint8)
    rows, cols, indices = marks[(marks[:, 0] >= top) & (marks[:, 0] < top + height)].T
    band[rows - top, cols] = indices
    return band


def _scanlines(band: NDArray[np.uint8], bits: int, scale: int) -> NDArray[np.uint8]:
    """Packed rows, each after its filter byte of 0."""
    band = band.repeat(scale, axis=1) if scale > 1 else band
    if bits == 1:
        packed = np.packbits(band, axis=1)
    else:
        # Read the pixels of one output byte as one little-endian word. One multiplication moves each to its place
        # in the word's top byte.
        each = 8 // bits
        words = np.pad(band, ((0, 0), (0, -band.shape[1] % each))).view(f"<u{each}")
        words *= sum(1 << (8 + bits) * place for place in range(each))
        packed = words >> 8 * (each - 1)
    lines = np.zeros((len(band), packed.shape[1] + 1), np.uint8)
    lines[:, 1:] = packed
    return lines.repeat(scale, axis=0) if scale > 1 else lines
