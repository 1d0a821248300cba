"""Why a call gave the value that it did, which is nearly always an unexpected `None`."""

import ast
from collections import deque
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

from cardlab_tutor.errors.bindings import in_scope
from cardlab_tutor.errors.peeking import is_a, is_cardlabs
from cardlab_tutor.errors.scene import Place, read, source_of_function
from cardlab_tutor.errors.words import code, text

_IN_PLACE = ("append", "extend", "insert", "remove", "sort", "reverse", "clear", "add", "update")


def about_call(place: Place, call: ast.Call, type_name: str) -> str:
    """A sentence or two, after a space, or nothing."""
    function = place.value(call.func)
    if type_name == "str" and text(call.func) == "input" and not definition(function):
        return " `input` always gives a string, even when digits are typed."
    if type_name != "NoneType":
        return ""
    if written := definition(function):
        return " " + _why_none(written)
    if function is print:
        return " `print` shows a value on the screen, but does not give it back."
    plain = function.__func__ if type(function) is MethodType else None
    if type(plain) is FunctionType and plain.__qualname__ == "Random.shuffle" and call.args:
        return _in_place(call.func, call.args[0])
    match call.func:
        case ast.Attribute(owner, method) if method in _IN_PLACE:
            return _in_place(call.func, owner) if _is_container(place, owner, method) else ""
        case ast.Attribute(_, "get") if type(function) is BuiltinFunctionType:
            return " `get` gives `None` for a key that is not in the dictionary."
    return ""


def _in_place(function: ast.expr, changed: ast.expr) -> str:
    name = text(function).rpartition(".")[2]
    if isinstance(changed, ast.Name | ast.Attribute | ast.Subscript):
        advice = f"Call it on a line of its own, and then go on using {code(changed)}."
        return f" `{name}` changes {code(changed)} in place, and gives nothing back. {advice}"
    advice = "`sorted` gives a new list." if name == "sort" else "Keep that in a variable first."
    return f" `{name}` changes its list in place, and gives nothing back. {advice}"


def _is_container(place: Place, owner: ast.expr, method: str) -> bool:
    value = place.value(owner)
    if type(value) in (list, dict, set, deque) or is_cardlabs(value):
        return True
    # In `hand = hand.sort()` the list is gone, so see that no class here has such a method.
    classes = [kind for kind in place.frame.f_globals.values() if type(kind) is type]
    own = any(type(vars(kind).get(method)) is FunctionType for kind in classes)
    made = isinstance(owner, ast.Call) and is_a(place.value(owner.func), type)
    return not own and (value is None or made)


def definition(function: Any) -> ast.FunctionDef | None:
    """The `def` of one of the learner's functions."""
    function = function.__func__ if type(function) is MethodType else function
    if type(function) is not FunctionType:
        return None
    where = function.__code__.co_name, function.__code__.co_firstlineno
    nodes = read(source_of_function(function))[1]
    found = (n for n in nodes if isinstance(n, ast.FunctionDef) and (n.name, n.lineno) == where)
    return next(found, None)


def _why_none(function: ast.FunctionDef) -> str:
    parts = [part for statement in function.body for part in in_scope(statement)]
    returned = [part.value for part in parts if isinstance(part, ast.Return)]
    name = f"`{function.name}`"
    if not any(returned):
        prints = any(isinstance(part, ast.Call) and text(part.func) == "print" for part in parts)
        more = " Printing a value does not return it." if prints else ""
        return f"{name} has no `return` with a value, so it gives `None`.{more}"
    if isinstance(function.body[-1], ast.Return):
        return f"Look at what {name} returns."
    return f"Can {name} reach its end without meeting a `return`? Then it gives `None`."
