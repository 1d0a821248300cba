"""The exercises that are known: the book's own, and a teacher's."""

import functools
import gzip
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.resources import files
from typing import Any

from cardlab_tutor.exercises.definitions import Exercise, Worksheet
from cardlab_tutor.exercises.forms import MOST_FORMS
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.exercises.packing import KEYS_VERSION, unpack
from cardlab_tutor.exercises.picking import builds_on, picked
from cardlab_tutor.exercises.reading import own_part
from cardlab_tutor.stored import from_data


@functools.cache
def built_in() -> list[Worksheet]:
    """The book's worksheets, in order of name."""
    readers: dict[str, Callable[[str, str], Worksheet]] = {"toml": own_part, "json": _keys_only}
    named = {tuple(file.name.rsplit(".", 1)): file for file in files(__package__).iterdir()}
    sheets = [
        readers[parts[-1]](file.read_text("utf-8"), parts[0])
        for parts, file in named.items()
        if parts[-1] in readers
    ]
    for sheet in sheets:
        sheet.is_built_in = True
    return sorted(sheets, key=lambda sheet: sheet.name)


def _keys_only(text: str, _: str) -> Worksheet:
    """The students' edition has these in place of the TOML. See `worksheets/keys_only.py`."""
    return _from_data(json.loads(text))


def _from_data(data: Any) -> Worksheet:
    sheet = from_data(Worksheet, data)
    sheet.has_answers = False
    for exercise, fields in zip(sheet.exercise, data["exercise"], strict=True):
        exercise.sheet, exercise.is_class = sheet, fields["is_class"]
        exercise.right, exercise.several = frozenset(fields["right"]), fields["several"]
    return sheet


def key_file(exercise: Exercise) -> str:
    return f"keys/{exercise.name}.json.gz"


def stored_key(exercise: Exercise) -> Key:
    if (carried := exercise.sheet.keys) is None:
        data = json.loads(gzip.decompress((files(__package__) / key_file(exercise)).read_bytes()))
    else:  # one with no cases is checked only by the teacher
        data = carried.get(exercise.name, {"task": {"name": exercise.name}})
    key = from_data(Key, data)
    key.exercise = exercise
    return key


def examples() -> dict[str, str]:
    """Exercise files for a teacher to start from: the text of each, by file name, easiest first."""
    found = sorted((files(__package__) / "examples").iterdir(), key=lambda file: file.name)
    return {
        each.name.partition("-")[2]: each.read_text("utf-8")
        for each in found
        if each.name.endswith(".toml")
    }


def parse(
    text: str, name: str, book: Sequence[Worksheet] | None = None, form: Mapping[str, str] = {}
) -> Worksheet:
    """The worksheet in a TOML file. A `ValueError` says what is wrong with it, and where."""
    return _with_the_books(own_part(text, name, form), book)


def _with_the_books(sheet: Worksheet, book: Sequence[Worksheet] | None = None) -> Worksheet:
    if sheet.use:
        names = [*sheet.use, *(each.name for each in sheet.exercise)]
        sheet.exercise = picked(names, [*(built_in() if book is None else book), sheet])
    return sheet


def carried(name: str, packed: str) -> Worksheet:
    """The worksheet in a `load_packed` line, which holds an exercise file or only its keys."""
    if not (text := unpack(packed)).startswith("{"):
        return parse(text, name)
    if (data := json.loads(text))["version"] > KEYS_VERSION:
        raise ValueError("This worksheet is from a newer cardlab. Open it with that one.")
    sheet = _from_data(data["sheet"])
    sheet.keys = data["keys"]
    return _with_the_books(sheet)


def in_form(sheet: Worksheet, form: Mapping[str, str]) -> Worksheet:
    """`form` has an id for each exercise that varies."""
    own = {
        each.name: form[each.name] for each in sheet.exercise if each.name in form and each.forms
    }
    return _in_form(sheet, tuple(own.items())) if own else sheet


@functools.lru_cache(maxsize=2 * MOST_FORMS)
def _in_form(sheet: Worksheet, form: tuple[tuple[str, str], ...]) -> Worksheet:
    book = [*dict.fromkeys(each.sheet for each in sheet.exercise if each.sheet is not sheet)]
    return parse(sheet.text, sheet.name, book, dict(form))


def as_set(exercise: Exercise, form: Mapping[str, str]) -> Exercise:
    """One exercise in a student's form. Those who have the same one share it, and so its key."""
    if not (names := {each.name for each in varying_with(exercise)}):
        return exercise
    sheet = in_form(exercise.sheet, {name: id for name, id in form.items() if name in names})
    return next(each for each in sheet.exercise if each.name == exercise.name)


def varying_with(exercise: Exercise) -> list[Exercise]:
    """Those whose forms decide what its answer must do."""
    if not any(each.forms for each in exercise.sheet.exercise):
        return []
    return [each for each in [*builds_on(exercise), exercise] if each.forms]


def used_by(sheet: Worksheet) -> list[Worksheet]:
    """As much of the book as is needed to parse it."""
    book = built_in() if sheet.use else []
    return [each for each in book if {each.name, *(e.name for e in each.exercise)} & {*sheet.use}]


class Catalogue:
    """Each by name. A teacher's wins, so a later edition can never take over its name."""

    def __init__(self, own: Iterable[Worksheet] = ()) -> None:
        self._own = {sheet.name: sheet for sheet in own}

    def add(self, sheet: Worksheet) -> None:
        self._own.pop(sheet.name, None)
        self._own[sheet.name] = sheet

    @property
    def worksheets(self) -> dict[str, Worksheet]:
        return {sheet.name: sheet for sheet in built_in()} | self._own

    @property
    def exercises(self) -> dict[str, Exercise]:
        sheets = [*built_in(), *self._own.values()]
        return {exercise.name: exercise for sheet in sheets for exercise in sheet.exercise}
