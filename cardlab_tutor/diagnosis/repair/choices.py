"""What the capitals and the places in `rewrites` stand for."""

import ast
from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import permutations, product
from typing import Any

from cardlab_tutor.diagnosis.repair.borrowing import borrowed_tests
from cardlab_tutor.diagnosis.repair.editing import Code, words_in
from cardlab_tutor.diagnosis.repair.glimpses import is_pure

_GIVE_NONE = {"append", "extend", "insert", "remove", "sort", "reverse", "clear", "shuffle", "add"}
_METHODS = {name for kind in (list, str, dict, set) for name in dir(kind) if name[0] != "_"}
_TERMS = (ast.Name, ast.Constant, ast.Subscript, ast.Call, ast.Attribute, ast.BinOp, ast.UnaryOp)
_HOLDERS = (ast.Return, ast.Assign, ast.AugAssign, ast.Tuple, ast.Call, ast.Subscript, ast.Slice)
_MOST_TERMS = 24


@lru_cache(maxsize=8)
def _terms(code: Code) -> list[str]:
    """The values that the code speaks of, and those that are one step from them."""
    names = code.variables
    written = [code[n] for n in code.nodes if isinstance(n, _TERMS) and code.is_value(n)]
    constants = [*code.clues.numbers, "0", "1", "-1", "2", '""', '" "', "[]", "[1]"]
    near = [f"len({name})" for name in names]
    near += [f"{name}[{at}]" for at in [*names, "0", "-1"] for name in names]
    near += [f"{a}[{b}][{c}]" for a, b, c in permutations(code.parameters[:4], 3)]
    near += [form.format(name) for form in ("str({})", "[{}]") for name in names]
    near += [f"{name}[{at}:]" for name, at in product(code.parameters, [*names, "1"])]
    return [*dict.fromkeys([*names, *(e for e in written if len(e) < 24), *constants, *near])]


@lru_cache(maxsize=64)
def usable(code: Code, statement: Any, kind: type | None) -> list[str]:
    """Terms of that kind. Where the example shows nothing, only the variables are worth trying."""
    if kind is None:
        return code.variables
    return [each for each in _terms(code) if code.kind(each, statement) is kind][:_MOST_TERMS]


def _alike(code: Code, node: Any) -> list[str]:
    holder, statement = code.parent[node], code.statement(node)
    if code.is_value(holder) and code.clues.seen.fails(code[holder], statement.lineno):
        return _terms(code)[: 2 * _MOST_TERMS]  # its kind may be the very fault
    kind = code.clues.result if holder is statement and type(holder) is ast.Return else None
    return usable(code, statement, kind or code.kind(code[node], node))


def _safeguards(code: Code, node: Any) -> list[str]:
    """Tests of whether the line that stopped has what it asks for, if the node leads to it."""
    around, seen = code.statement(node), code.clues.seen
    parts = [each for each in ast.walk(around) if getattr(each, "lineno", None) == seen.stopped]
    items = [(code[e.value], code[e.slice]) for e in parts if type(e) is ast.Subscript]
    forms = ("{1} in {0}", "{0}", "{1} < len({0})", "{1} >= 0")
    tests = [form.format(*item) for item in items for form in forms]
    names = [each.id for each in parts if type(each) is ast.Name and each.id in code.variables]
    tests += [f"{name} >= 0" if code.kind(name, node) is int else name for name in names]
    return [e for e in dict.fromkeys(tests) if seen.matters("True", f"bool({e})", around.lineno)]


def _tests(code: Code, node: Any) -> list[str]:
    """Tests of one variable, and of two that go together."""
    kinds = {name: kind for name in code.variables if (kind := code.kind(name, node))}
    tests = [name if kinds[name] is not int else f"{name} > 0" for name in kinds]
    for a, b in permutations([*kinds, *_numbers(code, node)[:-2], "1"], 2):
        if a in kinds and kinds[a] is kinds.get(b, int):
            signs = [] if kinds[a] is not int else [">"] if b in kinds else [">", "<"]
            signs += ["==", "!="] if a < b or b not in kinds else []
            tests += [f"{a} {sign} {b}" for sign in signs]
        elif a in kinds and kinds.get(b) in (list, dict, set, tuple):
            tests += [f"{a} in {b}", f"{a} not in {b}"]
    return tests


def _results(code: Code, _: Any) -> list[str]:
    usual = {bool: ["False", "True"], int: ["0", "-1", "1"], list: ["[]"], str: ['""']}
    return [*dict.fromkeys([*code.clues.wanted, *usual.get(code.clues.result or object, ["None"])])]


def _numbers(code: Code, _: Any) -> list[str]:
    return [*dict.fromkeys([*code.clues.numbers, "2", "10", "100"])]


CHOICES: dict[str, Callable[[Code, Any], Collection[str]]] = {
    "V": lambda code, _: code.variables,
    "U": lambda code, _: code.variables,
    "P": lambda code, _: code.parameters,
    "F": lambda code, _: code.clues.functions,
    "X": lambda code, _: {code.clues.unknown} & {*code.variables},
    "M": lambda *_: _METHODS,
    "G": lambda *_: _GIVE_NONE,
    "S": lambda *_: ("sort", "sorted", "max", "min"),
    "Z": lambda *_: ("None", "[]", "()", "False", "0"),
    "E": lambda *_: ("ValueError", "TypeError", "IndexError", "KeyError", "Exception"),
    "N": _numbers,
    "O": lambda code, _: [each for each in code.clues.numbers if each not in words_in(code.text)],
    "K": _results,
    "T": _alike,
    "Y": lambda code, node: [each for each in _alike(code, node) if code[node] not in each],
    "H": _safeguards,
    "Q": _tests,
    "L": lambda code, _: borrowed_tests(code),
}


def _is_a(*kinds: type) -> Callable[[Code, Any], bool]:
    return lambda code, node: code.is_value(node) and code.kind(code[node], node) in (*kinds, None)


def _is_thrown_away(code: Code, node: Any) -> bool:
    is_own = any(f"{name}(" in code[node] for name in code.clues.functions)
    return type(node.value) is not ast.Constant and (is_pure(node.value) or is_own)


def _may_change_kind(code: Code, node: Any) -> bool:
    """A line's own value may become another kind of thing only if some kind is seen to be wrong."""
    return code.clues.is_misshapen or not isinstance(code.parent[node], _HOLDERS[:4])


PLACES: dict[str, Callable[[Code, Any], object]] = {
    "used": Code.is_value,
    "term": lambda c, n: c.is_value(n) and not c.is_test(n) and type(n) is not ast.Constant,
    "constant": lambda _, node: type(node) is ast.Constant,
    "returned": lambda code, node: isinstance(code.parent[node], ast.Return),
    "assigned": lambda code, node: isinstance(code.parent[node], ast.Assign),
    "held": lambda code, node: isinstance(code.parent[node], _HOLDERS),
    "test": lambda c, n: c.is_value(n) and c.is_test(n),
    "whole": lambda code, node: not isinstance(code.parent[node], ast.BoolOp),
    "source": lambda code, node: getattr(code.parent.get(node), "iter", None) is node,
    "loose": _may_change_kind,
    "int": _is_a(int),
    "number": _is_a(int, float),
    "float": _is_a(float),
    "str": _is_a(str),
    "list": _is_a(list, tuple),
    "items": _is_a(list, tuple, str, range),
    "dict": _is_a(dict),
    "step": lambda c, n: c.starts_a_line(n) and n.lineno == n.end_lineno,
    "first": lambda code, node: code.starts_a_line(node) and node is code.first,
    "stopped": lambda c, n: getattr(n, "lineno", 0) == c.clues.seen.stopped and n is not c.root,
    "statement": Code.starts_a_line,
    "looped": Code.loop_around,
    "unused": _is_thrown_away,
    "lazy": lambda code, _: code.clues.is_lazy,
}
