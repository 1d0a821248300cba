"""The line by which a worksheet says what it is. As a comment, it survives Colab and an export."""

import json
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass, field

from cardlab_tutor.exercises.catalogue import built_in
from cardlab_tutor.exercises.definitions import Exercise, Worksheet
from cardlab_tutor.exercises.layout import ABOVE_THE_STAMP
from cardlab_tutor.stored import from_data, to_data

BOOKS = "book"
"""Stands for a question of the book's, whose name is for good however it is worded."""
_LINE = re.compile(r"^# cardlab stamp (\w{8}) (\{.{1,50000}\})[ \t]*$", re.MULTILINE)


@dataclass
class Stamp:
    worksheet: str
    questions: dict[str, str]
    """By name, what tells each from another question of that name."""
    forms: dict[str, str] = field(default_factory=dict, repr=False)
    """By name, the form of each question that varies."""
    student: str = field(default="", repr=False)
    """Whom this copy was made for, if anybody."""


def question_id(exercise: Exercise) -> str:
    """It follows what students are asked, so correcting an answer leaves it alone."""
    # By name, since a saved class has the book's file as it was then.
    books = (
        e.name for sheet in built_in() if sheet.name == exercise.sheet.name for e in sheet.exercise
    )
    if exercise.name in books:
        return BOOKS
    if exercise.template:
        return _checksum(exercise.template)
    to_mend = exercise.starter if exercise.kind == "mend" else ""
    return _checksum(json.dumps([exercise.prompt.split(), exercise.choices, to_mend]))


def stamp_of(sheet: Worksheet, student: str = "") -> str:
    questions = {each.name: question_id(each) for each in sheet.exercise}
    forms = {e.name: sheet.form.get(e.name, e.forms[0]) for e in sheet.exercise if e.forms}
    text = json.dumps(
        to_data(Stamp(sheet.name, questions, forms, student), brief=True), separators=(",", ":")
    )
    return f"{ABOVE_THE_STAMP}\n# cardlab stamp {_checksum(text)} {text}"


def stamp_in(code: str) -> Stamp | None:
    """None if there is none, or it has been edited, or there are several."""
    whole = {text for checksum, text in _LINE.findall(code) if checksum == _checksum(text)}
    with suppress(ValueError, TypeError, RecursionError):
        (text,) = whole
        return from_data(Stamp, json.loads(text))
    return None


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
