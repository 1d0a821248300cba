"""The example in a failing report: what went in, what came out, and what should have."""

from dataclasses import dataclass
from typing import Any

from cardlab.display import Picture, picture
from cardlab.practice.definitions import Exercise
from cardlab.practice.shuffles import Fault
from cardlab.practice.trials import Trial
from cardlab.practice.values import Value, difference, same, snapshot


@dataclass(frozen=True)
class Line:
    label: str
    text: str
    cards: Any = None
    """The value behind the text, to be drawn if it turns out to be cards."""

    def drawing(self) -> Picture | None:
        if not isinstance(self.cards, list | tuple) or not 0 < len(self.cards) <= 60:
            return None
        try:
            return picture(self.cards)
        except (TypeError, ValueError):
            return None


def _line(label: str, value: Value) -> Line:
    return Line(label, value.text, value.plain)


def example(exercise: Exercise, parameters: list[str], trial: Trial, model: Trial) -> list[Line]:
    if exercise.kind == "predict":
        return _failure(trial) or [_line("You predicted", trial.result)]
    lines = _call(exercise, parameters, trial) + _failure(trial)
    mine, wanted = trial.result, model.result
    if not (trial.error or trial.halted):
        verb = "It gave" if trial.case.script or trial.lazy else "It returned"
        lines.append(_line(verb, mine))
    if model.error:
        lines.append(Line("It should raise", type(model.error).__name__))
    elif exercise.compare == "any-order" and type(mine.plain) is type(wanted.plain) is list:
        gaps = {
            "Missing": difference(wanted.plain, mine.plain),
            "Should not be there": difference(mine.plain, wanted.plain),
        }
        lines += [_line(label, snapshot(items)) for label, items in gaps.items() if items]
    elif not same(mine.plain, wanted.plain):
        lines.append(_line("One right result" if exercise.accept else "It should give", wanted))
    for name, after, right in zip(parameters, trial.after, model.after, strict=False):
        if not same(after.plain, right.plain) and not trial.halted:
            lines += [_line(f"Afterwards, {name} is", after), _line(f"{name} should be", right)]
    if printed := "\n".join(trial.printed[:400].splitlines()[:6]):
        lines.append(Line("It printed", printed))
    return lines


def shuffle_example(exercise: Exercise, fault: Fault) -> list[Line]:
    if trial := fault.trial:
        lines = _call(exercise, ["deck"], trial) + _failure(trial)
        if not (trial.error or trial.halted):
            lines += [
                _line("It returned", trial.result),
                _line("Afterwards, deck is", trial.after[0]),
            ]
        return lines
    tallest = max(fault.counts.values(), default=1)
    bars = [f"{o} {n:5,} {'█' * round(14 * n / tallest)}" for o, n in fault.counts.items()]
    return [
        Line("The evidence", fault.evidence),
        *[Line("Each order", "\n".join(bars))] * bool(bars),
    ]


def _call(exercise: Exercise, parameters: list[str], trial: Trial) -> list[Line]:
    if trial.case.script:
        return [Line("We ran", trial.case.script)]
    given = list(zip(parameters, trial.before, strict=False))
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
