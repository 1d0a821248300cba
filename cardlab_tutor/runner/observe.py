"""Tries an answer on everything in its task. It cannot know how well that went."""

import warnings
from contextlib import suppress
from typing import Any

from cardlab._guard.watch import Watch, maker_of, many_calls
from cardlab_tutor.errors import explain
from cardlab_tutor.runner import libraries
from cardlab_tutor.runner.observations import Observation, Problem, Round, Trial
from cardlab_tutor.runner.rules import breach_by, watch_for
from cardlab_tutor.runner.running import FILE, isolated
from cardlab_tutor.runner.shuffles import Sampler
from cardlab_tutor.runner.state import stands_alone
from cardlab_tutor.runner.tasks import Task
from cardlab_tutor.runner.testing import on_versions
from cardlab_tutor.runner.trials import Classes, Runner
from cardlab_tutor.runner.values import snapshot
from cardlab_tutor.source import bytecode, classes
from cardlab_tutor.source.bodies import is_a_value, is_untouched
from cardlab_tutor.source.cells import UNREADABLE
from cardlab_tutor.source.programs import Program
from cardlab_tutor.source.source_lookup import place_in, source_of
from cardlab_tutor.source.statements import remember

_MOST_EXPLAINED = 4


def is_own(function: Any) -> bool:
    return callable(function) and not maker_of(function)


def observe(task: Task, answer: Any, watch: Watch | None = None) -> Observation:
    """`answer` is whatever the learner gave the exercise's name to."""
    if task.kind not in ("choice", "test") and not (task.cases or task.shuffle):
        return Observation()  # they are all hidden
    if task.kind == "choice":
        return Observation(choice=snapshot(answer, room=2000))
    if isinstance(answer, Program):
        if unready := _unready(task, answer):
            return unready
    elif not is_own(answer):
        problem = Problem.READY_MADE if callable(answer) else Problem.NOT_A_FUNCTION
        return Observation(problem, maker_of(answer))
    with isolated(classes.names_around(answer)):
        runner, watch = Runner.for_answer(task, answer), watch or watch_for(task)
        seen = Observation(_unfit(runner, answer), source=source_of(answer))
        # A class can be mended in more ways than an outline shows, so it is tried all the same.
        if seen.problem and not (task.is_class and seen.problem is Problem.NOT_STARTED):
            return seen
        if task.kind == "test":
            seen.versions = on_versions(runner, answer)
        elif task.shuffle:
            with many_calls():
                seen.shuffles = Sampler(watch, task, answer).shuffles()
        else:
            seen.rounds = _rounds(runner, watch, answer)
        is_predicted = task.kind == "predict" and not task.parameters and seen.source.home != FILE
        # One that fails has a better explanation than this.
        if is_predicted and seen.rounds[0].trials[0].finished and not is_a_value(answer):
            return Observation(Problem.WORKED_OUT, source=seen.source)
        seen.breach = breach_by(answer, task, watch)
        seen.overwrote = list(dict.fromkeys(libraries.put_back() + runner.overwrote))
    return Observation(Problem.BORROWED, watch.borrowed) if watch.borrowed else seen


def _unready(task: Task, program: Program) -> Observation | None:
    if program.filename != FILE:
        remember(program.filename, program.text)
    try:
        with warnings.catch_warnings(action="ignore"):
            program.code()
    except UNREADABLE as error:
        line, words = getattr(error, "lineno", None) or 1, str(explain(error))
        said = words or f"Python says: {getattr(error, 'msg', error)}."
        place = place_in(program.filename, line)
        return Observation(Problem.UNREADABLE, said[:1000], unreadable=place)
    is_blank = program.is_like("")
    with suppress(*UNREADABLE):  # a starter may be there to be mended
        is_blank = is_blank or program.is_like(task.starter)
    return Observation(Problem.NOT_STARTED) if is_blank else None


def _unfit(runner: Runner, answer: Any) -> Problem | None:
    task, starter = runner.task, None
    if isinstance(answer, Program):
        return None
    with suppress(Exception):  # a starter is unfinished, and need not run
        starter = runner.define(task.starter)
    if not task.is_class:
        if is_untouched(answer, task.starter, starter):
            return Problem.NOT_STARTED
        return None if bytecode.takes(answer, len(task.parameters)) else Problem.WRONG_PARAMETERS
    if not isinstance(answer, type):
        return Problem.NOT_A_CLASS
    mine, given = ([*map(classes.outline, classes.family(k))] for k in (answer, starter or object))
    is_blank = classes.is_empty(answer) or mine[:1] == given[:1]
    return Problem.NOT_STARTED if (mine == given if task.kind == "mend" else is_blank) else None


def _rounds(runner: Runner, watch: Watch, answer: Any) -> list[Round]:
    """In order of which to report, of those that do equally well."""
    if isinstance(answer, Program):  # which starts afresh each time
        return [one_round(runner, watch, answer, explains=True)]
    usual = one_round(runner, watch, answer, 2)
    rounds = [one_round(runner, watch, answer, 2, theirs=each) for each in _theirs(runner, answer)]
    # Only `type(card) is tuple` can tell a named pair from a plain one, and a learner may write it.
    if watch.names_used() & {"type", "__class__"} and not usual.trials[-1].halted:
        return [*rounds, usual, one_round(runner, watch, answer, 2, named=False)]
    return [*rounds, usual]


def one_round(
    runner: Runner, watch: Watch, function: Any, times: int = 1, explains: bool = False, **how: Any
) -> Round:
    cases, trials, errors = runner.task.cases, list[Trial](), 0
    has_parts = bool(runner.task.part_files)
    for number, case in enumerate(cases * times):
        if number == len(cases) and stands_alone(runner.task, function):
            break
        if case.tries and number >= len(cases):  # it has been tried again and again already
            trials.append(trials[number - len(cases)])
            continue
        # A loop that never ends costs its own part, and no other.
        stuck = (t for c, t in zip(cases, trials, strict=False) if t.halted and c.part == case.part)
        explained = (explains or times > 1) and errors < _MOST_EXPLAINED
        trial = next(stuck, None) if has_parts else None
        trials.append(
            trial := trial or runner.attempt(function, case, watch, explained=explained, **how)
        )
        errors += not (trial.halted or trial.ends_as_declared(runner.task.raises))
        if trial.halted and not has_parts:
            break
    made = Round(trials[: len(cases)])
    for first, second in zip(trials, trials[len(cases) :], strict=False):
        if first is not second and isinstance(first.returned, list):
            second.is_shared = first.returned is second.returned
        made.repeats.append(None if first == second else second)
    return made


def _theirs(runner: Runner, answer: Any) -> list[Classes]:
    """The student's own versions of the file's other classes. Their code may rightly depend on
    those: on their attributes' names, or on `isinstance`. Its parents are also tried alone, since
    another of their classes may be unfinished."""
    task, parents = runner.task, {base.__name__: base for base in getattr(answer, "__mro__", ())}
    around = classes.names_around(answer) | parents
    texts = "\n".join([task.more_cases, *(case.arguments + case.script for case in task.cases)])
    every = {
        name: around[name]
        for name in task.classes
        if name != task.name and name in texts and isinstance(around.get(name), type)
    }
    inherited = {name: kind for name, kind in every.items() if name in parents}
    return [each for each in ([every] if inherited == every else [every, inherited]) if each]
