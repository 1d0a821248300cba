"""Which lines can have given a name the value that it has at some point."""

import ast
import linecache
from collections.abc import Iterator

from cardlab_tutor.errors.scene import COMPREHENSIONS, FUNCTIONS, Place, read

_MOST_CELLS = 200
_SCOPES = (*FUNCTIONS, ast.ClassDef, *COMPREHENSIONS)


def in_scope(node: ast.AST) -> Iterator[ast.AST]:
    """The node and its parts, but not the insides of functions, classes and comprehensions."""
    yield node
    if not isinstance(node, _SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from in_scope(child)


def binds(node: ast.AST, name: str) -> bool:
    match node:
        case ast.Name(found, ast.Store() | ast.Del()) | ast.arg(found):
            return found == name
        case ast.alias(module, alias):
            return module == "*" or name == (alias or module.partition(".")[0])
    return getattr(node, "name", None) == name


def bindings(name: str, *nodes: ast.AST) -> list[ast.AST]:
    return [part for node in nodes for part in in_scope(node) if binds(part, name)]


def reaching(
    place: Place, name: str, start: ast.AST | None
) -> tuple[list[ast.AST], ast.AST | None]:
    """The bindings that may be the latest, and the scope too if the value may be older."""
    found: list[ast.AST] = []
    for node in place.around(start):
        parent = place.parents.get(node)
        if isinstance(node, (*FUNCTIONS, ast.ClassDef, ast.Module)):
            return found, node
        if node is start and not isinstance(node, ast.stmt):
            continue
        if isinstance(parent, ast.For) and node in parent.body:
            loop_variable = bindings(name, parent.target)
        else:
            loop_variable = []
        for earlier in reversed(_before(node, parent)):
            found += bindings(name, earlier)
            if isinstance(earlier, ast.Assign | ast.Import) and bindings(name, earlier):
                return found, None
        if loop_variable:
            return found + loop_variable, None
        if parent and _may_have_run_other_parts(parent, node):
            found += bindings(name, parent)
    return found, place.tree


def in_other_cells(place: Place, name: str) -> ast.AST | None:
    """The statement that binds the name last, in the latest cell to bind it."""
    for entry in [*linecache.cache.values()][:-_MOST_CELLS:-1]:
        source = "".join(entry[2]) if len(entry) == 4 and entry[1] is None else ""  # no file
        if source != place.source and f"{name} =" in source.replace(f"{name}=", f"{name} ="):
            tree, parents = read(source)
            if found := bindings(name, tree):
                return parents[found[-1]]
    return None


def _before(node: ast.AST, parent: ast.AST | None) -> list[ast.AST]:
    for field in ("body", "orelse", "finalbody"):
        block = getattr(parent, field, None)
        if isinstance(block, list) and node in block:
            return block[: block.index(node)]
    return []


def _may_have_run_other_parts(parent: ast.AST, node: ast.AST) -> bool:
    if isinstance(parent, ast.For):
        return node is not parent.iter
    return isinstance(parent, ast.While | ast.Try | ast.With | ast.Match)
