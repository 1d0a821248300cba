"""Wrong answers that would pass. Each is the model answer with one small change."""

import json
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from cardlab_tutor.diagnosis.repair.bench import RepairGuard, compiled, reaches_out, with_limits
from cardlab_tutor.diagnosis.repair.clues import Clues
from cardlab_tutor.diagnosis.repair.editing import Code, changes
from cardlab_tutor.diagnosis.repair.search import TIERS
from cardlab_tutor.diagnosis.spare_cases import spare_cases
from cardlab_tutor.exercises import Exercise, Worksheet
from cardlab_tutor.exercises.compiling import compile_key
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.exercises.support import answers_in
from cardlab_tutor.judge.comparing import Comparison
from cardlab_tutor.runner.observations import Trial
from cardlab_tutor.runner.running import MODULE, guarded, isolated, run_cell
from cardlab_tutor.runner.tasks import Case
from cardlab_tutor.runner.trials import Runner
from cardlab_tutor.source.cells import UNREADABLE, parse

_MOST_TOLD, _MOST_STEPS, _TO_CALL = 3, 300_000, 60


@dataclass(frozen=True)
class Survivor:
    code: str
    case: Case
    """The first that shows it to be wrong."""


def mutants(answer: str) -> Iterator[str]:
    codes = [Code(answer, Clues(), root) for root in parse(answer).body]
    edits = (
        edit.text
        for tier in TIERS[1:3]
        for rule in tier
        for code in codes
        for node in code.nodes
        for edit in rule(code, node)
    )
    return iter(dict.fromkeys(edits))


def survivors(key: Key, spare: dict[Case, Trial], steps: int = _MOST_STEPS) -> list[Survivor]:
    """Adding each one's case to the exercise would catch every mutant that a spare case can."""
    exercise, found = key.exercise, list[Survivor]()
    marked = [*zip(key.task.cases, key.expected, strict=True)]
    others = [*spare.items()]
    names = with_limits({"__name__": MODULE})
    with isolated(names), warnings.catch_warnings(action="ignore"):
        for code in [exercise.sheet.setup, *answers_in(exercise.sheet)]:
            run_cell(code, names)
        runner = Runner(key.task, names)

        def first_wrong(function: object, tried: list[tuple[Case, Trial]]) -> int | None:
            nonlocal steps
            for place, (case, expected) in enumerate(tried if callable(function) else []):
                guard = RepairGuard(key.task.forbid, 2000 + 20 * expected.steps)
                trial = runner.attempt(function, case, guard)  # type: ignore[arg-type]
                steps -= _TO_CALL + trial.steps
                if not Comparison(key, case, trial, expected).is_right:
                    return place
            return None

        for code in (each for each in mutants(exercise.answer) if steps > 0 and others):
            try:
                guarded(RepairGuard([], 1000), run_cell, compiled("", code), scope := dict(names))
            except UNREADABLE:
                continue
            if (place := first_wrong(scope[exercise.name], marked)) is not None:
                marked.insert(0, marked.pop(place))  # it may well catch the next too
            elif (place := first_wrong(scope[exercise.name], others)) is not None:
                marked.insert(0, others.pop(place))
                found.append(Survivor(code, marked[0][0]))
    return found


def gaps_in(sheet: Worksheet) -> list[str]:
    """Questions for the author of a file, who alone knows whether a case is fair."""
    own = (
        each for each in sheet.exercise if each.sheet is sheet and each.kind in ("write", "mend")
    )
    return [question for exercise in own for question in _questions(exercise)]


def _questions(exercise: Exercise) -> Iterator[str]:
    key = compile_key(exercise)
    code = "\n".join([exercise.sheet.setup, *answers_in(exercise.sheet)])
    if reaches_out(parse(code), key.task.uses_files):
        return
    groups = [spare_cases(key, 100), spare_cases(key, 30, True)] if key.task.cases else []
    spare = {
        case: each[case] for each in groups for case in sorted(each, key=lambda c: len(c.text))
    }
    for each in survivors(key, spare)[:_MOST_TOLD]:
        _, old, new = changes(exercise.answer, each.code)[0]
        was, now = (" ".join(map(str.strip, lines)) for lines in (old, new))
        how = f"with `{now}` in place of `{was}`" if old and new else f"with `{now}` added"
        setting = "scripts" if each.case.script else "cases"
        case = json.dumps(each.case.script or each.case.arguments, ensure_ascii=False)
        yield (
            f"In exercise {exercise.name}, this wrong answer would pass: yours "
            f"{how if new else f'without `{was}`'}. If the prompt allows it, add this case to "
            f"{setting}? {case}"
        )
