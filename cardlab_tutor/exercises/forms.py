"""An exercise's `vary`: each way to fill in its `{{names}}` is one form of it."""

import hashlib
import itertools
import json
import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

from cardlab._arguments import suggestion

MOST_FORMS = 500
PLACE = re.compile(r"\{\{ *([^\W\d][\w.]*) *\}\}")
_EXAMPLE = 'vary = { limit = [10, 20], word = ["cat", "dog"] }'
_KEPT_AS_IT_IS = ("name", "kind", "id", "vary")


def forms_of(vary: Any) -> dict[str, dict[str, str]]:
    """Each form's texts by name. Its id follows those, so adding a value leaves the rest alone."""
    if not (isinstance(vary, dict) and vary):
        raise ValueError(f"vary must be a table of names and their values, as in {_EXAMPLE}.")
    for name, values in vary.items():
        if not (isinstance(values, list) and values):
            raise ValueError(f"{{{{{name}}}}} has no values. List some, as in {_EXAMPLE}.")
    if (count := math.prod(map(len, vary.values()))) > MOST_FORMS:
        raise ValueError(f"vary makes {count:,} forms, and the limit is {MOST_FORMS}.")
    forms = (
        dict(pair for name, value in zip(vary, chosen, strict=True) for pair in _texts(name, value))
        for chosen in itertools.product(*vary.values())
    )
    return {_id(form): form for form in forms}


def _id(form: dict[str, str]) -> str:
    return hashlib.sha256(json.dumps(form, sort_keys=True).encode()).hexdigest()[:10]


def _texts(name: str, value: Any) -> Iterator[tuple[str, str]]:
    """A table holds values that go together, as `{{unit.name}}` and `{{unit.size}}`."""
    yield name, str(value)
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield from _texts(f"{name}.{key}", inner)


def filled_in(table: Mapping[str, Any], values: Mapping[str, str]) -> dict[str, Any]:
    """An exercise's table in one form, which then has no `vary`."""

    def text_for(place: re.Match[str]) -> str:
        if place[1] not in values:
            raise ValueError(f"{place[0]} has no values in vary.{suggestion(place[1], values)}")
        return values[place[1]]

    def filled(value: Any) -> Any:
        if isinstance(value, dict):
            return {k: v if k in _KEPT_AS_IT_IS else filled(v) for k, v in value.items()}
        if isinstance(value, list):
            return [*map(filled, value)]
        return PLACE.sub(text_for, value) if isinstance(value, str) else value

    return dict(filled({key: value for key, value in table.items() if key != "vary"}))


def in_words(values: Mapping[str, str]) -> str:
    return ", ".join(f"{name} = {text[:60]}" for name, text in values.items() if "." not in name)
