"""The calls that are under way, and which of their variables are worth showing."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from cardlab_tutor.tracer.camera import CODE, cards_in
from cardlab_tutor.tracer.iterators import Bookmark
from cardlab_tutor.tracer.outline import Outline


@dataclass
class Visit:
    """One frame, followed from line to line."""

    number: int
    outline: Outline
    line: int = 0
    is_raising: bool = False
    _loops: dict[int, Bookmark] = field(default_factory=dict)

    def move_to(self, frame: FrameType) -> None:
        """A loop's iterator is out of reach, but it moves on one place each time round."""
        if self.line in self._loops:
            self._loops[self.line].taken[0] += 1
        self.line, loops = self.outline.start_of(frame.f_lineno), self.outline.loops
        self._loops = {
            n: mark for n, mark in self._loops.items() if n <= self.line <= loops[n].last_line
        }
        if self.line in loops and self.line not in self._loops:
            name = loops[self.line].name
            row = cards_in(frame.f_locals.get(name, frame.f_globals.get(name)))
            if type(row) in (list, tuple):
                self._loops[self.line] = Bookmark(row)

    def bookmarks(self) -> list[tuple[str, Any]]:
        return [(f"the loop on line {line}", mark) for line, mark in self._loops.items()]


class Outside:
    """The global variables, of which a notebook has far too many to show."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._mentioned: dict[str, None] = {}
        self._stale: dict[str, tuple[int, Any]] = {}

    def start_cell(self, outline: Outline) -> None:
        """What an earlier run left in a variable is not shown, if the cell never reads it."""
        first = outline.assigned_first().items()
        self._stale = {n: (line, self._names[n]) for n, line in first if n in self._names}

    def reach(self, line: int) -> None:
        self._stale = {name: old for name, old in self._stale.items() if old[0] >= line}

    def mention(self, names: list[str], by_function: bool) -> None:
        self._mentioned |= dict.fromkeys(names)
        for name in names if by_function else []:
            self._stale.pop(name, None)

    def mentioned(self) -> Iterator[tuple[str, Any]]:
        for name in self._mentioned:
            if name in self._names and self._is_shown(name):
                yield name, self._names[name]

    def others(self) -> Iterator[tuple[str, Any]]:
        for name, value in list(self._names.items()):
            if not name.startswith("_") and name not in self._mentioned:
                yield name, value

    def _is_shown(self, name: str) -> bool:
        value = self._names[name]
        if name in self._stale and self._stale[name][1] is value:
            return False
        return not name.startswith("__") and not issubclass(type(value), CODE)


def own_variables(frame: FrameType) -> dict[str, Any]:
    # Since Python 3.12, even a cell has some while a comprehension runs.
    names, is_cell = frame.f_locals, frame.f_code.co_name == "<module>"
    return {
        name: value
        for name, value in ([] if names is frame.f_globals else names.items())
        if name.isidentifier()
        and not name.startswith("__")
        and not (is_cell and name not in frame.f_code.co_varnames)
    }
