"""Shared computers, carrying all one's work away, and My progress."""

import csv
import json

import pytest
from playwright.sync_api import expect

from cardlab.cli import main
from tests.browser.test_every_page import overflow, serious_faults
from tests.browser.test_like_a_person import PHONE
from tests.browser.test_worksheets import scored

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("saving_data")]

CUT = "def cut(d, at): return d[at:] + d[:at]"


def first_release_work(reader):
    for cell, source in {"answer-cut": CUT, "student-name": 'student_name = "Zoë Ash"'}.items():
        record = json.dumps({"version": 1, "source": source, "original": ""})
        key = f"cardlab:exercises/04-cutting#{cell}"
        reader.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, record])


def test_the_first_releases_work_is_the_first_students_and_the_next_starts_clean(visit):
    reader = visit("book/worksheets", **PHONE)
    first_release_work(reader)
    reader.open("exercises/04-cutting")
    page, other_tab = reader.page, reader.context.new_page()
    other_tab.goto(page.url)
    expect(page.locator(".live-name")).to_contain_text("Zoë Ash’s work")

    page.get_by_role("button", name="Change student").focus()
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("tidiness, not privacy")
    assert overflow(page) == 0 and serious_faults(page) == []
    with page.expect_navigation():
        reader.answer("<b>Bo</b>")
    for tab in (page, other_tab):
        expect(tab.locator(".live-name")).to_contain_text("<b>Bo</b>’s work")
        assert CUT not in tab.content()
    reader.type("answer-cut", "bos = 1")
    reader.press("Clear my work")
    with page.expect_navigation():
        reader.press("Clear it all")
    assert "Bo" not in json.dumps(reader.stored()) and "bos" not in json.dumps(reader.stored())

    reader.press("Change student")
    with page.expect_navigation():
        reader.press("Zoë Ash")
    assert reader.source("answer-cut") == CUT


def test_a_worksheet_asks_for_the_name_once_and_says_whose_it_is(visit):
    reader = visit("exercises/01-deck")
    reader.press("Download notebook")
    with reader.page.expect_download() as download:
        reader.answer("Zoë O'Ash")
    assert download.value.suggested_filename == "01-deck-worksheet-Zoë-O-Ash.ipynb"
    file = reader.open("exercises/02-naming").download()
    assert 'student_name = \\"Zoë O\'Ash\\"' in file.read_text("utf-8")
    assert reader.open("book/01-deck").download().name == "01-deck.ipynb"

    reader.open("exercises/01-deck").paste("student-name", "student_name = 'Bo'")
    expect(reader.cell("student-name")).to_contain_text("This is Zoë O'Ash’s work")
    reader.press("Change student")
    reader.answer("zoë o'ash")
    expect(reader.page.locator(".live-name")).to_contain_text("Zoë O'Ash’s work")

    reader.become("Bo Bell")
    reader.take_in(file, "I am Zoë O'Ash")
    expect(reader.page.locator(".live-name")).to_contain_text("Zoë O'Ash’s work")


def test_all_the_work_is_saved_restored_and_graded(visit, tmp_path):
    reader = visit("book/01-deck")
    reader.become("Ada Ash")
    reader.paste("unpack", "reset = 1")
    reader.press("Reset", "unpack")
    reader.add("mine = 1", below="unpack")
    reader.open("book/workbench").add("def cut(d, at): return 'only an idea'")
    reader.open("exercises/solutions/04-cutting").add("peeked = True")
    reader.open("exercises/04-cutting").paste("answer-cut", CUT)
    scored(reader, 1)
    reader.download()

    reader.press("Clear my work")
    unsaved = reader.page.get_by_role("dialog").get_by_role("listitem")
    expect(unsaved).to_have_text(["A deck of cards", "Solutions: Cutting", "My notebook"])
    file = reader.download("Save all my work first")
    expect(unsaved).to_have_count(0)
    reader.press("Cancel")
    assert file.name == "Ada-Ash-cardlab-work.zip"

    home = visit("book/07-war").take_in(file)
    expect(home.page.locator(".live-record")).to_contain_text("Ada Ash: 1 passed")
    for page in ["book/workbench", "exercises/solutions/04-cutting", "book/01-deck"]:
        assert home.open(page).sources() == reader.open(page).sources()
    home.press("Bring back my version", "unpack")
    assert home.source("unpack") == "reset = 1"

    (tmp_path / "in").mkdir()
    (tmp_path / "in" / file.name).write_bytes(file.read_bytes())
    (tmp_path / "in/Bo Bell.py").write_text(CUT)
    for source, names in [(file, ["Ada Ash"]), (tmp_path / "in", ["Ada Ash", "Bo Bell"])]:
        assert main(["grade", str(source), "--out", str(tmp_path / "out")]) == 0
        rows = csv.DictReader((tmp_path / "out/grades.csv").read_text("utf-8-sig").splitlines())
        marks = [(row["student"], row["score"], row["out_of"], row["note"]) for row in rows]
        assert marks == [(name, "1", "7", "") for name in names]


def test_my_progress_marks_old_work_and_says_where_to_carry_on(visit):
    reader = visit("book/progress")
    page = reader.page
    expect(page.locator(".live-next")).to_contain_text("the chapter First steps")
    first_release_work(reader)
    page.reload()
    expect(page.get_by_role("row", name="Cutting")).to_contain_text("1 of 7")
    expect(page.locator(".live-next")).to_contain_text("the worksheet Cutting")
    page.emulate_media(media="print")
    assert "Zoë Ash: 1 passed" in page.locator("article.bd-article").inner_text()
    assert page.locator(".live-button:visible").count() == 0
    page.emulate_media(media="screen")
    page.set_viewport_size(PHONE["viewport"])
    assert overflow(page) == 0 and serious_faults(page) == []

    mark = page.locator(".bd-docs-nav a[href='04-cutting.html'] .live-mark")
    reader.open("book/glossary")
    expect(mark).to_have_text("1/7")
    reader.page = reader.context.new_page()
    reader.open("exercises/04-cutting").type("answer-cut", "cut = 1")
    expect(mark).to_have_text("0/7")


@pytest.mark.parametrize("kept", [True, False])
def test_the_browser_is_asked_to_keep_the_work(visit, kept):
    reader = visit()
    reader.context.add_init_script(
        f"navigator.storage.persisted = async () => {json.dumps(kept)};"
        "navigator.storage.persist = async () => (window.asked = true)"
    )
    reader.open("book/01-deck").type("unpack", "x")
    assert reader.page.evaluate("window.asked")
    reader.page.get_by_text("More", exact=True).click()
    expect(reader.page.get_by_text("after seven days")).to_be_visible(visible=not kept)
