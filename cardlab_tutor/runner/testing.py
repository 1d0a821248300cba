"""Runs a learner's test on right and faulty versions of its subject."""

import sys
from typing import Any

from cardlab._guard.watch import MOST_STEPS, Watch
from cardlab_tutor.runner.failures import record_failure
from cardlab_tutor.runner.observations import SubjectCall, Trial, VersionRun
from cardlab_tutor.runner.running import guarded, isolated, run_cell
from cardlab_tutor.runner.state import put_back
from cardlab_tutor.runner.trials import Function, Runner
from cardlab_tutor.runner.values import snapshot
from cardlab_tutor.source import bytecode
from cardlab_tutor.source.classes import names_around
from cardlab_tutor.source.source_lookup import place_in

_MOST_CALLS = 200


class _Refused(BaseException):
    """Ends the test. `except Exception` does not catch it."""


def on_versions(runner: Runner, test: Function) -> list[VersionRun]:
    """It goes no further than a right version that the test does not accept."""
    task, runs = runner.task, list[VersionRun]()
    for code in task.right_versions:
        runs.append(_run(runner, test, code))
        if not runs[-1].accepts:
            return runs
    # With more room, so that a fault which is merely slower is not taken to be caught.
    runs += [_run(runner, test, code, 4 * MOST_STEPS) for code in task.faulty_versions]
    for run in runs[len(task.right_versions) :] if task.right_versions else []:
        run.calls = []  # which are shown only for a version that may be right
    # A test that works only once would seem to have caught every fault.
    versions = [*task.right_versions, *task.faulty_versions]
    accepted = (code for code, run in zip(versions, runs, strict=True) if run.accepts)
    return [*runs, _run(runner, test, next(accepted, versions[0]))]


def _run(runner: Runner, test: Function, code: str, steps: int = MOST_STEPS) -> VersionRun:
    names, watch = names_around(test), Watch(most_steps=steps)
    # One version may change a list that the learner keeps outside the test.
    with put_back(names), isolated(names):
        subject = _Subject(runner, code)
        ending, run = guarded(watch, test, subject.function()), subject.run
        run.trial.result, run.trial.result_type = (
            snapshot(ending.value),
            type(ending.value).__name__,
        )
        for call, error in subject.raised:
            call.ended_the_test = error is ending.error
        if ending.error is not None:
            is_theirs = not run.refused and not any(call.ended_the_test for call in run.calls)
            record_failure(run.trial, test, watch, ending, is_theirs)
    return run


class _Subject:
    """One version, made afresh, since its fault may be that it remembers something."""

    def __init__(self, runner: Runner, code: str) -> None:
        self._version, self._names = runner.define(code, runner.task.subject), runner.scope()
        self._signature, self._allowed = bytecode.signature(self._version), runner.task.allowed
        self.run = VersionRun(Trial())
        self.raised: list[tuple[SubjectCall, Exception]] = []

    def _is_allowed(self, arguments: tuple[Any, ...], options: dict[str, Any]) -> bool:
        try:
            bound = self._signature.bind(*arguments, **options)
        except TypeError:
            self.run.misfit = str(self._signature)
            return False
        bound.apply_defaults()
        try:
            return bool(run_cell(self._allowed or "True", self._names | bound.arguments))
        except Exception:
            return False

    def function(self) -> Function:
        def subject(*arguments: Any, **options: Any) -> Any:
            caller, run = sys._getframe(1), self.run
            given = [snapshot(each, room=500) for each in arguments]
            named = {name: snapshot(each, room=500) for name, each in options.items()}
            place = place_in(caller.f_code.co_filename, caller.f_lineno)
            run.calls.append(call := SubjectCall(given, named, place, caller.f_lasti))
            del run.calls[:-_MOST_CALLS]
            if run.refused or not self._is_allowed(arguments, options):
                run.refused = run.refused or call
                raise _Refused
            try:
                result = self._version(*arguments, **options)
            except Exception as error:
                self.raised = [*self.raised[-_MOST_CALLS:], (call, error)]
                raise
            call.result = snapshot(result, room=500)
            return result

        return subject
