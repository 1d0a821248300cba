"""Code and values, as they read in a sentence."""

import ast
import difflib
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from cardlab_tutor.errors.peeking import SIMPLE, UNKNOWN, is_cardlabs, safe

_LONGEST = 60
_KINDS = {
    "int": "a whole number",
    "float": "a decimal number",
    "str": "a string",
    "bool": "a `True` or `False` value",
    "NoneType": "`None`",
    "list": "a list",
    "tuple": "a tuple",
    "dict": "a dictionary",
    "set": "a set",
    "range": "a range",
    "function": "a function",
    "builtin_function_or_method": "a function",
    "method": "a method",
    "module": "a module",
    "type": "a class",
    "generator": "a generator",
    "Card": "a card",
    "Pile": "a pile",
    "Rank": "a rank",
    "Suit": "a suit",
    "dict_keys": "a view of a dictionary's keys",
    "dict_values": "a view of a dictionary's values",
    "dict_items": "a view of a dictionary's pairs",
}
FUNCTION_TYPES = ("function", "builtin_function_or_method", "method")


def kind(type_name: str) -> str:
    if is_iterator(type_name) and type_name != "generator":
        return "an iterator"
    article = "an" if type_name[0] in "AEIOUaeiou" else "a"
    return _KINDS.get(type_name, f"{article} `{type_name}` object")


def is_iterator(type_name: str) -> bool:
    lazy = ("generator", "map", "filter", "zip", "enumerate", "reversed")
    return type_name in lazy or type_name.endswith("iterator") or type_name.startswith("itertools.")


def type_of(value: object) -> str:
    return "" if value is UNKNOWN else type(value).__name__


def text(node: ast.AST) -> str:
    return _cut(ast.unparse(node))


def code(node: ast.AST) -> str:
    return f"`{text(node)}`"


def _cut(words: str) -> str:
    words = words.replace("`", "'")
    return words if len(words) <= _LONGEST else words[: _LONGEST - 1] + "…"


def shown(value: Any) -> str:
    """The value as code between backticks, or nothing if it cannot safely be written."""
    written = _written(value, depth=2)
    return written and f"`{_cut(written)}`"


def _written(value: Any, depth: int) -> str:
    value = safe(value)
    exact = type(value)
    if exact is str:
        return repr(value[: _LONGEST + 1])
    if exact in SIMPLE:
        return "" if exact is int and value.bit_length() > 200 else repr(value)
    if is_cardlabs(value) and exact.__name__ == "Card":
        return repr(value)
    if exact in (list, tuple) and depth:
        parts = [_written(item, depth - 1) for item in value[:5]]
        inside = ", ".join([*parts, "…"] if len(value) > 5 else parts)
        comma = "," if len(value) == 1 else ""
        return (f"[{inside}]" if exact is list else f"({inside}{comma})") if all(parts) else ""
    return ""


def described(value: Any) -> str:
    written, name = shown(value), type_of(value)
    if not written or name in ("NoneType", "bool"):
        return written or kind(name)
    noun = "the number" if name in ("int", "float") else "the " + kind(name).partition(" ")[2]
    return f"{noun} {written}"


def count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}" if number == 1 else f"{number or 'no'} {noun}s"


def listed(parts: Iterable[str]) -> str:
    first = list(islice(parts, 7))
    if len(first) > 6:
        first[5:] = ["more"]
    return with_and(first)


def with_and(parts: Sequence[str]) -> str:
    """A list as a sentence has it.

    >>> with_and(["a", "b", "c"])
    'a, b and c'
    """
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def nearest(word: str, known: Iterable[str]) -> str:
    """A known name that differs only by capitals or a slip of the fingers, or nothing."""
    others = {name.lower(): name for name in known if name != word and len(name) < 50}
    if word.lower() in others or not 3 <= len(word) < 50:
        return others.get(word.lower(), "")
    close = difflib.get_close_matches(word.lower(), others, n=1, cutoff=0.8)
    close += [name for name in others if _is_one_slip(word.lower(), name)]
    return others[close[0]] if close else ""


def _is_one_slip(word: str, name: str) -> bool:
    if len(word) != len(name):
        return False
    changed = sum(a != b for a, b in zip(word, name, strict=True))
    return (changed == 1 and len(word) > 3) or (changed == 2 and sorted(word) == sorted(name))
