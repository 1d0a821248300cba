import json

import nbformat
import pytest
from playwright.sync_api import expect

from tools.refresh import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("saving_data")]

CELL = "card-as-list"
MINE = "mine = '</script> ♠'"


def saved(reader, key, record):
    text = record if isinstance(record, str) else json.dumps(record)
    reader.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])


def test_edits_survive_a_reload_and_reach_another_tab(visit):
    reader = visit("book/01-deck")
    first, second = reader.page, reader.context.new_page()
    second.goto(first.url)
    reader.type(CELL, MINE)
    reader.page = second
    expect(reader.editor(CELL)).to_have_text(MINE)
    reader.type("unpack", "other = 2")
    reader.page = first
    first.reload()
    expect(reader.editor(CELL)).to_have_text(MINE)
    expect(reader.editor("unpack")).to_have_text("other = 2")
    expect(reader.cell(CELL)).to_contain_text("from before this edit")
    reader.editor(CELL).click()
    first.keyboard.press("ControlOrMeta+z")  # after a reload, there is nothing to undo
    assert reader.source(CELL) == MINE
    first.reload()
    assert reader.source(CELL) == MINE

    cells = nbformat.read(reader.download(), 4).cells
    book = nbformat.read(ROOT / "book/01-deck.ipynb", 4).cells
    edits = {CELL: MINE, "unpack": "other = 2"}
    assert [(c.id, c.source) for c in cells] == [(c.id, edits.get(c.id, c.source)) for c in book]


def test_no_single_slip_loses_work(visit):
    reader = visit("book/01-deck")
    book, keys = reader.source(CELL), reader.page.keyboard
    reader.type(CELL, "x")
    reader.cell(CELL).get_by_role("button", name="Reset").dblclick()
    assert reader.source(CELL) == book
    keys.press("ControlOrMeta+z")
    assert reader.source(CELL) == "x"

    reader.press("Reset", CELL)
    reader.page.reload()
    long = "mine = 'a whole afternoon of work'"
    reader.type(CELL, long)
    keys.press("ControlOrMeta+a")
    keys.type("y")
    reader.page.reload()
    assert reader.history(CELL) == [long, "x"]
    reader.press("History", CELL)
    reader.press("Bring this back")
    expect(reader.editor(CELL)).to_have_text(long)
    reader.page.reload()
    assert (reader.source(CELL), reader.history(CELL)) == (long, ["y", "x"])


def test_cleared_work_is_gone_from_a_second_tab(visit):
    reader = visit("book/01-deck")
    stored, first = reader.results(), reader.page
    assert reader.run(CELL, "secret = 'mine'\nsecret") == "'mine'"
    reader.type("unpack", "reset = 1")
    reader.press("Reset", "unpack")
    reader.page = reader.context.new_page()
    reader.open("book/02-naming").press("Clear my work")
    with first.expect_navigation():
        reader.press("Clear it all")

    reader.page = first
    expect(reader.output(CELL)).to_have_text("[7, 'Hearts']")
    for cell in (CELL, "unpack"):
        reader.editor(cell).click()
        first.keyboard.press("ControlOrMeta+z")
    assert reader.results() == stored
    assert "secret" not in first.content() and "reset = 1" not in first.content()
    kept = first.evaluate("JSON.stringify(localStorage)")
    assert "secret" not in kept and "reset = 1" not in kept
    assert "NameError" in reader.run(CELL, "secret")


def test_a_reload_opens_hidden_code_but_no_hint(visit):
    reader = visit("exercises/04-cutting")
    reader.type("answer-cut", "cut = 1")
    reader.page.reload()
    expect(reader.editor("answer-cut")).to_have_text("cut = 1")
    assert reader.page.locator(".cardlab-report details[open]").count() == 0

    reader.open("book/index").page.get_by_text("Show the code").click()
    reader.type("welcome-game", "mine = 1")
    reader.page.reload()
    expect(reader.editor("welcome-game")).to_be_visible()


def test_work_in_format_1_opens_in_a_changed_edition(visit):
    reader = visit("book/01-deck")
    key = "cardlab:book/01-deck#"
    saved(reader, key + CELL, {"version": 1, "source": "mine = 1", "original": "old text"})
    saved(reader, key + "removed", {"version": 1, "source": "orphan = 2", "original": ""})
    saved(reader, key + "unpack", {"version": 2, "whatever": "comes next"})
    saved(reader, key + "attributes", "{damaged")
    reader.page.reload()
    expect(reader.editor(CELL)).to_have_text("mine = 1")
    expect(reader.cell(CELL)).to_contain_text("The book has changed this cell")
    expect(reader.page.locator(".live-orphans")).to_contain_text("orphan = 2")
    assert nbformat.read(reader.download(), 4).cells[-1].source == "orphan = 2"

    expect(reader.page.locator(".live-warnings")).to_contain_text("newer edition")
    reader.type("unpack", "xy")
    assert "xy" in [cell.source for cell in nbformat.read(reader.download(), 4).cells]
    assert "comes next" in reader.stored()[f"{key}unpack"]
    assert reader.own(f"{key}unpack") not in reader.stored()


def test_clearing_work_covers_the_book_and_nothing_else(visit):
    reader = visit("book/01-deck")
    reader.paste(CELL, MINE)
    saved(reader, "another site", "kept")
    reader.open("book/02-naming")
    reader.press("Clear my work")
    reader.press("Cancel")
    assert reader.own(f"cardlab:book/01-deck#{CELL}") in reader.stored()
    reader.press("Clear my work")
    with reader.page.expect_navigation():
        reader.press("Clear it all")
    expect(reader.open("book/01-deck").editor(CELL)).to_contain_text("Hearts")
    assert reader.page.evaluate("localStorage['another site']") == "kept"


@pytest.mark.parametrize(
    "blocker",
    [
        "Storage.prototype.setItem = () => { throw new Error('full') }",
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})",
    ],
)
def test_blocked_storage_is_announced(visit, blocker):
    reader = visit()
    reader.context.add_init_script(blocker)
    reader.open("book/01-deck").paste(CELL, MINE)
    expect(reader.page.get_by_role("alert")).to_contain_text("Use Download notebook")
    assert MINE in [cell.source for cell in nbformat.read(reader.download(), 4).cells]
    # The theme cannot save its light or dark setting either.
    reader.complaints[:] = [said for said in reader.complaints if said != "full"]
