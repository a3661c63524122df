"""A PIL image or an image array, as a file that the reader takes."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from mazekit import FormatError

_PNG_MODES = "1", "L", "LA", "P", "RGB", "RGBA", "I;16"
_SYMBOLS = 9  # a flat array of whole numbers up to this may be a matrix


def as_file(image: object) -> bytes | None:
    if isinstance(image, np.ndarray):
        image = _from_array(image)
    if not isinstance(image, Image.Image):
        return None
    upright, file = ImageOps.exif_transpose(image), io.BytesIO()
    if not upright.width * upright.height:
        raise FormatError("the image is empty")
    if upright.mode in ("I", "F"):
        upright.save(file, "TIFF")
    else:
        (upright if upright.mode in _PNG_MODES else upright.convert("RGBA")).save(file, "PNG", compress_level=1)
    return file.getvalue()


def _from_array(values: NDArray[Any]) -> Image.Image:
    """Rows, columns and perhaps RGB or RGBA, from 0 to 1, 255 or 65535."""
    if (
        values.dtype.kind not in "biuf"
        or not values.size
        or values.ndim < 2
        or values.shape[2:] not in [(), (1,), (3,), (4,)]
    ):
        raise FormatError(f"an image array holds numbers by row, column and colour, not {values.dtype} {values.shape}")
    if (
        values.ndim == 2
        and values.max() <= _SYMBOLS
        and np.array_equal(values, values.round() if values.dtype.kind == "f" else values)
    ):
        raise FormatError(
            "this array may be a grid, where 1 is wall, or an image, where 1 is white; "
            "give it to Maze, or scale it from 0 to 255"
        )
    levels = np.nan_to_num(values[..., 0] if values.shape[2:] == (1,) else values)
    white = next((top for top in (1, 255, 65535) if levels.max() <= top), levels.max())
    if levels.dtype != np.uint8 or white != 255:
        levels = (levels.astype(np.float32).clip(0) * (255 / white)).round().astype(np.uint8)
    return Image.fromarray(levels)
