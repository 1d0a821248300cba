"""What a learner calls."""

import inspect
import itertools
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cardlab._arguments import shown
from cardlab_tutor.checker import known
from cardlab_tutor.source.statements import remember
from cardlab_tutor.views.stepping.examples import run_example
from cardlab_tutor.views.stepping.runs import Run, run_call, run_cell

if TYPE_CHECKING:
    from cardlab_tutor.views.stepping.widget import Stepper

_texts = itertools.count(1)


def step_through(function: Any, /, *arguments: Any, **options: Any) -> "Stepper":
    """Step through a call, forwards and back, with its variables drawn as cards and piles.

    Afterwards your variables, their piles and `random` are put back as they were. Given only an
    exercise's function, it steps through the example on which `check` fails. Given some code in
    quotes, it runs that as a cell would, and puts nothing back.
    """
    names, exercises = sys._getframe(1).f_globals, known.exercises
    is_alone = not arguments and not options
    if isinstance(function, str) and is_alone:
        if function in exercises and callable(names.get(function)):
            return _widget(run_example(exercises[function], names[function]))
        filename, source = f"<steps {next(_texts)}>", inspect.cleandoc(f"\n{function}")
        remember(filename, source)
        return step_through_code(source, names, filename)
    if not callable(function):
        raise TypeError(
            f"step_through needs a function, not {shown(function)}. Put its arguments after it, "
            "as in step_through(cut, deck, 3), and not step_through(cut(deck, 3))."
        )
    name = getattr(function, "__name__", "")
    if name not in exercises:  # a lambda goes by the name that it was assigned to
        name = next((each for each in exercises if names.get(each) is function), name)
    if is_alone and (exercise := exercises.get(name)) and exercise.is_code:
        is_used = exercise.scripts or exercise.inputs or exercise.is_class
        if is_used or _needs_arguments(function):
            return _widget(run_example(exercise, function))
    return _widget(run_call(function, arguments, options))


def step_through_code(source: str, names: dict[str, Any], filename: str) -> "Stepper":
    """Run a cell's code with `names` as its variables, and step through what it did.

    Its text must be in `linecache` under `filename`. A syntax error is raised. Any other error is
    shown at its step, and is the widget's `error`.
    """
    return _widget(run_cell(source, names, filename))


def _needs_arguments(function: Callable[..., Any]) -> bool:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return False
    return any(each.default is each.empty for each in parameters)


def _widget(run: Run) -> "Stepper":
    from cardlab_tutor.views.stepping.widget import (
        Stepper,  # checking an answer needs no ipywidgets
    )

    return Stepper(run)
