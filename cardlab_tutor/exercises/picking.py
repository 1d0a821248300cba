"""Exercises picked from several worksheets, and what they build on."""

import re
from collections.abc import Sequence

from cardlab._arguments import suggestion
from cardlab_tutor.exercises.definitions import Exercise, Worksheet
from cardlab_tutor.source.global_names import names_in


def picked(names: Sequence[str], sheets: Sequence[Worksheet]) -> list[Exercise]:
    """Those named, singly or by worksheet. Of two with one name, the later sheet's is taken."""
    exercises = {each.name: each for sheet in sheets for each in sheet.exercise}
    whole = {sheet.name: sheet.exercise for sheet in sheets}
    found: list[Exercise] = []
    for name in names:
        if name not in exercises and name not in whole:
            tip = suggestion(name, [*exercises, *whole])
            raise ValueError(f"There is no exercise or worksheet called {name!r}.{tip}")
        found += (
            [exercises[name]] if name in exercises else [exercises[e.name] for e in whole[name]]
        )
    # Each comes after what it builds on, so that a worksheet can be done from the top.
    ordered = (each for exercise in found for each in [*builds_on(exercise), exercise])
    return [each for each in dict.fromkeys(ordered) if each in found]


def builds_on(exercise: Exercise) -> list[Exercise]:
    """The others in its worksheet that it needs, or that those need, in the worksheet's order."""
    others = [each for each in exercise.sheet.exercise if each.is_defined and each is not exercise]
    needed = [exercise]
    for each in needed:
        used = names_used_by(each)
        needed += [other for other in others if other.name in used and other not in needed]
    return [each for each in others if each in needed]


def given_with(exercises: Sequence[Exercise]) -> list[Exercise]:
    """What they build on that is not among them, so that a worksheet must supply its answer."""
    needed = dict.fromkeys(other for each in exercises for other in builds_on(each))
    return [each for each in needed if each.name not in {e.name for e in exercises}]


def setup_of(sheet: Worksheet) -> str:
    """The code that starts a worksheet, with that of each one that it takes exercises from."""
    setups = [each.sheet.setup for each in sheet.exercise if each.sheet is not sheet]
    return "\n".join(filter(None, dict.fromkeys([*setups, sheet.setup])))


def names_used_by(exercise: Exercise) -> set[str]:
    if not exercise.is_code:
        return set()
    code = [exercise.answer, exercise.starter, *exercise.also_right, *exercise.every_script]
    code += [f"({case})" for case in [*exercise.every_case, exercise.accept]]
    used = {name for text in code if (found := names_in(text)) for name in found.reads}
    return used | set(re.findall(r"[Yy]our `(\w+)[`(]", exercise.prompt))
