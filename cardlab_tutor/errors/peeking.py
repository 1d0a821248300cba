"""The value of a simple expression, found without running any of the learner's code."""

import ast
import operator
from abc import ABCMeta
from collections import deque, namedtuple
from collections.abc import Callable
from enum import EnumType
from itertools import islice
from types import (
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodDescriptorType,
    MethodType,
)
from typing import Any

UNKNOWN: Any = type("Unknown", (), {})()
SIMPLE = (int, float, str, bool, type(None))
_FIELD = type(vars(namedtuple("_Pair", "first"))["first"])
_MOST_KEYS = 2000
_SUMS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


def is_a(value: object, *types: type) -> bool:
    """`isinstance` would run a `__class__` property."""
    return issubclass(type(value), types)


def safe(value: object) -> Any:
    """With a metaclass of the learner's, even asking for a type's name could run their code."""
    kind = value if is_a(value, type) else type(value)
    return value if any(type(kind) is known for known in (type, ABCMeta, EnumType)) else UNKNOWN


def is_cardlabs(value: object) -> bool:
    module = type(value).__module__
    return type(module) is str and module in ("cardlab.cards", "cardlab.pile")


def is_sequence(value: object) -> bool:
    """Whether it has numbered items that can be read without running anything of the learner's."""
    own = is_cardlabs(value) and type(value).__name__ in ("Card", "Pile")
    return own or type(value) in (list, tuple, str, range, deque)


def length(value: Any) -> int | None:
    if type(value) is range and value[10**9 :]:
        return None
    return len(value) if is_sequence(value) or type(value) in (dict, set) else None


def keys(value: Any) -> list[Any]:
    return list(islice(dict.keys(value), _MOST_KEYS)) if is_a(value, dict) else []


def attribute_names(value: Any) -> list[str]:
    classes = (value if is_a(value, type) else type(value)).__mro__
    names = [name for kind in classes for name in vars(kind)] + keys(_own(value))
    return [name for name in names if type(name) is str and not name.startswith("__")]


def _own(value: Any) -> Any:
    slot = _inherited(type(value), "__dict__")
    built_in = type(slot) in (GetSetDescriptorType, MemberDescriptorType)
    return slot.__get__(value) if built_in and not is_a(value, type) else {}


def _inherited(kind: type, name: str) -> Any:
    return safe(next((vars(base)[name] for base in kind.__mro__ if name in vars(base)), UNKNOWN))


def attribute(value: Any, name: str) -> Any:
    if is_a(value, type):
        found = _inherited(value, name)
        return UNKNOWN if _is_computed(found) and type(found) is not FunctionType else found
    found = _inherited(type(value), name)
    if type(found) is property or value is UNKNOWN:
        return UNKNOWN
    if name in [key for key in keys(_own(value)) if type(key) is str]:
        return safe(dict.get(_own(value), name))
    if type(found) is FunctionType:
        return MethodType(found, value)
    if type(found) in (MethodDescriptorType, MemberDescriptorType, _FIELD):
        return safe(found.__get__(value))
    return UNKNOWN if _is_computed(found) else found


def _is_computed(found: object) -> bool:
    return any("__get__" in vars(kind) for kind in type(found).__mro__)


def peek(node: ast.AST | None, look_up: Callable[[ast.Name], Any]) -> Any:
    try:
        return safe(_value(node, lambda part: peek(part, look_up), look_up))
    except (LookupError, ArithmeticError, AttributeError, TypeError):
        return UNKNOWN


def _value(
    node: ast.AST | None, part: Callable[[ast.AST], Any], look_up: Callable[[ast.Name], Any]
) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.Name():
            return look_up(node)
        case ast.Attribute(owner, name):
            return attribute(part(owner), name)
        case ast.Subscript(owner, index):
            return _item(part(owner), part(index))
        case ast.List(items) | ast.Tuple(items) if ast.Starred not in map(type, items):
            return (list if isinstance(node, ast.List) else tuple)(map(part, items))
        case ast.UnaryOp(ast.USub(), operand) if _is_small(number := part(operand)):
            return -number
        case ast.BinOp(left, op, right) if all(map(_is_small, pair := (part(left), part(right)))):
            return _SUMS[type(op)](*pair)
        case ast.Call(function, [argument], []) if part(function) is len:
            size = length(part(argument))
            return UNKNOWN if size is None else size
    return UNKNOWN


def _is_small(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 10**18


def _item(owner: Any, index: Any) -> Any:
    if type(owner) is dict and type(index) in SIMPLE:
        pairs = islice(owner.items(), _MOST_KEYS)
        return next((v for key, v in pairs if type(key) in SIMPLE and key == index), UNKNOWN)
    if is_sequence(owner) and type(index) is int:
        return owner[index]
    if is_a(owner, tuple) and type(index) is int and type(owner).__getitem__ is tuple.__getitem__:
        return owner[index]  # a named tuple, say
    return UNKNOWN
