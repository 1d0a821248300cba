"""Two careless students, on two computers. No answer is lost, or handed in under another name."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import overflow, serious_faults
from tests.browser.test_like_a_person import PHONE
from tests.browser.test_opening import saved, through_colab
from tests.grading.quiz import copy_of, quiz
from tools.refresh import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("saving_data")]

SHEET, OTHER = "exercises/first-steps", "exercises/01-deck"
CELLS = nbformat.read(ROOT / f"{SHEET}.ipynb", 4).cells
STARTERS = {cell.id: cell.source for cell in CELLS if cell.id.startswith("answer-")}
Q1, Q2, Q3 = list(STARTERS)[:3]
FILL = """(spare) => {
  localStorage.spare = "x".repeat(spare);
  for (let n = 22, i = 0; n >= 0; ) try { localStorage[i++] = "x".repeat(2 ** n) } catch { n-- }
  localStorage.removeItem("spare");
}"""


def sign(reader, name):
    reader.paste("student-name", f'student_name = "{name}"')
    reader.page.locator("article h1").click()


def working(visit, name, answers, **settings):
    reader = visit(SHEET, **settings)
    if name:
        sign(reader, name)
    for cell, text in answers.items():
        reader.paste(cell, text)
    return reader


def answers(reader):
    texts = {cell: reader.source(cell) for cell in (Q1, Q2, Q3)}
    return {cell: text for cell, text in texts.items() if text != STARTERS[cell]}


def is_working(reader, name):
    """The bar at the top, the name cell and the download all say so."""
    reader.page.mouse.wheel(0, 2000)
    expect(reader.page.locator(".live-whose")).to_have_text(f"{name}’s work")
    expect(reader.page.locator(".live-whose")).to_be_in_viewport()
    assert f'"{name}"' in reader.source("student-name")
    assert reader.download().name.endswith(f"{name.replace(' ', '-')}.ipynb")


def reloading(reader, *buttons):
    with reader.page.expect_navigation():
        for button in buttons:
            reader.press(button)


@pytest.mark.parametrize("button", ["Download notebook", "Save all my work"])
def test_work_from_home_joins_work_from_school(visit, button):
    school = working(visit, "Ada Ash", {Q1: "one", Q2: "two"})
    school.add("mine = 1", below=Q1)
    home = working(visit, "Ada Ash", {Q3: "three"})
    school.take_in(home.download(button))
    assert answers(school) == {Q1: "one", Q2: "two", Q3: "three"} and "mine = 1" in school.sources()

    # From now on each computer knows her files, and only a cell that changed twice is asked about.
    home.open_file(old := school.download(button))
    assert home.sources() == school.sources()
    home.paste(Q1, "one, from home")
    home.paste(Q2, "two, from home")
    school.paste(Q2, "two, from school")
    school.paste(Q3, "three, from school")
    school.choose(file := home.download(button))
    dialog = school.page.get_by_role("dialog")
    expect(dialog.locator("pre")).to_have_text(["two, from school", "two, from home"])
    assert serious_faults(school.page) == []
    dialog.get_by_label("In the file").check()
    reloading(school, "Use what I chose")
    for again in (file, old):
        school.open_file(again)
    assert answers(school) == {Q1: "one, from home", Q2: "two, from home", Q3: "three, from school"}
    assert "two, from school" in school.history(Q2)


@pytest.mark.parametrize("carry", [dict, through_colab], ids=["Jupyter", "Colab"])
def test_a_notebook_that_has_been_edited_elsewhere_merges(visit, tmp_path, carry):
    reader = working(visit, "Ada Ash", {Q1: "one", Q2: "two"})
    notebook = json.loads(reader.download().read_text("utf-8"))
    next(cell for cell in notebook["cells"] if cell["id"] == Q1)["source"] = "one, elsewhere"
    reader.paste(Q2, "two, here")
    reader.open_file(saved(tmp_path / "Copy.ipynb", carry(notebook)))
    assert answers(reader) == {Q1: "one, elsewhere", Q2: "two, here"}


@pytest.mark.parametrize("way", ["the cell", "Correct my name", "Download notebook"])
def test_typing_another_name_takes_nobodys_work(visit, way):
    reader = working(visit, "Ada Ash", {Q1: "hers"})
    if way == "Correct my name":
        reader.press(way)
        reader.page.keyboard.press("ControlOrMeta+a")
        reader.answer("Bo Bell")
    else:
        sign(reader, "Bo Bell")
    if way == "Download notebook":
        reader.press(way)
    place = reader.cell("student-name") if way == "the cell" else reader.page.get_by_role("dialog")
    place.get_by_role("button", name="I am not Ada Ash").click()
    reloading(reader, "Start")
    assert answers(reader) == {}
    is_working(reader, "Bo Bell")
    reloading(reader, "Change student", "Ada Ash")
    assert answers(reader) == {Q1: "hers"}


def test_a_name_is_corrected_everywhere_at_once(visit):
    reader = working(visit, "Ada Ahs", {Q1: "hers"})
    sign(reader, "Ada Ash")
    reader.press("Correct my name", "student-name")
    is_working(reader, "Ada Ash")
    assert answers(reader) == {Q1: "hers"}
    sign(reader, "Ada Ash & Bo Bell")
    assert "Ada Ash & Bo Bell" in reader.open(SHEET).download().read_text("utf-8")


def test_a_name_for_one_download_does_not_take_earlier_work(visit):
    reader = working(visit, "", {Q1: "hers"}).new_tab().open(OTHER)
    reader.paste("answer-make_deck", "his")
    reader.press("Download notebook")
    reader.answer("Bo Bell")
    with reader.page.expect_navigation():
        handed_in = reader.download("It is not mine")
    assert "Bo-Bell" in handed_in.name and '"his"' in handed_in.read_text("utf-8")
    assert answers(reader.open(SHEET)) == {}
    reader.press("Change student")
    with reader.page.expect_navigation():
        reader.page.get_by_role("button", name="No name").click()
    assert answers(reader) == {Q1: "hers"} and "his" not in reader.open(OTHER).sources()


@pytest.mark.parametrize("is_later", [True, False], ids=["a new sitting", "the same one"])
def test_i_am_not_a_takes_his_sitting_and_gives_hers_back(visit, is_later):
    reader = working(visit, "Ada Ash", {Q1: "hers = 1", Q3: "hers = 3"}, **PHONE)
    if is_later:
        expect(reader.new_tab().page.locator(".live-who")).to_contain_text("I am Ada Ash")
    reader.type(Q1, "his")
    reader.paste(Q2, "his too")
    reader.add("his_cell = 1", below=Q2)
    reader.press("I am not Ada Ash")
    expect(reader.page.get_by_role("dialog")).to_contain_text("goes with you")
    assert (serious_faults(reader.page), overflow(reader.page)) == ([], 0)
    with reader.page.expect_navigation():
        reader.answer("Bo Bell")
    assert answers(reader) == {Q1: "his", Q2: "his too"} and "his_cell = 1" in reader.sources()
    is_working(reader, "Bo Bell")

    reloading(reader.new_tab(), "I am Ada Ash")
    assert answers(reader) == {Q1: "hers = 1", Q3: "hers = 3"}
    assert "his_cell = 1" not in reader.sources()


def after_a_pause(visit, name):
    """One student has answered two questions, and another has come to the same tab."""
    reader = visit(locale="en-GB")  # a shared profile would keep its clock
    reader.page.clock.install()
    reader.open(SHEET)
    if name:
        sign(reader, name)
    for cell, text in {Q1: "answer = 1", Q2: "answer = 2"}.items():
        reader.paste(cell, text)
    reader.page.clock.fast_forward("03:00")
    return reader


def test_a_small_change_after_a_pause_is_taken_for_the_next_students(visit):
    reader = after_a_pause(visit, "Ada Ash")
    reader.editor(Q1).press("End")
    reader.page.keyboard.type("0")
    reader.press("I am not Ada Ash")
    expect(reader.page.locator(".live-tick:has(:checked) code")).to_have_text(["answer = 10"])
    with reader.page.expect_navigation():
        reader.answer("Bo Bell")
    assert answers(reader) == {Q1: "answer = 10"}
    reloading(reader, "Change student", "Ada Ash")
    assert answers(reader) == {Q1: "answer = 1", Q2: "answer = 2"}
    assert reader.history(Q1) == ["answer = 10"]
    expect(reader.page.get_by_text("Bo Bell took back")).to_be_visible()

    # Her name cannot be made into his, and a download does not go out under it unasked.
    sign(reader, "Bo Bell")
    reader.press("Correct my name", "student-name")
    buttons = reader.page.get_by_role("dialog").get_by_role("button")
    expect(buttons).to_have_text(["I am not Ada Ash", "Cancel"])
    reader.new_tab().paste(Q3, "his")
    reader.press("Download notebook")
    expect(reader.page.get_by_role("dialog")).to_contain_text("Are you Ada Ash?")


def test_a_name_after_a_pause_does_not_take_the_work_before_it(visit):
    reader = after_a_pause(visit, "")
    reader.paste(Q3, "his")
    sign(reader, "Bo Bell")
    reloading(reader, "I am Bo Bell", "It is not mine")
    assert answers(reader) == {Q3: "his"}


def test_a_tab_that_has_been_left_asks_who_is_there(visit):
    reader = visit(locale="en-GB")  # a shared profile would keep its clock
    reader.page.clock.install()
    sign(reader.open(SHEET), "Ada Ash")
    question = reader.page.locator(".live-who")
    expect(question).to_be_hidden()
    reader.page.clock.fast_forward("20:00")
    reader.paste(Q3, "x")
    expect(question).to_be_in_viewport()
    reader.press("I am Ada Ash")
    expect(question).to_be_hidden()


@pytest.mark.parametrize("way", ["Add my name", "the cell"])
def test_work_with_no_name_can_take_a_name_that_is_on_the_list(visit, way):
    reader = working(visit, "", {Q1: "hers"})
    reader.become("Ada Ash")
    reader.press("Change student")
    with reader.page.expect_navigation():
        reader.page.get_by_role("button", name="No name").click()
    if way == "the cell":
        sign(reader, "Ada Ash")
        reader.press("I am Ada Ash", "student-name")
    else:
        reader.press(way)
        reader.answer("Ada Ash")
    is_working(reader, "Ada Ash")
    assert answers(reader) == {Q1: "hers"}
    reader.press("Change student")
    expect(reader.page.get_by_role("dialog").get_by_role("button")).to_have_text(
        ["Start", "Cancel"]
    )


@pytest.mark.parametrize(("his", "hers"), [("", "Ada Ash"), ("Bo Bell", ""), ("Bo Bell", None)])
def test_a_friends_file_is_only_looked_at(visit, his, hers):
    friend = working(visit, his, {Q1: "print('his')", Q2: "2"})
    if not his:
        friend.press("Download notebook")
    file = friend.download("Download notebook" if his else "Download with no name")
    reader = visit(SHEET) if hers is None else working(visit, hers, {Q1: "hers"})
    expect(reader.output("progress")).to_contain_text("passed")
    before = reader.stored()
    assert reader.open_file(file).run(Q1) == "his"
    expect(reader.page.locator(".live-whose")).to_contain_text(his or "no name")
    reader.editor(Q1).press("x")
    assert reader.source(Q1) == "print('his')" and serious_faults(reader.page) == []
    assert reader.stored() == before


def test_next_weeks_quiz_of_the_same_name_is_another_notebook(visit, tmp_path):
    reader = visit("book/workbench")
    for week in (1, 2):
        (tmp_path / f"{week}.ipynb").write_text(copy_of(quiz(week)))
    reader.open_file(tmp_path / "1.ipynb").paste("answer-q1", "first = 1")
    assert "first" not in reader.open_file(tmp_path / "2.ipynb").source("answer-q1")
    assert reader.open_file(tmp_path / "1.ipynb").source("answer-q1") == "first = 1"


def test_history_goes_before_work_and_the_student_is_told_first(visit):
    reader = working(visit, "Ada Ash", {Q1: "a" * 3000})
    reader.paste(Q1, "short")
    reader.page.evaluate(FILL, 500)
    reader.open(SHEET)
    expect(reader.page.locator(".live-warnings")).to_contain_text("nearly full")
    assert reader.history(Q1) == ["a" * 3000]
    reader.paste(Q2, "b" * 2000)
    expect(reader.page.locator(".live-warnings")).to_contain_text("have gone to make room")
    assert answers(reader.open(SHEET)) == {Q1: "short", Q2: "b" * 2000}


def test_an_app_on_an_ipad_says_why_it_is_empty(visit):
    file = working(visit, "Ada Ash", {Q1: "hers"}).download("Save all my work")
    reader = visit()
    reader.context.add_init_script("navigator.standalone = true")
    with reader.open(SHEET).page.expect_file_chooser() as chooser:
        reader.press("Open my saved file")
    with reader.page.expect_navigation():
        chooser.value.set_files(file)
    reloading(reader, "This is my work")
    assert answers(reader) == {Q1: "hers"}
    expect(reader.page.get_by_text("starts empty")).to_have_count(0)
