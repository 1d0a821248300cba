"""Runs a learner's test on right and faulty versions of its subject."""

import functools
import sys
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from cardlab._guard.stand_ins import standing_in
from cardlab._guard.watch import MOST_STEPS, Watch
from cardlab_tutor.exercises.definitions import Exercise, Fault
from cardlab_tutor.runner import bytecode
from cardlab_tutor.runner.cases import FILE, Case, Function, scope
from cardlab_tutor.runner.classes import names_around
from cardlab_tutor.runner.state import put_back
from cardlab_tutor.runner.trials import Trial, record_failure
from cardlab_tutor.runner.values import Value, snapshot

_MOST_CALLS = 200


@dataclass(eq=False)
class Call:
    """One use of the subject."""

    given: list[Value]
    options: dict[str, Value]
    place: tuple[str, int]
    offset: int
    """Tells apart the calls in one line."""
    result: Value | None = None
    error: Exception | None = None


@dataclass(eq=False)
class Attempt:
    """One run of the test, on one version."""

    code: str
    trial: Trial
    calls: deque[Call] = field(default_factory=lambda: deque(maxlen=_MOST_CALLS))
    """The latest of them."""
    refused: Call | None = None
    """A call with arguments that the subject is not meant for."""
    misfit: bool = False
    """Whether those did not even match its parameters."""

    @property
    def accepts(self) -> bool:
        return self.trial.finished and not self.refused


@dataclass(eq=False)
class Testing:
    right: Attempt
    """The first that did not accept a right version, or else the first of all."""
    missed: list[Fault] = field(default_factory=list)
    is_unsteady: bool = False
    """Whether it accepted a right version at first, and later did not."""

    @property
    def passed(self) -> bool:
        return self.right.accepts and not self.missed


class _Refused(BaseException):
    """Ends the test. `except Exception` does not catch it."""


def tested(exercise: Exercise, test: Function) -> Testing:
    rights = []
    for code in [exercise.subject, *exercise.also_subject]:
        rights.append(_attempt(exercise, test, code))
        if not rights[-1].accepts:
            return Testing(rights[-1])
    missed = []
    for fault in exercise.fault:
        # With more room, so that a fault which is merely slower is not taken to be caught.
        if _attempt(exercise, test, fault.code, 4 * MOST_STEPS).accepts:
            missed.append(fault)
    # A test that works only once would seem to have caught every fault.
    again = _attempt(exercise, test, exercise.subject)
    return Testing(rights[0], missed) if again.accepts else Testing(again, is_unsteady=True)


def version(exercise: Exercise, code: str) -> Function:
    """Made afresh, since its fault may be that it remembers something."""
    names = scope(exercise.sheet)
    exec(_compiled(code, "exec"), names)
    function: Function = names[exercise.subject_name]
    return function


@functools.cache
def _compiled(code: str, mode: str) -> Any:
    return compile(code, FILE, mode)


def _attempt(exercise: Exercise, test: Function, code: str, steps: int = MOST_STEPS) -> Attempt:
    attempt, names = Attempt(code, Trial(Case(exercise))), names_around(test)
    watch = Watch(most_steps=steps)
    # One version may change a list that the learner keeps outside the test.
    with put_back(names), standing_in(names):
        subject = _watched(exercise, attempt)
        try:
            attempt.trial.returned = watch.call(test, subject)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            is_theirs = not attempt.refused and all(c.error is not error for c in attempt.calls)
            record_failure(attempt.trial, test, watch, error, explained=is_theirs)
    return attempt


def _watched(exercise: Exercise, attempt: Attempt) -> Function:
    function, names = version(exercise, attempt.code), scope(exercise.sheet)
    signature = bytecode.signature(function)

    def is_allowed(arguments: tuple[Any, ...], options: dict[str, Any]) -> bool:
        try:
            bound = signature.bind(*arguments, **options)
        except TypeError:
            attempt.misfit = True
            return False
        bound.apply_defaults()
        try:
            return bool(
                eval(_compiled(exercise.allowed or "True", "eval"), names | bound.arguments)
            )
        except Exception:
            return False

    def subject(*arguments: Any, **options: Any) -> Any:
        caller = sys._getframe(1)
        given, named = [*map(snapshot, arguments)], {k: snapshot(v) for k, v in options.items()}
        call = Call(given, named, (caller.f_code.co_filename, caller.f_lineno), caller.f_lasti)
        attempt.calls.append(call)
        if attempt.refused or not is_allowed(arguments, options):
            attempt.refused = attempt.refused or call
            raise _Refused
        try:
            result = function(*arguments, **options)
        except Exception as error:
            call.error = error
            raise
        call.result = snapshot(result)
        return result

    return subject
