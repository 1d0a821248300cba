"""Real keys, going back up a page, searching, and a phone."""

import string

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

CELL = "card-as-list"
PRINTABLE = string.ascii_letters + string.digits + string.punctuation + " "
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}


def test_every_printable_key_reaches_input_a_widget_and_the_cell_and_is_saved(visit):
    reader = visit("book/01-deck")
    reader.type(CELL, "6000/6")
    assert reader.run(CELL) == "1000.0"

    reader.start(CELL, "print(input('Say: '))")
    expect(reader.page.get_by_label("Say:")).to_be_focused()
    reader.page.keyboard.type(f"{PRINTABLE}.\n")
    expect(reader.output(CELL)).to_have_text(f"Say: {PRINTABLE}. {PRINTABLE}.")

    reader.run(CELL, "import ipywidgets\nipywidgets.Text(description='Box')")
    reader.page.get_by_label("Box").press_sequentially(PRINTABLE)
    expect(reader.page.get_by_label("Box")).to_have_value(PRINTABLE)

    reader.type(CELL, PRINTABLE)
    for key in ("ArrowLeft", "ArrowRight", "Escape"):
        reader.page.keyboard.press(key)
    expect(reader.editor(CELL)).to_be_focused()
    reader.page.reload()
    assert reader.source(CELL) == PRINTABLE


def test_going_back_up_keeps_the_readers_own_variables(visit):
    reader = visit("book/07-war")
    stored = reader.results()
    reader.run("endless", "mine = [1]\nlist = 'my own list'")
    for cell in [
        "several-games",
        "rest-of-game",
        "try-replenish",
        "rest-of-game",
        "a-tie",
        "a-tie",
    ]:
        reader.run(cell)
        assert reader.results()[cell] == stored[cell], cell
    assert reader.run("endless", "mine, list") == "([1], 'my own list')"


def test_search_is_in_reach_and_its_icon_clear_of_the_text(visit):
    page = visit("book/teachers/gin-rummy", viewport={"width": 1280, "height": 600}).page
    page.locator(".bd-sidebar-primary").evaluate("bar => bar.scrollTo(0, bar.scrollHeight)")
    search = page.locator(".bd-sidebar-primary .search-button-field")
    expect(search).to_be_in_viewport(ratio=1)
    search.click()
    for _ in ("the box that opens", "the page of results"):
        form = page.locator("form.bd-search:visible")
        icon, box = form.locator("i").bounding_box(), form.locator("input")
        padding = box.evaluate("box => parseFloat(getComputedStyle(box).paddingLeft)")
        assert icon["x"] + icon["width"] < box.bounding_box()["x"] + padding
        box.clear()
        box.press_sequentially("zip\n")
        expect(page.locator("#search-results")).to_contain_text("Dealing")


def test_search_marks_prose_and_leaves_pictures_and_editors_alone(visit):
    reader = visit()
    reader.page.goto(f"{reader.address}/book/05-dealing.html?highlight=dealer+diamonds+color")
    expect(reader.page.locator("p .highlighted").first).to_be_visible()
    assert reader.page.locator("div.cell .highlighted").count() == 0


def test_on_a_phone_buttons_fit_a_finger_and_nothing_floats_over_a_game(visit):
    page = visit("book/08-war-table", **PHONE).page
    heights = page.locator(".live-button:visible").evaluate_all(
        "all => all.map(b => b.offsetHeight)"
    )
    assert min(heights) >= 44
    page.locator("#cell-war-table").scroll_into_view_if_needed()
    page.wait_for_timeout(300)
    page.mouse.wheel(0, -200)
    page.wait_for_timeout(300)
    expect(page.get_by_text("Back to top")).to_be_hidden()
