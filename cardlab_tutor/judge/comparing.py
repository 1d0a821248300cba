"""Whether one trial is right: its result, what it printed, and what became of its arguments."""

import functools
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any

from cardlab._guard.watch import Watch
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.judge.chance import Difference, difference
from cardlab_tutor.judge.conversations import first_difference, other_ways_to_exit
from cardlab_tutor.judge.likeness import in_parts, same, same_in_any_order
from cardlab_tutor.runner import casekit
from cardlab_tutor.runner.observations import Trial
from cardlab_tutor.runner.printing import as_compared, lines_compared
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

    @property
    def is_hidden(self) -> bool:
        return self.case.part is not None and self.key.exercise.part[self.case.part].hidden

    @functools.cached_property
    def is_right(self) -> bool:
        accept = self.key.exercise.accept
        if self.expected.tally:
            return self.same_result and not self.misshapen
        if accept and self.got.finished and not self.expected.error:
            result_ok = ("printed" in accept or self.same_printed) and self.holds(accept)
        else:
            result_ok = self.same_result
        is_tidy = self.arguments_ok and self.same_files and not self.misshapen
        return result_ok and is_tidy and self.same_prompts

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
        """A program's are part of its conversation."""
        exercise = self.key.exercise
        if not exercise.compare_prompts or exercise.is_program:
            return True
        mine, theirs = (
            [as_compared(text, exercise.matching) for text in each.asked]
            for each in (self.got, self.expected)
        )
        return mine == theirs

    @property
    def same_result(self) -> bool:
        got, expected, exercise = self.got, self.expected, self.key.exercise
        if got.halted or expected.halted:
            return got.halted == expected.halted
        if expected.tally:
            return bool(got.tally) and not self.by_chance
        if got.error or expected.error:
            if not exercise.is_program:
                return self.same_error
            ways = [self, *map(self.of, other_ways_to_exit(got, expected))]
            return any(each.same_error and each.same_printed for each in ways)
        mine, theirs = got.result.plain, expected.result.plain
        if exercise.compare == "any-order" and type(mine) is type(theirs) is list:
            return same_in_any_order(mine, theirs, exercise.tolerance)
        return same(mine, theirs, exercise.tolerance) and self.same_printed

    @property
    def error_wanted(self) -> str:
        error = self.expected.error
        return (error.declared_as(self.key.exercise.raises) or error.kind) if error else ""

    @property
    def same_error(self) -> bool:
        mine, theirs, exercise = self.got.error, self.expected.error, self.key.exercise
        if not (mine and theirs and self.error_wanted in mine.kinds):
            return False
        is_worded = theirs.declared_as(exercise.compare_messages)
        return not is_worded or self._same_text(mine.message, theirs.message)

    @functools.cached_property
    def by_chance(self) -> Difference | None:
        """How its many tries differ from the model answer's, if they do."""
        if not (self.got.tally and self.expected.tally):
            return None
        outcomes = ["result", "printed"] if self.is_for_printing else ["result"]
        if self.key.exercise.arguments != "any":
            outcomes += [f"argument {place}" for place in range(len(self.expected.before))]
        return difference(self.got.tally, self.expected.tally, outcomes)

    @property
    def wrong_files(self) -> list[str]:
        """Only those that the model answer writes count."""
        mine = self.got.written
        return [
            name
            for name, text in ({} if self.expected.tally else self.expected.written).items()
            if name not in mine or not self._same_text(mine[name], text)
        ]

    @property
    def same_files(self) -> bool:
        return not self.wrong_files

    @functools.cached_property
    def parting(self) -> tuple[int, int] | None:
        """The place in each conversation at which they first differ."""
        return first_difference(self.key, self.got.talk, self.expected.talk)

    @property
    def same_printed(self) -> bool:
        if not self.is_for_printing:
            return True
        if self.key.exercise.is_program:
            return self.parting is None
        return self._same_text(self.got.printed, self.expected.printed)

    def _same_text(self, *texts: str) -> bool:
        exercise = self.key.exercise
        mine, theirs = (
            [in_parts(line, exercise.tolerance) for line in lines_compared(text, exercise.matching)]
            for text in texts
        )
        alike = same_in_any_order if exercise.compare == "any-order" else same
        return alike(mine, theirs, exercise.tolerance)

    @property
    def is_for_printing(self) -> bool:
        """Printing beside a result is ignored, unless the exercise says how to `match` it."""
        counts = self.expected.gave_nothing or bool(self.key.exercise.match)
        return self.key.only_prints or (counts and bool(self.expected.printed))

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
        names: dict[str, Any] = {"printed": got.printed, "typed": self.case.typed or []}
        names |= condition_names(self.key) | before
        names |= {"result": got.result.plain, "expected": self.expected.result.plain}
        names |= {"after": SimpleNamespace(**after), "error": str(got.error or "")}
        return guarded(Watch(), lambda: bool(run_cell(condition, names))).value is True


@functools.cache
def condition_names(key: Key) -> dict[str, Any]:
    return casekit.names() | names_from(key.task.setup, key.support, files=key.task.files)


def same_values(first: list[Value], second: list[Value], tolerance: float = 0) -> bool:
    return same([value.plain for value in first], [value.plain for value in second], tolerance)
