"""An exercise's cases, as the runner takes them."""

from dataclasses import replace
from typing import Any

from cardlab_tutor.exercises import objects, support
from cardlab_tutor.exercises.definitions import Cases, Exercise
from cardlab_tutor.exercises.random_cases import random_cases
from cardlab_tutor.runner.running import isolated, run_cell
from cardlab_tutor.runner.tasks import Case
from cardlab_tutor.runner.trials import Runner

_LONGEST_LITERAL = 5_000


def more_cases_of(exercise: Exercise) -> str:
    """One expression for its own and its parts'."""
    texts = [group.more_cases for group in exercise.groups if group.more_cases]
    return f"[{', '.join(f'*({text})' for text in texts)}]" if texts[1:] else "".join(texts)


def cases_of(exercise: Exercise, runner: Runner, model: Any) -> list[Case]:
    found, start = list[Case](), 0
    for group in exercise.groups:
        count = _count(group, runner)
        own = _chosen(group, runner, range(start, start + count))
        known = {each.text for each in own}
        made = random_cases(exercise, runner.scope(), group.random_count, group=group)
        own += [each for each in made if each.text not in known]
        if exercise.is_class and not group.scripts:
            own = objects.sequences(runner, model, own)
        part = None if group is exercise else exercise.groups.index(group) - 1
        found += [replace(each, part=part) for each in own]
        start += count
    return found


def _count(group: Cases, runner: Runner) -> int:
    if group.more_cases in ("", runner.task.more_cases):
        return len(runner.generated) if group.more_cases else 0
    with isolated(runner.names):
        return int(run_cell(f"len(list({group.more_cases}))", runner.scope()))


def _chosen(group: Cases, runner: Runner, places: range) -> list[Case]:
    """The smallest come first, among those that are generated."""
    order = sorted(places, key=lambda place: len(repr(runner.generated[place])))
    found = [*map(Case, group.cases), *(Case(place=place) for place in order)]
    found = [_written_out(runner, case) for case in found]
    found += [Case(script=script) for script in group.scripts]
    per_run: dict[str, list[Any]] = {"typed": group.inputs, "argv": group.argv}
    per_run |= {"given": group.given, "draws": group.draws}
    for field, runs in per_run.items():
        if runs:
            found = [replace(case, **{field: run}) for case, run in zip(found, runs, strict=True)]
    return found


def _written_out(runner: Runner, case: Case) -> Case:
    """With its arguments as literals if it can be, so that making them takes no code."""
    arguments = runner.arguments(case, {}, named=False)
    if support.is_literal(arguments) and len(text := repr(arguments)[1:-1]) < _LONGEST_LITERAL:
        return Case(text)
    return case
