"""Finds where an iterator has got to, without asking it for anything."""

import gc
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import length_hint
from types import GeneratorType
from typing import Any

_BY_INDEX = {type(iter(each)) for each in ([0], (0,), "a", "é")}
_BY_INDEX |= {type(reversed(each)) for each in ([0], (0,))}
_RANGES = {type(iter(range(size))) for size in (1, 10**30)}
_COUNTED = {type(iter(each)) for each in ({0}, {0: 0}, {0: 0}.values(), {0: 0}.items())}
_USED_UP = "used up"


@dataclass(frozen=True)
class Bookmark:
    """The iterator that a `for` loop keeps out of sight."""

    row: Any
    taken: list[int] = field(default_factory=lambda: [0])


@dataclass(frozen=True)
class Position:
    kind: str
    state: str = ""
    parts: tuple[tuple[str, Any], ...] = ()
    place: tuple[Any, int] | None = None


def is_iterator(value: Any) -> bool:
    return type(value) is Bookmark or issubclass(type(value), Iterator)


def position(iterator: Any) -> Position:
    kind = type(iterator)
    if kind is Bookmark:
        return _at(iterator.row, iterator.taken[0])
    if kind is GeneratorType:
        return _in_generator(iterator)
    if kind in _BY_INDEX:
        _, (row,), *index = iterator.__reduce__()
        return _at(row, index[0]) if index else Position("iterator", _USED_UP)
    if kind in _RANGES:
        _, (numbers,), index = iterator.__reduce__()
        left = numbers[index or 0 :]  # since Python 3.12 the range itself shrinks
        state = f"gives {left[0]} next, and {left[-1]} last" if left else _USED_UP
        return Position("iterator", state)
    if kind in _COUNTED:
        return Position("iterator", f"{length_hint(iterator)} left")
    return _around_others(iterator)


def _at(row: Any, index: int) -> Position:
    if not 0 <= index < len(row):
        return Position("iterator", "nothing left", place=(row, index))
    if isinstance(row, str):
        return Position("iterator", f"gives {row[index]!r} next, from index {index}")
    return Position("iterator", f"gives index {index} next", place=(row, index))


def _in_generator(generator: Any) -> Position:
    kind, frame = f"generator {generator.__name__}".removesuffix(" <genexpr>"), generator.gi_frame
    if frame is None:
        return Position(kind, _USED_UP)
    if generator.gi_running:
        return Position(kind, "running")
    state = f"paused at line {frame.f_lineno}" if generator.gi_suspended else "not started"
    parts = [("draws from" if name == ".0" else name, v) for name, v in frame.f_locals.items()]
    return Position(kind, state, tuple(parts))


def _around_others(iterator: Any) -> Position:
    """Such as zip and islice. Python 3.14 cannot pickle itertools, so the collector is asked."""
    kind, state = type(iterator), ""
    if kind in (zip, map, filter, enumerate):
        held = iterator.__reduce__()[1]
        state = f"counts {held[1]} next" if kind is enumerate else ""
    else:
        held = gc.get_referents(iterator) if kind.__module__ == "itertools" else ()
    inner = list(filter(is_iterator, held))
    if len(inner) == 1:
        return Position(kind.__name__, state, (("draws from", inner[0]),))
    parts = [(f"source {number}", each) for number, each in enumerate(inner, start=1)]
    return Position(kind.__name__, state, tuple(parts))
