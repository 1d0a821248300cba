"""Completes an exercise whose answer is a function or a class."""

import re
import textwrap
from collections.abc import Callable
from typing import Any

from cardlab._arguments import one_of
from cardlab_tutor.exercises.code_settings import (
    NO_BREAK_SPACE,
    code_exercise,
    complete_mistakes,
    ensure_readable,
)
from cardlab_tutor.exercises.definitions import Cases, Exercise
from cardlab_tutor.exercises.records import tidy
from cardlab_tutor.exercises.runs import pair_runs
from cardlab_tutor.exercises.starters import class_starter


def function(table: dict[str, Any]) -> Exercise:
    exercise = code_exercise(table)
    if exercise.arguments:
        one_of("arguments", exercise.arguments, ["like-answer", "unchanged", "any"])
    heading, whole = _heading(exercise)
    strays = [key for key in ("argv", "given") for each in exercise.groups if getattr(each, key)]
    if strays or exercise.variables:
        raise ValueError(f'{[*strays, "variables"][0]} goes only with kind = "program".')
    if exercise.is_class:
        _complete_class(exercise)
    exercise.starter = whole(
        exercise.starter or ("return ..." if exercise.kind == "predict" else "...")
    )
    exercise.also_right = [whole(each) for each in exercise.also_right]
    if exercise.shuffles and (exercise.part or exercise.inputs or exercise.draws):
        raise ValueError("inputs goes with cases or scripts, as do parts and draws: not a shuffle.")
    if exercise.kind != "test" and not exercise.shuffles:
        needs_none = heading.endswith(("():", "() -> None:")) or exercise.is_class
        for group in exercise.groups:
            _complete_cases(group, exercise, needs_none)
    complete_mistakes(exercise, whole)
    return exercise


def _complete_cases(group: Cases, exercise: Exercise, needs_no_arguments: bool) -> None:
    if not (group.cases or group.more_cases or group.scripts):
        if needs_no_arguments and (group.inputs or group.draws or not exercise.part):
            group.cases = [""]
        elif not exercise.part or group.inputs or group.draws:
            raise ValueError('cases is missing. Give some arguments, as in cases = ["2", "14"].')
    if group.more_cases and (group.inputs or group.draws):
        raise ValueError("inputs goes with cases or scripts, as do draws, and not with more_cases.")
    pair_runs(group)


def _heading(exercise: Exercise) -> tuple[str, Callable[[str], str]]:
    """The answer's `def` or `class` line, and a way to put it on code that is only a body."""
    name = exercise.name
    defines = re.compile(rf"^def {name}\(.*?\)[^\n:]*:", re.MULTILINE | re.DOTALL)
    if not (heading := defines.search(exercise.answer)):
        defines = re.compile(rf"^(?:@.*\n)*class {name}\b[^:]*:|^{name} *=(?!=)", re.MULTILINE)
        heading = defines.search(exercise.answer)
        exercise.is_class = True
    if not heading or heading[0].endswith("="):
        tip = f" {NO_BREAK_SPACE}" if re.search("(def|class)\xa0", exercise.answer) else ""
        raise ValueError(
            f"answer must define the function, starting 'def {name}(', or the class, starting "
            f"'class {name}'.{tip} For a whole script, add kind = \"program\". For a question in "
            'words, add kind = "written".'
        )

    def whole(text: str) -> str:
        text = tidy(text)
        return text if defines.search(text) else f"{heading[0]}\n{textwrap.indent(text, '    ')}"

    return heading[0], whole


def _complete_class(exercise: Exercise) -> None:
    if exercise.kind == "predict" or exercise.shuffles:
        raise ValueError("a prediction or a shuffle must be a function, and not a class.")
    # Whether an object keeps the list that it is given, or a copy, is its own affair.
    exercise.arguments = exercise.arguments or "any"
    ensure_readable(exercise.answer)
    exercise.starter = exercise.starter or class_starter(exercise.answer, exercise.name)
