"""Remembers what each cell found and left, so that any cell can start from what leads up to it."""

import builtins
import sys
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from cardlab_tutor.source.global_names import Names, names_in

from .fingerprints import fingerprint
from .needs import Cell, Needs


@dataclass
class CellRun:
    """The last run of a cell, with the state of each name that it found and that it left."""

    source: str
    found: dict[str, Hashable]
    left: dict[str, Hashable] = field(default_factory=dict)
    finished: bool = False
    chance: Any = None
    """The state in which it left `random`, if it used that."""


class History:
    """Each method takes the page's cells from the top, down to the one in question."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._runs: dict[str, CellRun] = {}
        self._bound_by: dict[str, Cell] = {}
        self._books: set[str] = set()  # any other name is the reader's own, and is never wound back
        self._era = 0  # what has no fingerprint is taken to change whenever this does
        self._own_chance: dict[str, Any] = {}

    def to_run_first(self, cells: Sequence[Cell]) -> list[str]:
        """The ids of the cells to run, in order, before the last one."""
        self._learn_names(cells)
        needs = Needs(cells)
        new = {each.id for each in needs.cells if not self._has_run(each)}
        again = set(new)
        while more := set(self._spoilt(needs, again)) - again:
            again |= more
        # Replaying a seed must not give the reader's own `random.choice` one answer for ever.
        self._own_chance = {needs.cell.id: _chance()} if needs.cell.edited and not new else {}
        return [each.id for each in needs.cells if each.id in again]

    @contextmanager
    def running(self, cells: Sequence[Cell]) -> Iterator[CellRun]:
        """Set the scene for the last cell, and record what it does."""
        self._learn_names(cells)
        needs = Needs(cells)
        cell = needs.cell
        run = CellRun(cell.source, self._states(needs.reads[cell.id]))
        self._set_chance(needs)
        chance = _chance()
        # A reader's `list = []` further down must not break the book's `list(game)`.
        shadows = set() if cell.edited else self._names.keys() & vars(builtins).keys() - needs.bound
        hidden = {name: self._names.pop(name) for name in shadows if not name.startswith("_")}
        try:
            yield run
        finally:
            self._names.update(hidden | self._names)
            self._bound_by |= dict.fromkeys(cell.names.binds, cell)
            touched = needs.reads[cell.id] | cell.names.binds
            if cell.edited or self._era in [*run.found.values(), *self._states(touched).values()]:
                self._era += 1
            run.left = self._states(touched)
            run.chance = None if _chance() == chance else _chance()
            self._runs[cell.id] = run

    def widget_was_used(self) -> None:
        self._era += 1

    def _learn_names(self, cells: Sequence[Cell]) -> None:
        for cell in cells:
            self._books |= (names_in(cell.original) or Names()).binds

    def _has_run(self, cell: Cell) -> bool:
        return cell.id in self._runs and self._runs[cell.id].source == cell.source

    def _spoilt(self, needs: Needs, again: set[str]) -> Iterator[str]:
        """Cells that must run too, given that those in `again` will."""
        for place, cell in enumerate([*needs.cells, needs.cell]):
            will_run = cell is needs.cell or cell.id in again
            for name in needs.reads[cell.id]:
                touching = [each for each in needs.cells[:place] if name in needs.touches(each)]
                makers = [each for each in touching if name in each.names.binds]
                if not makers:
                    continue
                last = touching[-1]
                replayed = any(each.id in again for each in touching)
                if will_run:
                    if replayed or not self._is_intact(name, makers[-1], last, cell):
                        yield (last if name in self._books or replayed else makers[-1]).id
                elif name not in makers[-1].names.imported and (
                    replayed or self._is_outdated(name, last, cell)
                ):
                    yield cell.id

    def _is_intact(self, name: str, maker: Cell, last: Cell, reader: Cell) -> bool:
        """Whether `name` is as the `last` cell to touch it left it."""
        if name not in self._names:
            return False
        if name not in self._books:
            return name in self._bound_by and self._bound_by[name].id in (maker.id, reader.id)
        leavers = [last]
        if "run-again" in reader.tags and self._has_run(reader):
            leavers.append(reader)
        now = self._state(name)
        return any(
            self._runs[each.id].left.get(name) == now
            and (self._runs[each.id].finished or "raises-exception" in each.tags)
            for each in leavers
        )

    def _is_outdated(self, name: str, last: Cell, reader: Cell) -> bool:
        """Whether `reader` ran on something other than what `last` now gives it."""
        found, left = self._runs[reader.id].found, self._runs[last.id].left
        counts_on = name not in self._books and name in reader.names.binds  # as `total += 1` does
        return not counts_on and found.get(name) != left.get(name)

    def _states(self, names: set[str]) -> dict[str, Hashable]:
        return {name: self._state(name) for name in names if name in self._names}

    def _state(self, name: str) -> Hashable:
        if name in self._books:
            return fingerprint(self._names[name]) or self._era
        return self._bound_by[name].source if name in self._bound_by else None

    def _set_chance(self, needs: Needs) -> None:
        """A game that was seeded above goes on with that seed, whatever has been drawn since."""
        cell = needs.cell
        if cell.edited or "run-again" in cell.tags:
            state = self._own_chance.pop(cell.id, None)
        else:
            runs = [self._runs[each.id] for each in needs.cells if each.id in self._runs]
            state = next((run.chance for run in reversed(runs) if run.chance), None)
        if state:
            sys.modules["random"].setstate(state)


def _chance() -> Any:
    return sys.modules["random"].getstate() if "random" in sys.modules else None
