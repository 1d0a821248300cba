"""A worksheet opens on its work."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import WORKSHEETS

pytestmark = pytest.mark.slow
CHROMEBOOK = {"width": 1366, "height": 660}


def test_the_first_answer_is_on_the_first_screen(visit):
    reader, too_low = visit(viewport=CHROMEBOOK), {}
    for name in WORKSHEETS:
        cell = reader.open(name).page.locator("[id^=cell-answer-]").first
        box = cell.locator(".cm-line").nth(1).bounding_box()
        if box["y"] + box["height"] > CHROMEBOOK["height"]:
            too_low[name] = box["y"]
    assert too_low == {}


def test_the_set_up_runs_unseen_and_can_be_shown(visit):
    reader = visit("exercises/first-scores", viewport=CHROMEBOOK)
    expect(reader.cell("setup")).to_be_hidden()
    wrong = "def score_of(scores, name):\n    return scores.get(name, 1)\n\n\ncheck(score_of)"
    assert reader.run("answer-score_of", wrong).startswith(
        "✗ score_of is not right yet. Look at line 2."
    )
    assert reader.output("answer-score_of").text_content().count("Look at line") == 1
    reading = "# Program: league_table\nprint(open('monday.txt').readline())"
    assert reader.run("answer-league_table", reading) == "Cy,4"
    reader.press("Show the set-up")
    expect(reader.editor("setup")).to_be_focused()
    expect(reader.page.locator(".live-more")).not_to_have_attribute("open", "")


def test_the_menu_works_by_keyboard(visit):
    page = visit("exercises/04-cutting").page
    page.get_by_role("button", name="Save all my work").focus()
    for key in ["Tab", "Enter", "Tab"]:
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Restart Python")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Restart Python")).to_be_hidden()
    expect(page.get_by_text("More", exact=True)).to_be_focused()
