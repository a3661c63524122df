import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from PIL.PngImagePlugin import PngInfo

import mazekit
from mazes import SAMPLES, typed

MAZE = mazekit.generate(8, 10, seed=3)
PITCH, MARGIN = 24, 30


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def blocks(scale=1, maze=MAZE):
    return Image.fromarray(~maze.walls).resize((maze.cols * scale, maze.rows * scale)).convert("RGB")


def at(row, col):
    return MARGIN + col * PITCH // 2, MARGIN + row * PITCH // 2


def lines(walls=MAZE.walls, colours=("black",), mode="RGB", page="white"):
    image = Image.new(mode, at(len(walls) + 4, walls.shape[1] + 4), page)
    for row, col in np.argwhere(walls).tolist():
        if (row + col) % 2:
            ends = at(row - row % 2, col - col % 2), at(row + row % 2, col + col % 2)
            ImageDraw.Draw(image).line(ends, colours[col * len(colours) // walls.shape[1]], 3)
    return image


def closed():
    walls = MAZE.walls.copy()
    walls[0] = walls[-1] = True
    return walls


def read(image, **options):
    return mazekit.find_ends(mazekit.read(image if isinstance(image, bytes) else saved(image), **options))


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


def test_a_large_filtered_png_is_read_in_bands():
    maze = mazekit.generate(600, 600, seed=1)
    assert read(blocks(1, maze)) == maze


def test_the_pixels_outrank_our_own_note():
    note = PngInfo()
    note.add_text("mazekit:scale", "6")
    assert read(saved(blocks(4), pnginfo=note)) == MAZE


@pytest.mark.parametrize(("first", "second", "start"), [("red", "lime", 1), ("blue", "red", 0), ("blue", "orange", 0)])
def test_marks_give_the_ends(first, second, start):
    image, squares = lines(closed()), [(3, 5), (13, 9)]
    for square, colour in zip(squares, (first, second), strict=True):
        ImageDraw.Draw(image).circle(at(*square), 6, colour)
    assert read(image) == mazekit.Maze(closed(), squares[start], [squares[1 - start]])


def test_a_drawn_route_is_a_trail_whose_tips_are_the_ends():
    maze = mazekit.Maze(closed(), (1, 1), [(15, 19)])
    image = lines(maze.walls)
    ImageDraw.Draw(image).line([at(*square) for square in mazekit.solve(maze).corners], "red", 3)
    assert read(image) == maze
    assert mazekit.check(read(image)).shortest


def test_ends_in_pixels_and_ink_means_the_nearest_floor():
    maze = read(lines(closed()), start_px=at(3, 5), goal_px=f"{at(1, 0)[0] + 1},{at(1, 0)[1]}")
    assert (maze.start, maze.goals) == ((3, 5), ((1, 1),))
    with pytest.raises(mazekit.EndsError, match="outside the picture"):
        read(lines(), start_px="9000,1")
    with pytest.raises(mazekit.EndsError, match="--start-px"):
        read(lines(closed()))


def test_the_route_is_given_in_the_pictures_pixels():
    maze = read(lines())
    line = maze.picture.polyline(route := mazekit.solve(maze))
    assert np.abs(line - [at(*square) for square in route.corners]).max() < 1


def test_a_half_drawn_wall_is_refused_and_explained(tmp_path):
    image = lines()
    row, col = next(square for square in mazekit.squares_of(~MAZE.walls[4:]) if square[0] % 2 == 0)
    x, y = at(row + 4, col)
    ImageDraw.Draw(image).line([x - 12, y, x + 3, y], "black", 3)
    with pytest.raises(mazekit.FormatError, match=f"cannot tell wall from floor at pixel {x},{y}"):
        read(image, explain=tmp_path / "seen.png")
    assert (np.asarray(Image.open(tmp_path / "seen.png")) == (255, 0, 0)).all(axis=2).any()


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
        image = f'<image width="330" height="282" x:href="{link}"/>'
        spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
        return f'<svg {spaces} viewBox="0 0 330 282">{image}</svg>'.encode()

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
