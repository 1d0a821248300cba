"""More cases than an exercise has. They earn no mark: they show when code passes only by luck."""

import ast
import functools
from itertools import islice

from cardlab._guard.watch import Watch
from cardlab_tutor.exercises.compiling import model_names
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.exercises.random_cases import random_cases
from cardlab_tutor.exercises.varying import varied
from cardlab_tutor.exercises.varying_runs import varied_runs
from cardlab_tutor.judge.comparing import Comparison
from cardlab_tutor.runner.observations import Trial
from cardlab_tutor.runner.running import isolated
from cardlab_tutor.runner.tasks import Case
from cardlab_tutor.runner.trials import Runner

_MOST_STEPS = 1_000
"""That one case takes the model answer, on average."""


@functools.cache
def spare_cases(key: Key, count: int = 48, is_daring: bool = False) -> dict[Case, Trial]:
    """With the model answer's result on each. If `is_daring`, numbers may leave their range."""
    exercise, found = key.exercise, dict[Case, Trial]()
    if not exercise.sheet.has_answers:
        return dict(zip(key.spare_cases, key.spare_expected, strict=True))
    if any(case.tries for case in key.task.cases):  # each check of those is a fresh sample
        return {}
    known = {case.text for case in key.task.cases}
    with isolated(names := model_names(exercise.sheet)):
        runner = Runner(key.task, names)
        model, *others = map(runner.define, [exercise.answer, *exercise.also_right])
        if exercise.random_case:
            share = count * exercise.random_count // 40 + 1
            made, others = random_cases(exercise, runner.scope(), share, exercise, "spare"), []
        else:
            made = _like_its_own(key, count, is_daring)
        left = count * _MOST_STEPS
        for case in (each for each in made if each.text not in known and left > 0):
            expected = runner.attempt(model, case, Watch(most_steps=20 * _MOST_STEPS))
            left -= expected.steps
            theirs = (Comparison(key, case, runner.attempt(f, case), expected) for f in others)
            is_sure = expected.ends_as_declared(exercise.raises) and _reads_it_all(case, expected)
            # Where two right answers disagree, the prompt has left it open.
            if is_sure and all(each.is_right for each in theirs):
                found[case] = expected
    return found


def _reads_it_all(case: Case, trial: Trial) -> bool:
    return len(trial.asked) == len(case.typed or []) and trial.drawn == len(case.draws or [])


def _like_its_own(key: Key, count: int, is_daring: bool) -> list[Case]:
    nodes = ast.walk(ast.parse(key.exercise.answer))
    constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
    cases = [case for case in key.task.cases if not (case.script or case.steps)]
    if key.exercise.is_program:
        return list(islice(varied_runs(cases, constants, is_daring), count))
    plain = [case for case in cases if not case.typed and case.draws is None]
    known = [each for case in plain if (each := case.literals())]
    made = islice(varied(known, constants, is_daring), count)
    return [Case(repr(each)[1:-1]) for each in made]
