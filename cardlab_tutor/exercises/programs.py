"""Completes an exercise whose answer is a whole script."""

from typing import Any

from cardlab_tutor.exercises.code_settings import code_exercise, complete_mistakes, ensure_readable
from cardlab_tutor.exercises.definitions import Exercise
from cardlab_tutor.exercises.records import tidy
from cardlab_tutor.exercises.runs import INPUTS, PER_RUN, pair_runs

_FOR_FUNCTIONS = ("cases", "more_cases", "scripts", "arguments", "returns_list")


def program(table: dict[str, Any]) -> Exercise:
    exercise = code_exercise(table)
    for key in _FOR_FUNCTIONS:
        if any(getattr(group, key, None) for group in exercise.groups):
            raise ValueError(f"{key} is for a function. A program has runs, as in {INPUTS}.")
    if exercise.shuffles:
        raise ValueError('compare can be "exact" or "any-order" for a program.')
    if not all(name.isidentifier() for name in exercise.variables):
        raise ValueError('variables must list names, as in variables = ["total"].')
    ensure_readable(exercise.answer)
    for group in exercise.groups:
        has_runs = any(getattr(group, key) for key in PER_RUN)
        is_run_once = bool(group.files) if group is not exercise else not exercise.part
        # A run is a call with no arguments, so that the two are counted and paired alike.
        group.cases = [""] if has_runs or (is_run_once and not group.random_case) else []
        pair_runs(group)
    shown = [exercise, *(part for part in exercise.part if not part.hidden)]
    given = next((group.given[0] for group in shown if group.given), "")
    exercise.starter = exercise.starter or given
    exercise.also_right = [*map(tidy, exercise.also_right)]
    complete_mistakes(exercise, tidy)
    return exercise
