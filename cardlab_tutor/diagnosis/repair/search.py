"""The search: small changes before bold ones, and more changes on top of any that help."""

import heapq
import itertools
import re
from collections.abc import Callable, Iterator, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from cardlab._guard.host import current_host
from cardlab._guard.watch import TooLate, many_calls
from cardlab_tutor.diagnosis.repair import borrowing, expressions, rewrites, slips, statements
from cardlab_tutor.diagnosis.repair.bench import Bench, is_contained
from cardlab_tutor.diagnosis.repair.clues import Clues
from cardlab_tutor.diagnosis.repair.editing import Code, lines_changed
from cardlab_tutor.diagnosis.repair.findings import MOST_CASES, Change, Finding, Votes, oddness
from cardlab_tutor.diagnosis.repair.trying import RUNS, Texts, Trier
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.judge.verdict import Verdict
from cardlab_tutor.runner.observations import Problem
from cardlab_tutor.runner.tasks import Case
from cardlab_tutor.source.programs import as_function
from cardlab_tutor.source.source_lookup import Definition

MOST_STEPS = 270_000
MOST_SECONDS, _TO_FINISH = 2.0, 0.4
"""From the start of the check, so that nobody is kept waiting. No mark depends on it."""
MOST_LINES = 4
_INSTANT, _FOR_A_BETTER = 6_000, 24_000
_COSTLY = 1_500
"""A case that takes this many steps is kept for confirming a repair."""
_LONGEST_CODE = 6_000
_MOST_CHANGES = 3
TIERS = (
    (rewrites.SLIPS, *slips.RULES, statements.indentation, expressions.brackets),
    (*expressions.SMALL, *statements.SMALL, rewrites.SMALL),
    (*expressions.LARGER, *statements.LARGER, rewrites.LARGER),
    (statements.moves, expressions.unwrapped, borrowing.borrowed_values, rewrites.WRAPPERS),
    (borrowing.borrowed_lines, statements.new_lines, rewrites.BOLD),
    (statements.copies, rewrites.BOLDEST),
)
_BOLD = 5
_FOR_A_GUESS = 4
"""How many tiers are tried on top of a change that has not mended the example."""
_PLAIN_TO_SEE = {"unknown-name", "not-imported", "uses-none", "not-called", "unnamed-key"}
_PLAIN_TO_SEE |= {"square-for-round", "round-for-square", "append-takes-one", "no-start"}
"""Slips that are wrong in any code, so it is evidence enough that mending one brings some gain."""


@dataclass(eq=False)
class _Version:
    texts: Texts
    wrong: list[Case]
    right: list[Case]
    score: float = 0
    """On the first that is wrong, which is its example."""
    changes: list[Change] = field(default_factory=list)
    cost: float = 0
    """How unpromising it is, in tiers."""
    guesses: int = 0
    """How many of its changes did not mend an example."""
    codes: dict[str, Code] = field(default_factory=dict)


def search(
    verdict: Verdict,
    answer: Any,
    before_waiting: Callable[[], object],
    sound: Set[str],
    started: float,
) -> Finding | None:
    """A repair, or else a line that there is evidence against, within the steps allowed.

    The definitions named in `sound` are not changed: breaking one can hide a fault elsewhere.
    """
    written = verdict.seen.source.definitions
    if not 0 < sum(len(each.text) for each in written) < _LONGEST_CODE:
        return None
    if not is_contained(answer, written, verdict.key.task.uses_files):
        return None
    bench, clock, deadline = Bench(answer), current_host().clock, started + MOST_SECONDS
    job = _Search(verdict, written, Trier(verdict, bench, MOST_STEPS), sound)
    # The quick part comes first, and the hook is called with nothing standing in for `print`.
    with bench.in_use(), many_calls():
        is_over = all(job.trier.left > MOST_STEPS - _INSTANT for _ in job.tries)
    if not is_over and job.trier.left > 0:
        before_waiting()
        with suppress(TooLate), bench.in_use(), many_calls(deadline + _TO_FINISH):
            all(job.trier.left > 0 and clock() < deadline for _ in job.tries)
    with suppress(TooLate), bench.in_use(), many_calls(deadline + _TO_FINISH):
        return job.finding()
    return None  # the evidence could not be confirmed in time


def right_answers(exercise: Exercise) -> tuple[str, ...]:
    """The students' edition has none, and so borrows from none."""
    answers = filter(None, [exercise.answer, *exercise.also_right])
    return tuple(map(as_function, answers) if exercise.is_program else answers)


def _distinct(versions: list[_Version]) -> list[_Version]:
    """The most promising first. Of those that change one line to the same effect, one will do."""
    found: dict[object, _Version] = {}
    for each in sorted(versions, key=lambda each: each.cost):
        found.setdefault((each.changes[-1].edit.node.lineno, each.score, *each.wrong), each)
    return list(found.values())


def _is_far_behind(version: _Version, tier: int, repair: _Version) -> bool:
    """Whether one more change could only lead to a repair that is longer, or much bolder."""
    boldest = max(each.tier for each in repair.changes)
    return len(version.changes) >= len(repair.changes) or tier > boldest + 2


class _Search:
    def __init__(
        self, verdict: Verdict, written: list[Definition], trier: Trier, sound: Set[str]
    ) -> None:
        self.trier, self._verdict, self._sound = trier, verdict, sound
        self._written = {each.name: each for each in written}
        self._right = right_answers(verdict.exercise)
        self._numbers = [*dict.fromkeys(re.findall(r"\b[1-9]\d+\b", verdict.exercise.prompt))][:4]
        self._count = itertools.count(1)
        self._repairs: list[_Version] = []
        self._votes = Votes()
        self._start = _Version({name: each.text for name, each in self._written.items()}, [], [])
        self.tries = self._tries()

    def _tries(self) -> Iterator[None]:
        start = self._start
        with self.trier.built(start.texts) as function:
            for case in self.trier.guides if function else []:
                left, score = self.trier.left, self.trier.score(function, case)
                start.score = start.score if start.wrong else score
                if not start.wrong or left - self.trier.left < _COSTLY:
                    (start.right if score == 1 else start.wrong).append(case)
                if start.wrong and self.trier.left < MOST_STEPS * 0.8:
                    break
        if not function or (not start.wrong and self._verdict.problem is Problem.WRONG):
            return  # the copy does not behave as the original does, so it can show nothing
        queue = [(0.0, 0, 0, start)]  # each entry is a tier of changes to make
        seen = {tuple(start.texts.values())}
        while queue:
            cost, order, tier, version = heapq.heappop(queue)
            if any(_is_far_behind(version, tier, each) for each in self._repairs):
                continue
            better: list[_Version] = []
            for change in self._changes(version, tier):
                texts = {**version.texts, change.definition.name: change.edit.text}
                self.trier.left -= 12
                if change.edit.matters and (key := tuple(texts.values())) not in seen:
                    seen.add(key)
                    better += filter(None, [self._try(version, texts, change)])
                yield
            for place, each in enumerate(_distinct(better)):
                each.cost += min(place, 4)
                is_cheap = version is start and tier < 2
                most = _MOST_CHANGES - (each.guesses > 1 and max(e.tier for e in each.changes) > 2)
                if len(each.changes) < most and (place < 3 or is_cheap):
                    heapq.heappush(queue, (each.cost, next(self._count), 0, each))
            is_a_guess = version.changes and version.wrong[0] in start.wrong[:1]
            tiers = _FOR_A_GUESS if is_a_guess else len(TIERS) if self.trier.is_thorough else _BOLD
            if tier + 1 < tiers:
                heapq.heappush(queue, (cost + 1, order, tier + 1, version))

    def _changes(self, version: _Version, tier: int) -> Iterator[Change]:
        version.codes = version.codes or self._codes(version)
        for name, code in version.codes.items():
            ran = code.clues.seen.visits
            # A line that never ran cannot have spoilt the example, unless it should have run.
            nodes = [
                n for n in code.nodes if not ran or (s := code.statement(n)) is n or s.lineno in ran
            ]
            self.trier.left -= 3 * len(nodes)
            for rule in TIERS[tier]:
                edits = (edit for node in nodes for edit in rule(code, node))
                for edit in code.with_repeats(edits) if tier < 2 else edits:
                    yield Change(self._written[name], code, edit, tier)

    def _codes(self, version: _Version) -> dict[str, Code]:
        texts, wrong = version.texts, version.wrong
        example, seen = self.trier.glimpse(texts, wrong[0]) if wrong else (None, {})
        trials = [example.got] if example else self._verdict.failures
        clues = Clues(self._verdict.key.words, self._right, self._numbers)
        clues.read(texts, example, trials[0].error if trials else None)
        self.trier.left -= sum(map(len, version.texts.values())) * (1 + len(self._right))
        return {
            name: Code(text, replace(clues, seen=seen.get(f"<{name}>", clues.seen)))
            for name, text in version.texts.items()
            if name not in self._sound
            if not seen or f"<{name}>" in seen or not text.startswith("def ")
        }

    def _try(self, old: _Version, texts: Texts, change: Change) -> _Version | None:
        """Gives the new version if it is worth changing further."""
        cost, changes = old.cost + 1 + change.tier / 2, [*old.changes, change]
        new = _Version(texts, [], old.right, 0, changes, cost, old.guesses)
        with self.trier.built(texts, change.definition.name) as function:
            if not function:
                return None
            if old.wrong and (score := self.trier.score(function, old.wrong[0])) < 1:
                new.wrong, new.score = old.wrong, score
                if old is self._start and score > old.score and change.edit.slip in _PLAIN_TO_SEE:
                    self._votes.add(change, MOST_CASES)
                if change.edit.slip == "changes-argument":  # which is needed, whatever else is
                    return new if score >= old.score else None
                if score > old.score:  # to mend another case shows that it is no fluke
                    new.cost -= sum(self.trier.score(function, e) == 1 for e in old.wrong[1:3])
                # Two faults may each spoil the example, so that mending one shows no gain.
                new.cost += 3.5 - 2 * score + (0 if score > old.score else 3)
                new.guesses += 1
                return new if score > old.score or (score > RUNS and change.tier < 2) else None
            for place, case in enumerate(old.right):
                if self.trier.score(function, case) < 1:
                    old.right.insert(0, old.right.pop(place))  # it may well catch the next too
                    if old.changes:
                        return None
                    self._vote(change, 0, texts, [case])
                    # That case may have been right only because a second fault made up for this.
                    new.wrong, new.right = [case, *old.wrong[1:]], [*old.wrong[:1], *old.right[1:]]
                    new.cost, new.guesses = new.cost + 2.5, 1
                    return new if change.tier < 3 else None
            new.right = [*old.right, *old.wrong[:1]]
            for case in old.wrong[1:]:
                is_hopeless = len(new.wrong) >= 3 + 2 * (len(new.right) - len(old.right))
                score = 0 if is_hopeless else self.trier.score(function, case)
                new.score = new.score if new.wrong else score
                (new.right if score == 1 else new.wrong).append(case)
        return self._weighed(old, new)

    def _weighed(self, old: _Version, new: _Version) -> _Version | None:
        """For a version that mends the example and breaks nothing."""
        start, left = self._start.texts, len(new.wrong) / max(len(old.wrong), 1)
        changed = [(start[name], text) for name, text in new.texts.items() if text != start[name]]
        if sum(lines_changed(*each) for each in changed) > MOST_LINES:
            return None
        if not new.wrong:
            odd = oddness(new.changes, start, new.texts, self._right)
            is_likelier = not self._repairs or odd < self._repairs[-1].cost
            if not is_likelier or self.trier.is_a_repair(new.texts):
                self._votes.add_repair(new.changes, new.texts, odd)
                if is_likelier:
                    self._keep(replace(new, cost=odd))
                return None
        if old is self._start and old.wrong:
            self._vote(new.changes[0], 1 - left, new.texts, new.wrong)
        new.cost += left
        return new if new.wrong else None

    def _vote(self, change: Change, mended: float, texts: Texts, wrong: list[Case]) -> None:
        is_of_use = change.tier < 4 and not self._repairs
        self._votes.add(change, mended, is_of_use and self.trier.is_nearly_right(texts, wrong))

    def _keep(self, repair: _Version) -> None:
        """The search goes on for a little, in case another line would do as well."""
        self._repairs.append(repair)
        is_plain = not any(each.tier for each in repair.changes) or not self.trier.guides
        more = 0 if is_plain else len(repair.changes) * _FOR_A_BETTER
        self.trier.left = min(self.trier.left, more)

    def finding(self) -> Finding | None:
        if self._repairs:  # each was likelier than the one before
            repair, old = self._repairs[-1], self._start.texts
            bypassed = partial(self.trier.bypassed, old, repair.texts)
            return self._votes.on_a_repair(repair.changes, repair.texts, bypassed)
        is_wrong = self._verdict.problem is Problem.WRONG
        return self._votes.with_no_repair(self._breaks_nothing) if is_wrong else None

    def _breaks_nothing(self, change: Change) -> bool:
        old = self._start.texts
        return self.trier.breaks_nothing(old, old | {change.definition.name: change.edit.text})
