"""The ends' names, among the numbers in a board's squares."""

import numpy as np
import pytest
from PIL import Image

from mazekit_picture.arrays import divided, quads_of
from mazekit_picture.see.inscriptions import inscriptions
from sketches import write

SIDE = 70


def names(*texts):
    image = Image.new("RGB", (SIDE * len(texts), SIDE), "#f5e8a0")
    for index, text in enumerate(texts):
        for row, line in enumerate(lines := text.split()):
            write(image, (SIDE * (index + 0.5), SIDE * (row + 1) / (len(lines) + 1)), line, 17)
    quads = quads_of(divided(np.array([[0, 0], image.size]), (1, len(texts))))[0]
    return {sign.meaning.name: sign.centre[0] // SIDE for sign in inscriptions(np.asarray(image), quads)}


def test_an_s_and_a_g_are_found():
    assert names("4", "G", "12", "S", "7") == {"START": 3, "GOAL": 1}


@pytest.mark.parametrize("texts", [("4", "S", "7"), ("S", "G", "G")])
def test_but_only_as_one_pair(texts):
    assert names(*texts) == {}


def test_a_word_needs_no_partner_and_may_have_a_line_of_its_own():
    assert names("S14", "S15 GOAL") == {"GOAL": 1}


def test_a_great_many_squares_are_not_read():
    assert names("START", *"7" * 130) == {}
