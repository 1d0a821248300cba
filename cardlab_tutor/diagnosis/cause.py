"""Recognises the mistake behind some wrong trials."""

import re

from cardlab_tutor.diagnosis.class_mistakes import class_mistake
from cardlab_tutor.diagnosis.common_mistakes import COMMON, error_kind
from cardlab_tutor.exercises import Mistake
from cardlab_tutor.judge.comparing import (
    holds,
    is_for_printing,
    left_right,
    misshapen,
    same_prompts,
    same_result,
    same_values,
    should_be_left,
)
from cardlab_tutor.judge.verdict import Verdict
from cardlab_tutor.runner.bytecode import has_one_lap_loop
from cardlab_tutor.runner.trials import Trial, model, reference
from cardlab_tutor.worksheets.rules import changed_by_answer


def cause(verdict: Verdict) -> Mistake | None:
    """The mistake that best explains the wrong trials: the most telling signs come first."""
    trials, wrong, known = verdict.trials, verdict.wrong, verdict.exercise.mistake
    first = wrong[0]
    if exact := next((m for m in known if m.code and _acts_like(m, verdict)), None):
        return exact
    if first.halted:
        return COMMON[first.halted]
    if verdict.exercise.is_class and (slip := class_mistake(verdict.function, first)):
        return slip
    wants_a_result = any(model(trial.case).returned is not None for trial in wrong)
    if wants_a_result and all(t.returned is None and not t.error for t in trials):
        return COMMON["prints-instead" if any(t.printed for t in trials) else "no-return"]
    if is_for_printing(first.case) and first.returned and not any(t.printed for t in trials):
        return COMMON["returns-instead"]
    if first.finished and has_one_lap_loop(verdict.function):
        return COMMON["returns-in-loop"]
    shape = misshapen(first)
    if type(first.returned).__name__ == "Picture" != type(model(first.case).returned).__name__:
        return COMMON["returns-a-picture"]
    if shape and (first.lazy or same_result(first, model(first.case)) and left_right(first)):
        return COMMON[shape]
    # Best is a condition that fits every wrong trial, but edge cases fail in their own ways.
    fits = {m: [holds(m.when, trial) for trial in wrong] for m in known if m.when}
    for enough in (len(wrong), len(wrong) * 2 / 3):
        for mistake, fit in fits.items():
            if fit[0] and sum(fit) >= enough:
                return mistake
    return COMMON.get(shape or _plain_to_see(first))


def _acts_like(mistake: Mistake, verdict: Verdict) -> bool:
    """Whether the learner's function does what the mistake's does, in whichever way that one
    goes wrong. Results and side effects count apart, so a second fault does not hide it."""
    trials = list(dict.fromkeys([*verdict.wrong, *verdict.trials]))
    if all(trial.error for trial in trials):
        return False  # two functions that both crash at once have little else in common

    def theirs(trial: Trial) -> Trial:
        return reference(trial.case, mistake.code)

    def results_are_right() -> bool:
        return all(same_result(theirs(trial), model(trial.case)) for trial in trials)

    if all(_same_ending(trial, theirs(trial)) for trial in trials) and not results_are_right():
        return True
    return (
        not any(trial.error and not verdict.exercise.raises for trial in trials)
        and all(same_values(trial.after, theirs(trial).after) for trial in trials)
        and not all(left_right(theirs(trial)) for trial in trials)
        and results_are_right()
    )


def _same_ending(trial: Trial, other: Trial) -> bool:
    """Two errors of one kind may have quite different causes."""
    if trial.error and other.error and not trial.case.exercise.raises:
        return same_result(trial, other) and _wording(trial.error) == _wording(other.error)
    return same_result(trial, other)


def _wording(error: BaseException) -> str:
    """A variable's name is the learner's own choice."""
    return re.sub(r"variable '\w+'", "variable", str(error))


def _plain_to_see(trial: Trial) -> str:
    wanted = model(trial.case)
    if trial.error:
        is_the_scripts = trial.case.script and not trial.places
        return "" if is_the_scripts else error_kind(trial.error)
    if wanted.error:
        return "no-error"
    if same_result(trial, wanted) and not same_prompts(trial, wanted):
        return "wrong-prompts"
    if not left_right(trial):
        if should_be_left(trial) == trial.before:
            return "changes-too-much" if _works_in_place(trial) else "changes-argument"
        return "argument-unchanged" if trial.after == trial.before else ""
    if type(trial.returned) is type(wanted.returned):
        return ""
    if wanted.returned is None:
        return "should-return-nothing"
    kinds = [
        [isinstance(each.result.plain, kind) for kind in (str, list, tuple, dict, set)]
        for each in (trial, wanted)
    ]
    return "wrong-kind" if kinds[0] != kinds[1] and trial.returned is not None else ""


def _works_in_place(trial: Trial) -> bool:
    """Whether other cases call for a change, so that "work on a copy" would be false advice."""
    exercise = trial.case.exercise
    return exercise.arguments != "unchanged" and any(changed_by_answer(exercise).values())
