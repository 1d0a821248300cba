"""Finds the cases whose results come by chance. Those are tried many times, and counted."""

import random
from dataclasses import replace
from typing import Any

from cardlab_tutor.exercises.definitions import Exercise
from cardlab_tutor.runner.observations import Trial
from cardlab_tutor.runner.tallies import FEWEST, RARE, TRIES, Tally
from cardlab_tutor.runner.tasks import Case
from cardlab_tutor.runner.trials import Runner

MOST_TRIES = 3000
_TIMES_MORE = 3
"""How many tries the model answer gets, for each of a learner's."""
_STEPS = 150_000
"""For all the tries of one answer."""
_TO_CALL, _TO_RUN_A_PROGRAM = 12, 30
_UNTOUCHED = random.Random(0).getstate()


def suits(exercise: Exercise) -> bool:
    """A condition says for itself what is right, and thousands of widgets would take minutes."""
    return not exercise.accept and "ipywidgets" not in exercise.sheet.setup + exercise.answer


def is_settled(exercise: Exercise) -> bool:
    """No result in the book comes by chance, as a test shows, so no learner waits to find out."""
    return exercise.sheet.is_built_in


def used_chance() -> bool:
    """Whether the last attempt did."""
    return random.getstate() != _UNTOUCHED


def depends_on_the_seed(runner: Runner, model: Any, case: Case) -> bool:
    """For a case that has just used chance, perhaps with a seed of its own, or to no effect."""
    state = random.getstate()
    runner.attempt(model, case, chance=1)
    if random.getstate() == state:
        return False
    # The cases share the tries, since a learner waits for this at their first check.
    counts = dict.fromkeys([FEWEST, max(FEWEST, MOST_TRIES // len(runner.task.cases))])
    tallies = (runner.attempt(model, replace(case, tries=count)).tally for count in counts)
    return any(tally is None or _varies(tally) for tally in tallies)


def _varies(tally: Tally) -> bool:
    whole = (counts for trait, counts in tally.items() if trait.endswith(": "))
    return any(count < tally[TRIES][""] for counts in whole for count in counts.values())


def with_tries(case: Case, trial: Trial, cases: int, is_program: bool) -> Case:
    cost = trial.steps + (_TO_RUN_A_PROGRAM if is_program else _TO_CALL)
    return replace(case, tries=max(3 * FEWEST, min(MOST_TRIES, _STEPS // (cases * cost))))


def counted(runner: Runner, model: Any, case: Case) -> Trial:
    """A text that it seldom gave is left out, for size. Its trait then has "", to say so."""
    trial = runner.attempt(model, replace(case, tries=_TIMES_MORE * case.tries))
    for trait, counts in (tally := trial.tally or {}).items():
        kept = {k: n for k, n in counts.items() if n > RARE or k.startswith("#")}
        tally[trait] = kept if len(kept) == len(counts) else kept | {"": 0}
    return trial
