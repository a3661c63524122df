"""A plot's legend may lie over its maze. It hides squares, and its words and marks are no ends."""

import cv2
import numpy as np

from mazekit_picture.arrays import Grid, Points, fits_a_screen, square
from mazekit_picture.see.lettering import words_in

_MOST_LINES = 6  # more words than this are the cells' own labels


def legend_in(picture: Grid, box: tuple[int, ...]) -> Points | None:
    """Two opposite corners round a few lines of text that begin one under another, with the symbols before them."""
    left, top, right, bottom = np.clip(box, 0, None)
    part = picture[top:bottom, left:right]
    if not (part.size and fits_a_screen(part)):
        return None
    is_ink = cv2.morphologyEx(cv2.cvtColor(part, cv2.COLOR_RGB2GRAY), cv2.MORPH_BLACKHAT, square(5)) > 90
    words = words_in(is_ink, 3)
    if not 1 < len(words) <= 2 * _MOST_LINES:
        return None
    x, y, width, height = words.T
    line = np.maximum(height, height[:, None])
    is_next = (np.abs(x - x[:, None]) <= 2) & (np.abs(np.abs(y - y[:, None]) / line - 1.9) < 0.8)
    if not (is_listed := is_next.any(axis=1)).any():
        return None
    size = height[is_listed].max()
    first = x[is_listed].min() - 4 * size, y[is_listed].min() - size / 2
    last = (x + width)[is_listed].max() + size / 2, (y + height)[is_listed].max() + size / 2
    return np.asarray(np.add([first, last], [left, top]))
