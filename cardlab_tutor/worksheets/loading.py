"""Opens a teacher's file, and tries its code before any student does."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from cardlab_tutor.exercises import Exercise, Worksheet, parse
from cardlab_tutor.exercises.compiling import BrokenExercise, compile_key, defined, why_it_fails
from cardlab_tutor.exercises.picking import given_with, setup_of
from cardlab_tutor.exercises.support import conditions
from cardlab_tutor.job import Job, mark
from cardlab_tutor.judge.verdict import Verdict, judge
from cardlab_tutor.pipeline import verdict_on
from cardlab_tutor.reading_files import read_small, with_plain_newlines
from cardlab_tutor.runner.observations import Observation
from cardlab_tutor.runner.testing import on_versions
from cardlab_tutor.runner.trials import Runner
from cardlab_tutor.source.cells import Cell
from cardlab_tutor.worksheets.cautions import cautions, unknown_names, unseen_object

MOST_MEGABYTES = 1


def read(path: str | Path) -> Worksheet:
    """The worksheet in a file, or a `ValueError` that says what is wrong with it."""
    path = Path(path)
    return from_text(text_in(read_small(path, MOST_MEGABYTES), path.name), path.name)


def text_in(content: bytes, filename: str) -> str:
    try:
        return with_plain_newlines(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError(
            f"Cannot use {filename}: it is not saved as UTF-8. In your editor, choose Save As, "
            "and set the encoding to UTF-8."
        ) from None


def from_text(text: str, filename: str) -> Worksheet:
    try:
        sheet = parse(with_plain_newlines(text), _name_from(filename))
        own = [exercise for exercise in sheet.exercise if exercise.sheet is sheet]
        for exercise in own:
            if exercise.is_code and (fault := _first_fault(exercise)):
                raise BrokenExercise(exercise, fault)
        if sheet.use and (own or sheet.setup):
            _verify_together(sheet)
    except ValueError as error:
        raise ValueError(f"Cannot use {filename}: {error}") from None
    for exercise in own:
        where = f"In {filename}, exercise {exercise.name}:"
        sheet.warnings += [f"{where} {caution}" for caution in dict.fromkeys(cautions(exercise))]
    return sheet


def _name_from(filename: str) -> str:
    """A browser adds " (1)" to a second download, which is the same worksheet."""
    bare = re.sub(r" ?\(\d+\)$", "", Path(filename).stem)
    return " ".join(re.findall(r"[\w.-]+", bare)).lstrip(".-") or "worksheet"


def _first_fault(exercise: Exercise) -> str:
    try:
        for condition in conditions(exercise):
            compile(condition, "a condition", "eval")
        return next((_test_faults if exercise.kind == "test" else _faults)(exercise), "")
    except BrokenExercise:
        raise
    except Exception as error:
        return why_it_fails(error, exercise)


def _verify_together(sheet: Worksheet) -> None:
    """In one notebook, a name of the teacher's may hide one that the book's exercises need."""
    exercises = [
        exercise for exercise in sheet.exercise if exercise.kind not in ("written", "predict")
    ]
    answers = [each.answer for each in [*given_with(sheet.exercise), *exercises]]
    marking = mark(Job([Cell("\n".join([setup_of(sheet), *answers]))], exercises))
    for each in marking.reports:
        if not each.passed:
            raise ValueError(
                f"the answer to {each.name} fails when these exercises share a notebook. One of "
                "your names is also a name that it needs, so change yours."
            )


def _tried(exercise: Exercise, code: str) -> Verdict:
    return verdict_on(exercise, defined(exercise, code))


def _faults(exercise: Exercise) -> Iterator[str]:
    """Its own answers must pass, and its mistakes must not."""
    for script in exercise.scripts:
        if not any(isinstance(last, ast.Expr) for last in ast.parse(script).body[-1:]):
            yield f"the script {script!r} must end with a line whose value is to be compared."
    yield from _faults_in_the_key(exercise)
    if exercise.is_class and _tried(exercise, exercise.starter).passed:
        yield "the starter passes as it is. Add a case or a script that shows what it lacks."
    for code in [exercise.answer, *exercise.also_right]:
        if not _tried(exercise, code).passed:
            misspelt = unknown_names("accept", exercise.accept, exercise)
            yield " ".join(["the answer, or one in also_right, does not pass.", *misspelt])
    for mistake in exercise.mistake:
        if mistake.code and _tried(exercise, mistake.code).passed:
            yield f"the mistake {mistake.id} passes. Add a case that shows it."


def _faults_in_the_key(exercise: Exercise) -> Iterator[str]:
    key = compile_key(exercise)
    changed = [name for name, changes in key.changes.items() if changes]
    if changed and exercise.arguments == "unchanged":
        yield f'arguments is "unchanged", but the answer changes {changed[0]}.'
    is_silent = all(m.gave_nothing and not m.printed and not m.error for m in key.expected)
    if exercise.is_class and is_silent:
        yield (
            "there is nothing to compare. Add scripts that use the class, each ending in a value, "
            f'as in scripts = ["{exercise.name}(…).method(…)"].'
        )
    if exercise.is_class and (unseen := unseen_object(exercise)):
        yield unseen
    if changed and exercise.arguments == "any" and is_silent:
        yield f'all that the answer does is change {changed[0]}, so arguments cannot be "any".'


def _test_faults(exercise: Exercise) -> Iterator[str]:
    tests = [("the answer", exercise.answer)]
    tests += [("a test in also_right", code) for code in exercise.also_right]
    for what, code in tests:
        rejected = (verdict := _tried(exercise, code)).rejected
        if rejected and rejected.refused:
            yield f"{what} makes a call that does not fit the subject, or that allowed refuses."
        elif rejected:
            why = rejected.trial.halted or rejected.trial.error
            yield f"{what} fails on a right version of the subject: {why}."
        elif not verdict.passed:
            yield f"{what} does not catch the fault {(verdict.missed or exercise.fault)[0].id}."
    # A check would call the starter "not started" without running it.
    key = compile_key(exercise)
    runs = on_versions(Runner(key.task), defined(exercise, exercise.starter))
    if judge(key, Observation(versions=runs)).passed:
        yield "the starter passes as it is."
    for mistake in exercise.mistake:
        if not judge(key, key.mistakes[mistake.id]).missed:
            yield f"the mistake {mistake.id} must accept the subject, and miss a fault."
