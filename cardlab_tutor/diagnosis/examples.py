"""The example in a failing report: what went in, what came out, and what should have."""

import keyword
import re
from itertools import zip_longest

from cardlab_tutor.diagnosis.pasting import call_of, script_of, with_named_cards
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.judge.comparing import (
    is_for_printing,
    same_printed,
    same_prompts,
    should_be_left,
)
from cardlab_tutor.judge.likeness import in_parts, same, unmatched
from cardlab_tutor.runner.cases import signature
from cardlab_tutor.runner.shuffles import Fault
from cardlab_tutor.runner.source_lookup import reads_rank_or_suit
from cardlab_tutor.runner.trials import Trial, model
from cardlab_tutor.runner.values import Value, snapshot
from cardlab_tutor.views.reports import Line

_TO_TRY, _RAN = "To try it, run", "We ran"
_NOT_TO_RUN = ("never-ends", "runaway-memory")


def runnable_with(exercise: Exercise, function: object, lines: list[Line]) -> list[Line]:
    """The lines, with `Card`s in their code if the learner's function would fail on plain pairs."""
    if exercise.is_class or not reads_rank_or_suit(function):
        return lines
    return [
        Line(line.label, with_named_cards(line.text)) if line.label in (_TO_TRY, _RAN) else line
        for line in lines
    ]


def _line(label: str, value: Value) -> Line:
    return Line(label, value.text, value.plain)


def example(trial: Trial) -> list[Line]:
    return _what_happened(trial) + _to_paste(trial)


def _to_paste(trial: Trial) -> list[Line]:
    """Above, cards are spelt for reading, and lists are named."""
    case, exercise = trial.case, trial.case.exercise
    if case.script or exercise.is_class or trial.halted in _NOT_TO_RUN:
        return []
    after = zip(signature(exercise).parameters, trial.after, should_be_left(trial), strict=False)
    shown = [name for name, mine, left in after if not trial.halted and mine.plain != left.plain]
    code = call_of(case, case.arguments({}), shown)
    code = f"list({code})" if code and trial.lazy and not shown else code
    return [Line(_TO_TRY, code)] if code and code != _call(trial)[0].text else []


def _what_happened(trial: Trial) -> list[Line]:
    exercise, right = trial.case.exercise, model(trial.case)
    if exercise.kind == "predict":
        return _failure(trial) or [_line("You predicted", trial.result)]
    lines, tolerance = _call(trial) + _typed(trial) + _failure(trial), exercise.tolerance
    mine, wanted, prints = trial.result, right.result, is_for_printing(trial.case)
    if trial.finished and not (prints and trial.returned is None):
        verb = "It gave" if trial.case.script or trial.lazy or exercise.is_class else "It returned"
        lines.append(_line(verb, mine))
    if right.error:
        lines.append(Line("It should raise", type(right.error).__name__))
    elif exercise.compare == "any-order" and type(mine.plain) is type(wanted.plain) is list:
        extra, lacking = unmatched(mine.plain, wanted.plain, tolerance)
        gaps = {"Missing": lacking, "Should not be there": extra}
        lines += [_line(label, snapshot(items)) for label, items in gaps.items() if items]
    elif not same(mine.plain, wanted.plain, tolerance):
        lines.append(_line("One right result" if exercise.accept else "It should give", wanted))
        lines += _keys_that_differ(mine, wanted, tolerance)
    parameters = signature(exercise).parameters
    for name, after, left in zip(parameters, trial.after, should_be_left(trial), strict=False):
        if not same(after.plain, left.plain, tolerance) and not trial.halted:
            lines += [_line(f"Afterwards, {name} is", after), _line(f"{name} should be", left)]
            lines += _keys_that_differ(after, left, tolerance)
    if trial.finished and not same_prompts(trial, right):
        for label, each in {"It asked": trial, "It should ask": right}.items():
            lines.append(Line(label, _few([repr(text) for text in each.asked]) or "nothing"))
    if prints and not same_printed(trial, right):
        return lines + _printed(trial.printed.split("\n"), right.printed.split("\n"), tolerance)
    return [*lines, Line("It printed", _few(trial.printed.split("\n")))] if trial.printed else lines


def _keys_that_differ(mine: Value, wanted: Value, tolerance: float) -> list[Line]:
    """Two long dictionaries are hard to compare by eye."""
    got, right = mine.plain, wanted.plain
    if not (type(got) is type(right) is dict and len(right) > 3):
        return []
    alike = {key for key in right if key in got and same(got[key], right[key], tolerance)}
    keys = [repr(key) for key in right | got if key not in alike]
    return [Line("They differ at", ", ".join(keys))] if len(keys) <= 3 else []


def _typed(trial: Trial) -> list[Line]:
    typed, read = trial.case.typed, len(trial.asked)
    if typed is None:
        return []
    shown = _few([line or "(an empty line)" for line in typed], most=20) or "nothing"
    if trial.finished and read < len(model(trial.case).asked):
        share = f"{read} of those {len(typed)} lines" if len(typed) > 1 else "nothing"
        return [Line("We typed", shown), Line("It read", share)]
    return [Line("We typed", shown)]


def _printed(mine: list[str], wanted: list[str], tolerance: float) -> list[Line]:
    """Both texts, from just above the first line that differs."""
    parts = ([in_parts(line, tolerance) for line in lines] for lines in (mine, wanted))
    first = next(i for i, (a, b) in enumerate(zip_longest(*parts)) if not same(a, b, tolerance))
    start = 0 if first < 5 else first - 1
    place = f", from line {start + 1}" if start else ""
    return [
        Line(f"It printed{place}", _few(mine[start:]) or "nothing"),
        Line(f"It should print{place}", _few(wanted[start:]) or "nothing"),
    ]


def _few(lines: list[str], most: int = 6) -> str:
    shown = [line[:400] for line in lines[:most]]
    return "\n".join([*shown, "…"] if len(lines) > most else shown)


def shuffle_example(fault: Fault) -> list[Line]:
    if trial := fault.trial:
        lines = _call(trial) + _failure(trial)
        if trial.finished:
            name = next(iter(signature(trial.case.exercise).parameters))
            lines += [
                _line("It returned", trial.result),
                _line(f"Afterwards, {name} is", trial.after[0]),
            ]
        return lines
    tallest = max(fault.counts.values(), default=1)
    bars = [f"{o} {n:5,} {'█' * round(14 * n / tallest)}" for o, n in fault.counts.items()]
    chart = [Line("Each order", "\n".join(bars))] if bars else []
    return [Line("The evidence", fault.evidence), *chart]


def _call(trial: Trial) -> list[Line]:
    if trial.case.script:
        return [Line(_RAN, script_of(trial.case))]
    exercise = trial.case.exercise
    names = list(signature(exercise).parameters)
    names += [f"argument_{place + 1}" for place in range(len(names), len(trial.before))]
    given = list(zip(names, trial.before, strict=False))
    bulky = {name: value for name, value in given if isinstance(value.plain, list | tuple | dict)}
    arguments = ", ".join(name if name in bulky else value.text for name, value in given)
    call = Line("We called", f"{exercise.name}({arguments})")
    if steps := trial.case.steps:
        thing = re.sub("(?<=[a-z])(?=[A-Z])", "_", exercise.name).lower()
        thing = f"my_{thing}" if thing in (*bulky, exercise.name, *keyword.kwlist) else thing
        script = [f"{thing} = {call.text}", *(step.form.format(thing) for step in steps)]
        call = Line("We ran", "\n".join(script))
    return [call, *(_line(f"with {name}", value) for name, value in bulky.items())]


def _failure(trial: Trial) -> list[Line]:
    lines = []
    if trial.error:
        lines.append(Line("It raised", f"{type(trial.error).__name__}: {trial.error}"[:400]))
    if trial.line:
        lines.append(Line("It stopped at your", trial.line))
    return lines
