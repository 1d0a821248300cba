"""Decides whether a function passes an exercise."""

from dataclasses import dataclass, field
from typing import Any

from cardlab._guard.stand_ins import Printed, standing_in
from cardlab._guard.watch import Watch, maker_of
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.judge.comparing import is_right, same_result
from cardlab_tutor.runner import bytecode, classes
from cardlab_tutor.runner.cases import Classes, Function, cases, defined, own_classes, signature
from cardlab_tutor.runner.shuffles import Fault, ShuffleJudge
from cardlab_tutor.runner.source_lookup import has_a_bare_number
from cardlab_tutor.runner.testing import Testing, tested
from cardlab_tutor.runner.trials import Trial, attempt, model

_MOST_EXPLAINED = 4
_BULKY = 150


@dataclass(eq=False)
class Verdict:
    exercise: Exercise
    function: Any
    problem: str = ""
    """Empty if it passes, and "wrong" or "unfair" if the cause is still to be found."""
    trials: list[Trial] = field(default_factory=list)
    """One for each case, as far as it got."""
    wrong: list[Trial] = field(default_factory=list)
    detail: str = ""
    fault: Fault | None = None
    testing: Testing | None = None

    @property
    def passed(self) -> bool:
        return not self.problem


def is_own(function: Any) -> bool:
    return callable(function) and not maker_of(function)


def judge(exercise: Exercise, function: Any) -> Verdict:
    if problem := _unfit(exercise, function):
        return Verdict(exercise, function, problem)
    if exercise.kind == "test":
        found = tested(exercise, function)
        problem = "" if found.passed else "bad-test"
        stopped = [] if found.right.trial.finished else [found.right.trial]
        return Verdict(exercise, function, problem, wrong=stopped, testing=found)
    is_untouched_class = exercise.is_class and _is_as_given(exercise, function)
    for case in cases(exercise):
        model(case)  # now, before the learner's code can disturb anything
    with standing_in(classes.names_around(function)) as printed:
        watch = Watch(exercise.forbid)
        if exercise.shuffles:
            fault = ShuffleJudge(watch, exercise, function).fault()
            wrong = [fault.trial] if fault and fault.trial else []
            problem = "unfair" if fault else ""
            verdict = Verdict(exercise, function, problem, wrong=wrong, fault=fault)
        else:
            verdict = _on_cases(watch, printed, exercise, function, named=True)
            if verdict.wrong and _wants_plain_pairs(watch, printed, function, verdict.wrong[0]):
                plain = _on_cases(watch, printed, exercise, function, named=False)
                verdict = min(verdict, plain, key=lambda each: len(each.wrong))
            for theirs in _their_classes(exercise, function) if verdict.wrong else []:
                other = _on_cases(watch, printed, exercise, function, named=True, theirs=theirs)
                verdict = min(other, verdict, key=lambda each: len(each.wrong))
    if watch.borrowed:
        return Verdict(exercise, function, "borrowed", detail=watch.borrowed)
    # A class can be mended in more ways than an outline shows, so it is tried first.
    if is_untouched_class and not verdict.passed:
        return Verdict(exercise, function, "not-started")
    return verdict


def _their_classes(exercise: Exercise, function: Any) -> list[Classes]:
    """The student's own versions of the file's other classes. Their code may rightly depend on
    those: on their attributes' names, or on `isinstance`. Its parents are also tried alone, since
    another of their classes may be unfinished."""
    around = classes.names_around(function)
    parents = {base.__name__: base for base in getattr(function, "__mro__", ())}
    around = around | parents
    every = {
        name: around[name]
        for name, ours in own_classes(exercise.sheet).items()
        if name != exercise.name and isinstance(around.get(name), type) and around[name] is not ours
    }
    inherited = {name: kind for name, kind in every.items() if name in parents}
    return [each for each in ([every] if inherited == every else [inherited, every]) if each]


def _is_as_given(exercise: Exercise, kind: Any) -> bool:
    starter: Any = defined(exercise, exercise.starter)
    mine, given = ([*map(classes.outline, classes.family(each))] for each in (kind, starter))
    if exercise.kind == "mend":
        return mine == given
    return classes.is_empty(kind) or mine[:1] == given[:1]


def _wants_plain_pairs(watch: Watch, printed: Printed, function: Function, wrong: Trial) -> bool:
    """Only `type(card) is tuple` can tell a named pair from a plain one, and a learner may."""

    def passes(named: bool) -> bool:
        return is_right(attempt(watch, printed, function, wrong.case, named))

    return not wrong.halted and passes(named=False) and not passes(named=True)


def _unfit(exercise: Exercise, function: Any) -> str:
    """Why there is no point in calling it."""
    if not is_own(function):
        return "ready-made" if callable(function) else "not-a-function"
    if exercise.is_class:
        return "" if isinstance(function, type) else "not-a-class"
    starter = defined(exercise, exercise.starter)
    is_as_given = bytecode.outline(function) == bytecode.outline(starter)
    if (is_as_given or bytecode.is_empty(function)) and not has_a_bare_number(function):
        return "not-started"
    return (
        "" if bytecode.takes(function, len(signature(exercise).parameters)) else "wrong-parameters"
    )


def _on_cases(
    watch: Watch,
    printed: Printed,
    exercise: Exercise,
    function: Function,
    named: bool,
    theirs: Classes | None = None,
) -> Verdict:
    trials: list[Trial] = []
    errors = 0
    # Everything is tried twice, to see whether one call affects the next.
    for case in cases(exercise) * 2:
        explained = errors < _MOST_EXPLAINED
        trials.append(attempt(watch, printed, function, case, named, theirs, explained))
        errors += type(trials[-1].error).__name__ not in ("NoneType", exercise.raises)
        if trials[-1].halted:
            break
    firsts, seconds = trials[: len(cases(exercise))], trials[len(cases(exercise)) :]
    wrong = [trial for trial in firsts if not is_right(trial)]
    if wrong and not wrong[-1].halted:  # the first is the example, and should be small
        wrong.sort(key=lambda trial: sum(len(each.text) for each in trial.before) > _BULKY)
    for first, second in zip(firsts, seconds, strict=False):
        shares = first.returned is second.returned and isinstance(first.returned, list)
        if shares and (exercise.returns_list or first in wrong):
            return Verdict(exercise, function, "keeps-state", firsts, [second], "same-list")
        if not is_right(second) and not (wrong and same_result(first, second)):
            return Verdict(exercise, function, "keeps-state", firsts, [second])
    return Verdict(exercise, function, "wrong" if wrong else "", firsts, wrong)
