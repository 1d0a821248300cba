"""The one rule by which a learner's cells are run for a mark, in the page and by a teacher.

The cells run from the top, in a new module called `__main__`. A statement that fails, loops or
quits is passed over. An answer is the last function or class of the learner's own to have the
exercise's name. It is tried straight after the cell that made it, and again at the end.
A choice is the last value given to its name. A program's cell only lends the others what it
imports, defines and assigns, and the program is tried at the end.
"""

import builtins
import sys
import warnings
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from cardlab._guard.host import Host, current_host, hosted_by
from cardlab._guard.stand_ins import replace
from cardlab._guard.watch import MOST_STEPS, Halted, Watch
from cardlab_tutor.errors import explain
from cardlab_tutor.runner import libraries
from cardlab_tutor.runner.failures import needs
from cardlab_tutor.runner.files import scratch_folder
from cardlab_tutor.runner.modules import importable
from cardlab_tutor.runner.observations import Attempt, Observation, Problem, Trouble
from cardlab_tutor.runner.observe import is_own, observe
from cardlab_tutor.runner.running import Ending, guarded, isolated, run_cell
from cardlab_tutor.runner.state import put_back, stands_alone
from cardlab_tutor.runner.tasks import Task
from cardlab_tutor.source.cells import UNREADABLE, Cell
from cardlab_tutor.source.programs import Program
from cardlab_tutor.source.quoting import Quoter, capped
from cardlab_tutor.source.reach import Reach
from cardlab_tutor.source.statements import Statement, remember, statements

_MOST_TROUBLES = 50


@dataclass
class Orders:
    """All that a student's Python is given."""

    cells: list[Cell]
    tasks: list[Task]
    modules: dict[str, str] = field(default_factory=dict)
    """The student's other files, which their cells may import."""
    supplied: list[int] = field(default_factory=list)
    """A checksum of each statement that the worksheet came with."""
    left_out: dict[str, Halted] = field(default_factory=dict)
    """The steps that ended an earlier Python, and how."""
    programs: dict[str, str] = field(default_factory=dict)
    """The text of each program that was found, by its task's name."""


class MarkingHost(Host):
    is_marking = True


@dataclass(eq=False)
class _Answer:
    value: Any
    statement: Statement
    replaces: bool
    observations: list[Observation] = field(default_factory=list)
    stood_alone: bool = False


class _Unwatched(Watch):
    def call(self, work: Callable[..., Any], *arguments: Any) -> Any:
        return work(*arguments)


def run_notebook(
    orders: Orders, host: Host, passes: Callable[[Task, Observation], bool] = lambda *_: False
) -> list[Attempt]:
    """One for each task. Where the key is to hand, `passes` can spare an answer its second try."""
    run = _NotebookRun(orders)
    with hosted_by(host), ExitStack() as undo:
        undo.enter_context(warnings.catch_warnings(action="ignore"))
        replace(undo, sys.modules, "__main__", run.main)
        undo.enter_context(isolated(run.names))
        if files := {name: text for task in orders.tasks for name, text in task.files.items()}:
            undo.enter_context(scratch_folder(files))
        run.set_up()
        undo.enter_context(importable(orders.modules))
        code = [cell for cell in orders.cells if cell.kind == "code"]
        for number, cell in enumerate(code, start=1):
            if cell.is_python:
                run.cell(cell, f"cell {number}")
        for task in orders.tasks:
            if task.name in orders.programs:
                run.try_program(task, orders.programs[task.name])
            answer = run.answers.get(task.name)
            is_settled = answer and answer.stood_alone and stands_alone(task, answer.value)
            if answer and not is_settled and not passes(task, answer.observations[0]):
                run.try_answer(task, answer, "the end")
        host.step("reporting")
        quoter = Quoter(run.statements, orders.supplied)
        return [run.attempt_at(task, quoter) for task in orders.tasks]


class _NotebookRun:
    def __init__(self, orders: Orders) -> None:
        self._orders, self.main = orders, ModuleType("__main__")
        self.names = vars(self.main)
        self.statements: list[Statement] = []
        self.answers: dict[str, _Answer] = {}
        self._troubles: dict[Statement, Ending] = {}
        self._overwrote: list[str] = []
        self._programs: dict[str, Observation] = {}
        self._named = [task for task in orders.tasks if task.kind not in ("written", "program")]

    def set_up(self) -> None:
        self.names["__builtins__"] = builtins
        for setup in dict.fromkeys(task.setup for task in self._orders.tasks):
            with suppress(Exception):
                run_cell(setup, self.names)  # in case its cell was deleted
        for task in self._named:
            self.names.pop(task.name, None)

    def _step(self, name: str) -> Halted | None:
        """How this step ended an earlier Python, if it did."""
        current_host().step(name)
        return self._orders.left_out.get(name)

    def cell(self, cell: Cell, place: str) -> None:
        if ended := self._step(f"reading {place}"):
            found = [Statement(1, cell.source, error=SyntaxError(f"it cannot be read ({ended})"))]
        else:
            found = statements(cell.source, f"<{place}>")
        if cell.source in self._orders.programs.values():
            found = [each for each in found if each.names.settles - vars(builtins).keys()]
        for number, statement in enumerate(found):
            self.statements.append(statement)
            ending = self._run(statement, f"{place}, statement {number}")
            if ending.error is not None or ending.halted:
                self._troubles[statement] = ending
            self._notice_answers(statement)
        for task in self._orders.tasks:
            if (answer := self.answers.get(task.name)) and not answer.observations:
                stood_alone = stands_alone(task, answer.value)
                self.try_answer(task, answer, place)
                # One that ended Python may have had too little memory, which a later cell can free.
                answer.stood_alone = stood_alone and not answer.observations[0].problem

    def _run(self, statement: Statement, step: str) -> Ending:
        if statement.code is None:
            return Ending(error=statement.error)
        if ended := self._step(step):
            return Ending(halted=ended)
        # Watching a library load would only slow it.
        kind = _Unwatched if statement.imports and not self._orders.modules else Watch
        try:
            ending = guarded(kind(most_steps=4 * MOST_STEPS), run_cell, statement.code, self.names)
        except KeyboardInterrupt as error:
            ending = Ending(error=_unless_stop(error))
        self._overwrote += libraries.put_back_quickly()
        if (
            ending.halted is Halted.MEMORY
        ):  # their variables may hold it all, so trust nothing later
            current_host().end(ending.halted)
        return Ending(None, ending.error and ending.error.with_traceback(None), ending.halted)

    def _notice_answers(self, statement: Statement) -> None:
        for task in self._named:
            if task.name not in self.names:
                continue
            value, known = self.names[task.name], self.answers.get(task.name)
            is_new = not known or known.value is not value
            if task.kind == "choice":
                counts = is_new or (
                    task.name in statement.names.binds and statement not in self._troubles
                )
            else:
                counts = is_new and is_own(value)
            if counts:
                self.answers[task.name] = _Answer(value, statement, replaces=bool(known))

    def _observe(self, task: Task, answer: Any, step: str) -> Observation:
        seen = Observation(Problem.ENDED_PYTHON, Halted.CRASHES)
        if ended := self._step(step):
            seen.detail = ended
            return seen
        with put_back(self.names):
            if task in self._named:
                self.names[task.name] = answer  # which may call itself
            try:
                return observe(task, answer)
            except KeyboardInterrupt as error:
                _unless_stop(error)
        return seen

    def try_program(self, task: Task, text: str) -> None:
        program = Program(task.name, text, f"<program {task.name}>", self.names)
        self._programs[task.name] = self._observe(task, program, f"the program {task.name}")

    def try_answer(self, task: Task, answer: _Answer, place: str) -> None:
        seen = self._observe(task, answer.value, f"{task.name} after {place}")
        if task.kind == "choice":  # a list of letters may be added to
            answer.observations = [seen]
        elif seen not in answer.observations:
            answer.observations.append(seen)

    def attempt_at(self, task: Task, quoter: Quoter) -> Attempt:
        name, answer = task.name, self.answers.get(task.name)
        if task.kind == "program":
            return Attempt([self._programs[name]] if name in self._programs else [])
        tries = [each for each in self._troubles if name in each.names.binds]
        main = [answer.statement] if answer else []
        if tries and all(self.statements.index(tries[-1]) > self.statements.index(s) for s in main):
            main.append(tries[-1])
        involved = Reach(self.statements).behind(name) if self._troubles else set()
        troubles = [each for each in self._troubles if each in involved]
        made = Attempt(
            answer.observations if answer else [],
            [self._trouble(s, name) for s in troubles[:-1][:_MOST_TROUBLES] + troubles[-1:]],
            is_redefined=bool(answer and answer.replaces),
            quoted=capped(quoter.behind(name, main)),
            last_try=capped(main[-1].written) if main and task.kind == "choice" else "",
            last_try_failed=bool(main) and main[-1] in tries,
            overwrote=list(dict.fromkeys(self._overwrote)),
        )
        if not answer and name in self.names and task.kind != "written":
            made.observations = [observe(task, self.names[name])]
        elif not answer:
            own = {each for each, value in self.names.items() if callable(value)}
            made.others = sorted(own - set(vars(builtins)))[:1000]
        return made

    def _trouble(self, statement: Statement, name: str) -> Trouble:
        ending, made = self._troubles[statement], Trouble(statement.where)
        made.halted, made.makes_the_answer = ending.halted, name in statement.names.binds
        if (error := ending.error) is not None and not ending.halted:
            made.error = f"{type(error).__name__}: {getattr(error, 'msg', error)}"[:300]
            made.needs = needs(error)
        if statement.code is None and made.makes_the_answer:
            made.unreadable = _why_unreadable(statement)
        return made


def _unless_stop(error: KeyboardInterrupt) -> KeyboardInterrupt:
    """A plain one is the student's own. The page's Stop button raises a subclass."""
    if type(error) is not KeyboardInterrupt:
        raise error
    return error


def _why_unreadable(statement: Statement) -> str:
    """Read it again at its place in the cell, so that line numbers are the cell's."""
    remember("<unreadable>", text := "\n" * (statement.line - 1) + statement.text)
    try:
        compile(text, "<unreadable>", "exec", dont_inherit=True)
    except UNREADABLE as error:
        return str(explain(error)) if isinstance(error, SyntaxError) else ""
    return ""
