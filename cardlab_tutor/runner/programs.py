"""Runs a whole script once, as `python NAME.py` would."""

import builtins
import io
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from itertools import accumulate
from typing import Any

from cardlab._guard.stand_ins import Printed, replace
from cardlab_tutor.runner.casekit import fresh
from cardlab_tutor.runner.observations import Turn
from cardlab_tutor.runner.running import run_cell
from cardlab_tutor.runner.state import put_back
from cardlab_tutor.runner.tasks import Case, Task
from cardlab_tutor.runner.values import without_addresses
from cardlab_tutor.source.global_names import Names, names_in
from cardlab_tutor.source.programs import GIVEN, Program

_CUT_SHORT = "… (and much more)"


class ProgramRun:
    """`setup` has the names that the worksheet's first cell makes, and `scope` a case's."""

    def __init__(
        self, program: Program, task: Task, case: Case, setup: Mapping[str, Any], scope: Any
    ) -> None:
        self._task, self._case = task, case
        given = values_in(case.given, scope)
        self._code, unassigned = program.code(given)
        self._shared = {**setup, **program.borrowed()}
        self.names = self._shared | {name: given[name] for name in unassigned}
        self.names |= {"__name__": "__main__", "__builtins__": builtins, GIVEN: given}
        self.names["__file__"] = f"{task.name}.py"

    def __call__(self) -> Any:
        """Gives the variables that the task asks for."""
        with ExitStack() as undo:
            replace(undo, vars(sys), "argv", [self.names["__file__"], *(self._case.argv or [])])
            undo.enter_context(put_back(self._shared))
            undo.callback(self._flush_files)
            try:
                run_cell(self._code, self.names)
            except SystemExit as ending:
                if ending.code not in (None, 0) and "SystemExit" in self._task.raises:
                    raise
                if isinstance(ending.code, str):
                    print(ending.code)
            found = {name: self.names[name] for name in self._task.variables if name in self.names}
            # Copied now, since a list from another cell is about to be put back.
            return fresh(found, named=False) if self._task.variables else None

    def _flush_files(self) -> None:
        """As Python does for a script that ends without closing them."""
        for value in list(self.names.values()):
            if type(value) is io.TextIOWrapper and not value.closed:
                value.flush()


def values_in(given: str, scope: Mapping[str, Any]) -> dict[str, Any]:
    """What some code assigns, made afresh."""
    if not given:
        return {}
    run_cell(given, names := dict(scope))
    assigned = names_in(given) or Names()
    return {name: names[name] for name in sorted(assigned.binds - assigned.imported)}


class Conversation:
    """Listens to the keyboard, and puts what it hears among what was printed."""

    def __init__(self, printed: Printed, room: int) -> None:
        self._printed, self._room = printed, room
        self._asks: list[tuple[int, str, str | None]] = []

    def __call__(self, prompt: str, typed: str | None) -> None:
        if len(self._asks) < self._room:
            self._asks.append((self._printed.tell(), prompt, typed))

    def turns(self) -> list[Turn]:
        printed, turns, start = self._printed.getvalue(), list[Turn](), 0
        for end, prompt, typed in self._asks:
            *lines, unfinished = without_addresses(printed[start:end]).split("\n")
            if unfinished and prompt.strip():
                lines, unfinished = [*lines, unfinished], ""
            *above, last = (unfinished + prompt).split("\n")
            turns += [*map(Turn, lines), *(Turn(e, True) for e in above), Turn(last, True, typed)]
            start = end
        turns += map(Turn, without_addresses(printed[start:]).split("\n"))
        while turns and not (turns[-1].asks or turns[-1].text.strip()):
            turns.pop()
        for place, size in enumerate(accumulate(len(turn.text) + 1 for turn in turns)):
            if size > self._room:
                return [*turns[:place], Turn(turns[place].text[:200]), Turn(_CUT_SHORT)]
        return turns
