"""Puts a verdict into words."""

import linecache
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from cardlab._arguments import shown
from cardlab._guard.watch import maker_of
from cardlab_tutor.diagnosis.apply_repair import NO_CAUSE, pointed
from cardlab_tutor.diagnosis.cause import cause
from cardlab_tutor.diagnosis.class_mistakes import for_a_class
from cardlab_tutor.diagnosis.common_mistakes import COMMON
from cardlab_tutor.diagnosis.diagnosis import diagnose
from cardlab_tutor.diagnosis.examples import example, runnable_with, shuffle_example
from cardlab_tutor.diagnosis.testing_words import finding, quoted_line
from cardlab_tutor.diagnosis.unmended import first_example
from cardlab_tutor.exercises import Catalogue, Exercise, Mistake
from cardlab_tutor.exercises.choices import lettered
from cardlab_tutor.judge.choosing import chosen
from cardlab_tutor.judge.verdict import Verdict, judge
from cardlab_tutor.runner.cases import signature
from cardlab_tutor.runner.source_lookup import data_reached, home
from cardlab_tutor.views.reports import Line, Report

_TO_START = {
    "write": "Replace the `...` with your code, and run the cell again.",
    "mend": "The function is not right as it is. Change it, and run the cell again.",
    "test": "Write your `assert` lines in the function, and run the cell again.",
    "predict": "Replace the `...` with your prediction, and run the cell again.",
}


def mark(exercise: Exercise, function: Any) -> Report:
    """`function` is whatever the learner gave the exercise's name to."""
    if exercise.kind == "written":
        return for_the_teacher(exercise)
    if exercise.kind == "choice":
        return _on_a_choice(exercise, function)
    return report_on(judge(exercise, function))


def mark_and_search(
    exercise: Exercise, function: Any, meanwhile: Callable[[Report], object]
) -> Report:
    """Like `mark`, and then look for a repair. `meanwhile` may be shown the plain report."""
    if not exercise.is_code:
        return mark(exercise, function)
    before = data_reached(function)
    plain = report_on(verdict := judge(exercise, function))
    if verdict.problem == "not-started" and exercise.kind == "mend":
        return replace(plain, _lines=first_example(exercise, function))
    # A repair that passed on variables which the check has changed might not pass on fresh ones.
    return pointed(verdict, plain, meanwhile) if data_reached(function) == before else plain


def for_the_teacher(exercise: Exercise) -> Report:
    return report(exercise, "for the teacher", "A written answer is not checked here.")


def _on_a_choice(exercise: Exercise, value: Any) -> Report:
    letters, known = chosen(exercise, value), lettered(exercise.choices)
    if letters == exercise.right:
        return report(exercise, "passed", "")
    if letters is None:
        message = (
            f"That is not one of the choices. Give a letter from A to {max(known)}, in quotes."
        )
        return report(exercise, "failed", message, "not-a-choice", [Line("You gave", shown(value))])
    if not letters:
        message = "Put the letter of your choice between the quotes, and run the cell again."
        return report(exercise, "not started", message)
    lines = [Line("You chose", f"{letter}. {_plain(known[letter])}") for letter in sorted(letters)]
    if exercise.several:
        return report(exercise, "failed", "Choose all that are right, and no others.", lines=lines)
    message = "Choose only one." if len(letters) > 1 else "That is not the right choice."
    return report(exercise, "failed", message, lines=lines)


def _plain(choice: str) -> str:
    """A row is shown as code already."""
    return re.sub(r"```\w*\n?|`", "", choice).strip()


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
        case "" if verdict.testing:
            count = len(exercise.fault)
            few = {1: "the faulty version", 2: "both faulty versions"}
            caught = few.get(count, f"all {count} faulty versions")
            return report(exercise, "passed", f"It catches {caught}.")
        case "bad-test" if verdict.testing:
            flaw = finding(exercise, verdict.function, verdict.testing)
            line, quoted = quoted_line(flaw, verdict.function)
            made = report(exercise, "failed", flaw.says, flaw.id, flaw.lines)
            return replace(made, line=line, _quoted=quoted)
        case "":
            return report(exercise, "passed", "")
        case "not-started":
            message = _TO_START[exercise.kind].replace("function", exercise.noun)
            return report(exercise, "not started", message)
        case "not-a-class":
            message = f"`{name}` should be a class. Start it with `class`, as the starter does."
            return report(exercise, "failed", message, "not-a-class")
        case "not-a-function":
            message = f"`{name}` is not a {exercise.noun} any more: something assigned to it."
            return report(exercise, "failed", message)
        case "ready-made":
            message = (
                f"This `{name}` is {maker_of(verdict.function)}'s own, and not yours. Remove the "
                "import or the `=` that gave it that name, and run the cell with your "
                f"`{'class' if exercise.is_class else 'def'}` again."
            )
            return report(exercise, "failed", message, "borrowed")
    mistake, lines = _mistake(verdict)
    lines = runnable_with(exercise, verdict.function, lines)
    found = diagnose(verdict, for_a_class(mistake) if mistake and exercise.is_class else mistake)
    otherwise = "That is not what the code gives." if exercise.kind == "predict" else NO_CAUSE
    made = report(exercise, "failed", found.says or otherwise, found.id, lines)
    if not found.place or found.place[0] != home(verdict.function):
        return made
    number, text = found.place[1], linecache.getline(*found.place).strip()[:200]
    return replace(made, line=number, _quoted=(f"line {number}", text))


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
            when = "With a later object" if exercise.is_class else "On a later call"
            return COMMON["keeps-state"], [Line(when, ""), *example(later)]
    mistake, last = cause(verdict), verdict.wrong[-1]
    if last.halted and mistake is None:
        return COMMON[last.halted], example(last)
    return mistake, example(verdict.wrong[0])


def missing(exercise: Exercise, functions: Iterable[str]) -> Report:
    """The report for an exercise with no function, which may only have been misspelt."""
    if exercise.kind == "written":
        return for_the_teacher(exercise)
    if exercise.kind == "choice":
        message = f"Nothing is called `{exercise.name}` yet. Run the cell that holds your choice."
        return report(exercise, "not started", message)
    exercises = Catalogue([exercise.sheet]).exercises
    strays = {name.lower(): name for name in functions if name not in exercises}
    close = get_close_matches(exercise.name.lower(), strays, n=1, cutoff=0.75)
    message = f"There is no {exercise.noun} called `{exercise.name}`."
    message += f" You have `{strays[close[0]]}`: should that be renamed?" if close else ""
    return report(exercise, "not started", message)
