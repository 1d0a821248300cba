"""The three pages for beginners: what they claim, and that they use nothing too soon."""

import ast
import re

import nbformat
import pytest

from cardlab_tutor.checker import mark
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import defined
from tools.refresh import ROOT

PAGES = ["first-steps", "first-choices", "first-loops"]
TAUGHT = {
    "first-steps": "Module Expr Constant Name Load Store Assign BinOp Add Sub Mult Call "
    "ImportFrom alias FunctionDef arguments arg Return",
    "first-choices": "Compare Gt GtE Lt LtE Eq NotEq If BoolOp And Or UnaryOp Not",
    "first-loops": "List Tuple Subscript For While AugAssign Attribute",
}


def cells(page, kind):
    notebook = nbformat.read(ROOT / "book" / f"{page}.ipynb", 4)
    return {cell.id: cell.source for cell in notebook.cells if cell.cell_type == kind}


def exercises(page):
    return Catalogue().worksheets[page].exercise


@pytest.mark.parametrize("page", PAGES)
def test_no_syntax_comes_before_the_page_that_teaches_it(page):
    taught = " ".join(TAUGHT[each] for each in PAGES[: PAGES.index(page) + 1]).split()
    sources = list(cells(page, "code").values())
    for exercise in exercises(page):
        sources += [exercise.answer, exercise.starter]
        sources += re.findall("```python\n(.*?)```", exercise.prompt, re.DOTALL)
    for source in sources:
        used = {type(node).__name__ for node in ast.walk(ast.parse(source))}
        assert used <= set(taught), source


@pytest.mark.parametrize("page", PAGES)
def test_a_page_is_one_sitting_long(page):
    assert 1200 <= len(" ".join(cells(page, "markdown").values()).split()) <= 1800


@pytest.mark.parametrize(
    ("name", "variable"),
    [
        ("predict_hand_size", "hand"),
        ("predict_branch", "points"),
        ("predict_running_total", "total"),
    ],
)
def test_a_prediction_is_marked_by_what_its_code_does(name, variable):
    exercise, names = Catalogue().exercises[name], {}
    exec(re.search("```python\n(.*?)```", exercise.prompt, re.DOTALL)[1], names)
    assert defined(exercise, exercise.answer)() == names[variable]


def test_the_first_page_quotes_real_reports():
    text = cells("first-steps", "markdown")["after-ace-of"]
    exercise = Catalogue().exercises["cards_in_decks"]
    wrong = exercise.answer.replace("*", "+")
    reports = [
        mark(exercise, defined(exercise, code))
        for code in (exercise.starter, wrong, exercise.answer)
    ]
    assert exercise.starter in text
    for (sign, words), report in zip(
        re.findall(r"\| ([○✗✓]) (.*?) \|", text), reports, strict=True
    ):
        assert f"{sign} cards_in_decks {words}." in report._repr_html_()
    for line in re.search("```text\n(.*?)\n```", text, re.DOTALL)[1].splitlines():
        assert " ".join(line.split()) in str(reports[1])
    assert "Hint 1" in reports[1]._repr_html_()
