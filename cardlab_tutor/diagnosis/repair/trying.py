"""Tries one version of a learner's code, and counts what that costs."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from cardlab._guard.watch import Halt
from cardlab_tutor.diagnosis.repair.bench import Bench, Leash
from cardlab_tutor.diagnosis.repair.extra_cases import further_cases
from cardlab_tutor.judge.comparing import is_right
from cardlab_tutor.judge.verdict import Verdict, judge
from cardlab_tutor.runner.cases import Case, cases
from cardlab_tutor.runner.shuffles import ShuffleJudge
from cardlab_tutor.runner.trials import Trial, attempt, model

Texts = Mapping[str, str]
# What the checker's own work costs, in steps of the learner's.
_TO_CALL, _TO_JUDGE_A_SHUFFLE = 60, 25_000


@dataclass
class Result:
    wrong: list[Trial] = field(default_factory=list)
    lines: set[tuple[str, int]] = field(default_factory=set)
    """Those that ran in the first case that went wrong."""


class Trier:
    def __init__(self, verdict: Verdict, bench: Bench, steps: int) -> None:
        self.left, self.bench, self._exercise = steps, bench, verdict.exercise
        self._own_steps = {each.case: each.steps for each in verdict.trials if each.finished}

    def on(self, texts: Texts, tried: list[Case], most_wrong: int = 1) -> Result | None:
        """None if the code cannot even be defined."""
        result = Result()
        self.left -= sum(map(len, texts.values())) // 8
        with contextlib.suppress(Exception, Halt), self.bench.built(texts) as function:
            for case in tried:
                usual = max(model(case).steps, min(self._own_steps.get(case, 0), 2000))
                leash = Leash(self._exercise.forbid, 200 + 5 * usual)
                trial = attempt(leash, self.bench.printed, function, case)
                # Two calls into a library, as for the cards that a case makes, cost about a step.
                overhead = max(_TO_CALL, leash.library_calls // 2)
                self.left -= overhead + trial.steps + len(trial.result.text) // 2
                if not is_right(trial):
                    result.lines = result.lines or leash.lines
                    result.wrong.append(trial)
                if len(result.wrong) >= most_wrong:
                    break
            return result
        return None

    def passes(self, texts: Texts, beyond_the_cases: bool) -> bool:
        """By the very rule that marks the exercise."""
        exercise = self._exercise
        if beyond_the_cases:
            further = self.on(texts, further_cases(exercise))
            if not further or further.wrong:
                return False
        with contextlib.suppress(Exception, Halt), self.bench.built(texts) as function:
            if exercise.shuffles:
                self.left -= 5 * _TO_CALL
                if not ShuffleJudge(Leash(exercise.forbid, 300), exercise, function).looks_fair():
                    return False
                self.left -= _TO_JUDGE_A_SHUFFLE
            self.left -= 2 * _TO_CALL * len(cases(exercise))
            verdict = judge(exercise, function)
            self.left -= sum(trial.steps for trial in verdict.trials)
            return verdict.passed
        return False
