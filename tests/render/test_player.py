"""The pages, in a real browser."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import mazekit
from mazes import SAMPLES, typed

NAME = "<img src=x onerror=alert(1)>.txt"
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path and not os.environ.get("CI"):
        pytest.skip("no Chromium on PATH, so the HTML player is not tested")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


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
    assert page.evaluate("[...pen.getImageData(5, 5, 1, 1).data]") == [240, 182, 84, 255]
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
