"""Small changes that suit almost any expression, and so are tried after the known slips."""

import ast
from typing import Any

from cardlab_tutor.diagnosis.repair.editing import Code, Edits

_COMPARISONS: dict[Any, list[str]] = {
    ast.Lt: ["<", "<=", ">", ">="],
    ast.LtE: ["<=", "<", ">=", ">"],
    ast.Gt: [">", ">=", "<", "<="],
    ast.GtE: [">=", ">", "<=", "<"],
    ast.Eq: ["==", ">=", "<=", "!="],
    ast.NotEq: ["!=", "==", "<", ">"],
    ast.In: ["in", "not in"],
    ast.NotIn: ["not in", "in"],
    ast.Is: ["is", "==", "is not"],
    ast.IsNot: ["is not", "!=", "is"],
}
_OPERATORS: dict[Any, list[str]] = {
    ast.Add: ["+", "-"],
    ast.Sub: ["-", "+"],
    ast.Mult: ["*", "+"],
    ast.Div: ["/", "//", "*"],
    ast.FloorDiv: ["//", "/", "%"],
    ast.Mod: ["%", "//"],
    ast.BitXor: ["^", "**"],
    ast.And: ["and", "or"],
    ast.Or: ["or", "and"],
}
_PAIRS = ("append extend", "min max", "any all", "upper lower", "randint randrange", "pop remove")
_TWINS = {a: b for pair in _PAIRS for a, b in (pair.split(), pair.split()[::-1])}


def least_changes(code: Code, node: Any) -> Edits:
    """Those to be tried before a bigger change that would also pass."""
    match node:
        case ast.BinOp(left=left, op=ast.Add() | ast.Sub(), right=ast.Constant(value=1)):
            yield code.put("off-by-one", node, code[left])
        case ast.Return(value=ast.Constant() | ast.Tuple(elts=[]) | ast.List(elts=[]) as value):
            for result in code.clues.when_empty.values():
                yield code.put("wrong-value", value, result)


def operators(code: Code, node: Any) -> Edits:
    match node:
        case ast.Compare(left=left, ops=ops, comparators=rights):
            for before, op, after in zip([left, *rights], ops, rights, strict=False):
                old, *others = _COMPARISONS[type(op)]
                for new in others:
                    yield code.between("comparison", node, before, after, old, new)
        case (
            ast.BinOp(left=left, op=sign, right=right)
            | ast.AugAssign(target=left, op=sign, value=right)
            | ast.BoolOp(values=[left, right, *_], op=sign)
        ):
            old, *others = _OPERATORS.get(type(sign), [""])
            for new in others:
                yield code.between("operator", node, left, right, old, new)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield code.put("comparison", node, code[operand])
        case ast.Constant(value=bool(value)):
            yield code.put("wrong-value", node, str(not value))
        case ast.Assign(targets=[target], value=value) if code.loop_around(node):
            yield code.between("replaces-the-total", node, target, value, "=", "+=")


def extra_conditions(code: Code, node: Any) -> Edits:
    """Before a nudge that would pass only by making the condition useless."""
    if isinstance(node, ast.BoolOp):
        word = " and " if isinstance(node.op, ast.And) else " or "
        for part in node.values:
            others = [each for each in node.values if each is not part]
            texts = [
                code.atom(e) if isinstance(e, ast.BoolOp | ast.IfExp) else code[e] for e in others
            ]
            yield code.put("extra-condition", node, word.join(texts), about=part)


def _is_a_position(code: Code, node: Any) -> bool:
    parent = code.parent.get(node)
    if isinstance(parent, ast.Call) and node in parent.args:
        return code[parent.func].endswith(("range", "randint", "islice", "pop", "insert"))
    is_index = getattr(parent, "slice", None) is node and not isinstance(node, ast.Slice)
    is_size = isinstance(node, ast.Call) and code[node.func] == "len"
    return is_index or is_size or isinstance(parent, ast.Slice | ast.Return)


def off_by_one(code: Code, node: Any) -> Edits:
    match node:
        case ast.Constant(value=int(number)) if not isinstance(number, bool):
            for other in (number + 1, number - 1):
                yield code.put("off-by-one", node, str(other))
        case ast.BinOp(op=ast.Add() | ast.Sub(), right=ast.Constant()):
            pass  # its number is nudged by itself
        case ast.Name() | ast.Call() | ast.BinOp() if _is_a_position(code, node):
            for change in (" + 1", " - 1"):
                yield code.put("off-by-one", node, code[node] + change)
        case ast.Subscript(slice=ast.Slice(lower=lower, upper=upper), value=whole):
            for end in (lower, upper):
                if isinstance(end, ast.UnaryOp) and isinstance(end.operand, ast.Name):
                    yield code.put("minus-zero", end, f"len({code[whole]}) - {end.operand.id}")


def calls(code: Code, node: Any) -> Edits:
    if not isinstance(node, ast.Call):
        return
    owner, dot, name = code[node.func].rpartition(".")
    if name in ("randint", "randrange") and isinstance(loop := code.loop_around(node), ast.For):
        place, pick = code[loop.target], f"{owner}{dot}{name}"
        short = " - 1" if name == "randint" else ""
        beyond = "" if short else " + 1"
        ranges = [f"{place}, len({each}){short}" for each in code.parameters[:1]]
        ranges.insert(0 if code[loop.iter].endswith("-1)") else 1, f"0, {place}{beyond}")
        yield from (code.put("random-range", node, f"{pick}({each})") for each in ranges)
    if name in _TWINS:
        yield code.put("wrong-method", node.func, owner + dot + _TWINS[name])
    if name == "pop" and not node.args:
        yield code.put("wrong-end", node, f"{owner}.pop(0)")
    if name == "insert" and len(node.args) == 2:
        yield code.put("wrong-end", node, f"{owner}.append({code[node.args[1]]})")
    if name == "append" and len(node.args) == 1:
        yield code.put("wrong-end", node, f"{owner}.insert(0, {code[node.args[0]]})")
        yield code.put("same-list-added", node.args[0], f"list({code[node.args[0]]})")
    if name in ("sort", "sorted") and "reverse" not in code[node]:
        comma = ", " if node.args or node.keywords else ""
        yield code.put("reversed-order", node, f"{code[node][:-1]}{comma}reverse=True)")
    if name == "zip" and len(node.args) == 1:
        yield code.put("not-spread", node.args[0], f"*{code[node.args[0]]}", about=node)


def shapes(code: Code, node: Any) -> Edits:
    match node:
        case ast.Compare(left=left, comparators=[right]):
            middle = code[node].removeprefix(code[left]).removesuffix(code[right])
            a, b = code.atom(left), code.atom(right)
            for part in ("[0]", "[1]"):
                for x, y in ((a + part, b + part), (a + part, b), (a, b + part)):
                    yield code.put("whole-for-part", node, x + middle + y)
        case ast.Subscript(value=whole, ctx=ast.Load()):
            yield code.put("part-for-whole", node, code[whole])
            # Taking an item in the middle of a test may pass, but is never what was meant.
            if not any(isinstance(each, ast.Compare) for each in code.above(node)):
                yield code.put("looks-for-takes", node, f"{code[whole]}.pop({code[node.slice]})")
        case ast.List(elts=[only]):
            yield code.put("item-or-list", node, code.atom(only))
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            for side in (left, right):
                yield code.put("item-or-list", side, f"[{code[side]}]")
                yield code.put("wrong-kind", side, f"str({code[side]})")
                yield code.put("wrong-kind", side, f"list({code[side]})")
        case ast.AugAssign(op=ast.Add(), value=value):
            yield code.put("item-or-list", value, f"[{code[value]}]")


def wrappers(code: Code, node: Any) -> Edits:
    match node:
        case ast.For(iter=ast.Name() | ast.Call() as source):
            for form in ("range({})", "range(len({}))", "set({})"):
                yield code.put("loop-source", source, form.format(code[source]))
        case ast.Return(value=ast.expr() as value):
            yield code.put("reversed-order", value, f"{code.atom(value)}[::-1]")
            yield code.put("wrong-sign", value, f"-{code.atom(value)}")
            for kind in ("list", "str", "int", "tuple"):
                yield code.put("wrong-kind", value, f"{kind}({code[value]})")


def brackets(code: Code, node: Any) -> Edits:
    match node:
        case ast.BinOp(left=ast.BinOp() as left, right=right) if code[node][0] != "(":
            start = code[node].index(code[left.right], len(code[left.left]))
            yield code.put("precedence", node, f"{code[node][:start]}({code[node][start:]})")
        case ast.BinOp(right=ast.BinOp() as right):
            end = len(code[node]) - len(code[right]) + len(code[right.left])
            yield code.put("precedence", node, f"({code[node][:end]}){code[node][end:]}")


def arrangement(code: Code, node: Any) -> Edits:
    match node:
        case (
            ast.BinOp(left=a, right=b)
            | ast.Tuple(elts=[a, b])
            | ast.Call(args=[a, b])
            | ast.Assign(targets=[ast.Name() as a], value=ast.Name() as b)
        ):
            head, _, rest = code[node].partition(code[a])
            middle, _, tail = rest.rpartition(code[b])
            yield code.put("wrong-way-round", node, head + code[b] + middle + code[a] + tail)


def variables(code: Code, node: Any) -> Edits:
    if isinstance(node, ast.Name) and node.id in code.variables and type(node.ctx) is ast.Load:
        # `a > a` may pass, by being always false, but is never what was meant.
        compared = code.parent[node] if isinstance(code.parent[node], ast.Compare) else node
        taken = {each.id for each in ast.iter_child_nodes(compared) if isinstance(each, ast.Name)}
        others = [other for other in code.variables if other not in taken]
        yield from (code.put("wrong-variable", node, other) for other in others)
    if isinstance(node, ast.Return) and isinstance(node.value, ast.Compare):
        yield from (code.put("wrong-value", node.value, value) for value in ("False", "True"))
    if isinstance(node, ast.Return) and node.value:
        for name in code.parameters:
            yield code.put("wrong-value", node.value, f"len({name})")
