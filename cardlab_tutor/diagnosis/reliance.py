"""The other exercises that an answer uses, so that a fault is not laid at the wrong door."""

from dataclasses import dataclass, field
from typing import Any

from cardlab_tutor.exercises import Exercise
from cardlab_tutor.pipeline import verdict_on
from cardlab_tutor.runner.observations import Problem
from cardlab_tutor.runner.observe import is_own
from cardlab_tutor.runner.state import put_back
from cardlab_tutor.source import classes
from cardlab_tutor.source.source_lookup import definitions, home, reached


@dataclass
class Reliance:
    sound: set[str] = field(default_factory=set)
    """The names of those that pass, and of their helpers. A repair leaves these alone."""
    unstarted: list[str] = field(default_factory=list)
    failing: list[str] = field(default_factory=list)


def reliance(exercise: Exercise, answer: Any) -> Reliance:
    found = Reliance()
    used = reached(answer) | {each.__name__: each for each in getattr(answer, "__mro__", ())}
    for other in exercise.sheet.exercise:
        theirs = used.get(other.name)
        if other is exercise or not other.is_defined or not is_own(theirs):
            continue
        # The worksheet may have supplied it, or a slip may have made two answers call each other.
        if not home(theirs) or exercise.name in reached(theirs):
            continue
        with put_back(classes.names_around(answer)):
            problem = verdict_on(other, theirs).problem
        if not problem:
            found.sound |= {each.name for each in definitions(theirs)}
        elif problem is Problem.NOT_STARTED and other.kind != "mend":
            found.unstarted.append(other.name)
        else:
            found.failing.append(other.name)
    return found
