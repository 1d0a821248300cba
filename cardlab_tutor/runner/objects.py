"""Uses and observes an object of a class from the exercise file.

If the setup supplies the class, everyone has the same one, so its attributes are compared. If
students write it, their attributes' names are their own, so it is compared by what it does.
"""

import copy
import functools
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from enum import Enum
from typing import Any

from cardlab._guard.stand_ins import Printed, get_state, set_state
from cardlab_tutor.runner.running import run_cell
from cardlab_tutor.runner.tasks import ClassView, ObjectStep
from cardlab_tutor.runner.values import Instance


def use(kind: Callable[..., Any], steps: Sequence[ObjectStep], *arguments: Any) -> Any:
    """Make an object, take the steps with it, and give the last one's result."""
    thing, result = kind(*arguments), None
    for step in steps:
        result = _take(step, thing)
    return result


def _take(step: ObjectStep, thing: Any) -> Any:
    # Under this module's name, so that the line is not taken for the student's.
    result = run_cell(step.form.format("thing"), {"thing": thing, "__name__": __name__})
    return result if step.gives else None


def observed(views: Mapping[str, ClassView], value: Any) -> Instance | None:
    """None if it is not such an object. This may run a student's code, so it needs a watch."""
    name = next((each.__name__ for each in type(value).__mro__ if each.__name__ in views), "")
    if not name or isinstance(value, Enum):
        return None
    if (view := views[name]).steps:
        return Instance(name, _answers(value, view.steps))
    if view.is_collection:
        return None
    return Instance(name, _attributes(value) if view.has_attributes else {})


def _attributes(value: Any) -> dict[str, Any]:
    slots = [name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ())]
    return {
        name: getattr(value, name)
        for name in [*getattr(value, "__dict__", ()), *slots]
        if hasattr(value, name)
        and not isinstance(getattr(type(value), name, None), functools.cached_property)
    }


def _answers(value: Any, steps: list[ObjectStep]) -> dict[str, Any]:
    """Each step is taken on a copy. One that fails, or draws on chance, says nothing."""
    answers = {}
    for step in steps:
        state = get_state()
        with suppress(Exception), redirect_stdout(Printed()) as printed:
            result = _take(step, copy.deepcopy(value))
            if state == get_state() and (step.gives or printed.getvalue()):
                said = [line.rstrip() for line in printed.getvalue().splitlines()]
                answers[step.form.format("it")] = result if step.gives else said
        set_state(state)
    return answers
