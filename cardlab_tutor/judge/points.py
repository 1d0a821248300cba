"""What a verdict earns, when an exercise is not all or nothing."""

from collections.abc import Iterator
from typing import NamedTuple

from cardlab_tutor.exercises import Mistake
from cardlab_tutor.exercises.definitions import Part
from cardlab_tutor.judge.comparing import Comparison, same_values
from cardlab_tutor.judge.verdict import Verdict
from cardlab_tutor.runner.observations import Problem

_WAS_TRIED_FAIRLY = (None, Problem.WRONG, Problem.KEEPS_STATE)


class Earned(NamedTuple):
    points: float
    parts: dict[Part, bool | None]
    """Whether each is earned. None for a hidden one whose cases are not here."""
    near_miss: Mistake | None = None
    """The mistake whose credit this is."""


def earned(verdict: Verdict) -> Earned:
    exercise = verdict.exercise
    counts = verdict.problem in _WAS_TRIED_FAIRLY and not verdict.seen.breach
    here = {case.part for case in verdict.key.task.cases}
    parts = {
        part: (counts and place not in verdict.lost_parts) if place in here else None
        for place, part in enumerate(exercise.part)
    }
    points = round(sum(part.points for part, is_earned in parts.items() if is_earned), 6)
    if verdict.passed:
        return Earned(points if parts else exercise.points, parts)
    best = max(_near_misses(verdict), key=lambda each: each.credit, default=None)
    return (
        Earned(best.credit, parts, best) if best and best.credit > points else Earned(points, parts)
    )


def _near_misses(verdict: Verdict) -> Iterator[Mistake]:
    is_near = verdict.problem is Problem.WRONG and not verdict.seen.breach
    for mistake in verdict.exercise.mistake if is_near else []:
        seen = verdict.key.mistakes.get(mistake.id) if mistake.credit else None
        trials = seen.rounds[0].trials if seen else []
        pairs = zip(verdict.compared, trials, strict=False)
        beside = [mine.against(theirs) for mine, theirs in pairs]
        is_whole = len(trials) == len(beside) == len(verdict.key.expected)
        if is_whole and all(
            each.same_result
            and each.same_files
            and (verdict.exercise.arguments == "any" or _left_alike(each))
            for each in beside
        ):
            yield mistake


def _left_alike(trial: Comparison) -> bool:
    return same_values(trial.got.after, trial.expected.after, trial.key.exercise.tolerance)
