from random import Random

import pytest

from cardlab.practice import put_in_order
from cardlab_tutor.drills.exam import exercise_file
from cardlab_tutor.drills.generators import Kind, generators, skills
from cardlab_tutor.drills.questions import Question
from cardlab_tutor.drills.replies import judged
from cardlab_tutor.exercises.catalogue import in_form
from cardlab_tutor.views.puzzle.trying import tried
from cardlab_tutor.worksheets.notebooks import worksheet
from tests.practice.teacher import cells_of, graded, loaded


def asking(name, kind, *words):
    every = (Question(generators()[name], kind, n) for n in range(len(generators()[name].forms)))
    return next(each for each in every if all(word in str(each.table) for word in words))


WORDS = asking("pieces_of_text", Kind.PRINTS, "Ace of Clubs", "print(card.split())")
POT = Question(generators()["left_in_pot"], Kind.WRITE, 0)


@pytest.mark.parametrize(
    "reply", ["['Ace', 'of', 'Clubs']", ' ["Ace","of","Clubs" ] ', "[‘Ace’, “of”, 'Clubs']"]
)
def test_what_is_printed_may_be_typed_in_any_usual_way(reply):
    assert judged(WORDS, reply).status == "passed"


@pytest.mark.parametrize(
    "reply", ["Ace of Clubs", "[Ace, of, Clubs]", "['ace', 'of', 'clubs']", "['Ace of Clubs']"]
)
def test_a_wrong_one_is_shown_what_is_printed_and_each_step(reply):
    outcome = judged(WORDS, reply)
    assert outcome.status == "failed"
    assert "Line 2 is next: print(card.split())" in outcome.html


def test_a_float_is_not_its_whole_number():
    question = asking(
        "three_ways_to_divide", Kind.PRINTS, "pot = 20\\nplayers = 4", "(pot / players)"
    )
    assert [judged(question, reply).status for reply in ("5.0", "5", "5 .0")] == [
        "passed",
        "failed",
        "failed",
    ]


def test_a_reply_stays_text():
    assert "<img" not in judged(WORDS, "<img src=x>").html


def test_any_code_that_works_is_right():
    assert judged(POT, "def left_in_pot(a, b):\n    return a % b").status == "passed"
    assert judged(Question(POT.generator, Kind.GAP, 0), " return pot % players").status == "passed"


def test_wrong_code_gets_the_tutors_line_and_example():
    outcome = judged(
        POT, "def left_in_pot(pot, players):\n    left = pot // players\n    return left"
    )
    assert (outcome.status, outcome.line) == ("failed", 2)
    assert "left_in_pot(47, 5)" in outcome.html


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def left_in_pot(pot, players)\n    return 1", "colon"),
        ("while True:\n    pass", "did not finish"),
        ("def left_in_pot(pot, players):\n    while True:\n        pass", "did not finish"),
        ("def left(pot, players):\n    return pot % players", "no function called"),
        ("print(pot)", "NameError"),
    ],
)
def test_code_that_cannot_be_tried_is_told_why(code, words):
    outcome = judged(POT, code)
    assert outcome.status == "failed" and words in outcome.html


def test_a_lesson_can_show_a_drill_as_a_puzzle():
    puzzle = put_in_order("left_in_pot")
    assert tried(puzzle._exercise, POT.exercise.answer).message == "That works."


@pytest.mark.slow
def test_every_skill_can_be_set_as_a_test_and_each_form_is_marked_against_itself():
    sheet = loaded(exercise_file([*skills().values()], Random(1)))
    assert sheet.warnings == []
    assert {each.kind for each in sheet.exercise} == {"write", "mend"}
    assert all(len(each.forms) >= 3 for each in sheet.exercise)
    last = in_form(sheet, {each.name: each.forms[-1] for each in sheet.exercise})
    answers = {each.name: each.answer for each in last.exercise}
    assert all(graded(last, cells_of(worksheet(last, checked=False), **answers)).reports)
    assert not any(graded(sheet, cells_of(worksheet(sheet, checked=False), **answers)).reports)
