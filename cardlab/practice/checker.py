"""What a learner calls: check, hint, answer and progress."""

import sys
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from cardlab._arguments import shown, suggestion, whole_number
from cardlab.practice import catalogue
from cardlab.practice.definitions import Exercise, Worksheet
from cardlab.practice.marking import is_cardlabs, mark
from cardlab.practice.reports import Note, Progress, Report

_hints_given: Counter[str] = Counter()


def check(function: Any) -> Report:
    """Try a function on the exercise of the same name, and report on it."""
    known, names = catalogue.exercises(), sys._getframe(1).f_globals
    if isinstance(function, str) and function in known:
        return find_and_mark(*known[function], names)
    if not callable(function):
        advice = "Give `check` the function itself, with no quotes and no brackets after its name."
        return Report(name=shown(function), status="failed", message=advice)

    name = str(getattr(function, "__name__", ""))
    if name not in known:  # a lambda, say, goes by the name that it was assigned to
        name = next((each for each in known if names.get(each) is function), name)
    if name in known:
        return mark(*known[name], function)
    own = " This function is cardlab's own, not one of yours." * is_cardlabs(function)
    message = f"There is no exercise called `{name}`.{suggestion(name, known)}{own}"
    return Report(name=name, status="failed", message=message)


def find_and_mark(sheet: Worksheet, exercise: Exercise, names: dict[str, Any]) -> Report:
    """Mark whatever has the exercise's name among a learner's names."""
    if exercise.name in names:
        return mark(sheet, exercise, names[exercise.name])
    functions = [name for name, value in names.items() if callable(value)]
    return missing(exercise, functions)


def missing(exercise: Exercise, functions: Iterable[str]) -> Report:
    """The report for an exercise with no function, which may only have been misspelt."""
    strays = {name.lower(): name for name in functions if name not in catalogue.exercises()}
    close = get_close_matches(exercise.name, strays, n=1, cutoff=0.75)
    message = f"There is no function called `{exercise.name}`."
    message += f" You have `{strays[close[0]]}`: should that be renamed?" if close else ""
    return Report(name=exercise.name, status="not started", message=message, _exercise=exercise)


def _exercise(which: Any) -> Exercise:
    name, known = getattr(which, "__name__", which), catalogue.exercises()
    if not isinstance(name, str) or name not in known:
        raise ValueError(f"There is no exercise called {shown(name)}.{suggestion(name, known)}")
    return known[name][1]


def hint(exercise: Any, number: int | None = None) -> Note:
    """The next hint for an exercise, given by name or as your function; or hint `number`."""
    found = _exercise(exercise)
    if number is None:
        _hints_given[found.name] += 1
        number = _hints_given[found.name]
    if whole_number("number", number, low=1) > len(found.hints):
        return Note("No more hints", f'Run `answer("{found.name}")` to see a model answer.')
    return Note(f"Hint {number} of {len(found.hints)}", found.hints[number - 1])


def answer(exercise: Any) -> Note:
    """A model answer to an exercise. Any function that behaves the same way passes too."""
    found = _exercise(exercise)
    return Note(f"One way to write {found.name}", found.answer, is_code=True)


def progress(worksheet: str) -> Progress:
    """Check each of your functions for a worksheet, such as "04-cutting"."""
    sheets, names = catalogue.worksheets(), sys._getframe(1).f_globals
    if not isinstance(worksheet, str) or worksheet not in sheets:
        raise ValueError(f"There is no worksheet {shown(worksheet)}. Try: {', '.join(sheets)}.")
    sheet = sheets[worksheet]
    reports = [find_and_mark(sheet, exercise, names) for exercise in sheet.exercise]
    return Progress(title=sheet.title, reports=reports)
