"""Worksheets that are put together from several, and the examples for teachers."""

import json
import re

import nbformat
import pytest
from nbclient import NotebookClient

from cardlab.cli import main
from cardlab_tutor.exercises import Catalogue, catalogue, examples
from cardlab_tutor.exercises.packing import packed_in
from cardlab_tutor.exercises.picking import builds_on
from cardlab_tutor.job import Job, mark
from cardlab_tutor.worksheets.loading import from_text
from tests.practice.teacher import cells_of, everything_in, exercise, handed_in, handout, loaded
from tools.refresh import ROOT

BOOK = Catalogue().exercises
GUIDE = (ROOT / "book/teachers/own-exercises.md").read_text("utf-8")
FILES = [text for text in re.findall("```toml\n(.*?)```", GUIDE, re.S) if "[[exercise]]" in text]
OWN = exercise("one", "def one(): return 1") + exercise("two", "def two(): return one() + 1")
OWN += exercise("hidden", "def hidden(): return 'SECRET'")


def carried(notebook):
    ((name, packed),) = packed_in("\n".join(cell["source"] for cell in notebook["cells"]))
    return catalogue.carried(name, packed)


def passes(notebook, exercises, text=OWN):
    """With the right answers, which a teacher's worksheet does not carry."""
    right = Catalogue([loaded(text)]).exercises
    cells = cells_of(notebook, **{each.name: right[each.name].answer for each in exercises})
    return [report.name for report in mark(Job(cells, exercises)).reports if report.passed]


@pytest.mark.slow
@pytest.mark.parametrize(
    "names",
    [
        *([name] for name, each in BOOK.items() if builds_on(each)),
        ["my_war", "round_winner"],
        ["deal", "my_war", "least_deadwood", "margin_of_error", "my_table"],
        pytest.param(list(BOOK), marks=pytest.mark.slow),
    ],
    ids=lambda names: ",".join(names)[:40],
)
def test_an_exam_can_be_passed_with_only_what_it_gives(names):
    _, exam = handout("", names, exam=True)
    picked = exam["metadata"]["cardlab"]["picked"]
    assert passes(exam, [BOOK[name] for name in picked]) == picked and set(picked) == set(names)
    text = "\n".join(cell["source"] for cell in exam["cells"])
    assert not any(BOOK[name].answer in text for name in names) and "packed" not in text


def test_an_opening_says_what_it_is_and_can_leave_out_reminders():
    def opening(top="", **how):
        own = exercise("top", "def top(deck): return deck[0]", """cases = ["cards('2S')"]""")
        return handout(f"title = 'Quiz'\n{top}\n{own}", **how)[1]["cells"][0]["source"]

    assert opening().startswith("# Worksheet: Quiz") and opening(exam=True).startswith("# Quiz")
    for reminder, gone, kept in [("tools", "step_", "a pair"), ("cards", "a pair", "step_")]:
        text = opening(f"leave_out = ['{reminder}']")
        assert kept in text and gone not in text
    with pytest.raises(ValueError, match="leave_out.*tools"):
        opening("leave_out = ['hints']")


def test_the_command_writes_one_worksheet(tmp_path, capsys):
    assert main(["worksheets", str(tmp_path), "--only", "cut,play_round"]) == 0
    assert "build on round_winner" in capsys.readouterr().out
    notebook = nbformat.read(tmp_path / "cut-play_round.ipynb", 4)
    nbformat.validate(notebook)
    about = {"format": 1, "worksheet": "cut-play_round", "picked": ["cut", "play_round"]}
    assert notebook.metadata.cardlab == about and len([*tmp_path.iterdir()]) == 1
    sheet = carried(notebook)
    assert (sheet.name, sheet.exercise) == ("cut-play_round", [BOOK["cut"], BOOK["play_round"]])


@pytest.mark.slow
def test_a_mixed_worksheet_works_alone_in_jupyter(tmp_path):
    text = "\n".join(each.partition("\n")[2] for each in examples().values())
    _, made = handout(text, ["my_war", "is_set"], solved=True)
    notebook = NotebookClient(nbformat.from_dict(made)).execute(cwd=tmp_path)
    said = "19 of 19 passed (23 of 24 points; 1 in hidden parts), and 1 for"
    assert said in json.dumps(notebook.cells[-2].outputs)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("top", "names", "file", "order"),
    [
        ("", ["cut"], "quiz-cut", "one two hidden cut"),
        ("", ["cut", "quiz"], "quiz-cut", "cut one two hidden"),
        ("", ["cut", "two"], "quiz-cut-two", "cut two"),
        ("use = ['cut']\n", [], "quiz", "cut one two hidden"),
        ("use = ['hidden', 'cut']\n", ["deal"], "quiz-deal", "hidden cut one two deal"),
    ],
)
def test_a_teachers_own_are_mixed_with_the_books(top, names, file, order):
    name, notebook = handout(top + OWN, names, filename="quiz.toml")
    sheet = carried(notebook)
    assert name == f"{file}.ipynb" and passes(notebook, sheet.exercise) == order.split()
    assert notebook["metadata"]["cardlab"]["picked"] == order.split()
    assert ("SECRET" in everything_in(notebook)) == ("hidden" in order)


def test_an_exercise_may_build_on_one_of_the_books():
    answer = "def twice(deck): return cut(cut(deck, 1), 1)"
    text = "use = ['cut']\n" + exercise("twice", answer, "cases = ['[1, 2, 3]']")
    assert all(handed_in(text, cut=BOOK["cut"].answer, twice=answer).reports)
    _, notebook = handout(text, ["twice"])
    assert passes(notebook, carried(notebook).exercise, text) == ["twice"]


@pytest.mark.parametrize(
    ("text", "names", "said"),
    [
        ("", [], "nothing to set"),
        ("", ["cutt"], "Did you mean 'cut'"),
        ("use = ['daél']", [], "no exercise or worksheet called 'daél'"),
        (exercise("value", "def value(): return 1"), ["least_deadwood"], "share a notebook"),
    ],
)
def test_what_cannot_be_put_together_is_refused(text, names, said):
    with pytest.raises(ValueError, match=said):
        handout(text, names)


@pytest.mark.parametrize("name", examples())
def test_an_example_draws_no_warning_and_starts_unstarted(name):
    sheet = from_text(examples()[name], name)
    assert sheet.warnings == [] and sheet.title != sheet.name
    assert {report.status for report in handed_in(sheet.text).reports} == {"not started"}


def test_the_guides_files_draw_no_warning():
    assert [loaded(text).warnings for text in FILES] == [[]] * 17 and len(examples()) == 16
