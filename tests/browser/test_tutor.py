"""Predictions, and the editor's help."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import overflow, serious_faults

pytestmark = pytest.mark.slow

CELL = "card-as-list"


def test_a_guess_is_set_beside_the_result(visit):
    reader = visit("book/01-deck")
    page, result = reader.page, reader.output("range-too-short")
    explanation = page.get_by_text("No aces. A range stops")
    form = page.locator("#cell-range-too-short + .live-predict")
    form.get_by_role("button", name="Show the result").click()
    assert not result.is_visible() and not explanation.is_visible()
    page.emulate_media(media="print")
    assert result.is_visible() and explanation.is_visible()
    page.emulate_media(media="screen")

    form.get_by_label("Your guess").press_sequentially("<b>yes</b> 1/2\n")
    for _ in ("at once", "after a reload"):
        guess = page.locator(".live-guess")
        expect(guess).to_contain_text("<b>yes</b> 1/2")
        assert explanation.is_visible() and guess.bounding_box()["x"] < result.bounding_box()["x"]
        page.reload()
    page.set_viewport_size({"width": 375, "height": 700})
    assert overflow(page) == 0 and serious_faults(page) == []

    reader.press("Skip")
    expect(reader.output("cheat-with-tuple")).to_be_visible()
    reader.run("nested-loops")
    expect(page.locator(".live-predict")).to_have_count(0)


def test_a_name_is_offered_and_only_tab_takes_it(revisit):
    reader = revisit("book/01-deck")
    keys, offer = reader.page.keyboard, reader.page.get_by_role("option", name="make_deck")
    for key, text in [("Enter", "make_d\n"), ("Tab", "make_deck")]:
        reader.type(CELL, "make_d")
        expect(offer).to_be_visible()
        keys.press(key)
        assert reader.source(CELL) == text
    expect(reader.cell(CELL).locator(".cm-lineNumbers .cm-gutterElement").last).to_have_text("1")


def test_an_error_is_explained_and_its_line_is_marked(revisit):
    reader = revisit("book/01-deck")
    shown = reader.run(CELL, "import random\ndeck = random.shuffle([1])\ndeck[0]\nafter = 1")
    assert "TypeError: 'NoneType' object is not subscriptable" in shown
    expect(reader.cell(CELL).locator(".live-explanation")).to_contain_text("random.shuffle")
    expect(reader.cell(CELL).locator(".live-at-fault")).to_have_text("deck[0]")
    assert serious_faults(reader.page) == []
    reader.page.keyboard.press("Tab")
    reader.editor(CELL).press("x")
    expect(reader.cell(CELL).locator(".live-at-fault")).to_have_count(0)


def test_any_cell_can_be_stepped_through_even_an_endless_one(revisit):
    reader = revisit("book/01-deck")
    reader.paste(CELL, "hand = [(2, 'Clubs')]\nsame = hand\nwhile True: same.reverse()")
    reader.press("Step through", CELL)
    expect(reader.output(CELL).locator(".live-widget")).to_contain_text("same = hand")
    reader.wait(CELL)
    assert reader.run("unpack", "same is hand") == "True"


def test_a_failed_check_leads_to_its_steps_and_to_the_shuffled_lines(visit):
    reader, cell = visit("exercises/04-cutting"), "answer-cut"
    reader.run(
        cell, "def cut(deck, at):\n    top = deck[:at]\n    return top + deck[at:]\ncheck(cut)"
    )
    expect(reader.cell(cell).locator(".live-at-fault")).to_contain_text("return top")
    spoken = reader.cell(cell).locator(".live-controls [role=status]").text_content()
    assert "cut is not right yet" in spoken and "Hint" not in spoken
    reader.press("Step through this example", cell)
    expect(reader.output(cell).locator(".live-widget")).to_contain_text("top = deck[:at]")

    puzzle = reader.cell(cell).get_by_role("button", name="Put the lines")
    for number in (1, 2, 3):
        expect(puzzle).to_have_count(0)
        reader.output(cell).get_by_text(f"Hint {number}").click()
    puzzle.click()
    reader.output(cell).get_by_role("button", name="Check").click()
    expect(reader.output(cell).get_by_text("Hint 3")).to_be_visible()
    assert serious_faults(reader.page) == []


def test_a_loop_on_one_line_is_halted_among_many_calls_and_tracing_then_ends(visit):
    """The page's Python is new enough for tracing to stay on between the calls."""
    reader, cell = visit("exercises/03-shuffling"), "answer-shuffled_copy"
    tracer = "import sys\nprint(sys.gettrace())"
    before = reader.run(cell, tracer)
    late = "def shuffled_copy(deck):\n  if len(deck) == 3:\n    while True: pass\n  return deck[:]"
    reader.paste(cell, f"{late}\ncheck(shuffled_copy)")
    assert "did not finish" in reader.run(cell)
    assert reader.run(cell, tracer) == before == "None"
