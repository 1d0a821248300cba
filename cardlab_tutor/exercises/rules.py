"""Reads an exercise's `require` and `forbid`."""

import ast
import builtins
import inspect
import pkgutil
from contextlib import suppress
from typing import Any

from cardlab._arguments import suggestion
from cardlab_tutor.exercises.definitions import Exercise
from cardlab_tutor.source.cells import parse
from cardlab_tutor.source.constructs import CONSTRUCTS, RECURSION

_KINDS = (
    'Name a construct such as "recursion" or "while", a built-in such as "max", a method such '
    'as ".sort", or a module\'s function such as "math.sqrt".'
)


def required(exercise: Exercise) -> list[str]:
    return [each.removesuffix("()").removeprefix("builtins.") for each in exercise.require]


def forbidden(exercise: Exercise) -> tuple[list[str], list[str]]:
    """The functions that the guard can see being called, and the rest."""
    rules = [each.removesuffix("()").removeprefix("builtins.") for each in exercise.forbid]
    nodes = ast.walk(parse(exercise.answer)) if "loop" in rules else ()
    if "loop" in rules and not any(isinstance(n, CONSTRUCTS["comprehension"]) for n in nodes):
        rules.append("comprehension")
    seen = [each for each in rules if _is_in_python(each)]
    return seen, [each for each in dict.fromkeys(rules) if each not in seen]


def _found(rule: str) -> Any:
    with suppress(Exception):
        return pkgutil.resolve_name(rule) if "." in rule[1:] else getattr(builtins, rule)
    return None


def _is_in_python(rule: str) -> bool:
    if rule.startswith("cardlab."):  # which need not be loaded to be known
        return True
    function = getattr(found := _found(rule), "__func__", found)
    return inspect.isfunction(function) and rule == f"{function.__module__}.{function.__name__}"


def unknown_rule(exercise: Exercise) -> str:
    """What is wrong with the first that names nothing, if one does."""
    known = [RECURSION, *CONSTRUCTS]
    for setting, rules in {"require": required(exercise), "forbid": exercise.forbid}.items():
        for rule in (each.removesuffix("()") for each in rules):
            is_method = rule.startswith(".") and rule[1:].isidentifier()
            if not (rule in known or is_method or callable(_found(rule))):
                methods = [f".{name}" for kind in (list, str, dict) for name in dir(kind)]
                names = (name for name in [*known, *methods, *dir(builtins)] if "__" not in name)
                tip = suggestion(rule, [*names])
                return f"{setting} has {rule!r}, which is not known.{tip} {_KINDS}"
    return ""
