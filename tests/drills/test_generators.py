"""Every question can be answered, and has one right reply."""

import ast
import re
from contextlib import suppress
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from cardlab_tutor.drills.generators import Kind, generators, skills
from cardlab_tutor.drills.questions import GAP, Question, another_like, any_question
from cardlab_tutor.drills.replies import judged, recording_of
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import compile_key, defined
from cardlab_tutor.pipeline import verdict_on
from tests.sampling import slow_unless


def of_kind(kind):
    names = [name for name, each in generators().items() if kind in each.kinds]
    return pytest.mark.parametrize("name", slow_unless(lambda name: name == names[0], names))


def questions(name, kind, most=500):
    places = range(len(generators()[name].forms))
    chosen = Random(name).sample(places, min(most, len(places)))
    return [Question(generators()[name], kind, form) for form in chosen]


def passes(question, code):
    return verdict_on(question.exercise, defined(question.exercise, code)).passed


def test_there_are_enough_and_no_name_is_shared():
    every = [each.name for skill in skills().values() for each in skill.generators]
    assert len(every) == len(set(every) - Catalogue().exercises.keys()) >= 60
    for skill in skills().values():
        kinds = {kind for each in skill.generators for kind in each.kinds}
        assert kinds >= set(Kind) - {Kind.ORDER}, skill.name


def test_no_skill_is_renamed_or_removed():
    """Students' records and teachers' links have their names."""
    assert [*skills()] == Path(__file__).with_name("skill_names.txt").read_text("utf-8").split()


def shape(code):
    return [type(node).__name__ for node in ast.walk(ast.parse(code))]


@pytest.mark.parametrize("name", generators())
def test_its_questions_differ_in_more_than_their_values(name):
    kind = generators()[name].kinds[-1]
    codes = [
        each.table["code" if kind is Kind.PRINTS else "answer"] for each in questions(name, kind)
    ]
    assert len({re.sub(r"\d+", "", code) for code in codes}) >= 3
    assert len({tuple(shape(code)) for code in codes}) >= 2


@of_kind(Kind.PRINTS)
def test_the_code_prints_one_line_and_only_that_is_right(name):
    answers = set()
    for question in questions(name, Kind.PRINTS):
        recording = recording_of(question)
        assert recording.steps[-1].event == "finished", question.code
        assert re.fullmatch(r"\S.{0,50}\n", recording.printed), question.code
        answers.add(recording.printed)
    for question in questions(name, Kind.PRINTS, 4):
        right = recording_of(question).printed
        passed = {reply for reply in answers if judged(question, reply).status == "passed"}
        assert passed == {right}, question.code
    assert len(answers) >= 4


@of_kind(Kind.WRITE)
def test_the_answer_passes_and_the_bug_and_every_other_forms_answer_do_not(name):
    every = questions(name, Kind.MEND)
    for question in every:
        exercise = question.exercise
        assert exercise.answer.count(question.table["gap"]) == 1, exercise.answer
        assert (
            judged(
                Question(question.generator, Kind.GAP, question.form), question.table["gap"]
            ).status
            == "passed"
        )
        assert judged(question, exercise.answer).status == "passed"
        assert not passes(question, question.code), question.code
        assert len(compile_key(exercise).task.cases) >= 2
    for question in every[:4]:
        answers = {each.exercise.answer for each in every}
        assert {code for code in answers if passes(question, code)} == {question.exercise.answer}


@of_kind(Kind.GAP)
def test_nothing_but_the_gap_is_missing(name):
    for question in questions(name, Kind.GAP):
        assert question.code.count(GAP) == 1
        assert judged(question, "").status == "not started"
        assert judged(question, question.table["bug"]).status == "failed"


def works(question, lines):
    with suppress(SyntaxError, NameError):
        return passes(question, "\n".join(lines))
    return False


@of_kind(Kind.ORDER)
def test_the_lines_work_in_one_order_only(name):
    for question in questions(name, Kind.ORDER, 3):
        first, *rest = lines = [line for line in question.exercise.answer.split("\n") if line]
        assert sorted(question.code.split("\n")) == sorted(lines)
        assert judged(question, question.code).status == "failed"
        assert [each for each in permutations(rest) if works(question, [first, *each])] == [
            (*rest,)
        ]


@pytest.mark.parametrize("skill", skills().values(), ids=lambda skill: skill.name)
def test_what_comes_next_is_never_what_was_just_asked(skill):
    rng, last = Random(1), None
    for _ in range(20):
        question = any_question(skill, rng, last)
        assert not last or question.kind != last.kind
        again, last = another_like(question, rng), question
        assert (again.generator, again.kind) == (question.generator, question.kind)
        assert again.table != question.table
