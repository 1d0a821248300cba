"""Writes an exercise file's table out again as TOML, with none of its comments."""

from typing import Any

from cardlab_tutor.exercises.definitions import Worksheet
from cardlab_tutor.exercises.picking import setup_of
from cardlab_tutor.exercises.reading import as_table
from cardlab_tutor.exercises.support import from_the_book


def as_text(table: dict[str, Any]) -> str:
    import tomli_w  # only a teacher needs it, so a learner's page does not have it

    return tomli_w.dumps(table)


def for_students(sheet: Worksheet) -> str:
    """Its file without the marking notes for written answers, which a comment might also hold."""
    needed = from_the_book(sheet)  # which the students' edition does not have
    if not needed and all(exercise.kind != "written" for exercise in sheet.exercise):
        return sheet.text
    table = as_table(sheet.text)
    if needed:
        table["setup"] = f"{setup_of(sheet)}\n{needed}"
    for exercise in table["exercise"]:
        if exercise.get("kind") == "written":
            exercise.pop("answer", None)
    return as_text(table)
