"""Pixels that look alike share one role. So the walls that the network saw teach the colours of those it half saw."""

from dataclasses import replace

import cv2
import numpy as np

from mazekit_picture.arrays import Grid
from mazekit_picture.see.palette import palette
from mazekit_picture.see.sight import DOUBT, Sight

_BINS = 32  # along each axis of the colours
_SHARES = 0.15, 0.45  # of a colour's pixels that were seen as wall, between which it goes from floor to wall


def relearnt(sight: Sight) -> Sight:
    """Wall is what has a wall's colour and was at least glimpsed, or was sure and has not plainly a floor's colour."""
    shares = _wall_shares(_binned(sight), sight)
    coloured = ((shares - _SHARES[0]) / (_SHARES[1] - _SHARES[0])).clip(0, 1)
    glimpsed, sure = 6 * cv2.GaussianBlur(sight.wall, (0, 0), 1), np.where(sight.wall > 0.8, sight.wall, 0)
    wall = np.maximum(np.minimum(coloured, glimpsed), np.minimum(sure, 4 * shares))
    wall = cv2.medianBlur(np.where(sight.sign + sight.route > DOUBT, np.minimum(wall, sight.wall), wall), 3)
    return replace(sight, wall=wall, palette=palette(sight.pixels, wall, sight.body))


def _binned(sight: Sight) -> Grid:
    """Each pixel's colour as one number, as if the floor were evenly lit."""
    pixels = cv2.GaussianBlur(sight.pixels, (0, 0), 0.7).astype(np.float32)
    is_floor, near = sight.body & (sight.wall + sight.sign < 0.1), (round(5 * sight.pitch) + 1,) * 2
    weights = is_floor.astype(np.float32) + np.float32(1e-4)
    light: Grid = cv2.blur(sum(cv2.split(pixels)) / 3 * weights, near) / cv2.blur(weights, near)
    to_tone_and_hues = np.array([[1 / 3, 1 / 3, 1 / 3, 0], [1, -1, 0, 1], [0.5, 0.5, -1, 1]])
    bins = cv2.transform(pixels / (light + 10)[..., None], to_tone_and_hues * _BINS / 2).clip(0, _BINS - 1)
    return np.asarray(bins.astype(np.int32) @ np.array([_BINS**2, _BINS, 1], np.int32))


def _wall_shares(colours: Grid, sight: Sight) -> Grid:
    """For each pixel, how much of the maze that has about its colour was seen as wall."""
    is_taught = sight.body & (sight.sign < DOUBT)
    counts = np.array([np.bincount(colours[is_taught], each, _BINS**3) for each in (sight.wall[is_taught], None)])
    counts = counts.reshape(2, _BINS, _BINS, _BINS)
    for axis in 1, 2, 3:
        counts = counts + 0.3 * (np.roll(counts, 1, axis) + np.roll(counts, -1, axis))
    return np.asarray((counts[0] / (counts[1] + 5)).astype(np.float32).take(colours))
