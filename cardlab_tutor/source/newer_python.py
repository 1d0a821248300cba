"""Recognises code that fails here, but may work in another Python: a newer one, or one with more
modules. The page runs Python 3.14, and a teacher may have 3.11."""

import ast
import re
import sys
from types import ModuleType

from cardlab_tutor.source.cells import UNREADABLE, parse

_IS_OLDER = sys.version_info < (3, 14)
# All that Python 3.12, 3.13 and 3.14 added to the modules and types that beginners use.
_ADDED = {
    "builtins": "PythonFinalizationError",
    "collections": "",
    "collections.abc": "Buffer",
    "copy": "replace",
    "dataclasses": "",
    "decimal": "IEEEContext IEEE_CONTEXT_MAX_BITS",
    "enum": "EnumDict",
    "functools": "Placeholder",
    "heapq": "heapify_max heappop_max heappush_max heappushpop_max heapreplace_max",
    "itertools": "batched",
    "math": "fma sumprod",
    "operator": "is_none is_not_none",
    "random": "binomialvariate",
    "re": "PatternError",
    "statistics": "kde kde_random",
    "string": "templatelib",
    "time": "",
}
_ADDED_TO_TYPES = {
    "is_integer": "int bool Rank Fraction",
    "from_number": "float complex Decimal Fraction",
    "resize": "bytearray",
    "binomialvariate": "Random SystemRandom",
    "count": "memoryview",
    "index": "memoryview",
}
_ADDED_KEYWORDS = ("map() takes no keyword", "reduce() takes no keyword", "replace() takes no key")
_ADDED_SYNTAX = [
    (r"(?m)^(\s*(?:def|class) +\w+)\[.*?\](?=[(:])", r"\1"),
    (r"(?m)^(\s*)type +(\w+)(?:\[.*?\])? *=", r"\1\2 ="),
    (r"(?m)^(\s*except\*? +)([\w.]+(?: *, *[\w.]+)+) *:", r"\1(\2):"),
]
_STRING_START = re.compile(r"#.*|(?:\b([a-zA-Z]{1,2}))?(\"\"\"|'''|\"|')")
_NEWER = "a newer Python than this one, which is {}.{}".format(*sys.version_info)


def needs(error: BaseException, text: str = "") -> str:
    """What the code may need, as in "the module numpy"; or nothing. `text` is what was refused."""
    match error:
        case ModuleNotFoundError(name=module):
            return f"the module {module}, which is not installed here"
        case SyntaxError():
            newer = _is_newer_syntax(text)
        case ImportError(name=module):
            wanted = re.match(r"cannot import name '(\w+)'", str(error))
            newer = bool(wanted) and _may_be_added(module or "", wanted[1] if wanted else "")
        case AttributeError(obj=ModuleType(__name__=module), name=name):
            newer = _may_be_added(module, name or "")
        case AttributeError(obj=owner, name=name):
            kind = owner if isinstance(owner, type) else type(owner)
            newer = kind.__name__ in _ADDED_TO_TYPES.get(name or "", "").split()
        case NameError(name=name):  # as after `from itertools import *`
            newer = any(
                name in added.split() and not hasattr(sys.modules[module], name or "")
                for module, added in _ADDED.items()
                if module in ("builtins", "itertools", "math") and module in sys.modules
            )
        case _:
            newer = isinstance(error, TypeError) and any(k in str(error) for k in _ADDED_KEYWORDS)
    return _NEWER if newer and _IS_OLDER else ""


def _may_be_added(module: str, name: str) -> bool:
    if module in _ADDED:
        return name in _ADDED[module].split()
    return module.partition(".")[0] in sys.stdlib_module_names


def _is_newer_syntax(text: str) -> bool:
    """Whether it can be read once each newer form is swapped for an older one."""
    try:
        older = _without_formatted_strings(text)
        for newer, instead in _ADDED_SYNTAX:
            older = re.sub(newer, instead, older)
        if older != text:
            parse(older)
    except (*UNREADABLE, IndexError):
        return False
    try:
        parse(text)
    except UNREADABLE:
        return older != text
    return False


def _without_formatted_strings(text: str) -> str:
    kept, place = [], 0
    while found := _STRING_START.search(text, place):
        end = _string_end(text, found) if found[2] else found.end()
        kept += [
            text[place : found.start()],
            '""' if _has_fields(found) else text[found.start() : end],
        ]
        place = end
    return "".join(kept) + text[place:]


def _has_fields(opening: re.Match[str]) -> bool:
    return (opening[1] or "").lower().strip("r") in ("f", "t")


def _string_end(text: str, opening: re.Match[str]) -> int:
    quote, place = opening[2], opening.end()
    while not text.startswith(quote, place):
        pair = text[place : place + 2]
        if pair in ("{{", "}}") or (pair[0] == "\\" and pair[1] not in "{}"):
            place += 2
        elif pair[0] == "{" and _has_fields(opening):
            place = _field_end(text, place + 1)
        elif (pair[0] == "\n" and len(quote) == 1) or (pair[0] == "}" and _has_fields(opening)):
            raise SyntaxError
        else:
            place += 1
    return place + len(quote)


def _field_end(text: str, start: int) -> int:
    """From Python 3.12, any expression at all may stand between an f-string's braces."""
    place, depth = start, 0
    while depth or text[place] not in "}:":
        if found := _STRING_START.match(text, place):
            place = _string_end(text, found) if found[2] else found.end()
        else:
            depth += (text[place] in "([{") - (text[place] in ")]}")
            place += 1
    expression = re.sub(r"=?\s*(![rsa])?\s*$", "", text[start:place][:5000])
    ast.parse(f"[{_without_formatted_strings(expression)}\n,]")
    while text[place] != "}":  # the format, which may hold fields of its own
        place = _field_end(text, place + 1) if text[place] == "{" else place + 1
    return place + 1
