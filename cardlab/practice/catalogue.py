"""The exercises that are known: the book's own, and those of any file that has been loaded."""

import functools
from importlib.resources import files
from pathlib import Path

from cardlab._files import decode, read_small, with_plain_newlines
from cardlab.practice.definitions import Exercise, Worksheet, parse
from cardlab.practice.marking import verify

_MOST_MEGABYTES = 1
_loaded: dict[str, Worksheet] = {}


@functools.cache
def built_in() -> list[Worksheet]:
    """The book's worksheets, in order of name."""
    found = [file for file in (files(__package__) / "exercises").iterdir() if ".toml" in file.name]
    sheets = [parse(file.read_text("utf-8"), file.name.removesuffix(".toml")) for file in found]
    return sorted(sheets, key=lambda sheet: sheet.name)


def worksheets() -> dict[str, Worksheet]:
    return {sheet.name: sheet for sheet in built_in()} | _loaded


def exercises() -> dict[str, tuple[Worksheet, Exercise]]:
    """Each exercise by name. A teacher's wins, so a later edition can never take over its name."""
    sheets = [*built_in(), *_loaded.values()]
    return {exercise.name: (sheet, exercise) for sheet in sheets for exercise in sheet.exercise}


def read(path: str | Path, *, verified: bool = True) -> Worksheet:
    """Make a file's exercises known, and return them."""
    path = Path(path)
    text, _ = decode(read_small(path, _MOST_MEGABYTES))
    try:
        sheet = parse(with_plain_newlines(text), path.stem)
        for exercise in sheet.exercise if verified else []:
            verify(sheet, exercise)
    except ValueError as error:
        raise ValueError(f"Cannot use {path.name}: {error}") from None
    _loaded[sheet.name] = sheet
    return sheet


def load(path: str | Path) -> None:
    """Let `check` know the exercises in a teacher's file, which is code and is run."""
    read(path)
