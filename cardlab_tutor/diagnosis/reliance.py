"""The other exercises that an answer uses, so that a fault is not laid at the wrong door."""

from dataclasses import dataclass, field

from cardlab_tutor.judge.verdict import Verdict, is_own, judge
from cardlab_tutor.runner import classes
from cardlab_tutor.runner.source_lookup import definitions, home, reached
from cardlab_tutor.runner.state import put_back


@dataclass
class Reliance:
    sound: set[str] = field(default_factory=set)
    """The names of those that pass, and of their helpers. A repair leaves these alone."""
    unstarted: list[str] = field(default_factory=list)
    failing: list[str] = field(default_factory=list)


def reliance(verdict: Verdict) -> Reliance:
    exercise, answer, found = verdict.exercise, verdict.function, Reliance()
    used = reached(answer) | {each.__name__: each for each in getattr(answer, "__mro__", ())}
    for other in exercise.sheet.exercise:
        theirs = used.get(other.name)
        if other is exercise or not other.is_code or not is_own(theirs):
            continue
        # The worksheet may have supplied it, or a slip may have made two answers call each other.
        if not home(theirs) or exercise.name in reached(theirs):
            continue
        with put_back(classes.names_around(answer)):
            problem = judge(other, theirs).problem
        if not problem:
            found.sound |= {each.name for each in definitions(theirs)}
        elif problem == "not-started" and other.kind != "mend":
            found.unstarted.append(other.name)
        else:
            found.failing.append(other.name)
    return found
