"""Tells whether a value has changed, without running any of the reader's code."""

import gc
from collections.abc import Hashable
from enum import Enum
from types import BuiltinFunctionType, FunctionType, ModuleType

_MOST_PARTS = 3000
_PLAIN = (type(None), bool, int, float, complex, str, bytes, range)
_FIXED = (type, ModuleType, BuiltinFunctionType, Enum)


def fingerprint(value: object) -> Hashable | None:
    """Equal for the same objects in the same state. None if that state cannot all be seen."""
    marks: list[Hashable] = []
    seen: set[int] = set()
    waiting = [value]
    while waiting:
        part = waiting.pop()
        kind = type(part)
        marks.append((kind, part if kind in _PLAIN else id(part)))
        if kind in _PLAIN or id(part) in seen:
            continue
        if issubclass(kind, _FIXED) and not _is_pages_class(part):
            continue
        # An iterator keeps its place, and a Random its seed, where Python cannot show them.
        if hasattr(kind, "__next__") or hasattr(kind, "getrandbits") or kind is bytearray:
            return None
        seen.add(id(part))
        if type(part) is FunctionType:
            marks.append(part.__code__)
            waiting += [part.__defaults__, part.__closure__]
        elif kind is type:
            waiting += vars(part).values()
        else:
            waiting += gc.get_referents(part)
            if issubclass(kind, dict):  # its referents leave out keys that are strings
                waiting += dict.keys(part)  # type: ignore[arg-type]
        if len(marks) + len(waiting) > _MOST_PARTS:
            return None
    return tuple(marks)


def _is_pages_class(part: object) -> bool:
    """A class made in a cell may keep state in its own attributes."""
    return type(part) is type and part.__module__ == "__main__"
