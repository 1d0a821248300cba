"""Snapshots of what went into a function and came out, safe to compare and to show."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import islice
from numbers import Real
from typing import Any

from cardlab.cards import Card, Rank, Suit

MOST_ITEMS = 5_000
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


def snapshot(value: Any) -> Value:
    room = [20 * MOST_ITEMS]
    text = _spell(value, 0)
    return Value(_plain(value, 0, room), text if len(text) <= 420 else text[:400] + " …")


def _plain(value: Any, depth: int, room: list[int]) -> Any:
    room[0] -= 1
    if _is_card(value):
        return int(value[0]), str(value[1])
    if isinstance(value, Rank | Suit):
        return value.value
    if value is None or isinstance(value, Real | str):
        return value
    if depth > 6 or room[0] < 0 or not isinstance(value, Mapping | Set | Sequence):
        return Opaque(type(value).__name__)
    if isinstance(value, Mapping):
        return {key: _plain(value[key], depth + 1, room) for key in islice(value, MOST_ITEMS)}
    if isinstance(value, Set):
        return set(islice(value, MOST_ITEMS))
    items = [_plain(item, depth + 1, room) for item in islice(value, MOST_ITEMS)]
    is_pair = len(items) == 2 and sorted(isinstance(item, str) for item in items) == [False, True]
    return tuple(items) if is_pair and any(isinstance(item, int) for item in items) else items


def _is_card(value: Any) -> bool:
    is_pair = isinstance(value, tuple) and len(value) == 2
    return (
        is_pair
        and type(value[0]) in (int, Rank)
        and type(value[1]) in (str, Suit)
        and value in _SPELLINGS
    )


def _spell(value: Any, depth: int) -> str:
    if _is_card(value):
        return _SPELLINGS[value]
    if isinstance(value, Iterator):
        return "<an iterator>"
    if isinstance(value, Sequence) and not isinstance(value, str | bytes | range):
        shown = islice(value, (60, 60, 14, 0)[depth])
        items = [_spell(item, depth + 1) for item in shown]
        inside = ", ".join(items + ["…"] * (len(value) > len(items)))
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    try:
        return re.sub(" at 0x[0-9a-fA-F]+", "", repr(value)[:500])
    except ValueError:
        return "<a huge number>"


def same(first: Any, second: Any) -> bool:
    """Equal, allowing for the rounding of fractions."""
    if first == second:
        return True
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(same, first, second))
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(same(first[k], second[k]) for k in first)
    both = (first, second)
    small = all(isinstance(each, Real) and abs(each) < 1e300 for each in both)  # type: ignore[operator]
    return small and any(isinstance(each, float) for each in both) and math.isclose(*both)


def difference(first: list[Any], second: list[Any]) -> list[Any]:
    """The items of `first` that are left once those of `second` have been taken out."""
    left = list(first)
    for item in second:
        if item in left:
            left.remove(item)
    return left
