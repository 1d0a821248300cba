"""Writes an exercise file's table out again as TOML, with none of its comments."""

from typing import Any

from cardlab_tutor.exercises.definitions import Worksheet
from cardlab_tutor.exercises.reading import as_table


def as_text(table: dict[str, Any]) -> str:
    import tomli_w  # only a teacher needs it, so a learner's page does not have it

    return tomli_w.dumps(table)


def for_students(sheet: Worksheet) -> str:
    """Its file without the marking notes for written answers, which a comment might also hold."""
    if all(exercise.kind != "written" for exercise in sheet.exercise):
        return sheet.text
    table = as_table(sheet.text)
    for exercise in table["exercise"]:
        if exercise.get("kind") == "written":
            exercise.pop("answer", None)
    return as_text(table)
