"""What `cardlab.practice` asks for. Each takes the global names of the learner who asked."""

import inspect
import itertools
import sys
import traceback
import warnings
from collections import Counter
from dataclasses import replace
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from cardlab._arguments import shown, suggestion, whole_number
from cardlab._guard.host import current_host
from cardlab._guard.watch import maker_of
from cardlab_tutor.diagnosis import feedback
from cardlab_tutor.diagnosis.apply_repair import data_reached, with_repair
from cardlab_tutor.exercises import Catalogue, Exercise
from cardlab_tutor.exercises.catalogue import carried
from cardlab_tutor.exercises.compiling import BrokenExercise, compile_key
from cardlab_tutor.exercises.finding_programs import program_in
from cardlab_tutor.jupyter import cells_that_ran
from cardlab_tutor.pipeline import verdict_on
from cardlab_tutor.runner import libraries
from cardlab_tutor.source.programs import Program
from cardlab_tutor.source.source_lookup import functions_in
from cardlab_tutor.source.statements import remember
from cardlab_tutor.views import puzzle
from cardlab_tutor.views.reports import Note, Progress, Report, Status
from cardlab_tutor.views.reports.report import call_to, no_answers, to_an_answer
from cardlab_tutor.views.stepping import runs

Names = dict[str, Any]

known = Catalogue()
"""The book's exercises, and those that this notebook has loaded."""
_NO_MODEL = "Your teacher marks this one."
_hints_given: Counter[str] = Counter()
_latest: dict[str, Report] = {}
"""By exercise, what its latest check found."""
_texts = itertools.count(1)


def load(_: Names, path: str | Path) -> None:
    from cardlab_tutor.worksheets import loading  # which a learner's check does without

    known.add(sheet := loading.read(path))
    for warning in sheet.warnings:
        warnings.warn(warning, stacklevel=4)


def load_packed(_: Names, name: str, packed: str) -> None:
    sheet = carried(name, packed)
    # An older worksheet's answers may call the book's. Without those, its other checks still work.
    is_whole = all(each.sheet.has_answers for each in sheet.exercise)
    try:
        for exercise in sheet.exercise if is_whole else []:
            compile_key(exercise)
    except BrokenExercise as error:
        raise ValueError(f"Show this to your teacher. Cannot use {name}: {error}") from None
    known.add(sheet)


def mark(exercise: Exercise, answer: Any, search: bool = False) -> Report:
    """The one pass: compile, run, judge, explain. With `search`, it also looks for a repair."""
    if exercise.kind == "written":
        return feedback.for_the_teacher(exercise)
    started = current_host().clock()
    overwritten, before = libraries.put_back(), search and data_reached(answer)
    try:
        if compile_key(exercise).is_for_marking_only:
            return feedback.only_for_marking(exercise)
        made = feedback.report_on(verdict := verdict_on(exercise, answer))
        # A repair that passed on variables which the check has changed might fail on fresh ones.
        if search and data_reached(answer) == before:
            made = with_repair(verdict, answer, made, started)
    except BrokenExercise as error:
        says = f"Its own model answer does not work here, which is no fault of yours: {error}"
        return feedback.report(exercise, Status.CANNOT_TELL, says)
    return feedback.noting_overwritten(made, overwritten)


def check(names: Names, function: Any, search: bool = True) -> Report:
    exercises = known.exercises
    if isinstance(function, str) and function in exercises:
        made = _check_named(exercises[function], names, search)
    elif exercise := _exercise_for(function, names):
        made = _check_named(exercise, {exercise.name: function}, search)
    else:
        made = _on_no_exercise(function, names)
    _latest[made.name] = made
    return replace(made, _shadowed=_shadowed(names))


def _exercise_for(function: Any, names: Names) -> Exercise | None:
    """A lambda, say, goes by the name that it was assigned to."""
    exercises = {
        k: v for k, v in known.exercises.items() if callable(function) and not v.is_program
    }
    aliases = (each for name, each in exercises.items() if names.get(name) is function)
    return exercises.get(str(getattr(function, "__name__", ""))) or next(aliases, None)


def _program_for(exercise: Exercise, names: Names) -> Program | None:
    """From its cell, or else from a script of its name in the working folder."""
    text = program_in(exercise, current_host().cells() or cells_that_ran())
    if text is None and (path := Path(f"{exercise.name}.py")).is_file():
        text = decode_source(path.read_bytes())
    return (
        None if text is None else Program(exercise.name, text, f"<program {exercise.name}>", names)
    )


def _check_named(exercise: Exercise, names: Names, search: bool) -> Report:
    if exercise.is_program:
        program = _program_for(exercise, names)
        return mark(exercise, program, search) if program else feedback.missing(exercise, ())
    if exercise.name not in names:
        return feedback.missing(exercise, [name for name, each in names.items() if callable(each)])
    own = [each.__code__ for each in functions_in(names[exercise.name])]
    # To check a function that is running would run this very call again.
    if any(frame.f_code in own for frame, _ in traceback.walk_stack(sys._getframe())):
        message = f"This `check` is inside `{exercise.name}`. Its line must not be indented."
        return Report(name=exercise.name, status=Status.FAILED, message=message)
    return mark(exercise, names[exercise.name], search)


def _on_no_exercise(function: Any, names: Names) -> Report:
    if callable(function):
        name, maker = str(getattr(function, "__name__", "")), maker_of(function)
        message = f"There is no exercise called `{name}`.{suggestion(name, known.exercises)}"
        message += f" This function is {maker}'s own, not one of yours." if maker else ""
        return Report(name=name, status=Status.FAILED, message=message)
    advice = "Give `check` the function itself, with no quotes and no brackets after its name."
    for name, exercise in known.exercises.items():
        if exercise.kind == "choice" and name in names and names[name] is function:
            advice = f'To check a choice, put its name in quotes, as in `check("{name}")`.'
    return Report(name=shown(function), status=Status.FAILED, message=advice)


def _shadowed(names: Names) -> list[str]:
    makers = {
        tool: getattr(names[tool], "__module__", "") for tool in names.keys() & {"answer", "hint"}
    }
    return [tool for tool, maker in makers.items() if maker != "cardlab.practice"]


def _exercise(which: Any) -> Exercise:
    name, exercises = getattr(which, "__name__", which), known.exercises
    if not isinstance(name, str) or name not in exercises:
        raise ValueError(f"There is no exercise called {shown(name)}.{suggestion(name, exercises)}")
    return exercises[name]


def hint(names: Names, exercise: Any, number: int | None = None) -> Note:
    found = _exercise(exercise)
    if number is None:
        _hints_given[found.name] += 1
        number = _hints_given[found.name]
    if whole_number("number", number, low=1) <= len(found.hints):
        return Note(f"Hint {number} of {len(found.hints)}", found.hints[number - 1])
    if found.kind == "written":
        return Note("No more hints", _NO_MODEL)
    if found.name in _latest and (repaired := _latest[found.name]._repaired):
        call = call_to("answer", found.name, _shadowed(names))
        text = f"{repaired}\n\n# For a model answer, run: {call}" if found.answer else repaired
        return Note("A repair to the code that you last checked", text, is_code=True)
    return Note("No more hints", to_an_answer(found, _shadowed(names)))


def answer(_: Names, exercise: Any) -> Note:
    found = _exercise(exercise)
    if found.kind == "written" or not found.sheet.has_answers:
        why = _NO_MODEL if found.kind == "written" else no_answers(found)
        return Note(f"No model answer to {found.name}", why)
    heading = "The answer to" if found.kind == "choice" else "One way to write"
    return Note(f"{heading} {found.name}", found.answer, is_code=True)


def progress(names: Names, worksheet: str, edition: int | None = None) -> Progress:
    sheets = known.worksheets
    if not isinstance(worksheet, str) or worksheet not in sheets:
        raise ValueError(f"There is no worksheet {shown(worksheet)}. Try: {', '.join(sheets)}.")
    sheet = sheets[worksheet]
    if edition is None:
        edition = max((each.edition for each in sheet.exercise if each.name in names), default=1)
    exercises = sheet.as_of(whole_number("edition", edition, low=1))
    reports = current_host().mark_cells(exercises)
    reports = reports or [_check_named(each, names, search=False) for each in exercises]
    return Progress(title=sheet.title, reports=reports)


def put_in_order(_: Names, exercise: Any) -> Any:
    if isinstance(exercise, str) and exercise not in known.exercises:  # a lesson's own puzzle
        from cardlab_tutor.drills import generators, questions

        found = generators.generators().get(exercise)
        if found and generators.Kind.ORDER in found.kinds:
            return puzzle.puzzle_for(questions.Question(found, generators.Kind.ORDER, 0).exercise)
    return puzzle.puzzle_for(_exercise(exercise))


def step_through(names: Names, function: Any, arguments: Any, options: Names) -> Any:
    is_alone = not arguments and not options
    if isinstance(function, str) and is_alone:
        if function in known.exercises and (found := known.exercises[function]).is_program:
            program = _program_for(found, names)
            return _example(found, program) if program else feedback.missing(found, ())
        if function in known.exercises and callable(names.get(function)):
            return _example(known.exercises[function], names[function])
        filename, source = f"<steps {next(_texts)}>", inspect.cleandoc(f"\n{function}")
        remember(filename, source)
        return step_through_code(names, source, names, filename)
    if not callable(function):
        raise TypeError(
            f"step_through needs a function, not {shown(function)}. Put its arguments after it, "
            "as in step_through(cut, deck, 3), and not step_through(cut(deck, 3))."
        )
    exercise = _exercise_for(function, names) if is_alone else None
    if exercise and exercise.is_code and runs.needs_an_example(exercise, function):
        return _example(exercise, function)
    return _stepper(runs.of_call(function, arguments, options))


def _example(exercise: Exercise, function: Any) -> Any:
    """If the check found no line to look at, this opens as near to the fault as it can."""
    if compile_key(exercise).is_for_marking_only:
        return feedback.only_for_marking(exercise)
    if exercise.is_program and not (verdict := verdict_on(exercise, function)).compared:
        return feedback.report_on(verdict)  # it is not started, or cannot be read
    has_no_line = exercise.name in _latest and not _latest[exercise.name]._quoted
    return _stepper(runs.of_example(exercise, function, has_no_line))


def step_through_code(_: Names, source: str, names: Names, filename: str) -> Any:
    return _stepper(runs.of_cell(source, names, filename))


def _stepper(run: runs.SteppedRun) -> Any:
    from cardlab_tutor.views.stepping.widget import Stepper  # a check needs no ipywidgets

    return Stepper(run)
