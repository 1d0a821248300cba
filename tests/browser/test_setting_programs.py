"""A program is set through the desk's form, done on the workbench, and marked by group."""

import json
import re
import tomllib
import zipfile

import pytest
from playwright.sync_api import expect

from cardlab_tutor.worksheets.notebooks import as_json, worksheet
from tests.browser.teacher import PAGE, Teacher
from tests.browser.test_every_page import overflow, serious_faults
from tests.grading import test_groups_and_rubric as alike
from tests.grading.classroom import write
from tests.grading.in_memory import zipped
from tests.grading.test_programs_and_forms import right_for, with_answers
from tests.practice.teacher import example, loaded

pytestmark = pytest.mark.slow

GRADE = 'score = int(input("Score: "))\nprint("Pass" if score >= 50 else "Fail")'


def type_across(keys, *texts):
    """Into one box after another."""
    for place, text in enumerate(texts):
        if place:
            keys.press("Tab")
        keys.type(text)


def saved_file(teacher):
    return teacher.download("Download the exercise file").path().read_text("utf-8")


def test_a_program_and_a_function_are_set_with_no_toml(visit):
    page = visit(PAGE).page
    teacher, keys, verdict = Teacher(page), page.keyboard, page.locator(".desk-verdict")
    page.on("dialog", lambda dialog: dialog.accept())
    teacher.press("Add a whole program")
    type_across(keys, "Say Pass from 50 up.", GRADE, "80")
    teacher.press("Add a run")
    keys.type("20")
    first = page.get_by_role("group", name="Question 1")
    expect(first.locator(".desk-expected")).to_contain_text("Score: ‹20›\nFail")
    expect(first).to_contain_text("This wrong answer would pass")
    teacher.press("Add that run")
    expect(first.get_by_label("What is typed, in run 3")).to_have_value(re.compile(r"\d+"))

    teacher.press("Add a function or a class")
    type_across(keys, "Write half.", "def half(n):\n    return n // 0")
    second = page.get_by_role("group", name="Question 2")
    expect(second).to_contain_text("Still to fill in: a run")
    type_across(keys, "", "9")
    expect(second).to_contain_text("ZeroDivisionError")
    second.get_by_label("Your answer").fill("def half(n):\n    return n // 2")
    expect(second).to_contain_text("half(9)\ngives 4")
    expect(verdict).to_contain_text("Ready to set, out of 2: q1, half.")
    page.set_viewport_size({"width": 375, "height": 700})
    assert (serious_faults(page), overflow(page)) == ([], 0)

    page.reload()
    expect(first.get_by_label("Your answer")).to_have_value(GRADE)
    first.get_by_label("Points").fill("2,5")
    program, function = tomllib.loads(saved_file(teacher))["exercise"]
    assert program["inputs"][:2] == [["80"], ["20"]] and program["points"] == 2.5
    assert (function["name"], function["cases"]) == ("half", ["9"])


def test_the_form_keeps_what_it_does_not_show_and_each_student_gets_a_form(visit, tmp_path):
    text = example("forms")
    write(tmp_path, {"quiz.toml": text, "list.csv": "Name\nAda Ash\nBo Bell\n"})
    page = visit(PAGE).page
    teacher = Teacher(page)
    teacher.choose("Open a file to edit", tmp_path / "quiz.toml")
    question = page.get_by_role("group", name="Question 1")
    expect(question).to_contain_text("which is kept: vary")
    question.get_by_label("Arguments, in run 2").fill("[0]")
    assert saved_file(teacher) == text.replace('"[]"', '"[0]"')

    teacher.choose("Students, for a copy each", tmp_path / "list.csv")
    expect(page.locator("#desk-setting")).to_contain_text("Ada Ash; Bo Bell")
    with zipfile.ZipFile(teacher.download("Download the exam").path()) as archive:
        copies = {name: json.loads(archive.read(name)) for name in archive.namelist()}
    ada, bo = copies.values()
    files = {name: with_answers(e, count_over=right_for(ada)) for name, e in copies.items()}
    assert right_for(ada) != right_for(bo)
    teacher.choose("Exercise file", tmp_path / "quiz.toml")
    teacher.mark(write(tmp_path, {"in.zip": zipped(files)}) / "in.zip")
    assert teacher.scores() == {"Ada Ash": "1", "Bo Bell": "0"}
    expect(teacher.results).to_contain_text("answers Ada Ash's form")


def test_a_student_runs_checks_and_steps_through_a_program(visit, tmp_path):
    text = example("program") + example("files").partition("\n")[2]
    write(tmp_path, {"quiz.ipynb": as_json(worksheet(loaded(text)))})
    reader = visit("book/workbench").open_file(tmp_path / "quiz.ipynb")
    page, check = reader.page, reader.output("check-total")
    wrong = "t = 1\ntry:\n    while n := int(input('Next? ')):\n        t += n\n"
    wrong += "except EOFError:\n    pass\nprint('Total:', t)"
    reader.start("answer-total", wrong)
    page.get_by_label("Next?").fill("5")
    page.keyboard.press("Enter")
    reader.press("End the input")
    expect(reader.output("answer-total")).to_contain_text("Total: 6")

    assert "Look at line 1" in reader.run("check-total")
    expect(check.locator("mark")).to_have_text(["→ Total: 8", "→ Total: 7"])
    expect(reader.cell("answer-total").locator(".live-at-fault")).to_have_text("t = 1")
    assert serious_faults(page) == []
    reader.press("Step through this example", "check-total")
    expect(check).to_contain_text("Line 1 is next: t = 1")

    reader.paste("answer-total", wrong.replace("t = 1", "t = 0"))
    expect(check).to_contain_text("Press Run to check this version")
    assert "total passes" in reader.run("check-total")
    assert reader.run("answer-best_score", loaded(text).exercise[1].answer) == "Bo wins with 12"
    expect(reader.output("progress")).to_contain_text("2 of 2 passed")


def test_a_class_is_marked_by_group_from_the_keyboard(visit, tmp_path):
    sheet = worksheet(loaded(alike.QUIZ), checked=False)
    files = {
        f"{name}.ipynb": with_answers(sheet, name, half=half, why=why)
        for name, (half, why) in alike.ANSWERS.items()
    }
    write(tmp_path, {"quiz.toml": alike.QUIZ, "in.zip": zipped(files)})
    page = visit(PAGE).page
    teacher, keys = Teacher(page), page.keyboard
    teacher.choose("Exercise file", tmp_path / "quiz.toml")
    teacher.mark(tmp_path / "in.zip")
    teacher.press("Read why")
    for item in [("One list", "2"), ("Vague", "0.5")]:
        teacher.press("Add an item")
        type_across(keys, *item)
    group = page.get_by_role("group", name="Ada, Bo, Cy: why")
    group.focus()
    keys.type("1cWell put")
    keys.press("Escape")
    keys.type("j2j2jm1")
    expect(group).to_contain_text("Each gets 2 of 2.")
    assert serious_faults(page) == []

    group.get_by_text("Read all 3").click()
    teacher.press("Take Bo out of the group")
    expect(page.get_by_role("group", name="Bo: why", exact=True)).to_be_focused()
    keys.type("12")
    page.get_by_label("Points for item 2").fill("1.5")
    wanted = {"Ada": "2", "Bo": "1.5", "Cy": "5", "Di": "1.5", "Ed": "1.5", "Flo": "1"}
    assert teacher.scores() == wanted
    assert b"One list (+2)\nWell put" in teacher.report()["feedback/cy-feedback.html"]

    page.reload()
    teacher.press("Reopen")
    teacher.wait()
    assert teacher.scores() == wanted
    teacher.press("Bo")
    expect(teacher.dialog.get_by_label("Vague")).to_be_checked()
