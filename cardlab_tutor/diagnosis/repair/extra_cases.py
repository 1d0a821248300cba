"""More cases than the exercise has, since a change can pass a few by luck."""

import functools
from collections.abc import Iterator
from random import Random
from typing import Any

from cardlab_tutor.exercises import Exercise
from cardlab_tutor.judge.comparing import is_right
from cardlab_tutor.runner.cases import Case, Classes, cases
from cardlab_tutor.runner.trials import model, reference

_MOST = 24


@functools.cache
def further_cases(exercise: Exercise) -> list[Case]:
    """Its cases shortened or mixed up, where every known right answer copes, and agrees."""
    plain = [case for case in cases(exercise) if not (case.script or case.steps or case.typed)]
    made = [each for case in plain for each in _varied(case)]
    return [
        case
        for case in made[:: len(made) // _MOST + 1]
        if model(case).finished
        and all(is_right(reference(case, code)) for code in exercise.also_right)
    ]


def _varied(case: Case) -> Iterator[Case]:
    for place, value in enumerate(case.arguments({})):
        if type(value) in (list, tuple) and 2 < len(value) < 20:
            for item in (0, len(value) // 2, len(value) - 1):
                kept = [each for each in range(len(value)) if each != item]
                yield Case(case.exercise, functools.partial(_picked, case, place, kept))
            # An exercise may promise an order, which only a second answer could show.
            for seed in range(3 if case.exercise.also_right else 0):
                mixed = Random(seed).sample(range(len(value)), len(value))
                yield Case(case.exercise, functools.partial(_picked, case, place, mixed))


def _picked(case: Case, place: int, items: list[int], theirs: Classes) -> tuple[Any, ...]:
    arguments = list(case.arguments(theirs))
    arguments[place] = type(arguments[place])(arguments[place][item] for item in items)
    return tuple(arguments)
