"""More cases than the exercise has, since a change can pass a few by luck."""

import functools
from collections.abc import Iterator
from random import Random
from typing import Any

from cardlab_tutor.diagnosis.pasting import literal_arguments
from cardlab_tutor.exercises.compiling import model_names
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.judge.comparing import Comparison
from cardlab_tutor.runner.observations import Trial
from cardlab_tutor.runner.running import isolated
from cardlab_tutor.runner.tasks import Case
from cardlab_tutor.runner.trials import Runner

_MOST = 24


@functools.cache
def extra_cases(key: Key) -> dict[Case, Trial]:
    """Its cases shortened or mixed up, where every known right answer copes, and agrees."""
    exercise, found = key.exercise, {}
    if not exercise.sheet.has_answers:
        return dict(zip(key.spare_cases, key.spare_expected, strict=True))
    plain = [case for case in key.task.cases if not (case.script or case.steps or case.typed)]
    # An exercise may promise an order, which only a second answer could show.
    mixes = 3 if exercise.also_right else 0
    made = [each for case in plain for each in _varied(literal_arguments(case) or [], mixes)]
    with isolated(names := model_names(exercise.sheet)):
        runner = Runner(key.task, names)
        model, *others = map(runner.define, [exercise.answer, *exercise.also_right])
        for case in made[:: len(made) // _MOST + 1]:
            expected = runner.attempt(model, case)
            theirs = (Comparison(key, case, runner.attempt(f, case), expected) for f in others)
            if expected.finished and all(each.is_right for each in theirs):
                found[case] = expected
    return found


def _varied(arguments: list[Any], mixes: int) -> Iterator[Case]:
    for place, value in enumerate(arguments):
        if type(value) in (list, tuple) and 2 < (size := len(value)) < 20:
            others = [value[:item] + value[item + 1 :] for item in (0, size // 2, size - 1)]
            others += [type(value)(Random(seed).sample(value, size)) for seed in range(mixes)]
            for other in others:
                yield Case(repr([*arguments[:place], other, *arguments[place + 1 :]])[1:-1])
