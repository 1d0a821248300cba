"""The example in a failing report: what went in, what came out, and what should have."""

from itertools import zip_longest

from cardlab.practice.marking.cases import signature
from cardlab.practice.marking.comparing import is_for_printing, same_printed, should_be_left
from cardlab.practice.marking.shuffles import Fault
from cardlab.practice.marking.trials import Trial, model
from cardlab.practice.marking.values import Value, difference, same, snapshot
from cardlab.practice.reports import Line


def _line(label: str, value: Value) -> Line:
    return Line(label, value.text, value.plain)


def example(trial: Trial) -> list[Line]:
    exercise, right = trial.case.exercise, model(trial.case)
    if exercise.kind == "predict":
        return _failure(trial) or [_line("You predicted", trial.result)]
    lines = _call(trial) + _failure(trial)
    mine, wanted, prints = trial.result, right.result, is_for_printing(trial.case)
    if trial.finished and not (prints and trial.returned is None):
        verb = "It gave" if trial.case.script or trial.lazy else "It returned"
        lines.append(_line(verb, mine))
    if right.error:
        lines.append(Line("It should raise", type(right.error).__name__))
    elif exercise.compare == "any-order" and type(mine.plain) is type(wanted.plain) is list:
        gaps = {
            "Missing": difference(wanted.plain, mine.plain),
            "Should not be there": difference(mine.plain, wanted.plain),
        }
        lines += [_line(label, snapshot(items)) for label, items in gaps.items() if items]
    elif not same(mine.plain, wanted.plain):
        lines.append(_line("One right result" if exercise.accept else "It should give", wanted))
    parameters = signature(exercise).parameters
    for name, after, left in zip(parameters, trial.after, should_be_left(trial), strict=False):
        if not same(after.plain, left.plain) and not trial.halted:
            lines += [_line(f"Afterwards, {name} is", after), _line(f"{name} should be", left)]
    if prints and not same_printed(trial, right):
        return lines + _printed(trial.printed.split("\n"), right.printed.split("\n"))
    return lines + [Line("It printed", _few(trial.printed.split("\n")))] * bool(trial.printed)


def _printed(mine: list[str], wanted: list[str]) -> list[Line]:
    """Both texts, from just above the first line that differs."""
    first = next(i for i, (a, b) in enumerate(zip_longest(mine, wanted)) if a != b)
    start = 0 if first < 5 else first - 1
    place = f", from line {start + 1}" * bool(start)
    return [
        Line(f"It printed{place}", _few(mine[start:]) or "nothing"),
        Line(f"It should print{place}", _few(wanted[start:]) or "nothing"),
    ]


def _few(lines: list[str]) -> str:
    return "\n".join([line[:400] for line in lines[:6]] + ["…"] * (len(lines) > 6))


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
    return [
        Line("The evidence", fault.evidence),
        *[Line("Each order", "\n".join(bars))] * bool(bars),
    ]


def _call(trial: Trial) -> list[Line]:
    if trial.case.script:
        return [Line("We ran", trial.case.script)]
    exercise = trial.case.exercise
    given = list(zip(signature(exercise).parameters, trial.before, strict=False))
    bulky = {name: value for name, value in given if isinstance(value.plain, list | tuple | dict)}
    arguments = ", ".join(name if name in bulky else value.text for name, value in given)
    call = Line("We called", f"{exercise.name}({arguments})")
    return [call, *(_line(f"with {name}", value) for name, value in bulky.items())]


def _failure(trial: Trial) -> list[Line]:
    lines = []
    if trial.error:
        lines.append(Line("It raised", f"{type(trial.error).__name__}: {trial.error}"[:400]))
    if trial.line:
        lines.append(Line("It stopped at your", trial.line))
    return lines
