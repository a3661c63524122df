"""The page, as a person uses it."""

import shlex

import pytest
from PIL import Image
from playwright.sync_api import expect

import mazekit
from mazes import SAMPLES

expect.set_options(timeout=60_000)

CLOSED = mazekit.generate(6, 8, seed=4).with_squares(walls=[(0, 1), (12, 15)])
SCALE, FIRST, LAST = 30, (1, 1), (11, 15)
DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def visit(browser, serve):
    """Opens the page, and fails on any error, dialog or request to anywhere else."""
    trouble, contexts = [], []

    def open_page(*paths, **device):
        address = serve(*paths)
        contexts.append(browser.new_context(permissions=["clipboard-read", "clipboard-write"], **device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: trouble.append(dialog))
        page.on(
            "request", lambda request: request.url.startswith((address, "blob:", "data:")) or trouble.append(request)
        )
        page.goto(address)
        expect(page.locator("#bench" if paths else "#welcome")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not trouble


def drop(page, name, data):
    page.evaluate(DROP, [name, list(data)])


def on_screen(page, x, y):
    return page.evaluate(
        "([x, y]) => { const p = new DOMPoint(x, y).matrixTransform(sheet.getScreenCTM()); return [p.x, p.y] }", [x, y]
    )


def middle(page, square):
    return on_screen(page, (square[1] + 0.5) * SCALE, (square[0] + 0.5) * SCALE)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def says(page, text):
    expect(page.locator("#headline")).to_contain_text(text)
    expect(page.locator("#busy")).to_be_hidden()


def saved(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.suggested_filename, download.value.path().read_bytes()


def copied(page, button):
    page.evaluate("toast.textContent = ''")
    page.click(button)
    expect(page.locator("#toast")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_dropped_photo_is_solved_and_saved(visit):
    page, maze = visit(), mazekit.read(SAMPLES / "photo.jpg")
    drop(page, "<img src=x onerror=alert(1)>.jpg", (SAMPLES / "photo.jpg").read_bytes())
    says(page, f"Solved in {mazekit.solve(maze).steps} steps")
    expect(page.locator("#facts")).to_contain_text("from gaps")
    expect(page.locator("#files")).to_contain_text("<img src=x")
    name, data = saved(page, "#save-picture")
    assert (name.endswith("-solved.png"), data) == (True, mazekit.encode(mazekit.search(maze), "overlay"))
    page.click("#watch")
    expect(page.frame_locator("#player").locator("#status")).to_contain_text("Press Play")


def test_ends_are_placed_and_a_wall_mended_through_undo_and_a_reload(visit, cli, tmp_path):
    page, ended = visit(), CLOSED.with_ends(FIRST, [LAST])
    (tmp_path / "my maze.png").write_bytes(data := mazekit.encode(CLOSED, "png", scale=SCALE))
    drop(page, "my maze.png", data)
    says(page, "Where is the start?")
    page.mouse.click(*middle(page, FIRST))
    says(page, "Where is the goal?")
    page.mouse.click(*middle(page, LAST))
    says(page, long := f"Solved in {mazekit.solve(ended).steps} steps")

    sides = [square for square in mazekit.squares_of(CLOSED.walls) if len(CLOSED.neighbours(square)) == 2]
    wall = min(sides, key=lambda square: mazekit.solve(ended.with_squares(floors=[square])).steps)
    mended = ended.with_squares(floors=[wall])
    page.get_by_label("Walls", exact=True).check()
    page.mouse.click(*middle(page, wall))
    says(page, short := f"Solved in {mazekit.solve(mended).steps} steps")
    page.click("#undo")
    says(page, long)
    page.reload()
    says(page, long)
    page.click("#redo")
    says(page, short)

    page.select_option("#format", "assignment")
    back = mazekit.read(saved(page, "#save-other")[1])
    assert (back, mazekit.check(back).shortest) == (mended, True)
    page.click("summary")
    assert cli(*shlex.split(copied(page, "#copy-command"))[1:]).stdout == copied(page, "#copy-text")

    page.click("#swap")
    expect(page.locator("#command")).to_contain_text("--start 12,16 --goal 2,2")
    drag(page, middle(page, FIRST), middle(page, (5, 5)))
    expect(page.locator("#command")).to_contain_text("--goal 6,6")


def test_one_of_two_mazes_is_chosen_by_a_crop(visit, tmp_path):
    mazes = [mazekit.generate(7, 7, seed=seed) for seed in (1, 2)]
    image = Image.new("RGB", (900, 480), "white")
    for index, maze in enumerate(mazes):
        image.paste(
            Image.fromarray(mazekit.read_pixels(mazekit.encode(maze, "svg"))).resize((380, 380)), (30 + 460 * index, 50)
        )
    image.save(tmp_path / "two.png")
    page = visit("two.png")
    expect(page.locator("#advice")).to_contain_text("more than one maze")
    page.get_by_label("Start", exact=True).check()
    page.mouse.click(*on_screen(page, 100, 100))
    expect(page.locator("#undo")).to_be_enabled()
    page.get_by_label("Crop").check()
    drag(page, on_screen(page, 460, 10), on_screen(page, 890, 470))
    says(page, f"Solved in {mazekit.solve(mazes[1]).steps} steps")


def test_the_pages_of_a_pdf_on_a_phone(visit, cli):
    cli("generate", "4x4..9x9", "--count", 2, "-o", "book.pdf")
    page = visit("book.pdf", viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True)
    expect(page.locator("#facts")).to_contain_text("4 × 4 cells")
    page.tap("#next")
    expect(page.locator("#facts")).to_contain_text("9 × 9 cells")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_by_keyboard_alone(visit):
    page = visit()
    for key in "Tab", "Enter":
        page.keyboard.press(key)
    page.keyboard.type("#######\n#S....#\n#.###.#\n#....G#\n#######")
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    says(page, "Solved in 6 steps")
    page.keyboard.press("g")
    while page.evaluate("document.activeElement.id") != "stage":
        page.keyboard.press("Tab")
    for key in "ArrowUp", "ArrowUp", "Enter":
        page.keyboard.press(key)
    says(page, "Solved in 2 steps")
    page.keyboard.press("Control+z")
    says(page, "Solved in 6 steps")


def test_a_typed_maze_can_be_mended_and_one_end_is_not_put_on_the_other(visit):
    page = visit()
    page.click("#type")
    page.fill("#typed", "#S###\n#..#\n###G#")
    page.click("#solve-typed")
    says(page, "could not be read")
    page.reload()
    page.get_by_text("Edit the text").click()
    page.fill("#typed", page.input_value("#typed").replace("..", "..."))
    page.click("#solve-typed")
    says(page, "Solved in 4 steps")
    expect(page.locator("#files div")).to_have_count(1)
    drag(page, on_screen(page, 1, 0), on_screen(page, 3, 2))
    says(page, "Solved in 4 steps")
