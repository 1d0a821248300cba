"""Works out which cells above must run before a cell can, from the names that they use."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from cardlab_tutor.source.cells import as_python
from cardlab_tutor.source.global_names import Names, names_in


@functools.lru_cache(maxsize=500)
def _names_in_cell(source: str) -> Names | None:
    return names_in(as_python(source))


@dataclass(frozen=True)
class Cell:
    id: str
    source: str
    original: str = ""
    tags: Sequence[str] = ()

    @property
    def edited(self) -> bool:
        return self.source != self.original

    @property
    def names(self) -> Names:
        # A cell that an edit has broken is still needed, so that the reader sees its own error.
        return _names_in_cell(self.source) or names_in(self.original) or Names()


class Needs:
    """What the last of some cells needs from the ones above it."""

    def __init__(self, cells: Sequence[Cell]) -> None:
        *self._above, self.cell = cells
        self._fixed = {name for each in self._above for name in each.names.fixed}
        self.bound = {name for each in self._above for name in each.names.binds}
        self._makers: list[dict[str, int]] = [{}]  # for each place, who last made each name
        for place, each in enumerate(self._above):
            self._makers.append(self._makers[-1] | dict.fromkeys(each.names.binds, place))
        self.reads = {each.id: self._reads(each, place) for place, each in enumerate(cells)}
        """What each cell may read, itself or through a function that it calls."""
        self.cells = self._needed()
        """The cells that make, or may change, what it reads; then what those read, and so on."""

    def touches(self, cell: Cell) -> set[str]:
        """The names that one of the cells above makes or may change."""
        if cell.source.startswith("# Program:"):  # which would ask its questions if it were run
            return set(cell.names.fixed - cell.names.imported)
        if "raises-exception" in cell.tags:
            return set(cell.names.binds)
        return (self.bound & self.reads[cell.id]) - self._fixed | cell.names.binds

    def _reads(self, cell: Cell, place: int) -> set[str]:
        reads = set(cell.names.reads)
        seen: set[int] = set()
        waiting = [self._makers[place].get(name) for name in reads]
        while waiting:
            if (maker := waiting.pop()) is not None and maker not in seen:
                seen.add(maker)
                names = self._above[maker].names
                reads |= names.late
                # A function looks its names up when it is called, so it gets the latest ones.
                waiting += [self._makers[place].get(name) for name in names.late]
                waiting += [self._makers[maker].get(name) for name in names.reads]
        return reads

    def _needed(self) -> list[Cell]:
        wanted, needed = self.reads[self.cell.id], []
        for each in reversed(self._above):
            may_supply = "*" in each.names.binds and wanted - self.bound
            if wanted & self.touches(each) or may_supply or "sets-up" in each.tags:
                needed.append(each)
                wanted = (wanted - each.names.settles) | self.reads[each.id]
        return needed[::-1]
