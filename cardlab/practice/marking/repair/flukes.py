"""More cases than the exercise has, since a change can pass a few by luck."""

import functools
from collections.abc import Iterator
from typing import Any

from cardlab.practice.exercises import Exercise
from cardlab.practice.marking.cases import Case, Classes, cases
from cardlab.practice.marking.comparing import is_right
from cardlab.practice.marking.trials import model, reference

_MOST = 16


@functools.cache
def further_cases(exercise: Exercise) -> list[Case]:
    """Its cases with an item left out, where every known right answer copes, and agrees."""
    plain = [case for case in cases(exercise) if not (case.script or case.steps or case.typed)]
    made = [each for case in plain for each in _shortened(case)]
    return [
        case
        for case in made[:: len(made) // _MOST + 1]
        if model(case).finished
        and all(is_right(reference(case, code)) for code in exercise.also_right)
    ]


def _shortened(case: Case) -> Iterator[Case]:
    for place, value in enumerate(case.arguments({})):
        if type(value) in (list, tuple) and 2 < len(value) < 20:
            for item in (0, len(value) // 2, len(value) - 1):
                yield Case(case.exercise, functools.partial(_without, case, place, item))


def _without(case: Case, place: int, item: int, theirs: Classes) -> tuple[Any, ...]:
    arguments = list(case.arguments(theirs))
    arguments[place] = arguments[place][:item] + arguments[place][item + 1 :]
    return tuple(arguments)
