"""Opens a teacher's file, and tries its code before any student does."""

import ast
from collections.abc import Iterator
from pathlib import Path

from cardlab_tutor.diagnosis.testing_words import problems_in
from cardlab_tutor.exercises import Exercise, Worksheet, parse
from cardlab_tutor.exercises.picking import given_with, setup_of
from cardlab_tutor.exercises.programs import INPUTS, NO_BREAK_SPACE
from cardlab_tutor.exercises.reading import BACKSLASH
from cardlab_tutor.judge.verdict import judge
from cardlab_tutor.reading_files import decode, read_small, with_plain_newlines
from cardlab_tutor.runner.cases import cases, defined
from cardlab_tutor.runner.notebook import Run
from cardlab_tutor.runner.trials import Trial, model
from cardlab_tutor.source.cells import Cell
from cardlab_tutor.worksheets.cautions import cautions, unknown_names, unseen_object
from cardlab_tutor.worksheets.rules import changed_by_answer

_MOST_MEGABYTES = 1


def read(path: str | Path) -> Worksheet:
    """The worksheet in a file, or a `ValueError` that says what is wrong with it."""
    path = Path(path)
    return from_text(decode(read_small(path, _MOST_MEGABYTES))[0], path.name)


def from_text(text: str, filename: str) -> Worksheet:
    try:
        sheet = parse(with_plain_newlines(text), Path(filename).stem)
        own = [exercise for exercise in sheet.exercise if exercise.sheet is sheet]
        for exercise in own:
            if exercise.is_code:
                _verify(exercise)
        if sheet.use and (own or sheet.setup):
            _verify_together(sheet)
    except ValueError as error:
        raise ValueError(f"Cannot use {filename}: {error}") from None
    for exercise in own:
        where = f"In {filename}, exercise {exercise.name}:"
        sheet.warnings += [f"{where} {caution}" for caution in dict.fromkeys(cautions(exercise))]
    return sheet


def _verify(exercise: Exercise) -> None:
    try:
        for condition in [exercise.accept, *(mistake.when for mistake in exercise.mistake)]:
            compile(condition or "True", "a condition", "eval")
        fault = next((problems_in if exercise.kind == "test" else _faults)(exercise), "")
    except Exception as error:
        fault = (
            f"the code fails{_place(error)}: {type(error).__name__}: {error}{_tip(error, exercise)}"
        )
    if fault:
        raise ValueError(f"in exercise {exercise.name}, {fault}")


def _verify_together(sheet: Worksheet) -> None:
    """In one notebook, a name of the teacher's may hide one that the book's exercises need."""
    exercises = [exercise for exercise in sheet.exercise if exercise.kind != "written"]
    answers = [each.answer for each in [*given_with(sheet.exercise), *exercises]]
    run = Run(exercises, lambda _: "")
    run.through([Cell("\n".join([setup_of(sheet), *answers]))], {})
    for each in exercises:
        if each.is_code and not (each.name in run.answers and run.answers[each.name].passed):
            raise ValueError(
                f"the answer to {each.name} fails when these exercises share a notebook. One of "
                "your names is also a name that it needs, so change yours."
            )


def _faults(exercise: Exercise) -> Iterator[str]:
    """Its own answers must pass, and its mistakes must not."""
    for script in exercise.scripts:
        if not any(isinstance(last, ast.Expr) for last in ast.parse(script).body[-1:]):
            yield f"the script {script!r} must end with a line whose value is to be compared."
    models = [model(case) for case in cases(exercise)]
    for number, each in enumerate(models, start=1):
        if each.halted or (each.error and type(each.error).__name__ != exercise.raises):
            yield _failure(each, number)
    changed = [name for name, changes in changed_by_answer(exercise).items() if changes]
    if changed and exercise.arguments == "unchanged":
        yield f'arguments is "unchanged", but the answer changes {changed[0]}.'
    is_silent = all(m.returned is None and not m.printed and not m.error for m in models)
    if exercise.is_class:
        yield from _class_faults(exercise, is_silent)
    elif changed and exercise.arguments == "any" and is_silent:
        yield f'all that the answer does is change {changed[0]}, so arguments cannot be "any".'
    for code in [exercise.answer, *exercise.also_right]:
        if not judge(exercise, defined(exercise, code)).passed:
            misspelt = unknown_names("accept", exercise.accept, exercise)
            yield " ".join(["the answer, or one in also_right, does not pass.", *misspelt])
    for mistake in exercise.mistake:
        if mistake.code and judge(exercise, defined(exercise, mistake.code)).passed:
            yield f"the mistake {mistake.id} passes. Add a case that shows it."


def _failure(trial: Trial, number: int) -> str:
    exercise = trial.case.exercise
    if trial.halted == "asks-for-input":
        return f"the answer calls input(), so say what is typed, as in {INPUTS}."
    if trial.halted == "out-of-input":
        return (
            f"the answer asks for more lines than {trial.case.typed}. Put all the lines of one "
            f"run in one list, as in {INPUTS}."
        )
    why = trial.halted or repr(trial.error)
    if exercise.is_class and not trial.case.script:
        if not trial.before and isinstance(trial.error, TypeError):
            return 'cases is missing. Give the arguments that make an object: cases = ["3, 4"].'
        given = ", ".join(value.text for value in trial.before)
        return f"the answer fails on {exercise.name}({given}): {why}."
    return f"the answer fails on case {number}: {why}."


def _class_faults(exercise: Exercise, is_silent: bool) -> Iterator[str]:
    if is_silent:
        yield (
            "there is nothing to compare. Add scripts that use the class, each ending in a value, "
            f'as in scripts = ["{exercise.name}(…).method(…)"].'
        )
    if unseen := unseen_object(exercise):
        yield unseen
    if judge(exercise, defined(exercise, exercise.starter)).passed:
        yield "the starter passes as it is. Add a case or a script that shows what it lacks."


def _place(error: Exception) -> str:
    return f" in {error.text.strip()!r}" if isinstance(error, SyntaxError) and error.text else ""


def _tip(error: Exception, exercise: Exercise) -> str:
    if isinstance(error, NameError) and any(f"{error.name}" in each for each in exercise.cases):
        return f""". A text in a case needs quotes of its own, as in cases = ["'{error.name}'"]."""
    if not isinstance(error, SyntaxError):
        return ""
    if "U+00A0" in error.msg:
        return f". {NO_BREAK_SPACE}"
    was_broken = "unterminated" in error.msg and "\\n" in exercise.sheet.text
    return f". {BACKSLASH}" if was_broken else ""
