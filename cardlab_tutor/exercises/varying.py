"""Arguments like a teacher's own. Nothing says which are valid, so a new one has no trait, such as
being empty, negative or out of order, unless one of the teacher's has it too."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, pairwise, permutations
from random import Random
from typing import Any

Path = tuple[Any, ...]
"""Which argument, and which part of it. A collection's items share one."""
_MOST_TRIES, _LONGEST = 1500, 400
_SIZED = (list, tuple, str, dict, set)


def varied(known: list[list[Any]], constants: list[Any], is_daring: bool) -> Iterator[list[Any]]:
    """Always the same ones. `constants` are the model answer's, near which its edges lie."""
    pool = [each for each in known if len(repr(each)) < _LONGEST]
    if not pool:
        return
    allowed = {trait for each in known for trait in _traits(each)}
    changer, seen = _Changer(pool, constants, is_daring), {repr(each) for each in known}
    for _ in range(_MOST_TRIES):
        made = changer.rng.choice(pool)
        for _ in range(changer.rng.randint(1, 3)):
            made = changer.arguments(made)
        if repr(made) not in seen and _traits(made) <= allowed:
            pool.append(made)
            yield made
        seen.add(repr(made))


def _is_record(value: Any) -> bool:
    """Such as `("Ada", 12)`, whose places mean different things."""
    return type(value) is tuple and len({type(each) for each in value}) > 1


def _parts(value: Any, path: Path) -> list[tuple[Any, Path]]:
    if type(value) is dict:
        return [(each, (*path, side)) for item in value.items() for side, each in enumerate(item)]
    if _is_record(value):
        return [(each, (*path, place)) for place, each in enumerate(value)]
    items = sorted(value, key=repr) if type(value) is set else value
    return [(each, (*path, "item")) for each in items] if type(value) in (list, tuple, set) else []


def _everything(arguments: list[Any]) -> list[tuple[Any, Path]]:
    found: list[tuple[Any, Path]] = [(each, (place,)) for place, each in enumerate(arguments)]
    for value, path in found:
        found += _parts(value, path)
    return found


def _traits(arguments: list[Any]) -> set[Any]:
    traits: set[Any] = {
        (path, each) for value, path in _everything(arguments) for each in _own(value)
    }
    for (i, one), (j, other) in permutations(enumerate(arguments), 2):
        a, b = (len(each) if type(each) in _SIZED else each for each in (one, other))
        with suppress(TypeError):
            traits |= {(i, j, a > b or (a == b and type(one) is int and type(other) in _SIZED))}
            traits |= {(i, j, "absent")} if one not in other else set()
    return traits


def _own(value: Any) -> Iterator[Any]:
    if type(value) in (int, float):
        yield (value > 0) - (value < 0)
    elif type(value) is str:
        kinds = re.sub(r"\d", "0", re.sub("[A-Z]", "A", re.sub("[a-z]", "a", value)))
        yield from pairwise(["start", *kinds, "end"])
    elif type(value) in (list, tuple) and not _is_record(value):
        yield "odd" if len(value) % 2 else "even"
        rows = [each for each in value if type(each) in (list, tuple)]
        yield from {"ragged" for a, b in pairwise(rows) if len(a) != len(b)}
        yield from {"oblong" for row in rows if len(row) != len(value)}
        columns = zip(*rows, strict=False) if all(map(_is_record, rows)) else []
        for place, items in enumerate([value, *columns]):
            yield from {(place, "repeats") for a, b in combinations(items, 2) if a == b}
            with suppress(TypeError):
                yield from {(place, a < b) for a, b in pairwise(items) if a != b}


class _Changer:
    def __init__(self, known: list[list[Any]], constants: list[Any], is_daring: bool) -> None:
        self.rng, self._constants, self._is_daring = Random(0), constants, is_daring
        self._seen: dict[Path, list[Any]] = defaultdict(list)
        for value, path in (each for arguments in known for each in _everything(arguments)):
            self._seen[path].append(value)
        self._numbers: list[Any] = []

    def arguments(self, old: list[Any]) -> list[Any]:
        self._numbers = [value for value, _ in _everything(old) if type(value) is int]
        place = self.rng.randrange(len(old))
        return [*old[:place], self._changed(old[place], (place,)), *old[place + 1 :]]

    def _changed(self, value: Any, path: Path) -> Any:
        kind, pick = type(value), self.rng.choice
        alike = [each for each in self._seen[path] if type(each) is kind] or [value]
        if kind in (int, float):
            return self._number(value, min(alike), max(alike), len(path) == 1)
        words = [each for each in alike if kind is str and len(each) > 1]
        if (
            any(each in self._constants for each in words)
            or 3 * len(set(words)) <= 2 * len(words) > 0
        ):
            return pick(alike)  # one of a few words
        if kind not in _SIZED or self.rng.random() < 0.1:
            return pick(self._seen[path] or alike)
        if _is_record(value):
            at = self.rng.randrange(len(value))
            return (*value[:at], self._changed(value[at], (*path, at)), *value[at + 1 :])
        made = self._collection(value, alike, path)
        sizes = [*map(len, alike)]
        longest = max(sizes) + 2 if len(set(sizes)) > 1 else max(sizes)
        return made if min(sizes) <= len(made) <= longest else value

    def _number(self, value: Any, low: Any, high: Any, is_argument: bool) -> Any:
        edges = [each for each in self._constants if type(each) in (int, float)]
        near = [each + step for each in [value, *edges, *self._numbers] for step in (-1, 0, 1)]
        beyond = [each + step for each in edges if each > high or each < low for step in (-1, 0, 1)]
        inside = [each for each in near if low <= each <= high] or [value]
        anywhere = round(self.rng.uniform(low, high), 1 if type(value) is float else None)
        options = [inside, [anywhere], beyond if self._is_daring and is_argument else []]
        return type(value)(self.rng.choice(self.rng.choice([each for each in options if each])))

    def _collection(self, value: Any, alike: list[Any], path: Path) -> Any:
        kind, pick = type(value), self.rng.choice

        def listed(each: Any) -> list[Any]:
            return (
                [*each.items()]
                if kind is dict
                else sorted(each, key=repr)
                if kind is set
                else [*each]
            )

        def other(item: Any) -> Any:
            if kind is dict:
                return item[0], self._changed(item[1], (*path, 1))
            return pick(spare) if kind is str else self._changed(item, (*path, "item"))

        items, spare = listed(value), [item for each in alike for item in listed(each)]
        at, way = (
            self.rng.randint(0, len(items)),
            pick(["remove", "add", "add", "change", "change", "mix"]),
        )
        if way == "mix":
            self.rng.shuffle(items)
        elif spare:
            new = [] if way == "remove" else [other(pick(items[at : at + 1] or spare))]
            items[at : at + (way != "add")] = (
                [pick(spare)] if way == "add" and pick([0, 1]) else new
            )
        with suppress(TypeError):
            items = sorted(items) if kind is not str and self.rng.random() < 0.25 else items
        return "".join(items) if kind is str else kind(items)
