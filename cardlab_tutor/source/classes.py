"""Facts about a class: what can be asked of its objects, and whether it has been written yet."""

import inspect
import sys
from functools import cached_property
from random import Random
from types import FunctionType
from typing import Any
from weakref import WeakKeyDictionary

from cardlab._guard.watch import maker_of
from cardlab_tutor.source import bytecode

_FIRST_SEEN: WeakKeyDictionary[type, dict[str, tuple[Any, Any]]] = WeakKeyDictionary()


def family(kind: type) -> list[type]:
    """The class, and those that it inherits from which are not a library's."""
    return [each for each in kind.__mro__ if not maker_of(each)]


def _function(member: Any) -> FunctionType | None:
    """The code behind a method or a property, unless `dataclass` or the like wrote it."""
    if isinstance(member, property | cached_property):
        member = member.fget if isinstance(member, property) else member.func
    function = inspect.unwrap(member) if callable(member) or hasattr(member, "__func__") else None
    if not isinstance(function, FunctionType) or function.__name__.startswith("__annotate"):
        return None
    is_made = "__create_fn__" in function.__code__.co_qualname
    is_pythons = function.__globals__.get("__name__") in sys.stdlib_module_names
    return None if is_made or is_pythons else function


def uses_chance(function: FunctionType) -> bool:
    used = [function.__globals__.get(name) for name in function.__code__.co_names]
    owners = [getattr(each, "__self__", None) for each in used]
    return "random" in function.__code__.co_names or any(isinstance(o, Random) for o in owners)


def methods(kind: type) -> dict[str, FunctionType]:
    members = {name: each for base in family(kind)[::-1] for name, each in vars(base).items()}
    return {name: found for name, each in members.items() if (found := _function(each))}


def outline(kind: type) -> Any:
    """What is written in a class itself, leaving out comments, docstrings and layout."""
    written = {
        name: bytecode.outline(found) if (found := _function(member)) else _constant(kind, name)
        for name, member in vars(kind).items()
        if _function(member) or not name.startswith("_")
    }
    fields = list(vars(kind).get("__dataclass_fields__", ()))
    return written, fields, [base.__name__ for base in kind.__bases__]


def _constant(kind: type, name: str) -> Any:
    value = vars(kind)[name]
    if type(value) in (list, dict):  # as it was first seen, since trying the class may fill it
        seen = _FIRST_SEEN.setdefault(kind, {})
        if name not in seen or seen[name][0] is not value:
            seen[name] = value, value.copy()
        return seen[name][1]
    return value if type(value) in (int, float, str, bool, tuple) else type(value)


def is_empty(kind: type) -> bool:
    written, fields, _ = outline(kind)
    return not fields and all(each == bytecode.outline(lambda: None) for each in written.values())


def names_around(answer: Any) -> dict[str, Any]:
    """The global names of the code that a function or a class was written in."""
    if not isinstance(answer, type):
        return getattr(inspect.unwrap(answer), "__globals__", {})
    for function in methods(answer).values():
        if function.__globals__.get("__name__") == answer.__module__:
            return function.__globals__
    return getattr(sys.modules.get(answer.__module__), "__dict__", {})
