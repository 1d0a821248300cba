"""What a learner calls: check, hint, answer, progress and load."""

import builtins
import sys
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

from cardlab._arguments import shown, suggestion, whole_number
from cardlab._running.guard import maker_of
from cardlab.practice import loading
from cardlab.practice.exercises import Catalogue, Exercise, Worksheet, parse
from cardlab.practice.exercises.packing import unpack
from cardlab.practice.marking.feedback import mark, missing
from cardlab.practice.reports import Note, Progress, Report

known = Catalogue()
"""The book's exercises, and those that this notebook has loaded."""
_NO_MODEL = "Your teacher marks this one."
_hints_given: Counter[str] = Counter()


def load(path: str | Path) -> None:
    """Let `check` know the exercises in a teacher's file, which is code and is run."""
    known.add(sheet := loading.read(path))
    for warning in sheet.warnings:
        warnings.warn(warning, stacklevel=2)


def load_packed(name: str, packed: str) -> None:
    """Like `load`, for the exercises that a teacher's worksheet carries inside it."""
    known.add(parse(unpack(packed), name))


def check(function: Any) -> Report:
    """Try a function or a class on the exercise of the same name. Name a choice in quotes."""
    return check_among(sys._getframe(1).f_globals, function)


def check_among(names: dict[str, Any], function: Any) -> Report:
    exercises = known.exercises
    if isinstance(function, str) and function in exercises:
        return _find_and_mark(exercises[function], names)
    if not callable(function):
        advice = "Give `check` the function itself, with no quotes and no brackets after its name."
        for name, exercise in exercises.items():
            if exercise.kind == "choice" and name in names and names[name] is function:
                advice = f'To check a choice, put its name in quotes, as in `check("{name}")`.'
        return Report(name=shown(function), status="failed", message=advice)

    name = str(getattr(function, "__name__", ""))
    if name not in exercises:  # a lambda, say, goes by the name that it was assigned to
        name = next((each for each in exercises if names.get(each) is function), name)
    if name in exercises:
        return mark(exercises[name], function)
    maker = maker_of(function)
    own = f" This function is {maker}'s own, not one of yours." if maker else ""
    message = f"There is no exercise called `{name}`.{suggestion(name, exercises)}{own}"
    return Report(name=name, status="failed", message=message)


def _find_and_mark(exercise: Exercise, names: dict[str, Any]) -> Report:
    if exercise.name in names:
        return mark(exercise, names[exercise.name])
    return missing(exercise, [name for name, value in names.items() if callable(value)])


def _exercise(which: Any) -> Exercise:
    name, exercises = getattr(which, "__name__", which), known.exercises
    if not isinstance(name, str) or name not in exercises:
        raise ValueError(f"There is no exercise called {shown(name)}.{suggestion(name, exercises)}")
    return exercises[name]


def hint(exercise: Any, number: int | None = None) -> Note:
    """The next hint for an exercise, given by name or as your function; or hint `number`."""
    found = _exercise(exercise)
    if number is None:
        _hints_given[found.name] += 1
        number = _hints_given[found.name]
    if whole_number("number", number, low=1) > len(found.hints):
        if found.kind == "written":
            return Note("No more hints", _NO_MODEL)
        return Note("No more hints", f'Run `answer("{found.name}")` to see a model answer.')
    return Note(f"Hint {number} of {len(found.hints)}", found.hints[number - 1])


def answer(exercise: Any) -> Note:
    """A model answer to an exercise. Any function that behaves the same way passes too."""
    found = _exercise(exercise)
    if found.kind == "written":
        return Note(f"No model answer to {found.name}", _NO_MODEL)
    if found.kind == "choice":
        return Note(f"The answer to {found.name}", found.answer, is_code=True)
    return Note(f"One way to write {found.name}", found.answer, is_code=True)


def progress(worksheet: str) -> Progress:
    """Check each of your functions for a worksheet, such as "04-cutting".

    The online book marks the cells as they now read. Jupyter can only check what has been run.
    """
    if mark_the_cells := getattr(builtins, "_mark_the_cells", None):  # from the page's kernel
        sheet = _worksheet(worksheet)
        return Progress(title=sheet.title, reports=mark_the_cells(sheet))
    return progress_among(sys._getframe(1).f_globals, worksheet)


def progress_among(names: dict[str, Any], worksheet: str) -> Progress:
    sheet = _worksheet(worksheet)
    return Progress(title=sheet.title, reports=[_find_and_mark(e, names) for e in sheet.exercise])


def _worksheet(name: str) -> Worksheet:
    sheets = known.worksheets
    if not isinstance(name, str) or name not in sheets:
        raise ValueError(f"There is no worksheet {shown(name)}. Try: {', '.join(sheets)}.")
    return sheets[name]
