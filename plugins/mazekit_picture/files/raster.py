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
        return _large(source, page or 1)
    try:
        _seek(image, source, page)
        source.check_size(image.height, image.width, "pixels")
        ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError:
        if image.format != "TIFF":  # as OpenCV would give an animation's first frame
            raise
        return _large(source, page or 1)
    return image


def count_pages(source: Source) -> int:
    return len(_tiff_pages(source))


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


def _seek(image: Image.Image, source: Source, page: int | None) -> None:
    if page is None and image.format == "HEIF":  # whose other images are variants of the one that it opens at
        return
    frames = list(_tiff_pages(source) if image.format == "TIFF" else range(getattr(image, "n_frames", 1)))
    page = page or (1 if image.format == "TIFF" else len(frames))
    check_page(page, len(frames))
    image.seek(frames[page - 1])


def _tiff_pages(source: Source) -> dict[int, tuple[int, int]]:
    """The height and width of each frame that is no thumbnail. Only the tags are read, which Pillow does not limit."""
    from PIL.TiffImagePlugin import IMAGELENGTH, IMAGEWIDTH, ImageFileDirectory_v2

    file, is_big_tiff = io.BytesIO(source.data), source.data[2] == 43
    tags, frames = ImageFileDirectory_v2(file.read(16 if is_big_tiff else 8)), {}
    while tags.next and tags.next not in frames:
        offset = file.seek(tags.next)
        tags.load(file)
        frames[offset] = tags.get(_SUBFILE_TYPE, 0) & _THUMBNAIL, (tags.get(IMAGELENGTH, 0), tags.get(IMAGEWIDTH, 0))
    pages = {frame: size for frame, (is_thumbnail, size) in enumerate(frames.values()) if not is_thumbnail}
    return pages or {0: next(iter(frames.values()))[1]}


def _large(source: Source, page: int) -> Image.Image:
    """A TIFF or WebP that is over Pillow's own limit, by OpenCV. Our limit is checked before it is decoded."""
    import cv2

    frame = 0
    if kind_of(source.head) == "TIFF":
        check_page(page, len(pages := _tiff_pages(source)))
        frame, size = list(pages.items())[page - 1]
        source.check_size(*size, "pixels")
    elif source.data[12:16] == b"VP8X":  # any other WebP is at most 16384 pixels a side
        width, height = (int.from_bytes(source.data[at : at + 3], "little") + 1 for at in (24, 27))
        source.check_size(height, width, "pixels")
    _, frames = cv2.imdecodemulti(np.frombuffer(source.data, np.uint8), cv2.IMREAD_UNCHANGED, range=(frame, frame + 1))
    if not frames:
        raise FormatError("the picture is damaged or cut short")
    source.check_size(len(pixels := frames[0]), pixels.shape[1], "pixels")
    if pixels.ndim == 3:
        pixels = cv2.convertScaleAbs(pixels, alpha=1 / 257) if pixels.dtype == np.uint16 else pixels
        pixels = cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA if pixels.shape[2] == 4 else cv2.COLOR_BGR2RGB)
    return Image.fromarray(pixels)
