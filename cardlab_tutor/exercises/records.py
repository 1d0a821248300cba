"""Turns a TOML table into a record, refusing a setting of the wrong name or form."""

import textwrap
from dataclasses import MISSING, fields
from typing import Any, TypeVar, get_origin

from cardlab._arguments import suggestion

_Record = TypeVar("_Record")
_FORMS: dict[Any, str] = {
    str: "text in quotes",
    bool: "true or false",
    int: "a number",
    float: "a number, with no quotes",
    list[str]: 'a list of texts, as in ["…", "…"]',
}
_PROBABLY = {
    "question": "prompt",
    "solution": "answer",
    "correct": "answer",
    "notes": "answer",
    "tests": "cases",
    "type": "kind",
    "score": "points",
    "worth": "points",
    "stdin": "inputs",
    "prompts": "compare_prompts",
    "pick": "use",
    "only": "use",
}


def record(kind: type[_Record], table: Any) -> _Record:
    known = {each.name: each for each in fields(kind) if each.init}  # type: ignore[arg-type]
    if not isinstance(table, dict):
        raise ValueError(f"each {kind.__name__.lower()} needs a [[heading]] of its own.")
    for key, value in table.items():
        if key not in known:
            raise ValueError(f"there is no setting {key!r}.{_tip(key, list(known))}")
        if not _fits(value, declared := known[key].type):
            form = _FORMS.get(declared, "a heading with [[double brackets]]")
            raise ValueError(f"{key} must be {form}.")
    for key, each in known.items():
        if each.default is MISSING and each.default_factory is MISSING and not table.get(key):
            raise ValueError(f"{key} is missing.")
    return kind(**{key: tidy(v) if isinstance(v, str) else v for key, v in table.items()})


def _tip(key: str, known: list[str]) -> str:
    if key in ("use", "setup", "intro"):
        return " That belongs at the top of the file, above the first [[exercise]]."
    meant = _PROBABLY.get(key, "")
    return suggestion(meant if meant in known else key, known)


def _fits(value: Any, declared: Any) -> bool:
    if declared is float:
        return type(value) in (int, float)
    if declared == list[str]:
        return isinstance(value, list) and all(isinstance(item, str) for item in value)
    return isinstance(value, get_origin(declared) or declared)


def tidy(text: str) -> str:
    return textwrap.dedent(text).strip()
