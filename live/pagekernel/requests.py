"""Answers the page: plan a run, run a cell, pass a message to a widget, or mark the page."""

import builtins
import functools
import io
import itertools
import json
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from types import ModuleType
from typing import Any

from cardlab._guard.host import Host, hosted_by
from cardlab._guard.stand_ins import replace
from cardlab_tutor.runner import libraries
from cardlab_tutor.runner.running import run_cell
from cardlab_tutor.source.cells import as_python
from cardlab_tutor.source.indented_check import indented_check

from . import comms, host, shell, tracebacks
from .guard import SECONDS_ALLOWED, Guard, Stopped, is_watched
from .history import History
from .needs import Cell
from .outputs import Outputs, Stream, formats

_END_OF_INPUT = "\x04"


class Kernel(Host):
    """Each type of request is answered by the method of its name. It is also the cells' host."""

    def __init__(self) -> None:
        self._outputs = Outputs(self._flooded)
        self._guard = Guard(self._outputs.flush)
        self._runs = itertools.count(1)
        self._cell_id = ""
        self._cells: dict[str, Any] = {}
        self._order: list[str] = []
        sys.modules["__main__"] = main = ModuleType("__main__")
        self._names = vars(main)
        self._history = History(self._names)

        shell.install(self._outputs, self._report)
        comms.install(self._outputs)

    def _down_to(self, request: Any) -> list[Cell]:
        """The code cells from the top. The page sends only what has changed since it last asked."""
        self._cells |= {each["id"]: each for each in request["changed"]}
        self._order = request["order"] or self._order
        last = request["cellId"]  # which may just have been deleted
        above = self._order[: self._order.index(last)] if last in self._order else []
        cells = (self._cells[id] for id in [*above, last])
        return [Cell(**each["code"]) for each in cells if each["code"]]

    def plan(self, request: Any) -> list[str]:
        return self._history.to_run_first(self._down_to(request))

    def run(self, request: Any) -> str:
        cells = self._down_to(request)
        with self._history.running(cells) as run:
            work = functools.partial(self._execute, cells[-1], request["tool"])
            outcome = self._guarded(cells[-1].id, work, request["patient"])
            run.finished = outcome == "ok"
        return outcome

    def comm(self, request: Any) -> str:
        self._history.widget_was_used()
        message = request["comm"], request["data"], request["buffers"]
        return self._guarded(request["cellId"], lambda: comms.deliver(*message), patient=False)

    def mark(self, request: Any) -> Any:
        from . import marking  # which a chapter never needs

        with self._outputs.muted():
            return marking.answer(request)

    def drill(self, request: Any) -> Any:
        from . import drills

        with self._outputs.muted():
            return getattr(drills, request["type"])(request)

    reply = drill_test = drill

    def cells(self) -> Any:
        from . import marking

        return marking.as_cells([self._cells[id] for id in self._order])

    def mark_cells(self, exercises: Sequence[Any]) -> Any:
        from . import marking

        with self._outputs.muted():
            return marking.reports_on([self._cells[id] for id in self._order], exercises)

    def preview(self, report: Any) -> None:
        self._outputs.meanwhile(report)

    def checking(self) -> AbstractContextManager[object]:
        return self._guard.checking()

    def _guarded(self, cell_id: str, work: Callable[[], None], patient: bool) -> str:
        """Do the work, and say how it went: "ok", "error", or why it was stopped."""
        self._cell_id = cell_id
        self._outputs.begin()
        sys.stdout, sys.stderr = (Stream(name, self._outputs) for name in ("stdout", "stderr"))
        outcome = "ok"
        with hosted_by(self), ExitStack() as undo:
            replace(undo, vars(builtins), "input", self._input)
            replace(undo, vars(sys), "stdin", _Stdin())
            replace(undo, vars(builtins), "display", _display)
            replace(undo, vars(time), "sleep", self._guard.sleep)
            try:
                self._guard.watch(work, patient)
            except BaseException as error:
                outcome = "error"
                self._report(error)
        if "cardlab.practice" in sys.modules:  # a chapter's first result need not wait for this
            libraries.put_back_and_tell()
        self._outputs.flush()
        self._outputs.capturing.clear()
        if self._guard.stopped_for == "time":
            host.post("overran", seconds=SECONDS_ALLOWED)
        return self._guard.stopped_for or outcome

    def _execute(self, cell: Cell, tool: Any) -> None:
        source = as_python(cell.source)
        name = tracebacks.register(cell.id, next(self._runs), source)
        for typed, run in zip(cell.source.split("\n"), source.split("\n"), strict=True):
            if run.strip() == "pass" and not typed.rstrip().endswith("pass"):
                print(f"Passed over, as only Jupyter knows it: {typed.strip()}", file=sys.stderr)
        if advice := indented_check(source):
            print(advice, file=sys.stderr)
        if tool and tool["name"] == "step_through_code":
            from cardlab.practice import step_through_code

            _display(steps := step_through_code(source, self._names, name))
            if steps.error:
                raise steps.error
            return
        value = run_cell(source, self._names, name)
        if value is not None and not source.rstrip().endswith(";") and (data := formats(value)):
            self._outputs.display(data)
        if tool:
            from cardlab_tutor import checker

            given: Any = ((), {}) if tool["name"] == "step_through" else ()
            _display(getattr(checker, tool["name"])(self._names, tool["exercise"], *given))

    def _report(self, error: BaseException) -> None:
        if not isinstance(error, Stopped):
            report = tracebacks.describe(error, self._cell_id)
            self._outputs.error(report, *tracebacks.advise(error, self._cell_id))

    def _flooded(self) -> None:
        if is_watched(sys._getframe()) and not self._guard.patient:
            self._guard.stop("flood")

    def _input(self, prompt: object = "") -> str:
        answer = self._guard.ask(str(prompt))
        print(f"{prompt}{answer.removesuffix(_END_OF_INPUT)}")
        if answer == _END_OF_INPUT:
            raise EOFError("EOF when reading a line")
        return answer


class _Stdin(io.TextIOBase):
    def readline(self, *_: Any) -> str:  # type: ignore[override]
        try:
            return f"{input()}\n"
        except EOFError:
            return ""

    def read(self, *_: Any) -> str:
        return "".join(self)


def _display(*values: Any, **options: Any) -> Any:
    from IPython.core.display_functions import display

    return display(*values, **options)


_kernel = Kernel()


def handle(text: str, buffers: Any) -> str:
    host.limit_stack()
    request = json.loads(text) | {"buffers": [memoryview(part.to_bytes()) for part in buffers]}
    answer = getattr(_kernel, request["type"])
    try:
        return json.dumps(answer(request))
    except BaseException as error:  # the kernel's own, which Pyodide would pass on without words
        host.post("crashed", reason=f"{type(error).__name__}: {error}"[:300])
        return "null"
