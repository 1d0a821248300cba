"""Marking by group, through the desk's own requests."""

import pytest

from cardlab_classroom.marks import class_file, decisions_file, merging
from cardlab_classroom.marks.groups import likeness
from cardlab_tutor.worksheets.notebooks import worksheet
from live.deskkernel.office import DeskSession
from tests.grading.in_memory import scores
from tests.grading.test_programs_and_forms import marked, with_answers
from tests.practice.teacher import exercise, loaded

QUIZ = exercise("half", "def half(n):\n    return n // 2", "cases = ['4', '5']\npoints = 3")
QUIZ += exercise("why", "Notes.", "kind = 'written'\npoints = 2")
ANSWERS = {
    "Ada": ("def half(n):\n    return n / 2", "They are one list."),
    "Bo": ("def half(x):\n    y = x * 0.5\n    return y", "they are  ONE list"),
    "Cy": ("def half(n):\n    return n // 2", "They are one, list!"),
    "Di": ("def half(n):\n    return n - 2", "They are not one list."),
    "Ed": ("def half(n):\n    return nope", "a == b"),
    "Flo": ("def half(n):\n    return n +", "a != b"),
}


@pytest.fixture(scope="module")
def saved():
    sheet = worksheet(loaded(QUIZ), checked=False)
    files = {f"{n}.ipynb": with_answers(sheet, n, half=h, why=w) for n, (h, w) in ANSWERS.items()}
    return class_file.saved(marked(QUIZ, files))


def desk_with(content):
    desk = DeskSession()
    desk._record.open(group := class_file.opened("it", content))
    desk._open = group.id
    return desk


@pytest.fixture
def desk(saved):
    return desk_with(saved)


def groups(desk, name):
    found = (alike for each in desk.answers(name)["groups"] for alike in each["alike"])
    return sorted(" ".join(item["label"] for item in alike) for alike in found)


def decide(desk, who, name, mark="", comment="", items=()):
    return desk.decide(who.split(), name, mark, comment, "", list(items))


def earned(desk, name):
    return {row.name: row.earned(name) for row in desk.report.rows if name in row.marks}


def test_answers_that_behave_alike_or_say_the_same_are_one_group(desk):
    assert groups(desk, "half") == ["Ada Bo", "Cy", "Di", "Ed", "Flo"]
    assert groups(desk, "why") == ["Ada Bo Cy", "Di", "Ed", "Flo"]


def test_answers_that_were_cut_short_are_never_taken_to_be_alike(desk):
    rows = desk.report.rows[:2]
    for row in rows:
        row.answers["why"] = "a" * 20_000
    assert likeness(rows[0], "why") != likeness(rows[1], "why")


def test_one_decision_goes_to_all_and_overrules_nobody_elses(desk):
    decide(desk, "Cy", "why", "0.5", "Yours alone")
    assert groups(desk, "why")[:2] == ["Ada Bo", "Cy"]
    decide(desk, "Ada Bo", "why", "2", "Good")
    assert earned(desk, "why") == {"Ada": 2, "Bo": 2, "Cy": 0.5}


def test_one_who_is_taken_out_stays_out_until_they_are_put_back(desk):
    desk.set_apart("Bo", "why", True)
    desk = desk_with(class_file.saved(desk.group))
    assert groups(desk, "why")[:2] == ["Ada Cy", "Bo"]
    decide(desk, "Ada Cy", "why", "2")
    decide(desk, "Bo", "why", "2")
    assert groups(desk, "why")[:2] == ["Ada Cy", "Bo"]
    decide(desk, "Bo", "why", "1")
    desk.set_apart("Bo", "why", False)
    assert groups(desk, "why")[0] == "Ada Bo Cy" and earned(desk, "why")["Bo"] == 2


def test_changing_an_item_changes_everyone_who_has_it(desk):
    desk.put_in_rubric("half", "a", "Nearly", "2", False)
    desk.put_in_rubric("half", "b", "Untidy", "−0.5", False)
    decide(desk, "Ada Bo", "half", comment="Use //", items="ab")
    decide(desk, "Cy Di", "half", items="b")
    assert earned(desk, "half") == {"Ada": 1.5, "Bo": 1.5, "Cy": 2.5, "Di": 0}
    assert desk.report.rows[0].comments["half"] == "Nearly (+2)\nUntidy (-0.5)\nUse //"
    desk.put_in_rubric("half", "b", "Untidy", "+2", False)
    assert earned(desk, "half") == {"Ada": 3, "Bo": 3, "Cy": 3, "Di": 2}
    assert "from -3 to 3" in desk.put_in_rubric("half", "b", "Untidy", "20", False)
    assert earned(desk, "half")["Di"] == 2
    desk.put_in_rubric("half", "b", "Untidy", "2", True)
    assert earned(desk, "half") == {"Ada": 2, "Bo": 2}
    decide(desk, "Ada", "half", "1", items="a")
    assert earned(desk, "half")["Ada"] == 1


def test_a_written_answer_has_no_mark_from_a_comment_or_a_deduction_alone(desk):
    for id, points in {"a": "", "b": "-1", "c": "0"}.items():
        desk.put_in_rubric("why", id, id, points, False)
    for who, items in {"Ada": "a", "Bo": "b", "Cy": "c"}.items():
        decide(desk, who, "why", items=items)
    assert earned(desk, "why") == {"Cy": 0}


def test_the_rubric_outlasts_saving_a_spreadsheet_and_another_tab(desk):
    desk.put_in_rubric("why", "a", "Right", "2", False)
    decide(desk, "Ada Bo Cy Di Ed Flo", "why", items="a")
    other = desk_with(class_file.saved(desk.group))
    decisions_file.apply(
        other.group, decisions_file.saved(desk.group, desk.report.results.everyone)
    )
    assert scores(other.group) == scores(desk.group) and dict(scores(desk.group))["Cy"] == 5
    other.put_in_rubric("why", "a", "Right", "1", False)
    desk.put_in_rubric("half", "z", "Later", "", False)
    for pair in [(desk.group, other.group), (other.group, desk.group)]:
        both = merging.merged(*pair)
        assert dict(scores(both))["Cy"] == 4 and set(both.rubric) == {"a", "z"}
