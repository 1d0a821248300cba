"""Slips that can be recognised by their look, and the change that would mend each."""

import ast
import re
from difflib import get_close_matches
from typing import Any

from cardlab_tutor.diagnosis.repair.editing import Code, Edits

_GIVE_NONE = {"append", "extend", "insert", "remove", "sort", "reverse", "clear", "shuffle", "add"}
_RESIZE = {"append", "insert", "remove", "pop"}
_METHODS = {name for kind in (list, str, dict, set) for name in dir(kind) if name[0] != "_"}
_ATTRIBUTES = ["value", "disabled", "description", "children"]
_MODULES = ("random", "math", "itertools", "statistics", "collections")


def _gives_none(node: Any) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") in _GIVE_NONE


def lost_results(code: Code, node: Any) -> Edits:
    match node:
        case ast.Call(ast.Attribute(owner, "sort" | "reverse" as name), [], []):
            if not isinstance(code.parent[node], ast.Expr):
                copy = f"sorted({code[owner]})" if name == "sort" else f"{code[owner]}[::-1]"
                yield code.put("uses-none", node, copy)
        case ast.Assign(value=call) if _gives_none(call):
            yield code.put("uses-none", node, code[node.value], about=call)
        case ast.Return(value=ast.Call(func=ast.Attribute(value=owner)) as call) if _gives_none(
            call
        ):
            for changed in [owner, *call.args[:1]]:
                yield code.put("uses-none", node, code[call], f"return {code[changed]}", about=call)
        case ast.Expr(value=ast.Call(args=[ast.Call(args=[item]) as call]) as outer) if _gives_none(
            call
        ):
            used = f"{code[outer.func]}({code[item]})"
            yield code.put("uses-none", node, code[call], used, about=call)
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[shown])):
            yield code.put("prints-instead", node, f"return {code[shown]}")
        case ast.Expr(value=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
            yield code.between("compares-for-assigns", node, left, right, "==", "=")
        case ast.Return(value=ast.Call(func=ast.Name(id=name)) as call) if name.endswith("Error"):
            yield code.put("returns-the-error", node, f"raise {code[call]}")


def punctuation(code: Code, node: Any) -> Edits:
    parent = code.parent.get(node)
    match node:
        case ast.Assign(targets=[target], value=value) if re.search(r"=[+-] ", code[node]):
            sign, rest = code[value][0], code[value][1:].strip()
            yield code.put("equals-plus", node, f"{code[target]} {sign}= {rest}")
        case ast.Assign(targets=[target], value=ast.UnaryOp(op=ast.UAdd(), operand=value)):
            yield code.put("equals-plus", node, f"{code[target]} += {code[value]}")
        case ast.Constant(value=str(text)) if not isinstance(parent, ast.JoinedStr | ast.Expr):
            if re.search(r"\{.+\}", text) and getattr(parent, "attr", "") != "format":
                yield code.put("missing-f", node, f"f{code[node]}")
            if (parted := re.sub(r"""(?<=\w["'])(?=\s+["']\w)""", ",", code[node])) != code[node]:
                yield code.put("missing-comma", node, parted)
            if re.fullmatch(r"None|True|False|list|int|str|\d+", text) or text in code.variables:
                yield code.put("needless-quotes", node, text)


def call_brackets(code: Code, node: Any) -> Edits:
    parent = code.parent.get(node)
    match node:
        case ast.Subscript(value=ast.Attribute(attr=name) as method) if name in _METHODS:
            yield code.put("square-for-round", node, f"{code[method]}({code[node.slice]})")
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in _METHODS:
            if getattr(parent, "func", None) is not node and not isinstance(parent, ast.keyword):
                yield code.put("not-called", node, f"{code[node]}()")
        case ast.Name() if type(parent) is not ast.Call and node.id in code.clues.functions:
            for given in ["", *code.variables]:
                yield code.put("not-called", node, f"{node.id}({given})")
        case ast.Call(func=ast.Name(id=name), args=[index]) if name in code.variables:
            yield code.put("round-for-square", node, f"{name}[{code[index]}]")
        case ast.Call(func=ast.Attribute(attr="append"), args=[_, _, *_]):
            items = ", ".join(code[each] for each in node.args)
            yield code.put("append-takes-one", node, f"{code[node.func]}(({items}))")
        case ast.Call(func=ast.Attribute(attr="on_click"), args=[ast.Call(func=callback) as call]):
            yield code.put("called-too-soon", call, code[callback])


def conditions(code: Code, node: Any) -> Edits:
    match node:
        case ast.BoolOp(values=[ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq() as op]), *rest]):
            if all(isinstance(each, ast.Constant | ast.Name | ast.List) for each in rest):
                first: Any = node.values[0]
                options = ", ".join(code[each] for each in [*first.comparators, *rest])
                test = "in" if isinstance(op, ast.Eq) else "not in"
                yield code.put("half-a-comparison", node, f"{code[left]} {test} ({options})")
        case ast.Compare(left=left, ops=[op], comparators=[right]):
            size = "==" if isinstance(op, ast.Eq | ast.Is) else ">"
            if code[right] in ("None", "[]", "()", "False", "0"):
                yield code.put("test-for-empty", node, f"len({code[left]}) {size} 0")


def sharing(code: Code, node: Any) -> Edits:
    match node:
        case ast.For(iter=ast.Name(id=name) as source):
            calls = (getattr(each, "func", None) for each in ast.walk(node))
            methods = [each for each in calls if isinstance(each, ast.Attribute)]
            if any(each.attr in _RESIZE and code[each.value] == name for each in methods):
                yield code.put("changed-while-looping", source, f"list({name})")
            item, whole = code[node.target], code[node]
            targets = (each.targets[0] for each in ast.walk(node) if isinstance(each, ast.Assign))
            for each in [target for target in targets if code[target] == item][:1]:
                text = whole.replace(f"{item} in {name}", f"place, {item} in enumerate({name})", 1)
                text = re.sub(rf"(?m)^(\s*){re.escape(item)} = ", rf"\1{name}[place] = ", text)
                yield code.put("item-rebound", node, text, about=each)
        case ast.Assign(targets=[ast.Name(id=name) as target]) if name in code.parameters:
            yield code.put("parameter-rebound", target, f"{name}[:]")
        case ast.Assign(targets=[ast.Name()], value=ast.Name() as value):
            yield code.put("not-a-copy", value, f"list({value.id})", about=node)
        case ast.AugAssign(target=ast.Name(id=name)):
            around = [each for each in code.above(node) if isinstance(each, ast.FunctionDef)]
            for gap in [each for each in code.gaps if each.holder in around[:-1]][:1]:
                yield code.add("assigned-inside", node.target, gap, f"nonlocal {name}")._replace(
                    line=0
                )
        case ast.BinOp(
            left=ast.List(elts=[ast.List() | ast.BinOp() as item]), op=ast.Mult(), right=count
        ):
            yield code.put(
                "one-list-repeated", node, f"[{code[item]} for _ in range({code[count]})]"
            )


def spelling(code: Code, node: Any) -> Edits:
    clues = code.clues
    match node:
        case ast.Name(id=name, ctx=ast.Load()) if name == clues.unknown:
            if name in _MODULES and isinstance(code.root, ast.FunctionDef):
                first = code.root.body[0]
                yield code.put("not-imported", first, f"import {name}", code[first], about=node)
            close = get_close_matches(name, [*code.variables, *clues.known], n=2)
            for other in dict.fromkeys([*close, *code.variables]):
                yield code.put("unknown-name", node, other)
            yield code.put("unknown-name", node, f'"{name}"')
        case ast.Attribute(attr=name) if name == clues.unknown or type(node.ctx) is ast.Store:
            for other in get_close_matches(name, [*clues.known, *_ATTRIBUTES], n=2):
                yield code.put("misspelt-attribute", node, f"{code[node.value]}.{other}")
        case ast.Constant(value=str(text)) if text not in clues.words:
            alike = [word for word in clues.words if word.lower() == text.lower()]
            for other in alike or get_close_matches(text, clues.words, n=1, cutoff=0.7):
                in_f_string = isinstance(code.parent[node], ast.JoinedStr)
                yield code.put("misspelt-text", node, other if in_f_string else f'"{other}"')


RULES = (lost_results, punctuation, call_brackets, conditions, sharing, spelling)
