"""Tries one version of a learner's code, and counts what that costs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from cardlab_tutor.diagnosis.repair.bench import Bench, RepairGuard
from cardlab_tutor.diagnosis.repair.extra_cases import extra_cases
from cardlab_tutor.judge.comparing import Comparison
from cardlab_tutor.judge.verdict import Verdict, judge
from cardlab_tutor.runner.observe import observe
from cardlab_tutor.runner.shuffles import Sampler
from cardlab_tutor.runner.tasks import Case
from cardlab_tutor.runner.trials import Runner

Texts = Mapping[str, str]
# What the checker's own work costs, in steps of the learner's.
_TO_CALL, _TO_JUDGE_A_SHUFFLE = 60, 25_000


@dataclass
class Result:
    wrong: list[Comparison] = field(default_factory=list)
    lines: set[tuple[str, int]] = field(default_factory=set)
    """Those that ran in the first case that went wrong."""


class Trier:
    def __init__(self, verdict: Verdict, bench: Bench, steps: int) -> None:
        self.left, self._bench, self._key = steps, bench, verdict.key
        self._runner, self._task = Runner(verdict.key.task), verdict.key.task
        self._expected = dict(zip(self._task.cases, verdict.key.expected, strict=True))
        self._own_steps = {e.case: e.got.steps for e in verdict.compared if e.got.finished}

    def on(self, texts: Texts, tried: Iterable[Case], most_wrong: int = 1) -> Result | None:
        """None if the code cannot even be defined."""
        result = Result()
        self.left -= sum(map(len, texts.values())) // 8
        with self._bench.built(texts) as function:
            for case in tried if function else []:
                expected = self._expected[case]
                usual = max(expected.steps, min(self._own_steps.get(case, 0), 2000))
                guard = RepairGuard(self._task.forbid, 200 + 5 * usual)
                trial = self._runner.attempt(function, case, guard)
                # Two calls into a library, as for the cards that a case makes, cost about a step.
                overhead = max(_TO_CALL, guard.library_calls // 2)
                self.left -= overhead + trial.steps + len(trial.result.text) // 2
                if not (compared := Comparison(self._key, case, trial, expected)).is_right:
                    result.lines = result.lines or guard.lines
                    result.wrong.append(compared)
                if len(result.wrong) >= most_wrong:
                    break
        return result if function else None

    def passes(self, texts: Texts, beyond_the_cases: bool) -> bool:
        """By the very rule that marks the exercise."""
        if beyond_the_cases:
            self._expected |= (extra := extra_cases(self._key))
            if not (further := self.on(texts, extra)) or further.wrong:
                return False
        with self._bench.built(texts) as function:
            if self._task.shuffle:
                self.left -= 5 * _TO_CALL
                guard = RepairGuard(self._task.forbid, 300)
                if not Sampler(guard, self._task, function).looks_fair():
                    return False
                self.left -= _TO_JUDGE_A_SHUFFLE
            verdict = judge(self._key, observe(self._task, function))
        self.left -= 2 * _TO_CALL * len(self._task.cases)
        self.left -= sum(each.got.steps for each in verdict.compared)
        return verdict.passed
