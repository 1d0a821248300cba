"""Wrong answers that would pass. Each is the model answer with one small change."""

import json
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cardlab_tutor.diagnosis.repair.bench import (
    RepairGuard,
    changed_program,
    compiled,
    with_limits,
)
from cardlab_tutor.diagnosis.repair.clues import Clues
from cardlab_tutor.diagnosis.repair.editing import Code, runs
from cardlab_tutor.diagnosis.repair.search import TIERS, right_answers
from cardlab_tutor.diagnosis.spare_cases import spare_cases
from cardlab_tutor.exercises import Exercise, Worksheet
from cardlab_tutor.exercises.compiling import compile_key
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.exercises.support import answers_in
from cardlab_tutor.judge.comparing import Comparison
from cardlab_tutor.runner.files import scratch_folder
from cardlab_tutor.runner.observations import Trial
from cardlab_tutor.runner.reach import reaches_out
from cardlab_tutor.runner.running import MODULE, guarded, isolated, run_cell
from cardlab_tutor.runner.tasks import Case
from cardlab_tutor.runner.trials import Runner
from cardlab_tutor.source.cells import UNREADABLE, parse
from cardlab_tutor.source.programs import as_script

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
        with scratch_folder(key.task.files):
            for code in [exercise.sheet.setup, *answers_in(exercise.sheet)]:
                run_cell(code, names)
        runner = Runner(key.task, names)

        def first_wrong(function: Any, tried: list[tuple[Case, Trial]]) -> int | None:
            nonlocal steps
            for place, (case, expected) in enumerate(tried if function else []):
                guard = RepairGuard(key.task.forbid, 2000 + 20 * expected.steps)
                trial = runner.attempt(function, case, guard)
                steps -= _TO_CALL + trial.steps
                if not Comparison(key, case, trial, expected).is_right:
                    return place
            return None

        for code in (each for each in mutants(right_answers(exercise)[0]) if steps > 0 and others):
            try:
                mutant = _made(exercise, code, dict(names))
            except UNREADABLE:
                continue
            if (place := first_wrong(mutant, marked)) is not None:
                marked.insert(0, marked.pop(place))  # it may well catch the next too
            elif (place := first_wrong(mutant, others)) is not None:
                marked.insert(0, others.pop(place))
                found.append(
                    Survivor(as_script(code) if exercise.is_program else code, marked[0][0])
                )
    return found


def _made(exercise: Exercise, code: str, names: dict[str, Any]) -> Any:
    if exercise.is_program:
        return changed_program(exercise.name, code, names)
    guarded(RepairGuard([], 1000), run_cell, compiled("", code), names)
    return names[exercise.name] if callable(names[exercise.name]) else None


@dataclass(frozen=True)
class Gap:
    """A question for the author of a file, who alone knows whether a case is fair."""

    exercise: str
    how: str
    """How the wrong answer differs from theirs."""
    run: dict[str, Any]
    """What to add to each setting, to catch it."""

    def __str__(self) -> str:
        added = (json.dumps(each, ensure_ascii=False) for each in self.run.values())
        return (
            f"In exercise {self.exercise}, this wrong answer would pass: yours {self.how}. If the "
            f"prompt allows it, add this case to {' and '.join(self.run)}? {' and '.join(added)}"
        )


def gaps_in(sheet: Worksheet) -> list[Gap]:
    return [gap for exercise in searched_in(sheet) for gap in _gaps(exercise)]


def searched_in(sheet: Worksheet) -> list[Exercise]:
    """Those whose answers can safely be changed, and for which there are other cases to try."""
    kinds = ("write", "mend", "program")
    own = (each for each in sheet.exercise if each.sheet is sheet and each.kind in kinds)
    return [each for each in own if _can_be_searched(compile_key(each))]


def _can_be_searched(key: Key) -> bool:
    sheet = key.exercise.sheet
    code = "\n".join([sheet.setup, *answers_in(sheet), key.exercise.answer])
    if reaches_out(parse(code), key.task.uses_files) or not key.task.cases:
        return False
    return bool(spare_cases(key, 100) or spare_cases(key, 30, True))


def _gaps(exercise: Exercise) -> Iterator[Gap]:
    key = compile_key(exercise)
    groups = [spare_cases(key, 100), spare_cases(key, 30, True)]
    spare = {
        case: each[case] for each in groups for case in sorted(each, key=lambda c: len(c.text))
    }
    for each in survivors(key, spare)[:_MOST_TOLD]:
        _, old, new = runs(exercise.answer, each.code)[0]
        was, now = (" ".join(map(str.strip, lines)) for lines in (old, new))
        how = f"with `{now}` in place of `{was}`" if old and new else f"with `{now}` added"
        yield Gap(exercise.name, how if new else f"without `{was}`", _run(each.case, exercise))


def _run(case: Case, exercise: Exercise) -> dict[str, Any]:
    call = {"scripts": case.script} if case.script else {"cases": case.arguments}
    rest = {
        "inputs": case.typed,
        "argv": case.argv,
        "given": case.given or None,
        "draws": case.draws,
    }
    return ({} if exercise.is_program else call) | {k: v for k, v in rest.items() if v is not None}
