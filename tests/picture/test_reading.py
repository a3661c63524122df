import base64

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from PIL.PngImagePlugin import PngInfo

import mazekit
from mazekit_picture.files import pngbands
from mazes import SAMPLES, typed
from sketches import MAZE, at, blocks, closed, lines, read, saved, tiles, write


@pytest.mark.parametrize("scale", [1, 7])
@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "I;16"])
def test_every_pixel_mode(mode, scale):
    deep = Image.fromarray(np.asarray(blocks(scale).convert("L")).astype(np.uint16) * 200 + 4000)
    assert read(deep if mode == "I;16" else blocks(scale).convert(mode)) == MAZE


@pytest.mark.parametrize("format", ["JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM", "PDF"])
def test_every_file_type(format):
    assert read(saved(lines(), format)) == MAZE


def test_a_plain_pbm_is_not_taken_for_a_matrix():
    maze = mazekit.read(f"P1\n{MAZE.cols} {MAZE.rows}\n".encode() + mazekit.encode(mazekit.Maze(MAZE.walls), "spaced"))
    assert (maze.format, mazekit.find_ends(maze)) == ("picture", MAZE)


def test_heic():
    assert mazekit.find_ends(mazekit.read(SAMPLES / "phone.heic")) == mazekit.generate(6, 6, seed=9)


@pytest.mark.parametrize("format", ["JPEG", "PNG"])
def test_exif_rotation(format):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert read(saved(lines().transpose(Image.Transpose.ROTATE_90), format, exif=exif)) == MAZE


@pytest.mark.parametrize(
    "image",
    [
        lines(colours=["black"], mode="RGBA", page=(0, 0, 0, 0)),
        lines(colours=["white"], mode="RGBA", page=(255, 255, 255, 0)),
        lines(colours=["black", "red", "green", "blue"]),
        ImageOps.invert(blocks()),
        ImageOps.invert(blocks(5)),
        ImageOps.colorize(blocks().convert("L"), "navy", "yellow"),
        ImageOps.expand(blocks(6), 12, "white"),
        blocks(6).resize((333, 270), Image.Resampling.BICUBIC),
        lines().rotate(7, Image.Resampling.BICUBIC, expand=True, fillcolor="white"),
    ],
)
def test_colours_margins_and_scales(image):
    assert read(image) == MAZE


@pytest.mark.parametrize(("wall", "floor", "seam"), [("black", "white", "lightblue"), ("#cccccc", "#202020", "black")])
def test_tiles_with_seams(wall, floor, seam):
    image = Image.new("RGB", (20 * MAZE.cols + 2, 20 * MAZE.rows + 2), seam)
    for (row, col), is_wall in np.ndenumerate(MAZE.walls):
        ImageDraw.Draw(image).rectangle(
            [20 * col + 2, 20 * row + 2, 20 * col + 19, 20 * row + 19], wall if is_wall else floor
        )
    assert read(image) == MAZE


def test_marks_on_the_lines_show_that_they_are_the_corridors():
    widths = [np.resize([24, 7], side) for side in MAZE.shape]
    image = Image.fromarray(closed().repeat(widths[0], axis=0).repeat(widths[1], axis=1)).convert("RGB")
    for (row, col), colour in ((0, 0), "lime"), ((7, 9), "red"):
        ImageDraw.Draw(image).circle((31 * col + 27, 31 * row + 27), 7, colour)
    assert read(image) == mazekit.Maze(closed(), (1, 1), [(15, 19)])


def test_a_hairline_route_among_blocks_is_no_row_of_goals():
    image = blocks(40)
    ImageDraw.Draw(image).line((mazekit.solve(MAZE).corners[:, ::-1] * 40 + 20).ravel().tolist(), "red", 1)
    assert read(image) == MAZE
    assert mazekit.check(read(image)).shortest


@pytest.mark.parametrize("scale", [1, 9])
@pytest.mark.parametrize(
    "picture",
    [
        "S....... ...#.... ...#.... ........ ......#G",
        "S#G ...",
        "G....... ..####.. ..#S.... ..####.. .......G",
        "#.######## #........# #........# #...#....# #...#....# #........# #........# ########.#",
    ],
)
def test_clean_pictures_may_have_rooms_and_no_outer_wall(picture, scale):
    colours = {"#": (0, 0, 0), ".": (255, 255, 255), "S": (0, 255, 0), "G": (255, 0, 0)}
    pixels = np.uint8([[colours[char] for char in row] for row in picture.split()])
    assert mazekit.read(saved(Image.fromarray(pixels.repeat(scale, 0).repeat(scale, 1)))) == typed(picture)


def test_a_pixel_a_square_is_never_cropped():
    assert mazekit.read(saved(ImageOps.expand(blocks(), 2, "white"))).shape == (MAZE.rows + 4, MAZE.cols + 4)


def test_a_large_filtered_png_is_read_in_bands(monkeypatch):
    maze, bands, heights = mazekit.generate(600, 600, seed=1), pngbands._bands, []
    monkeypatch.setattr(
        pngbands, "_bands", lambda *args: (heights.append(len(each[1])) or each for each in bands(*args))
    )
    monkeypatch.setattr("mazekit_picture.files.decode.decode", lambda *args: pytest.fail("it was decoded whole"))
    assert read(blocks(1, maze)) == maze
    assert (len(heights), sum(heights)) == (2, maze.rows)


def test_the_pixels_outrank_our_own_note():
    note = PngInfo()
    note.add_text("mazekit:scale", "6")
    assert read(saved(blocks(4), pnginfo=note)) == MAZE


def test_the_route_is_given_in_the_pictures_pixels():
    maze = read(lines())
    line = maze.picture.polyline(route := mazekit.solve(maze))
    assert np.abs(line - [at(*square) for square in route.corners]).max() < 1


def test_two_mazes_need_a_crop():
    one, other = lines(), lines(mazekit.generate(8, 10, seed=4).walls)
    sheet = Image.fromarray(np.hstack([other, one]))
    with pytest.raises(mazekit.FormatError, match=r"more than one maze.*--crop"):
        read(sheet)
    maze = read(sheet, crop=f"{one.width},0,{sheet.width},{sheet.height}")
    assert maze == MAZE
    assert np.abs(maze.picture.polyline(mazekit.solve(maze))[0] - at(0, 1) - (one.width, 0)).max() < 1


def test_cells_and_invert_override_a_guess():
    assert read(lines(), cells="8x10") == MAZE
    with pytest.raises(mazekit.MazeError):
        read(lines(), cells="7x7")
    assert np.array_equal(mazekit.read(saved(blocks()), invert=True).walls, ~MAZE.walls)


def test_a_page_of_a_pdf():
    key = mazekit.encode(MAZE, "pdf", route=mazekit.solve(MAZE))
    assert (read(key).trail, read(key, page=2), mazekit.check(read(key, page=2)).valid) == (None, MAZE, True)
    with pytest.raises(mazekit.FormatError, match="no page 3"):
        read(key, page=3)


def test_an_svg_reads_no_other_file(tmp_path):
    def svg(link):
        image = f'<image width="301" height="253" x:href="{link}"/>'
        spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
        return f'<svg {spaces} viewBox="0 0 301 253">{image}</svg>'.encode()

    lines().save(tmp_path / "other.png")
    assert read(svg("data:image/png;base64," + base64.b64encode(saved(lines())).decode())) == MAZE
    nested = base64.b64encode(svg(tmp_path / "other.png")).decode()
    for link in tmp_path / "other.png", (tmp_path / "other.png").as_uri(), f"data:image/svg+xml;base64,{nested}":
        with pytest.raises(mazekit.NotAMazeError):
            read(svg(link))


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_a_picture_that_is_cut_short_says_so(format):
    with pytest.raises(mazekit.FormatError, match="cut short"):
        read(saved(lines(), format)[:-300])


@pytest.mark.parametrize(("wall", "floor"), [("white", "black"), ("#2e6b1e", "#dcc898"), ("#d04040", "#40a060")])
def test_thin_walls_in_any_colours(wall, floor):
    assert read(saved(lines(colours=[wall], page=floor, width=2), "JPEG", quality=85)) == MAZE


def test_exact_light_lines_are_not_narrow_corridors():
    widths = [np.resize([2, 18], side) for side in MAZE.shape]
    assert read(ImageOps.expand(Image.fromarray(MAZE.walls.repeat(widths[0], 0).repeat(widths[1], 1)), 10)) == MAZE


def test_light_blocks_on_a_page_of_the_floors_colour():
    assert read(tiles(MAZE.walls, ["#440154", "#fde725"], margin=24, page="#440154")) == MAZE


@pytest.mark.parametrize("seed", range(3))
def test_three_by_three_cells(seed):
    maze = mazekit.generate(3, 3, seed=seed)
    assert read(lines(maze.walls, pitch=60, width=5, margin=8)) == maze


def test_three_by_three_cells_whose_inner_walls_all_run_one_way():
    maze = mazekit.read(b"#.#####\n#.....#\n#.#####\n#.....#\n###.###\n#.....#\n###.###\n")
    widths = np.resize([3, 18], 7)
    assert np.array_equal(read(Image.fromarray(~maze.walls.repeat(widths, 0).repeat(widths, 1))).walls, maze.walls)


@pytest.mark.parametrize(("cells", "pitch"), [(40, 4), (150, 6)])
def test_fine_cells(cells, pitch):
    maze = mazekit.generate(cells, cells, seed=2)
    assert read(lines(maze.walls, pitch=pitch, width=1, margin=11)) == maze


def test_an_outer_wall_that_falls_off_the_picture_is_still_there():
    image = lines(closed(), margin=0, width=1)
    assert np.array_equal(mazekit.read(saved(image.crop((0, 0, image.width - 1, image.height - 1)))).walls, closed())


def test_blocks_get_no_outer_wall_that_they_lack():
    inner = MAZE.walls[1:-1, 1:-1]
    assert np.array_equal(mazekit.read(saved(tiles(inner, ["white", "black"]), "JPEG")).walls, inner)


def test_a_title_bar_is_no_row_of_cells():
    image = ImageOps.expand(lines(closed(), ["white"], page="black", margin=1), (0, 24, 0, 0), "#f0f0f0")
    write(image, (60, 12), "pygame window", 12)
    assert np.array_equal(mazekit.read(saved(image)).walls, closed())


def test_numbers_and_tints_in_the_cells():
    image = lines()
    for row, col in np.ndindex(8, 10):
        x, y = at(2 * row + 1, 2 * col + 1)
        ImageDraw.Draw(image).rectangle([x - 10, y - 10, x + 10, y + 10], (255, 255 - 12 * row, 255 - 9 * col))
        write(image, (x, y), str(row * col), 11)
    assert read(image) == MAZE


@pytest.mark.parametrize(("colour", "width"), [("red", 3), ("lime", 2), ("grey", 9), ("#000080", 12)])
def test_a_drawn_route_is_no_wall(colour, width):
    image = lines()
    ImageDraw.Draw(image).line([at(*square) for square in mazekit.solve(MAZE).corners], colour, width)
    assert read(image) == MAZE


def test_a_route_nearly_as_dark_as_its_blocks():
    grid = np.where(mazekit.solve(MAZE).mask(MAZE.shape), 2, MAZE.walls)
    assert read(tiles(grid, ["white", "#07629a", "#0a7a66"])) == MAZE


@pytest.mark.parametrize("scale", [1, 13])
def test_given_ends_say_what_the_floor_of_a_room_map_is(scale):
    pixels = np.full((30, 40), 128, np.uint8)
    pixels[3:27, 3:37], pixels[4:26, 4:36], pixels[4:21, 20] = 0, 255, 0
    image = Image.fromarray(pixels).resize((40 * scale + scale // 2, 30 * scale), Image.Resampling.NEAREST)
    maze = read(image, start_px=(8 * scale, 8 * scale), goal_px=(30 * scale, 8 * scale))
    line = maze.picture.polyline(mazekit.solve(maze))
    assert 20.5 * scale < line[:, 1].max() < 26 * scale
