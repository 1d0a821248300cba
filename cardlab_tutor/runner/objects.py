"""What counts about an object of a class from the exercise file, when a case gives or takes one.

If the setup supplies the class, everyone has the same one, so its attributes are compared. If
students write it, their attributes' names are their own, so it is compared by what it does.
"""

import copy
import functools
import random
import re
from collections.abc import Mapping, Sequence, Set
from contextlib import redirect_stdout, suppress
from enum import Enum
from numbers import Real
from typing import Any

from cardlab._guard.stand_ins import Printed
from cardlab_tutor.exercises import Worksheet
from cardlab_tutor.runner import classes
from cardlab_tutor.runner.cases import own_classes
from cardlab_tutor.runner.classes import Step
from cardlab_tutor.runner.values import Instance
from cardlab_tutor.source.global_names import names_in

_get_state, _set_state = random.getstate, random.setstate


def observed(sheet: Worksheet, value: Any) -> Instance | None:
    """None if it is not such an object. This may run a student's code, so it needs a watch."""
    known = own_classes(sheet)
    name = next((each.__name__ for each in type(value).__mro__ if each.__name__ in known), "")
    if not name or isinstance(value, Enum):
        return None
    if name not in _supplied(sheet) and (asked := _asked_of(sheet, name)):
        return Instance(name, _answers(value, asked))
    if issubclass(known[name], Mapping | Set | Sequence | Real):
        return None
    return Instance(name, _attributes(value) if name in _supplied(sheet) else {})


@functools.cache
def _supplied(sheet: Worksheet) -> frozenset[str]:
    found = names_in(sheet.setup)
    return (found.binds if found else frozenset()) - {each.name for each in sheet.exercise}


def _attributes(value: Any) -> dict[str, Any]:
    slots = [name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ())]
    return {
        name: getattr(value, name)
        for name in [*getattr(value, "__dict__", ()), *slots]
        if hasattr(value, name)
        and not isinstance(getattr(type(value), name, None), functools.cached_property)
    }


@functools.cache
def _asked_of(sheet: Worksheet, name: str) -> list[Step]:
    """Only what students are held to anyway, by the exercise in which they write the class."""
    steps = classes.steps(own_classes(sheet)[name])
    exercise = next((each for each in sheet.exercise if each.name == name), None)
    if exercise is None or not exercise.scripts:
        return steps if exercise else []
    text = "\n".join(exercise.scripts)
    used = [step for step in steps if is_used(step, text)]
    attributes = set(re.findall(r"\.([A-Za-z]\w*)\b(?!\()", text)) - {step.name for step in steps}
    return used + [Step(each, f"{{}}.{each}") for each in sorted(attributes)]


def is_used(step: Step, script: str) -> bool:
    if step.name.startswith("__"):
        called = step.form.split("({}")[0].split("(")[-1]
        return bool(
            re.search(rf"\b{'(str|print)' if called == 'str' else called}\(\w+[()]", script)
        )
    return bool(re.search(rf"\.{step.name}\b", script))


def _answers(value: Any, steps: list[Step]) -> dict[str, Any]:
    """Each step is taken on a copy. One that fails, or draws on chance, says nothing."""
    answers = {}
    for step in steps:
        state = _get_state()
        with suppress(Exception), redirect_stdout(Printed()) as printed:
            result = step.on(copy.deepcopy(value))
            if state == _get_state() and (step.gives or printed.getvalue()):
                said = [line.rstrip() for line in printed.getvalue().splitlines()]
                answers[step.form.format("it")] = result if step.gives else said
        _set_state(state)
    return answers
