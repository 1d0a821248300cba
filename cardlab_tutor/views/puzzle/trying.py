"""Marks an arrangement with the real checker."""

import warnings
from dataclasses import dataclass
from types import CodeType

from cardlab._guard.stand_ins import standing_in
from cardlab._guard.watch import Halt, Watch
from cardlab_tutor.checker import check_among
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.runner.cases import defined
from cardlab_tutor.runner.classes import names_around
from cardlab_tutor.source.cells import Cell, defined_in
from cardlab_tutor.source.statements import remember

_FILE = "<your arrangement>"


@dataclass(frozen=True)
class Outcome:
    passed: bool
    message: str
    detail: str = ""


def tried(exercise: Exercise, code: str) -> Outcome:
    # The other answers are there to be called, but nothing that this one should make.
    names, own = dict(names_around(defined(exercise, exercise.answer))), _made_by(exercise)
    names = {name: value for name, value in names.items() if name not in own}
    remember(_FILE, code)
    try:
        with warnings.catch_warnings(action="ignore"):
            compiled = compile(code, _FILE, "exec", dont_inherit=True)
    except SyntaxError as error:
        return Outcome(False, _unreadable(error, code), f"Python says: {error.msg}")
    try:
        with standing_in(names):
            Watch().call(exec, compiled, names)
    except (Exception, Halt, SystemExit) as error:
        message = f"A line outside the {exercise.noun} ran at once, and could not finish."
        detail = f"{type(error).__name__}: {error}" if isinstance(error, Exception) else ""
        return Outcome(False, f"{message} Does it belong inside?", detail)
    if exercise.name not in names:
        return Outcome(False, f"Nothing makes {exercise.name} yet. Its line should have no indent.")
    report = check_among(names, exercise.name)
    if not report.passed:
        return Outcome(False, "Python can read that, but it is not right yet.", str(report))
    message = "That works. Copy it into your own cell, and run it there."
    earlier = {each.name for each in exercise.sheet.exercise} - own
    if used := sorted(earlier & _names_in(compiled)):
        message += f" It uses {' and '.join(used)}, so you need that working too."
    return Outcome(True, message)


def _made_by(exercise: Exercise) -> set[str]:
    return defined_in([Cell(exercise.answer)]) | {exercise.name}


def _names_in(code: CodeType) -> set[str]:
    inner = [_names_in(each) for each in code.co_consts if isinstance(each, CodeType)]
    return set(code.co_names).union(*inner)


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
