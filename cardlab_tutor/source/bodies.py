"""What a function's body is, where that matters more than what it does."""

import ast
from contextlib import suppress
from typing import Any

from cardlab_tutor.source import bytecode
from cardlab_tutor.source.cells import UNREADABLE, parse
from cardlab_tutor.source.source_lookup import body_of


def is_untouched(function: Any, starter: str, made: Any) -> bool:
    """`made` is what the starter makes. Python compiles many attempts, such as `13`, to nothing."""
    if bytecode.outline(function) not in (bytecode.outline(made), bytecode.outline(lambda: None)):
        return False
    if (body := body_of(function)) is None:
        return bytecode.outline(function) is not None
    given = ["..."]
    with suppress(*UNREADABLE):
        given += [_text(each.body) for each in parse(starter).body if hasattr(each, "body")]
    return _text(body) in given


def _text(body: list[ast.stmt]) -> str:
    return "\n".join(map(ast.unparse, body))


def is_a_value(function: Any) -> bool:
    """Whether it gives a value that is written out in full, and works nothing out."""
    if (body := body_of(function)) is None:
        code = getattr(function, "__code__", None)
        return bool(code and not code.co_names and len(code.co_varnames) < 2)
    lines = [each for each in body if not isinstance(each, ast.Expr)]
    match lines:
        case [ast.Assign([ast.Name(name)], value), ast.Return(ast.Name(again))] if name == again:
            return _is_literal(value)
        case [ast.Return(ast.expr() as value)]:
            return _is_literal(value)
    return not any(
        isinstance(each, ast.Return) and each.value for n in body for each in ast.walk(n)
    )


def _is_literal(value: ast.expr) -> bool:
    try:
        ast.literal_eval(value)
    except (ValueError, TypeError):
        return False
    return True
