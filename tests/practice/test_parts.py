"""Part marks, credit for a near miss, and what a worksheet may and may not carry."""

import pytest

from cardlab_tutor.views.reports import Progress
from cardlab_tutor.worksheets.notebooks import worksheet
from tests.practice.teacher import (
    checked_in,
    everything_in,
    example,
    exercise,
    loaded,
    program,
    verdict,
)

LEAP = example("parts")
RIGHT = "year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)"


def leap(body):
    return f"def is_leap(year):\n    return {body}"


@pytest.mark.parametrize(
    ("code", "points"),
    [
        (leap(RIGHT), 4),
        (leap("year % 4 == 0"), 2),
        (leap("year % 4 == 0 and year != 1900"), 3),
        (leap("year % 400 == 0"), 2),
        (leap("True"), 0),
        (leap("year % 4 > 0 or year in (1900, 3000)"), 1.5),
        (leap("year % 4 > 0 or year == 1900"), 0),
        (f"def is_leap(year):\n    while year == 2023:\n        pass\n    return {RIGHT}", 2),
        (leap(f"1 / (year - 1900) and {RIGHT}"), 3),
        (f"seen = []\ndef is_leap(year):\n    seen.append(year)\n"
         f"    return {RIGHT} and seen.count(2400) < 2", 3),
    ],
)  # fmt: skip
def test_each_part_is_earned_whole(code, points):
    report = verdict(LEAP, is_leap=code)
    assert (report.points, report.passed) == (points, points == 4)
    assert f"Points: {points} of 4" in str(report)


def test_a_broken_rule_earns_no_part():
    text = LEAP.replace("\n[[exercise.part]]", "forbid = ['calendar.isleap']\n[[exercise.part]]", 1)
    assert verdict(text, is_leap="import calendar\n" + leap("calendar.isleap(year)")).points == 0
    text = text.replace("calendar.isleap", "divmod")
    assert verdict(text, is_leap=leap("divmod(year, 4)[1] == 0")).points == 0


def test_the_worksheet_counts_what_it_can_see_and_says_what_it_cannot():
    report = checked_in(LEAP, leap(RIGHT))
    assert report.passed and "Points: 3 of 4 so far" in str(report)
    assert "(3 of 4 points; 1 in hidden" in str(Progress(title="", reports=[report]))


def test_a_student_is_not_shown_a_hidden_case():
    report = verdict(LEAP, is_leap=leap("year % 4 == 0 and year != 1900"))
    assert "is_leap(3000)" in str(report)
    assert "3000" not in str(report._for_a_student()) and "✗ Far ahead" in str(report)
    assert "is_leap(1900)" in str(verdict(LEAP, is_leap=leap("year % 4 == 0"))._for_a_student())


@pytest.mark.parametrize("top", ["", "show_answers = true\n"])
@pytest.mark.parametrize("checked", [True, False])
def test_no_worksheet_has_a_hidden_case(top, checked):
    hidden = "[[exercise.part]]\ntitle = 'b'\nhidden = true\n"
    text = program(
        "p",
        'import sys\nprint(len(input() + open("f.txt").read() + sys.argv[1]))',
        f"{hidden}inputs = ['SECRET']\nargv = [['SECRET']]\nfiles = {{ 'f.txt' = 'SECRET' }}\n"
        "[[exercise.part]]\ntitle = 'a'\ninputs = ['x']\nargv = ['y']\nfiles = { 'f.txt' = '' }",
    )
    text += exercise(
        "f", "def f(x):\n    return len(x)", f"{hidden}cases = [\"'SECRET'\"] # SECRET"
    )
    assert "SECRET" not in everything_in(worksheet(loaded(top + text), checked=checked))
    assert checked_in(top + text, "def f(x): return 1").status == "cannot tell"
    assert checked_in(top + text, "print(2)", "p").points == 1


BOX = "class Box:\n    def __init__(self, n):\n        self.telltale = n\n    def size(self):\n"
BOX += "        return self.telltale"
AREA = 'def area(box):\n    """telltale"""\n    return box.size() ** 2'
BOXES = exercise("Box", BOX, "cases = ['2']") + exercise("area", AREA, "cases = ['Box(3)']")


def test_a_worksheet_has_no_model_answer_unless_the_file_says_so():
    assert "telltale" not in everything_in(worksheet(loaded(BOXES)))
    assert "telltale" in everything_in(worksheet(loaded("show_answers = true\n" + BOXES)))


def test_a_case_that_needs_another_answer_uses_the_students_own():
    area = "def area(box):\n    return box.n * box.n"
    box = "class Box:\n    def __init__(self, n):\n        self.n = n\n    def size(self):\n"
    assert checked_in(BOXES, f"{box}        return self.n\n{area}").passed
    assert "`Box`, from another exercise" in checked_in(BOXES, area).message


def test_a_check_that_needs_a_model_answer_is_left_to_the_marking():
    text = exercise("even", "def even(n):\n    return n % 2 == 0  # telltale", "cases = ['1', '2']")
    text += exercise("some", "def some():\n    return 2", "accept = 'even(result)'")
    assert "telltale" not in everything_in(worksheet(loaded(text)))
    assert "show_answers" in loaded(text).warnings[0]
    assert checked_in(text, "def some(): return 4").status == "cannot tell"
    assert verdict(text, some="def some(): return 4").passed


HALVES = """
[[exercise.part]]
title = "Positive"
points = 3
cases = ["4", "6"]

[[exercise.part]]
title = "Zero"
points = 1
cases = ["0"]
"""
TOTAL = "def f(n):\n    total = 0\n    for i in range(n):\n        total += 2\n    return total"


def test_credit_never_takes_the_place_of_more_points():
    slip = TOTAL.replace("return total", "return total or 1")
    credit = f"[[exercise.mistake]]\nid = 'one'\nsays = 'No.'\ncredit = 0.5\ncode = '''{slip}'''"
    assert verdict(exercise("f", TOTAL, HALVES + credit), f=slip).points == 3


def test_no_part_is_earned_without_what_is_required_even_if_another_stops_with_an_error():
    text = exercise("f", TOTAL, f"require = ['for']\n{HALVES}")
    assert verdict(text, f="def f(n):\n    return 2 * n * n // n").points == 0
