"""Snapshots of what went into a function and came out, safe to compare and to show."""

import datetime
import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from itertools import islice
from numbers import Real
from typing import Any

from cardlab.cards import Card, Rank, Suit

MOST_ITEMS = 5_000
_SINGLE = Real | complex | datetime.date | datetime.time | datetime.timedelta
_SPELLINGS = {(rank.value, suit.value): str(Card(rank, suit)) for rank in Rank for suit in Suit}


@dataclass(frozen=True)
class Value:
    plain: Any
    """Lists, tuples and piles all as lists, but a card as a tuple, so that only content counts."""
    text: str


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


def snapshot(value: Any, observe: Observer | None = None) -> Value:
    plain = _plain(value, 0, [20 * MOST_ITEMS], observe)
    text = _spell(plain if observe and instances_in(plain) else value, 0)
    return Value(plain, text if len(text) <= 420 else text[:400] + " …")


def without_addresses(text: str) -> str:
    """An object with no `__str__` shows where it is in memory, which differs from run to run."""
    return re.sub(" at 0x[0-9a-fA-F]+(?=>)", "", text)


def instances_in(plain: Any) -> list[Instance]:
    if isinstance(plain, list | tuple | dict):
        items = plain.values() if isinstance(plain, dict) else plain
        return [each for item in items for each in instances_in(item)]
    return [plain] if isinstance(plain, Instance) else []


def _plain(value: Any, depth: int, room: list[int], observe: Observer | None) -> Any:
    room[0] -= 1
    if type(value) is int:  # the commonest, and it needs none of the slow questions below
        return value
    if observe and depth <= 6 and room[0] > 0 and (found := observe(value)):
        # An object's methods may give more objects without end, so each level counts for more.
        seen = {key: _plain(each, depth + 3, room, observe) for key, each in found.seen.items()}
        return Instance(found.kind, seen)
    if is_card(value):
        return int(value[0]), str(value[1])
    if isinstance(value, Rank | Suit):
        return value.value
    if isinstance(value, str):
        return without_addresses(value) if " at 0x" in value else value
    if value is None or isinstance(value, _SINGLE):
        return value
    if isinstance(value, Decimal) and value.is_finite():
        return float(value)
    if isinstance(value, Enum):
        return Opaque(f"{type(value).__name__}.{value.name}")
    if depth > 6 or room[0] < 0 or not isinstance(value, Mapping | Set | Sequence):
        return Opaque(type(value).__name__)
    if isinstance(value, Mapping):
        keys = islice(value, MOST_ITEMS)
        return {key: _plain(value[key], depth + 1, room, observe) for key in keys}
    if isinstance(value, Set):
        return set(islice(value, MOST_ITEMS))
    items = [_plain(item, depth + 1, room, observe) for item in islice(value, MOST_ITEMS)]
    is_pair = len(items) == 2 and sorted(isinstance(item, str) for item in items) == [False, True]
    return tuple(items) if is_pair and any(isinstance(item, int) for item in items) else items


def is_card(value: Any) -> bool:
    """Whether it is one of the 52, as a `Card` or as a plain `(rank, suit)` pair."""
    is_pair = isinstance(value, tuple) and len(value) == 2
    return (
        is_pair
        and type(value[0]) in (int, Rank)
        and type(value[1]) in (str, Suit)
        and value in _SPELLINGS
    )


def _spell(value: Any, depth: int) -> str:
    if is_card(value):
        return _SPELLINGS[value]
    if isinstance(value, Rank | Suit):  # which count as the number or the word
        return repr(value.value)
    if isinstance(value, Iterator):
        return "<an iterator>"
    if isinstance(value, Sequence) and not isinstance(value, str | bytes | range):
        shown = islice(value, (60, 60, 14, 0)[depth])
        items = [_spell(item, depth + 1) for item in shown]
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
