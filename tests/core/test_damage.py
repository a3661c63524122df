"""Any input gives a maze or our own error. FUZZ=20000 makes this a long run on new inputs."""

import io
import os
import random
import zlib
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import mazekit
from mazekit.testing import damaged
from mazekit_picture.files import pngbands
from mazes import SAMPLES

ROUNDS = int(os.environ.get("FUZZ", 0))
FILES = sorted(path for path in SAMPLES.rglob("*") if path.is_file())
READERS = [None, *mazekit.Registry(installed=False).readers]


def survives(data, format=None, **options):
    plugins = mazekit.plugin.registry.or_installed(None)
    try:
        mazekit.solve(mazekit.read(data, format, max_size=3000, **options))
    except mazekit.MazeError as error:
        assert not isinstance(error, mazekit.PluginError), f"{error}, on {data[:2000]!r}"
    assert not plugins.faults, f"{plugins.faults}, on {data[:2000]!r}"


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_damaged_samples(path):
    slow = path.suffix in (".jpg", ".heic", ".svg", ".pdf")
    rng = random.Random(None if ROUNDS else 0)
    for data in islice(damaged(path.read_bytes(), rng.randrange(10**9)), (ROUNDS or 100) // (50 if slow else 1)):
        survives(data, rng.choice(READERS) if rng.random() < 0.3 else None)


@pytest.mark.parametrize("name", ["pixels.png", "blocks.png"])
def test_damage_behind_good_checksums(name):
    chunks = {kind: b"".join(parts) for kind, parts in pngbands.chunks((SAMPLES / name).read_bytes()).items()}
    chunks[b"IDAT"], rng = zlib.decompress(chunks[b"IDAT"]), random.Random(None if ROUNDS else 0)
    for _ in range(ROUNDS or 60):
        spoilt = {**chunks, (kind := rng.choice(list(chunks))): next(damaged(chunks[kind], rng.randrange(10**9)))}
        spoilt[b"IDAT"] = zlib.compress(spoilt[b"IDAT"])
        parts = (
            len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4) for kind, data in spoilt.items()
        )
        survives(b"\x89PNG\r\n\x1a\n" + b"".join(parts))


ALPHABETS = (
    "#.SG* \n",
    "x-*$E 12\n",
    "* !\n",
    "+-| oS\n",
    "0123, \n",
    "_| \n",
    "┌─┐│╴├ \n",
    '[]01,{}"maze:',
    "0139CDF,\nES",
)


@given(st.sampled_from(ALPHABETS).flatmap(lambda symbols: st.text(symbols, max_size=60)), st.sampled_from(READERS))
def test_noise_in_each_alphabet(text, format):
    survives(text.encode(), format)
    survives(text.encode())
    survives(text.encode(), legend="wall=0,floor=1")


@given(st.binary(max_size=300), st.sampled_from(READERS))
def test_any_bytes(data, format):
    survives(data, format)


@given(
    st.integers(1, 200),
    st.integers(1, 200),
    st.integers(1, 30),
    st.integers(0, 10**6),
    st.sampled_from(["1", "L", "RGB"]),
)
def test_any_pixels(height, width, block, seed, mode):
    noise = np.random.default_rng(seed).choice(
        np.uint8([0, 255, 255, 120]), (height // block + 1, width // block + 1, 3)
    )
    file = io.BytesIO()
    Image.fromarray(noise).convert(mode).resize((width, height), seed % 2 * 2).save(file, "PNG")
    survives(file.getvalue())
