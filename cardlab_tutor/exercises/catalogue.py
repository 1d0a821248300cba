"""The exercises that are known: the book's own, and a teacher's."""

import functools
import gzip
import json
from collections.abc import Iterable, Sequence
from importlib.resources import files

from cardlab_tutor.exercises.definitions import Exercise, Worksheet
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.exercises.picking import picked
from cardlab_tutor.exercises.reading import own_part
from cardlab_tutor.stored import from_data


@functools.cache
def built_in() -> list[Worksheet]:
    """The book's worksheets, in order of name."""
    readers = {"toml": own_part, "json": _keys_only}
    named = {tuple(file.name.rsplit(".", 1)): file for file in files(__package__).iterdir()}
    sheets = [
        readers[parts[-1]](file.read_text("utf-8"), parts[0])
        for parts, file in named.items()
        if parts[-1] in readers
    ]
    return sorted(sheets, key=lambda sheet: sheet.name)


def _keys_only(text: str, _: str) -> Worksheet:
    """The students' edition has these in place of the TOML. See `worksheets/keys_only.py`."""
    sheet = from_data(Worksheet, data := json.loads(text))
    sheet.has_answers = False
    for exercise, fields in zip(sheet.exercise, data["exercise"], strict=True):
        exercise.sheet, exercise.is_class = sheet, fields["is_class"]
        exercise.right, exercise.several = frozenset(fields["right"]), fields["several"]
    return sheet


def key_file(exercise: Exercise) -> str:
    return f"keys/{exercise.name}.json.gz"


def stored_key(exercise: Exercise) -> Key:
    content = (files(__package__) / key_file(exercise)).read_bytes()
    key = from_data(Key, json.loads(gzip.decompress(content)))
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


def parse(text: str, name: str, book: Sequence[Worksheet] | None = None) -> Worksheet:
    """The worksheet in a TOML file. A `ValueError` says what is wrong with it, and where."""
    sheet = own_part(text, name)
    if sheet.use:
        names = [*sheet.use, *(each.name for each in sheet.exercise)]
        sheet.exercise = picked(names, [*(built_in() if book is None else book), sheet])
    return sheet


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
