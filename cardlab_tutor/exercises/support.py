"""Finds how little of an exercise file's code its cases need, so that no more need be sent."""

import functools
import math
from collections.abc import Iterable
from typing import Any

from cardlab_tutor.exercises.definitions import Exercise, Worksheet
from cardlab_tutor.exercises.picking import names_used_by
from cardlab_tutor.runner.tasks import Task
from cardlab_tutor.runner.trials import as_a_list
from cardlab_tutor.source.global_names import Names, names_in
from cardlab_tutor.source.reach import Reach
from cardlab_tutor.source.source_lookup import names_used
from cardlab_tutor.source.statements import Statement, statements


def answers_in(sheet: Worksheet) -> list[str]:
    """Its model answers, each after the code of any other worksheet that it is taken from."""
    others = dict.fromkeys(each.sheet for each in sheet.exercise if each.sheet is not sheet)
    borrowed = [code for other in others for code in [other.setup, *answers_in(other)]]
    own = [each.answer for each in sheet.exercise if each.sheet is sheet and each.is_defined]
    return [*borrowed, sheet.setup, *own] if borrowed else own


def conditions(exercise: Exercise) -> list[str]:
    return [each for each in [exercise.accept, *(m.when for m in exercise.mistake)] if each]


def needed_by_cases(exercise: Exercise, task: Task) -> set[str]:
    # Most are long literals, which are slow to read and name nothing.
    arguments = [
        case.arguments for case in task.cases if any(names_used(as_a_list(case.arguments)))
    ]
    calls = [f"[{text}\n]" for text in [*arguments, task.more_cases]]
    scripts = [case.script or case.given for case in task.cases]
    used = reads([*calls, task.allowed, *task.right_versions, *task.faulty_versions])
    used -= {task.subject} | ({exercise.name} if exercise.is_class else set())
    starter = (None if exercise.is_program else names_in(exercise.starter)) or Names()
    theirs = starter.reads - (set() if exercise.is_class else starter.late)
    return used | (reads(scripts) | theirs) - {exercise.name}


def needed_by_conditions(exercise: Exercise) -> set[str]:
    return reads(f"({each}\n)" for each in conditions(exercise))


def without_answers(sheet: Worksheet, names: set[str]) -> tuple[str, list[str]]:
    """As `behind`, but it stops at each exercise. Also gives the names of those."""
    answers = {each.name for each in sheet.exercise if each.is_defined}
    every = [each for each in _statements(sheet) if not each.names.binds & answers]
    found = Reach(every).behind(*names) if names else set()
    used = names.union(*(each.names.reads | each.names.late for each in found))
    return "\n".join(each.text for each in every if each in found), sorted(used & answers)


def from_the_book(sheet: Worksheet) -> str:
    """The book's model answers that a teacher's own exercises call."""
    own = [each for each in sheet.exercise if each.sheet is sheet]
    used = {name for each in own for name in names_used_by(each)} - {each.name for each in own}
    book = dict.fromkeys(each.sheet for each in sheet.exercise if each not in own)
    return "\n".join(filter(None, (behind(each, used) for each in book)))


def defined_by(task: Task) -> list[str]:
    codes = [task.setup, task.support, *task.right_versions]
    return sorted({name for code in codes for name in (names_in(code) or Names()).binds})


def reads(texts: Iterable[str]) -> set[str]:
    return {name for text in texts for name in (names_in(text) or Names()).reads}


@functools.cache
def _statements(sheet: Worksheet) -> list[Statement]:
    return [each for code in answers_in(sheet) for each in statements(code, "<answers>")]


def behind(sheet: Worksheet, names: set[str]) -> str:
    """The code that makes those names."""
    if not names:
        return ""
    found = Reach(every := _statements(sheet)).behind(*names)
    return "\n".join(each.text for each in every if each in found)


def is_literal(value: Any, seen: set[int] | None = None) -> bool:
    """Whether its `repr` makes it again, which rules out one list that is in two places."""
    seen = set() if seen is None else seen
    if type(value) not in (list, tuple, dict, set):
        is_finite = type(value) is float and math.isfinite(value)
        return is_finite or type(value) in (int, bool, str, type(None))
    if id(value) in seen and type(value) is not tuple:
        return False
    seen.add(id(value))
    items = [*value, *value.values()] if type(value) is dict else value
    return all(is_literal(item, seen) for item in items)
