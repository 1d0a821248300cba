"""Writes an exercise file's table out again as TOML, with none of its comments."""

from typing import Any

from cardlab_tutor.exercises.definitions import Exercise, Worksheet
from cardlab_tutor.exercises.forms import filled_in
from cardlab_tutor.exercises.picking import setup_of
from cardlab_tutor.exercises.reading import as_table
from cardlab_tutor.exercises.support import from_the_book


def as_text(table: dict[str, Any]) -> str:
    import tomlkit  # only a teacher needs it, so a learner's page does not have it

    return tomlkit.dumps(table)


def for_students(sheet: Worksheet) -> str:
    """Its file in one form, with no hidden case, and no marking note, which a comment might be."""
    table = as_table(sheet.text)
    if sheet.show_answers and (needed := from_the_book(sheet)):  # the students' edition lacks it
        table["setup"] = f"{setup_of(sheet)}\n{needed}"
    own = [each for each in sheet.exercise if each.sheet is sheet]
    entries = {entry["name"].strip(): entry for entry in table.get("exercise", [])}
    table["exercise"] = [_for_students(entries[each.name], each) for each in own]
    return as_text(table)


def _for_students(entry: dict[str, Any], exercise: Exercise) -> dict[str, Any]:
    entry = filled_in(entry, exercise.values) if exercise.forms else entry
    if exercise.kind == "written":
        entry.pop("answer", None)
    for place, part in enumerate(exercise.part):
        if part.hidden:
            entry["part"][place] = {"title": part.title, "points": part.points, "hidden": True}
    return entry
