"""One seed, one sign as the reader would crop it, with its meaning."""

import math
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from mazekit_picture.arrays import Grid, Points
from mazekit_picture.ends.signs import Meaning
from mazekit_picture.see.gist import close_up
from mazekit_picture.training import camera, materials, sprites
from mazekit_picture.training.canvas import Canvas
from mazekit_picture.training.dice import Dice
from mazekit_picture.training.materials import Colour
from mazekit_picture.training.scenes import Scene, scene

_SIDE = 112
_MIDDLE = np.full(2, _SIDE / 2)


class CloseUp(NamedTuple):
    pixels: Grid
    meaning: Meaning
    heading: float  # of an arrow


def sign(seed: int) -> CloseUp:
    dice = Dice(seed)
    if dice.chance(0.04):
        return CloseUp(_stray(dice), Meaning.NOTHING, 0)
    ground = dice.choice([materials.light] * 4 + [materials.dark, materials.any_colour])(dice)
    ink, heading = materials.ink_on(dice, ground), dice.choice([dice.randrange(4) * math.pi / 2, dice.uniform(0, 7)])
    canvas = Canvas(np.full((_SIDE, _SIDE, 3), ground, np.uint8))
    if dice.chance(0.03):  # a route's tip, or a corner of the walls
        size = np.array([dice.scale(14, 60)] * 2)
        for _ in range(dice.randint(1, 3)):
            _stroke(canvas, dice, ink, dice.uniform(0.04, 0.3) * size[0])
        return CloseUp(_cropped(_seen(canvas, dice, size, 12), dice, size), Meaning.NOTHING, 0)
    tile = materials.unlike(dice, ground) if dice.chance(0.15) else None
    colour = ink if dice.chance(0.6) else materials.unlike(dice, ground)
    sprite = _sprite(dice, materials.ink_on(dice, tile) if tile else colour, heading)
    legible = _least_size(sprite)
    if sprite.truth == "word" and not tile and dice.chance(0.15):
        sprite, legible = _with_mark(dice, sprite), min(1.25 * legible, 80)
    pixels = sprites.fitted(sprite.pixels, dice.scale(legible, 80))
    if dice.chance(0.2) and max(pixels.shape) > 1.5 * legible:
        pixels = _grainy(dice, pixels)
    if dice.chance(0.15):
        _rule(canvas, dice, ground)
    size = whole = np.array(pixels.shape[1::-1])
    if tile:
        whole = np.full(2, min(size.max() * dice.uniform(1.05, 1.4 if sprite.truth == "word" else 2.4), 84))
        cv2.rectangle(canvas.pixels, (_MIDDLE - whole / 2).astype(int), (_MIDDLE + whole / 2).astype(int), tile, -1)
    _surround(canvas, dice, whole, ink)
    canvas.paste(pixels, _MIDDLE)
    if sprite.truth == "mark" and dice.chance(0.25):  # the route that begins there, over the sign or under it
        _stroke(canvas, dice, materials.vivid(dice), dice.uniform(0.04, 0.3) * size.min())
        is_plain = sprite.meaning == Meaning.NOTHING
        if dice.chance(0.3 if is_plain else 0.8):
            canvas.paste(pixels, _MIDDLE)
    box = whole if dice.chance(0.6) else size
    return CloseUp(_cropped(_seen(canvas, dice, size, legible), dice, box), sprite.meaning, heading)


def _least_size(sprite: sprites.Sprite) -> float:
    """An end's word is always legible, so that the network is not taught to guess at small print."""
    if sprite.truth != "word":
        return 12
    aspect = max(sprite.pixels.shape[:2]) / min(sprite.pixels.shape[:2])
    return float(np.clip(9 * aspect, 34, 70)) if sprite.meaning else float(np.clip(5 * aspect, 26, 70))


def _with_mark(dice: Dice, word: sprites.Sprite) -> sprites.Sprite:
    """A word over or under the dot or icon that it names, as the first network may outline them together."""
    width = word.pixels.shape[1]
    draw = dice.choice([sprites.dot, sprites.dot, sprites.any_icon])
    mark = draw(dice, width * dice.uniform(0.35, 0.95), materials.any_colour(dice)).pixels
    left = dice.randint(0, max(0, width - mark.shape[1]))
    mark = np.pad(mark, ((dice.randint(0, 3),) * 2, (left, width), (0, 0)))[:, :width]
    return word._replace(pixels=np.vstack(dice.sample([word.pixels, mark], 2)))


def _grainy(dice: Dice, pixels: Grid) -> Grid:
    """As chalk or a pencil skips over a rough ground."""
    grain = cv2.GaussianBlur(dice.arrays.normal(0, 1, pixels.shape[:2]), (0, 0), dice.uniform(0.5, 1.3))
    cover = pixels[..., 3] * (0.85 + dice.uniform(0.1, 0.35) * grain / grain.std()).clip(0.1, 1)
    return np.dstack([pixels[..., :3], cover.astype(np.uint8)])


def _rule(canvas: Canvas, dice: Dice, ground: Colour) -> None:
    """Lined or squared paper."""
    step, width, share = dice.randint(14, 60), dice.randint(1, 3), dice.uniform(0.1, 0.4)
    colour = np.multiply(ground, 1 - share) + np.multiply(materials.ink_on(dice, ground), share)
    for pixels in (canvas.pixels, canvas.pixels.swapaxes(0, 1))[: dice.randint(1, 2)]:
        pixels[(np.arange(_SIDE) + dice.randrange(step)) % step < width] = colour


def _stroke(canvas: Canvas, dice: Dice, colour: Colour, width: float) -> None:
    """From about the middle, out to one side."""
    start, way = _MIDDLE + dice.arrays.normal(0, 1, 2), np.eye(2)[dice.randrange(2)] * dice.choice([-1, 1])
    if dice.chance(0.15):
        way = way + dice.arrays.normal(0, 0.5, 2)
    ends = np.array([start, start + _SIDE * way], np.int32)
    cv2.polylines(canvas.pixels, [ends], False, colour, max(1, round(width)), cv2.LINE_AA)


def _surround(canvas: Canvas, dice: Dice, size: Points, ink: Colour) -> None:
    """With the walls and routes that pass by a sign of this size, and the signs beside it."""
    for _ in range(dice.randint(0, 3)):
        axis, line = dice.randrange(2), dice.choice([dice.randint(1, 5)] * 3 + [dice.randint(6, 30)])
        ends = np.array([[dice.choice([0, _SIDE / 2])] * 2, [_SIDE, _SIDE]])
        ends[:, axis] = _SIDE / 2 + dice.choice([-1, 1]) * (size[axis] * dice.uniform(0.42, 0.9) + line / 2)
        cv2.polylines(canvas.pixels, [ends.astype(np.int32)], False, dice.choice([ink, materials.vivid(dice)]), line)
    for _ in range(dice.choice([0, 0, 1, 2])):
        other = sprites.fitted(_sprite(dice, ink, dice.uniform(0, 7)).pixels, dice.scale(15, 80))
        way = np.eye(2)[dice.randrange(2)] * dice.choice([-1, 1])
        canvas.paste(other, _MIDDLE + way * ((size + other.shape[1::-1]) / 2 + dice.uniform(1, 10)))


def _seen(canvas: Canvas, dice: Dice, size: Points, legible: float) -> Grid:
    """A sign of this size is spoilt, but not so far that it would be smaller than is `legible`."""
    pixels = canvas.pixels
    if dice.chance(0.35):  # by hand, and leaning
        across, down = camera.swirls(dice, _SIDE, max(6, size.min() * dice.uniform(0.2, 0.7)))
        across += dice.gauss(0, 0.15) * (down - _SIDE / 2)
        pixels = cv2.remap(pixels, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return camera.degraded(camera.lit(pixels, dice) if dice.chance(0.2) else pixels, dice, size.max() / legible / 2)


def _cropped(pixels: Grid, dice: Dice, size: Points) -> Grid:
    """As loosely as the first network outlines a sign."""
    reaches = dice.arrays.uniform(0.75, dice.choice([1.35, 1.35, 1.7, 2]), (2, 2)) + 2 / size
    first, last = _MIDDLE + np.array([-size, size]) / 2 * reaches
    return close_up(pixels, (*first, *(last - first)))


@cache
def _scene(seed: int) -> Scene:
    return scene(seed)


def _stray(dice: Dice) -> Grid:
    """A piece of a maze that was mistaken for a sign."""
    pixels, truth, _ = _scene(dice.randrange(500))
    left, top, width, height = dice.randrange(150), dice.randrange(150), dice.randint(8, 40), dice.randint(8, 40)
    has_sign = truth[top : top + height, left : left + width, 3:].any()
    return _stray(dice) if has_sign else close_up(pixels, (left, top, width, height))


def _sprite(dice: Dice, colour: Colour, heading: float) -> sprites.Sprite:
    kind = dice.weighted({"word": 7.5, "letter": 3.6, "icon": 2.2, "dot": 1.8, "arrow": 2, "blank": 0.3})
    meaning = dice.choice([Meaning.START, Meaning.GOAL] * 2 + [Meaning.NOTHING] * 3)
    if kind == "word":
        named = dice.choice([Meaning.TRAVELLER, Meaning.PRIZE])
        return sprites.word(dice, named if dice.chance(0.12) else meaning, 24, colour)
    if kind == "letter":
        return sprites.letter(dice, meaning, 64, colour)
    if kind == "icon":
        return sprites.any_icon(dice, 80, colour)
    if kind == "arrow":
        return sprites.arrow(dice, heading, 80, colour)
    if kind == "dot":
        return sprites.dot(dice, 64, colour)
    scrap = np.where(materials.noise(dice, dice.scale(4, 40), dice.scale(4, 40), 64) > dice.randint(100, 250), 255, 0)
    if dice.chance(0.4):  # a fiducial tag
        scrap = (
            np.pad(dice.arrays.random((dice.randint(3, 6),) * 2) < 0.5, 1, constant_values=True)
            .repeat(8, 0)
            .repeat(8, 1)
            * 255
        )
    return sprites.Sprite(sprites.tinted(scrap.astype(np.uint8), colour), "mark", Meaning.NOTHING)
