"""Recognises the mistake behind some wrong trials."""

import re

from cardlab_tutor.diagnosis.common_mistakes import COMMON, error_kind
from cardlab_tutor.exercises import Mistake
from cardlab_tutor.judge.comparing import Comparison, same_values
from cardlab_tutor.judge.verdict import Verdict


def cause(verdict: Verdict) -> Mistake | None:
    """The mistake that best explains the wrong trials: the most telling signs come first."""
    first, known = verdict.wrong[0], verdict.exercise.mistake
    if exact := next((each for each in known if _acts_like(each, verdict)), None):
        return exact
    if first.got.error and (slip := first.got.error.class_slip):
        return Mistake(id=slip.id, says=slip.text)
    if sign := first.got.halted or _in_the_run(first) or _in_how_it_returns(verdict):
        return COMMON[sign]
    # Best is a condition that fits every wrong trial, but edge cases fail in their own ways.
    likely = [each for each in known if each.when and first.holds(each.when)]
    fits = {each: sum(trial.holds(each.when) for trial in verdict.wrong) for each in likely}
    for enough in (len(verdict.wrong), len(verdict.wrong) * 2 / 3):
        if mistake := next((each for each in likely if fits[each] >= enough), None):
            return mistake
    return COMMON.get(first.misshapen or _plain_to_see(first))


def _in_the_run(trial: Comparison) -> str:
    error = trial.got.error
    runs_out = error and error.kind == "EOFError" and not trial.expected.error
    reads_to_the_end = any(turn.asks and turn.typed is None for turn in trial.expected.talk)
    signs = {
        "end-of-input" if reads_to_the_end else "out-of-input": runs_out,
        "by-chance": trial.by_chance and trial.got.gave_nothing == trial.expected.gave_nothing,
        "wrong-error": error and trial.error_wanted in error.kinds and not trial.same_error,
        "wrong-file": trial.wrong_files and trial.same_result,
    }
    return next((sign for sign, is_seen in signs.items() if is_seen), "")


def _in_how_it_returns(verdict: Verdict) -> str:
    if verdict.exercise.is_program:
        return ""
    first, trials = verdict.wrong[0], [each.got for each in verdict.compared]
    got, prints, source = first.got, any(each.printed for each in trials), verdict.seen.source
    wants_a_result = any(not each.expected.gave_nothing for each in verdict.wrong)
    gives_nothing = wants_a_result and all(t.gave_nothing and not t.error for t in trials)
    is_otherwise_right = first.same_result and first.arguments_ok
    signs = {
        "missing-repr": not source.has_repr and _shows_pythons_repr(first),
        "prints-instead" if prints else "no-return": gives_nothing,
        "returns-instead": first.is_for_printing and got.result.plain and not prints,
        "returns-in-loop": got.finished and source.has_one_lap_loop,
        "returns-a-picture": got.result_type == "Picture" != first.expected.result_type,
        first.misshapen: got.is_lazy or is_otherwise_right,
    }
    return next((sign for sign, is_seen in signs.items() if is_seen), "")


def _shows_pythons_repr(trial: Comparison) -> bool:
    """Only where `repr` was asked for: elsewhere, `__str__` may be what is wanted."""
    is_asked = "repr(" in trial.case.script or any(s.name == "__repr__" for s in trial.case.steps)
    return is_asked and f".{trial.key.task.name} object" in trial.got.result.text


def _acts_like(mistake: Mistake, verdict: Verdict) -> bool:
    """Whether the learner's function does what the mistake's does, in whichever way that one
    goes wrong. Results and side effects count apart, so a second fault does not hide it."""
    mine = verdict.compared
    if all(each.got.error for each in mine):
        return False  # two functions that both crash at once have little else in common
    seen = verdict.key.mistakes.get(mistake.id)
    trials = seen.rounds[0].trials if seen else []
    if len(trials) < len(mine):
        return False
    beside = [each.against(trial) for each, trial in zip(mine, trials, strict=False)]
    theirs = [each.of(trial) for each, trial in zip(mine, trials, strict=False)]
    if not all(each.same_result and each.same_files for each in theirs):
        return all(map(_same_ending, beside))
    return (
        not any(each.got.error and not verdict.exercise.raises for each in mine)
        and all(same_values(each.got.after, each.expected.after) for each in beside)
        and not all(each.arguments_ok for each in theirs)
    )


def _same_ending(trial: Comparison) -> bool:
    """Two errors of one kind may have quite different causes. A variable's name is no matter."""
    errors = [each.error for each in (trial.got, trial.expected) if each.error]
    wordings = {re.sub(r"variable '\w+'", "variable", each.message) for each in errors}
    is_alike = trial.same_result and trial.same_files
    return is_alike and (len(wordings) < 2 or bool(trial.key.exercise.raises))


def _plain_to_see(trial: Comparison) -> str:
    got, wanted = trial.got, trial.expected
    if got.error and trial.same_error:  # so it is what was printed first that is wrong
        return ""
    if got.error:
        is_the_scripts = trial.case.script and not got.places
        return "" if is_the_scripts else error_kind(got.error)
    if wanted.error:
        return "no-exit" if wanted.error.kind == "SystemExit" else "no-error"
    if trial.same_result and not trial.same_prompts:
        return "wrong-prompts"
    if not trial.arguments_ok:
        return _in_the_arguments(trial)
    if got.result_type == wanted.result_type or trial.key.exercise.is_program:
        return ""
    if wanted.gave_nothing:
        return "should-return-nothing"
    kinds = [
        [isinstance(each.result.plain, kind) for kind in (str, list, tuple, dict, set)]
        for each in (got, wanted)
    ]
    return "wrong-kind" if kinds[0] != kinds[1] and not got.gave_nothing else ""


def _in_the_arguments(trial: Comparison) -> str:
    if trial.should_be_left != trial.got.before:
        return "argument-unchanged" if trial.got.after == trial.got.before else ""
    # If other cases call for a change, "work on a copy" would be false advice.
    works_in_place = trial.key.exercise.arguments != "unchanged" and any(trial.key.changes.values())
    return "changes-too-much" if works_in_place else "changes-argument"
