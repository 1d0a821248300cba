"""The first example that goes wrong in code that is still to be mended."""

from typing import Any

from cardlab._guard.watch import Watch
from cardlab_tutor.diagnosis.examples import example, runnable_with
from cardlab_tutor.diagnosis.repair.bench import bench_for
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.judge.comparing import is_right
from cardlab_tutor.runner.cases import cases
from cardlab_tutor.runner.trials import Trial, attempt, model
from cardlab_tutor.views.reports import Line


def first_example(exercise: Exercise, function: Any) -> list[Line]:
    """It is stored in worksheets, so it must be quick, and the same in every Python."""
    allowed = {case: 5_000 + 20 * model(case).steps for case in cases(exercise)}
    with bench_for(function) as bench:
        trials = (
            attempt(Watch(most_steps=steps), bench.printed, function, case)
            for case, steps in allowed.items()
        )
        wrong = next((trial for trial in trials if not is_right(trial)), None)
    return runnable_with(exercise, function, _without_clues(wrong)) if wrong else []


def _without_clues(trial: Trial) -> list[Line]:
    """The line is the learner's to find, and an error's words vary with the Python."""
    lines = []
    for line in example(trial):
        if line.label == "It raised":
            lines.append(Line(line.label, type(trial.error).__name__))
        elif line.label != "It stopped at your":
            lines.append(line)
        elif trial.halted:
            lines.append(Line("It did not finish", "we stopped it"))
    return lines
