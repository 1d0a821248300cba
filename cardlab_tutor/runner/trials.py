"""Calls a function on one of a task's cases, and records what it did."""

import copy
import functools
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext, redirect_stdout
from itertools import islice
from types import ModuleType
from typing import Any

from cardlab._guard.keyboard import KEYBOARD
from cardlab._guard.stand_ins import Printed, seed
from cardlab._guard.watch import Halted, Watch, halt
from cardlab_tutor.errors.class_slips import class_slip
from cardlab_tutor.runner import casekit, libraries
from cardlab_tutor.runner.failures import record_failure
from cardlab_tutor.runner.files import scratch_folder
from cardlab_tutor.runner.objects import observed, use
from cardlab_tutor.runner.observations import Trial
from cardlab_tutor.runner.running import MODULE, Ending, guarded, isolated, run_cell
from cardlab_tutor.runner.tasks import Case, Task
from cardlab_tutor.runner.values import MOST_ITEMS, Observer, Value, snapshot, without_addresses

Function = Callable[..., Any]
Classes = Mapping[str, Any]
"""A student's own classes, by name, to be used in place of the exercise file's."""


def names_from(*codes: str) -> dict[str, Any]:
    """A new namespace, with what some code from an exercise file makes."""
    sys.modules.setdefault(MODULE, ModuleType(MODULE))  # a dataclass looks for its module
    names: dict[str, Any] = {"__name__": MODULE}
    with isolated(names):
        for code in codes:
            run_cell(code, names)
    return names


class Runner:
    """Tries functions on a task's cases. Use it inside `isolated`."""

    def __init__(self, task: Task, names: dict[str, Any] | None = None) -> None:
        """Each has its own `names` for the cases, so that a function can spoil no other's."""
        self.task, self.names = task, names or names_from(task.setup, task.support)
        self.overwrote: list[str] = []

    @property
    def _observe(self) -> Observer | None:
        return functools.partial(observed, self.task.classes) if self.task.classes else None

    def scope(self, named: bool = False) -> dict[str, Any]:
        """What a case can use. If `named`, its cards have a `rank` and a `suit`."""
        return casekit.names(named) | self.names

    def define(self, code: str, name: str = "") -> Any:
        """The function or class that some code from the exercise file makes."""
        run_cell(code, names := self.scope() if name else dict(self.names))
        return names[name or self.task.name]

    def arguments(self, case: Case, classes: Classes, named: bool = True) -> list[Any]:
        text = self.task.more_cases
        if case.place is None:
            made = run_cell(f"[{case.arguments}\n]", {**self.scope(), **classes})
        elif any(name in text for name in classes):
            made = run_cell(f"list({text})", {**self.scope(), **classes})[case.place]
        else:
            made = copy.deepcopy(self.generated[case.place])
        return list(casekit.fresh(list(made), named))

    @functools.cached_property
    def generated(self) -> list[Any]:
        with isolated(self.names):  # so that cases made at random are the same for everyone
            return list(run_cell(f"list({self.task.more_cases})", self.scope()))

    def classes_for(self, function: Function, theirs: Classes | None = None) -> Classes:
        return {**(theirs or {}), **({self.task.name: function} if self.task.is_class else {})}

    def attempt(
        self,
        function: Function,
        case: Case,
        watch: Watch | None = None,
        *,
        named: bool = True,
        theirs: Classes | None = None,
        explained: bool = False,
        chance: int = 0,
    ) -> Trial:
        """If `named`, the cards that it is given have a `rank` and a `suit`."""
        trial, watch, classes = Trial(), watch or Watch(), self.classes_for(function, theirs)
        call, arguments = self._callable(function, case, trial, named, classes), list[Any]()

        def prepare() -> None:
            arguments.extend(self.arguments(case, classes, named))
            trial.before = [*map(self._snapshot, arguments)]

        def look_again() -> None:
            trial.after = [*map(self._snapshot, arguments)]

        def stage(work: Callable[[], None], may_be_theirs: bool = True) -> None:
            if not may_be_theirs:  # watching would only slow it
                return work()
            ending = guarded(watch, work)
            if ending.error is not None and trial.finished:
                self.overwrote += libraries.put_back_quickly()
                record_failure(trial, function, watch, ending, explained)
                self._note_class_slip(function, case, trial, ending.error)
            return None

        seed(0)
        stage(prepare, bool(classes))
        seed(chance)
        folder = scratch_folder() if self.task.uses_files else nullcontext()
        with redirect_stdout(printed := Printed()), folder, KEYBOARD.typing(case.typed) as asked:
            if trial.finished:
                stage(lambda: self._note_result(trial, call(*arguments), arguments))
                trial.steps, trial.asked = watch.steps, [each[:500] for each in asked]
        self.overwrote += libraries.put_back_quickly()
        lines = without_addresses(printed.getvalue()).rstrip().split("\n")
        trial.printed = "\n".join(line.rstrip() for line in lines)[: self.task.room]
        if not case.script:
            stage(look_again, bool(self._observe))
        return trial

    def glance(self, function: Function, case: Case, watch: Watch) -> Ending:
        """Only the call, for a case that is plain arguments. It is far quicker than `attempt`."""
        arguments = self.arguments(case, {})
        seed(0)
        return guarded(watch, function, *arguments)

    def _snapshot(self, value: Any) -> Value:
        return snapshot(value, self._observe, self.task.room)

    def _note_result(self, trial: Trial, result: Any, arguments: list[Any]) -> None:
        trial.returned, trial.result_type = result, type(result).__name__
        is_object = self._observe and isinstance(result, Iterator) and self._observe(result)
        trial.is_lazy = isinstance(result, Iterator) and not is_object
        if trial.is_lazy and len(result := list(islice(result, MOST_ITEMS))) == MOST_ITEMS:
            halt(Halted.NEVER_ENDS)
        trial.result = self._snapshot(result)
        if isinstance(result, list):
            trial.is_argument = any(result is each for each in arguments)
            inner = [id(item) for item in islice(result, MOST_ITEMS) if isinstance(item, list)]
            trial.repeats_a_list = len(set(inner)) < len(inner)

    def _note_class_slip(self, kind: Any, case: Case, trial: Trial, error: BaseException) -> None:
        if trial.error and self.task.is_class:
            given, task = None if case.script else len(trial.before), self.task
            place = trial.places[-1] if trial.places else None
            trial.error.class_slip = class_slip(
                kind, error, place, given, task.parent, task.members
            )

    def _callable(
        self, function: Function, case: Case, trial: Trial, named: bool, classes: Classes
    ) -> Function:
        """What to call with the case's arguments."""
        if not case.script:
            return functools.partial(use, function, case.steps) if self.task.is_class else function
        if self.task.keeps_arguments:
            function = spied_on(function, trial, self.task.room)
        names = {**self.scope(named), **classes, self.task.name: function}
        return functools.partial(run_cell, case.script, names)


def spied_on(function: Function, trial: Trial, room: int) -> Function:
    """A script makes its own arguments. This notes them, keeping any that a call changed."""

    @functools.wraps(function)
    def spy(*arguments: Any, **options: Any) -> Any:
        before = [snapshot(each, room=room) for each in arguments]
        result = function(*arguments, **options)
        if trial.before == trial.after:
            trial.before, trial.after = before, [snapshot(each, room=room) for each in arguments]
        return result

    return spy
