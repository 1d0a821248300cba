"""The search: every single change, likeliest first, and then more on top of the best of them."""

import ast
import builtins
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

from cardlab_tutor.diagnosis.repair import flow, nudges, slips
from cardlab_tutor.diagnosis.repair.bench import Bench, is_contained
from cardlab_tutor.diagnosis.repair.editing import Clues, Code, Edit, lines_changed
from cardlab_tutor.diagnosis.repair.questions import QUESTIONS
from cardlab_tutor.diagnosis.repair.trying import Result, Texts, Trier
from cardlab_tutor.judge.comparing import Comparison
from cardlab_tutor.judge.verdict import Verdict
from cardlab_tutor.runner.observations import Problem
from cardlab_tutor.source.source_lookup import Definition, Place

MOST_STEPS = 90_000
MOST_LINES = 4
_INSTANT = 3_000
_LONGEST_CODE = 6_000
_STAGES = (
    slips.RULES,
    (flow.indentation, nudges.calls),
    (nudges.least_changes, nudges.operators, nudges.extra_conditions),
    # A wrong order can often be made up for by a number, but seldom the other way round.
    (flow.chains,),
    (flow.order, nudges.brackets),
    (nudges.off_by_one,),
    (flow.endings, flow.empty_argument, flow.missing_lines),
    (nudges.arrangement, nudges.shapes, nudges.wrappers, flow.branches),
    (nudges.variables, flow.extra_lines),
)


@dataclass(frozen=True)
class Repair:
    slip: str
    place: Place
    question: str
    repaired: dict[Definition, str]
    """The new text of each definition that was changed."""
    is_all: bool
    """Whether the slip was the only change."""


@dataclass(frozen=True)
class _Version:
    texts: Texts
    result: Result
    first: tuple[str, Edit, str] | None = None
    """The first change that led here: the definition's name, the edit, and the code it is about."""


def search(
    verdict: Verdict, answer: Any, before_waiting: Callable[[], object], sound: Collection[str]
) -> Repair | None:
    """A small repair that passes, if one can be found within the steps allowed.

    The definitions named in `sound` are not changed: breaking one can hide a fault elsewhere.
    """
    written = verdict.seen.source.definitions
    if not 0 < sum(len(each.text) for each in written) < _LONGEST_CODE:
        return None
    if not is_contained(answer, written):
        return None
    bench = Bench(answer)
    job = _Search(verdict, written, Trier(verdict, bench, MOST_STEPS), sound)
    # The quick part comes first, and the hook is called with nothing standing in for `print`.
    for pause in (MOST_STEPS - _INSTANT, 0):
        with bench.in_use():
            for repair in job.tries:
                if repair:
                    return repair
                if job.trier.left <= pause:
                    break
            else:
                return None
        if pause:
            before_waiting()
    return None


class _Search:
    def __init__(
        self, verdict: Verdict, written: list[Definition], trier: Trier, sound: Collection[str]
    ) -> None:
        self.trier, self._verdict, self._sound = trier, verdict, sound
        self._written = {each.name: each for each in written}
        self._cases = list(dict.fromkeys([t.case for t in verdict.wrong] + verdict.key.task.cases))
        self._ran: set[tuple[str, int]] = set()
        self.tries = self._tries()

    def _tries(self) -> Iterator[Repair | None]:
        texts = {name: each.text for name, each in self._written.items()}
        halts = any(trial.halted for trial in self._verdict.failures)
        result = self.trier.on(texts, self._cases, 3 if halts else len(self._cases))
        if not result or (not result.wrong and self._verdict.problem is Problem.WRONG):
            return  # the copy does not behave as the original does, so it can show nothing
        self._ran = result.lines
        version, seen = _Version(texts, result), {tuple(texts.values())}
        for _ in range(3):
            better: list[_Version] = []
            # Some steps are kept for a second change, once there is a first that helps.
            enough = self.trier.left * 0.45
            for stage, name, edit, about in self._edits(version):
                new = {**version.texts, name: edit.text}
                if (key := tuple(new.values())) not in seen:
                    seen.add(key)
                    yield self._try(
                        version, new, version.first or (name, edit, about), stage, better
                    )
                if better and self.trier.left < enough:
                    break
            if not better:
                return
            version = min(better, key=lambda each: len(each.result.wrong))

    def _edits(self, version: _Version) -> Iterator[tuple[int, str, Edit, str]]:
        clues, ran = self._clues(version.result.wrong or self._verdict.wrong), version.result.lines
        codes = {
            name: Code(text, clues)
            for name, text in version.texts.items()
            if name not in self._sound
        }
        suspects = [(n, c, node) for n, c in codes.items() for node in _suspects(n, c, ran)]
        for stage, rules in enumerate(_STAGES):
            for name, code, node in suspects:
                for rule in rules:
                    yield from ((stage, name, e, code[e.node]) for e in rule(code, node))

    def _clues(self, wrong: list[Comparison]) -> Clues:
        """What the first failing example suggests trying."""
        words, when_empty = self._verdict.key.words, {}
        if wrong and (right := wrong[0].expected).finished and len(right.result.text) < 9:
            given = enumerate(wrong[0].got.before)
            when_empty = {n: right.result.text for n, each in given if each.plain in ([], "", {})}
        trials = [each.got for each in wrong] or self._verdict.failures
        if not (error := trials[0].error if trials else None):
            return Clues(words, when_empty)
        known = error.attributes or [*self._written, *dir(builtins)]
        return Clues(words, when_empty, error.name, known)

    def _try(
        self,
        old: _Version,
        texts: Texts,
        first: tuple[str, Edit, str],
        stage: int,
        better: list[_Version],
    ) -> Repair | None:
        was = old.result.wrong
        if not (result := self.trier.on(texts, [trial.case for trial in was[:1]])):
            return None
        if result.wrong and not (stage == 0 and _gets_further(was[0], result.wrong[0])):
            return None
        failed = [trial.case for trial in was]
        kept = self.trier.on(texts, [case for case in self._cases if case not in failed])
        if not kept or kept.wrong or not (rest := self.trier.on(texts, failed, len(failed))):
            return None
        changed = {d: texts[name] for name, d in self._written.items() if texts[name] != d.text}
        if sum(lines_changed(each.text, text) for each, text in changed.items()) > MOST_LINES:
            return None
        if rest.wrong:
            better.append(_Version(texts, rest, first))
        elif self.trier.passes(texts, beyond_the_cases=stage > 0 or bool(old.first)):
            name, edit, about = first
            cited = f"`{about}`" if len(about) < 60 and not {"\n", "`"} & set(about) else "this"
            question = QUESTIONS[edit.slip].format(cited)
            place = self._written[name].place(_line_of(edit, name, self._ran))
            return Repair(
                edit.slip, place, question[0].upper() + question[1:], changed, not old.first
            )
        return None


def _line_of(edit: Edit, name: str, ran: set[tuple[str, int]]) -> int:
    if edit.slip != "no-return":
        return int(edit.node.lineno)
    # The example may have left an `if` long before its last branch.
    reached = [line for file, line in ran if file == f"<{name}>" and line >= edit.node.lineno]
    is_fork = isinstance(edit.node, ast.If) and edit.node.orelse
    return max(reached) if is_fork and reached else int(edit.node.end_lineno)


def _gets_further(before: Comparison, after: Comparison) -> bool:
    if before.got.error:
        old_place, new_place = ([p[:2] for p in each.got.places[-1:]] for each in (before, after))
        return after.got.finished or new_place > old_place
    old, new = (each.same_result + each.arguments_ok for each in (before, after))
    return after.got.finished and new > old


def _suspects(name: str, code: Code, ran: set[tuple[str, int]]) -> Iterator[ast.AST]:
    """A change to a line that never ran cannot mend the example, unless it moves the line."""
    everything = not ran or isinstance(code.root, ast.Assign)
    for node in code.nodes:
        statement = next(n for n in [node, *code.above(node)] if isinstance(n, ast.stmt))
        lines = {(f"<{name}>", node.lineno), (f"<{name}>", statement.lineno)}
        if everything or node is statement or lines & ran:
            yield node
