"""Marks one function against one exercise."""

import inspect
from typing import Any

from cardlab.labs.watch import watching
from cardlab.practice import bytecode
from cardlab.practice.common_mistakes import COMMON
from cardlab.practice.definitions import Exercise, Mistake, Worksheet
from cardlab.practice.diagnosis import Examiner
from cardlab.practice.examples import Line, example, shuffle_example
from cardlab.practice.reports import Report
from cardlab.practice.shuffles import ShuffleJudge
from cardlab.practice.trials import Function, Trial, attempt, cases, define

_Verdict = tuple[Mistake | None, list[Line]] | None


def is_cardlabs(function: Any) -> bool:
    return str(getattr(function, "__module__", "")).partition(".")[0] == "cardlab"


def mark(sheet: Worksheet, exercise: Exercise, function: Any) -> Report:
    name = exercise.name

    def report(status: str, message: str, **rest: Any) -> Report:
        return Report(name=name, status=status, message=message, _exercise=exercise, **rest)

    if not callable(function):
        return report("failed", f"`{name}` is not a function any more: something assigned to it.")
    if is_cardlabs(function):
        return report(
            "failed",
            f"This `{name}` is cardlab's own, so an import has replaced yours. Remove that import, "
            "and run the cell with your `def` again.",
            mistake="borrowed",
        )
    starter = define(sheet, exercise, exercise.starter)
    if bytecode.is_empty(function) or bytecode.outline(function) == bytecode.outline(starter):
        advice = {
            "write": "Replace the `...` with your code, and run the cell again.",
            "mend": "The function has a fault. Try it, change it, and run the cell again.",
            "predict": "Replace the `...` with your prediction, and run the cell again.",
        }
        return report("not started", advice[exercise.kind])

    verdict = _verdict(Examiner(sheet, exercise), function)
    if verdict is None:
        return report("passed", "")
    mistake, lines = verdict
    if mistake is None:
        unnamed = "That is not what the code gives." if exercise.kind == "predict" else ""
        return report("failed", unnamed or "Here is an example that goes wrong.", _lines=lines)
    return report("failed", mistake.says, mistake=mistake.id, _lines=lines)


def _verdict(examiner: Examiner, function: Function) -> _Verdict:
    exercise, wanted = examiner.exercise, examiner.signature
    try:
        bytecode.signature(function).bind(*wanted.parameters)
    except TypeError:
        return COMMON["wrong-parameters"], [Line("It is called as", f"{exercise.name}{wanted}")]
    except ValueError:
        pass  # some built-in functions have no signature
    known = COMMON | {mistake.id: mistake for mistake in exercise.mistake}
    names = getattr(inspect.unwrap(function), "__globals__", {})

    trials: list[Trial] = []
    with watching(names, exercise.forbid) as watch:
        if exercise.compare.startswith("shuffle"):
            fault = ShuffleJudge(watch, function, exercise.compare == "shuffle").fault()
        else:
            fault = None
            # Everything is tried twice, to see whether one call affects the next.
            for case in cases(examiner.sheet, exercise) * 2:
                trials.append(attempt(watch, examiner.sheet, exercise, function, case))
                if trials[-1].halted:
                    break
    if watch.borrowed:
        module, _, name = watch.borrowed.rpartition(".")
        return known["borrowed"], [Line("It calls", f"{module.partition('.')[0]}'s {name}")]
    if fault:
        return known.get(fault.id), shuffle_example(exercise, fault)
    return _compare(examiner, function, trials)


def _compare(examiner: Examiner, function: Function, trials: list[Trial]) -> _Verdict:
    count = len(cases(examiner.sheet, examiner.exercise))
    firsts, seconds = trials[:count], trials[count:]
    wrong = [case for case, trial in enumerate(firsts) if not examiner.is_right(trial, case)]

    def shown(trial: Trial, case: int) -> list[Line]:
        return example(
            examiner.exercise, list(examiner.signature.parameters), trial, examiner.model(case)
        )

    for case, (first, second) in enumerate(zip(firsts, seconds, strict=False)):
        shares = first.returned is second.returned and isinstance(first.returned, list)
        if shares and (examiner.exercise.returns_list or case in wrong):
            again = Line("Called twice", "it gave the very same list both times")
            return COMMON["keeps-state"], [*shown(second, case), again]
        if not examiner.is_right(second, case) and not examiner.same_result(first, second):
            return COMMON["keeps-state"], [Line("On a later call", ""), *shown(second, case)]
        if not wrong and not examiner.is_right(second, case):
            return COMMON["keeps-state"], shown(second, case)
    if not wrong:
        return None
    mistake = examiner.diagnose(function, firsts, wrong)
    case = wrong[0]
    if firsts[-1].halted and mistake is None:
        mistake, case = COMMON[firsts[-1].halted], wrong[-1]
    return mistake, shown(firsts[case], case)


def verify(sheet: Worksheet, exercise: Exercise) -> None:
    """Raise a `ValueError` unless the exercise's own answers pass and its mistakes do not."""
    where = f"in exercise {exercise.name},"
    try:
        examiner = Examiner(sheet, exercise)
        shuffles = exercise.compare.startswith("shuffle")
        models = [] if shuffles else map(examiner.model, range(len(cases(sheet, exercise))))
        failures = [
            (number, model.halted or repr(model.error))
            for number, model in enumerate(models, start=1)
            if model.halted or (model.error and type(model.error).__name__ != exercise.raises)
        ]
        for condition in [exercise.accept, *(mistake.when for mistake in exercise.mistake)]:
            compile(condition or "True", "a condition", "eval")
        passes = {
            code: mark(sheet, exercise, define(sheet, exercise, code)).passed
            for code in [exercise.answer, *exercise.also_right, *(m.code for m in exercise.mistake)]
            if code and not failures
        }
    except Exception as error:
        line = (
            f" in {error.text.strip()!r}" if isinstance(error, SyntaxError) and error.text else ""
        )
        raise ValueError(f"{where} the code fails{line}: {type(error).__name__}: {error}") from None
    if failures:
        raise ValueError("{} the answer fails on case {}: {}.".format(where, *failures[0]))
    if not all(passes[code] for code in [exercise.answer, *exercise.also_right]):
        raise ValueError(f"{where} the answer, or one in also_right, does not pass.")
    for mistake in exercise.mistake:
        if passes.get(mistake.code):
            raise ValueError(f"{where} the mistake {mistake.id} passes. Add a case that shows it.")
