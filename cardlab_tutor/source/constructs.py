"""Finds where code uses what an exercise's `require` or `forbid` names."""

import ast
import builtins
import inspect
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from types import FunctionType, ModuleType
from typing import Any

from cardlab._guard.watch import maker_of
from cardlab_tutor.source.cells import UNREADABLE, as_python, parse
from cardlab_tutor.source.programs import Program
from cardlab_tutor.source.source_lookup import functions_in, reached, text_of
from cardlab_tutor.source.statements import statements

RECURSION = "recursion"
"""This is seen while the code runs, and not in its text."""
CONSTRUCTS: dict[str, tuple[type, ...]] = {
    "for": (ast.For,),
    "while": (ast.While,),
    "loop": (ast.For, ast.While),
    "comprehension": (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
    "try": (ast.Try,),
    "slice": (ast.Slice,),
}
_IN_WORDS = {
    RECURSION: "recursion",
    "for": "a `for` loop",
    "while": "a `while` loop",
    "loop": "a loop",
    "comprehension": "a comprehension",
    "slice": "a slice",
}
_SCOPES = (ast.FunctionDef, ast.Lambda, ast.Module)
_NOTHING = object()


def in_words(rule: str) -> str:
    return _IN_WORDS.get(rule, f"the method `{rule}`" if rule[0] == "." else f"`{rule}`")


def named(rule: str) -> Any:
    """The built-in or the module's function, if its module has been loaded."""
    module, _, name = rule.rpartition(".")
    return getattr(sys.modules.get(module or "builtins"), name, None)


@dataclass(frozen=True)
class Piece:
    """A function or a whole program, with the global names around it."""

    filename: str
    tree: ast.AST
    names: Mapping[str, Any]


def pieces_of(answer: Any) -> list[Piece] | None:
    """Its own code, and the learner's that it may use. None if the text of any cannot be found."""
    found, waiting, seen = list[Piece](), [answer], set[int]()
    for value in waiting:
        value = inspect.unwrap(value) if callable(value) else value
        if id(value) in seen or maker_of(value):
            continue
        seen.add(id(value))
        if isinstance(value, Program):
            found.append(Piece(value.filename, value.tree(), value.borrowed()))
            waiting += _from_their_files(value.tree())
        elif isinstance(value, ModuleType) and _is_theirs(value):
            waiting += vars(value).values()
        for function in functions_in(value):
            if not (node := _node_of(function)):
                return None
            found.append(Piece(function.__code__.co_filename, node, function.__globals__))
        waiting += (
            reached(value).values() if isinstance(value, Program | FunctionType | type) else ()
        )
    return found


def _is_theirs(module: ModuleType) -> bool:
    """One of the other files that they handed in, which has no place on the disk."""
    return bool(text_of(f"<{module.__name__}.py>"))


def _from_their_files(tree: ast.AST) -> Iterator[Any]:
    return (value for value in _imports(tree).values() if value is not _NOTHING)


def _node_of(function: FunctionType) -> ast.AST | None:
    code = function.__code__
    with suppress(*UNREADABLE):
        for node in ast.walk(_readable(text_of(code.co_filename), code.co_firstlineno)):
            if isinstance(node, ast.FunctionDef | ast.Lambda):
                first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
                if (first, getattr(node, "name", "<lambda>")) == (
                    code.co_firstlineno,
                    code.co_name,
                ):
                    return node
    return None


def _readable(text: str, line: int) -> ast.Module:
    """A syntax error elsewhere in its cell does not stop a function from being marked."""
    with suppress(*UNREADABLE):
        return parse(as_python(text))
    around = [each for each in statements(text, "<rules>") if each.line <= line][-1:]
    return parse("".join("\n" * (each.line - 1) + each.text for each in around))


def uses(rule: str, pieces: list[Piece]) -> Iterator[tuple[str, ast.stmt | ast.expr]]:
    """Each with the name of its file."""
    own = {n.name for p in pieces for n in ast.walk(p.tree) if isinstance(n, ast.FunctionDef)}
    for piece in pieces:
        if rule in CONSTRUCTS:
            nodes: Any = (n for n in ast.walk(piece.tree) if isinstance(n, CONSTRUCTS[rule]))
        elif rule[0] == ".":
            calls = (node.func for node in ast.walk(piece.tree) if isinstance(node, ast.Call))
            nodes = (n for n in calls if getattr(n, "attr", "") == rule[1:] not in own)
        else:
            wanted = named(rule)
            found = _meanings(piece.tree, {**piece.names, **_imports(piece.tree)})
            nodes = (node for node, value in found if wanted is not None and _same(value, wanted))
        yield from ((piece.filename, node) for node in nodes)


def _same(value: Any, wanted: Any) -> bool:
    return value is wanted or (inspect.ismethod(value) and value == wanted)


def _imports(tree: ast.AST) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for node in ast.walk(tree):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            if isinstance(node, ast.Import):
                name = alias.name if alias.asname else alias.name.partition(".")[0]
                found[alias.asname or name] = sys.modules.get(name, _NOTHING)
            elif module := sys.modules.get(getattr(node, "module", None) or ""):
                every = [each for each in vars(module) if each[0] != "_"]
                for name in every if alias.name == "*" else [alias.name]:
                    found[alias.asname or name] = getattr(module, name, _NOTHING)
    return found


def _meanings(
    scope: ast.AST, names: Mapping[str, Any], variables: frozenset[str] = frozenset()
) -> Iterator[tuple[ast.AST, Any]]:
    """What each name, or dotted name, stands for. A learner's own variable stands for nothing."""
    nodes, inner = _in_scope(scope)
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    made = {n.name for n in [*nodes, *inner] if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    made |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    # At the top of a script, `max = max(ranks)` calls Python's before it makes its own.
    called = {n.func for n in nodes if isinstance(n, ast.Call) and isinstance(scope, ast.Module)}
    lambdas = [n for n in nodes if isinstance(n, ast.Assign) and isinstance(n.value, ast.Lambda)]
    made |= {getattr(each.targets[0], "id", "") for each in lambdas}
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            first, *rest = ast.unparse(node).split(".")
            is_variable = first in variables | made or (first in stored and node not in called)
            if not is_variable:
                start = names.get(first, getattr(builtins, first, _NOTHING))
                yield node, reduce(_member, rest, start)
    for each in inner:
        yield from _meanings(each, names, variables | stored | made)


def _member(holder: Any, name: str) -> Any:
    return getattr(holder, name, _NOTHING) if isinstance(holder, ModuleType) else _NOTHING


def _in_scope(scope: ast.AST) -> tuple[list[ast.AST], list[ast.AST]]:
    """The nodes that are its own, and the scopes inside it. Annotations do no work."""
    nodes, inner = [scope], list[ast.AST]()
    for node in nodes:
        hints = (getattr(node, "annotation", None), getattr(node, "returns", None))
        for child in (each for each in ast.iter_child_nodes(node) if each not in hints):
            (inner if isinstance(child, _SCOPES) else nodes).append(child)
    return nodes, inner
