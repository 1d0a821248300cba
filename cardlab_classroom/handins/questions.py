"""Whether the question in a hand-in is the one in an exercise file, or only has its name."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache

from cardlab_classroom.handins.forms import as_asked_in
from cardlab_classroom.handins.handin_file import File
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.stamps import BOOKS, question_id
from cardlab_tutor.worksheets.notebooks import asked

_TOKEN = re.compile(r"[^\W\d_]+|\d+|[-+/%<>=]|\*\*?")
# Lists and bold type look like arithmetic.
_MARKDOWN = re.compile(r"^\s*- |\*\*(?=\w)|(?<=[\w.])\*\*(?!\w)", re.MULTILINE)
_SPELT_ALIKE = 0.6
_WORDS_KEPT = 0.75


class Likeness(IntEnum):
    OTHER = 0
    REWORDED = 1
    SAME = 2
    """But for spelling."""


def agree(likenesses: Collection[Likeness]) -> bool:
    """Whether these are the same questions. One may be reworded for each that is not."""
    same = sum(each is Likeness.SAME for each in likenesses)
    return same > 0 and 2 * same >= len(likenesses) and Likeness.OTHER not in likenesses


def between(one: Exercise, other: Exercise) -> Likeness:
    ids = {question_id(one), question_id(other)}
    if len(ids) == 1 or BOOKS in ids:
        return Likeness.SAME if len(ids) == 1 else Likeness.OTHER
    return min(_in_text(asked(one), asked(other)), _in_text(asked(other), asked(one)))


def in_file(exercise: Exercise, file: File) -> Likeness:
    """By its stamp. If that differs, or it is from before there were stamps, by its prompt."""
    ours, theirs = question_id(exercise), file.stamp and file.stamp.questions.get(exercise.name)
    if theirs and (theirs == ours or BOOKS in (ours, theirs)):
        return Likeness.SAME if theirs == ours else Likeness.OTHER
    if not file.prompts:
        return Likeness.REWORDED if theirs else Likeness.SAME
    exercise = as_asked_in(file, exercise) or exercise
    titled = [text for title, text in file.prompts if title == exercise.title]
    if ours == BOOKS and (titled or file.worksheet == exercise.sheet.name):
        return Likeness.SAME
    if exercise.kind == "mend" and theirs:  # what differs may be the code, which they have edited
        return min(Likeness.REWORDED, *(_in_text(asked(exercise), text) for text in titled or [""]))
    texts = titled or [text for _, text in file.prompts]
    return max(_in_text(asked(exercise), text) for text in texts)


@lru_cache(maxsize=2000)
def _in_text(question: str, text: str) -> Likeness:
    """How much of a question some text starts with. A changed number or sign makes it another."""
    ours, theirs = (_TOKEN.findall(_MARKDOWN.sub("", e).casefold()) for e in (question, text))
    if theirs[: len(ours)] == ours:
        return Likeness.SAME
    changes = SequenceMatcher(None, ours, theirs[: len(ours) + 20], autojunk=False).get_opcodes()
    reworded = 0
    for kind, start, end, their_start, their_end in changes:
        old, new = ours[start:end], theirs[their_start:their_end]
        if end == len(ours):  # what follows the question is no part of it
            new = new[: len(old)]
        if kind == "equal" or old == new:
            continue
        if not "".join(old + new).isalpha():
            return Likeness.OTHER
        if SequenceMatcher(None, "".join(old), "".join(new)).ratio() < _SPELT_ALIKE:
            reworded += max(len(old), len(new))
    if not reworded:
        return Likeness.SAME
    return Likeness.REWORDED if reworded <= (1 - _WORDS_KEPT) * len(ours) else Likeness.OTHER
