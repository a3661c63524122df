"""Runs the trained networks, through OpenCV."""

import threading
from functools import cache
from importlib import resources

import cv2
import numpy as np

from mazekit_picture.arrays import Grid

_NEIGHBOURHOOD = 8  # pixels over which contrast is evened out
_FLAT = 4.0  # grey levels of contrast that may be only noise
_running = threading.Lock()  # a network keeps its input and its buffers in itself


def features(pixels: Grid) -> Grid:
    """What a network is given: the colours, and their local contrast, which is alike in faint and bold drawings.

    Each 2 x 2 pixels become one place with 24 values.
    """
    values = pixels.astype(np.float32)
    detail = values - cv2.blur(values, (_NEIGHBOURHOOD + 1,) * 2)
    energy = cv2.blur(cv2.transform(detail * detail, np.full((1, 3), 1 / 3)), (4 * _NEIGHBOURHOOD + 1,) * 2)
    gain = 1 / (cv2.sqrt(np.maximum(energy, 0)) + _FLAT)
    both = cv2.merge([values / 128 - 1, detail * cv2.merge([gain] * 3)])
    return both.reshape(len(both) // 2, 2, -1, 12).swapaxes(1, 2).reshape(len(both) // 2, -1, 24)


@cache
def _loaded(name: str) -> cv2.dnn.Net:
    weights = resources.files(__package__).joinpath(f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))


def run(name: str, pixels: Grid) -> Grid:
    """A network's outputs, by channel, row and column."""
    given = np.ascontiguousarray(features(pixels).transpose(2, 0, 1))[None]
    with _running:
        network = _loaded(name)
        network.setInput(given)
        return np.array(network.forward()[0])
