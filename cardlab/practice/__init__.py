"""Exercises, and a checker that says what went wrong."""

import sys
from pathlib import Path
from typing import Any

from cardlab._guard.host import current_host
from cardlab_tutor import jupyter
from cardlab_tutor.errors import explain
from cardlab_tutor.runner import libraries
from cardlab_tutor.views.reports import Note, Progress, Report, Status

__all__ = [
    "Progress",
    "Report",
    "answer",
    "check",
    "explain",
    "hint",
    "load",
    "load_packed",
    "progress",
    "put_in_order",
    "step_through",
    "step_through_code",
]

# This also notes how the libraries are, before a worksheet's first answer runs.
libraries.put_back_and_tell()
jupyter.follow_cells()


def _ask(tool: str, *arguments: Any) -> Any:
    """Pass a request to the tutor, with the global names of the learner who made it."""
    if current_host().is_marking:  # which has no key; code under `if check(f):` should still run
        return Report(name=tool, status=Status.PASSED, message="")
    names = sys._getframe(2).f_globals
    with current_host().checking():
        from cardlab_tutor import checker

        return getattr(checker, tool)(names, *arguments)


def check(function: Any) -> Report:
    """Try a function or a class on the exercise of the same name.

    Name a choice or a program in quotes.
    """
    return _ask("check", function)


def hint(exercise: Any, number: int | None = None) -> Note:
    """The next hint for an exercise, given by name or as your function; or hint `number`."""
    return _ask("hint", exercise, number)


def answer(exercise: Any) -> Note:
    """A model answer to an exercise. Any function that behaves the same way passes too."""
    return _ask("answer", exercise)


def progress(worksheet: str, edition: int | None = None) -> Progress:
    """Check each of your functions for a worksheet, such as "04-cutting".

    The online book marks the cells as they now read. Jupyter can only check what has been run.
    A worksheet that has gained exercises gives its `edition`, so an older copy keeps its total.
    """
    return _ask("progress", worksheet, edition)


def load(path: str | Path) -> None:
    """Let `check` know the exercises in a teacher's file, which is code and is run."""
    _ask("load", path)


def load_packed(name: str, packed: str) -> None:
    """Like `load`, for the exercises that a teacher's worksheet carries inside it."""
    _ask("load_packed", name, packed)


def put_in_order(exercise: Any) -> Any:
    """A model answer's lines, shuffled, for you to put in order. Any order that works is right.

    Give the exercise's name, or your function.
    """
    return _ask("put_in_order", exercise)


def step_through(function: Any, /, *arguments: Any, **options: Any) -> Any:
    """Step through a call, forwards and back, with its variables drawn as cards and piles.

    Afterwards your variables, their piles and `random` are put back as they were. Given only an
    exercise's function, it steps through the example on which `check` fails. Given some code in
    quotes, it runs that as a cell would, and puts nothing back.
    """
    return _ask("step_through", function, arguments, options)


def step_through_code(source: str, names: dict[str, Any], filename: str) -> Any:
    """Run a cell's code with `names` as its variables, and step through what it did.

    Its text must be in `linecache` under `filename`. A syntax error is raised. Any other error is
    shown at its step, and is the widget's `error`.
    """
    return _ask("step_through_code", source, names, filename)
