"""The example in a failing report: what went in, what came out, and what should have."""

import keyword
import re
from itertools import zip_longest

from cardlab._guard.watch import Halted
from cardlab_tutor.diagnosis import runs
from cardlab_tutor.diagnosis.pasting import call_of, script_of, with_named_cards
from cardlab_tutor.diagnosis.runs import few
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.judge.comparing import Comparison
from cardlab_tutor.judge.fairness import ShuffleFault
from cardlab_tutor.judge.likeness import in_parts, same, unmatched
from cardlab_tutor.judge.verdict import Verdict
from cardlab_tutor.runner.observations import Trial
from cardlab_tutor.runner.printing import as_compared
from cardlab_tutor.runner.tasks import Case
from cardlab_tutor.runner.values import Value, snapshot
from cardlab_tutor.views.reports import Line

TO_TRY, _RAN = "To try it, run", "We ran"
_NOT_TO_RUN = (Halted.NEVER_ENDS, Halted.MEMORY)


def runnable(verdict: Verdict, lines: list[Line]) -> list[Line]:
    """The lines, with `Card`s in their code if the learner's function would fail on plain pairs."""
    if verdict.exercise.is_class or not verdict.seen.source.reads_rank_or_suit:
        return lines
    return [
        Line(line.label, with_named_cards(line.text)) if line.label in (TO_TRY, _RAN) else line
        for line in lines
    ]


def _line(label: str, value: Value) -> Line:
    return Line(label, value.text, value.plain)


def example(wrong: Comparison, home: str) -> list[Line]:
    """`home` is the answer's own cell."""
    got, failure = wrong.got, _failure(wrong.got, home)
    if wrong.key.exercise.kind == "predict":
        return (failure or [_line("You predicted", got.result)]) + _to_paste(wrong)
    lines = runs.setting(wrong.key.task, wrong.case)
    if not wrong.key.exercise.is_program:
        lines = _call(wrong.key, wrong.case, got) + lines + _typed(wrong)
    if wrong.expected.tally:  # one try's result would show nothing
        return lines + failure + (runs.by_chance(wrong.by_chance) if wrong.by_chance else [])
    if wrong.key.exercise.is_program:
        lines += runs.conversations(wrong) + failure + _error_wanted(wrong)
        return lines + runs.variables(wrong) + runs.files(wrong)
    lines += failure + _results(wrong) + _arguments(wrong) + _conversation(wrong)
    return lines + runs.files(wrong) + _to_paste(wrong)


def _error_wanted(wrong: Comparison) -> list[Line]:
    if not (error := wrong.expected.error):
        return []
    is_worded = error.declared_as(wrong.key.exercise.compare_messages)
    return [
        Line("It should raise", wrong.error_wanted + (f": {error.message}" if is_worded else ""))
    ]


def _to_paste(wrong: Comparison) -> list[Line]:
    """Above, cards are spelt for reading, and lists are named."""
    key, case, got = wrong.key, wrong.case, wrong.got
    if case.script or key.task.is_class or got.halted in _NOT_TO_RUN or case.draws is not None:
        return []
    after = zip(key.task.parameters, got.after, wrong.should_be_left, strict=False)
    shown = [name for name, mine, left in after if not got.halted and mine.plain != left.plain]
    code = call_of(key, case, shown)
    code = f"list({code})" if code and got.is_lazy and not shown else code
    return [Line(TO_TRY, code)] if code and code != _call(key, case, got)[0].text else []


def _results(wrong: Comparison) -> list[Line]:
    exercise, got, lines = wrong.key.exercise, wrong.got, []
    mine, wanted, tolerance = got.result, wrong.expected.result, exercise.tolerance
    if got.finished and not (wrong.is_for_printing and got.gave_nothing):
        is_call = not (wrong.case.script or got.is_lazy or exercise.is_class)
        lines.append(_line("It returned" if is_call else "It gave", mine))
    if wrong.expected.error:
        lines += _error_wanted(wrong)
    elif exercise.compare == "any-order" and type(mine.plain) is type(wanted.plain) is list:
        extra, lacking = unmatched(mine.plain, wanted.plain, tolerance)
        gaps = {"Missing": lacking, "Should not be there": extra}
        lines += [_line(label, snapshot(items)) for label, items in gaps.items() if items]
    elif not same(mine.plain, wanted.plain, tolerance):
        lines.append(_line("One right result" if exercise.accept else "It should give", wanted))
        lines += _keys_that_differ(mine, wanted, tolerance)
    return lines


def _arguments(wrong: Comparison) -> list[Line]:
    lines, key = [], wrong.key
    for name, after, left in zip(
        key.task.parameters, wrong.got.after, wrong.should_be_left, strict=False
    ):
        if not same(after.plain, left.plain, key.exercise.tolerance) and not wrong.got.halted:
            lines += [_line(f"Afterwards, {name} is", after), _line(f"{name} should be", left)]
            lines += _keys_that_differ(after, left, key.exercise.tolerance)
    return lines


def _conversation(wrong: Comparison) -> list[Line]:
    got, lines = wrong.got, []
    if got.finished and not wrong.same_prompts:
        for label, each in {"It asked": got, "It should ask": wrong.expected}.items():
            lines.append(Line(label, few([repr(text) for text in each.asked]) or "nothing"))
    mine, wanted = got.printed.split("\n"), wrong.expected.printed.split("\n")
    if not wrong.same_printed:
        return lines + _printed(mine, wanted, wrong.key.exercise)
    return [*lines, Line("It printed", few(mine))] if got.printed else lines


def _keys_that_differ(mine: Value, wanted: Value, tolerance: float) -> list[Line]:
    """Two long dictionaries are hard to compare by eye."""
    got, right = mine.plain, wanted.plain
    if not (type(got) is type(right) is dict and len(right) > 3):
        return []
    alike = {key for key in right if key in got and same(got[key], right[key], tolerance)}
    keys = [repr(key) for key in right | got if key not in alike]
    return [Line("They differ at", ", ".join(keys))] if len(keys) <= 3 else []


def _typed(wrong: Comparison) -> list[Line]:
    typed, read = wrong.case.typed, len(wrong.got.asked)
    if typed is None:
        return []
    shown = few([line or "(an empty line)" for line in typed], most=20) or "nothing"
    if wrong.got.finished and read < len(wrong.expected.asked):
        share = f"{read} of those {len(typed)} lines" if len(typed) > 1 else "nothing"
        return [Line("We typed", shown), Line("It read", share)]
    return [Line("We typed", shown)]


def _printed(mine: list[str], wanted: list[str], exercise: Exercise) -> list[Line]:
    """Both texts, from just above the first line that differs."""
    tolerance, match = exercise.tolerance, exercise.matching
    parts = ([in_parts(as_compared(e, match), tolerance) for e in each] for each in (mine, wanted))
    pairs = enumerate(zip_longest(*parts))
    first = next((i for i, (a, b) in pairs if not same(a, b, tolerance)), 0)
    start = 0 if first < 5 else first - 1
    place = f", from line {start + 1}" if start else ""
    return [
        Line(f"It printed{place}", few(mine[start:]) or "nothing"),
        Line(f"It should print{place}", few(wanted[start:]) or "nothing"),
    ]


def shuffle_example(key: Key, fault: ShuffleFault, home: str) -> list[Line]:
    if trial := fault.trial:
        lines = _call(key, Case(), trial) + _failure(trial, home)
        if trial.finished:
            name = key.task.parameters[0]
            lines += [
                _line("It returned", trial.result),
                _line(f"Afterwards, {name} is", trial.after[0]),
            ]
        return lines
    tallest = max(fault.counts.values(), default=1)
    bars = [f"{o} {n:5,} {'█' * round(14 * n / tallest)}" for o, n in fault.counts.items()]
    chart = [Line("Each order", "\n".join(bars))] if bars else []
    return [Line("The evidence", fault.evidence), *chart]


def _call(key: Key, case: Case, trial: Trial) -> list[Line]:
    if case.script:
        return [Line(_RAN, script_of(key, case))]
    exercise, names = key.exercise, list(key.task.parameters)
    names += [f"argument_{place + 1}" for place in range(len(names), len(trial.before))]
    given = list(zip(names, trial.before, strict=False))
    bulky = {name: value for name, value in given if isinstance(value.plain, list | tuple | dict)}
    arguments = ", ".join(name if name in bulky else value.text for name, value in given)
    call = Line("We called", f"{exercise.name}({arguments})")
    if steps := case.steps:
        thing = re.sub("(?<=[a-z])(?=[A-Z])", "_", exercise.name).lower()
        thing = f"my_{thing}" if thing in (*bulky, exercise.name, *keyword.kwlist) else thing
        script = [f"{thing} = {call.text}", *(step.form.format(thing) for step in steps)]
        call = Line("We ran", "\n".join(script))
    return [call, *(_line(f"with {name}", value) for name, value in bulky.items())]


def _failure(trial: Trial, home: str) -> list[Line]:
    lines = [Line("It raised", str(trial.error)[:400])] if trial.error else []
    for filename, number, text in trial.places[-1:]:
        cell = f" of the cell that defines {trial.inside}" if trial.inside else " of another cell"
        where = f"line {number}{'' if home in ('', filename) else cell}"
        lines.append(Line("It stopped at your", f"{where}: {text}" if text else where))
    return lines
