"""Works out which cells above must run before a cell can, from the names that they use."""

import ast
import functools
import symtable
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Cell:
    id: str
    source: str
    original: str = ""
    tags: Sequence[str] = ()


@dataclass(frozen=True)
class _Names:
    reads: frozenset[str] = frozenset()
    """Used before the cell has given them a value itself."""
    binds: frozenset[str] = frozenset()
    """Perhaps given a value. "*" stands for whatever an `import *` brings."""
    settles: frozenset[str] = frozenset()
    """Certainly given a value, so that no earlier one matters."""
    fixed: frozenset[str] = frozenset()
    """Imported or defined: using one of these does not change it, as using a deck may."""


class _OwnScopes(ast.NodeTransformer):
    """From Python 3.12 a comprehension's variable counts as the cell's, but not a generator's."""

    def visit(self, node: ast.AST) -> Any:
        match node := self.generic_visit(node):
            case ast.ListComp(element, loops) | ast.SetComp(element, loops):
                return ast.GeneratorExp(element, loops)
            case ast.DictComp(key, value, loops):
                return ast.GeneratorExp(ast.Tuple([key, value], ast.Load()), loops)
        return node


@functools.lru_cache(maxsize=500)
def _names_in(source: str) -> _Names | None:
    """None if the source is not valid Python."""
    reads: set[str] = set()
    binds: set[str] = set()
    settles: set[str] = set()
    fixed: set[str] = set()
    try:
        for statement in _OwnScopes().visit(ast.parse(source)).body:
            symbols = list(_globals(symtable.symtable(ast.unparse(statement), "cell", "exec")))
            bound = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
            used = {s.get_name() for s in symbols if s.is_referenced()}
            match statement:
                case ast.ImportFrom(names=[ast.alias(name="*")]):
                    bound = {"*"}
                case ast.For(target=target):
                    used -= {node.id for node in ast.walk(target) if isinstance(node, ast.Name)}
            used |= _changed_in_place(statement)
            reads |= used - settles
            binds |= bound
            if isinstance(statement, ast.Import | ast.ImportFrom):
                fixed |= bound
                settles |= bound
            elif isinstance(statement, ast.FunctionDef | ast.ClassDef):
                fixed.add(statement.name)
                settles.add(statement.name)
            elif isinstance(statement, ast.Assign):
                targets = [node for target in statement.targets for node in ast.walk(target)]
                settles |= bound & {node.id for node in targets if isinstance(node, ast.Name)}
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return _Names(frozenset(reads), frozenset(binds), frozenset(settles), frozenset(fixed))


def _globals(scope: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in scope.get_symbols() if symbol.is_global())
    for inner in scope.get_children():
        yield from _globals(inner)


def _changed_in_place(statement: ast.stmt) -> set[str]:
    """`total += 1` and `del total` need `total`, which the symbol table counts as only assigned."""
    found = set()
    for node in ast.walk(statement):
        match node:
            case ast.AugAssign(target=ast.Name(id=name)) | ast.Name(id=name, ctx=ast.Del()):
                found.add(name)
    return found


def _names(cell: Cell) -> _Names:
    # A cell that an edit has broken is still needed, so that the reader sees its own error.
    return _names_in(cell.source) or _names_in(cell.original) or _Names()


def _needed(above: Sequence[Cell], cell: Cell) -> list[Cell]:
    """The cells that make, or may change, what `cell` reads; then what those read, and so on."""
    if "needs-all-above" in cell.tags:
        return list(above)
    fixed = {name for each in above for name in _names(each).fixed}
    bound = {name for each in above for name in _names(each).binds}
    wanted = set(_names(cell).reads)
    needed = []
    for each in reversed(above):
        names = _names(each)
        may_change = set() if "raises-exception" in each.tags else (names.reads & bound) - fixed
        if wanted & (names.binds | may_change) or ("*" in names.binds and wanted - bound):
            needed.append(each)
            wanted = (wanted - names.settles) | names.reads
    # A function looks its names up when it is called, so a later definition is the one it gets.
    for each in needed:
        if _names(each).fixed:
            for name in _names(each).reads:
                last = [other for other in above if name in _names(other).binds][-1:]
                if last and last[0] not in needed:
                    needed += [last[0], *_needed(above[: above.index(last[0])], last[0])]
    return [each for each in above if each in needed]


class History:
    """What has been run so far, from which follows what still must be."""

    def __init__(self) -> None:
        self._ran: dict[str, str] = {}
        self._bound_by: dict[str, str] = {}

    def record(self, cell: Cell) -> None:
        self._ran[cell.id] = cell.source
        self._bound_by |= dict.fromkeys(_names(cell).binds, cell.id)

    def to_run_first(self, above: Sequence[Cell], cell: Cell, defined: Container[str]) -> list[str]:
        """The ids of the cells to run, in order, so that `cell` sees what the page leads up to."""
        needed = _needed(above, cell)
        waiting = [each for each in needed if each.id not in self._ran]
        edited = any(self._ran.get(each.id, each.source) != each.source for each in needed)
        if edited or any(self._spoilt(each, needed, waiting, defined) for each in [*waiting, cell]):
            waiting = needed
        return [each.id for each in waiting]

    def _spoilt(
        self, cell: Cell, needed: list[Cell], waiting: list[Cell], defined: Container[str]
    ) -> bool:
        """Whether a name that `cell` reads has been lost, or taken over by some other cell."""
        before = needed[: needed.index(cell)] if cell in needed else needed
        for name in _names(cell).reads:
            makers = [each for each in before if name in _names(each).binds]
            if not makers or any(maker in waiting for maker in makers):
                continue
            if name not in defined or self._bound_by.get(name) not in (makers[-1].id, cell.id):
                return True
        return False
