"""Records a cell or a call with a person at the keyboard, or an exercise's failing example."""

import builtins
import functools
import inspect
import random
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass
from itertools import islice
from typing import Any

from cardlab._guard.stand_ins import Printed, replace, seed
from cardlab._guard.watch import maker_of
from cardlab_tutor.diagnosis.runs import setting
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.judge.verdict import Verdict
from cardlab_tutor.pipeline import verdict_on
from cardlab_tutor.runner.casekit import cards
from cardlab_tutor.runner.objects import use
from cardlab_tutor.runner.observations import Problem, Trial
from cardlab_tutor.runner.running import FILE, compiled, isolated, run_cell
from cardlab_tutor.runner.state import put_back
from cardlab_tutor.runner.tasks import Case
from cardlab_tutor.runner.trials import Runner
from cardlab_tutor.source.cells import as_python
from cardlab_tutor.source.classes import names_around
from cardlab_tutor.source.programs import Program
from cardlab_tutor.source.statements import remember
from cardlab_tutor.tracer.recorder import Recorder
from cardlab_tutor.tracer.steps import Recording
from cardlab_tutor.views.stepping.parting import parting, where_it_says

MOST_YIELDED = 100
_SCRIPT = "<example>"


@dataclass(frozen=True)
class SteppedRun:
    recording: Recording
    error: BaseException | None = None
    notes: Sequence[str] = ()
    start: int = 0
    """The step that is shown first."""


def of_cell(source: str, names: dict[str, Any], filename: str) -> SteppedRun:
    compiled(source := as_python(source), filename)  # a syntax error has no steps
    with _recorder(names) as recorder:
        recording = recorder.record(lambda: run_cell(source, names, filename), cell=filename)
    return SteppedRun(recording, recorder.error)


def needs_an_example(exercise: Exercise, function: Any) -> bool:
    try:
        parameters = [*inspect.signature(function).parameters.values()]
    except ValueError:
        parameters = []
    is_used = exercise.is_class or any(e.scripts or e.inputs or e.draws for e in exercise.groups)
    return bool(is_used) or any(each.default is each.empty for each in parameters)


def of_example(exercise: Exercise, function: Any, from_the_fault: bool = False) -> SteppedRun:
    with put_back(names := names_around(function)):
        verdict = verdict_on(exercise, function)
    runner = Runner.for_answer(verdict.key.task, function)
    case, note = _chosen(verdict, runner)
    notes, seen = [note], {**runner.scope(named=True), exercise.name: function}
    if case.typed:
        notes.append(f"The lines that are typed are {', '.join(map(repr, case.typed))}.")
    notes += [f"{line.label}: {line.text}" for line in setting(runner.task, case)]
    if isinstance(function, Program):
        return _of_a_program(function, runner, case, notes, from_the_fault and verdict.wrong[:1])
    remember(_SCRIPT, case.script)

    def once(notes: list[str]) -> Any:
        if case.script:
            return drained(run_cell(case.script, seen, _SCRIPT), notes)
        call = functools.partial(use, function, case.steps) if case.steps else function
        return drained(call(*runner.arguments(case, runner.classes_for(function))), notes)

    def twice() -> Any:
        return [once(notes), once([])][-1]

    with (
        put_back(names),
        isolated(names) as printed,
        _in_place(runner, case, function, function, printed),
    ):
        recorder = Recorder(seen if case.script else names, printed, hidden=[FILE])
        work = twice if verdict.problem is Problem.KEEPS_STATE else lambda: once(notes)
        seed(0)
        recording = recorder.record(work, cell=_SCRIPT if case.script else "")
    start, where = 0, ""
    if from_the_fault and verdict.problem is Problem.WRONG and not case.script:
        start, where = parting(recording, verdict.wrong[0].expected.result.plain)
    return SteppedRun(recording, recorder.error, [*notes, *filter(None, [where])], start)


@contextmanager
def _in_place(
    runner: Runner, case: Case, answer: Any, call: Any, screen: Printed
) -> Iterator[None]:
    """With the case's files, keyboard and draws."""

    def echo(prompt: str, typed: str | None) -> None:
        screen.write(prompt if typed is None else f"{prompt}‹{typed}›\n")

    draws = runner.draws(case, answer, call, Trial())
    with runner.folder(case), runner.keyboard(case, echo), draws:
        yield


def _of_a_program(
    program: Program, runner: Runner, case: Case, notes: list[str], wrong: Any
) -> SteppedRun:
    """If it is `wrong`, this opens at the step that prints the first difference."""
    with put_back(program.__globals__), isolated(program.__globals__) as printed:
        run: Any = runner.callable(program, case, Trial(), True, {})
        with _in_place(runner, case, program, run, printed):
            recorder = Recorder(run.names, printed, hidden=[FILE])
            recording = recorder.record(lambda: run() and None, cell=program.filename)
    place = wrong[0].parting if wrong and wrong[0].is_for_printing else None
    start, where = where_it_says(recording, place[0]) if place else (0, "")
    return SteppedRun(recording, recorder.error, [*notes, *filter(None, [where])], start)


def _chosen(verdict: Verdict, runner: Runner) -> tuple[Case, str]:
    name, task, missed = verdict.exercise.name, verdict.key.task, verdict.missed
    if task.kind == "test":
        # The runner stops at a right version that the test does not accept.
        place = len(verdict.seen.versions) - 1 if verdict.rejected else 0
        right = [*task.right_versions[place:], task.right_versions[0]][0]
        faulty = task.faulty_versions[verdict.exercise.fault.index(missed[0])] if missed else ""
        subject = runner.define(faulty or right, task.subject)
        subject.__name__ = subject.__qualname__ = "faulty_version" if missed else "right_version"
        runner.names[subject.__name__] = subject
        what = (
            f"a faulty version that it misses. {missed[0].says}" if missed else "a right version."
        )
        return Case(subject.__name__), f"Here {name} is given {what}"
    if task.shuffle:
        standing = "passes" if verdict.passed else "does not pass yet"
        why = "A shuffle is judged on thousands of tries. Here is one, with four cards."
        return Case(repr(cards("2S 3S 4S 5S"))), f"{name} {standing}. {why}"
    if verdict.problem is Problem.KEEPS_STATE:
        note = f"{name} goes wrong when it is used again, so this example is run twice."
        return verdict.wrong[0].case, note
    if verdict.wrong:
        return verdict.wrong[0].case, f"This is the example on which {name} goes wrong."
    if verdict.passed:
        return task.cases[0], f"{name} passes. Here it is on one of the examples."
    note = f"{name} does not pass yet, and check says why. Here is one of the examples."
    return task.cases[0], note


def of_call(
    function: Callable[..., Any], arguments: Sequence[Any], options: dict[str, Any]
) -> SteppedRun:
    """The call is given the real arguments, since a copy would be nobody's alias."""
    given, notes = [*arguments, *options.values()], list[str]()
    owner = getattr(function, "__self__", None)
    is_library = bool(maker_of(function) or maker_of(type(owner)))
    names = {} if is_library else names_around(function)
    code = getattr(function, "__code__", None)
    with ExitStack() as undo:
        undo.enter_context(put_back({"given": [*given, owner]}))
        undo.enter_context(put_back(names))
        undo.callback(random.setstate, random.getstate())
        for source in [each for each in [*given, *names.values()] if type(each) is random.Random]:
            undo.callback(source.setstate, source.getstate())
        with _recorder(names, code.co_filename if code and is_library else "") as recorder:
            recording = recorder.record(lambda: drained(function(*arguments, **options), notes))
    if any(isinstance(each, Iterator) for each in given):
        notes.append("An iterator cannot be wound back, so yours stays where this call left it.")
    if len(recording.steps) == 1 and not recorder.error:
        notes.append("There are no lines to show, because this function's source is not to hand.")
    return SteppedRun(recording, recorder.error, notes)


def drained(result: Any, notes: list[str]) -> Any:
    """A generator runs none of its lines until it is asked for items."""
    if not inspect.isgenerator(result):
        return result
    notes.append(
        f"The call returns a generator, so it is asked for its items, up to {MOST_YIELDED}, "
        "and the result is a list of those."
    )
    return list(islice(result, MOST_YIELDED))


@contextmanager
def _recorder(names: dict[str, Any], also: str = "") -> Iterator[Recorder]:
    printed, real_input, screen = Printed(), builtins.input, sys.stdout
    recorder = Recorder(names, printed, hidden=[FILE], also=also)

    def ask(prompt: object = "") -> str:
        with redirect_stdout(screen):
            typed = real_input(prompt)
        recorder.waited()
        printed.write(f"{prompt}{typed}\n")
        return typed

    with ExitStack() as undo:
        replace(undo, vars(builtins), "input", ask)
        if names.get("input") == real_input:  # Jupyter keeps one among the learner's names
            replace(undo, names, "input", ask)
        # A loop that sleeps uses no processor time, so the guard would wait for hours.
        replace(undo, vars(time), "sleep", lambda _: None)
        undo.enter_context(redirect_stdout(printed))
        yield recorder
