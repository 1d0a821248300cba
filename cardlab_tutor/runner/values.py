"""Snapshots of what went into a function and came out, safe to compare, to show and to send."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import chain, islice
from numbers import Integral, Real
from typing import Any, Self

from cardlab._guard.stand_ins import MOST_PRINTED
from cardlab.cards import Card, Rank, Suit

MOST_ITEMS = 5_000
_SPELLINGS = {(rank.value, suit.value): str(Card(rank, suit)) for rank in Rank for suit in Suit}
_SPELT = {text: card for card, text in _SPELLINGS.items()}


@dataclass(frozen=True)
class Value:
    plain: Any
    """Lists, tuples and piles all as lists, but a card as a tuple, so that only content counts.
    No class of a learner's is in it, so comparing two runs none of their code."""
    text: str

    def to_data(self) -> Any:
        return [_encoded(self.plain), self.text]

    @classmethod
    def from_data(cls, data: Any) -> Self:
        plain, text = data
        return cls(_decoded(plain), str(text))


@dataclass(frozen=True)
class Opaque:
    """Something that is not data, such as a function, by the name of its type."""

    kind: str


@dataclass(frozen=True, repr=False)
class Instance:
    """An object, by its class's name and what was seen of it."""

    kind: str
    seen: dict[str, Any]

    def __repr__(self) -> str:
        facts = ", ".join(f"{key} is {_spell(value, 1)}" for key, value in self.seen.items())
        return f"<{self.kind} where {facts}>" if facts else f"<{self.kind}>"


Observer = Callable[[Any], Instance | None]
_Form = tuple[Callable[[Any], Any], Callable[[Any], Any]]
# For each type that JSON lacks: how to take one apart, and how to put it together again.
_SINGLES: dict[type, _Form] = {
    Fraction: (lambda f: [f.numerator, f.denominator], lambda p: Fraction(p[0], p[1])),
    complex: (lambda z: [z.real, z.imag], lambda parts: complex(*parts)),
    timedelta: (lambda t: [t.days, t.seconds, t.microseconds], lambda parts: timedelta(*parts)),
    **{kind: (kind.isoformat, kind.fromisoformat) for kind in (datetime, date, time)},
}
_FORMS: dict[type, _Form] = {
    **_SINGLES,
    **{kind: (list, kind) for kind in (tuple, set, frozenset)},
    int: (hex, lambda digits: int(digits, 16)),
    dict: (lambda table: [[*item] for item in table.items()], dict),
    Opaque: (lambda each: each.kind, lambda kind: Opaque(str(kind))),
    Instance: (lambda each: [each.kind, each.seen], lambda p: Instance(str(p[0]), dict(p[1]))),
}
_MAKERS = {kind.__name__: make for kind, (_, make) in _FORMS.items()}
_MAKERS["cards"] = lambda text: [*map(_SPELT.__getitem__, text.split())]


def _encoded(plain: Any) -> Any:
    kind = type(plain)
    if kind is list:
        cards = spelt_cards(plain)
        return {"cards": " ".join(cards)} if cards else [_encoded(item) for item in plain]
    if kind not in _FORMS or (kind is int and plain.bit_length() < 64):
        return plain
    return {kind.__name__: _encoded(_FORMS[kind][0](plain))}


def _decoded(data: Any) -> Any:
    if type(data) is dict:
        ((name, parts),) = data.items()
        return _MAKERS[name](_decoded(parts))
    return [_decoded(item) for item in data] if type(data) is list else data


def snapshot(value: Any, observe: Observer | None = None, room: int = MOST_PRINTED) -> Value:
    """`room` is about how many items and characters are kept."""
    plain = _Copier(observe, room).plain(value, 0)
    text = _spell(plain if observe and instances_in(plain) else value, 0)
    return Value(plain, text if len(text) <= 420 else text[:400] + " …")


def plain_copy(value: Any, room: int, observe: Observer | None = None) -> Any:
    return _Copier(observe, room).plain(value, 0)


class _Copier:
    def __init__(self, observe: Observer | None, room: int) -> None:
        self._observe, self._room = observe, room

    def plain(self, value: Any, depth: int) -> Any:
        self._room -= 1
        if type(value) in (int, bool, float) or value is None:
            return value
        has_room = depth <= 6 and self._room > 0
        cards = has_room and not self._observe and spelt_cards(value)
        if cards and self._room > 8 * len(cards):
            self._room -= 8 * len(cards)
            return [*map(_SPELT.__getitem__, cards)]
        if has_room and self._observe and (found := self._observe(value)):
            # An object's methods may give more objects without end, so each level counts for more.
            seen = {key: self.plain(each, depth + 3) for key, each in found.seen.items()}
            return Instance(found.kind, seen)
        if is_card(value):
            self._room -= 7
            return int(value[0]), str(value[1])
        if isinstance(value, str):
            self._room -= len(text := str.__str__(value)[: max(self._room, 20)])
            return without_addresses(text)
        if has_room and isinstance(value, Mapping | Set | Sequence):
            return self._collection(value, depth + 1)
        return _single(value)

    def _collection(self, value: Any, depth: int) -> Any:
        items = (item for item in islice(value, MOST_ITEMS) if self._room > 0)
        if isinstance(value, Mapping):
            return {_hashable(self.plain(k, depth)): self.plain(value[k], depth) for k in items}
        row = [self.plain(item, depth) for item in items]
        if isinstance(value, Set):
            return set(map(_hashable, row))
        is_pair = len(row) == 2 and sorted(isinstance(item, str) for item in row) == [False, True]
        return tuple(row) if is_pair and any(isinstance(item, int) for item in row) else row


def _single(value: Any) -> Any:
    for kind, (parts, make) in _SINGLES.items():
        if isinstance(value, kind):
            return make(parts(value))
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real) or (isinstance(value, Decimal) and value.is_finite()):
        return float(value)
    return Opaque(type(value).__name__ + (f".{value.name}" if isinstance(value, Enum) else ""))


def _hashable(plain: Any) -> Any:
    if isinstance(plain, list | set):
        return tuple(map(_hashable, plain)) if isinstance(plain, list) else frozenset(plain)
    return Opaque(repr(plain)) if isinstance(plain, Instance | dict) else plain


def without_addresses(text: str) -> str:
    """An object with no `__str__` shows where it is in memory, which differs from run to run."""
    return re.sub(" at 0x[0-9a-fA-F]+(?=>)", "", text) if " at 0x" in text else text


def instances_in(plain: Any) -> list[Instance]:
    if isinstance(plain, list | tuple | dict):
        items = plain.values() if isinstance(plain, dict) else plain
        return [each for item in items for each in instances_in(item)]
    return [plain] if isinstance(plain, Instance) else []


def is_card(value: Any) -> bool:
    """Whether it is one of the 52, as a `Card` or as a plain `(rank, suit)` pair."""
    return (
        isinstance(value, tuple)
        and len(value) == 2
        and type(value[0]) in (int, Rank)
        and type(value[1]) in (str, Suit)
        and value in _SPELLINGS
    )


def spelt_cards(value: Any) -> list[str]:
    """Empty unless it is a list of cards. Most values are, so this runs no Python for each card."""
    if type(value) is not list or len(value) > MOST_ITEMS or not value or not is_card(value[0]):
        return []
    is_plain = (
        {*map(type, value)} == {type(value[0])}
        and type(value[0]).__iter__ is tuple.__iter__
        and {*map(type, chain.from_iterable(value))} <= {int, Rank, str, Suit}
    )
    spelt = [*map(_SPELLINGS.get, value, [""] * len(value))] if is_plain else []
    return spelt if all(spelt) else []


def _spell(value: Any, depth: int) -> str:
    if type(value) is int and -1000 < value < 1000:  # by far the commonest, with cards
        return str(value)
    if is_card(value):
        return _SPELLINGS[value]
    if isinstance(value, Rank | Suit):  # which count as the number or the word
        return repr(value.value)
    if isinstance(value, Iterator):
        return "<an iterator>"
    if isinstance(value, Sequence) and not isinstance(value, str | bytes | range):
        shown = [*islice(value, (60, 60, 14, 0)[depth])]
        items = spelt_cards(shown) or [_spell(item, depth + 1) for item in shown]
        inside = ", ".join([*items, "…"] if len(value) > len(items) else items)
        inside += "," if isinstance(value, tuple) and len(value) == len(items) == 1 else ""
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    try:
        return without_addresses(repr(value)[:500])
    except ValueError:
        return "<a huge number>"


def difference(first: list[Any], second: list[Any]) -> list[Any]:
    """The items of `first` that are left once those of `second` have been taken out."""
    left = list(first)
    for item in second:
        if item in left:
            left.remove(item)
    return left
