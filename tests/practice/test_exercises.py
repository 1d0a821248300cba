"""Replays every answer and every mistake in the exercises' definitions."""

import copy
from contextlib import suppress
from pathlib import Path

import pytest

from cardlab_tutor.checker import mark
from cardlab_tutor.exercises import Catalogue, built_in
from cardlab_tutor.exercises.compiling import compile_key, defined
from cardlab_tutor.exercises.definitions import LEVELS
from cardlab_tutor.runner.trials import Runner
from tests.sampling import by_exercise

EXERCISES = Catalogue().exercises
MISTAKES = {f"{name}:{m.id}": (name, m) for name, e in EXERCISES.items() for m in e.mistake}
FAULTS = {f"{name}:{f.id}": (name, f) for name, e in EXERCISES.items() for f in e.fault}


def marked(name, code):
    return mark(EXERCISES[name], defined(EXERCISES[name], code))


@pytest.mark.parametrize("name", by_exercise(EXERCISES))
def test_right_answers_pass_and_the_starter_is_not_started(name):
    exercise = EXERCISES[name]
    assert len(exercise.also_right) >= 2 or exercise.kind == "predict"
    assert len(exercise.hints) >= 3 and exercise.mistake
    for code in [exercise.answer, *exercise.also_right]:
        report = marked(name, code)
        assert report.passed, f"{code}\n{report}"
    assert marked(name, exercise.starter).status == "not started"


@pytest.mark.parametrize("key", by_exercise(MISTAKES))
def test_a_known_mistake_draws_its_own_message(key):
    name, mistake = MISTAKES[key]
    report = marked(name, mistake.code)
    assert (report.passed, report.mistake) == (False, mistake.id), report
    assert mistake.says in str(report)
    if EXERCISES[name].kind != "predict":
        assert EXERCISES[name].answer not in str(report) + report._repr_html_()


@pytest.mark.parametrize("key", FAULTS)
def test_a_fault_is_caught_by_the_model_test_and_described_when_missed(key):
    name, fault = FAULTS[key]
    exercise = copy.copy(EXERCISES[name])
    exercise.fault, exercise.mistake = [fault], []
    test = defined(exercise, exercise.answer)
    with pytest.raises(AssertionError):
        test(Runner(compile_key(exercise).task).define(fault.code, exercise.subject_name))

    def lenient(subject):
        with suppress(AssertionError):
            test(subject)

    report = mark(exercise, lenient)
    assert report.mistake == f"misses-{fault.id}" and fault.says in report.message


def test_each_worksheet_is_complete_and_names_are_not_shared():
    sheets = built_in()
    assert sum(len(sheet.exercise) for sheet in sheets) == len(EXERCISES)
    assert all(len(sheet.exercise) >= 5 for sheet in sheets)


@pytest.mark.parametrize("sheet", built_in(), ids=lambda sheet: sheet.name)
def test_a_worksheet_goes_from_a_warm_up_to_a_challenge(sheet):
    levels = [exercise.level for exercise in sheet.exercise]
    assert (levels[0], levels[-1], set(levels)) == ("warm-up", "challenge", set(LEVELS))


def test_no_exercise_is_renamed_or_removed():
    """Old hand-ins must still be graded."""
    kept = Path(__file__).with_name("exercise_names.txt").read_text("utf-8").split()
    assert sorted(EXERCISES) == kept
