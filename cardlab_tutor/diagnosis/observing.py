"""What can be seen in the wrong trials themselves, when no cause is known."""

from typing import Any

from cardlab_tutor.exercises import Mistake
from cardlab_tutor.judge.comparing import Comparison
from cardlab_tutor.judge.verdict import Verdict
from cardlab_tutor.runner.values import difference


def observation(verdict: Verdict) -> Mistake | None:
    first, wrong = verdict.wrong[0], verdict.wrong
    right = [trial for trial in verdict.compared if trial.is_right]
    if right and all(map(_has_an_empty_argument, wrong)) and not wrong[-1].got.halted:
        says = "Of the cases that we tried, it goes wrong only when it is given something empty."
        return Mistake(id="only-when-empty", says=says)
    if not (first.got.finished and first.expected.finished and first.arguments_ok):
        return None
    if first.expected.tally or verdict.exercise.is_program:
        return None
    mine, wanted = first.got.result.plain, first.expected.result.plain
    if type(mine) is type(wanted) is list and mine != wanted:
        # A script's last line may be a question about what the call left behind.
        whose = "the last line's" if "\n" in first.case.script.strip() else "your"
        return _of_lists(mine, wanted, verdict.exercise.compare == "any-order", whose)
    if mine is None and wanted is not None:
        return Mistake(id="gives-none", says="In this example it gives back `None`.")
    if len(wrong) > 1 and len(gaps := {_gap(trial) for trial in wrong}) == 1 and gaps <= {1, -1}:
        says = f"Whenever it was wrong, it was one too {'high' if 1 in gaps else 'low'}."
        return Mistake(id="out-by-one", says=says)
    return None


def _has_an_empty_argument(trial: Comparison) -> bool:
    """One that the model answer only reads: a list to be filled is empty in any case."""
    pairs = zip(trial.got.before, trial.expected.after, strict=False)
    return any(old.plain in ([], "", {}) and old.plain == new.plain for old, new in pairs)


def _gap(trial: Comparison) -> int | None:
    mine, wanted = trial.got.result.plain, trial.expected.result.plain
    return mine - wanted if type(mine) is type(wanted) is int else None


def _of_lists(mine: list[Any], wanted: list[Any], any_order: bool, whose: str) -> Mistake | None:
    extra, lacking = difference(mine, wanted), difference(wanted, mine)
    if extra and lacking or any_order and not (extra or lacking):
        return None
    if extra:
        id, fact = "extra-items", "has all the right items, and some more"
    elif lacking:
        id, fact = "missing-items", "has some items missing" if mine else "is empty"
    elif all(type(item) is list for item in mine):
        return None  # one for each player, say, where the fault is who got what
    elif mine == wanted[::-1]:
        id, fact = "reversed-order", "has the right items, in the opposite order"
    else:
        id, fact = "wrong-order", "has the right items, in the wrong order"
    return Mistake(id=id, says=f"In this example, {whose} result {fact}.")
