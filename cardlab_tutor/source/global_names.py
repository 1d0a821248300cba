"""The global names that some code reads and makes."""

import ast
import functools
import symtable
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Names:
    reads: frozenset[str] = frozenset()
    """Used before the cell has given them a value itself."""
    binds: frozenset[str] = frozenset()
    """Perhaps given a value. "*" stands for whatever an `import *` brings."""
    settles: frozenset[str] = frozenset()
    """Certainly given a value, so that no earlier one matters."""
    fixed: frozenset[str] = frozenset()
    """Imported or defined: using one of these does not change it, as using a deck may."""
    imported: frozenset[str] = frozenset()
    late: frozenset[str] = frozenset()
    """Used inside a function, and so looked up whenever that is called."""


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
def names_in(source: str) -> Names | None:
    """None if the source is not valid Python."""
    reads: set[str] = set()
    binds: set[str] = set()
    settles: set[str] = set()
    fixed: set[str] = set()
    imported: set[str] = set()
    late: set[str] = set()
    try:
        for statement in _OwnScopes().visit(ast.parse(source)).body:
            table = symtable.symtable(ast.unparse(statement), "cell", "exec")
            symbols = list(_globals(table))
            if any(isinstance(node, ast.FunctionDef | ast.Lambda) for node in ast.walk(statement)):
                late |= {s.get_name() for inner in table.get_children() for s in _globals(inner)}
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
                imported |= bound
                settles |= bound
            elif isinstance(statement, ast.FunctionDef | ast.ClassDef):
                fixed.add(statement.name)
                settles.add(statement.name)
            elif isinstance(statement, ast.Assign):
                targets = [node for target in statement.targets for node in ast.walk(target)]
                settles |= bound & {node.id for node in targets if isinstance(node, ast.Name)}
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return Names(*map(frozenset, (reads, binds, settles, fixed | imported, imported, late)))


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
