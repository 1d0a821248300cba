"""Finds in a learner's code the line that a message speaks of."""

import ast
import re
from collections.abc import Iterator

from cardlab_tutor.source.source_lookup import AnswerSource, Definition, Place


def found(pattern: str, answer: AnswerSource) -> list[Place]:
    """Where a pattern matches the start of a line or more, laid out as Python would write it."""
    return [
        each.place(node.lineno)
        for each, node in _statements(answer)
        if re.match(f".*(?:{pattern})", ast.unparse(node))
    ]


def _statements(answer: AnswerSource) -> Iterator[tuple[Definition, ast.stmt]]:
    for each in answer.definitions:
        for node in ast.walk(each.tree):
            is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            if isinstance(node, ast.stmt) and not is_text:
                yield each, node


def only_use(name: str, answer: AnswerSource) -> Place | None:
    """The line that uses an unknown name, if no other has it and so might have misspelt it."""
    nodes = [(each, node) for each in answer.definitions for node in ast.walk(each.tree)]
    places = {each.place(n.lineno) for each, n in nodes if isinstance(n, ast.Name) and n.id == name}
    return places.pop() if len(places) == 1 else None


def only_line(answer: AnswerSource) -> Place | None:
    """If one line does all the work, there is nowhere else for the fault to be."""
    match list(_statements(answer)):
        case [(_, ast.FunctionDef()), (each, node), *rest] if node.lineno == node.end_lineno:
            made = [f"return {ast.unparse(name)}" for name in getattr(node, "targets", [])]
            if [ast.unparse(line) for _, line in rest] in ([], made):
                return each.place(node.lineno)
    return None


def runs_off_the_end(answer: AnswerSource) -> Place | None:
    """Its last line, if it has no `return` there, and none elsewhere that could give None."""
    for each in answer.definitions[:1]:
        if isinstance(each.tree, ast.FunctionDef):
            returns = [node.value for node in ast.walk(each.tree) if isinstance(node, ast.Return)]
            # With an `else`, the example may never have come near the last line.
            forks = isinstance(last := each.tree.body[-1], ast.If) and last.orelse
            if all(map(_is_something, returns)) and not forks:
                return each.place(each.tree.end_lineno or 1)
    return None


def _is_something(value: ast.expr | None) -> bool:
    match value:
        case ast.Constant(value=constant):
            return constant is not None
        case ast.Call(func=ast.Name(id="len" | "str" | "int" | "list" | "sorted" | "sum")):
            return True
    return isinstance(value, ast.BinOp | ast.Compare | ast.List | ast.Tuple | ast.JoinedStr)
