"""Files and objects that a viewer shows as a maze."""

import base64
import gzip
import io
import re
import warnings

import numpy as np
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import mazekit

MAZE = mazekit.generate(5, 7, seed=3)
PNG = mazekit.encode(MAZE, "png", scale=12)
IMAGE = Image.open(io.BytesIO(PNG)).convert("RGB")
XMLNS = 'xmlns="http://www.w3.org/2000/svg"'


def saved(image, format, **settings):
    file = io.BytesIO()
    image.save(file, format, **settings)
    return file.getvalue()


def svg(attributes='viewBox="0 0 150 110"', unit=10):
    boxes = (
        f'<rect x="{c * unit}" y="{r * unit}" width="{unit}" height="{unit}"/>' for r, c in np.argwhere(MAZE.walls)
    )
    return f"<svg {XMLNS} {attributes}>{''.join(boxes)}</svg>"


def embedding(link):
    image = f'<image xmlns:xlink="http://www.w3.org/1999/xlink" width="180" height="132" xlink:href="{link}"/>'
    return f'<svg {XMLNS} width="180" height="132">{image}</svg>'.encode()


FILES = {
    "avif": saved(IMAGE, "AVIF", quality=95),
    "svgz": gzip.compress(svg().encode()),
    "utf-16": ('<?xml version="1.0" encoding="UTF-16"?>' + svg()).encode("utf-16"),
    "prefix": re.sub(r"(</?)", r"\1s:", svg()).replace("xmlns", "xmlns:s").encode(),
    "no size": svg("").encode(),
    "relative size": svg('width="100%" height="100%"').encode(),
    "large view": svg('viewBox="0 0 150000 110000"', 10_000).encode(),
    "embedded png": embedding("data:image/png;base64," + base64.encodebytes(PNG).decode()),
    "embedded bmp": embedding("data:;base64," + base64.b64encode(saved(IMAGE, "BMP")).decode()),
    "embedded svg": embedding("data:image/svg+xml;base64," + base64.b64encode(svg().encode()).decode()),
    "late pdf": b"HTTP/1.1 200 OK\r\nContent-Type: application/pdf\r\n\r\n" + saved(IMAGE, "PDF", quality=95),
}


@pytest.mark.parametrize("name", FILES)
def test_a_valid_file_is_read(name):
    assert np.array_equal(mazekit.read(FILES[name]).walls, MAZE.walls)


def test_an_svg_opens_no_other_file(tmp_path):
    (tmp_path / "a.png").write_bytes(PNG)
    outer = embedding(tmp_path / "a.png")
    for data in outer, embedding("data:image/svg+xml;base64," + base64.b64encode(outer).decode()):
        with pytest.raises(mazekit.NotAMazeError):
            mazekit.read(data)


@pytest.mark.parametrize("format", ["TIFF", "WEBP"])
@pytest.mark.parametrize("share", [0.7, 0.1])
def test_our_size_limit_stands_in_for_pillows(monkeypatch, format, share):
    data = saved(IMAGE, format, lossless=True)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", int(share * IMAGE.width * IMAGE.height))
    assert mazekit.read(data) == MAZE
    with pytest.raises(mazekit.LimitError):
        mazekit.read(data, max_size=100)


@pytest.mark.parametrize(("mode", "options"), [("1", {"compression": "group4"}), ("L", {"big_tiff": True}), ("P", {})])
def test_a_page_is_chosen_from_a_tiff_over_pillows_limit(monkeypatch, mode, options):
    page = Image.fromarray(~MAZE.walls).convert(mode)
    data = saved(Image.new(mode, page.size), "TIFF", save_all=True, append_images=[page], **options)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", MAZE.walls.size // 10)
    assert np.array_equal(mazekit.read(data, page=2).walls, MAZE.walls)


def test_an_animation_that_pillow_will_not_play_is_not_read_by_its_first_frame(monkeypatch):
    first, last = (Image.fromarray(~mazekit.generate(5, 7, seed=seed).walls).convert("P") for seed in (1, 2))
    data = saved(first, "GIF", save_all=True, append_images=[last], disposal=[1, 2])
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10)
    with pytest.raises(mazekit.FormatError):
        mazekit.read(data)


def test_a_locked_pdf_is_called_locked():
    page = Canvas(file := io.BytesIO(), encrypt="password")
    page.showPage()
    page.save()
    with pytest.raises(mazekit.FormatError, match="is locked"):
        mazekit.read(file.getvalue())


@pytest.mark.parametrize(
    "image",
    [IMAGE, IMAGE.convert("CMYK"), np.asarray(IMAGE), np.asarray(IMAGE) / 255, np.asarray(IMAGE.convert("RGBA"))],
    ids=["pil", "cmyk", "bytes", "floats", "rgba"],
)
def test_an_image_object_is_read(image):
    assert mazekit.read(image) == MAZE


def test_a_flat_array_is_an_image_only_if_it_cannot_be_a_grid():
    assert np.array_equal(mazekit.read(np.where(MAZE.walls, 0, 255)).walls, MAZE.walls)
    for grid in MAZE.walls, MAZE.walls.astype(float):
        with pytest.raises(mazekit.FormatError, match="give it to Maze"):
            mazekit.read(grid)


def test_the_library_warns_of_nothing(capfd):
    bad_exif = saved(IMAGE, "JPEG", quality=95, exif=b"Exif\0\0II*\0\x08\0\0\0\xff\xff")
    python_2 = mazekit.encode(MAZE, "npy").replace(b"(11, 15), }  ", b"(11L, 15L), }")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        filters = list(warnings.filters)
        assert mazekit.read(bad_exif) == mazekit.read(python_2) == MAZE
        assert warnings.filters == filters
    assert (b"11L" in python_2, caught, capfd.readouterr()) == (True, [], ("", ""))
