"""Opens a teacher's file, and tries its code before any student does."""

import ast
import builtins
from collections.abc import Iterator
from pathlib import Path

from cardlab._arguments import suggestion
from cardlab._files import decode, read_small, with_plain_newlines
from cardlab._running.names import names_in
from cardlab.practice.exercises import Exercise, Worksheet, parse
from cardlab.practice.exercises.programs import NO_BREAK_SPACE
from cardlab.practice.exercises.reading import BACKSLASH
from cardlab.practice.marking.cases import cases, defined, scope, signature
from cardlab.practice.marking.rules import changed_by_answer
from cardlab.practice.marking.trials import model
from cardlab.practice.marking.verdict import judge

_MOST_MEGABYTES = 1
_FOR_CONDITIONS = ("result", "expected", "after", "error", "printed")


def read(path: str | Path) -> Worksheet:
    """The worksheet in a file, or a `ValueError` that says what is wrong with it."""
    path = Path(path)
    return from_text(decode(read_small(path, _MOST_MEGABYTES))[0], path.name)


def from_text(text: str, filename: str) -> Worksheet:
    try:
        sheet = parse(with_plain_newlines(text), Path(filename).stem)
        for exercise in filter(lambda each: each.is_code, sheet.exercise):
            _verify(exercise)
    except ValueError as error:
        raise ValueError(f"Cannot use {filename}: {error}") from None
    for exercise in filter(lambda each: each.is_code, sheet.exercise):
        where = f"In {filename}, exercise {exercise.name}:"
        sheet.warnings += [f"{where} {warning}" for warning in _warnings(exercise)]
    return sheet


def _verify(exercise: Exercise) -> None:
    try:
        for condition in [exercise.accept, *(mistake.when for mistake in exercise.mistake)]:
            compile(condition or "True", "a condition", "eval")
        fault = next(_faults(exercise), "")
    except Exception as error:
        fault = (
            f"the code fails{_place(error)}: {type(error).__name__}: {error}{_tip(error, exercise)}"
        )
    if fault:
        raise ValueError(f"in exercise {exercise.name}, {fault}")


def _faults(exercise: Exercise) -> Iterator[str]:
    """Its own answers must pass, and its mistakes must not."""
    models = [model(case) for case in cases(exercise)]
    for number, each in enumerate(models, start=1):
        if each.halted or (each.error and type(each.error).__name__ != exercise.raises):
            yield f"the answer fails on case {number}: {each.halted or repr(each.error)}."
    changed = [name for name, changes in changed_by_answer(exercise).items() if changes]
    if changed and exercise.arguments == "unchanged":
        yield f'arguments is "unchanged", but the answer changes {changed[0]}.'
    is_silent = all(m.returned is None and not m.printed and not m.error for m in models)
    if (
        changed
        and exercise.arguments == "any"
        and is_silent
        and exercise.compare != "shuffled-copy"
    ):
        yield f'all that the answer does is change {changed[0]}, so arguments cannot be "any".'
    for code in [exercise.answer, *exercise.also_right]:
        if not judge(exercise, defined(exercise, code)).passed:
            misspelt = "".join(f" {each}" for each in _unknown("accept", exercise.accept, exercise))
            yield f"the answer, or one in also_right, does not pass.{misspelt}"
    for mistake in exercise.mistake:
        if mistake.code and judge(exercise, defined(exercise, mistake.code)).passed:
            yield f"the mistake {mistake.id} passes. Add a case that shows it."


def _place(error: Exception) -> str:
    return f" in {error.text.strip()!r}" if isinstance(error, SyntaxError) and error.text else ""


def _tip(error: Exception, exercise: Exercise) -> str:
    if not isinstance(error, SyntaxError):
        return ""
    if "U+00A0" in error.msg:
        return f". {NO_BREAK_SPACE}"
    was_broken = "unterminated" in error.msg and "\\n" in exercise.sheet.text
    return f". {BACKSLASH}" * was_broken


def _warnings(exercise: Exercise) -> Iterator[str]:
    """These do not stop a file, since earlier releases accepted them."""
    changed = [name for name, changes in changed_by_answer(exercise).items() if changes]
    if changed and not exercise.arguments and not exercise.shuffles:
        yield (
            f"the answer changes its argument {changed[0]}, so students must change it in just the "
            'same way. If that is meant, add arguments = "like-answer". If only the result '
            'matters, add arguments = "any".'
        )
    for mistake in exercise.mistake:
        yield from _unknown(f"the when of {mistake.id}", mistake.when, exercise)
    yield from _unknown("accept", exercise.accept, exercise)


def _unknown(where: str, condition: str, exercise: Exercise) -> Iterator[str]:
    parameters = list(signature(exercise).parameters)
    known = {*scope(exercise.sheet), *vars(builtins), *parameters, *_FOR_CONDITIONS}
    known |= {f"after.{name}" for name in parameters}
    names = names_in(condition)
    used = set(names.reads - names.binds) if names else set()
    for node in ast.walk(ast.parse(condition)):
        match node:
            case ast.Attribute(ast.Name("after"), name):
                used.add(f"after.{name}")
    for name in sorted(used - known):
        yield f"{where} uses the name {name!r}, which does not exist.{suggestion(name, known)}"
