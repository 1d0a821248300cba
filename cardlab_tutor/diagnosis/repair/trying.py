"""Tries one version of a learner's code, and counts what that costs."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from difflib import SequenceMatcher
from typing import Any, TypeVar

from cardlab_tutor.diagnosis.repair.bench import Bench, Glimpser, RepairGuard
from cardlab_tutor.diagnosis.repair.editing import words_in
from cardlab_tutor.diagnosis.repair.glimpses import Glimpses
from cardlab_tutor.diagnosis.spare_cases import spare_cases
from cardlab_tutor.judge.comparing import Comparison
from cardlab_tutor.judge.likeness import same
from cardlab_tutor.judge.verdict import Verdict, judge
from cardlab_tutor.runner.observe import observe
from cardlab_tutor.runner.rules import watch_for
from cardlab_tutor.runner.shuffles import Sampler
from cardlab_tutor.runner.tallies import FEWEST
from cardlab_tutor.runner.tasks import Case
from cardlab_tutor.runner.trials import Runner
from cardlab_tutor.runner.values import Opaque, plain_copy

Texts = dict[str, str]
Guard = TypeVar("Guard", bound=RepairGuard)
# What the checker's own work costs, in steps of the learner's.
_TO_CALL, _TO_COMPARE, _TO_JUDGE_A_SHUFFLE = 16, 80, 25_000
RUNS = 0.2
"""The least score of a version that gives a result."""
_MOST_GUIDES, _BULKY, _LONG, _FOR_A_BYPASS = 12, 400, 150, 15_000


class Trier:
    def __init__(self, verdict: Verdict, bench: Bench, steps: int) -> None:
        self.left, self._bench, self._key, self._task = steps, bench, verdict.key, verdict.key.task
        self._runner = Runner.for_answer(self._task, bench.answer)
        self._runner.most_tries = 2 * FEWEST
        spare = spare_cases(self._key) if self._task.cases else {}
        self._expected = dict(zip(self._task.cases, verdict.key.expected, strict=True)) | spare
        # Where theirs did not finish, the size of the case is all that there is to go by.
        self._own_steps = {
            e.case: e.got.steps if e.got.finished else len(e.case.text) for e in verdict.compared
        }
        is_endless = any(each.got.halted for each in verdict.compared)
        self._longest = max([0 if is_endless else _LONG, *self._own_steps.values()])
        exercise, self._tolerance = verdict.exercise, verdict.exercise.tolerance
        self._is_plain = exercise.compare == "exact" and not (exercise.accept or self._task.classes)
        self._is_plain &= self._task.kind != "program"
        self._is_plain &= not (self._task.uses_files or self._task.borrows or self._key.only_prints)
        wrong = [each.case for each in verdict.wrong]
        right = [case for case in self._task.cases if case not in wrong]
        # The cases that the search goes by. The example is first, and big ones are kept for last.
        self.guides = [*wrong[:1], *_spread(wrong[1:]), *_spread(right)]
        self.guides += [*spare][::2][: 2 * _MOST_GUIDES - len(self.guides)]
        self._fresh = [case for case in spare if case not in self.guides]
        self.is_thorough = len(self._expected) >= _MOST_GUIDES
        """Whether there are enough cases to tell a bold repair from a fluke."""

    @contextmanager
    def built(self, texts: Texts, changed: str = "") -> Iterator[Any]:
        """None if the code cannot even be defined."""
        self.left -= 8 * len(texts) + len(texts.get(changed, "")) // 6
        with self._bench.built(texts) as function:
            yield function

    def _guard(self, case: Case, kind: type[Guard]) -> Guard:
        """A learner's way may be much longer than the model answer's, so theirs is the measure."""
        usual = max(self._expected[case].steps, min(self._own_steps.get(case, self._longest), 2000))
        return kind(self._task.forbid, 60 + 4 * usual)

    def _compared(self, function: Any, case: Case, guard: RepairGuard) -> Comparison:
        trial = self._runner.attempt(function, case, guard)
        # Two calls into a library, as for the cards that a case makes, cost about a step.
        self.left -= _TO_COMPARE + guard.library_calls // 2 + trial.steps + len(trial.result.text)
        self.left -= sum(len(each.text) for each in trial.before) + len(case.script) // 4
        self.left -= len(trial.printed) // 2 + (8 * FEWEST if trial.tally else 0)
        self.left -= 2 * len(trial.result.plain) if type(trial.result.plain) is list else 0
        return Comparison(self._key, case, trial, self._expected[case])

    def score(self, function: Any, case: Case) -> float:
        """1 if it is right. Otherwise how near it came, for when two faults spoil one case."""
        expected, guard = self._expected[case], self._guard(case, RepairGuard)
        is_a_call = not (case.script or case.typed or case.steps or case.draws or case.tries)
        if self._is_plain and expected.finished and is_a_call:
            ending = self._runner.glance(function, case, guard)
            self.left -= _TO_CALL + guard.library_calls // 2 + guard.steps + len(case.text) // 8
            if ending.error:
                return 0 if ending.halted else _progress(guard.steps)
            mine, wanted = plain_copy(ending.value, self._task.room), expected.result.plain
            if not isinstance(mine, Opaque) and not same(mine, wanted, self._tolerance):
                return _likeness(mine, wanted)
        compared = self._compared(function, case, guard)
        if compared.is_right or not (got := compared.got).finished:
            return 1 if compared.is_right else 0 if got.halted else _progress(got.steps)
        if compared.is_for_printing and not compared.same_printed:
            return _likeness(got.printed, expected.printed)
        return _likeness(got.result.plain, expected.result.plain) + 0.1 * compared.arguments_ok

    def glimpse(self, texts: Texts, case: Case) -> tuple[Comparison, dict[str, Glimpses]]:
        guard = self._guard(case, Glimpser)
        with self.built(texts) as function:
            compared = self._compared(function, case, guard)
        for filename, line, _ in compared.got.places[-1:]:
            guard.seen[filename].stopped = line
        return compared, guard.seen

    def breaks_nothing(self, old: Texts, new: Texts) -> bool:
        """Whether it is still right wherever it was, on the cases that did not guide the search."""
        unseen = [c for c in self._expected if c not in self.guides and len(c.text) < _BULKY]
        wrong = [*self._wrong(new, unseen)]
        return [*self._wrong(old, wrong)] == wrong

    def is_nearly_right(self, texts: Texts, failed: list[Case]) -> bool:
        """Right on all marked cases and most spare ones, some of which may break the prompt."""
        marked, half = {*self._task.cases}, len(self._expected) // 2
        if self._key.exercise.random_case or marked & {*failed}:
            return False
        wrong = enumerate(self._wrong(texts, self._expected))
        return not any(case in marked or count >= half for count, case in wrong)

    def bypassed(self, old: Texts, new: Texts, name: str) -> int | None:
        """The first line that did something, and that the new version does as well without."""
        self.left, lines, words = _FOR_A_BYPASS, new[name].split("\n"), words_in(new[name])
        blocks = SequenceMatcher(None, old[name].split("\n"), lines).get_matching_blocks()
        for was, now in ((a + n, b + n) for a, b, size in blocks for n in range(size)):
            if self.left < 0 or (" = " in lines[now] and words[lines[now].split()[0]] == 1):
                continue  # to use one variable less is no way round anything
            is_idle = not any(self._wrong(_without(new, name, now), self._expected))
            if is_idle and self._scores(_without(old, name, was)) != self._scores(old):
                return was + 1
        return None

    def _wrong(self, texts: Texts, cases: Iterable[Case]) -> Iterator[Case]:
        with self.built(texts) as function:
            yield from (each for each in cases if not function or self.score(function, each) < 1)

    def _scores(self, texts: Texts) -> list[float]:
        with self.built(texts) as function:
            return [self.score(function, case) for case in self.guides]

    def is_a_repair(self, texts: Texts) -> bool:
        """Whether it is right on cases that did not guide the search, and passes."""
        with self.built(texts) as function:
            for place, case in enumerate(self._fresh):
                if not self._compared(function, case, self._guard(case, RepairGuard)).is_right:
                    self._fresh.insert(0, self._fresh.pop(place))  # it may well catch the next too
                    return False
            if self._task.shuffle:
                self.left -= 10 * _TO_COMPARE
                guard = RepairGuard(self._task.forbid, 300)
                if not (function and Sampler(guard, self._task, function).looks_fair()):
                    return False
        with self.built(texts) as function:
            longest = max((each.steps for each in self._key.expected), default=2000)
            watch = watch_for(self._task, 2000 + 10 * max(longest, self._longest))
            verdict = judge(self._key, observe(self._task, function, watch))
        is_sampled = self._task.shuffle or any(case.tries for case in self._task.cases)
        self.left -= _TO_JUDGE_A_SHUFFLE if is_sampled else 0
        self.left -= sum(2 * _TO_COMPARE + each.got.steps for each in verdict.compared)
        self._fresh[:0] = [each.case for each in verdict.wrong[:1]]
        return verdict.passed


def _without(texts: Texts, name: str, place: int) -> Texts:
    lines = texts[name].split("\n")
    lines[place] = re.sub(r"\S.*", "pass", lines[place])
    return texts | {name: "\n".join(lines)}


def _spread(cases: list[Case]) -> list[Case]:
    small, half = [each for each in cases if len(each.text) < _BULKY] or cases, _MOST_GUIDES // 2
    return small[:half] + small[half :: len(small[half:]) // half + 1]


def _progress(steps: int) -> float:
    """An error that comes later is nearer to none."""
    return RUNS - 1 / (5 + steps)


def _likeness(mine: Any, wanted: Any) -> float:
    if type(mine) is type(wanted) in (int, float):
        return float(0.8 - 0.4 * (min(abs(mine - wanted), gap := abs(wanted) + 9) / gap))
    with suppress(ValueError):  # a number may be too long to write
        if type(mine) is not type(wanted):
            return 0.9 if str(mine) == str(wanted) else RUNS if mine is None else 0.3
        return 0.4 + 0.4 * SequenceMatcher(None, repr(mine)[:80], repr(wanted)[:80]).quick_ratio()
    return RUNS
