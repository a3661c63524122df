"""The pages, in a real browser."""

import numpy as np
import pytest
from playwright.sync_api import expect

import mazekit
from mazes import SAMPLES, typed

NAME = "<img src=x onerror=alert(1)>.txt"


@pytest.fixture
def show(browser, tmp_path):
    """Opens a solution's page offline, on a phone's screen, and fails on any error, dialog or request."""
    page, trouble = browser.new_context(offline=True, viewport={"width": 360, "height": 700}).new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: trouble.append(dialog))
    page.on("request", lambda request: request.url.startswith("file:") or trouble.append(request))

    def open_page(solution, format="html"):
        mazekit.write(solution, tmp_path / "page.html", format=format)
        page.goto((tmp_path / "page.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        return page

    yield open_page
    assert not trouble


def test_the_stack_grows_and_unwinds(show):
    page = show(mazekit.search(typed(".## .## S.G"), "recursive", name=NAME))
    expect(page.locator("h1")).to_have_text(NAME)
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(page.locator("#stack li")).to_have_text(["explore(1, 1)", "explore(2, 1)", "explore(3, 1)"])
    page.click("#forward")
    expect(page.locator("#status")).to_contain_text("Dead end: return from 1, 1")
    assert page.evaluate("[...groundPen.getImageData(0, 0, 1, 1).data]") == [240, 182, 84, 255]
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#depth")).to_have_text("3")
    page.keyboard.press("End")
    expect(page.locator("#status")).to_contain_text("2 steps")


def test_it_plays_pauses_and_scrubs(show):
    page = show(mazekit.search(mazekit.generate(20, 20, seed=1)))
    expect(page.locator("#stack")).to_have_count(0)
    page.click("#play")
    expect(page.locator("#status")).to_contain_text("Step")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Play")
    page.locator("#scrub").fill("50")
    expect(page.locator("#status")).to_contain_text("Step 50 of")


def test_each_route_in_turn(show):
    page = show(mazekit.search(mazekit.read(SAMPLES / "lesson.txt"), "all"))
    for caption in "Route 1 of 2: 7 steps", "Route 2 of 2: 16 steps":
        page.click("#next")
        expect(page.locator("#status")).to_contain_text(caption)


def test_a_puzzle_has_no_controls(show):
    expect(show(typed("S.G")).locator("#play")).to_be_hidden()


def test_the_report_shows_a_name_as_text(show):
    page = show(mazekit.search(typed("S.G"), name=NAME), "report")
    expect(page.locator("figcaption b")).to_have_text(NAME)
    expect(page.locator("img")).to_have_count(1)


def test_every_route_of_none_says_so(show):
    expect(show(mazekit.search(typed("S#G"), "all")).locator("#status")).to_have_text("No route")


def test_the_canvas_has_its_own_floor_whatever_the_theme(show):
    page = show(mazekit.search(typed("S.G")))
    assert page.evaluate("[...pen.getImageData(1, 1, 1, 1).data]") == [255, 255, 255, 255]
    assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "light only"


def test_the_buttons_stay_put_and_space_presses_the_one_in_focus(show):
    page = show(mazekit.search(mazekit.generate(30, 30, seed=1), "recursive"))
    place = page.locator("#forward").bounding_box()
    page.locator("#scrub").fill("1000")
    page.focus("#forward")
    page.keyboard.press("Space")
    expect(page.locator("#status")).to_contain_text("Step 1,001 of")
    assert (page.locator("#forward").bounding_box(), page.inner_text("#play")) == (place, "Play")


def test_slow_is_slow_on_a_large_maze(show):
    page = show(mazekit.search(mazekit.generate(60, 60, seed=1)))
    page.select_option("#speed", "slow")
    page.evaluate("playing = true; tick(10_000); playing = false")
    expect(page.locator("#status")).to_contain_text("Step 20 of")


def test_a_deep_stack_scrolls_to_its_first_call(show):
    page = show(mazekit.search(mazekit.Maze(np.zeros((1, 500)), (0, 0), [(0, 499)]), "recursive"))
    page.keyboard.press("End")
    page.evaluate("calls.scrollTop = 1e6")
    expect(page.locator("#stack li").last).to_have_text("explore(1, 1)")


def test_only_a_solver_that_recurses_has_a_stack(show):
    expect(show(mazekit.search(typed("S..G"), "astar")).locator("#stack")).to_have_count(0)


def test_back_leaves_the_slider_where_the_search_is(show):
    page = show(mazekit.search(mazekit.generate(9, 9, seed=1)))
    page.locator("#scrub").fill("40")
    page.goto("about:blank")
    page.go_back()
    assert page.input_value("#scrub") == str(page.evaluate("position"))


def test_a_large_maze_can_be_zoomed_and_a_traced_one_lies_on_its_picture(show):
    page = show(mazekit.search(mazekit.read(SAMPLES / "round.png")))
    before = page.evaluate("scale()")
    page.click("#zoom-in")
    assert (page.evaluate("scale()") > 1.5 * before, page.evaluate("backdrop.naturalWidth") > 0) == (True, True)
