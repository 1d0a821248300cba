"""Runs of a program that are like a teacher's own."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from cardlab_tutor.exercises.varying import varied
from cardlab_tutor.runner.tasks import Case


def varied_runs(cases: list[Case], constants: list[Any], is_daring: bool) -> Iterator[Case]:
    """Each has the shape of one of theirs: as many lines, and a number where that has a number."""
    shapes: dict[Any, list[Case]] = defaultdict(list)
    for case in cases:
        kinds = tuple(type(value) for value in _values(case))
        shapes[kinds, len(case.typed or []), tuple(_given(case))].append(case)
    made = [_like(alike, constants, is_daring) for shape, alike in shapes.items() if shape[0]]
    return (case for turn in zip_longest(*made) for case in turn if case)


def _like(alike: list[Case], constants: list[Any], is_daring: bool) -> Iterator[Case]:
    first = alike[0]
    lines, arguments = len(first.typed or []), len(first.argv or [])
    for values in varied([*map(_values, alike)], constants, is_daring):
        texts = [*map(str, values)]
        given = zip(_given(first), values[lines + arguments :], strict=True)
        yield replace(
            first,
            typed=first.typed and texts[:lines],
            argv=first.argv and texts[lines : lines + arguments],
            given="\n".join(f"{name} = {value!r}" for name, value in given) or first.given,
        )


def _values(case: Case) -> list[Any]:
    return [*map(_read, [*(case.typed or []), *(case.argv or [])]), *_given(case).values()]


def _read(text: str) -> Any:
    if re.fullmatch(r"-?[1-9]\d{0,14}|0", text):
        return int(text)
    return float(text) if re.fullmatch(r"-?\d{1,9}\.\d{1,6}", text) else text


def _given(case: Case) -> dict[str, Any]:
    """Empty unless each of its lines gives one name a value that is written out."""
    lines: Any = ast.parse(case.given).body
    with suppress(AttributeError, ValueError, TypeError):
        return {line.targets[0].id: ast.literal_eval(line.value) for line in lines}
    return {}
