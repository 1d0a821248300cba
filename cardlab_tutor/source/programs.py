"""A whole script, as the answer to an exercise."""

import ast
import builtins
import re
import symtable
from collections.abc import Collection
from functools import cached_property
from types import CodeType
from typing import Any

from cardlab_tutor.source.cells import UNREADABLE, as_python, parse

GIVEN = "__given__"
_A_CHECK = re.compile(r"""^check\((["'])\w+\1\)[ \t]*$""", re.MULTILINE)
_HEADING, _INDENT = "def program():\n", "    "


class Program:
    """`names` are those of the notebook that it is in, whose other cells it may use."""

    def __init__(self, name: str, text: str, filename: str, names: dict[str, Any]) -> None:
        self.__name__, self.__globals__, self.filename = name, names, filename
        self.text = _A_CHECK.sub("", as_python(text))
        self._codes: dict[frozenset[str], tuple[CodeType, set[str]]] = {}

    def tree(self) -> ast.Module:
        return ast.parse(self.text, self.filename)

    @cached_property
    def _used(self) -> set[str]:
        """The global names that it reads, and never gives a value."""
        try:
            tables = [top := symtable.symtable(self.text, self.filename, "exec")]
        except UNREADABLE:
            return set()
        for table in tables:
            tables += table.get_children()
        used = {s.get_name() for table in tables for s in table.get_symbols() if s.is_global()}
        return used - {s.get_name() for s in top.get_symbols() if s.is_local()}

    def borrowed(self) -> dict[str, Any]:
        """What it takes from other cells. Another program's `sum = 0` is not for it to take."""
        names = self.__globals__
        found = {
            name: names[name] for name in sorted(self._used & names.keys()) if name[:2] != "__"
        }
        return {k: v for k, v in found.items() if callable(v) or not hasattr(builtins, k)}

    def code(self, given: Collection[str] = ()) -> tuple[CodeType, set[str]]:
        """With its first assignment to each of those names taken from the table `GIVEN`.

        Also gives the names that it has no assignment for.
        """
        if (key := frozenset(given)) not in self._codes:
            tree = self.tree()
            left = {name for name in key if not _replace_first(tree, name)}
            tree = ast.fix_missing_locations(tree) if key else tree
            self._codes[key] = compile(tree, self.filename, "exec", dont_inherit=True), left
        return self._codes[key]

    def is_like(self, text: str) -> bool:
        """But for comments and layout."""
        return ast.dump(self.tree()) == ast.dump(parse(text))


def _replace_first(tree: ast.Module, name: str) -> bool:
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    inside = {each for node in functions for each in ast.walk(node)}
    found = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign | ast.AnnAssign)
        and any(_is_name(each, name, ast.Store) for each in ast.walk(node))
    ]
    first = min(found, key=lambda n: (n in inside, n.lineno, n.col_offset), default=None)
    # After a student has deleted the starter's line, `ranks = sorted(ranks)` is their own work.
    if not (first and first.value) or any(_is_name(n, name, ast.Load) for n in ast.walk(first)):
        return False
    value = ast.Subscript(ast.Name(GIVEN, ast.Load()), ast.Constant(name), ast.Load())
    targets = first.targets if isinstance(first, ast.Assign) else [first.target]
    if len(targets) == 1 and isinstance(targets[0], ast.Name):
        first.value = value
    else:  # it gives other names their values too
        after = ast.copy_location(ast.Assign([ast.Name(name, ast.Store())], value), first)
        for block in (v for node in ast.walk(tree) for v in vars(node).values() if type(v) is list):
            if first in block:
                block.insert(block.index(first) + 1, after)
                break
    return True


def _is_name(node: ast.AST, name: str, use: type) -> bool:
    return isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, use)


def as_function(text: str) -> str:
    """A script in the shape that the search for a repair edits. Each line is one further down."""
    return _HEADING + "\n".join(_INDENT + line for line in text.split("\n"))


def as_script(text: str) -> str:
    """Undoes `as_function`."""
    return "\n".join(line.removeprefix(_INDENT) for line in text.split("\n")[1:])
