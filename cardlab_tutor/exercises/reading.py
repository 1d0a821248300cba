"""Reads an exercise file, and names its slips. The teachers' guide describes the format."""

import keyword
import re
import tomllib
from collections import Counter
from typing import Any

from cardlab._arguments import one_of
from cardlab_tutor.exercises.definitions import FORMAT, LEVELS, REMINDERS, Exercise, Worksheet
from cardlab_tutor.exercises.programs import NO_BREAK_SPACE, program
from cardlab_tutor.exercises.questions import choice, written
from cardlab_tutor.exercises.records import record
from cardlab_tutor.exercises.subjects import FOR_TESTS, a_test, complete_subjects

BACKSLASH = (
    "Between double quotes, TOML takes a backslash for itself, and makes \\n a new line. "
    "Put code that has a backslash between ''' and '''."
)
_OTHER_NAMES = {"options": "choices", "typed": "inputs", "input": "inputs", "marks": "points"}
_MOST_POINTS = 1_000_000


def own_part(text: str, name: str) -> Worksheet:
    """The worksheet in a TOML file, without the book's exercises that it may `use`."""
    table = as_table(text)
    if table.get("format", FORMAT) != FORMAT:
        raise ValueError(f"it has format {table['format']!r}, and this cardlab reads {FORMAT}.")
    sheet = record(Worksheet, {"name": name} | table)
    if not (sheet.exercise or sheet.use):
        raise ValueError("exercise is missing. Start each one with the line [[exercise]].")
    if not re.fullmatch(r"\w[\w .-]*", sheet.name):
        raise ValueError(f"{sheet.name!r} cannot name a worksheet: use letters, digits and dashes.")
    for reminder in sheet.leave_out:
        one_of("leave_out", reminder, REMINDERS)
    sheet.title = sheet.title or sheet.name
    sheet.exercise = [_exercise(each, i) for i, each in enumerate(sheet.exercise, start=1)]
    for repeated, count in Counter(exercise.name for exercise in sheet.exercise).items():
        if count > 1:
            raise ValueError(f"two exercises are called {repeated}.")
    complete_subjects(sheet.exercise)
    sheet.text = text
    for exercise in sheet.exercise:
        exercise.sheet = sheet
    return sheet


def as_table(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("its brackets are nested too deeply to be read.") from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        signs = {
            "Use straight quotes, not curly ones.": re.search("= *[“”‘’]", text),
            'Text goes between quotes, as in kind = "choice".': re.match(r"\w+ *= *[^\W\d]", line),
            NO_BREAK_SPACE: "\xa0" in line,
            "Take out the lines of ``` that came with pasted text.": line.startswith("```"),
            BACKSLASH: re.search("escape|hex value", str(error), re.IGNORECASE),
        }
        tips = [tip for tip, is_seen in signs.items() if is_seen]
        raise ValueError(" ".join([f"it is not valid TOML: {error}.", *tips])) from None


def _exercise(table: Any, number: int) -> Exercise:
    try:
        if not isinstance(table, dict):
            raise ValueError("each exercise needs a [[heading]] of its own.")
        return _of_its_kind(_in_our_words(table))
    except ValueError as error:
        name = table.get("name", number) if isinstance(table, dict) else number
        raise ValueError(f"in exercise {name}, {error}") from None


def _in_our_words(table: dict[str, Any]) -> dict[str, Any]:
    ours: dict[str, Any] = {}
    for key, value in table.items():
        if (setting := _OTHER_NAMES.get(key, key)) in ours:
            raise ValueError(f"{setting} is given twice, under two names.")
        ours[setting] = value
    kind = ours.get("kind", "choice" if "choices" in ours else "write")
    return ours | {"kind": "choice" if kind in ("multiple choice", "multiple-choice") else kind}


def _of_its_kind(table: dict[str, Any]) -> Exercise:
    one_of("kind", table["kind"], ["write", "mend", "predict", "choice", "written", "test"])
    if table["kind"] != "test" and (stray := [key for key in FOR_TESTS if key in table]):
        raise ValueError(f'{stray[0]} goes only with kind = "test".')
    name = str(table.get("name", "")).strip()
    if name and (not name.isidentifier() or keyword.iskeyword(name)):
        raise ValueError("name must be a name that Python allows, such as highest_card or q1.")
    kinds = {"choice": choice, "written": written, "test": a_test}
    exercise = kinds.get(table["kind"], program)(table)
    if not 0 < exercise.points <= _MOST_POINTS:
        raise ValueError("points must be a number above 0, such as 2 or 0.5.")
    if exercise.edition < 1:
        raise ValueError("edition must be a whole number, counted from 1.")
    if exercise.level:
        one_of("level", exercise.level, LEVELS)
    exercise.title = exercise.title or exercise.name
    return exercise
