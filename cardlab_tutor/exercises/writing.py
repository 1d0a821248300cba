"""Writes an exercise file's table out again as TOML, with none of its comments."""

import json
from typing import Any

from cardlab_tutor.exercises.definitions import Worksheet
from cardlab_tutor.exercises.reading import as_table


def as_text(table: dict[str, Any]) -> str:
    return "".join(f"{key} = {_value(value)}\n" for key, value in table.items())


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_value(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    if isinstance(value, float):
        return repr(value)
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def for_students(sheet: Worksheet) -> str:
    """Its file without the marking notes for written answers, which a comment might also hold."""
    if all(exercise.kind != "written" for exercise in sheet.exercise):
        return sheet.text
    table = as_table(sheet.text)
    for exercise in table["exercise"]:
        if exercise.get("kind") == "written":
            exercise.pop("answer", None)
    return as_text(table)
