"""Puts a verdict into words."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any

from cardlab._running.guard import maker_of
from cardlab.practice.exercises import Catalogue, Exercise, Mistake
from cardlab.practice.marking.cases import signature
from cardlab.practice.marking.cause import cause
from cardlab.practice.marking.common_mistakes import COMMON
from cardlab.practice.marking.examples import example, shuffle_example
from cardlab.practice.marking.verdict import Verdict, judge
from cardlab.practice.reports import Line, Report

_TO_START = {
    "write": "Replace the `...` with your code, and run the cell again.",
    "mend": "The function has a fault. Try it, change it, and run the cell again.",
    "predict": "Replace the `...` with your prediction, and run the cell again.",
}


def mark(exercise: Exercise, function: Any) -> Report:
    return report_on(judge(exercise, function))


def report(
    exercise: Exercise, status: str, message: str, mistake: str = "", lines: Sequence[Line] = ()
) -> Report:
    return Report(
        name=exercise.name,
        status=status,
        message=message,
        mistake=mistake or None,
        _lines=lines,
        _exercise=exercise,
    )


def report_on(verdict: Verdict) -> Report:
    exercise, name = verdict.exercise, verdict.exercise.name
    match verdict.problem:
        case "":
            return report(exercise, "passed", "")
        case "not-started":
            return report(exercise, "not started", _TO_START[exercise.kind])
        case "not-a-function":
            message = f"`{name}` is not a function any more: something assigned to it."
            return report(exercise, "failed", message)
        case "ready-made":
            message = (
                f"This `{name}` is {maker_of(verdict.function)}'s own, and not yours. Remove the "
                "import or the `=` that gave it that name, and run the cell with your `def` again."
            )
            return report(exercise, "failed", message, "borrowed")
    mistake, lines = _mistake(verdict)
    if mistake:
        return report(exercise, "failed", mistake.says, mistake.id, lines)
    if exercise.kind == "predict":
        return report(exercise, "failed", "That is not what the code gives.", lines=lines)
    return report(exercise, "failed", "Here is an example that goes wrong.", lines=lines)


def _mistake(verdict: Verdict) -> tuple[Mistake | None, list[Line]]:
    exercise = verdict.exercise
    known = COMMON | {mistake.id: mistake for mistake in exercise.mistake}
    if verdict.fault:
        return known.get(verdict.fault.id), shuffle_example(verdict.fault)
    match verdict.problem:
        case "wrong-parameters":
            called = f"{exercise.name}{signature(exercise)}"
            return COMMON["wrong-parameters"], [Line("It is called as", called)]
        case "borrowed":
            module, _, name = verdict.detail.rpartition(".")
            return known["borrowed"], [Line("It calls", f"{module.partition('.')[0]}'s {name}")]
        case "keeps-state" if verdict.detail:
            again = Line("Called twice", "it gave the very same list both times")
            return COMMON["keeps-state"], [*example(verdict.wrong[0]), again]
        case "keeps-state":
            later = verdict.wrong[0]
            return COMMON["keeps-state"], [Line("On a later call", ""), *example(later)]
    mistake, last = cause(verdict), verdict.wrong[-1]
    if last.halted and mistake is None:
        return COMMON[last.halted], example(last)
    return mistake, example(verdict.wrong[0])


def missing(exercise: Exercise, functions: Iterable[str]) -> Report:
    """The report for an exercise with no function, which may only have been misspelt."""
    exercises = Catalogue([exercise.sheet]).exercises
    strays = {name.lower(): name for name in functions if name not in exercises}
    close = get_close_matches(exercise.name, strays, n=1, cutoff=0.75)
    message = f"There is no function called `{exercise.name}`."
    message += f" You have `{strays[close[0]]}`: should that be renamed?" if close else ""
    return report(exercise, "not started", message)
