"""Opens a teacher's file, and tries its code before any student does."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from cardlab_tutor.exercises import Exercise, Worksheet, parse
from cardlab_tutor.exercises.catalogue import as_set
from cardlab_tutor.exercises.compiling import BrokenExercise, compile_key, defined, why_it_fails
from cardlab_tutor.exercises.forms import PLACE, in_words
from cardlab_tutor.exercises.lines import line_of
from cardlab_tutor.exercises.picking import given_with, setup_of
from cardlab_tutor.exercises.rules import unknown_rule
from cardlab_tutor.exercises.support import conditions
from cardlab_tutor.job import Job, mark
from cardlab_tutor.judge.verdict import Verdict, judge
from cardlab_tutor.pipeline import verdict_on
from cardlab_tutor.reading_files import read_small, with_plain_newlines
from cardlab_tutor.runner.observations import Observation, Problem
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
            _try_every_form(exercise)
        if sheet.use and (own or sheet.setup):
            _verify_together(sheet)
    except ValueError as error:
        line = line_of(str(error), with_plain_newlines(text))
        raise ValueError(
            f"Cannot use {filename}: {error}{f' See line {line}.' if line else ''}"
        ) from None
    for exercise in own:
        where = f"In {filename}, exercise {exercise.name}:"
        sheet.warnings += [f"{where} {caution}" for caution in dict.fromkeys(cautions(exercise))]
    return sheet


def _name_from(filename: str) -> str:
    """A browser adds " (1)" to a second download, which is the same worksheet."""
    bare = re.sub(r" ?\(\d+\)$", "", Path(filename).stem)
    return " ".join(re.findall(r"[\w.-]+", bare)).lstrip(".-") or "worksheet"


def _try_every_form(exercise: Exercise) -> None:
    if fault := _in_its_settings(exercise):
        raise BrokenExercise(exercise, fault)
    for form in exercise.forms or [""]:
        each = as_set(exercise, {exercise.name: form} if form else {})
        try:
            if each.is_code and (fault := _first_fault(each)):
                raise BrokenExercise(each, fault)
        except BrokenExercise as error:
            which = f" That is in the form with {in_words(each.values)}." if form else ""
            raise ValueError(f"{error}{which}") from None


def _in_its_settings(exercise: Exercise) -> str:
    """These stop a file from being used, and not a class that was marked by it from opening."""
    if place := "" if exercise.forms else _unfilled(exercise):
        example = f"vary = {{ {place.strip('{ }')} = [1, 2] }}"
        return f"{place} has no values. Give it some, as in {example}."
    for part in exercise.part:
        if not part.has_cases:
            return f"the part {part.title!r} has no cases of its own, so any answer would earn it."
    return unknown_rule(exercise)


def _unfilled(exercise: Exercise) -> str:
    """In a string, or between backticks, double braces may be meant as they stand."""
    words = [re.sub(r"(?s)`+.*?`+", "", text) for text in [exercise.prompt, *exercise.hints]]
    texts = [exercise.answer, *exercise.every_case] if exercise.is_code else []
    code = [re.sub(r"""(?s)("{3}|'{3}|"|').*?\1|#[^\n]*""", "", text) for text in texts]
    lines = [line for group in exercise.groups for run in group.inputs for line in run]
    found = PLACE.search("\n".join([*words, *code, *lines]))
    return found[0] if found else ""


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
        each for each in sheet.exercise if each.kind not in ("written", "predict", "program")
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
    for script in exercise.every_script:
        if not any(isinstance(last, ast.Expr) for last in ast.parse(script).body[-1:]):
            yield f"the script {script!r} must end with a line whose value is to be compared."
    yield from _faults_in_the_key(exercise)
    if exercise.is_class and _tried(exercise, exercise.starter).passed:
        yield "the starter passes as it is. Add a case or a script that shows what it lacks."
    for code in [exercise.answer, *exercise.also_right]:
        verdict = _tried(exercise, code)
        if verdict.problem in (Problem.BREAKS_A_RULE, Problem.BORROWED):
            yield _own_rule(
                verdict, "the answer" if code is exercise.answer else "one in also_right"
            )
        elif verdict.problem is Problem.NOT_STARTED and exercise.is_program:
            yield "the starter is the whole answer. Give another starter, or more for it to do."
        elif not verdict.passed:
            misspelt = unknown_names("accept", exercise.accept, exercise)
            yield " ".join(["the answer, or one in also_right, does not pass.", *misspelt])
    for mistake in exercise.mistake:
        if mistake.code and _tried(exercise, mistake.code).passed:
            yield f"the mistake {mistake.id} passes. Add a case that shows it."


def _own_rule(verdict: Verdict, what: str) -> str:
    breach = verdict.seen.breach
    if breach and not breach.place:
        return f"require has {breach.rule!r}, and {what} breaks that rule: it does not use it."
    return f"forbid has {breach.rule if breach else verdict.seen.detail!r}, and {what} uses it."


def _faults_in_the_key(exercise: Exercise) -> Iterator[str]:
    key = compile_key(exercise)
    changed = [name for name, changes in key.changes.items() if changes]
    if changed and exercise.arguments == "unchanged":
        yield f'arguments is "unchanged", but the answer changes {changed[0]}.'
    is_silent = all(
        m.gave_nothing and not (m.printed or m.error or m.written) for m in key.expected
    )
    for name in exercise.variables:
        if all(trial.error or name not in trial.result.plain for trial in key.expected):
            yield f"variables has {name}, but the answer never gives that a value outside a def."
    if exercise.is_program and _tried(exercise, "pass").passed:
        yield (
            "there is nothing to compare: a program that does nothing would pass. Have the answer "
            'print, or name its variables. Stars and other signs do not count with match = "words".'
        )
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
