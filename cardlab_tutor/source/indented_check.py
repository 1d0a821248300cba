"""Notices a `check` line, or a trial call, that has slipped into the answer above it."""

import ast
from itertools import pairwise

from cardlab_tutor.source.cells import UNREADABLE, parse


def indented_check(source: str) -> str:
    """What to tell the learner who has run this cell, or nothing."""
    try:
        body = parse(source).body if "check" in source or "print" in source else []
    except UNREADABLE:
        return ""
    for answer in body:
        if isinstance(answer, ast.FunctionDef | ast.ClassDef):
            for line in ast.walk(answer):
                if isinstance(line, ast.Expr) and _checks(line, answer.name):
                    return (
                        f"Line {line.lineno}, {ast.unparse(line)}, is indented, so it is part of "
                        f"{answer.name} and does not check it. Delete the spaces at the start of "
                        "that line, and run the cell again."
                    )
            if stranded := _printed_after_return(answer):
                return (
                    f"Line {stranded.lineno} is indented, so it is part of {answer.name}, and "
                    "comes after its return. Delete the spaces at the start of that line, and "
                    "run the cell again."
                )
    return ""


def _printed_after_return(answer: ast.FunctionDef | ast.ClassDef) -> ast.stmt | None:
    for before, line in pairwise(answer.body):
        match before, line:
            case ast.Return(), ast.Expr(ast.Call(ast.Name("print"), [ast.Call(ast.Name(name))])):
                return line if name == answer.name else None
    return None


def _checks(line: ast.Expr, name: str) -> bool:
    match line.value:
        case ast.Call(ast.Name("check"), [ast.Name(named) | ast.Constant(named)]):
            return named == name
    return False
