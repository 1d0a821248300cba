"""Reads an exercise file, and names its slips. The teachers' guide describes the format."""

import keyword
import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from typing import Any

from cardlab._arguments import one_of
from cardlab_tutor.exercises.code_settings import BACKSLASH, NO_BREAK_SPACE
from cardlab_tutor.exercises.data_files import check_files
from cardlab_tutor.exercises.definitions import FORMAT, LEVELS, REMINDERS, Exercise, Worksheet
from cardlab_tutor.exercises.forms import filled_in, forms_of
from cardlab_tutor.exercises.functions import function
from cardlab_tutor.exercises.programs import program
from cardlab_tutor.exercises.questions import choice, written
from cardlab_tutor.exercises.records import record, with_our_names
from cardlab_tutor.exercises.subjects import FOR_TESTS, a_test, complete_subjects

_MOST_POINTS = 1_000_000


def own_part(text: str, name: str, form: Mapping[str, str] = {}) -> Worksheet:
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
    check_files(sheet.files)
    sheet.title, sheet.form = sheet.title or sheet.name, dict(form)
    sheet.exercise = [_exercise(each, i, form) for i, each in enumerate(sheet.exercise, start=1)]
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


def _exercise(table: Any, number: int, form: Mapping[str, str]) -> Exercise:
    name = str(table.get("name", number) if isinstance(table, dict) else number).strip()
    try:
        if not isinstance(table, dict):
            raise ValueError("each exercise needs a [[heading]] of its own.")
        if "vary" not in table:
            return _of_its_kind(_in_our_words(table))
        forms = forms_of(table["vary"])
        values = forms[form.get(name) or next(iter(forms))]
        exercise = _of_its_kind(_in_our_words(filled_in(table, values)))
    except ValueError as error:
        raise ValueError(f"in exercise {name}, {error}") from None
    exercise.forms, exercise.values = list(forms), values
    exercise.template = repr([table["prompt"].split(), table.get("choices")])
    return exercise


def _in_our_words(table: dict[str, Any]) -> dict[str, Any]:
    ours = with_our_names(table)
    kind = ours.get("kind", "choice" if "choices" in ours else "write")
    return ours | {"kind": "choice" if kind in ("multiple choice", "multiple-choice") else kind}


def _of_its_kind(table: dict[str, Any]) -> Exercise:
    kinds = {"write": function, "mend": function, "predict": function, "program": program}
    kinds |= {"choice": choice, "written": written, "test": a_test}
    one_of("kind", table["kind"], list(kinds))
    if table["kind"] != "test" and (stray := [key for key in FOR_TESTS if key in table]):
        raise ValueError(f'{stray[0]} goes only with kind = "test".')
    name = str(table.get("name", "")).strip()
    if name and (not name.isidentifier() or keyword.iskeyword(name)):
        raise ValueError("name must be a name that Python allows, such as highest_card or q1.")
    exercise = kinds[table["kind"]](table)
    if not 0 < exercise.points <= _MOST_POINTS:
        raise ValueError("points must be a number above 0, such as 2 or 0.5.")
    if exercise.edition < 1:
        raise ValueError("edition must be a whole number, counted from 1.")
    if exercise.level:
        one_of("level", exercise.level, LEVELS)
    exercise.title = exercise.title or exercise.name
    return exercise
