"""The search: small changes before bold ones, and more changes on top of any that help."""

import ast
import heapq
import itertools
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from cardlab._guard.host import current_host
from cardlab_tutor.diagnosis.repair import borrowing, expressions, slips, statements
from cardlab_tutor.diagnosis.repair.bench import Bench, is_contained
from cardlab_tutor.diagnosis.repair.clues import Clues
from cardlab_tutor.diagnosis.repair.editing import Code, Edit, lines_changed
from cardlab_tutor.diagnosis.repair.questions import question
from cardlab_tutor.diagnosis.repair.trying import Texts, Trier
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.judge.verdict import Verdict
from cardlab_tutor.runner.observations import Problem
from cardlab_tutor.runner.tasks import Case
from cardlab_tutor.source.programs import as_function
from cardlab_tutor.source.source_lookup import Definition, Place

MOST_STEPS = 270_000
MOST_SECONDS = 1.7
"""A slow computer gives up sooner, so that nobody is kept waiting. No mark depends on it."""
MOST_LINES = 4
_INSTANT = 6_000
_FOR_A_BETTER = 16_000
_LONGEST_CODE = 6_000
_MOST_CHANGES = _MOST_CONFIRMED = 3
TIERS = (
    (*slips.RULES, statements.unused, statements.indentation, expressions.brackets),
    (
        expressions.calls,
        expressions.parts,
        expressions.operators,
        statements.keywords,
        statements.order,
        statements.at_once,
        expressions.numbers,
    ),
    (
        statements.endings,
        expressions.both_sides,
        expressions.variables,
        statements.removals,
        expressions.guards,
        statements.empty_argument,
    ),
    (statements.moves, expressions.unwrapped, borrowing.borrowed_values, expressions.wrappers),
    (
        borrowing.borrowed_tests,
        borrowing.borrowed_lines,
        statements.new_lines,
        expressions.other_values,
    ),
    (expressions.longer, statements.copies, expressions.other_tests),
)
_BOLD = 5
_FOR_A_GUESS = 4
"""How many tiers are tried on top of a change that has not mended the example."""
_MAY_STAY_WRONG = 1 / 3
"""The share of the failing cases that a change may leave, and still count as evidence."""
_LATER = 3.5
"""By how many tiers code waits, if a right answer has it too."""
_SAME_SHAPE = 0.9


@dataclass(frozen=True)
class Finding:
    """A line, where a change mended the example and broke nothing."""

    slip: str
    place: Place
    question: str
    repaired: dict[Definition, str]
    """The new text of each definition that was changed. Empty unless that passes everything."""
    is_all: bool
    """Whether the slip was the only change."""


class _Change(NamedTuple):
    name: str
    edit: Edit
    about: str
    tier: int
    is_bent: bool
    """Whether it adjusts a variable, which can often be made to suit a wrong use of it."""


@dataclass(eq=False)
class _Version:
    texts: Texts
    wrong: list[Case]
    right: list[Case]
    score: float = 0
    """On the first that is wrong, which is its example."""
    changes: list[_Change] = field(default_factory=list)
    cost: float = 0
    """How unpromising it is, in tiers."""
    codes: dict[str, Code] = field(default_factory=dict)


def search(
    verdict: Verdict, answer: Any, before_waiting: Callable[[], object], sound: Collection[str]
) -> Finding | None:
    """A repair, or else a line that there is evidence against, within the steps allowed.

    The definitions named in `sound` are not changed: breaking one can hide a fault elsewhere.
    """
    written = verdict.seen.source.definitions
    if not 0 < sum(len(each.text) for each in written) < _LONGEST_CODE:
        return None
    if not is_contained(answer, written, verdict.key.task.uses_files):
        return None
    bench, clock = Bench(answer), current_host().clock
    deadline = clock() + MOST_SECONDS
    job = _Search(verdict, written, Trier(verdict, bench, MOST_STEPS), sound)
    # The quick part comes first, and the hook is called with nothing standing in for `print`.
    with bench.in_use():
        is_over = all(job.trier.left > MOST_STEPS - _INSTANT for _ in job.tries)
    if not is_over and job.trier.left > 0:
        before_waiting()
    with bench.in_use():
        if job.trier.left > 0:
            all(job.trier.left > 0 and clock() < deadline for _ in job.tries)
        return job.finding()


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


class _Search:
    def __init__(
        self, verdict: Verdict, written: list[Definition], trier: Trier, sound: Collection[str]
    ) -> None:
        self.trier, self._verdict, self._sound = trier, verdict, sound
        self._written = {each.name: each for each in written}
        self._right = right_answers(verdict.exercise)
        self._numbers = [*dict.fromkeys(re.findall(r"\b[1-9]\d+\b", verdict.exercise.prompt))][:4]
        self._count = itertools.count(1)
        self._repairs: list[_Version] = []
        self._helps: list[_Version] = []
        self._start = _Version({name: each.text for name, each in self._written.items()}, [], [])
        self.tries = self._tries()

    def _tries(self) -> Iterator[None]:
        start = self._start
        with self.trier.built(start.texts) as function:
            for case in self.trier.guides if function else []:
                score = self.trier.score(function, case)
                start.score = start.score if start.wrong else score
                (start.right if score == 1 else start.wrong).append(case)
        if not function or (not start.wrong and self._verdict.problem is Problem.WRONG):
            return  # the copy does not behave as the original does, so it can show nothing
        # Each entry is a tier of changes to make, to code that a right answer has or to the rest.
        queue = [(0.0, 0, 0, False, start), (_LATER, 0, 0, True, start)]
        seen = {tuple(start.texts.values())}
        while queue:
            cost, order, tier, is_familiar, version = heapq.heappop(queue)
            if any(len(version.changes) >= len(each.changes) for each in self._repairs):
                continue  # it can only lead to a repair of more changes
            better: list[_Version] = []
            for change in self._changes(version, tier, is_familiar):
                texts = {**version.texts, change.name: change.edit.text}
                self.trier.left -= 12
                if change.edit.matters and (key := tuple(texts.values())) not in seen:
                    seen.add(key)
                    better += filter(None, [self._try(version, texts, change)])
                yield
            for place, each in enumerate(_distinct(better)):
                each.cost += min(place, 4)
                is_cheap = version is start and tier < 2
                if len(each.changes) < _MOST_CHANGES and (place < 3 or is_cheap):
                    heapq.heappush(queue, (each.cost, next(self._count), 0, False, each))
                    heapq.heappush(queue, (each.cost + _LATER, next(self._count), 0, True, each))
            is_a_guess = version.changes and version.wrong[0] in start.wrong[:1]
            tiers = _FOR_A_GUESS if is_a_guess else len(TIERS) if self.trier.is_thorough else _BOLD
            if tier + 1 < tiers:
                heapq.heappush(queue, (cost + 1, order, tier + 1, is_familiar, version))

    def _changes(self, version: _Version, tier: int, is_familiar: bool) -> Iterator[_Change]:
        version.codes = version.codes or self._codes(version)
        for name, code in version.codes.items():
            ran = code.clues.seen.visits
            # A line that never ran cannot have spoilt the example, unless it should have run.
            nodes = [
                n for n in code.nodes if not ran or (s := code.statement(n)) is n or s.lineno in ran
            ]
            nodes = [n for n in nodes if borrowing.is_familiar(code, n) == is_familiar]
            self.trier.left -= 3 * len(nodes)
            for rule in TIERS[tier]:
                edits = (edit for node in nodes for edit in rule(code, node))
                for edit in code.with_repeats(edits) if tier < 2 else edits:
                    is_assigned = isinstance(code.parent.get(edit.node), ast.Assign)
                    is_bent = is_assigned and edit.slip == "off-by-one" and edit.spans[0][2] != "0"
                    yield _Change(name, edit, code[edit.node], tier, is_bent)

    def _codes(self, version: _Version) -> dict[str, Code]:
        texts, wrong = version.texts, version.wrong
        example, seen = self.trier.glimpse(texts, wrong[0]) if wrong else (None, {})
        trials = [example.got] if example else self._verdict.failures
        error = trials[0].error if trials else None
        clues = Clues(self._verdict.key.words, self._right, self._numbers).read(
            texts, example, error
        )
        self.trier.left -= sum(map(len, version.texts.values())) * (1 + len(self._right))
        return {
            name: Code(text, replace(clues, seen=seen.get(f"<{name}>", clues.seen)))
            for name, text in version.texts.items()
            if name not in self._sound
            if not seen or f"<{name}>" in seen or not text.startswith("def ")
        }

    def _try(self, old: _Version, texts: Texts, change: _Change) -> _Version | None:
        """Gives the new version if it is worth changing further."""
        new = _Version(texts, [], old.right, 0, [*old.changes, change])
        new.cost = old.cost + 1 + change.tier / 2
        with self.trier.built(texts, change.name) as function:
            if not function:
                return None
            if old.wrong and (score := self.trier.score(function, old.wrong[0])) < 1:
                new.wrong, new.score, new.cost = old.wrong, score, new.cost + 3.5 - 2 * score
                if score > old.score:  # to mend another case shows that it is no fluke
                    new.cost -= sum(self.trier.score(function, e) == 1 for e in old.wrong[1:3])
                # Two faults may each spoil the example, so that mending one shows no gain.
                new.cost += 0 if score > old.score else 3
                return new if score > old.score or (score > 0.2 and change.tier < 2) else None
            for place, case in enumerate(old.right):
                if self.trier.score(function, case) < 1:
                    old.right.insert(0, old.right.pop(place))  # it may well catch the next too
                    # That case may have been right only because a second fault made up for this.
                    new.wrong, new.right = [case, *old.wrong[1:]], [*old.wrong[:1], *old.right[1:]]
                    new.cost += 2.5
                    return new if change.tier < 3 and not old.changes else None
            new.right = [*old.right, *old.wrong[:1]]
            for case in old.wrong[1:]:
                is_hopeless = len(new.wrong) >= 3 + 2 * (len(new.right) - len(old.right))
                score = 0 if is_hopeless else self.trier.score(function, case)
                new.score = new.score if new.wrong else score
                (new.right if score == 1 else new.wrong).append(case)
        return self._weighed(old, new)

    def _weighed(self, old: _Version, new: _Version) -> _Version | None:
        """For a version that mends the example and breaks nothing."""
        sizes = (lines_changed(self._start.texts[n], new.texts[n]) for n in self._changed(new))
        if sum(sizes) > MOST_LINES:
            return None
        if not new.wrong and any(self._oddness(new) >= self._oddness(e) for e in self._repairs):
            return None
        if not new.wrong and self.trier.is_a_repair(new.texts):
            self._repairs.append(new)
            is_plain = not any(each.tier for each in new.changes) or not self.trier.guides
            more = 0 if is_plain or self._nearness(new) > _SAME_SHAPE else len(new.changes)
            self.trier.left = min(self.trier.left, more * _FOR_A_BETTER)
            return None
        self._helps.append(new)
        new.cost += len(new.wrong) / max(len(old.wrong), 1)
        return new if new.wrong else None

    def _changed(self, version: _Version) -> list[str]:
        return [name for name, text in version.texts.items() if text != self._start.texts[name]]

    def _nearness(self, version: _Version) -> float:
        return borrowing.nearness("\n".join(version.texts.values()), self._right)

    def _oddness(self, version: _Version) -> float:
        """Of two repairs, the likelier is the smaller, and the more like a right answer."""
        size = sum(borrowing.distance(self._start.texts[n], t) for n, t in version.texts.items())
        size += sum(
            lines_changed(self._start.texts[n], version.texts[n]) - 1
            for n in self._changed(version)
        )
        boldness = sum(3 + 1.5 * (each.tier + each.is_bent) for each in version.changes)
        # A borrowed piece is bound to be like a right answer, so that counts only so far.
        gain = min(self._nearness(version) - self._nearness(self._start), 0.15)
        return boldness + max(size, 1) / 2 - 15 * gain

    def finding(self) -> Finding | None:
        if self._repairs:  # each was likelier than the one before
            return self._found(self._repairs[-1], self._changed(self._repairs[-1]))
        telling = [each for each in self._helps if self._is_evidence(each)]
        telling.sort(key=lambda each: (len(each.wrong), self._oddness(each)))
        for each in telling[:_MOST_CONFIRMED] if self._verdict.problem is Problem.WRONG else []:
            if self.trier.breaks_nothing(self._start.texts, each.texts):
                return self._found(each, [])
        return None

    def _is_evidence(self, version: _Version) -> bool:
        """Any change mends some cases by luck, so there must be a second sign against its line."""
        name, edit, _, tier, _ = version.changes[0]
        trials = [each for each in self._verdict.failures[:1] if not each.halted]
        stopped = [place[:2] for trial in trials for place in trial.places[-1:]]
        crashed_there = self._written[name].place(edit.line or edit.node.lineno)[:2] in stopped
        mends_most = len(version.wrong) <= _MAY_STAY_WRONG * len(self._start.wrong)
        looks_wrong = tier == 0 and bool(edit.spans) and edit.slip != "precedence"
        if len(version.changes) > 1:  # so the later ones may have done all the mending
            return crashed_there and (mends_most or tier < 2)
        return looks_wrong or mends_most or (crashed_there and tier < 4)

    def _found(self, version: _Version, repaired: list[str]) -> Finding:
        name, edit, about, *_ = version.changes[0]
        first = 2 if self._written[name].is_program else 1
        place = self._written[name].place(max(edit.line or edit.node.lineno, first))
        texts = {self._written[each]: version.texts[each] for each in repaired}
        is_all = bool(texts) and len(version.changes) == 1 and len(edit.spans) < 2
        return Finding(edit.slip, place, question(edit.slip, about), texts, is_all)
