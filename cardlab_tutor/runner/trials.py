"""Calls a function on one of a task's cases, and records what it did."""

import copy
import functools
import math
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from itertools import islice
from types import CodeType, ModuleType
from typing import Any, Self

from cardlab._guard.keyboard import KEYBOARD, Listener
from cardlab._guard.stand_ins import Printed, seed
from cardlab._guard.watch import Halted, Watch, halt
from cardlab_tutor.errors.class_slips import class_slip
from cardlab_tutor.runner import casekit, libraries
from cardlab_tutor.runner.draws import drawing
from cardlab_tutor.runner.failures import record_failure
from cardlab_tutor.runner.files import scratch_folder, written_since
from cardlab_tutor.runner.objects import observed, use
from cardlab_tutor.runner.observations import Trial
from cardlab_tutor.runner.printing import lines_compared
from cardlab_tutor.runner.programs import Conversation, ProgramRun
from cardlab_tutor.runner.running import FILE, MODULE, Ending, guarded, isolated, run_cell
from cardlab_tutor.runner.tallies import FEWEST, Tallier
from cardlab_tutor.runner.tasks import Case, Task
from cardlab_tutor.runner.values import (
    MOST_ITEMS,
    Observer,
    Value,
    plain_copy,
    snapshot,
    without_addresses,
)
from cardlab_tutor.source.classes import names_around
from cardlab_tutor.source.programs import Program

Function = Callable[..., Any]
Classes = Mapping[str, Any]
"""A student's own classes, by name, to be used in place of the exercise file's."""
_FIXED = (int, float, str)
_MOST_FOR_TRIES = 400_000


def names_from(*codes: str, files: Mapping[str, str] = {}) -> dict[str, Any]:
    """A new namespace, with what some code from an exercise file makes."""
    sys.modules.setdefault(MODULE, ModuleType(MODULE))  # a dataclass looks for its module
    names: dict[str, Any] = {"__name__": MODULE}
    with isolated(names), scratch_folder(files) if files else nullcontext():
        for code in codes:
            run_cell(code, names)
    return names


@functools.lru_cache(maxsize=2000)
def as_a_list(arguments: str) -> CodeType:
    """Compiling it as a cell would take longer than the call that it is for."""
    return compile(f"[{arguments}\n]", FILE, "eval", dont_inherit=True)


class Runner:
    """Tries answers on a task's cases. Use it inside `isolated`."""

    def __init__(self, task: Task, names: dict[str, Any] | None = None) -> None:
        """Each has its own `names` for the cases, so that a function can spoil no other's."""
        self.task, self.names = (
            task,
            names or names_from(task.setup, task.support, files=task.files),
        )
        self.overwrote: list[str] = []
        self.most_tries = math.inf
        """For a case whose result comes by chance."""

    @classmethod
    def for_answer(cls, task: Task, answer: Any) -> Self:
        runner, around = cls(task), names_around(answer)
        runner.names |= {name: around[name] for name in task.borrows if name in around}
        return runner

    @functools.cached_property
    def _setup(self) -> dict[str, Any]:
        return names_from(self.task.setup, files=self.task.files)

    @property
    def _observe(self) -> Observer | None:
        return functools.partial(observed, self.task.classes) if self.task.classes else None

    def scope(self, named: bool = False) -> dict[str, Any]:
        """What a case can use. If `named`, its cards have a `rank` and a `suit`."""
        return casekit.names(named) | self.names

    def define(self, code: str, name: str = "") -> Any:
        """The function, class or program that some code from the exercise file makes."""
        if self.task.kind == "program":
            return Program(self.task.name, code, FILE, self.names)
        with scratch_folder(self.task.files) if self.task.files else nullcontext():
            run_cell(code, names := self.scope() if name else dict(self.names))
        return names[name or self.task.name]

    def arguments(self, case: Case, classes: Classes, named: bool = True) -> list[Any]:
        text = self.task.more_cases
        if case.place is None:
            made = run_cell(as_a_list(case.arguments), {**self.scope(), **classes})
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
        function: Any,
        case: Case,
        watch: Watch | None = None,
        *,
        named: bool = True,
        theirs: Classes | None = None,
        explained: bool = False,
        chance: int = 0,
    ) -> Trial:
        """If `named`, the cards that it is given have a `rank` and a `suit`."""
        task, trial, classes = self.task, Trial(), self.classes_for(function, theirs)
        watch, arguments = watch or Watch(), list[Any]()
        call = self.callable(function, case, trial, named, classes)

        def prepare() -> None:
            arguments.extend(self.arguments(case, classes, named))
            trial.before = [*map(self._snapshot, arguments)]

        def act() -> None:
            with self.draws(case, function, call, trial):
                self._note_result(trial, call(*arguments), arguments)

        def look_again() -> None:
            trial.after = [*map(self._snapshot, arguments)]

        def stage(work: Callable[[], None], may_be_theirs: bool = True) -> None:
            if not may_be_theirs:  # watching would only slow it
                return work()
            ending = guarded(watch, work)
            if ending.error is not None and trial.finished:
                self._note_failure(trial, function, case, watch, ending, explained)
            return None

        seed(0)
        stage(prepare, bool(classes or task.borrows))
        seed(chance)
        with self.folder(case), redirect_stdout(printed := Printed()):
            with self.keyboard(case, talk := Conversation(printed, task.room)) as asked:
                if trial.finished:
                    stage(act)
                    trial.steps, trial.asked = watch.steps, [each[:500] for each in asked]
            self._note_output(trial, case, printed.getvalue(), talk)
        self.overwrote += libraries.put_back_quickly()
        if not case.script:
            stage(look_again, bool(self._observe))
        if case.tries and trial.ends_as_declared(task.raises):
            self._tally(trial, function, case, watch, classes, explained)
        return trial

    def folder(self, case: Case) -> AbstractContextManager[None]:
        files = self.task.files_for(case)
        return scratch_folder(files) if files or self.task.uses_files else nullcontext()

    def keyboard(self, case: Case, listener: Listener) -> AbstractContextManager[list[str]]:
        if self.task.kind == "program":
            return KEYBOARD.typing(case.typed or [], listener)
        return KEYBOARD.typing(case.typed)

    def draws(
        self, case: Case, answer: Any, call: Function, trial: Trial
    ) -> AbstractContextManager[None]:
        if case.draws is None:
            return nullcontext()
        names = call.names if isinstance(call, ProgramRun) else names_around(answer)
        return drawing(case.draws, names, trial)

    def _note_output(self, trial: Trial, case: Case, printed: str, talk: Conversation) -> None:
        lines, room = without_addresses(printed).rstrip().split("\n"), self.task.room
        trial.printed = "\n".join(line.rstrip() for line in lines)[:room]
        if self.task.kind == "program":
            trial.talk = talk.turns()
        if (self.task.kind == "program" and self.task.uses_files) or self.task.files_for(case):
            trial.written = written_since(self.task.files_for(case), room)

    def _note_failure(
        self, trial: Trial, function: Any, case: Case, watch: Watch, ending: Ending, explained: bool
    ) -> None:
        if ending.halted is Halted.EXITS and "SystemExit" in self.task.raises:
            ending.halted = None
        assert ending.error is not None
        self.overwrote += libraries.put_back_quickly()
        record_failure(trial, function, watch, ending, explained)
        self._note_class_slip(function, case, trial, ending.error)

    def _tally(
        self, trial: Trial, function: Any, case: Case, watch: Watch, classes: Classes, explain: bool
    ) -> None:
        """Try a case many times over. A slow answer gets fewer tries."""
        task, tallier, steps = self.task, Tallier(), 0

        def once() -> dict[str, Any]:
            arguments = self.arguments(case, classes) if case.text or case.place is not None else []
            result = self.callable(function, case, Trial(), True, classes)(*arguments)
            result = list(islice(result, MOST_ITEMS)) if isinstance(result, Iterator) else result
            seen = {
                f"argument {n}": v for n, v in enumerate(arguments) if not isinstance(v, _FIXED)
            }
            seen["result"] = result
            return {what: plain_copy(v, task.room, self._observe) for what, v in seen.items()}

        most = min(case.tries, self.most_tries)
        with self.folder(case):
            while tallier.tries < most and (steps < _MOST_FOR_TRIES or tallier.tries < FEWEST):
                with redirect_stdout(printed := Printed()), self.keyboard(case, lambda *_: None):
                    ending = guarded(watch, once)
                kinds = {kind.__name__ for kind in type(ending.error).__mro__} & {*task.raises}
                if ending.error is not None and not kinds:
                    return self._note_failure(trial, function, case, watch, ending, explain)
                outcomes = ending.value or {"result": min(kinds)}
                if text := printed.getvalue()[: task.room].rstrip():
                    outcomes["printed"] = "\n".join(lines_compared(text, task.match))
                tallier.add(outcomes)
                steps += watch.steps
        trial.tally = tallier.tally()
        return None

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

    def callable(
        self, function: Any, case: Case, trial: Trial, named: bool, classes: Classes
    ) -> Function:
        """What to call with the case's arguments."""
        if isinstance(function, Program):
            return ProgramRun(function, self.task, case, self._setup, self.scope(named))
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
