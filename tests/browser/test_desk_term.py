"""Two classes go through three weeks at the desk, and no earlier mark changes."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.teacher import PAGE, Teacher
from tests.browser.test_every_page import overflow, serious_faults
from tests.grading.classroom import handin, write
from tests.grading.in_memory import zipped
from tests.grading.quiz import copy_of, quiz, right

pytestmark = pytest.mark.slow

CLASSES = {"9A": ["Ada Ash", "Bo Bell", "Sam Lee"], "9B": ["Cy Cox", "Di Dey", "Sam Lee"]}


def work(name, week):
    """Everybody but Ada gets q1 right."""
    return copy_of(quiz(week), name, q1=right(week) if name != "Ada Ash" else "def q1(): return 0")


@pytest.fixture
def folder(tmp_path):
    files = {f"week{week} (1).toml": quiz(week) for week in (1, 2, 3)}
    for title, names in CLASSES.items():
        for week in (1, 2, 3):
            sent = {f"{name}.ipynb": work(name, week) for name in names}
            if (title, week) == ("9A", 2):
                sent["Bo Bell.ipynb"] = work("Bo Bell", 1)  # last week's again
            files[f"{title}-{week}.zip"] = zipped(sent)
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for line in ["Nazwisko Imię", "Ash Ada", "Bell Bo", "Lee Sam", "Eng Ed"]:
        book.active.append(line.split())
    book.save(stream)
    files |= {"list.xlsx": stream.getvalue(), "late.ipynb": work("Ed Eng", 1)}
    return write(tmp_path, files | {"book.ipynb": handin("Fay Fox")})


def test_two_classes_through_three_weeks(visit, folder):
    page = visit(PAGE).page
    page.set_default_timeout(60_000)
    teacher = Teacher(page)

    def mark(title, week, with_file=True):
        if with_file:
            teacher.choose("Exercise file", folder / f"week{week} (1).toml")
        teacher.mark(folder / f"{title}-{week}.zip")

    page.get_by_label("Class", exact=True).fill("9A")
    teacher.choose("Class list", folder / "list.xlsx")
    teacher.choose("Exercise file", folder / "week1 (1).toml")
    teacher.choose("Hand-ins", folder / "9A-1.zip")
    teacher.press("Mark")
    page.get_by_label("First name, or whole name").select_option("2")
    page.get_by_label("Last name").select_option("1")
    assert serious_faults(page) == []
    teacher.press("Use these")
    teacher.wait()
    teacher.download("Download marks").save_as(folder / "old.zip")
    teacher.download("Download the term").save_as(folder / "old-term.json")
    teacher.press("Ada Ash")
    teacher.type("Ada Ash: q1", "Points", "2/3")
    expect(teacher.dialog).to_contain_text("It is not counted")
    teacher.type("Ada Ash: q1", "Points", "1/1")
    teacher.type("Ada Ash: q1", "Comment", "Only for Ada")
    expect(teacher.dialog).to_contain_text("1 out of 2")
    teacher.press("Done")

    mark("9B", 1, with_file=False)
    everything = b"".join(teacher.report().values())
    assert b"Cy Cox" in everything and b"Ada" not in everything
    teacher.press("Rename Class 1")
    page.get_by_label("Name of the class").fill("9B")
    page.keyboard.press("Enter")
    expect(teacher.results).to_contain_text("9B: quiz")

    page.reload()
    mark("9A", 2)
    assert teacher.scores() == {"Ada Ash": "0", "Bo Bell": "", "Sam Lee": "1"}
    assert b"Only for Ada" not in b"".join(teacher.report().values())
    mark("9B", 2, with_file=False)

    # A late hand-in for week 1, with week 3's file chosen too soon.
    page.get_by_role("group", name="9A").get_by_role(
        "button", name="Reopen quiz", exact=True
    ).click()
    teacher.wait()
    teacher.choose("Exercise file", folder / "week3 (1).toml")
    teacher.mark(folder / "late.ipynb", "Add to the open class")
    mark("9A", 3)
    mark("9B", 3)
    teacher.choose("Saved class", folder / "old.zip")
    expect(teacher.results).to_contain_text("Ed Eng")
    teacher.wait()
    teacher.choose("Saved term", folder / "old-term.json")
    expect(page.locator("#desk-term")).to_contain_text("keeps its own scores")
    teacher.press("Remove quiz (2)")
    expect(page.locator("#desk-term")).to_contain_text("Removed (1)")

    page.reload()
    page.get_by_text("Removed (1)").click()
    teacher.press("Bring back quiz (2)")
    expect(page.locator("#desk-term")).not_to_contain_text("Removed")
    assert teacher.term("9A") == [
        ["Ada Ash", "1", "0", "0"],
        ["Bo Bell", "1", "no score yet", "1"],
        ["Ed Eng", "1", "", ""],
        ["Sam Lee", "1", "1", "1"],
    ]
    assert teacher.term("9B") == [[name, "1", "1", "1"] for name in CLASSES["9B"]]

    teacher.choose("Exercise file", folder / "week2 (1).toml")
    teacher.mark(folder / "book.ipynb")
    expect(teacher.results).to_contain_text("7.0 out of 7")
    page.set_viewport_size({"width": 375, "height": 700})
    assert (serious_faults(page), overflow(page)) == ([], 0)
    teacher.press("Undo")
    expect(page.locator("#desk-term")).not_to_contain_text("Fay Fox")
