"""Two weeks in a room, at an address that the browser does not take for a secure one."""

import io
import zipfile

import pytest
from playwright.sync_api import expect

from cardlab_tutor.exercises import examples
from tests.browser.test_every_page import overflow, serious_faults
from tests.grading.classroom import CUT, grade

pytestmark = pytest.mark.slow

RIGHT = f"{CUT}check(cut)"
DROPS = f"# by {{}}\n{CUT.replace('[at:]', '[at + 1:]')}check(cut)"
TOP = "def top_three_cards(deck):\n    return deck[:3]\ncheck(top_three_cards)"
QUIZ = "\n".join([examples()["forms.toml"], examples()["parts.toml"].partition("\n")[2]])
QUIZ_TITLE = "A different test for each student"


def first_week(room):
    teacher = room.teacher()
    assert "#" not in teacher.page.url
    teacher.press("Show the students' link")
    teacher.sees(room.server.students_link, "dialog")
    teacher.confirm("Close")
    teacher.set_from_the_book("Cutting")

    ada, bo, cy = (room.student().join(name) for name in ("Ada Ash", "Bo Bell", "Cy Cox"))
    assert ada.page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    ada.sees("What your teacher can see")
    for each, name in ((ada, "Ada"), (bo, "Bo Bell"), (cy, "Cy")):
        each.follow("Cutting").run("answer-cut", RIGHT if each is cy else DROPS.format(name))
    teacher.square("Cy Cox", "cut", "passed")
    teacher.square("Ada Ash", "top_three_cards", "not started")
    teacher.sees("2 students on cut: loses a card")

    teacher.square("Ada Ash", "cut", "trying").click()
    expect(teacher.dialog.locator("mark")).to_have_text("    return deck[at + 1:] + deck[:at]")
    teacher.confirm("Close")
    teacher.page.get_by_role("button", name="Project cut").click()
    teacher.sees("deck[at + 1:]", "dialog")
    assert not {"Ada", "Bo", "Bell"} & set(teacher.dialog.text_content().split())
    teacher.confirm("Close")
    teacher.page.get_by_role("button", name="Send a note about cut").click()
    teacher.fill("Your note", "Count <b>the cards</b>.")
    teacher.confirm("Send")
    bo.sees("Your teacher says: Count <b>the cards</b>.")

    for code in ("def cut(deck, at)\ncheck(cut)", DROPS.format("me")):
        ada.run("answer-cut", code)
    ada.press("Ask for help")
    ada.answer("a card goes")
    teacher.square("Ada Ash", "cut", "stuck")
    teacher.sees("Ada Ash: “a card goes”")
    teacher.press("Ask for a prediction")
    teacher.fill("Code to show", "print([1, 2, 3][1:])")
    teacher.confirm("Ask")
    for each, reply in ((ada, "[2, 3]"), (bo, "[1]"), (cy, "[2, 3]")):
        each.page.get_by_label("Your prediction").fill(reply)
        each.page.keyboard.press("Enter")
    expect(teacher.page.locator(".board-spread li")).to_have_text(["[2, 3]2", "[1]1"])
    assert "Count" not in cy.page.locator(".room").text_content()
    assert serious_faults(teacher.page) == serious_faults(ada.page) == []
    teacher.press("Put it away")
    teacher.press("Done helping Ada Ash")

    # Bo loses the network.
    bo.context.set_offline(True)
    assert "cut passes" in bo.run("answer-cut", RIGHT)
    bo.press("Hand in")
    bo.sees("Waiting for the room")
    assert "Handed in" not in bo.page.locator("article").inner_text()
    bo.context.set_offline(False)
    bo.sees("Handed in")
    teacher.square("Bo Bell", "cut", "passed")

    # Cy changes computer.
    cy.is_kept()
    code = cy.code
    cy.page.close()
    cy = room.student().join("Cy Cox", code).follow("Cutting")
    cy.has("answer-cut", RIGHT)
    cy.run("answer-top_three_cards", TOP)
    cy.hand_in()

    teacher.press("Close it")
    teacher.confirm("Close it")
    ada.sees("Your teacher collected this")
    teacher.mark()
    assert teacher.scores() == {"Ada Ash": "0", "Bo Bell": "1", "Cy Cox": "2"}
    ada.run("answer-cut", RIGHT)
    ada.press("Hand in")
    ada.sees("Your teacher has closed this")
    teacher.press("Lesson")
    teacher.press("Let in late: Ada Ash")
    expect(teacher.button("Close it again: Ada Ash")).to_be_visible()
    ada.hand_in()
    teacher.mark()
    teacher.press("Cy Cox")
    teacher.type("The whole hand-in", "Comment", "Well cut, Cy.")
    teacher.press("Done")
    teacher.press("Return feedback")
    teacher.sees("Feedback has gone to 3 students")
    expect(cy.feedback("Cutting")).to_contain_text("2 out of 7")
    expect(cy.feedback("Cutting")).to_contain_text("Well cut, Cy.")
    expect(ada.feedback("Cutting")).to_contain_text("1 out of 7")

    teacher.press("Lesson")
    teacher.press("End the lesson")
    teacher.confirm("End it")
    for each in (ada, bo, cy):
        each.sees("Your work is kept there, and has been taken off this computer")
        assert not [text for text in each.stored().values() if "deck" in text or "Ada" in text]
        each.page.goto("about:blank")
    teacher.page.close()
    return ada, bo, cy


def answer_the_quiz(pupil):
    """Gives the numbers in their form."""
    pupil.follow(QUIZ_TITLE)
    prompt = pupil.cell("prompt-count_over").locator("p").first
    expect(prompt).to_contain_text("and adds")
    words = prompt.text_content().rstrip(".").replace(",", "").split()
    limit, bonus = (each for each in words if each.isdigit())
    code = f"def count_over(scores):\n    return sum(s > {limit} for s in scores) + {bonus}\n"
    assert "passes" in pupil.run("answer-count_over", f"{code}check(count_over)")
    return limit, bonus


def test_a_lesson_and_then_next_weeks(room, tmp_path):
    ada, bo, cy = first_week(room)
    room.server.kill()
    room.server.start()

    teacher = room.teacher()  # at another computer
    teacher.square("Cy Cox", "top_three_cards", "passed")
    teacher.set_own("quiz.toml", QUIZ)
    # Ada and Bo have swapped computers, and Bo has lost his code.
    ada, bo = bo.join("Ada Ash", ada.code), ada.knock_at("Bo Bell")
    bo.press("Ask my teacher to let me in")
    number = bo.page.locator(".room-code").text_content()
    teacher.sees("Waiting to be let in")
    teacher.press(f"Let in Bo Bell, number {number}")
    bo.is_in("Bo Bell").sees("Handed in")

    assert answer_the_quiz(ada) != answer_the_quiz(bo)
    ada.run("answer-is_leap", "def is_leap(year):\n    return year % 4 == 0\ncheck(is_leap)")
    for each in (ada, bo):
        each.hand_in()
    teacher.square("Ada Ash", "count_over", "passed")
    teacher.mark()
    assert teacher.term("My class") == [
        ["Ada Ash", "1", "3"],
        ["Bo Bell", "1", "1"],
        ["Cy Cox", "2", ""],
    ]
    teacher.page.get_by_text("Gradebook: fill one in").click()
    book = b"Name,Quiz\nAda Ash,\nBo Bell,\nCy Cox,\n"
    teacher.choose("Gradebook", {"name": "book.csv", "mimeType": "text/csv", "buffer": book})
    teacher.page.get_by_label("Gradebook column").fill("Quiz")
    teacher.mark()
    filled = teacher.report()["gradebook-filled.csv"].decode("utf-8-sig").replace('"', "")
    assert filled.split()[1:] == ["Ada", "Ash,3", "Bo", "Bell,1", "Cy", "Cox,"]
    teacher.press("Reopen Cutting")
    teacher.press("Cy Cox")
    expect(teacher.dialog.get_by_label("Comment").first).to_have_value("Well cut, Cy.")
    teacher.press("Done")
    assert serious_faults(teacher.page) == []
    ada.open("exercises/04-cutting").has("answer-cut", RIGHT)

    teacher.press("Students")
    with zipfile.ZipFile(teacher.download("Export everything").path()) as archive:
        archive.extractall(tmp_path / "all")
    (cutting,) = tmp_path.glob("all/*/Cutting*/hand-ins")
    scores = {row["student"]: row["score"] for row in grade(cutting, tmp_path / "report")}
    assert scores == {"Ada Ash": "1", "Bo Bell": "1", "Cy Cox": "2"}

    teacher.press("Delete: Cy Cox")
    with teacher.page.expect_navigation():
        teacher.confirm("Delete")
    teacher.press("Marks")
    teacher.sees("My class: Cutting")
    assert teacher.term("My class") == [["Ada Ash", "1", "3"], ["Bo Bell", "1", "1"]]
    with zipfile.ZipFile(io.BytesIO(room.server.teacher("export"))) as archive:
        assert not [
            n for n in archive.namelist() if b"Cy" in n.encode() or b"Cy Cox" in archive.read(n)
        ]

    teacher.page.set_viewport_size({"width": 375, "height": 700})
    for tab in ("Lesson", "Set work", "Marks", "Students"):
        teacher.press(tab)
        assert overflow(teacher.page) <= 0, tab
