"""Changes to which lines run, and when."""

import ast
from itertools import takewhile
from typing import Any

from cardlab_tutor.diagnosis.repair.editing import Code, Edit, Edits

_SIMPLE = (ast.Return, ast.Assign, ast.AugAssign, ast.Expr, ast.Delete, ast.Raise, ast.Break)
_COMPOUND = (ast.For, ast.While, ast.If)


def indentation(code: Code, node: Any) -> Edits:
    if not isinstance(node, (*_SIMPLE, ast.If)):
        return
    block, parent, loop = code.block(node), code.parent[node], code.loop_around(node)
    if loop and isinstance(node, ast.Return) and loop is parent:
        yield code.move("returns-in-loop", node, loop.end_lineno, code.indent(loop))
    elif (
        loop
        and isinstance(node, ast.Return)
        and isinstance(parent, ast.If)
        and parent.orelse == [node]
    ):
        if code.lines[node.lineno - 2].strip() == "else:":
            end, indent = loop.end_lineno, code.indent(loop)
            yield code.move("else-in-loop", node, end, indent, first=node.lineno - 1)
    elif node is block[-1] and len(block) > 1 and isinstance(parent, _COMPOUND):
        yield code.move("indentation", node, parent.end_lineno or 0, code.indent(parent))
    for above in block[: block.index(node)][-1:]:
        if isinstance(above, _COMPOUND):
            last = (above.orelse or above.body)[-1]
            yield code.move("indentation", node, node.lineno - 1, code.indent(last))


def order(code: Code, node: Any) -> Edits:
    if not isinstance(node, (*_SIMPLE, ast.If)):
        return
    block, loop = code.block(node), code.loop_around(node)
    below = block[block.index(node) + 1 :]
    if isinstance(node, ast.Assign):
        if loop and len(block) > 1:
            yield code.move("reset-in-loop", node, loop.lineno - 1, code.indent(loop))
        for later in below:
            if isinstance(later, ast.For | ast.While):
                first = later.body[0]
                yield code.move("set-only-once", node, first.lineno - 1, code.indent(first))
    if below and not isinstance(below[0], ast.Return):
        yield code.move("line-order", node, below[0].end_lineno, code.indent(node))


def endings(code: Code, node: Any) -> Edits:
    match node:
        case ast.FunctionDef(body=[*_, last]) if not isinstance(last, ast.Return):
            if isinstance(last, ast.Expr):
                yield code.put("result-unused", last, f"return {code[last]}")
            sizes = [f"len({name})" for name in code.parameters]
            for value in [*reversed(code.variables), *sizes, "True", "False", "0"]:
                line = f"{code.indent(last)}return {value}"
                yield code.add("no-return", last, last.end_lineno or 0, line)
        case ast.Return(value=ast.expr() as value) if code.loop_around(node):
            yield code.put("return-for-yield", node, f"yield {code[value]}")
        case ast.Expr(value=ast.Call(func=ast.Name(id=name))) if name == code.root.name:
            yield code.put("result-unused", node, f"return {code[node]}")


def empty_argument(code: Code, node: Any) -> Edits:
    if node is code.root and isinstance(node, ast.FunctionDef):
        first = node.body[bool(ast.get_docstring(node)) and len(node.body) > 1]
        indent = code.indent(first)
        for place, parameter in enumerate(node.args.args):
            if result := code.clues.when_empty.get(place):
                lines = f"{indent}if len({parameter.arg}) == 0:", f"{indent * 2}return {result}"
                yield code.add("empty-case", parameter, first.lineno - 1, *lines)


def chains(code: Code, node: Any) -> Edits:
    match node:
        case ast.If() if (block := code.block(node)).index(node):
            if isinstance(block[block.index(node) - 1], ast.If):
                yield code.put("if-for-elif", node, f"el{code[node]}", about=node.test)
                chain = list(takewhile(lambda n: type(n) is ast.If, block[block.index(node) :]))
                lines = list(code.lines)
                for each in chain:
                    lines[each.lineno - 1] = lines[each.lineno - 1].replace("if", "elif", 1)
                yield Edit("if-for-elif", node.test, "\n".join(lines))


def branches(code: Code, node: Any) -> Edits:
    if isinstance(node, ast.Break):
        yield code.put("leaves-the-loop", node, "continue")
    if (
        isinstance(node, ast.If)
        and node.orelse
        and code.lines[node.orelse[0].lineno - 2].strip() == "else:"
    ):
        lines = code.lines[: node.orelse[0].lineno - 2] + code.lines[node.end_lineno :]
        yield Edit("extra-else", node.orelse[0], "\n".join(lines))
    if isinstance(node, ast.If) and not node.orelse:
        yield code.put("only-once", node, "while" + code[node].removeprefix("if"), about=node.test)
        if code.loop_around(node) and not isinstance(last := node.body[-1], ast.Return | ast.Break):
            yield code.add(
                "carries-on", node.test, last.end_lineno or 0, f"{code.indent(last)}break"
            )


def missing_lines(code: Code, node: Any) -> Edits:
    match node:
        case ast.While(test=test, body=[*_, last]):
            tested = {each.id for each in ast.walk(test) if isinstance(each, ast.Name)}
            for name in [each for each in code.variables if each in tested]:
                for step in ("+= 1", "-= 1", *(f"+= {each}" for each in code.parameters)):
                    line = f"{code.indent(last)}{name} {step}"
                    yield code.add("nothing-moves-on", test, last.end_lineno or 0, line)
        case ast.AugAssign(target=ast.Name(id=name)):
            around = [each for each in code.above(node) if isinstance(each, ast.FunctionDef)]
            if len(around) > 1:
                first = around[0].body[0]
                line = f"{code.indent(first)}nonlocal {name}"
                yield code.add("assigned-inside", node.target, first.lineno - 1, line)
        case ast.For(iter=given) | ast.Expr(value=ast.Call(args=[given])):
            if code[given] in code.parameters:
                line = f"{code.indent(node)}{code[given]}.clear()"
                yield code.add("not-emptied", given, node.end_lineno or 0, line)


def extra_lines(code: Code, node: Any) -> Edits:
    if isinstance(node, _SIMPLE) and len(code.block(node)) > 1:
        lines = code.lines[: node.lineno - 1] + code.lines[node.end_lineno :]
        yield Edit("extra-line", node, "\n".join(lines))
