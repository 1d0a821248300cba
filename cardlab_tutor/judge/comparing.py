"""Whether one trial is right: its result, what it printed, and what became of its arguments."""

import functools
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any

from cardlab._guard.watch import Watch
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.judge.likeness import in_parts, same, same_in_any_order
from cardlab_tutor.runner import casekit
from cardlab_tutor.runner.observations import Trial
from cardlab_tutor.runner.running import guarded, run_cell
from cardlab_tutor.runner.tasks import Case
from cardlab_tutor.runner.trials import names_from
from cardlab_tutor.runner.values import Value


@dataclass(frozen=True, eq=False)
class Comparison:
    """What an answer did on a case, beside what the model answer did."""

    key: Key
    case: Case
    got: Trial
    expected: Trial

    def against(self, other: Trial) -> "Comparison":
        return replace(self, expected=other)

    def of(self, other: Trial) -> "Comparison":
        return replace(self, got=other)

    @functools.cached_property
    def is_right(self) -> bool:
        accept = self.key.exercise.accept
        if accept and self.got.finished and not self.expected.error:
            result_ok = ("printed" in accept or self.same_printed) and self.holds(accept)
        else:
            result_ok = self.same_result
        return result_ok and self.arguments_ok and self.same_prompts and not self.misshapen

    @property
    def arguments_ok(self) -> bool:
        return same_values(self.got.after, self.should_be_left, self.key.exercise.tolerance)

    @property
    def should_be_left(self) -> list[Value]:
        """The arguments as they ought to be after the call."""
        rules = {"any": self.got.after, "unchanged": self.got.before}
        return rules.get(self.key.exercise.arguments, self.expected.after)

    @property
    def same_prompts(self) -> bool:
        return not self.key.exercise.compare_prompts or self.got.asked == self.expected.asked

    @property
    def same_result(self) -> bool:
        got, expected, exercise = self.got, self.expected, self.key.exercise
        if got.halted or expected.halted:
            return got.halted == expected.halted
        if got.error or expected.error:
            return bool(got.error and expected.error and expected.error.kind in got.error.kinds)
        mine, theirs = got.result.plain, expected.result.plain
        if exercise.compare == "any-order" and type(mine) is type(theirs) is list:
            return same_in_any_order(mine, theirs, exercise.tolerance)
        return same(mine, theirs, exercise.tolerance) and self.same_printed

    @property
    def same_printed(self) -> bool:
        if not self.is_for_printing:
            return True
        exercise = self.key.exercise
        mine, theirs = (
            [in_parts(line, exercise.tolerance) for line in each.printed.split("\n")]
            for each in (self.got, self.expected)
        )
        alike = same_in_any_order if exercise.compare == "any-order" else same
        return alike(mine, theirs, exercise.tolerance)

    @property
    def is_for_printing(self) -> bool:
        """Whether the answer prints, and returns nothing. Other printing is ignored."""
        return self.key.only_prints or (self.expected.gave_nothing and bool(self.expected.printed))

    @property
    def misshapen(self) -> str:
        """A fault in the result that its contents do not show."""
        got, expected, is_new = self.got, self.expected, self.key.exercise.returns_list
        wants_bool = self.key.exercise.sheet.true_or_false and expected.result_type == "bool"
        faults = {
            "not-a-bool": wants_bool and got.result_type in ("int", "float"),
            "returns-iterator": got.is_lazy and not expected.is_lazy,
            "not-lazy": expected.is_lazy and not got.is_lazy,
            "wrong-kind": is_new and got.result_type not in ("list", "Pile"),
            "same-list": is_new and got.is_argument and not expected.is_argument,
            "one-list-repeated": got.repeats_a_list and not expected.repeats_a_list,
        }
        return next((fault for fault, is_so in faults.items() if is_so and got.finished), "")

    def holds(self, condition: str) -> bool:
        """Whether a condition from the exercise file is true. One that fails is not."""
        got, parameters = self.got, self.key.task.parameters
        # What it was given is the key's to say, unless a script made that.
        given = got.before if self.case.script else self.expected.before
        before, after = (
            {name: value.plain for name, value in zip(parameters, values, strict=False)}
            for values in (given, got.after)
        )
        names = {"printed": got.printed} | condition_names(self.key) | before
        names |= {"result": got.result.plain, "expected": self.expected.result.plain}
        names |= {"after": SimpleNamespace(**after), "error": str(got.error or "")}
        return guarded(Watch(), lambda: bool(run_cell(condition, names))).value is True


@functools.cache
def condition_names(key: Key) -> dict[str, Any]:
    return casekit.names() | names_from(key.task.setup, key.support)


def same_values(first: list[Value], second: list[Value], tolerance: float = 0) -> bool:
    return same([value.plain for value in first], [value.plain for value in second], tolerance)
