"""The teacher's desk, in Chromium. test_desk_sandbox.py has the other browsers."""

import json
import re

import pytest
from playwright.sync_api import expect

from cardlab.cli import main
from tests.browser.teacher import PAGE, Teacher
from tests.browser.test_every_page import overflow, serious_faults
from tests.grading import test_real_students as awkward
from tests.grading.classroom import CUT, WRONG_CUT, grade, handin, write
from tests.grading.in_memory import CATALOGUE, zipped
from tests.grading.quiz import DOUBLE, QUIZ, filled_in, quiz_handin
from tools.site import ROOT

pytestmark = pytest.mark.slow

TRAP = "<img src=x onerror=alert(1)>"


def test_the_desk_marks_widgets_files_input_classes_and_tests(visit, tmp_path):
    sheets = ["08-war-table", "classes", "poker", "blackjack", "crazy-eights"]
    write(tmp_path, {"class.zip": zipped({f"{s}.ipynb": handin("Ada Ash", s) for s in sheets})})
    teacher = Teacher(visit(PAGE).page)
    # A download that is asked for while the file is being opened still comes.
    teacher.page.set_default_timeout(120_000)
    teacher.choose("Open a file to edit", ROOT / "book/teachers/unit-test-1.toml")
    assert teacher.download("Download the exam").suggested_filename == "unit-test-1-exam.ipynb"

    teacher.mark(tmp_path / "class.zip")
    total = sum(len(CATALOGUE.worksheets[sheet].exercise) for sheet in sheets)
    assert teacher.scores() == {"Ada Ash": str(total)}


def test_the_desk_and_the_command_agree_on_an_awkward_class(visit, tmp_path, monkeypatch):
    work = awkward.FULL_MARKS | {name: text for name, (text, _) in awkward.LOSES_CUT.items()}
    kinds = ["utf-16", "experiments", "crash-elsewhere", "wrong", "syntax", "loop", "quits"]
    kinds += ["html", *(["memory"] if "memory" in work else [])]
    files = {f"Period 3/{kind}.ipynb": work[kind] for kind in kinds}
    files |= {name: text for name, (text, _) in awkward.ATTENTION.items()}
    files |= {
        "ngzoë_11_5_a.py": WRONG_CUT,
        "ngzoë_LATE_11_9_a-1.py": CUT,
        "Ada Ash/work.zip": zipped({"main.py": "from mine import cut", "mine.py": CUT}),
        "04-cutting.ipynb": handin(),
        "sum.ipynb": handin(f"={TRAP}"),
    }
    write(tmp_path, {"class.zip": zipped(files)})
    teacher = Teacher(visit(PAGE).page)
    teacher.choose("Hand-ins", tmp_path / "class.zip")
    teacher.press("Mark")
    # Both spend much of their time waiting for stuck hand-ins, so they do it together.
    rows = grade(tmp_path / "class.zip", tmp_path / "out")
    assert {row["score"] for row in rows} == {"", "1", "6", "7"}

    teacher.wait()
    report = teacher.report()
    assert report["grades.csv"].decode() == (tmp_path / "out/grades.csv").read_bytes().decode()
    written = [path for path in (tmp_path / "out").rglob("*") if path.is_file()]
    assert set(report) == {path.relative_to(tmp_path / "out").as_posix() for path in written}
    teacher.press(f"={TRAP}")
    expect(teacher.dialog.get_by_role("heading")).to_have_text(f"={TRAP}")
    assert teacher.page.locator(".desk img").count() == 0


@pytest.fixture
def week(tmp_path):
    files = {
        "in/a.ipynb": quiz_handin("Ada Ash", cut=CUT, double=DOUBLE, why=f"Ada says {TRAP}"),
        "in/b.ipynb": quiz_handin("Bo Bel", cut=WRONG_CUT, double=DOUBLE),
        "late.ipynb": quiz_handin("Cy Cox", cut=CUT),
        "quiz.toml": QUIZ,
        "list.csv": "Name\nAda Ash\nBo Bell\nCy Cox\n",
        "book.csv": "Student,ID,Quiz (1)\nPoints Possible,,5.5\nAda Ash,1,\nBo Bell,2,4\n",
    }
    return write(tmp_path, files)


def test_a_week_at_the_desk(visit, week):
    page = visit(PAGE, color_scheme="dark").page
    teacher = Teacher(page)
    teacher.choose("Or a folder", week / "in")
    for label, name in [
        ("Exercise file", "quiz.toml"),
        ("Class list", "list.csv"),
        ("Gradebook", "book.csv"),
    ]:
        teacher.choose(label, week / name)
    teacher.button("Mark").dblclick()
    teacher.wait()
    expect(teacher.results).to_contain_text("0 graded. 2 need attention.")

    teacher.button("Bo Bel").press("Enter")
    teacher.press("It is from Bo Bell")
    expect(teacher.dialog).to_contain_text("2.5 out of 5.5")
    expect(teacher.dialog).to_contain_text("deck[at + 1 :]")
    teacher.type("Bo Bel: cut", "Comment", "Count the cards.")
    teacher.type("Bo Bel: cut", "Points", "15")
    expect(teacher.dialog).to_contain_text("from 0 to 1, not '15'")
    assert serious_faults(page) == []
    page.keyboard.press("Escape")
    expect(teacher.button("Bo Bell")).to_be_focused()

    teacher.press("Read why")
    teacher.type("Ada Ash: why", "Points", "1,5")
    expect(teacher.results).to_contain_text("2 graded")
    assert serious_faults(page) == []
    teacher.press("Project without names")
    expect(teacher.dialog).to_contain_text(f"NAME says {TRAP}")
    teacher.press("Close")
    teacher.press("By student")

    report = teacher.report()
    assert report["gradebook-filled.csv"].endswith(b"Ada Ash,1,5\nBo Bell,2,4\n")
    assert b"Count the cards." in report["feedback/bo-bell-feedback.html"]
    page.get_by_label("Replace them").check()
    assert teacher.report()["gradebook-filled.csv"].endswith(b"Bo Bell,2,2.5\n")

    page.get_by_text("More choices").click()
    page.get_by_label("Scale to").check()
    teacher.mark(week / "late.ipynb")
    assert "gradebook-filled.csv" in teacher.report()  # which was chosen only the first time
    assert teacher.scores() == {"Ada Ash": "5", "Bo Bell": "2.5", "Cy Cox": "1"}
    expect(page.locator("#desk-term")).to_contain_text("Cy Cox115.5")
    page.set_viewport_size({"width": 375, "height": 700})
    assert (serious_faults(page), overflow(page)) == ([], 0)

    # The command carries on from the desk's files, and the desk from the command's.
    teacher.download("Download marks").save_as(week / "marks.zip")
    teacher.download("Download the term").save_as(week / "term.json")
    write(week, {"Di Dey.py": CUT})
    rows = grade(
        week / "Di Dey.py",
        week / "out",
        "--reopen",
        week / "marks.zip",
        "--term",
        week / "term.json",
    )
    assert [row["score"] for row in rows[:3]] == ["5", "2.5", "1"]
    teacher.choose("Saved term", week / "term.json")
    expect(page.locator("#desk-term")).to_contain_text("Di Dey")
    teacher.choose("Saved class", week / "out/class.json")
    expect(teacher.results).to_contain_text("Di Dey")
    assert teacher.report()["grades.csv"] == (week / "out/grades.csv").read_bytes()


def kept(page):
    return page.locator("#desk-marking .live-notice", has_text="This browser has")


def comment(teacher, text):
    teacher.press("Bo Bell")
    teacher.type("The whole hand-in", "Comment", text)
    teacher.press("Done")
    expect(teacher.results).to_contain_text("This browser is keeping a copy")


def test_two_tabs_keep_each_others_comments_until_everything_is_removed(visit, tmp_path):
    reader = visit(PAGE)
    page = reader.page
    teacher, handins = Teacher(page), write(tmp_path, {"Bo Bell.py": WRONG_CUT}) / "Bo Bell.py"
    teacher.mark(handins)
    other = Teacher(reader.context.new_page())
    other.page.goto(page.url)
    other.press("Reopen")
    other.wait()
    comment(other, "From the second tab")
    comment(teacher, "From the first tab")
    assert b"From the first tab" in other.report()["feedback/bo-bell-feedback.html"]
    other.page.close()

    page.reload()
    expect(page.locator("#desk-term")).to_contain_text("Opening the classes")
    expect(kept(page)).to_have_count(1, timeout=60_000)
    teacher.mark(handins)
    assert b"From the first tab" in teacher.report()["feedback/bo-bell-feedback.html"]
    expect(teacher.results).to_contain_text("From the second tab")

    teacher.press("Remove everything from this browser")
    with page.expect_navigation():
        teacher.press("Remove it all")
    teacher.mark(handins)
    assert b"From the first" not in teacher.report()["class.json"]


def test_bad_input_and_cancelling_lose_nothing(visit, tmp_path):
    page = visit(PAGE).page
    page.evaluate("() => { indexedDB.open = () => { throw new DOMException('Refused') } }")
    teacher, fault = Teacher(page), page.locator("#desk-marking .desk-fault").first
    write(tmp_path, {"bad.zip": "no", "essay.pdf": "x", "Cy Cox.py": f"{CUT}sum(range(10**15))"})
    teacher.press("Mark")
    expect(fault).to_contain_text("Choose the hand-ins first")
    teacher.mark(tmp_path / "bad.zip")
    expect(fault).to_have_text("bad.zip is not a whole zip file. Download it again.")

    drop = """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "Bo Bell.py"));
      document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(drop, CUT)
    page.keyboard.press("Enter")
    teacher.press("Bo Bell")
    teacher.type("The whole hand-in", "Score", "3")
    teacher.press("Done")
    expect(teacher.results).to_contain_text("This browser cannot keep a copy")
    teacher.choose("Hand-ins", tmp_path / "essay.pdf")
    teacher.press("Mark")
    expect(fault).to_contain_text("Nobody was graded")

    teacher.choose("Hand-ins", tmp_path / "Cy Cox.py")
    teacher.press("Add to the open class")
    expect(page.locator("#desk-marking")).to_contain_text("0 of 1 done")
    teacher.press("Cancel")
    expect(fault).to_contain_text("Cancelled")
    expect(page.locator("iframe")).to_have_count(1)  # the office
    assert teacher.scores() == {"Bo Bell": "3"}


def test_work_is_set_tried_and_marked(visit, tmp_path):
    reader = visit(PAGE)
    page, teacher = reader.page, Teacher(reader.page)
    page.on("dialog", lambda dialog: dialog.accept())
    verdict = page.locator(".desk-verdict")
    page.get_by_text("Start from an example").click()
    teacher.press("written")
    expect(verdict).to_contain_text("Ready to set")
    page.get_by_text("Pick from the book").click()
    page.get_by_role("checkbox", name="cut:").first.check()
    page.get_by_label("Your exercises").click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type("pionts = 3")
    expect(verdict).to_contain_text("Did you mean 'points'?")
    line = verdict.page.locator(".desk-editor .cm-gutterElement")
    expect(line.last).to_have_text(re.compile(r"\d+"))  # which an error in the TOML would cite
    assert serious_faults(page) == []
    page.reload()
    expect(verdict).to_contain_text("pionts")
    page.get_by_label("Your exercises").click()
    for key in ("ControlOrMeta+End", "Shift+Home", "Backspace"):
        page.keyboard.press(key)
    expect(verdict).to_contain_text("cut, why_copy")

    exam = teacher.download("Download the exam").path().read_text("utf-8")
    assert "load_packed" not in exam and "def cut" in exam
    teacher.download("Download the exercise file").save_as(tmp_path / "written.toml")
    flags = ["--exercises", str(tmp_path / "written.toml"), "--exam"]
    assert main(["worksheets", str(tmp_path / "same"), *flags]) == 0
    assert [path.read_text("utf-8") for path in (tmp_path / "same").iterdir()] == [exam]

    with reader.context.expect_page() as opened:
        teacher.press("Try it as a student")
    reader.page = opened.value
    assert "cut is not started" in reader.run("answer-cut")

    write(tmp_path, {"a.ipynb": filled_in(json.loads(exam), "Ada Ash", cut=CUT)})
    teacher.choose("Exercise file", tmp_path / "written.toml")
    teacher.mark(tmp_path / "a.ipynb")
    expect(teacher.results).to_contain_text("1 graded, averaging 1.0 out of 3.")
