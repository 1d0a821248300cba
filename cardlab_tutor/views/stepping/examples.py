"""Records an exercise's function on the example that it gets wrong."""

from collections.abc import Callable
from typing import Any

from cardlab._guard.keyboard import KEYBOARD
from cardlab._guard.stand_ins import seed, standing_in
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.judge.verdict import Verdict, judge
from cardlab_tutor.runner.casekit import cards, fresh
from cardlab_tutor.runner.cases import FILE, Case, cases, scope
from cardlab_tutor.runner.classes import names_around
from cardlab_tutor.runner.files import scratch_folder
from cardlab_tutor.runner.state import put_back
from cardlab_tutor.runner.testing import version
from cardlab_tutor.source.statements import remember
from cardlab_tutor.tracer.recorder import Recorder
from cardlab_tutor.views.stepping.runs import Run, as_work, drained

_SCRIPT = "<example>"


def run_example(exercise: Exercise, function: Any) -> Run:
    names = names_around(function)
    with put_back(names):
        verdict = judge(exercise, function)
    case, note = _chosen(verdict)
    notes = [note]
    if case.typed:
        notes.append(f"The lines that are typed are {', '.join(map(repr, case.typed))}.")
    with put_back(names), standing_in(names) as printed, KEYBOARD.typing(case.typed):
        seed(0)
        work, seen = _work(case, function, notes)
        if verdict.problem == "keeps-state":
            work = _twice(work, _work(case, function, [])[0])
        recorder = Recorder(names if seen is None else seen, printed, hidden=[FILE])
        seed(0)
        with scratch_folder(exercise):
            recording = recorder.record(work, cell=_SCRIPT if case.script else "")
    return Run(recording, recorder.error, notes)


def _chosen(verdict: Verdict) -> tuple[Case, str]:
    exercise = verdict.exercise
    if exercise.kind == "test":
        missed = verdict.testing.missed if verdict.testing else []
        code = verdict.testing.right.code if verdict.testing else exercise.subject
        subject = version(exercise, missed[0].code if missed else code)
        subject.__name__ = subject.__qualname__ = "faulty_version" if missed else "right_version"
        given = (
            f"a faulty version that it misses. {missed[0].says}" if missed else "a right version."
        )
        return Case(exercise, lambda _: (subject,)), f"Here {exercise.name} is given {given}"
    if exercise.shuffles:
        case = Case(exercise, lambda _: (cards("2S 3S 4S 5S"),))
        standing = "passes" if verdict.passed else "does not pass yet"
        why = "A shuffle is judged on thousands of tries. Here is one, with four cards."
        return case, f"{exercise.name} {standing}. {why}"
    if verdict.problem == "keeps-state":
        note = f"{exercise.name} goes wrong when it is used again, so this example is run twice."
        return verdict.wrong[0].case, note
    if verdict.wrong:
        return verdict.wrong[0].case, f"This is the example on which {exercise.name} goes wrong."
    if verdict.passed:
        return cases(exercise)[0], f"{exercise.name} passes. Here it is on one of the examples."
    note = f"{exercise.name} does not pass yet, and check says why. Here is one of the examples."
    return cases(exercise)[0], note


def _work(
    case: Case, function: Any, notes: list[str]
) -> tuple[Callable[[], Any], dict[str, Any] | None]:
    """What to run, and a script's own variables."""
    exercise = case.exercise
    if case.script:
        names = {**scope(exercise.sheet, True), exercise.name: function}
        remember(_SCRIPT, case.script.strip())
        script = as_work(case.script.strip(), names, _SCRIPT)
        return lambda: drained(script(), notes), names

    def work() -> Any:
        classes = {exercise.name: function} if exercise.is_class else {}
        arguments = fresh(list(case.arguments(classes)), named=True)
        result = made = function(*arguments)
        for step in case.steps:
            result = step.on(made)
        return drained(result, notes)

    return work, None


def _twice(first: Callable[[], Any], second: Callable[[], Any]) -> Callable[[], Any]:
    return lambda: [first(), second()][-1]
