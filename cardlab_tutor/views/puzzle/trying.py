"""Marks an arrangement with the real checker."""

import warnings
from dataclasses import dataclass

from cardlab._guard.watch import Watch
from cardlab_tutor.diagnosis.feedback import report_on
from cardlab_tutor.drills.questions import DRILLS
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.support import answers_in
from cardlab_tutor.pipeline import verdict_on
from cardlab_tutor.runner.running import guarded, isolated, run_cell
from cardlab_tutor.runner.trials import names_from
from cardlab_tutor.source.cells import Cell, defined_in
from cardlab_tutor.source.programs import Program
from cardlab_tutor.source.source_lookup import names_used
from cardlab_tutor.source.statements import remember

_FILE = "<your arrangement>"


@dataclass(frozen=True)
class Tried:
    passed: bool
    message: str
    detail: str = ""


def tried(exercise: Exercise, code: str) -> Tried:
    # The other answers are there to be called, but nothing that this one should make.
    files = exercise.sheet.files | exercise.files
    names = names_from(exercise.sheet.setup, *answers_in(exercise.sheet), files=files)
    own = defined_in([Cell(exercise.answer)]) | {exercise.name}
    names = {name: value for name, value in names.items() if name not in own}
    remember(_FILE, code)
    try:
        with warnings.catch_warnings(action="ignore"):
            compiled = compile(code, _FILE, "exec", dont_inherit=True)
    except SyntaxError as slip:
        return Tried(False, _unreadable(slip, code), f"Python says: {slip.msg}")
    if exercise.is_program:
        names[exercise.name] = Program(exercise.name, code, _FILE, names)
    with isolated(names):
        ending = guarded(Watch(), run_cell, "" if exercise.is_program else compiled, names)
    if error := ending.error:
        message = f"A line outside the {exercise.noun} ran at once, and could not finish."
        detail = f"{type(error).__name__}: {error}" if isinstance(error, Exception) else ""
        return Tried(False, f"{message} Does it belong inside?", detail)
    if exercise.name not in names:
        return Tried(False, f"Nothing makes {exercise.name} yet. Its line should have no indent.")
    report = report_on(verdict_on(exercise, names[exercise.name]))
    if not report.passed:
        return Tried(False, "Python can read that, but it is not right yet.", str(report))
    if exercise.sheet.name == DRILLS:
        return Tried(True, "That works.")
    message = "That works. Copy it into your own cell, and run it there."
    earlier = {each.name for each in exercise.sheet.exercise} - own
    if used := sorted(earlier & set(names_used(compiled))):
        message += f" It uses {' and '.join(used)}, so you need that working too."
    return Tried(True, message)


def _unreadable(error: SyntaxError, code: str) -> str:
    lines = code.split("\n")
    line = lines[min(error.lineno or 1, len(lines)) - 1].strip()
    message = f"Python cannot read that yet. It stops at “{line}”."
    if error.msg.startswith("expected an indented block"):
        return f"{message} A line that ends with a colon needs an indented line under it."
    if error.msg == "unexpected indent":
        return f"{message} A line only goes further in after one that ends with a colon."
    if "outside function" in error.msg:
        return f"{message} That belongs inside the function: under the def, and indented."
    return message
