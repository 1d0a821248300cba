"""Turns a TOML table into a record, refusing a setting of the wrong name or form."""

import textwrap
from collections.abc import Collection
from dataclasses import MISSING, fields
from typing import Any, TypeVar, get_origin

from cardlab._arguments import suggestion
from cardlab_tutor.exercises.definitions import Exercise

_Record = TypeVar("_Record")
_FORMS: dict[Any, str] = {
    str: "text in quotes",
    bool: "true or false",
    int: "a number",
    float: "a number, with no quotes",
    dict[str, str]: 'a table of names and texts, as in { "scores.txt" = "3\\n4" }',
    list[str]: 'a list of texts, as in ["…", "…"]',
}
_OTHER_NAMES = {"options": "choices", "typed": "inputs", "input": "inputs", "marks": "points"}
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
    "parts": "part",
    "args": "argv",
}


def with_our_names(table: dict[str, Any]) -> dict[str, Any]:
    ours: dict[str, Any] = {}
    for key, value in table.items():
        if (setting := _OTHER_NAMES.get(key, key)) in ours:
            raise ValueError(f"{setting} is given twice, under two names.")
        ours[setting] = value
    return ours


def record(kind: type[_Record], table: Any) -> _Record:
    known = {each.name: each for each in fields(kind) if each.init}  # type: ignore[arg-type]
    if not isinstance(table, dict):
        raise ValueError(f"each {kind.__name__.lower()} needs a [[heading]] of its own.")
    for key, value in table.items():
        if key not in known:
            raise ValueError(f"there is no setting {key!r}.{_tip(key, list(known))}")
        if not _fits(value, declared := known[key].type):
            form = _FORMS.get(declared, "a heading with [[double brackets]]")
            strays = [k for k in value if k in known] if isinstance(value, dict) else []
            tip = f" Move {strays[0]} above that table's heading." if strays else ""
            raise ValueError(f"{key} must be {form}.{tip}")
    for key, each in known.items():
        if each.default is MISSING and each.default_factory is MISSING and not table.get(key):
            raise ValueError(f"{key} is missing.")
    return kind(**{key: tidy(v) if isinstance(v, str) else v for key, v in table.items()})


def _tip(key: str, known: list[str]) -> str:
    if key in ("use", "setup", "intro", "show_answers"):
        return " That belongs at the top of the file, above the first [[exercise]]."
    if key in Exercise.__annotations__ and "hidden" in known:
        return " That belongs to the whole exercise, above its first [[exercise.part]]."
    if key in ("output", "outputs", "expected"):
        return " What is expected comes from running your answer, so leave it out."
    meant = _PROBABLY.get(key, "")
    return suggestion(meant if meant in known else key, known)


def _fits(value: Any, declared: Any) -> bool:
    if declared is float:
        return type(value) in (int, float)
    if declared == list[str]:
        return isinstance(value, list) and all(isinstance(item, str) for item in value)
    if declared == dict[str, str]:
        return isinstance(value, dict) and all(isinstance(item, str) for item in value.values())
    return isinstance(value, get_origin(declared) or declared)


def refuse_others(table: dict[str, Any], allowed: Collection[str]) -> None:
    """For a kind of exercise that has only some of the settings."""
    for key in table:
        if key not in allowed and key in {each.name for each in fields(Exercise)}:
            raise ValueError(f'{key} does not go with kind = "{table["kind"]}". Take it out.')


def tidy(text: str) -> str:
    return textwrap.dedent(text).strip()
