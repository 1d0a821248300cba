"""What is asked of the objects of an exercise file's classes."""

import inspect
import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import cached_property
from itertools import product
from numbers import Real
from typing import Any

from cardlab_tutor.exercises.by_chance import used_chance
from cardlab_tutor.exercises.definitions import Worksheet
from cardlab_tutor.runner.running import MODULE
from cardlab_tutor.runner.tasks import Case, ClassView, ObjectStep
from cardlab_tutor.runner.trials import Runner
from cardlab_tutor.source import bytecode, classes
from cardlab_tutor.source.global_names import Names, names_in

_BY_BUILT_IN = {"__iter__": "list({})", "__reversed__": "list(reversed({}))"} | {
    f"__{name}__": f"{name}({{}})"
    for name in ["len", "str", "repr", "bool", "int", "float", "abs", "next"]
}
_CASES_IN_DEPTH = 8
_SEEDS = 30
# An empty pile may refuse to be drawn from, but these are never the object's state.
_SLIPS = {"NameError", "AttributeError", "OSError", "ImportError"}


def steps(kind: type) -> list[ObjectStep]:
    """Its public methods and properties that need no argument, as they were written."""
    found = []
    for name, function in classes.methods(kind).items():
        member = inspect.getattr_static(kind, name)
        if name.startswith("_"):
            found += [ObjectStep(name, _BY_BUILT_IN[name])] if name in _BY_BUILT_IN else []
        elif isinstance(member, property | cached_property):
            found.append(ObjectStep(name, f"{{}}.{name}"))
        elif bytecode.takes(function, 0 if isinstance(member, staticmethod) else 1):
            found.append(ObjectStep(name, f"{{}}.{name}()", bytecode.gives_something(function)))
    return found


def views(sheet: Worksheet, names: dict[str, Any]) -> dict[str, ClassView]:
    """For each class that is written in the exercise file."""
    supplied = (names_in(sheet.setup) or Names()).binds - {each.name for each in sheet.exercise}
    return {
        name: ClassView(
            _asked_of(sheet, name, kind),
            has_attributes=name in supplied,
            is_collection=issubclass(kind, Mapping | Set | Sequence | Real),
        )
        for name, kind in names.items()
        if isinstance(kind, type) and kind.__module__ == MODULE
    }


def _asked_of(sheet: Worksheet, name: str, kind: type) -> list[ObjectStep]:
    """Only what students are held to anyway, by the exercise in which they write the class."""
    exercise = next((each for each in sheet.exercise if each.name == name), None)
    if exercise is None or not exercise.every_script:
        return steps(kind) if exercise else []
    text, every = "\n".join(exercise.every_script), steps(kind)
    attributes = set(re.findall(r"\.([A-Za-z]\w*)\b(?!\()", text)) - {step.name for step in every}
    used = [step for step in every if _is_used(step, text)]
    return used + [ObjectStep(each, f"{{}}.{each}") for each in sorted(attributes)]


def _is_used(step: ObjectStep, script: str) -> bool:
    called = step.form.split("({}")[0].split("(")[-1]
    by_built_in = rf"\b{'(str|print)' if called == 'str' else called}\(\w+[()]"
    return bool(re.search(by_built_in if step.name[:2] == "__" else rf"\.{step.name}\b", script))


def sequences(runner: Runner, kind: type, cases: list[Case]) -> list[Case]:
    """What is done with each case's object, when the exercise file has no scripts for a class."""
    return [case for case in _planned(steps(kind), cases) if _is_fair(runner, kind, case)]


def _planned(every: list[ObjectStep], cases: list[Case]) -> Iterator[Case]:
    """Each step alone; then after each other, which may have changed the object; then after three
    of another. The shortest come first, since a student is shown the first that fails."""
    yield from (replace(case, steps=[step]) for case in cases for step in every)
    spread = cases[:: -(-len(cases) // _CASES_IN_DEPTH) or 1]
    for times, case, first, last in product((1, 3), spread, every, every):
        if times == 1 or not first.name.startswith("_"):
            yield replace(case, steps=[*[first] * times, last])


def _is_fair(runner: Runner, kind: type, case: Case) -> bool:
    """Nobody can be held to a result that comes by chance, or to one that the answer itself does
    not have, as when it draws from an empty pile. A fault in the answer is kept, to be reported."""
    first = runner.attempt(kind, case)
    if first.finished:
        is_sure = not used_chance()
        others = (runner.attempt(kind, case, chance=n) for n in range(1, _SEEDS))
        seen = ((each.result.plain, each.printed) for each in others)
        return is_sure or all(each == (first.result.plain, first.printed) for each in seen)
    if first.ends_as_declared(runner.task.raises):
        return True
    is_slip = len(case.steps) == 1 and (not first.error or bool(_SLIPS & {*first.error.kinds}))
    return is_slip or not runner.attempt(kind, replace(case, steps=[])).finished
