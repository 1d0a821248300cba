"""Changes to one expression. None of them knows what the exercise is."""

import ast
from functools import lru_cache
from itertools import combinations, permutations, product
from typing import Any

from cardlab_tutor.diagnosis.repair.editing import Code, Edits, atom, words_in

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
startswith endswith,isupper islower isalpha isdigit isalnum"""
_TWINS = {name: group.split() for group in _ALIKE.split(",") for name in group.split()}
_FORMS = {
    "off-by-one": "{} + 1;{} - 1",
    "comparison": "not {};{} == 0",
    "wrong-kind": "list({});str({});int({});tuple({});len({});set({});sum({});"
    "{}.split();' '.join({});''.join({})",
    "item-or-list": "[{}]",
    "whole-for-part": "{}[0];{}[1];{}[-1];{}[1:];{}[:-1];{}.values();{}.items()",
    "reversed-order": "{}[::-1];sorted({})",
    "wrong-sign": "-{};abs({});max(0, {})",
    "untidy-text": "{}.lower();{}.upper();{}.strip()",
    "loop-source": "range({});range(len({}))",
}
_SUMS: dict[Any, str] = {
    int: "{} + {};{} - {};{} * {};{} % {}",
    str: "{} + {};{1} + {0}",
    list: "{} + {}",
}
_HOLDS_A_SUM = (ast.Return, ast.Assign, ast.AugAssign, ast.Tuple)
_TERMS = (ast.Name, ast.Constant, ast.Subscript, ast.Call, ast.Attribute, ast.BinOp, ast.UnaryOp)


def is_value(code: Code, node: Any) -> bool:
    """Whether another expression could stand in its place."""
    parent = code.parent.get(node)
    is_read = isinstance(node, ast.expr) and type(getattr(node, "ctx", ast.Load())) is ast.Load
    is_text = isinstance(parent, ast.JoinedStr | ast.Expr) or isinstance(node, ast.Slice)
    return is_read and not is_text and getattr(parent, "func", None) is not node


def is_test(code: Code, node: Any) -> bool:
    parent = code.parent.get(node)
    is_asked = getattr(parent, "test", None) is node or node in getattr(parent, "ifs", ())
    return is_asked or isinstance(parent, ast.BoolOp) or isinstance(node, ast.Compare | ast.BoolOp)


def _spelt(sign: ast.AST) -> list[str]:
    return _SIGNS.get(type(sign), "").split(",")


def operators(code: Code, node: Any) -> Edits:
    match node:
        case ast.Compare(left=left, ops=signs, comparators=rights):
            for before, sign, after in zip([left, *rights], signs, rights, strict=False):
                old, *others = _spelt(sign)
                yield from (code.between("comparison", node, before, after, old, e) for e in others)
        case (
            ast.BinOp(left=left, op=operator, right=right)
            | ast.AugAssign(target=left, op=operator, value=right)
            | ast.BoolOp(values=[left, right, *_], op=operator)
        ):
            old, *others = _spelt(operator)
            yield from (code.between("operator", node, left, right, old, each) for each in others)
            if isinstance(node, ast.AugAssign):
                yield code.between("operator", node, left, right, old, "")
        case ast.Constant(value=bool(value)):
            yield code.put("wrong-value", node, str(not value))
        case ast.Assign(targets=[target], value=value) if code.loop_around(node):
            yield code.between("replaces-the-total", node, target, value, "=", "+=")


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


def numbers(code: Code, node: Any) -> Edits:
    match node:
        case ast.Constant(value=int(number)) if not isinstance(number, bool):
            yield from (code.put("off-by-one", node, str(number + step)) for step in (1, -1))
            unused = [each for each in code.clues.numbers if each not in words_in(code.text)]
            yield from (code.put("wrong-value", node, each) for each in unused)
        case ast.List(elts=[]):
            yield from (code.put("wrong-value", node, each) for each in ("{}", '[""]', "[0]"))
        case ast.Name() | ast.Call() | ast.BinOp() if is_value(code, node):
            is_bound = isinstance(code.parent[node], ast.Call | ast.Slice | ast.Subscript)
            if (is_bound or type(code.parent[node]) in _HOLDS_A_SUM) and (
                code.kind(code[node], node) in (int, None)
            ):
                yield from (code.put("off-by-one", node, code[node] + e) for e in (" + 1", " - 1"))


def parts(code: Code, node: Any) -> Edits:
    """Less than was written: an expression's own part, or all of a list but one."""
    match node:
        case ast.BinOp(left=left, op=ast.Add() | ast.Sub(), right=ast.Constant(value=1)):
            yield code.put("off-by-one", node, code[left])
        case ast.BoolOp(values=items) | ast.List(elts=items) if len(items) in range(2, 14):
            word = f" {_spelt(node.op)[0]} " if isinstance(node, ast.BoolOp) else ", "
            for item in items:
                texts = [
                    atom(code[e]) if type(e) is ast.BoolOp else code[e]
                    for e in items
                    if e is not item
                ]
                rest = f"[{word.join(texts)}]" if word == ", " else word.join(texts)
                yield code.put(
                    "extra-part" if word == ", " else "extra-condition", node, rest, about=item
                )
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield code.put("comparison", node, code[operand])


def unwrapped(code: Code, node: Any) -> Edits:
    if is_value(code, node) and isinstance(node, (*_TERMS, ast.List, ast.IfExp)):
        inner = [*ast.iter_child_nodes(node), getattr(getattr(node, "func", None), "value", None)]
        slip = "part-for-whole" if isinstance(node, ast.Subscript) else "extra-part"
        yield from (code.put(slip, node, code[e]) for e in inner if e and is_value(code, e))


def calls(code: Code, node: Any) -> Edits:
    if not isinstance(node, ast.Call):
        return
    owner, dot, name = code[node.func].rpartition(".")
    given = [code[each] for each in [*node.args, *node.keywords]]

    def called(slip: str, *arguments: str, method: str = name) -> Any:
        return code.put(slip, node, f"{owner}{dot}{method}({', '.join(arguments)})")

    if name in ("randint", "randrange") and isinstance(loop := code.loop_around(node), ast.For):
        place, short = code[loop.target], " - 1" if name == "randint" else ""
        ranges = [f"{place}, len({each}){short}" for each in code.parameters[:1]]
        ranges.insert(not code[loop.iter].endswith("-1)"), f"0, {place}{'' if short else ' + 1'}")
        yield from (called("random-range", each) for each in ranges)
    for twin in (each for each in _TWINS.get(name, []) if each != name):
        yield called("wrong-method", *given, method=twin)._replace(node=node.func)
    if name in ("pop", "insert", "append"):
        ends = {"pop": [] if given else ["0"], "insert": given[1:], "append": ["0", *given]}[name]
        other = {"insert": "append", "append": "insert"}.get(name, name)
        yield called("wrong-end", *ends, method=other)
    if name in ("sort", "sorted", "max", "min"):
        yield called("reversed-order", *given, "reverse=True")
        for key in ["len", *(f"{each}.get" for each in given[:1]), "lambda item: item[1]"]:
            yield called("wrong-method", *given, f"key={key}")
    for at, each in product(
        {0, len(given)}, code.variables if name in code.clues.functions else []
    ):
        yield called("missing-part", *given[:at], each, *given[at:])
    if name in ("zip", "range") and len(given) == 1:
        yield (
            called("not-spread", f"*{given[0]}")
            if name == "zip"
            else called("off-by-one", "1", *given)
        )
    for at in range(len(given) if name != "pop" else 0):
        yield called("extra-part", *given[:at], *given[at + 1 :])


def wrappers(code: Code, node: Any) -> Edits:
    if not is_value(code, node) or isinstance(node, ast.Constant):
        return
    is_source = getattr(code.parent[node], "iter", None) is node
    fitting = {"comparison": is_test(code, node), "loop-source": is_source}
    # A line's own value may become another kind of thing only if some kind is seen to be wrong.
    is_settled = type(code.parent[node]) in _HOLDS_A_SUM and not code.clues.is_misshapen
    kind = code.kind(code[node], node) if is_settled else None
    for slip in (each for each in _FORMS if fitting.get(each, not is_test(code, node))):
        for form in _FORMS[slip].split(";"):
            is_bracketed = "({})" in form and type(node) is not ast.Tuple
            text = form.format(code[node] if is_bracketed else atom(code[node]))
            if not kind or code.kind(text, node) in (kind, None):
                yield code.put("loop-source" if is_source else slip, node, text)
    if isinstance(node, ast.Subscript) and not any(is_test(code, n) for n in code.above(node)):
        yield code.put("looks-for-takes", node, f"{code[node.value]}.pop({code[node.slice]})")


def guards(code: Code, node: Any) -> Edits:
    """For an item that the example asks for, and that is not there."""
    line = code.statement(node)
    if isinstance(node, ast.Subscript) and code.clues.seen.fails(code[node], line.lineno):
        whole, at = code[node.value], code[node.slice]
        for text in (f"{whole}.get({at}, 0)", f"{whole}.setdefault({at}, [])"):
            yield code.put("may-be-absent", node, text)
        if getattr(line, "target", None) is node:
            yield code.put(
                "may-be-absent", line, f"{whole}.setdefault({at}, 0)", code[line], about=node
            )
        for test in (f"{at} in {whole}", whole, f"{at} < len({whole})"):
            for each in [n for n in code.above(node) if is_test(code, n)][:1]:
                yield code.put("may-be-absent", each, f"{test} and {code[each]}", about=node)
            if code.starts_a_line(line) and line.lineno == line.end_lineno:
                yield code.put(
                    "may-be-absent", line, f"if {test}:", f"    {code[line]}", about=node
                )


def both_sides(code: Code, node: Any) -> Edits:
    match node:
        case ast.Compare(left=a, comparators=[b]):
            middle = code[node].removeprefix(code[a]).removesuffix(code[b])
            for form in ("{}[0]", "{}[1]", "len({})", "{}.lower()"):
                left, right = (form.format(atom(code[each])) for each in (a, b))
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
        case ast.Subscript(slice=ast.Name() | ast.Constant() | ast.UnaryOp() as at):
            for text in (f"{code[at]}:", f":{code[at]}"):
                yield code.put("item-or-list", at, text, about=node)
        case ast.Slice(lower=lower, upper=upper, step=None) if lower or upper:
            yield code.put("wrong-end", node, f":{code[lower]}" if lower else f"{code[upper]}:")


def variables(code: Code, node: Any) -> Edits:
    if isinstance(node, ast.Name) and node.id in code.variables:
        # `a > a` may pass, by being always false, but is never what was meant.
        pair = code.parent[node] if type(code.parent[node]) in (ast.Compare, ast.BinOp) else node
        taken = {
            each.id
            for each in ast.walk(pair)
            if code.parent.get(each) is pair and type(each) is ast.Name
        }
        if isinstance(loop := code.parent[node], ast.For) and loop.target is node:
            taken |= {*code.parameters}  # nor is `for cards in cards`
        others = [each for each in code.variables if each not in taken | {node.id}]
        yield from (code.put("wrong-variable", node, each) for each in others)
    elif isinstance(node, ast.Constant) and type(code.parent[node]) in (
        ast.AugAssign,
        ast.Subscript,
    ):
        yield from (code.put("wrong-value", node, each) for each in code.variables)


@lru_cache(maxsize=8)
def terms(code: Code) -> list[str]:
    """The values that the code speaks of, and those that are one step from them."""
    written = [code[n] for n in code.nodes if isinstance(n, _TERMS) and is_value(code, n)]
    near = [f"len({name})" for name in code.variables]
    near += [f"{name}[{at}]" for name in code.variables for at in [*code.variables, "0", "-1"]]
    short = [each for each in written if len(each) < 24]
    constants = [*code.clues.numbers, "0", "1", "-1", "2", '""', '" "', "[]"]
    return list(dict.fromkeys([*code.variables, *short, *constants, *near]))


def usable(code: Code, near: Any, kind: type | None) -> list[str]:
    """Where the example shows nothing, only the variables are worth trying."""
    if kind is None:
        return code.variables
    return [each for each in terms(code) if code.kind(each, near) is kind]


def other_values(code: Code, node: Any) -> Edits:
    if isinstance(node, ast.Return) and node.value:
        tests = [f"len({each}) == 0" for each in code.variables if code.clues.result is bool]
        for value in [*code.clues.when_empty.values(), "False", "True", "0", "-1", *tests]:
            yield code.put("wrong-value", node.value, value)
    if is_value(code, node) and isinstance(node, _TERMS):
        options = usable(code, node, code.kind(code[node], node))
        holder = code.parent[node]
        if is_value(code, holder) and code.clues.seen.fails(
            code[holder], code.statement(node).lineno
        ):
            options = terms(code)  # its kind may be the very fault
        yield from (code.put("wrong-value", node, each) for each in options)


def longer(code: Code, node: Any) -> Edits:
    """Something that was left out of a sum, or of a list."""
    parent = code.parent.get(node)
    if isinstance(node, ast.List | ast.Tuple) and isinstance(parent, ast.Compare):
        start, end = code[node][:-1], code[node][-1]
        yield from (code.put("missing-part", node, f"{start}, {e}{end}") for e in code.clues.given)
    if not is_value(code, node) or type(parent) not in (*_HOLDS_A_SUM, ast.Call, ast.Subscript):
        return
    kind = code.clues.result if isinstance(parent, ast.Return) else code.kind(code[node], node)
    calls = [
        f"{code.root.name}({name}[1:])"
        for name in code.parameters
        if code.root.name + "(" in code[node]
    ]
    for form in filter(None, _SUMS.get(kind, "").split(";")):
        for each in [*calls, *usable(code, node, kind)[:12]]:
            yield code.put("missing-part", node, form.format(atom(code[node]), atom(each)))


def other_tests(code: Code, node: Any) -> Edits:
    if is_test(code, node) and not isinstance(code.parent[node], ast.BoolOp):
        for a, b in permutations(usable(code, node, int)[:6], 2):
            for test in [f"{a} {sign} {b}" for sign in ("==", "<", "!=") if not a.isdigit()]:
                for word in ("and", "or"):
                    yield code.put("comparison", node, f"{code[node]} {word} {test}")
