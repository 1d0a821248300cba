"""What a learner calls: check, hint, answer, progress and load."""

import builtins
import sys
import traceback
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardlab._arguments import shown, suggestion, whole_number
from cardlab._guard.watch import maker_of
from cardlab_tutor.diagnosis.feedback import mark, mark_and_search, missing
from cardlab_tutor.exercises import Catalogue, Exercise, Worksheet, parse
from cardlab_tutor.exercises.packing import unpack
from cardlab_tutor.runner.source_lookup import functions_in
from cardlab_tutor.views.reports import Note, Progress, Report
from cardlab_tutor.views.reports.report import call_to
from cardlab_tutor.worksheets import loading

known = Catalogue()
"""The book's exercises, and those that this notebook has loaded."""
_NO_MODEL = "Your teacher marks this one."
_hints_given: Counter[str] = Counter()
_repairs: dict[str, str] = {}
"""By exercise, the repair that its latest check found."""
_Marker = Callable[[Exercise, Any], Report]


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
    names = sys._getframe(1).f_globals

    def marker(exercise: Exercise, function: Any) -> Report:
        if _is_running(function):  # to check it would run this very call again
            message = f"This `check` is inside `{exercise.name}`. Its line must not be indented."
            return Report(name=exercise.name, status="failed", message=message)
        show = getattr(builtins, "_show_meanwhile", lambda _: None)  # from the page's kernel
        return mark_and_search(exercise, function, show)

    report = replace(check_among(names, function, marker), _shadowed=_shadowed(names))
    _repairs[report.name] = report._repaired
    return report


def _is_running(answer: Any) -> bool:
    own = [each.__code__ for each in functions_in(answer)]
    return any(frame.f_code in own for frame, _ in traceback.walk_stack(sys._getframe()))


def _shadowed(names: dict[str, Any]) -> list[str]:
    return [tool.__name__ for tool in (answer, hint) if names.get(tool.__name__, tool) is not tool]


def check_among(names: dict[str, Any], function: Any, marker: _Marker = mark) -> Report:
    exercises = known.exercises
    if isinstance(function, str) and function in exercises:
        return _find_and_mark(exercises[function], names, marker)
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
        return marker(exercises[name], function)
    maker = maker_of(function)
    own = f" This function is {maker}'s own, not one of yours." if maker else ""
    message = f"There is no exercise called `{name}`.{suggestion(name, exercises)}{own}"
    return Report(name=name, status="failed", message=message)


def _find_and_mark(exercise: Exercise, names: dict[str, Any], marker: _Marker = mark) -> Report:
    if exercise.name in names:
        return marker(exercise, names[exercise.name])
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
        call = call_to("answer", found.name, _shadowed(sys._getframe(1).f_globals))
        if repaired := _repairs.get(found.name):
            text = f"{repaired}\n\n# For a model answer, run: {call}"
            return Note("A repair to the code that you last checked", text, is_code=True)
        return Note("No more hints", f"Run `{call}` to see a model answer.")
    return Note(f"Hint {number} of {len(found.hints)}", found.hints[number - 1])


def answer(exercise: Any) -> Note:
    """A model answer to an exercise. Any function that behaves the same way passes too."""
    found = _exercise(exercise)
    if found.kind == "written":
        return Note(f"No model answer to {found.name}", _NO_MODEL)
    if found.kind == "choice":
        return Note(f"The answer to {found.name}", found.answer, is_code=True)
    return Note(f"One way to write {found.name}", found.answer, is_code=True)


def progress(worksheet: str, edition: int | None = None) -> Progress:
    """Check each of your functions for a worksheet, such as "04-cutting".

    The online book marks the cells as they now read. Jupyter can only check what has been run.
    A worksheet that has gained exercises gives its `edition`, so an older copy keeps its total.
    """
    names = sys._getframe(1).f_globals
    if mark_the_cells := getattr(builtins, "_mark_the_cells", None):  # from the page's kernel
        sheet = _worksheet(worksheet)
        reports = mark_the_cells(_in_this_copy(sheet, edition, names))
        return Progress(title=sheet.title, reports=reports)
    return progress_among(names, worksheet, edition)


def progress_among(names: dict[str, Any], worksheet: str, edition: int | None = None) -> Progress:
    sheet = _worksheet(worksheet)
    reports = [_find_and_mark(each, names) for each in _in_this_copy(sheet, edition, names)]
    return Progress(title=sheet.title, reports=reports)


def _in_this_copy(sheet: Worksheet, edition: int | None, names: dict[str, Any]) -> list[Exercise]:
    if edition is None:
        return sheet.as_of(max((e.edition for e in sheet.exercise if e.name in names), default=1))
    return sheet.as_of(whole_number("edition", edition, low=1))


def _worksheet(name: str) -> Worksheet:
    sheets = known.worksheets
    if not isinstance(name, str) or name not in sheets:
        raise ValueError(f"There is no worksheet {shown(name)}. Try: {', '.join(sheets)}.")
    return sheets[name]
