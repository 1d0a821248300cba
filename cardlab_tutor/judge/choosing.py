"""Which choices a student's value names."""

import re
from typing import Any

from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.choices import bare, by_letter, by_place, by_text, lettered
from cardlab_tutor.runner.values import Opaque, Value

_BETWEEN = re.compile(r"(?:[\s,;&/+]|\band\b)+")
_PLAIN = (str, int, float, bool, type(None))


def chosen(exercise: Exercise, given: Value) -> frozenset[str] | None:
    """Their letters; none if nothing has been chosen yet; and None if it names no choice.

    The worksheet asks for a letter, so that reading comes first. A number is never a place.
    """
    choices, value = exercise.choices, given.plain
    is_many = type(value) in (list, tuple, set) and all(type(each) in _PLAIN for each in value)
    if not is_many and type(value) not in _PLAIN:
        return frozenset() if value == Opaque("ellipsis") else None

    def letter(each: Any) -> str:
        try:
            text = str(each)
        except ValueError:  # a huge number
            return ""
        return by_letter(text, choices) or by_text(text, choices) or by_text(repr(each), choices)

    if whole := by_text(given.text, choices) if is_many else letter(value):
        return frozenset(whole)
    parts = list(value) if is_many else _parts(value, exercise.several)
    letters = frozenset(map(letter, parts))
    return None if "" in letters else letters


def _parts(value: Any, several: bool) -> list[Any]:
    if not isinstance(value, str):
        return [] if value is None else [value]
    parts = [part for part in _BETWEEN.split(value) if part.strip("?.")]
    is_run_together = several and len(parts) == 1 and len(set(parts[0])) == len(parts[0])  # "AC"
    return list(parts[0]) if is_run_together else parts


def may_be_right(exercise: Exercise, text: str) -> bool:
    """Whether a person might find the right answer in something that `chosen` cannot read."""
    words = re.findall(r"[^\W_]+", text)
    letters = {by_place(word, exercise.choices) for word in words}
    letters |= {word.upper() for word in words if len(word) == 1}
    letters |= {
        each for word in words if set(word.upper()) == exercise.right for each in word.upper()
    }
    known, said = lettered(exercise.choices), bare(text).casefold()
    return all(each in letters or bare(known[each]).casefold() in said for each in exercise.right)
