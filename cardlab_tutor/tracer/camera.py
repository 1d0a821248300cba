"""Copies live values into plain data. It calls none of the learner's methods, not even `__repr__`,
because they may be wrong, endless or change something."""

import re
import reprlib
from collections import deque
from collections.abc import Iterable
from enum import Enum
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from cardlab._guard.watch import maker_of
from cardlab_tutor.tracer.iterators import is_iterator, position
from cardlab_tutor.tracer.steps import Named, Plain, Thing, Value

MOST_PARTS = 60
MOST_THINGS = 40
_LONGEST = 120
_SIMPLE = (bool, int, float, complex, str, bytes, range, type(None))
_ROWS = (list, tuple, deque)
CODE = (FunctionType, BuiltinFunctionType, MethodType, type, ModuleType)
_short = reprlib.Repr()
_short.maxstring = _short.maxother = _LONGEST


class Camera:
    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}
        self._kept: list[Any] = []  # or a new object might be given an old one's id
        self._piles: set[int] = set()
        self._pairs: dict[tuple[int, str], Plain] = {}
        self._latest: dict[int, Thing] = {}
        self._waiting: deque[tuple[int, Any]] = deque()
        self._seen: set[int] = set()

    def value(self, value: Any) -> Value:
        """An object is only noted here, and is copied by the next call of `things`."""
        if plain := self._plain(value):
            return plain
        inside = cards_in(value)
        if id(inside) not in self._numbers:
            self._numbers[id(inside)] = len(self._kept)
            self._kept.append(inside)
        number = self._numbers[id(inside)]
        if inside is not value:
            self._piles.add(number)
        if number not in self._seen:
            if len(self._seen) >= MOST_THINGS:
                return Plain(f"<{type(value).__name__}, not drawn>")
            self._seen.add(number)
            self._waiting.append((number, inside))
        return number

    def named(self, pairs: Iterable[tuple[str, Any]]) -> Named:
        return tuple((name, self.value(value)) for name, value in islice(pairs, MOST_PARTS))

    def number_of(self, value: Any) -> int | None:
        return self._numbers.get(id(cards_in(value)))

    def things(self) -> dict[int, Thing]:
        """All that the values noted since last time lead to."""
        found = {}
        while self._waiting:
            number, value = self._waiting.popleft()
            thing = self._thing(value, "Pile" if number in self._piles else type(value).__name__)
            if thing != self._latest.get(number):  # steps share what has not changed
                self._latest[number] = thing
            found[number] = self._latest[number]
        self._seen.clear()
        return found

    def _plain(self, value: Any) -> Plain | None:
        kind = type(value)
        if kind in _SIMPLE:
            return Plain(text_of(value))
        if issubclass(kind, tuple):
            return self._plain_tuple(tuple(islice(tuple.__iter__(value), 9)), kind)
        if issubclass(kind, Enum):
            return Plain(f"{kind.__name__}.{value._name_}")
        if issubclass(kind, CODE):
            word = {type: "class", ModuleType: "module"}.get(kind, "function")
            return Plain(f"{word} {getattr(value, '__name__', '')}")
        for simple in (int, float, str):
            if issubclass(kind, simple):
                return Plain(text_of(simple.__getnewargs__(value)[0]))
        if issubclass(kind, (*_ROWS, dict, set, frozenset)) or cards_in(value) is not value:
            return None
        return Plain(text_of(value)) if _is_ready_made(kind) and not is_iterator(value) else None

    def _plain_tuple(self, items: tuple[Any, ...], kind: type) -> Plain | None:
        if len(items) == 2 and isinstance(items[0], int) and isinstance(items[1], str):
            pair = int.__index__(items[0]), str.__str__(items[1])
            if pair not in self._pairs:
                self._pairs[pair] = Plain(text_of(pair), pair)
            return self._pairs[pair]
        if kind is tuple and len(items) <= 6 and all(type(item) in _SIMPLE for item in items):
            return Plain(text_of(items))
        return None

    def _thing(self, value: Any, name: str) -> Thing:
        kind = type(value)
        base: Any
        for base in (*_ROWS, set, frozenset):
            if issubclass(kind, base):
                items = ((str(index), item) for index, item in enumerate(base.__iter__(value)))
                shape = "row" if base in _ROWS else "bag"
                return Thing(name, shape, self.named(items), base.__len__(value))
        if issubclass(kind, dict):
            keyed = ((self._key(key), item) for key, item in dict.items(value))
            return Thing(name, "table", self.named(keyed), dict.__len__(value))
        if is_iterator(value) and _is_ready_made(kind):
            at = position(value)
            row = self.value(at.place[0]) if at.place else None
            place = (row, at.place[1]) if at.place and isinstance(row, int) else None
            parts = self.named(at.parts if place or not at.place else [("over", at.place[0])])
            return Thing(at.kind, "iterator", parts, len(parts), at.state, place)
        attributes = _attributes(value)
        return Thing(name, "object", self.named(attributes), len(attributes))

    def _key(self, key: Any) -> str:
        plain = self._plain(key)
        return plain.text if plain else f"<{type(key).__name__}>"


def cards_in(value: Any) -> Any:
    """A Pile is known by its list, which is what its iterators point at."""
    kind = type(value)
    is_pile = kind.__module__ == "cardlab.pile" and kind.__name__ == "Pile"
    return vars(value).get("_cards", value) if is_pile else value


def _is_ready_made(kind: type) -> bool:
    return kind.__module__ in ("builtins", "itertools") or bool(maker_of(kind))


def _attributes(value: Any) -> list[tuple[str, Any]]:
    found: list[tuple[str, Any]] = []
    for name, slot in (each for base in type(value).__mro__ for each in vars(base).items()):
        if name == "__dict__" or type(slot) is MemberDescriptorType:
            try:
                held = slot.__get__(value)
            except AttributeError:  # a slot with nothing in it yet
                continue
            found += held.items() if name == "__dict__" else [(name, held)]
    return found


def text_of(value: Any) -> str:
    try:
        return re.sub(r" at 0x[0-9a-fA-F]+", "", _short.repr(value))
    except ValueError:  # a number with too many digits
        return f"<a very long {type(value).__name__}>"
