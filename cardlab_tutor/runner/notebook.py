"""The one rule by which a learner's cells are marked, in the page and by a teacher.

The cells run from the top, in a new module called `__main__`. A statement that fails, loops or
quits is passed over. An answer is the last function or class of the learner's own to have the
exercise's name. It passes if it passes straight after the cell that made it, or at the end.
A choice is the last value given to its name.
"""

import builtins
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from cardlab._guard.stand_ins import replace, standing_in
from cardlab._guard.watch import MOST_STEPS, Watch
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.judge.verdict import Verdict, is_own, judge
from cardlab_tutor.runner.cases import cases
from cardlab_tutor.runner.modules import importable
from cardlab_tutor.runner.state import put_back
from cardlab_tutor.runner.trials import model
from cardlab_tutor.source.cells import Cell
from cardlab_tutor.source.statements import Statement, statements

Steps = Callable[[str], str]
"""Is told the name of each step before it is taken. It answers with how that step ended an earlier
process, such as "never-ends", and then the step is left out; or else with nothing."""


class OutOfMemory(BaseException):
    """The learner's variables may now hold all the memory, so nothing later could be trusted."""


@dataclass(eq=False)
class Trouble:
    """A statement that was passed over."""

    statement: Statement
    halted: str = ""
    error: BaseException | None = None


@dataclass(eq=False)
class Answer:
    function: Any
    statement: Statement
    replaces: bool
    verdicts: list[Verdict] = field(default_factory=list)
    """Straight after its cell; and then, unless it passed, at the end."""

    @property
    def passed(self) -> bool:
        return any(verdict.passed for verdict in self.verdicts)


class Run:
    """One run of some cells from the top, and all that it found."""

    def __init__(self, exercises: Sequence[Exercise], steps: Steps) -> None:
        self._exercises, self._steps = [each for each in exercises if each.is_code], steps
        self._choices = [each.name for each in exercises if each.kind == "choice"]
        self._sheets = list(dict.fromkeys(exercise.sheet for exercise in exercises))
        self._main = ModuleType("__main__")
        self.names = vars(self._main)
        self.statements: list[Statement] = []
        self.troubles: list[Trouble] = []
        self.answers: dict[str, Answer] = {}

    def through(self, cells: Sequence[Cell], modules: Mapping[str, str]) -> None:
        with ExitStack() as undo:
            undo.enter_context(warnings.catch_warnings(action="ignore"))
            replace(undo, sys.modules, "__main__", self._main)
            undo.enter_context(standing_in(self.names))
            self._prepare()
            undo.enter_context(importable(modules))
            code = [cell for cell in cells if cell.kind == "code"]
            for number, cell in enumerate(code, start=1):
                if cell.is_python:
                    self._run_cell(cell, f"cell {number}", modules)
            for exercise in self._exercises:
                if (answer := self.answers.get(exercise.name)) and not answer.passed:
                    self._judge(exercise, answer, "the end")

    def later_attempt(self, name: str) -> Trouble | None:
        """The last try at giving `name` a value, if it failed and came after any that worked."""
        tries = [each for each in self.troubles if name in each.statement.names.binds]
        if not tries or name not in self.answers:
            return tries[-1] if tries else None
        failed, worked = map(
            self.statements.index, (tries[-1].statement, self.answers[name].statement)
        )
        return tries[-1] if failed > worked else None

    def _prepare(self) -> None:
        self.names["__builtins__"] = builtins
        for sheet in self._sheets:
            with suppress(Exception):
                exec(sheet.setup, self.names)  # in case its cell was deleted
        for name in self._choices:
            self.names.pop(name, None)
        for exercise in self._exercises:
            self.names.pop(exercise.name, None)
            for case in cases(exercise):
                model(case)  # now, before the learner's code can disturb anything

    def _run_cell(self, cell: Cell, place: str, modules: Mapping[str, str]) -> None:
        if ended := self._steps(f"reading {place}"):
            found = [Statement(1, cell.source, error=SyntaxError(f"it cannot be read ({ended})"))]
        else:
            found = statements(cell.source, f"<{place}>")
        for number, statement in enumerate(found):
            self.statements.append(statement)
            if trouble := self._run(statement, f"{place}, statement {number}", modules):
                self.troubles.append(trouble)
            self._notice_answers(statement)
            self._notice_choices(statement, has_run=trouble is None)
        for exercise in self._exercises:
            if (answer := self.answers.get(exercise.name)) and not answer.verdicts:
                self._judge(exercise, answer, place)

    def _run(self, statement: Statement, step: str, modules: Mapping[str, str]) -> Trouble | None:
        if statement.code is None:
            return Trouble(statement, error=statement.error)
        if ended := self._steps(step):
            return Trouble(statement, ended)
        watch = Watch(most_steps=4 * MOST_STEPS)
        try:
            if statement.imports and not modules:  # watching a library load would only slow it
                exec(statement.code, self.names)
            else:
                watch.call(exec, statement.code, self.names)
        except MemoryError:
            raise OutOfMemory from None
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and type(error) is not KeyboardInterrupt:
                raise  # the page's Stop button
            halted = watch.halted or ("exits" if isinstance(error, SystemExit) else "")
            return Trouble(statement, halted, None if halted else error.with_traceback(None))
        return None

    def _notice_answers(self, statement: Statement) -> None:
        for exercise in self._exercises:
            value, known = self.names.get(exercise.name), self.answers.get(exercise.name)
            if not (known and known.function is value) and is_own(value):
                self.answers[exercise.name] = Answer(value, statement, replaces=bool(known))

    def _notice_choices(self, statement: Statement, has_run: bool) -> None:
        for name in self.names.keys() & self._choices:
            value, known = self.names[name], self.answers.get(name)
            if (
                not known
                or known.function is not value
                or (has_run and name in statement.names.binds)
            ):
                self.answers[name] = Answer(value, statement, replaces=bool(known))

    def _judge(self, exercise: Exercise, answer: Answer, place: str) -> None:
        if ended := self._steps(f"{exercise.name} after {place}"):
            answer.verdicts.append(Verdict(exercise, answer.function, ended))
            return
        with put_back(self.names):
            self.names[exercise.name] = answer.function  # which may call itself
            try:
                verdict = judge(exercise, answer.function)
            except KeyboardInterrupt as error:
                if type(error) is not KeyboardInterrupt:
                    raise
                verdict = Verdict(exercise, answer.function, "crashes-python")
        answer.verdicts.append(verdict)
