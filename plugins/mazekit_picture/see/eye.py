"""Finds the maze in a picture, and looks at it at the scale where the network sees best."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from mazekit_picture.arrays import Grid, Points, Window
from mazekit_picture.hints import Hints
from mazekit_picture.placement import Placement
from mazekit_picture.see import network
from mazekit_picture.see.palette import in_tones, palette
from mazekit_picture.see.sight import Box, Sight, outlined
from mazekit_picture.see.strokes import tidied

_STRIDE = 32  # the network halves a view five times
_GLANCES = 320, 180, 700  # sides of the looks at the whole picture: for most mazes, for coarse ones and for fine ones
_SIDE = 400  # of a maze in a close look, so far as its pitch stays within:
_PITCHES = 13, 36
_MOST_PIXELS = 1_200_000  # in one look, which takes about a second
_LAST_GLANCE, _LAST_APPROACH, _MOST_WORK = 1_080_000, 1_800_000, 2_580_000  # pixels of work, past which none is begun
_TILE, _OVERLAP = 768, 64  # a larger view is run in parts, which keeps memory low


@dataclass(frozen=True)
class Eye:
    picture: Grid
    hints: Hints
    _second_looks: dict[Sight, Sight] = field(default_factory=dict)
    _work: list[float] = field(default_factory=list)  # so far, as pixels that the network could have looked at

    @property
    def window(self) -> Box:
        return _within(self.hints.crop or (0, 0, *self.picture.shape[1::-1]), (0, 0, *self.picture.shape[1::-1]))

    def zoom_for(self, side: float) -> float:
        """At which the whole window has the area of a square with this side."""
        left, top, right, bottom = self.window
        return float(side / ((right - left) * (bottom - top)) ** 0.5)

    def sights(self) -> Iterator[Sight]:
        """A close look at what each glance finds, if that is new, while there is time. An empty one found nothing."""
        earlier: list[Sight] = []
        for side in _GLANCES:
            sight = self.look(self.window, self.zoom_for(side), bool(self.hints.invert))
            sight = sight if sight.is_empty else self._approached(sight)
            if not any(map(sight.repeats, earlier)):
                yield sight
            earlier.append(sight)
            if sum(self._work) > _LAST_GLANCE:
                return

    def _approached(self, sight: Sight) -> Sight:
        """A glance misjudges a very fine maze and may miss a part, so the close look is repeated until it agrees."""
        box, has_rival = self._box_round(sight), False
        for _ in range(3):
            has_rival |= sight.has_rival
            closer = self.look(box, self._best_zoom(sight, box), self._wants_negative(sight))
            if closer.is_empty:
                return closer
            if _is_misled(closer, sight):
                break
            sight = closer
            is_cut_off = _within(sight.box(2), box) != _within(sight.box(2), self.window)
            box = self.window if is_cut_off else self._box_round(sight)
            is_in_scale = 0.7 < self._best_zoom(sight, box) * min(sight.placement.step) < 1.4
            if is_in_scale and not is_cut_off and sight.negative == self._wants_negative(sight):
                break
            if sum(self._work) > _LAST_APPROACH:  # out of time, with nothing that can be trusted
                return replace(sight, body=np.zeros_like(sight.body))
        return tidied(replace(sight, has_rival=has_rival or sight.has_rival))

    def _wants_negative(self, sight: Sight) -> bool:
        if self.hints.invert is not None:
            return self.hints.invert
        return sight.negative != (sight.upside_down > 0.5)

    def _box_round(self, sight: Sight) -> Box:
        """With room for the signs beside it."""
        return _within(sight.box(sight.margin), self.window)

    def _best_zoom(self, sight: Sight, box: Box) -> float:
        cells = np.prod(self.hints.cells) ** 0.5 if self.hints.cells else sight.cells
        return _zoom(sight.body.sum() ** 0.5 / cells * np.mean(sight.placement.step), cells, box)

    def again(self, sight: Sight) -> Sight:
        """The mean of this look and one at another scale, mirrored. Where they differ, the chances show doubt."""
        if not (sight.is_averaged or sight in self._second_looks) and self.has_time_for(sight):
            self._second_looks[sight] = replace(self._averaged(sight), is_averaged=True)
        return self._second_looks.get(sight, sight)

    def _averaged(self, sight: Sight) -> Sight:
        height, width = sight.wall.shape
        zoom = 1.35 if height * width < _MOST_PIXELS / 4 else 0.85
        other = self.look(sight.window, zoom / min(sight.placement.step), sight.negative, mirrored=True)
        wall, inside, route, signs = (
            (getattr(sight, name) + cv2.resize(getattr(other, name), (width, height))) / 2
            for name in ("wall", "inside", "route", "signs")
        )
        body, _ = outlined(wall, inside, np.full_like(wall, sight.pitch), self._wanted(sight.placement))
        colours = palette(sight.pixels, wall, body)
        merged = replace(sight, wall=wall, inside=inside, route=route, signs=signs, body=body, palette=colours)
        return sight if merged.is_empty else tidied(merged)

    def _wanted(self, placement: Placement) -> Points:
        return placement.to_view(np.array(self.hints.ends).reshape(-1, 2))

    def view(self, box: Box, zoom: float) -> tuple[Grid, Placement]:
        left, top, right, bottom = box
        width, height = (
            _STRIDE * int(np.clip(round(side * zoom / _STRIDE), 1, 500)) for side in (right - left, bottom - top)
        )
        placement = Placement((left, top), ((right - left) / width, (bottom - top) / height))
        return _resized(self.picture[top:bottom, left:right], width, height), placement

    def middle_of(self, sight: Sight) -> Sight:
        """A close look at a few cells."""
        left, top, right, bottom = whole = sight.box()
        x, y = (left + right) // 2, (top + bottom) // 2
        for _ in range(2):
            pitch = sight.pitch * sight.placement.step[0]
            box = _within(
                tuple(round(at) for at in (x - 9 * pitch, y - 9 * pitch, x + 9 * pitch, y + 9 * pitch)), whole
            )
            if (sight := self.look(box, 16 / pitch, self._wants_negative(sight))).is_empty:
                break
        return sight

    def over(self, first: Points, last: Points, pitch: float, negative: bool) -> Sight:
        """A look at a maze that is known to lie between these corners, and to have this pitch."""
        box = _within(tuple(round(at) for at in (*first, *last)), self.window)
        return self.look(box, _zoom(pitch, np.prod(last - first) ** 0.5 / pitch, box), negative)

    def reversed(self, sight: Sight) -> Sight:
        """The same view, with the other tone taken for wall."""
        return self.look(sight.window, 1 / np.mean(sight.placement.step), not sight.negative)

    def has_time_for(self, sight: Sight, looks: int = 1) -> bool:
        """To look at it again and read it. Work is counted, not timed, so that every machine gives one answer."""
        return sum(self._work) + 2 * looks * sight.wall.size < _MOST_WORK

    def count_reading(self, sight: Sight) -> None:
        self._work.append(25_000 + sight.wall.size / 4)

    def look(self, box: Box, zoom: float, negative: bool, mirrored: bool = False) -> Sight:
        pixels, placement = self.view(box, zoom)
        self._work.append(len(pixels) * pixels.shape[1])
        shown = 255 - in_tones(pixels) if negative else in_tones(pixels)
        maps = _maps(shown[:, ::-1])[:, ::-1] if mirrored else _maps(shown)
        wall, inside, route, mark, word, arrow, light, pitches = cv2.split(np.ascontiguousarray(maps))
        body, has_rival = outlined(wall, inside, pitches, self._wanted(placement))
        pitch, upside_down = (np.median(pitches[body][::5]), light[body].mean()) if body.any() else (1, 0)
        seen = wall, inside, route, cv2.merge([mark, word, arrow]), body, float(pitch), palette(pixels, wall, body)
        return Sight(self.picture, pixels, placement, self.window, *seen, float(upside_down), negative, has_rival)


def _is_misled(closer: Sight, earlier: Sight) -> bool:
    """Whether sand, grass or ruled lines round a photographed maze came into view, and were taken for more of it."""
    was_clear = earlier.pitch > _PITCHES[0] and earlier.negative == closer.negative and not earlier.is_hazy
    one, other = (each.body.sum() * np.prod(each.placement.step) for each in (closer, earlier))
    has_spread = (one > 1.05 * other or closer.is_hazy) and closer.likelihood < earlier.likelihood - 0.025
    return bool(was_clear and has_spread and not earlier.palette.is_drawing)


def _zoom(pitch: float, cells: float, box: Box) -> float:
    """At which the network best sees a maze of so many cells a side."""
    most = (_MOST_PIXELS / (box[2] - box[0]) / (box[3] - box[1])) ** 0.5
    return float(min(np.clip(_SIDE / cells, *_PITCHES) / pitch, most))


def _within(box: tuple[int, ...], bounds: tuple[int, ...]) -> Box:
    return max(box[0], bounds[0]), max(box[1], bounds[1]), min(box[2], bounds[2]), min(box[3], bounds[3])


def _resized(pixels: Grid, width: int, height: int) -> Grid:
    """OpenCV halves far faster than it shrinks by any other factor."""
    while min(len(pixels) / height, pixels.shape[1] / width) > 3:
        pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    shrinks = width < pixels.shape[1] and height < len(pixels)
    return cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR)


def _maps(pixels: Grid) -> Grid:
    """By pixel: the chances of wall, inside, route, mark, word, arrow and light walls, and then the pitch."""
    height, width = pixels.shape[:2]
    maps = np.empty((height, width, 8), np.float32)
    for rows, kept_rows in _parts(height):
        for cols, kept_cols in _parts(width):
            part = _unpacked(network.run("maps", pixels[rows, cols]))
            maps[rows, cols][kept_rows, kept_cols] = part[kept_rows, kept_cols]
    return maps


def _parts(side: int) -> list[Window]:
    """Overlapping spans, each with the part of it whose answer is kept."""
    step = _STRIDE * -(-side // _STRIDE // -(-side // _TILE))
    return [
        (slice(max(0, at - _OVERLAP), at + step + _OVERLAP), slice(min(at, _OVERLAP), None))
        for at in range(0, side, step)
    ]


def _unpacked(outputs: Grid) -> Grid:
    """The network answers for 2 x 2 pixels at once: wall and body for each of them, and the rest for all four."""
    _, rows, cols = outputs.shape
    chances = 1 / (1 + np.exp(-outputs[:13].clip(-20, 20)))
    fine = chances[:8].reshape(2, 2, 2, rows, cols).transpose(0, 3, 1, 4, 2).reshape(2, 2 * rows, 2 * cols)
    coarse = [cv2.resize(each, (2 * cols, 2 * rows)) for each in (*chances[8:], 16 * 2 ** outputs[13].clip(-4, 4))]
    return np.asarray(cv2.merge([*fine, *coarse]))
