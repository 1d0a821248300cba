"""Keeps a student's Python from learning a right answer out of the tasks that it is sent."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from cardlab_tutor.exercises.key import Key
from cardlab_tutor.runner.observations import Observation
from cardlab_tutor.runner.tasks import Task


def apart(keys: Sequence[Key]) -> list[list[Key]]:
    """In groups, each for a Python of its own, where no task holds the answer to another."""
    groups: list[list[Key]] = [[]]
    for key in keys:
        fitting = (each for each in groups if not any(_clash(key, other) for other in each))
        if (group := next(fitting, None)) is None:
            groups.append(group := [])
        group.append(key)
    return groups


def _clash(one: Key, other: Key) -> bool:
    return one.task.name in other.defines or other.task.name in one.defines


def _versions(key: Key) -> list[str]:
    return [*key.task.right_versions, *key.task.faulty_versions]


def _order(key: Key) -> list[int]:
    """Always the same, but it cannot be worked out without the model answer."""
    count = len(_versions(key))
    return Random(key.exercise.answer).sample(range(count), count)


def blind(key: Key) -> Task:
    """Its task, which for a test does not say which versions of the subject are right."""
    mixed = [_versions(key)[place] for place in _order(key)]
    return replace(key.task, right_versions=[], faulty_versions=mixed)


def unblind(key: Key, seen: Observation) -> Observation:
    """What the runner would have seen on the key's own task."""
    if not seen.versions:
        return seen
    *mixed, again = seen.versions
    by_place = dict(zip(_order(key), mixed, strict=True))
    runs = [by_place[place] for place in sorted(by_place)]
    for count, run in enumerate(runs[: len(key.task.right_versions)], start=1):
        if not run.accepts:
            return replace(seen, versions=runs[:count])
    return replace(seen, versions=[*runs, again])
