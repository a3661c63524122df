"""What the second network reads in a close-up, and what the reader makes of it."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from mazekit_picture.ends.signs import Meaning
from mazekit_picture.see import gist
from mazekit_picture.see import signs as stage
from mazekit_picture.see.gist import Gist, read_aslant, read_sign
from mazekit_picture.see.signs import signs_in
from sketches import around, at, closed, lines, patch, photographed, seen, write

WIDE = 70


def meaning_of(image, box):
    left, top, right, bottom = box
    return read_sign(np.asarray(image), (left, top, right - left, bottom - top))[0].name


def lettered(text, size=20, ink="black", page="white"):
    image = Image.new("RGB", (200, 120), page)
    write(image, (100, 60), text, size, ink)
    return image, ImageDraw.Draw(image).textbbox((100, 60), text, ImageFont.load_default(size), anchor="mm")


@pytest.mark.parametrize("way", [(1, 0), (0, 1), (-1, 0), (0, -1)])
@pytest.mark.parametrize(("disc", "route"), [("green", "blue"), ("lime", "yellow"), ("green", "red")])
def test_a_disc_with_a_route_from_its_centre_is_no_letter(disc, route, way):
    pen = ImageDraw.Draw(image := Image.new("RGB", (60, 60), "white"))
    pen.circle((30, 30), 8, disc)
    pen.line([(30, 30), (30 + 30 * way[0], 30 + 30 * way[1])], route, 3)
    assert meaning_of(image, (21, 21, 39, 39)) == "NOTHING"


@pytest.mark.parametrize("text", ["Quit", "Edit", "Load", "Clear", "Depth", "Speed", "800", "$", "5"])
def test_a_windows_words_are_no_ends(text):
    assert meaning_of(*lettered(text)) == "NOTHING"


@pytest.mark.parametrize(("text", "meaning"), [("Start", "START"), ("EXIT", "GOAL"), ("G", "GOAL")])
def test_small_lettering_on_a_tile_is_read(text, meaning):
    pen = ImageDraw.Draw(image := Image.new("RGB", (100, 100), "white"))
    pen.rectangle([26, 26, 74, 74], "darkgreen")
    write(image, (50, 50), text, 17 if len(text) > 1 else 28, "white")
    assert meaning_of(image, (26, 26, 74, 74)) == meaning


@pytest.fixture
def told(monkeypatch):
    """The signs in a sight, if the network reads this meaning in each."""

    def run(sight, meaning=Meaning.NOTHING):
        monkeypatch.setattr(
            stage, "read_sign", lambda *_: Gist(meaning, np.ones(2) if meaning == Meaning.ARROW else None)
        )
        return signs_in(sight)

    return run


def spotted(colour="red", square=(5, 5), radius=7, chance=1, kind="mark", image=None):
    image = lines(closed(), margin=WIDE) if image is None else image
    x, y = at(*square, WIDE)
    ImageDraw.Draw(image).circle((x, y), radius, colour)
    chances = patch(image, np.s_[y - radius : y + radius + 1, x - radius : x + radius + 1], chance)
    return seen(image, margin=WIDE - 2, **{kind: chances})


@pytest.mark.parametrize(("scores", "meaning"), [([0, 3, 0, 0, 0, 0], "START"), ([2, 3, 0, 0, 0, 0], "NOTHING")])
def test_only_a_sure_meaning_counts(monkeypatch, scores, meaning):
    monkeypatch.setattr("mazekit_picture.see.network.run", lambda *_: np.array([*scores, 1.0, 0]) * 1.5)
    image, (left, top, right, bottom) = lettered("x")
    found, heading, _ = read_sign(np.asarray(image), (left, top, right - left, bottom - top))
    assert (found.name, heading) == (meaning, None)


@pytest.mark.parametrize("meaning", [Meaning.START, Meaning.GOAL, Meaning.ARROW])
def test_an_arrow_may_be_longer_than_any_word_for_an_end(monkeypatch, meaning):
    monkeypatch.setattr("mazekit_picture.see.network.run", lambda *_: 9 * np.eye(8)[meaning])
    short, long = (read_sign(np.asarray(lines()), (10, 10, width, 10))[0] for width in (70, 90))
    assert (short, long) == (meaning, meaning if meaning == Meaning.ARROW else Meaning.NOTHING)


def test_a_large_mark_is_an_icon_only_outside_the_maze(told):
    kinds = [told(spotted(square=square, radius=radius))[0].kind for square in [(-3, 5), (5, 5)] for radius in (7, 17)]
    assert kinds == ["mark", "icon", "mark", "mark"]


def test_a_mark_of_several_hues_is_an_icon_with_none(told):
    sight = spotted(radius=9)
    pixels, (x, y) = sight.pixels.copy(), at(5, 5, WIDE)
    pixels[y - 9 : y + 10, x : x + 10] = 0, 200, 255
    (found,) = told(seen(Image.fromarray(pixels), margin=WIDE - 2, mark=sight.signs[..., 0]))
    assert (found.kind, found.hue) == ("icon", None)


@pytest.mark.parametrize(("kind", "meaning"), [("mark", Meaning.PRIZE), ("word", Meaning.NOTHING)])
def test_in_a_photo_a_grey_sign_that_is_no_blot_need_not_be_so_sure(told, kind, meaning):
    assert told(photographed(spotted("grey", chance=0.7, kind=kind)), meaning)
    assert not told(photographed(spotted("grey", chance=0.7)))


def test_a_half_seen_letter_vouches_for_itself_unless_it_is_tiny(told):
    assert told(spotted(chance=0.4), Meaning.START)
    assert not told(spotted(chance=0.4, radius=2), Meaning.START)


@pytest.mark.parametrize(
    ("colour", "kind", "meaning", "is_kept"),
    [
        pytest.param("black", "mark", Meaning.NOTHING, False, id="a junction"),
        pytest.param("red", "mark", Meaning.NOTHING, True, id="in colour"),
        pytest.param("black", "word", Meaning.NOTHING, True, id="a word"),
        pytest.param("black", "mark", Meaning.START, True, id="a letter"),
    ],
)
def test_a_small_sign_on_a_wall(told, colour, kind, meaning, is_kept):
    sight = spotted(colour, (4, 4), radius=4, kind=kind)
    sight.wall[sight.sign > 0] = 0.6
    assert bool(told(sight, meaning)) == is_kept


def dotted(colour, count=12):
    image = lines(closed(), margin=WIDE)
    for index in range(count):
        ImageDraw.Draw(image).circle(at(9 + 2 * (index // 6), 1 + 2 * (index % 6), WIDE), 7, colour)
    return image


def test_a_mark_like_many_that_the_network_missed_is_none(told):
    pellets = spotted(image=dotted("red"))
    assert not told(pellets)
    assert told(pellets, Meaning.START)
    assert told(photographed(pellets))
    assert told(spotted(image=dotted("red", 5)))
    assert told(spotted(square=(-2, 5), image=dotted("red")))
    assert told(spotted("grey", image=dotted("grey")))


def test_spots_beside_the_maze_do_not_make_a_mark_one_of_many(told):
    image = lines(closed(), margin=WIDE)
    for col in range(-2, 22, 2):
        ImageDraw.Draw(image).circle(at(-3, col, WIDE), 7, "red")
    assert told(spotted(image=image))


def test_a_sign_in_the_walls_hue_has_a_colour_only_outside(told):
    def hue(square):
        image = lines(closed(), ["#000060"], margin=WIDE)
        return told(spotted("#0000ff", square, image=image))[0].hue

    assert (hue((5, 5)), hue((-3, 5))) == (None, pytest.approx(240))


def test_a_marked_square_is_a_sign_apart_from_any_haze_round_it(told):
    sight = seen(image := lines(closed()), mark=patch(image, around((5, 5), 20)))
    corners = np.add(at(5, 5), np.array([[[-1, -1], [1, -1], [1, 1], [-1, 1]]]) * 10)
    (found,) = signs_in(sight, corners)
    assert found.size.max() < 25


@pytest.mark.parametrize(
    ("width", "height", "turn", "meaning"),
    [(50, 12, 60, "GOAL"), (50, 12, 10, "NOTHING"), (20, 18, 60, "NOTHING"), (90, 6, 60, "NOTHING")],
    ids=["a word", "level", "square", "a line"],
)
def test_only_what_is_shaped_like_a_slanting_word_is_turned(monkeypatch, width, height, turn, meaning):
    monkeypatch.setattr(gist, "read_sign", lambda *_: Gist(Meaning.GOAL))
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    points = np.indices((width, height)).reshape(2, -1).T @ [[cos, sin], [-sin, cos]] + 50
    assert read_aslant(np.zeros((200, 200, 3), np.uint8), points).name == meaning


@pytest.mark.parametrize(("red", "grey", "is_plain"), [(15, 70, False), (40, 45, True), (15, 0, True), (2, 80, True)])
def test_a_grey_sign_with_a_touch_of_red_is_no_red_mark(red, grey, is_plain):
    pixels = np.repeat([(220, 0, 0), (120, 120, 120), (255, 255, 255)], [red, grey, 100 - red - grey], axis=0)
    assert stage._colour(pixels, np.zeros(3), np.full(3, 255.0))[2] == is_plain


def test_a_cartoon_that_was_taken_for_a_word_is_an_icon(monkeypatch):
    monkeypatch.setattr(stage, "read_sign", lambda *_: Gist(Meaning.TRAVELLER))
    image = lines(closed())
    assert [sign.kind for sign in signs_in(seen(image, word=patch(image, around((3, 5), 6))))] == ["icon"]


@pytest.mark.parametrize(("width", "liveliness"), [(20, 3), (50, 0)])
def test_a_word_is_no_livelier_than_another(monkeypatch, width, liveliness):
    monkeypatch.setattr("mazekit_picture.see.network.run", lambda *_: np.array([9.0, 0, 0, 0, 4, 1, 0, 0]))
    assert read_sign(np.asarray(lines()), (30, 30, width, 20)).liveliness == liveliness


@pytest.mark.parametrize(("length", "meaning"), [(50, Meaning.GOAL), (140, Meaning.NOTHING)])
def test_a_tilted_caption_is_too_long_for_a_word(told, length, meaning):
    image = lines(closed(), margin=WIDE)
    stroke = Image.new("L", image.size)
    ImageDraw.Draw(stroke).line([(60, 50), (60 + length, 50 - length / 4)], 1, 12)
    sight = seen(image, margin=WIDE - 2, word=np.asarray(stroke, np.float32))
    assert [sign.meaning for sign in told(sight, Meaning.GOAL)] == [meaning]


def test_a_speck_is_too_small_to_be_a_letter(monkeypatch):
    monkeypatch.setattr("mazekit_picture.see.network.run", lambda *_: 9 * np.eye(8)[Meaning.GOAL])
    speck, letter = (read_sign(np.asarray(lines()), (10, 10, 4, side)).meaning for side in (6, 8))
    assert (speck, letter) == (Meaning.NOTHING, Meaning.GOAL)


def test_a_long_word_must_be_surer_than_a_short_one(monkeypatch):
    monkeypatch.setattr("mazekit_picture.see.network.run", lambda *_: 5 * np.eye(8)[Meaning.GOAL])
    short, long = (read_sign(np.asarray(lines()), (10, 10, width, 10)).meaning for width in (30, 50))
    assert (short, long) == (Meaning.GOAL, Meaning.NOTHING)


@pytest.mark.parametrize(("kind", "meaning"), [("arrow", Meaning.ARROW), ("mark", Meaning.NOTHING)])
def test_in_the_routes_colour_both_networks_must_see_an_arrow(told, monkeypatch, kind, meaning):
    monkeypatch.setattr(stage, "_is_like_route", lambda *_: True)
    assert [sign.meaning for sign in told(spotted(kind=kind), Meaning.ARROW)] == [meaning]
