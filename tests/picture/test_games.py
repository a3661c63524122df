"""Games whose walls are textured tiles, and whose ends are sprites."""

import io
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazekit
from mazekit_picture.games.level import level_in
from mazekit_picture.games.reading import read_game
from mazekit_picture.games.tiling import tiling_in
from mazekit_picture.hints import Hints
from sketches import MAZE, closed, lines, read, saved, tiles, write

SIDE, MARGIN = 32, 45
WALLS = closed(mazekit.generate(6, 8, seed=5))
PLAYER, PRIZE = (1, 1), (11, 15)


def bricks(colour="#a8502f", mortar="#d8cdb8"):
    tile = Image.new("RGB", (SIDE, SIDE), mortar)
    for row in range(4):
        for left in range(-8 * (row % 2), SIDE, 16):
            ImageDraw.Draw(tile).rectangle([left + 1, 8 * row + 1, left + 14, 8 * row + 6], colour)
    return tile


def speckled(colour=(110, 150, 80), seed=0):
    grain = np.random.default_rng(seed).integers(-14, 15, (8, 8, 1)).repeat(4, axis=0).repeat(4, axis=1)
    return Image.fromarray((grain + colour).astype(np.uint8))


def plain(colour):
    return Image.new("RGB", (SIDE, SIDE), colour)


def corner(square):
    return MARGIN + SIDE * square[1], MARGIN + SIDE * square[0]


def middle(square):
    return tuple(each + SIDE // 2 for each in corner(square))


def level(walls=WALLS, wall=None, floor=None, page="#202028"):
    image = Image.new("RGB", tuple(each + MARGIN for each in corner(walls.shape)), page)
    for square, is_wall in np.ndenumerate(walls):
        image.paste((wall or bricks()) if is_wall else (floor or speckled()), corner(square))
    return image


def person(image, square, coat="#2848c0", height=28):
    (x, y), pen = middle(square), ImageDraw.Draw(image)
    pen.rectangle([x - 8, y + 26 - height, x + 8, y + 13], coat)
    pen.ellipse([x - 7, y + 14 - height, x + 7, y + 28 - height], "#f0c8a0", "black")


def chest(image, square):
    (x, y), pen = middle(square), ImageDraw.Draw(image)
    pen.rectangle([x - 12, y - 8, x + 12, y + 10], "#5a3010", "gold", 3)


def coin(image, square):
    x, y = middle(square)
    ImageDraw.Draw(image).ellipse([x - 6, y - 6, x + 6, y + 6], "yellow", "orange")


def game(walls=WALLS, **looks):
    image = level(walls, **looks)
    person(image, PLAYER)
    chest(image, PRIZE)
    return image


def level_of(image):
    tiling = tiling_in(np.asarray(image))
    return tiling and level_in(tiling)


def assert_is_read(image, walls=WALLS, ends=(PLAYER, PRIZE)):
    assert np.array_equal(level_of(image).walls, walls)
    maze = read(image)
    assert np.array_equal(maze.walls, walls)
    assert {maze.start, *maze.goals} == set(ends)


@pytest.mark.parametrize(
    "looks",
    [
        {},
        {"floor": plain("#202028")},
        {"wall": speckled((30, 80, 30), seed=1), "floor": speckled((200, 180, 130))},
        {"wall": bricks("#d8d8e0", "#909098"), "floor": bricks("#504848", "#302828")},
    ],
    ids=["bricks on grass", "floor like the page", "hedges on sand", "light bricks on dark ones"],
)
def test_a_level_is_read_exactly(looks):
    assert_is_read(game(**looks))


@pytest.mark.parametrize("scale", [0.61, 1.37])
def test_a_resized_jpeg_is_the_same_level(scale):
    image = game()
    image = image.resize((round(scale * image.width), round(scale * image.height)), Image.Resampling.LANCZOS)
    assert_is_read(Image.open(io.BytesIO(saved(image, "JPEG", quality=85))))


def test_with_no_outer_wall_the_floor_is_what_the_sprites_stand_on():
    image = level(WALLS[1:-1, 1:-1])
    person(image, (0, 0))
    chest(image, (10, 14))
    assert_is_read(image, WALLS[1:-1, 1:-1], [(0, 0), (10, 14)])


def test_an_outer_wall_may_have_tiles_of_its_own():
    image = level(np.ones_like(WALLS), wall=bricks("#404880", "#101020"))
    image.paste(game().crop((*corner((1, 1)), *corner((12, 16)))), corner((1, 1)))
    assert_is_read(image)


def test_a_title_bar_in_the_walls_colour_is_no_wall():
    colour = 30, 80, 30
    image = game(wall=speckled(colour, seed=1), floor=speckled((200, 180, 130)))
    ImageDraw.Draw(image).rectangle([MARGIN, 0, image.width - MARGIN, MARGIN - 1], colour)
    assert_is_read(image)


def test_a_level_whose_side_walls_are_smooth_is_not_cut_short():
    wall = speckled((30, 80, 30), seed=1)
    image = game(wall=wall, floor=speckled((200, 180, 130)))
    for square in product(range(13), (0, 16)):
        image.paste(plain((30, 80, 30)), corner(square))
    assert level_of(image) is None


def test_coins_are_floor_and_no_ends():
    image = game()
    for square in (3, 5), (7, 9):
        coin(image, square)
    assert_is_read(image)


def test_a_tall_sprite_opens_no_wall_with_its_head():
    image = level()
    person(image, PLAYER, height=52)
    chest(image, PRIZE)
    assert_is_read(image)


def test_a_score_on_the_outer_wall_is_no_door():
    image = game()
    ImageDraw.Draw(image).rectangle([*corner((0.1, 3)), *corner((0.8, 6))], "black")
    write(image, middle((0, 4)), "Score 120", colour="white")
    assert_is_read(image)


def test_a_door_in_the_outer_wall_is_an_end():
    image, walls = level(), WALLS.copy()
    person(image, PLAYER)
    ImageDraw.Draw(image).rectangle([*corner((11.05, 16.1)), *corner((11.95, 16.9))], "#102848", "silver", 3)
    walls[11, 16] = False
    assert_is_read(image, walls, [PLAYER, (11, 16)])


def test_a_third_sprite_may_be_a_foe_so_the_ends_are_asked_for():
    image = game()
    person(image, (5, 7), coat="#c02020")
    with pytest.raises(mazekit.EndsError, match="3 sprites"):
        read(image)
    maze = read(image, start_px=middle(PRIZE), goal_px=middle(PLAYER))
    assert (maze.start, maze.goals) == (PRIZE, (PLAYER,))


def test_words_are_the_ends_among_any_sprites():
    image = game()
    for square, word in ((9, 13), "START"), ((3, 3), "EXIT"):
        ImageDraw.Draw(image).rectangle([*corner(square), *np.add(corner(square), SIDE - 1)], "white")
        write(image, middle(square), word, size=10)
    maze = read(image)
    assert (maze.start, maze.goals) == ((9, 13), ((3, 3),))


def test_a_third_kind_of_tile_is_in_doubt_until_it_is_settled():
    image, ponds = game(), ((3, 5), (7, 9))
    for square in ponds:
        image.paste(bricks("#3060d0", "#80b0f0"), corner(square))
    assert read(image).doubts == ponds
    maze = read(image, wall_px=[middle(ponds[0])], floor_px=[middle(ponds[1])])
    assert (maze.doubts, maze.walls[ponds[0]], maze.walls[ponds[1]]) == ((), True, False)


def test_a_lone_tile_of_another_kind_is_in_doubt_unless_it_is_an_end():
    image = game()
    image.paste(speckled((40, 60, 200), seed=2), corner((5, 7)))
    assert read(image, start_px=middle(PLAYER), goal_px=middle(PRIZE)).doubts == ((5, 7),)
    assert read(image, start_px=middle(PLAYER), goal_px=middle((5, 7))).doubts == ()


def test_bricks_in_another_colour_are_no_end():
    image = level()
    person(image, PLAYER)
    image.paste(bricks("#606070", "#f0f0f0"), corner((4, 4)))
    assert level_of(image) is None


def test_the_last_coin_is_no_end_beside_two_chests():
    image = game()
    chest(image, (3, 9))
    coin(image, (7, 5))
    with pytest.raises(mazekit.EndsError, match="4 sprites"):
        read(image)


def test_two_gaps_are_the_ends_among_many_sprites():
    walls = WALLS.copy()
    walls[0, 5] = walls[12, 9] = False
    image = game(walls)
    person(image, (5, 7), coat="#c02020")
    assert_is_read(image, walls, [(0, 5), (12, 9)])


def test_a_drawn_route_is_left_to_the_other_stages():
    image = game()
    route = mazekit.solve(mazekit.Maze(WALLS, PLAYER, (PRIZE,)))
    ImageDraw.Draw(image).line([middle(square) for square in route.squares.tolist()], "red", 6)
    assert level_of(image) is None


def test_a_maze_whose_cells_are_several_tiles_wide_is_left_to_the_other_stages():
    widths = [2 if index % 2 else 1 for index in range(17)]
    assert level_of(game(WALLS.repeat(widths[:13], axis=0).repeat(widths, axis=1))) is None


def test_walls_that_cut_the_sprites_off_are_no_level():
    walls = WALLS.copy()
    walls[:, 8] = True
    assert level_of(game(walls)) is None


@pytest.mark.parametrize("image", [lines(), tiles(MAZE.walls, ["white", "navy"])], ids=["lines", "flat blocks"])
def test_a_maze_with_no_texture_has_no_tiling(image):
    assert tiling_in(np.asarray(image)) is None


def test_with_one_sprite_a_given_end_on_a_wall_tile_shows_that_it_was_misread():
    ImageDraw.Draw(image := level()).circle(middle(PRIZE), 10, "gold")

    def game(start):
        return read_game(np.asarray(image), Hints(start_px=middle(start), goal_px=middle(PRIZE)), None)

    assert game(PLAYER).start == PLAYER
    assert game((0, 1)) is None
