"""Stage 1: a file to the RGB pixels that a viewer shows."""

import importlib
import io

import numpy as np
from PIL import Image, ImageOps

from mazekit import FormatError, Source
from mazekit_picture.files.original import Pixels, check_page
from mazekit_picture.files.signatures import kind_of

# Opened by class, not by Image.open: so no other decoder sees the file, and our size limit stands in for Pillow's.
_CLASSES = {"PNG": "Png", "JPEG": "Jpeg", "GIF": "Gif", "BMP": "Bmp", "TIFF": "Tiff", "WEBP": "WebP", "PPM": "Ppm"}
_LIGHT = 160  # a drawing on nothing that is all lighter than this is meant for a dark page


def decode(source: Source, page: int) -> Pixels:
    kind = kind_of(source.head)
    if kind in ("SVG", "PDF"):
        from mazekit_picture.files import vector

        return _flat((vector.render_svg if kind == "SVG" else vector.render_pdf)(source, page))
    image = _open(source, page)
    ImageOps.exif_transpose(image, in_place=True)
    return _flat(image)


def _open(source: Source, page: int) -> Image.Image:
    """The image with its header read and its size checked, but no pixel loaded."""
    kind = kind_of(source.head)
    image: Image.Image
    if kind == "HEIF":
        from pi_heif import HeifImageFile

        image = HeifImageFile(io.BytesIO(source.data))
    elif kind in _CLASSES:
        module = importlib.import_module(f"PIL.{_CLASSES[kind]}ImagePlugin")
        image = getattr(module, f"{_CLASSES[kind]}ImageFile")(io.BytesIO(source.data))
    else:
        raise FormatError("this is not a kind of picture that mazekit reads")
    source.check_size(image.height, image.width, "pixels")
    if page > 1:
        check_page(page, getattr(image, "n_frames", 1))
        image.seek(page - 1)
        source.check_size(image.height, image.width, "pixels")
    return image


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
