"""Counts what an answer that uses chance gives, over many tries.

Whole results may never repeat, as with five dice. So each is also counted by its traits.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from cardlab_tutor.runner.values import Instance

Tally = dict[str, dict[str, int]]
"""For each trait, how many tries had each value of it. A number is written with `#` before it."""
FEWEST = 100
RARE = 2
"""A key leaves out a text that the model answer gave no more often than this."""
TRIES = "tries"
AGAIN = "the same as the try before"
_LONGEST = 60


class Tallier:
    def __init__(self) -> None:
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._last: dict[str, Any] = {}
        self.tries = 0

    def add(self, outcomes: dict[str, Any]) -> None:
        """One try's outcomes, as plain values, such as its result and what it printed."""
        for what, outcome in outcomes.items():
            for trait, value in _traits(outcome, self.tries):
                self._counts[f"{what}: {trait}"][_key(value)] += 1
            if self.tries % 2:  # pairs that do not overlap, so that they are independent
                self._counts[f"{what}: {AGAIN}"][str(outcome == self._last.get(what))] += 1
        self._last, self.tries = outcomes, self.tries + 1

    def tally(self) -> Tally:
        return {TRIES: {"": self.tries}} | {k: dict(v) for k, v in self._counts.items()}


def _traits(value: Any, turn: int) -> Iterator[tuple[str, Any]]:
    yield "", value
    if isinstance(value, str):
        items: list[Any] = re.findall(r"-?\d{1,15}(?:\.\d+)?|[^\s\d]+", value)
        items = [float(each) if each[-1].isdecimal() else each for each in items]
        items = items if re.search(r"\s", value) else list(value)
        yield "the number of digits", sum(map(str.isdigit, value))
        yield "the number of capitals", sum(map(str.isupper, value))
    elif isinstance(value, list | tuple | set | dict | Instance):
        items = _items(value.seen if isinstance(value, Instance) else value)
    else:
        return
    numbers = [each for each in items if _is_number(each)]
    yield "the length", len(items)
    yield "the number of different items", len(set(map(repr, items)))
    yield "the first item", items[0] if items else None
    yield "the last item", items[-1] if items else None
    yield "an item", items[turn % len(items)] if items else None
    yield "the total", sum(numbers)
    yield "the number of rises", sum(a < b for a, b in pairwise(numbers))


def _items(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [value[key] for key in sorted(value, key=repr)]
    return sorted(value, key=repr) if isinstance(value, set) else list(value)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e300 and math.isfinite(value)


def _key(value: Any) -> str:
    if _is_number(value):
        return f"#{value + 0:.3g}" if value else "#0"
    if isinstance(value, dict | set):  # whose order is no matter
        value = sorted(value.items() if isinstance(value, dict) else value, key=repr)
    return re.sub(r"(?<=\d)\.0\b", "", repr(value))[:_LONGEST]
