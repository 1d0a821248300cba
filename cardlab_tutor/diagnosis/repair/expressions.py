"""Changes to one expression. None of them knows what the exercise is."""

import ast
import re
from itertools import combinations, pairwise
from typing import Any

from cardlab_tutor.diagnosis.repair.editing import Code, Edits, bracketed

_COMPARING = (
    "< <= > >= == !=,<= < >= > ==,> >= < <= == !=,>= > <= < ==,== >= <= != > < in,!= == < >"
)
_ASKING = "in not_in ==,not_in in,is == is_not,is_not != is"
_SUMS = "+ - *,- +,* + /,/ // * %,// / %,% //,** *,^ **"
_SIGNS = {
    each.split()[0]: each.split()[1:] for each in f"{_COMPARING},{_ASKING},{_SUMS}".split(",")
}
"""For each sign, those that are written by mistake for it."""
_ALIKE = """append extend,min max,any all,upper lower title capitalize,randint randrange,pop remove,
strip lstrip rstrip,keys values items,index count find,int float round,len sum,sorted reversed,
startswith endswith,isupper islower isalpha isdigit isalnum,upper isupper,lower islower"""
_GROUPS = [group.split() for group in _ALIKE.split(",")]


def operators(code: Code, node: Any) -> Edits:
    match node:
        case ast.Compare(left, _, rights):
            for before, after in pairwise([left, *rights]):
                yield from _other_signs("comparison", code, node, before, after)
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            yield from _other_signs("operator", code, node, left, right)
        case ast.BoolOp(operator, parts):
            yield code.put("operator", node, _joined(code, type(operator) is ast.And, parts))
        case ast.Constant(value=bool(value)):
            yield code.put("wrong-value", node, str(not value))
        case ast.Constant(value=int(number)):
            yield from (code.put("off-by-one", node, str(number + step)) for step in (1, -1))


def _other_signs(slip: str, code: Code, node: Any, left: Any, right: Any) -> Edits:
    start, end = code.spans[left][1], code.spans[right][0]
    between, is_augmented = code.text[start:end], isinstance(node, ast.AugAssign)
    old = between.strip("() \n\\").removesuffix("=" if is_augmented else "")
    for new in _SIGNS.get(old.replace(" ", "_"), []) + ([""] if is_augmented else []):
        yield code.splice(slip, node, start, end, between.replace(old, new.replace("_", " "), 1))


def _joined(code: Code, by_or: bool, tests: list[Any]) -> str:
    return (" or " if by_or else " and ").join(bracketed(code[e], " or | if ") for e in tests)


def brackets(code: Code, node: Any) -> Edits:
    def operands(each: Any) -> list[Any]:
        inner = [part for part in ast.iter_child_nodes(each) if isinstance(part, ast.expr)]
        is_sum = type(each) is type(node) and (each is node or f"({code[each]})" not in code[node])
        return [leaf for part in inner for leaf in operands(part)] if is_sum else [each]

    if isinstance(node, ast.BinOp | ast.BoolOp):
        if type(code.parent[node]) is not type(node) or f"({code[node]})" in code.text:
            spans = sorted(combinations(operands(node)[:8], 2), key=lambda p: -p[0].col_offset)
            whole = operands(node)[0], operands(node)[-1]
            for first, last in (each for each in spans if each != whole):
                start, end = code.spans[first][0], code.spans[last][1]
                yield code.splice("precedence", node, start, end, f"({code.text[start:end]})")
        for part in (each for each in operands(node) if f"({code[each]})" in code[node]):
            yield code.put("precedence", node, code[node].replace(f"({code[part]})", code[part]))


def parts(code: Code, node: Any) -> Edits:
    """All but one of some tests, items or arguments."""
    items = getattr(node, "values", None) or getattr(node, "elts", None) or []
    items = [*node.args, *node.keywords] if isinstance(node, ast.Call) else items
    for item in items[:13]:
        rest = [each for each in items if each is not item]
        listed = ", ".join(code[each] for each in rest if type(node) in (ast.List, ast.Call))
        if isinstance(node, ast.BoolOp):
            tests = _joined(code, type(node.op) is ast.Or, rest)
            yield code.put("extra-condition", node, tests, about=item)
        elif isinstance(node, ast.List) and rest:
            yield code.put("extra-part", node, f"[{listed}]", about=item)
        elif isinstance(node, ast.Call):
            yield code.put("extra-part", node, f"{code[node.func]}({listed})")


def unwrapped(code: Code, node: Any) -> Edits:
    if code.is_value(node) and type(node) not in (ast.Compare, ast.BoolOp, ast.Tuple):
        inner = [*ast.iter_child_nodes(node), getattr(getattr(node, "func", None), "value", None)]
        slip = "part-for-whole" if isinstance(node, ast.Subscript) else "extra-part"
        yield from (code.put(slip, node, code[e]) for e in inner if e and code.is_value(e))


def twins(code: Code, node: Any) -> Edits:
    if isinstance(node, ast.Call):
        owner, dot, name = code[node.func].rpartition(".")
        for twin in (each for group in _GROUPS if name in group for each in group if each != name):
            text = owner + dot + twin + code[node].removeprefix(code[node.func])
            yield code.put("wrong-method", node, text, about=node.func)


def both_sides(code: Code, node: Any) -> Edits:
    match node:
        case ast.Compare(left=a, comparators=[b]):
            middle = code[node].removeprefix(code[a]).removesuffix(code[b])
            for form in ("{}[0]", "{}[1]", "len({})", "{}.lower()", "abs({})"):
                left, right = (form.format(bracketed(code[each])) for each in (a, b))
                yield code.put("whole-for-part", node, left + middle + right)
        case (
            ast.BinOp(left=a, right=b)
            | ast.Tuple(elts=[a, b] | [_, a, b, *_])
            | ast.Call(args=[a, b])
            | ast.Subscript(value=ast.Subscript(slice=a), slice=b)
            | ast.Slice(lower=ast.expr() as a, upper=ast.expr() as b)
            | ast.Assign(targets=[a], value=ast.Name() | ast.Subscript() as b)
        ):
            head, _, rest = code[node].partition(code[a])
            middle, _, tail = rest.rpartition(code[b])
            yield code.put("wrong-way-round", node, head + code[b] + middle + code[a] + tail)


def variables(code: Code, node: Any) -> Edits:
    """One for another, in one place or all through a statement."""
    if not isinstance(node, ast.Name) or node.id not in code.variables:
        return
    # `a > a` may pass, by being always false, but is never what was meant. Nor is `for a in a`.
    pair, word = code.parent[node], rf"""(?<![\w.'"]){node.id}\b"""
    beside = ast.iter_child_nodes(pair) if type(pair) in (ast.Compare, ast.BinOp) else [node]
    taken = {getattr(each, "id", "") for each in beside}
    taken |= {*code.parameters} if type(pair) is ast.For and pair.target is node else set()
    statement = code.statement(node)
    holders = dict.fromkeys([getattr(statement, "test", statement), statement])
    wholes = [each for each in holders if len(re.findall(word, code[each])) in (2, 3)]
    for other in (each for each in code.variables if each not in taken):
        yield code.put("wrong-variable", node, other)
        for each in wholes if type(node.ctx) is ast.Load or type(pair) is not ast.For else []:
            yield code.put("wrong-variable", each, re.sub(word, other, code[each]), about=node)


SMALL, LARGER = (twins, parts, operators), (both_sides, variables)
