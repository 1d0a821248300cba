"""Exercises in which the student writes the test."""

import json
import re
import textwrap

import pytest

from cardlab.practice import answer, hint, put_in_order
from cardlab_tutor import checker
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import defined
from cardlab_tutor.exercises.picking import builds_on
from cardlab_tutor.views.puzzle.trying import tried
from cardlab_tutor.views.stepping.runs import of_example
from cardlab_tutor.worksheets.handouts import put_together
from cardlab_tutor.worksheets.notebooks import worksheet
from cardlab_tutor.worksheets.worked import worked_call
from tests.grading.classroom import grade, handin, write
from tests.practice.learner import checked
from tests.practice.teacher import checked_in, exercise, loaded, verdict
from tools.refresh import ROOT

GUIDE = (ROOT / "book/teachers/own-exercises.md").read_text("utf-8")
(QUIZ,) = [each for each in re.findall("```toml\n(.*?)```", GUIDE, re.S) if ".fault]]" in each]
FLUSH, NEARLY = "category(parse_cards('2H 5H 9H JH KH'))", "category(parse_cards('2H 5H 9H JH KS'))"
GOOD = f"assert {FLUSH} == 'flush'\nassert {NEARLY} == 'high card'"
BOOK = Catalogue().exercises


@pytest.fixture(autouse=True)
def forget_loaded_files(monkeypatch):
    monkeypatch.setattr(checker, "known", Catalogue())


def flushes(body, above=""):
    heading = f"from cardlab import parse_cards; {above}\ndef test_flushes(category):\n"
    return heading + textwrap.indent(body, "    ")


RIGHT = [
    flushes(GOOD),
    flushes(f"{GOOD}\nreturn True"),
    flushes(GOOD).replace("category", "f"),
    flushes(GOOD.replace("category(", "category(hand=")),
    flushes(GOOD.replace("parse_cards(", "tuple(parse_cards(").replace("))", ")))")),
    flushes(f"found.append({FLUSH})\nassert found == ['flush']\n{GOOD}", "found = []"),
    flushes(
        f"import unittest\nunittest.TestCase().assertEqual({FLUSH} + {NEARLY}, 'flushhigh card')"
    ),
]
WRONG = [
    ("assert False", "fails-before-calling", "before it has called `category`"),
    (f"{GOOD}\nassert False", "rejects-a-right-one", "Last, you gave it"),
    ("assert category", "never-calls", "never calls `category`"),
    ("assert category == 'flush'", "fails-before-calling", "line 3"),
    (f"return {FLUSH} == 'flush'", "returns-a-comparison", "returns `True`"),
    (f"print({FLUSH} == 'flush')", "asserts-nothing", "0 of 2"),
    (f"assert {FLUSH}, 'flush'", "always-true", "compares nothing"),
    (f"assert ({FLUSH} == 'flush', 'oh')", "always-true", "tuple"),
    (f"assert {FLUSH} == 'pair' or 'flush'", "always-true", "after `or`"),
    (f"yield {FLUSH}", "yields", "runs none of its lines"),
    (f"assert {NEARLY} != 'flush'", "misses-no-flushes", 'never answers "flush"'),
    (f"assert 'flush' == {FLUSH}", "no-near-miss", "1 of 2"),
    (f"assert {NEARLY} == 'flush'", "rejects-a-right-one", "It rightly gave: 'high card'"),
    (f"a = {NEARLY}\nb = {FLUSH}\nassert a == 'flush'", "rejects-a-right-one", "'high card'"),
    ("assert category('2H 5H 9H JH KH') == 'flush'", "not-allowed", "five different cards"),
    ("assert category(parse_cards('2H 2H 9H JH KH'))", "not-allowed", "five different cards"),
    ("try: category([])\nexcept: pass\n" + GOOD, "not-allowed", "five different cards"),
    ("assert category(1, 2)", "not-allowed", "called as `category(hand)`"),
    (f"{GOOD}\nassert catgory([])", "misspelt-name", "catgory"),
    (f"{GOOD}\nwhile True: pass", "never-ends", "did not finish"),
    (f"{GOOD}\nexit()", "exits", "exits"),
]


@pytest.mark.parametrize("code", RIGHT)
def test_a_good_test_passes(code):
    assert "It catches both faulty versions." in str(checked(code, "test_flushes"))


@pytest.mark.filterwarnings("ignore:assertion is always true")
@pytest.mark.parametrize(("body", "mistake", "words"), WRONG)
def test_a_poor_test_is_told_why(body, mistake, words):
    report = checked(flushes(body), "test_flushes")
    assert (report.status, report.mistake, report.repair) == ("failed", mistake, None), report
    assert words in str(report)


def test_a_wrong_assert_is_pointed_at_and_its_hand_is_drawn():
    report = checked(flushes(f"assert {NEARLY} == 'pair'\n{GOOD}"), "test_flushes")
    assert report.line == 3 and "King of Spades" in report._repr_html_()


def test_a_test_that_works_only_once_has_caught_nothing():
    code = flushes(f"assert {FLUSH} == next(names, '')", "names = iter(['flush'])")
    assert checked(code, "test_flushes").mistake == "keeps-state"


@pytest.mark.slow
def test_the_command_gives_the_marks_that_check_gives(tmp_path):
    codes = [*RIGHT, *(flushes(body) for body, _, _ in WRONG[:7] + WRONG[10:15])]
    files = {
        f"s{number:02}.ipynb": handin(f"S{number:02}", "poker", solved=False, test_flushes=code)
        for number, code in enumerate(codes)
    }
    rows = grade(write(tmp_path / "in", files), tmp_path / "out")
    assert [row["test_flushes"] for row in rows] == ["1"] * len(RIGHT) + ["0"] * 12
    feedback = "".join(page.read_text("utf-8") for page in (tmp_path / "out").rglob("*.html"))
    assert "1 of 2 faulty versions" in feedback and "It rightly gave" in feedback


@pytest.mark.slow
def test_a_teachers_file_is_marked_by_the_command(tmp_path):
    write(tmp_path, {"quiz.toml": QUIZ})
    files = {}
    for name, scores in {"Ann": "50, 0", "Bo": "90, 0"}.items():
        notebook = worksheet(loaded(QUIZ), checked=False)
        next(c for c in notebook["cells"] if c["id"] == "answer-test_pass_mark")["source"] = (
            f"def test_pass_mark(f):\n    assert [*map(f, [{scores}])] == [True, False]"
        )
        files[f"{name}.ipynb"] = json.dumps(notebook)
    source = write(tmp_path / "in", files)
    rows = grade(source, tmp_path / "out", "--exercises", tmp_path / "quiz.toml")
    assert [row["test_pass_mark"] for row in rows] == ["1", "0"]


def test_an_exam_holds_no_version_and_a_packed_worksheet_holds_them_all():
    exam = json.dumps(worksheet(loaded(QUIZ), checked=False))
    assert "assert has_passed(80)" in exam and "each of 2 faulty ones" in exam
    assert not any(secret in exam for secret in (">= 50", "has_passed(50)", "passes everyone"))
    test = "def test_pass_mark(has_passed):\n    assert has_passed(50)\n"
    assert checked_in(QUIZ, test).mistake == "misses-generous"
    assert checked_in(QUIZ, f"{test}    assert not has_passed(0)").passed


def about(subject, test, fault, more=""):
    settings = f"kind = 'test'\nsubject = '''{subject}'''\n{more}\n"
    faulty = f"[[exercise.fault]]\nid = 'f'\nsays = 'It is wrong.'\ncode = '''{fault}'''"
    return exercise("test_it", f"def test_it(it):\n    {test}", settings + faulty)


def test_every_right_version_must_be_accepted():
    other = "also_subject = ['def it(n): return [n, 1]']"
    file = about("def it(n): return [1, n]", "assert 3 in it(3)", "def it(n): return [1]", other)
    report = verdict(file, test_it="def test_it(it):\n    assert it(3) == [1, 3]")
    assert not report.passed and "accepts another right one" in report.message
    assert worked_call(loaded(file).exercise[0]) == "", "that would be the whole answer"


def test_one_version_cannot_spoil_the_list_that_the_next_is_given():
    sorts = "def it(xs):\n    xs.sort()\n    return xs[0]"
    file = about(sorts, "assert it([2, 1]) == 1", "def it(xs): return xs[0]")
    assert verdict(file, test_it="xs = [2, 1]\ndef test_it(it):\n    assert it(xs) == 1").passed


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["return 1 / 0", "while True: pass"])
def test_a_fault_that_crashes_or_loops_is_caught(fault):
    file = about("def it(n): return 6 / n", "assert it(2) == 3", f"def it(n):\n    {fault}")
    assert verdict(file, test_it="def test_it(f):\n    assert f(3) == 2").passed
    assert verdict(file, test_it="def test_it(f):\n    f(0)").mistake == "subject-raises"


def test_a_test_may_expect_an_error():
    test = "try: it(0)\n    except ZeroDivisionError: return\n    assert False"
    file = about("def it(n): return 6 / n", test, "def it(n): return 0")
    assert verdict(file, test_it=f"def test_it(it):\n    {test}").passed


def test_picking_a_test_does_not_give_away_its_subject():
    assert builds_on(BOOK["test_straights"]) == []
    double = exercise("it", "def it(n): return twice(n)\ndef twice(n): return 2 * n", "cases=['1']")
    own = loaded(double + about("it", "assert it(3) == 6", "def it(n): return n"))
    sheet = put_together(own, ["test_it"])
    assert [each.subject_name for each in sheet.exercise] == ["it"]
    assert "twice" not in json.dumps(worksheet(sheet, checked=False))


def test_the_other_kinds_of_help():
    found = BOOK["test_flushes"]
    assert hint("test_flushes", 1).text == found.hints[0]
    assert answer("test_flushes").text == found.answer
    assert type(put_in_order("test_flushes")).__name__ == "Puzzle"
    assert tried(found, found.answer).passed and not tried(found, found.mistake[0].code).passed
    run = of_example(found, defined(found, found.mistake[0].code))
    assert run.error is None and "four cards of one suit" in run.notes[0]
    run = of_example(found, defined(found, flushes(f"assert {NEARLY} == 'flush'")))
    assert isinstance(run.error, AssertionError) and "a right version" in run.notes[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    assert has_passed(50)\n", "", "the answer does not catch the fault strict"),
        ("has_passed(80)", "has_passed(8)", "the answer fails on a right version"),
        ("has_passed(80)", "has_passed(800)", "that allowed refuses"),
        ('[">=", ">"]', '["<=", ">"]', "text in the subject"),
        ('[">=", ">"]', '[">=", "> >"]', "Python cannot read the fault strict"),
        ('change = [">=", ">"]', 'code = "def other(): pass"', "must define has_passed"),
        ('change = [">=", ">"]', "", "needs either code or change"),
        ('"generous"', '"strict"', "the same id"),
        ('kind = "test"', "", 'subject goes only with kind = "test"'),
        ('kind = "test"', 'kind = "test"\ncases = ["1"]', "cases does not go with"),
        ("def has_passed(score):\n    return score >= 50", "passing", "not a function that this"),
        ("def has_passed(score):\n    return", "class A:\n    x =", "cannot be a class"),
        ("def test_pass_mark(has_passed)", "def test_pass_mark()", "takes one parameter"),
        ('refusal = "A score is from 0 to 100."', "", "go together"),
        (QUIZ[QUIZ.index("[[exercise.fault]]") :], "", "an empty test would pass"),
    ],
)
def test_a_slip_in_the_file_is_named(old, new, message):
    with pytest.raises(ValueError, match=f"in exercise test_pass_mark, .*{message}"):
        loaded(QUIZ.replace(old, new, 1))
