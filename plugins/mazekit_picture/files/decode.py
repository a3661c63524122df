"""Stage 1: a file to the RGB pixels that a viewer shows."""

import io

import numpy as np
from PIL import Image

from mazekit import Source
from mazekit_picture.arrays import Pixels
from mazekit_picture.files import raster, vector
from mazekit_picture.files.faults import decoding
from mazekit_picture.files.signatures import kind_of

_LIGHT = 160  # a drawing on nothing that is all lighter than this is meant for a dark page
_USUAL_DPI = 150


def decode(source: Source, page: int | None) -> Pixels:
    kind = kind_of(source.head)
    with decoding():
        if kind in ("SVG", "PDF"):
            return _flat((vector.render_svg if kind == "SVG" else vector.render_pdf)(source, page or 1))
        return _flat(raster.load(source, page))


def count_pages(source: Source) -> int:
    with decoding():
        return vector.count_pages(source) if kind_of(source.head) == "PDF" else raster.count_pages(source)


def as_pdf(source: Source) -> bytes:
    if kind_of(source.head) == "PDF":
        return source.data
    first, *rest = (Image.fromarray(decode(source, page + 1)) for page in range(count_pages(source)))
    with decoding():
        dpi, file = float(raster.load(source).info.get("dpi", [0])[0]), io.BytesIO()
    first.save(file, "PDF", save_all=True, append_images=rest, resolution=dpi if dpi > 1 else _USUAL_DPI, quality=92)
    return file.getvalue()


def _flat(image: Image.Image) -> Pixels:
    if image.mode.startswith(("I", "F")):  # Pillow would clip these to 255, not scale them
        values = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
        image = Image.fromarray((values * (255 / max(float(values.max()), 1e-6))).round().astype(np.uint8))
    if not image.has_transparency_data:
        return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    image = image.convert("RGBA")
    page = Image.new("RGB", image.size, _page_colour(np.asarray(image)))
    page.paste(image, mask=image)
    return np.asarray(page)


def _page_colour(rgba: Pixels) -> str:
    step = max(1, rgba.shape[0] * rgba.shape[1] // 1_000_000) | 1
    sample = rgba.reshape(-1, 4)[::step]
    drawn = sample[sample[:, 3] > 64, :3]
    greys = drawn[np.ptp(drawn, axis=1) < 64]
    return "black" if 2 * len(greys) > len(drawn) and (greys.min(axis=1) > _LIGHT).mean() > 0.98 else "white"
