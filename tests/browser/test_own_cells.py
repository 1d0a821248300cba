"""Added cells, and the workbench."""

import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from cardlab.cli import main
from tests.browser.test_every_page import overflow, serious_faults
from tests.browser.test_like_a_person import PHONE
from tests.browser.test_worksheets import graded, scored
from tests.practice.test_worksheets import QUIZ

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("saving_data")]

COURTS = (
    "def count_courts(hand): return sum(10 < card.rank < 14 for card in hand)\ncheck(count_courts)"
)


def test_an_added_cell_is_saved_downloaded_and_marked(visit, tmp_path):
    reader = visit("exercises/04-cutting")
    reader.paste("student-name", "student_name = 'Ada Ash'")
    reader.press("Show the set-up")
    reader.add("def join(a, b): return a + b", below="setup")
    mine = reader.add("def cut(d, at): return join(d[at:], d[:at])\ncheck(cut)", below="answer-cut")
    assert "cut passes" in reader.run(mine)
    reader.page.reload()
    scored(reader, 1)
    assert graded(reader, tmp_path)["score"] == "1"
    reader.press("Move up", mine)  # above the starter, which is then the last definition
    scored(reader, 0)


def test_moving_and_deleting_can_be_undone_even_after_a_reload(visit):
    reader = visit("book/01-deck")
    first, second = reader.page, reader.context.new_page()
    second.goto(first.url)
    book = reader.sources()
    one = reader.add("one = 1", below="card-as-list")
    reader.add("two = 2", below=one)
    start = [book[0], "one = 1", "two = 2", *book[1:]]
    reader.cell(one).get_by_role("button", name="Move down").focus()
    for _ in range(3):  # past the other, past some prose, and past a cell of the book's
        first.keyboard.press("Enter")
    assert reader.sources() == [book[0], "two = 2", book[1], "one = 1", *book[2:]]
    expect(second.locator(".live-printed")).to_have_text(reader.sources())
    for _ in range(3):
        first.keyboard.press("ControlOrMeta+z")
        first.evaluate("document.activeElement.blur()")
    assert reader.sources() == start

    reader.cell(one).get_by_role("button", name="Delete").dblclick()
    assert reader.sources() == [book[0], "two = 2", *book[1:]]
    reader.press("Undo")
    assert reader.sources() == start
    reader.press("Delete", one)
    first.reload()
    assert "one = 1" not in reader.download().read_text("utf-8")
    reader.press("Bring back deleted cells")
    assert reader.sources() == start


def test_a_double_click_adds_one_cell_and_leaves_the_focus_in_it(visit):
    reader = visit("book/01-deck")
    book = reader.sources()
    mine = reader.add("x = 5", below="card-as-list")
    reader.cell(mine).get_by_role("button", name="Add cell").dblclick()
    reader.page.keyboard.type("print(x, 1)")
    assert reader.sources() == [book[0], "x = 5", "print(x, 1)", *book[1:]]


def test_the_workbench_keeps_several_notebooks_on_a_phone(visit):
    reader = visit("book/workbench", **PHONE)
    page = reader.page
    assert reader.sources() == [""]
    mine = reader.add("from cardlab import new_deck\nlen(new_deck())")
    assert reader.run(mine) == "52"
    reader.press("Add text")
    page.keyboard.type("## My *idea*")
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_role("heading", name="My idea")).to_be_visible()
    reader.press("Rename")
    assert overflow(page) == 0 and serious_faults(page) == []
    page.keyboard.press("ControlOrMeta+a")
    reader.answer("Ideas")
    assert overflow(page) == 0 and serious_faults(page) == []
    file = reader.download()
    assert file.name == "Ideas.ipynb"

    with page.expect_navigation():
        reader.press("New notebook")
    reader.add("other = 1")
    reader.press("Delete notebook")
    expect(page.get_by_role("dialog")).to_contain_text("in no download")
    page.keyboard.press("Escape")
    with page.expect_navigation():
        page.get_by_label("Notebook", exact=True).select_option(label="Ideas")
    assert reader.open("book/workbench").source(mine).endswith("len(new_deck())")
    reader.press("Delete notebook")
    with page.expect_navigation():
        reader.press("Delete it")
    assert reader.sources() == ["", "other = 1"]
    expect(reader.open_file(file).page.get_by_role("heading", name="My idea")).to_be_visible()


def test_any_notebook_opens_with_its_text_results_and_widgets(visit, tmp_path):
    dot = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDw"
    dot += "AEhQGAhKmMIQAAAABJRU5ErkJggg=="
    text = new_markdown_cell("| a | b |\n|-|-|\n| `1` | ![dot](attachment:dot.png) |")
    text.attachments = {"dot.png": {"image/png": dot}}
    code = "import ipywidgets\nb = ipywidgets.Button(description='Go')\n"
    code += "b.on_click(lambda b: setattr(b, 'description', 'Gone'))\nb"
    cells = [
        text,
        new_code_cell("print(1)", outputs=[new_output("stream", text="stored")]),
        new_code_cell("print(2)", outputs=[new_output("stream", text="x" * 300_000)]),
        new_code_cell(code, id="button"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "Lesson 3.ipynb")
    reader = visit("book/progress").open_file(tmp_path / "Lesson 3.ipynb")
    expect(reader.page.locator("td img")).to_have_js_property("naturalWidth", 1)
    expect(reader.page.locator(".cell_output")).to_contain_text(["stored", "too big to keep"])
    reader.run("button")
    reader.press("Go")
    expect(reader.output("button")).to_have_text("Gone")
    again = nbformat.read(reader.download(), 4).cells
    assert again[:2] == cells[:2] and again[3] == cells[3]


@pytest.fixture
def quiz(tmp_path):
    (tmp_path / "quiz.toml").write_text(QUIZ)
    for flags in ([], ["--exam"]):
        main(["worksheets", str(tmp_path), "--exercises", str(tmp_path / "quiz.toml"), *flags])
    return tmp_path / "quiz.ipynb"


def test_a_teachers_worksheet_opens_from_a_link_and_is_checked(visit, site, quiz, tmp_path):
    shutil.copy(quiz, site.folder / "our quiz.ipynb")
    reader = visit()
    link = f"{site.address}/book/workbench.html?open=../our quiz.ipynb"
    reader.page.goto(link)
    expect(reader.page.get_by_role("heading", name="Worksheet: Friday quiz")).to_be_visible()
    assert "Which ranks are courts?" in reader.run("answer-count_courts")
    assert "passes" in reader.run("answer-count_courts", COURTS)
    expect(reader.output("progress")).to_contain_text("Friday quiz: 1 of 1 passed")

    reader.page.goto(link)
    reader.page.wait_for_url("**/workbench.html?notebook=*")
    assert reader.source("answer-count_courts") == COURTS
    reader.press("Download notebook")
    reader.page.get_by_label("Your full name").fill("Ada Ash")
    file = reader.download("Download")
    assert file.name == "quiz-worksheet-Ada-Ash.ipynb"
    main(
        [
            "grade",
            str(file),
            "--out",
            str(tmp_path / "out"),
            "--exercises",
            str(quiz.with_suffix(".toml")),
        ]
    )
    assert f'"Ada Ash","{file.name}","graded",1,1' in (tmp_path / "out/grades.csv").read_text(
        "utf-8"
    )

    elsewhere = visit("book/workbench").take_in(file)
    elsewhere.press("Reset", "answer-count_courts")
    assert "..." in elsewhere.source("answer-count_courts")
    (site.folder / "our quiz.ipynb").unlink()

    reader.page.goto(f"{site.address}/book/workbench.html?open=http://other.invalid/a.ipynb")
    expect(reader.page.get_by_role("dialog")).to_contain_text("this same site")


@pytest.mark.parametrize("name", ["quiz", "04-cutting"])
def test_an_exam_opens_with_no_checks(visit, quiz, name):
    main(["worksheets", str(quiz.parent), "--only", "04-cutting", "--exam"])
    reader = visit("book/progress").open_file(quiz.with_name(f"{name}-exam.ipynb"))
    assert "workbench" in reader.page.url and "check" not in "".join(reader.sources())
