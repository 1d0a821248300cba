"""Decides whether an answer passes. Only results that the key also has can earn that."""

from dataclasses import dataclass, field, replace

from cardlab_tutor.exercises.definitions import Exercise, Fault
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.judge.choosing import chosen
from cardlab_tutor.judge.comparing import Comparison
from cardlab_tutor.judge.fairness import ShuffleFault, fault_in
from cardlab_tutor.runner.observations import Observation, Problem, Round, Trial, VersionRun

_BULKY = 150


@dataclass(eq=False)
class Verdict:
    key: Key
    seen: Observation
    problem: Problem | None = None
    compared: list[Comparison] = field(default_factory=list)
    """One for each case, as far as it got."""
    wrong: list[Comparison] = field(default_factory=list)
    unfair: ShuffleFault | None = None
    rejected: VersionRun | None = None
    """A test's run on a right version that it did not accept."""
    missed: list[Fault] = field(default_factory=list)
    lost_parts: set[int | None] = field(default_factory=set)

    @property
    def exercise(self) -> Exercise:
        return self.key.exercise

    @property
    def passed(self) -> bool:
        return self.problem is None

    @property
    def failures(self) -> list[Trial]:
        """The calls that went wrong, whatever the kind of exercise."""
        others = [self.unfair and self.unfair.trial, self.rejected and self.rejected.trial]
        return [each.got for each in self.wrong] + [each for each in others if each]


def judge(key: Key, seen: Observation) -> Verdict:
    """A `ValueError` or a `LookupError` if no runner could have seen this on the key's task."""
    verdict = _on_results(key, seen)
    # Code that stops with an error may never have got as far as what is required.
    is_telling = seen.breach and (seen.breach.place or all(e.finished for e in verdict.failures))
    if is_telling and verdict.problem is not Problem.NOT_STARTED:
        return replace(verdict, problem=Problem.BREAKS_A_RULE)
    return verdict


def _on_results(key: Key, seen: Observation) -> Verdict:
    if seen.problem and not seen.rounds:
        return Verdict(key, seen, seen.problem)
    if key.task.kind == "choice":
        return Verdict(key, seen, _problem_with_choice(key.exercise, seen))
    if key.task.kind == "test":
        return _on_a_test(key, seen)
    if key.task.shuffle:
        if not seen.shuffles:
            raise ValueError("Nothing was shuffled.")
        fault = fault_in(seen.shuffles)
        return Verdict(key, seen, Problem.UNFAIR if fault else None, unfair=fault)
    # Each round is another chance, so there are no more than the task has ways to make arguments.
    most = 1 if key.task.kind in ("predict", "program") else 4 if key.task.classes else 2
    best = min((_on_cases(key, seen, each) for each in seen.rounds[:most]), key=_count)
    return Verdict(key, seen, seen.problem) if seen.problem and not best.passed else best


def _count(verdict: Verdict) -> int:
    return len(verdict.wrong)


def _problem_with_choice(exercise: Exercise, seen: Observation) -> Problem | None:
    letters = seen.choice and chosen(exercise, seen.choice)
    if letters is None:
        return Problem.NOT_A_CHOICE
    return None if letters == exercise.right else Problem.WRONG if letters else Problem.NOT_STARTED


def _on_a_test(key: Key, seen: Observation) -> Verdict:
    count, verdict = len(key.task.right_versions), Verdict(key, seen)
    rights = [*seen.versions[:count], seen.versions[-1]]
    verdict.rejected = next((each for each in rights if not each.accepts), None)
    if not verdict.rejected:
        faulty = zip(key.exercise.fault, seen.versions[count:-1], strict=True)
        verdict.missed = [fault for fault, run in faulty if run.accepts]
    return replace(
        verdict, problem=Problem.BAD_TEST if verdict.rejected or verdict.missed else None
    )


def _on_cases(key: Key, seen: Observation, tried: Round) -> Verdict:
    every = zip(key.task.cases, tried.trials, key.expected, strict=not tried.trials[-1].halted)
    compared = [Comparison(key, *each) for each in every]
    wrong = [each for each in compared if not each.is_right]
    if not wrong and len(compared) < len(key.expected):
        raise ValueError("Some cases were not tried.")
    if wrong and not wrong[-1].got.halted:  # the first is the example, and should be small
        wrong.sort(key=lambda each: sum(len(value.text) for value in each.got.before) > _BULKY)
    # A draw from the wrong values is certain, and may be why the other cases went wrong.
    wrong.sort(key=lambda each: (each.is_hidden, not each.got.misdraw))
    repeats = zip(compared, tried.repeats, strict=False)
    stale = [e.of(again) for e, again in repeats if again and _keeps_state(e, again, bool(wrong))]
    untried = key.task.cases[len(compared) :]
    lost = {case.part for case in [*(each.case for each in wrong + stale), *untried]}
    if stale and not (wrong and stale[0].is_hidden):
        return Verdict(key, seen, Problem.KEEPS_STATE, compared, stale[:1], lost_parts=lost)
    return Verdict(key, seen, Problem.WRONG if wrong else None, compared, wrong, lost_parts=lost)


def _keeps_state(first: Comparison, repeat: Trial, is_wrong_anyway: bool) -> bool:
    if repeat.is_shared and (first.key.exercise.returns_list or not first.is_right):
        return True
    is_as_before = is_wrong_anyway and first.against(repeat).same_result
    return not is_as_before and not first.of(repeat).is_right
