"""Finds the printed words of a legend, for the second network to read."""

import cv2
import numpy as np

from mazekit import Mask
from mazekit_picture.arrays import Points

HEIGHTS = 5, 48  # of a letter, in pixels


def words_in(is_ink: Mask, fewest: int) -> Points:
    """The box of each run of small shapes that has so many unlike ones, as a row of dots or dashes has not."""
    _, pieces, boxes, _ = cv2.connectedComponentsWithStats(is_ink.view(np.uint8))
    width, height = boxes[:, 2:4].T
    is_letter = (height >= HEIGHTS[0]) & (height <= HEIGHTS[1]) & (width < 5 * height)
    is_letter[0] = False
    if not is_letter.any():
        return np.zeros((0, 4), int)
    reach = max(2, round(0.2 * np.median(height[is_letter])))
    letters = is_letter.take(np.asarray(pieces, np.int32))
    count, runs, words, _ = cv2.connectedComponentsWithStats(
        cv2.dilate(letters.view(np.uint8), np.ones((1, 2 * reach + 1), np.uint8))
    )
    owners = np.zeros(len(boxes), int)
    owners[pieces[letters]] = runs[letters]
    shapes = np.unique(np.column_stack([owners, boxes[:, 2:]])[is_letter], axis=0)
    words = words[:, :4] + np.array([1, 0, -2, 0]) * reach
    is_spelt = np.bincount(shapes[:, 0], minlength=count) >= fewest
    return np.asarray(words[is_spelt & (words[:, 2] > 1.8 * words[:, 3])])
