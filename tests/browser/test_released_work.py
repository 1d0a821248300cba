"""What release 24da33c stored in a browser opens whole today. Its files are never made again."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.teacher import PAGE, Teacher
from tools.site import ROOT

pytestmark = pytest.mark.slow

STORED = ROOT / "tests/second_release/stored"
CUT = "def cut(deck, at):\n    return deck[at:] + deck[:at]\n\ncheck(cut)"
# As that release made the database. A record's content was bytes, and is text in the file.
KEEP = """(records) => new Promise((resolve) => {
  const opening = indexedDB.open("cardlab-desk", 1);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("classes", {keyPath: "key"});
    for (const record of records)
      store.put({...record, content: new TextEncoder().encode(record.content).buffer});
  };
  opening.onsuccess = () => resolve(opening.result.close());
})"""


def stored(name):
    return json.loads((STORED / name).read_text("utf-8"))


def has_zoes_work(reader):
    page = reader.open("book/01-deck").page
    expect(page.locator(".live-name")).to_contain_text("Zoë Ash’s work")
    assert reader.source("card-as-list") == "card = [7, '♠']"
    sources = reader.sources()
    assert sources[sources.index(reader.source("unpack")) + 1] == "mine = 1"
    assert "deleted = 2" not in sources
    reader.press("Bring back my version", "unpack")
    assert reader.source("unpack") == "reset = 1"

    assert reader.open("exercises/04-cutting").source("answer-cut") == CUT
    reader.open("book/workbench")
    with page.expect_navigation():
        page.get_by_label("Notebook", exact=True).select_option(label="Notes")
    expect(page.locator(".live-prose em")).to_have_text("My notes")
    assert reader.sources() == ["6 * 8"]
    expect(reader.open("book/progress").page.locator(".live-record")).to_contain_text(
        "Zoë Ash: 1 passed"
    )


def test_two_students_saved_work(visit):
    reader = visit("book/worksheets")
    entries = stored("browser-local-storage.json")
    reader.page.evaluate("(entries) => void Object.assign(localStorage, entries)", entries)
    page = reader.open("book/01-deck").page
    expect(page.locator(".live-name")).to_contain_text("Bo Bell’s work")
    assert reader.source("card-as-list") == "bos = 1"

    reader.become("Zoë Ash")
    has_zoes_work(reader)
    # A download has neither of these.
    expect(reader.open("book/01-deck").page.locator(".live-guess")).to_contain_text("No aces")
    reader.press("Bring back deleted cells")
    assert "deleted = 2" in reader.sources()


def test_the_zip_from_save_all_my_work(visit):
    has_zoes_work(visit("book/07-war").take_in(STORED / "browser-cardlab-work.zip"))


def test_the_desks_kept_class(visit):
    reader = visit("book/worksheets")
    reader.page.evaluate(KEEP, stored("browser-kept-classes.json"))
    teacher = Teacher(reader.open(PAGE).page)
    expect(reader.page.locator("#desk-marking")).to_contain_text(
        "decisions on quiz (2 students", timeout=60_000
    )
    teacher.press("Reopen")
    expect(teacher.results).to_contain_text("Cy Cox", timeout=240_000)  # who is only on the list
    teacher.wait()
    assert teacher.scores() == {"Ada Ash": "5", "Bo Bell": "2.5"}  # 1.5 is the teacher's own mark
    teacher.press("Bo Bell")
    expect(teacher.dialog).to_contain_text("deck[at + 1 :]")
    answer = teacher.dialog.get_by_role("group", name="Bo Bell: cut")
    expect(answer.get_by_label("Comment")).to_have_value("Count the cards.")
