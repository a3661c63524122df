"""Files of pixels, opened as a viewer would show them."""

import importlib
import io

import numpy as np
from PIL import Image, ImageOps

from mazekit import FormatError, Source
from mazekit_picture.files.faults import check_page
from mazekit_picture.files.signatures import kind_of

# Opened by class, not by Image.open: so no other decoder sees the file, and our size limit stands in for Pillow's.
_CLASSES = {name.upper(): name for name in ("Png", "Jpeg", "Gif", "Bmp", "Tiff", "WebP", "Ppm", "Avif")}
_SUBFILE_TYPE, _THUMBNAIL = 254, 1  # a TIFF tag, and its bit for a smaller copy of another frame


def load(source: Source, page: int | None = None) -> Image.Image:
    """With no page, a document's first, or an animation's last frame."""
    try:
        image = _open(source)
    except Image.DecompressionBombError:
        return _large_webp(source)
    _seek(image, page)
    source.check_size(image.height, image.width, "pixels")
    if image.format == "TIFF":  # whose loader would apply Pillow's limit, unless it is given its memory
        image.im = Image.new(image.mode, image._tile_size, None).im  # type: ignore[attr-defined]
    ImageOps.exif_transpose(image, in_place=True)
    return image


def count_pages(source: Source) -> int:
    return len(_tiff_pages(_open(source)))


def _open(source: Source) -> Image.Image:
    """The image with its header read and its size checked, but no pixel loaded."""
    kind = kind_of(source.head)
    image: Image.Image
    if kind == "HEIF":
        from pillow_heif import HeifImageFile

        image = HeifImageFile(io.BytesIO(source.data))  # type: ignore[no-untyped-call]
    elif kind in _CLASSES:
        module = importlib.import_module(f"PIL.{_CLASSES[kind]}ImagePlugin")
        image = getattr(module, f"{_CLASSES[kind]}ImageFile")(io.BytesIO(source.data))
    else:
        raise FormatError("this is not a kind of picture that mazekit reads")
    source.check_size(image.height, image.width, "pixels")
    return image


def _seek(image: Image.Image, page: int | None) -> None:
    if page is None and image.format == "HEIF":  # whose other images are variants of the one that it opens at
        return
    frames = _tiff_pages(image) if image.format == "TIFF" else range(getattr(image, "n_frames", 1))
    page = page or (1 if image.format == "TIFF" else len(frames))
    check_page(page, len(frames))
    image.seek(frames[page - 1])


def _tiff_pages(image: Image.Image) -> list[int]:
    pages = []
    for frame in range(getattr(image, "n_frames", 1)):
        image.seek(frame)
        if not image.getexif().get(_SUBFILE_TYPE, 0) & _THUMBNAIL:
            pages.append(frame)
    return pages or [0]


def _large_webp(source: Source) -> Image.Image:
    """Pillow will not open one over its own limit. Only the extended form can be over 16384 pixels a side."""
    import cv2

    if source.data[12:16] == b"VP8X":
        width, height = (int.from_bytes(source.data[at : at + 3], "little") + 1 for at in (24, 27))
        source.check_size(height, width, "pixels")
    pixels = cv2.imdecode(np.frombuffer(source.data, np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise FormatError("the picture is damaged or cut short")
    source.check_size(len(pixels), pixels.shape[1], "pixels")
    return Image.fromarray(cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA if pixels.shape[2] == 4 else cv2.COLOR_BGR2RGB))
