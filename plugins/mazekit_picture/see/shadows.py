"""Repaints a photo by its hues. A shadow, a stud or a wall's side changes a colour's brightness, but hardly its hue."""

import cv2
import numpy as np

from mazekit_picture.arrays import Grid, square
from mazekit_picture.see.eye import Eye

_SIDE = 800  # of the view


def without_shadows(eye: Eye) -> Grid | None:
    """The whole picture with a pale floor and dark walls, if its middle has two plain hues, and shade on the floor."""
    pixels, _ = eye.view(eye.window, min(1, eye.zoom_for(_SIDE)))
    smooth = cv2.GaussianBlur(pixels, (0, 0), 1).astype(np.float32) + 12  # as the hue of black is only noise
    light = _mean(smooth)
    hues = smooth / light[..., None]
    if not (pair := _floor_and_wall(hues)):
        return None
    floor, wall = pair
    unlikeness = np.sqrt(_mean(np.square(hues - floor)) / np.square(wall - floor).mean())
    shares = ((unlikeness - 0.2) / 0.6).clip(0, 1)
    if not _is_shaded(_middle(light)[_middle(shares) == 0]):
        return None
    painted = cv2.blendLinear(70 * hues, cv2.merge([_written_floor(pixels)] * 3), shares, 1 - shares)
    picture, window = eye.picture.copy(), eye.hints.window
    picture[window] = cv2.resize(cv2.convertScaleAbs(painted), picture[window].shape[1::-1])
    return picture


def _mean(colours: Grid) -> Grid:
    return cv2.transform(colours, np.full((1, 3), 1 / 3))


def _middle(image: Grid) -> Grid:
    height, width = image.shape[:2]
    return image[height // 4 : -height // 4 : 3, width // 4 : -width // 4 : 3]


def _floor_and_wall(hues: Grid) -> list[Grid] | None:
    """The floor has more of the whole view, as it goes on round the walls."""
    middle = _middle(hues).reshape(-1, 3)
    along = middle @ np.linalg.eigh(np.cov(middle.T))[1][:, -1]
    levels = (255 * (along - along.min()) / (np.ptp(along) + 1e-6)).astype(np.uint8)
    is_high = levels > cv2.threshold(levels, 0, 1, cv2.THRESH_OTSU)[0]
    if not 0.05 < is_high.mean() < 0.95:
        return None
    pair = [np.median(middle[each], axis=0) for each in (is_high, ~is_high)]
    apart, scatter = np.linalg.norm(pair[0] - pair[1]), np.linalg.norm(middle[:, None] - pair, axis=2).min(axis=1)
    if apart < max(0.12, 6 * np.median(scatter)):
        return None
    return sorted(pair, key=lambda each: -(np.linalg.norm(hues[::4, ::4] - each, axis=2) < apart / 4).sum())


def _is_shaded(light: Grid) -> bool:
    """What is nearly black is ink and no shade. Then that is the wall, and the second hue is a drawn route."""
    if not len(light):
        return False
    dim, lit = np.percentile(light, [5, 70])
    return bool(0.2 * lit < dim < 0.8 * lit)


def _written_floor(pixels: Grid) -> Grid:
    """Pale grey, but for black letters and arrows, which are finer and darker than a shadow."""
    greys = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY).astype(np.float32) + 4
    paper = cv2.morphologyEx(cv2.GaussianBlur(greys, (0, 0), 1), cv2.MORPH_CLOSE, square(len(greys) / 60))
    return np.asarray(np.interp(greys / paper, (0.25, 0.5, 1.5), (40, 210, 250)), np.float32)
