"""Whether one trial is right: its result, what it printed, and what became of its arguments."""

import functools
from types import SimpleNamespace
from typing import Any

from cardlab_tutor.exercises import Exercise
from cardlab_tutor.judge.likeness import in_parts, same, same_in_any_order
from cardlab_tutor.runner.cases import Case, cases, scope, signature
from cardlab_tutor.runner.trials import Trial, model
from cardlab_tutor.runner.values import Value


def is_right(trial: Trial) -> bool:
    exercise, wanted = trial.case.exercise, model(trial.case)
    if exercise.accept and trial.finished and not wanted.error:
        printed_ok = "printed" in exercise.accept or same_printed(trial, wanted)
        result_ok = printed_ok and holds(exercise.accept, trial)
    else:
        result_ok = same_result(trial, wanted)
    return result_ok and left_right(trial) and same_prompts(trial, wanted) and not misshapen(trial)


def left_right(trial: Trial) -> bool:
    return same_values(trial.after, should_be_left(trial), trial.case.exercise.tolerance)


def same_prompts(trial: Trial, other: Trial) -> bool:
    return not trial.case.exercise.compare_prompts or trial.asked == other.asked


def same_result(trial: Trial, other: Trial) -> bool:
    if trial.halted or other.halted:
        return trial.halted == other.halted
    if trial.error or other.error:
        # By name, since a student has their own copy of an error that the exercise file defines.
        return type(other.error).__name__ in [kind.__name__ for kind in type(trial.error).__mro__]
    exercise, mine, theirs = trial.case.exercise, trial.result.plain, other.result.plain
    if exercise.compare == "any-order" and type(mine) is type(theirs) is list:
        return same_in_any_order(mine, theirs, exercise.tolerance)
    return same(mine, theirs, exercise.tolerance) and same_printed(trial, other)


def same_printed(trial: Trial, other: Trial) -> bool:
    if not is_for_printing(trial.case):
        return True
    exercise = trial.case.exercise
    mine, theirs = (
        [in_parts(line, exercise.tolerance) for line in each.printed.split("\n")]
        for each in (trial, other)
    )
    if exercise.compare == "any-order":
        return same_in_any_order(mine, theirs, exercise.tolerance)
    return same(mine, theirs, exercise.tolerance)


def is_for_printing(case: Case) -> bool:
    """Whether the answer prints, and returns nothing. Other printing is ignored."""
    wanted = model(case)
    return only_prints(case.exercise) or (wanted.returned is None and bool(wanted.printed))


@functools.cache
def only_prints(exercise: Exercise) -> bool:
    models = [] if exercise.is_class else [model(case) for case in cases(exercise)]
    return any(each.printed for each in models) and all(each.returned is None for each in models)


def should_be_left(trial: Trial) -> list[Value]:
    """The arguments as they ought to be after the call."""
    rules = {"any": trial.after, "unchanged": trial.before}
    return rules.get(trial.case.exercise.arguments, model(trial.case).after)


def same_values(first: list[Value], second: list[Value], tolerance: float = 0) -> bool:
    return same([value.plain for value in first], [value.plain for value in second], tolerance)


def misshapen(trial: Trial) -> str:
    """A fault in the result that its contents do not show."""
    exercise, wanted = trial.case.exercise, model(trial.case)
    if not trial.finished:
        return ""
    if trial.lazy != wanted.lazy:
        return "returns-iterator" if trial.lazy else "not-lazy"
    if exercise.returns_list and type(trial.returned).__name__ not in ("list", "Pile"):
        return "wrong-kind"
    if trial.is_argument and not wanted.is_argument and exercise.returns_list:
        return "same-list"
    return "one-list-repeated" if trial.repeats_a_list and not wanted.repeats_a_list else ""


def holds(condition: str, trial: Trial) -> bool:
    """Whether a condition from the exercise file is true. One that raises is not."""
    try:
        return bool(eval(condition, known_to_conditions(trial)))
    except Exception:
        return False


def known_to_conditions(trial: Trial) -> dict[str, Any]:
    names = list(signature(trial.case.exercise).parameters)
    before, after = (
        {name: value.plain for name, value in zip(names, values, strict=False)}
        for values in (trial.before, trial.after)
    )
    given = scope(trial.case.exercise.sheet)
    return (
        {"printed": trial.printed}
        | given
        | before
        | {
            "result": trial.result.plain,
            "expected": model(trial.case).result.plain,
            "after": SimpleNamespace(**after),
            "error": f"{type(trial.error).__name__}: {trial.error}" if trial.error else "",
        }
    )
