"""Changes to one expression. None of them knows what the exercise is."""

import ast
import re
from itertools import combinations
from typing import Any

from cardlab_tutor.diagnosis.repair.editing import Code, Edits, bracketed

_SIGNS: dict[Any, str] = {
    ast.Lt: "<,<=,>,>=,==,!=",
    ast.LtE: "<=,<,>=,>,==",
    ast.Gt: ">,>=,<,<=,==,!=",
    ast.GtE: ">=,>,<=,<,==",
    ast.Eq: "==,>=,<=,!=,>,<,in",
    ast.NotEq: "!=,==,<,>",
    ast.In: "in,not in,==",
    ast.NotIn: "not in,in",
    ast.Is: "is,==,is not",
    ast.IsNot: "is not,!=,is",
    ast.Add: "+,-,*",
    ast.Sub: "-,+",
    ast.Mult: "*,+,/",
    ast.Div: "/,//,*,%",
    ast.FloorDiv: "//,/,%",
    ast.Mod: "%,//",
    ast.Pow: "**,*",
    ast.BitXor: "^,**",
    ast.And: "and,or",
    ast.Or: "or,and",
}
_ALIKE = """append extend,min max,any all,upper lower title capitalize,randint randrange,pop remove,
strip lstrip rstrip,keys values items,index count find,int float round,len sum,sorted reversed,
startswith endswith,isupper islower isalpha isdigit isalnum,upper isupper,lower islower"""
_GROUPS = [group.split() for group in _ALIKE.split(",")]


def _spelt(sign: ast.AST) -> list[str]:
    return _SIGNS.get(type(sign), "").split(",")


def operators(code: Code, node: Any) -> Edits:
    match node:
        case ast.Compare(left=left, ops=signs, comparators=rights):
            for before, sign, after in zip([left, *rights], signs, rights, strict=False):
                old, *others = _spelt(sign)
                yield from (code.between("comparison", node, before, after, old, e) for e in others)
        case ast.BinOp(left, operator, right) | ast.AugAssign(left, operator, right):
            old, *others = _spelt(operator) + [""] * isinstance(node, ast.AugAssign)
            yield from (code.between("operator", node, left, right, old, each) for each in others)
        case ast.BoolOp(operator, parts):
            yield code.put("operator", node, _joined(code, _spelt(operator)[1], parts))
        case ast.Constant(value=bool(value)):
            yield code.put("wrong-value", node, str(not value))
        case ast.Constant(value=int(number)):
            yield from (code.put("off-by-one", node, str(number + step)) for step in (1, -1))


def _joined(code: Code, word: str, tests: list[Any]) -> str:
    return f" {word} ".join(bracketed(code[each], " or | if ") for each in tests)


def brackets(code: Code, node: Any) -> Edits:
    def operands(each: Any) -> list[Any]:
        inner = [part for part in ast.iter_child_nodes(each) if isinstance(part, ast.expr)]
        is_sum = type(each) is type(node) and (each is node or f"({code[each]})" not in code[node])
        return [leaf for part in inner for leaf in operands(part)] if is_sum else [each]

    if isinstance(node, ast.BinOp | ast.BoolOp):
        if type(code.parent[node]) is not type(node) or f"({code[node]})" in code.text:
            spans = sorted(combinations(operands(node)[:8], 2), key=lambda p: -p[0].col_offset)
            whole = operands(node)[0], operands(node)[-1]
            yield from (code.bracket("precedence", node, *each) for each in spans if each != whole)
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
            tests = _joined(code, _spelt(node.op)[0], rest)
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
        case ast.List() | ast.Tuple() if isinstance(code.parent[node], ast.Compare):
            start, end = code[node][:-1], code[node][-1]
            for each in code.clues.given:
                yield code.put("missing-part", node, f"{start}, {each}{end}")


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
