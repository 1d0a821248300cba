"""Compares a learner's trials with the model's, and recognises what went wrong."""

import functools
from collections.abc import Sequence
from types import SimpleNamespace

from cardlab.labs.watch import watching
from cardlab.practice.bytecode import has_one_lap_loop, signature
from cardlab.practice.common_mistakes import COMMON
from cardlab.practice.definitions import Exercise, Mistake, Worksheet
from cardlab.practice.trials import Function, Trial, attempt, cases, define, scope
from cardlab.practice.values import difference, same


@functools.cache
def reference(sheet: Worksheet, exercise: Exercise, code: str, case: int) -> Trial:
    """What some code from the exercise file does on one case."""
    function = _defined(sheet, exercise, code)
    with watching(function.__globals__, []) as watch:
        return attempt(watch, sheet, exercise, function, cases(sheet, exercise)[case])


_defined = functools.cache(define)


class Examiner:
    """Knows one exercise's model answer and mistakes. Trials are numbered as its cases are."""

    def __init__(self, sheet: Worksheet, exercise: Exercise) -> None:
        self.sheet, self.exercise = sheet, exercise
        self.signature = signature(_defined(sheet, exercise, exercise.answer))

    def model(self, case: int) -> Trial:
        return reference(self.sheet, self.exercise, self.exercise.answer, case)

    def is_right(self, trial: Trial, case: int) -> bool:
        model = self.model(case)
        if self.exercise.accept and not (trial.error or trial.halted or model.error):
            result_ok = self.holds(self.exercise.accept, trial, case)
        else:
            result_ok = self.same_result(trial, model)
        return result_ok and _same_after(trial, model) and not self._misshapen(trial, model)

    def same_result(self, trial: Trial, other: Trial) -> bool:
        if trial.halted or other.halted:
            return trial.halted == other.halted
        if trial.error or other.error:
            return isinstance(trial.error, type(other.error))
        mine, theirs = trial.result.plain, other.result.plain
        if self.exercise.compare == "any-order" and all(type(v) is list for v in (mine, theirs)):
            return len(mine) == len(theirs) and not difference(mine, theirs)
        return same(mine, theirs)

    def _misshapen(self, trial: Trial, model: Trial) -> str:
        """A fault in the result that its contents do not show."""
        if trial.error or trial.halted:
            return ""
        if trial.lazy != model.lazy:
            return "returns-iterator" if trial.lazy else "not-lazy"
        if self.exercise.returns_list and type(trial.returned).__name__ not in ("list", "Pile"):
            return "wrong-kind"
        if trial.is_argument and not model.is_argument and self.exercise.returns_list:
            return "same-list"
        return "one-list-repeated" if trial.repeats_a_list and not model.repeats_a_list else ""

    def holds(self, condition: str, trial: Trial, case: int) -> bool:
        """Whether a condition from the exercise file is true. One that raises is not."""
        names = list(self.signature.parameters)
        known = scope(self.sheet) | dict(zip(names, (v.plain for v in trial.before), strict=False))
        known |= {
            "result": trial.result.plain,
            "expected": self.model(case).result.plain,
            "after": SimpleNamespace(
                **dict(zip(names, (v.plain for v in trial.after), strict=False))
            ),
            "error": f"{type(trial.error).__name__}: {trial.error}" if trial.error else "",
        }
        try:
            return bool(eval(condition, known))
        except Exception:
            return False

    def diagnose(self, function: Function, trials: list[Trial], wrong: list[int]) -> Mistake | None:
        """The mistake that best explains the `wrong` trials: the most telling signs come first."""
        first, model = trials[wrong[0]], self.model(wrong[0])
        known = self.exercise.mistake
        if exact := next((m for m in known if m.code and self._acts_like(m, trials, wrong)), None):
            return exact
        if first.halted:
            return COMMON[first.halted]
        wants_a_result = any(self.model(case).returned is not None for case in wrong)
        if wants_a_result and all(t.returned is None and not t.error for t in trials):
            return COMMON["prints-instead" if any(t.printed for t in trials) else "no-return"]
        if has_one_lap_loop(function):
            return COMMON["returns-in-loop"]
        shape = self._misshapen(first, model)
        if shape and (first.lazy or self.same_result(first, model) and _same_after(first, model)):
            return COMMON[shape]
        # Best is a condition that fits every wrong trial, but edge cases fail in their own ways.
        fits = {m: [self.holds(m.when, trials[i], i) for i in wrong] for m in known if m.when}
        for enough in (len(wrong), len(wrong) * 2 / 3):
            for mistake, fit in fits.items():
                if fit[0] and sum(fit) >= enough:
                    return mistake
        return COMMON.get(shape or _plain_to_see(first, model))

    def _acts_like(self, mistake: Mistake, trials: list[Trial], wrong: list[int]) -> bool:
        """Whether the learner's function does what the mistake's does, in whichever way that one
        goes wrong. Results and side effects count apart, so a second fault does not hide it."""
        order = [*wrong, *(case for case in range(len(trials)) if case not in wrong)]
        for agree in (self.same_result, _same_after):
            shows = False
            for case in order:
                theirs = reference(self.sheet, self.exercise, mistake.code, case)
                if not agree(trials[case], theirs):
                    break
                shows |= not agree(theirs, self.model(case))
            else:
                # Two functions that both crash at once have little else in common.
                if shows and not all(trial.error for trial in trials):
                    crashed = any(trial.error and not self.exercise.raises for trial in trials)
                    if (
                        agree is not _same_after
                        or not crashed
                        and self._only_after(mistake, trials)
                    ):
                        return True
        return False

    def _only_after(self, mistake: Mistake, trials: Sequence[Trial]) -> bool:
        """Whether a side effect is all that is wrong with the mistake's own code."""
        return all(
            self.same_result(reference(self.sheet, self.exercise, mistake.code, i), self.model(i))
            for i in range(len(trials))
        )


def _same_after(trial: Trial, other: Trial) -> bool:
    return same([value.plain for value in trial.after], [value.plain for value in other.after])


def _plain_to_see(trial: Trial, model: Trial) -> str:
    if trial.error:
        return error_kind(trial.error)
    if model.error:
        return "no-error"
    if not _same_after(trial, model):
        if model.after == model.before:
            return "changes-argument"
        return "argument-unchanged" if trial.after == trial.before else ""
    kinds = [
        [isinstance(each.result.plain, kind) for kind in (str, list, tuple, dict, set)]
        for each in (trial, model)
    ]
    return "wrong-kind" if kinds[0] != kinds[1] and trial.returned is not None else ""


def error_kind(error: BaseException) -> str:
    """The id of the common mistake that an exception gives away, if any."""
    match error:
        case UnboundLocalError():
            return "assigned-inside"
        case AttributeError(name="draw" | "move"):
            return "list-is-not-a-pile"
        case NameError():
            return "unknown-name"
        case IndexError():
            return "index-out-of-range"
        case KeyError():
            return "missing-key"
        case AttributeError(name="rank" | "suit"):
            return "pair-has-no-names"
        case TypeError() if "slice indices" in str(error) or "'float' object cannot" in str(error):
            return "float-index"
    return ""
