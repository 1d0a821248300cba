"""Two copies of the book on one host keep their own work, and both open what was saved before."""

import copy
import json

import pytest
from playwright.sync_api import expect

from live.extension.serve import Handler
from tests.browser.teacher import PAGE, Teacher
from tests.browser.test_desk import comment, kept
from tests.browser.test_released_work import KEEP, stored
from tools.site import serving

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("saving_data")]

CHAPTER, CELL = "book/01-deck", "card-as-list"
OLD = stored("browser-local-storage.json")
NOTES = "book/workbench.html?notebook=5392112"
FILL = """() => {
  for (let n = 22, i = 0; n >= 0; ) try { localStorage[i++] = "x".repeat(2 ** n) } catch { n-- }
}"""
CLASSES = """() => new Promise((resolve) => {
  indexedDB.open("cardlab-desk").onsuccess = ({target}) => {
    const finding = target.result.transaction("classes").objectStore("classes").getAll();
    const classes = () => finding.result.filter(({kind}) => kind !== "term");
    finding.onsuccess = () => resolve(classes().map(({copy}) => copy ?? "old").sort());
  };
})"""


@pytest.fixture(scope="module")
def host(site):
    class TwoCopies(Handler):
        def translate_path(self, path):
            return super().translate_path(path.removeprefix("/year9").removeprefix("/year10"))

    with serving(site.folder, TwoCopies) as address:
        yield address


@pytest.fixture
def years(visit, host):
    """A tab for each copy, in one browser."""
    nine = visit()
    ten = copy.copy(nine)
    nine.address, ten.address, ten.page = f"{host}/year9", f"{host}/year10", ten.context.new_page()
    return nine.open("book/worksheets"), ten


def put(reader, entries):
    reader.page.evaluate("(entries) => void Object.assign(localStorage, entries)", entries)


def clear(reader):
    reader.press("Clear my work")
    with reader.page.expect_navigation():
        reader.press("Clear it all")


def test_each_copy_has_the_old_work_and_keeps_its_own_changes(years):
    nine, ten = years
    put(nine, OLD)
    second_tab = copy.copy(nine)
    second_tab.page = nine.context.new_page()
    second_tab.open(CHAPTER)
    nine.open(CHAPTER).paste("unpack", "year = 9")
    nine.press("Reset", CELL)
    expect(second_tab.editor("unpack")).to_have_text("year = 9")
    expect(second_tab.editor(CELL)).to_contain_text("Hearts")
    second_tab.page.close()

    assert ten.open(CHAPTER).source(CELL) == "bos = 1" and "year = 9" not in ten.sources()
    ten.become("Zoë Ash")
    ten.paste("unpack", "year = 10")
    assert "mine = 1" in ten.sources()
    expect(nine.open(CHAPTER).page.locator(".live-name")).to_contain_text("Bo Bell")
    assert "Hearts" in nine.source(CELL)
    nine.become("Zoë Ash")
    assert "mine = 1" in nine.sources() and "year = 10" not in nine.sources()
    assert OLD.items() <= nine.stored().items()


def test_clearing_removes_the_old_records_but_not_the_other_copys_work(years):
    nine, ten = years
    put(nine, OLD | {"cardlab-student": '""'})
    ten.page.goto(f"{ten.address}/{NOTES}")
    ten.paste("sum", "year = 10")
    nine.open(CHAPTER).press("Reset", CELL)  # which only hides the old record
    clear(nine)
    left = nine.stored()
    assert [key for key in OLD if key in left and "@" not in key] == ["cardlab-student"]
    assert not any(words in json.dumps(left) for words in ("card = [7, '", "mine = 1", "def cut"))
    assert "bos = 1" in json.dumps(left)

    ten.page.reload()
    assert ten.sources() == ["year = 10"]
    expect(ten.page.locator(".live-name")).to_contain_text("Zoë Ash")


def test_old_work_opens_in_a_full_storage_and_deleting_it_makes_room(years):
    nine, ten = years
    put(nine, OLD | {"cardlab-student": '""'})
    nine.page.evaluate(FILL)
    for reader in years:
        reader.page.goto(f"{reader.address}/{NOTES}")
        assert reader.sources() == ["6 * 8"]
    nine.page.close()
    ten.press("Delete notebook")
    with ten.page.expect_navigation():
        ten.press("Delete it")
    assert not any("5392112" in key for key in ten.stored())
    ten.open(CHAPTER).paste("unpack", "room = 1")
    assert ten.open(CHAPTER).source("unpack") == "room = 1"


def test_each_desk_has_its_own_classes_and_draft(years):
    nine, ten = years
    page = ten.page = nine.page  # a draft belongs to a tab
    page.on("dialog", lambda dialog: dialog.accept())
    page.evaluate(KEEP, stored("browser-kept-classes.json"))
    page.evaluate("""sessionStorage["cardlab-desk-draft"] = '{"name": "old"}'""")
    teacher, name = Teacher(page), page.get_by_label("Name of the worksheet")

    def remove_everything():
        teacher.press("Remove everything from this browser")
        with page.expect_navigation():
            teacher.press("Remove it all")

    nine.open(PAGE)
    teacher.press("Reopen")
    expect(teacher.results).to_contain_text("Cy Cox", timeout=240_000)
    teacher.wait()
    comment(teacher, "For year 9")
    expect(name).to_have_value("old")
    name.fill("nine")
    nine.open(PAGE)
    expect(kept(page)).to_have_count(1, timeout=60_000)
    assert page.evaluate(CLASSES) == ["/year9/", "old"]

    ten.open(PAGE)
    expect(kept(page)).to_have_count(1, timeout=60_000)
    expect(name).to_have_value("old")
    remove_everything()
    expect(name).to_have_value("my-worksheet")
    assert page.evaluate(CLASSES) == ["/year9/"]

    nine.open(PAGE)
    expect(name).to_have_value("nine")
    expect(kept(page)).to_have_count(1, timeout=60_000)
    teacher.press("Reopen")
    teacher.wait()
    assert b"For year 9" in teacher.report()["decisions.csv"]
