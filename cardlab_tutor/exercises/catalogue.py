"""The exercises that are known: the book's own, and a teacher's."""

import functools
from collections.abc import Iterable, Sequence
from importlib.resources import files

from cardlab_tutor.exercises.definitions import Exercise, Worksheet
from cardlab_tutor.exercises.picking import picked
from cardlab_tutor.exercises.reading import own_part


@functools.cache
def built_in() -> list[Worksheet]:
    """The book's worksheets, in order of name."""
    found = [file for file in files(__package__).iterdir() if file.name.endswith(".toml")]
    sheets = [own_part(each.read_text("utf-8"), each.name.removesuffix(".toml")) for each in found]
    return sorted(sheets, key=lambda sheet: sheet.name)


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
