"""Completes the kinds of exercise that are not code: multiple choice, and written answers."""

import builtins
from string import ascii_uppercase
from typing import Any

from cardlab_tutor.exercises.choices import as_text, bare, by_letter, lettered, teachers_letter
from cardlab_tutor.exercises.definitions import Exercise
from cardlab_tutor.exercises.layout import PLACEHOLDER
from cardlab_tutor.exercises.records import record, refuse_others

_SETTINGS = {"name", "title", "kind", "prompt", "answer", "points", "hints", "section"}
_SETTINGS |= {"level", "edition"}
_TAKEN = ("answer", "check", "hint", "progress", "load_packed", "student_name")


def written(table: dict[str, Any]) -> Exercise:
    refuse_others(table, _SETTINGS)
    return record(Exercise, table | {"starter": PLACEHOLDER})


def choice(table: dict[str, Any]) -> Exercise:
    refuse_others(table, _SETTINGS | {"choices"})
    choices, given = _choices(table.get("choices")), table.get("answer", "")
    if given in ("", []):
        raise ValueError('answer is missing. Give the right choice\'s letter, as in answer = "B".')
    several = isinstance(given, list)
    read = [teachers_letter(each, choices) for each in (given if several else [given])]
    right = sorted({letter for letter, _ in read})
    exercise = record(Exercise, table | {"choices": choices, "answer": ""})
    if exercise.name in _TAKEN or hasattr(builtins, exercise.name):
        raise ValueError(f"the worksheet needs the name {exercise.name} itself. Choose another.")
    exercise.right, exercise.several = frozenset(right), several
    exercise.answer = f'{exercise.name} = "{", ".join(right)}"'
    what = "the letters of your choices" if several else "the letter of your choice"
    exercise.starter = f'{exercise.name} = ""  # {what}, between the quotes'
    known = lettered(choices)
    exercise.cautions += [
        f"the answer is counted from 1, so it is {letter}, {known[letter]!r}. To be sure, "
        f'write "{letter}".'
        for letter, was_counted in read
        if was_counted
    ]
    exercise.cautions += [
        f"choice {letter} reads {text!r}, and a student who writes that is taken to mean choice "
        f"{other}. Reword it, or move it to that place."
        for letter, text in known.items()
        if (other := by_letter(bare(text), choices)) not in ("", letter)
    ]
    return exercise


def _choices(listed: Any) -> list[str]:
    if not isinstance(listed, list) or not 2 <= len(listed) <= len(ascii_uppercase):
        raise ValueError('choices must list from 2 to 26 texts, as in choices = ["red", "black"].')
    choices = [as_text(each).strip() for each in listed]
    if not all(choices) or len({each.replace("`", "") for each in choices}) < len(choices):
        raise ValueError("one of the choices is empty, or is the same as another.")
    return choices
