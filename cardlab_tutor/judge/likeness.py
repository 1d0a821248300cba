"""Whether two snapshots, or two printed texts, are alike. The model's always comes second."""

import math
import re
from numbers import Real
from typing import Any

from cardlab_tutor.runner.values import Instance, difference

_NUMBER = re.compile(r"((?<![\w.])-?\d{1,100}(?:\.\d{1,100})?(?:e[-+]?\d{1,3})?(?!\.?\d))")


def same(first: Any, second: Any, tolerance: float = 0) -> bool:
    """Equal, allowing for the rounding of fractions, and for a float to be out by `tolerance`."""
    if first == second:
        return True
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        pairs = zip(first, second, strict=True)
        return len(first) == len(second) and all(same(*pair, tolerance) for pair in pairs)
    if isinstance(first, Instance) and isinstance(second, Instance):
        mine = {key: value for key, value in first.seen.items() if key in second.seen}
        return first.kind == second.kind and same(mine, second.seen, tolerance)
    if isinstance(first, dict) and isinstance(second, dict):
        keys = first.keys()
        return keys == second.keys() and all(same(first[k], second[k], tolerance) for k in keys)
    if tolerance and isinstance(first, set) and isinstance(second, set):
        return same_in_any_order(list(first), list(second), tolerance)
    both = (first, second)
    if not all(isinstance(each, Real) and abs(each) < 1e300 for each in both):  # type: ignore[operator]
        return False
    # 0.31 - 0.3 is a hair over 0.01.
    within = 0 if any(isinstance(each, bool) for each in both) else tolerance * (1 + 1e-9)
    return any(isinstance(each, float) for each in both) and math.isclose(*both, abs_tol=within)


def same_in_any_order(first: list[Any], second: list[Any], tolerance: float = 0) -> bool:
    return len(first) == len(second) and unmatched(first, second, tolerance) == ([], [])


def unmatched(first: list[Any], second: list[Any], tolerance: float) -> tuple[list[Any], list[Any]]:
    """What is left of each list once those that are alike have been paired off."""
    if not tolerance or not difference(first, second):
        first, second = difference(first, second), difference(second, first)
    # Taken in order of size, no number uses up the only partner of another.
    mine, theirs = [], sorted(second, key=_size)
    for item in sorted(first, key=_size):
        place = next((i for i, each in enumerate(theirs) if same(item, each, tolerance)), None)
        if place is None:
            mine.append(item)
        else:
            del theirs[place]
    return mine, theirs


def _size(item: Any) -> list[Any]:
    if isinstance(item, list):
        return [number for each in item for number in _size(each)]
    return [item] if isinstance(item, Real) else []


def in_parts(line: str, tolerance: float) -> Any:
    """A printed line, ready for `same`. With a tolerance, its numbers are taken as numbers."""
    if not tolerance:
        return line
    parts = _NUMBER.split(line)
    return [_number(part) if place % 2 else part for place, part in enumerate(parts)]


def _number(text: str) -> int | float:
    return int(text) if text.lstrip("-").isdigit() else float(text)
