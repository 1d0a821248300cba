"""Changes to which lines run, and when."""

import ast
from itertools import takewhile
from typing import Any

from cardlab_tutor.diagnosis.repair.choices import usable
from cardlab_tutor.diagnosis.repair.editing import Code, Edit, Edits, Gap

_MOST_MOVED = 3
_LOOPS = (ast.For, ast.While)


def _can_move(code: Code, node: Any) -> bool:
    return code.starts_a_line(node) and node.end_lineno - node.lineno < _MOST_MOVED


def _moved(code: Code, node: Any, gap: Gap) -> Edit:
    """It is asked about by how its two places differ."""
    old, new = code.loop_around(node), gap.holder
    new = new if isinstance(new, _LOOPS) else code.loop_around(new)
    leaves = old and old is not new and old not in code.above(new)
    slip = "line-order" if gap.holder is code.parent[node] else "indentation"
    if leaves and isinstance(node, ast.Return):
        slip = "returns-in-loop" if code.parent[node] is old else "else-in-loop"
    elif old is not new and isinstance(node, ast.Assign) and gap.after not in _beside(node):
        slip = "reset-in-loop" if leaves else "set-only-once"
    return code.remove(slip, node, gap)


def _beside(node: Any) -> tuple[int, int]:
    return node.lineno - 1, node.end_lineno


def _elsewhere(code: Code, node: Any) -> list[Gap]:
    """The nearest come first."""
    gaps = [
        gap
        for gap in (code.gaps if _can_move(code, node) else [])
        if not gap.opening
        if not node.lineno <= gap.after < node.end_lineno and gap.holder is not node
        if gap.after not in _beside(node) or gap.holder is not code.parent[node]
    ]
    return sorted(gaps, key=lambda gap: abs(gap.after - node.lineno))


def indentation(code: Code, node: Any) -> Edits:
    gaps = _elsewhere(code, node) if len(code.block(node)) > 1 or code.loop_around(node) else []
    yield from (_moved(code, node, gap) for gap in gaps if gap.after in _beside(node))


def order(code: Code, node: Any) -> Edits:
    """A number can often make up for two lines in the wrong order, so this is tried as early."""
    gaps = [gap for gap in _elsewhere(code, node) if gap.holder is code.parent[node]]
    yield from [_moved(code, node, gap) for gap in gaps if gap.after > node.lineno][:1]


def at_once(code: Code, node: Any) -> Edits:
    """Assignments in a row, made into one, so that none sees what another has done."""
    following = code.block(node)[code.block(node).index(node) :] if code.starts_a_line(node) else []
    row = [*takewhile(lambda each: isinstance(each, ast.Assign), following[:3])]
    if row[1:] and any(code[row[0].targets[0]] in code[each.value] for each in row[1:]):
        for some in (row[:2], row):
            sides = ([each.targets[0] for each in some], [each.value for each in some])
            line = " = ".join(", ".join(code[each] for each in side) for side in sides)
            lines = [*code.lines[: node.lineno - 1], code.indent(node) + line]
            yield Edit("overwrites", node, "\n".join([*lines, *code.lines[some[-1].end_lineno :]]))


def moves(code: Code, node: Any) -> Edits:
    yield from (_moved(code, node, gap) for gap in _elsewhere(code, node)[:10])
    if type(node) is ast.If and len(node.orelse) == 1 and type(other := node.orelse[0]) is ast.If:
        lines, middle, end = code.lines, other.lineno - 1, other.body[-1].end_lineno
        first, second = "\n".join(lines[node.lineno - 1 : middle]), "\n".join(lines[middle:end])
        if not code[node].startswith("elif"):
            first, second = first.replace("if", "elif", 1), second.replace("elif", "if", 1)
        whole = [*lines[: node.lineno - 1], second, first, *lines[end:]]
        yield Edit("line-order", node, "\n".join(whole))


def keywords(code: Code, node: Any) -> Edits:
    match node:
        case ast.If() if code.starts_a_line(node):
            block = code.block(node)
            if (place := block.index(node)) and isinstance(block[place - 1], ast.If):
                lines = list(code.lines)
                for each in takewhile(lambda n: type(n) is ast.If, block[place:]):
                    lines[each.lineno - 1] = lines[each.lineno - 1].replace("if", "elif", 1)
                    yield Edit("if-for-elif", node.test, "\n".join(lines))
            yield code.put("only-once", node, f"while{code[node][2:]}", about=node.test)
        case ast.If():
            yield code.put("elif-for-if", node, code[node].removeprefix("el"), about=node.test)


def removals(code: Code, node: Any) -> Edits:
    if _can_move(code, node):
        yield code.remove("extra-line", node)
        if isinstance(node, ast.If) and not node.orelse:
            body = "\n".join(map(code.unindented, node.body)).split("\n")
            yield code.put("extra-condition", node, *body, about=node.test)


def endings(code: Code, node: Any) -> Edits:
    match node:
        case ast.FunctionDef(body=[*_, last]) if not isinstance(last, ast.Return):
            gap = Gap(end := last.end_lineno or 0, code.indent(last), node, end)
            if isinstance(last, ast.If) and last.orelse:  # the example may have left it long before
                ran = [line for line in code.clues.seen.visits if last.lineno <= line <= end]
                gap = gap._replace(line=max(ran, default=end))
            sizes = [f"len({name})" for name in code.parameters]
            for value in [*reversed(code.variables), *sizes, "True", "False", "0", "-1"]:
                yield code.add("no-return", last, gap, f"return {value}")


def copies(code: Code, node: Any) -> Edits:
    """A line that is needed twice, as after a loop, to finish what its last trip began."""
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.If):
        gaps = [gap for gap in _elsewhere(code, node) if gap.after >= node.lineno]
        yield from (code.add("missing-line", node, gap, code.unindented(node)) for gap in gaps)


def new_lines(code: Code, node: Any) -> Edits:
    for gap in (each for each in code.gaps if each.holder is node and each.last):
        last = gap.last
        loop: Any = node if isinstance(node, _LOOPS) else code.loop_around(node)
        tested = [e for e in code.variables if isinstance(loop, ast.While) and e in code[loop.test]]
        bounds = [f"-= {code[e]}" for e in tested and getattr(loop.test, "comparators", [])]
        for name in tested:
            for step in ("+= 1", "-= 1", *(f"+= {each}" for each in code.parameters), *bounds):
                edit = code.add("nothing-moves-on", loop.test, gap, f"{name} {step}")
                yield edit._replace(line=0 if loop is node else edit.line)
        lines = (["break"] if loop else []) + [f"{name}.clear()" for name in code.parameters]
        looped = [code[loop.target]] if isinstance(loop, ast.For) else []
        for name in code.variables if loop else []:
            if kind := code.kind(name, last):
                lines += [f"{name} = {each}" for each in usable(code, last, kind)[:10]]
                form = "{}.append({})" if kind is list else "{} += {}"
                lines += [form.format(name, each) for each in ["1", *looped] if each != name]
        yield from (code.add("missing-line", last, gap, line) for line in lines)


SMALL, LARGER = (keywords, order, at_once, endings), (removals,)
