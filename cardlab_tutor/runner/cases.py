"""An exercise's own code: its answers, and the cases that a function is tried on."""

import copy
import functools
import inspect
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any

from cardlab._guard.stand_ins import standing_in
from cardlab_tutor.exercises import Exercise, Worksheet
from cardlab_tutor.runner import bytecode, casekit, files, sequences
from cardlab_tutor.runner.classes import Step

Function = Callable[..., Any]
Classes = Mapping[str, Any]
"""A student's own classes, by name, to be used in place of the exercise file's."""
FILE = "<exercise file>"
_MODULE = "<exercise>"


@dataclass(frozen=True, eq=False)
class Case:
    """Either a way to make the arguments, or a script whose last line is the result."""

    exercise: Exercise
    arguments: Callable[[Classes], tuple[Any, ...]] = lambda _: ()
    script: str = ""
    typed: list[str] | None = None
    steps: tuple[Step, ...] = ()
    """What is done with an object once the arguments have made it. The last gives the result."""


@functools.cache
def _given(sheet: Worksheet) -> dict[str, Any]:
    """The worksheet's own names, with every model answer."""
    sys.modules.setdefault(_MODULE, ModuleType(_MODULE))  # a dataclass looks for its module
    names: dict[str, Any] = {"__name__": _MODULE}
    exec(compile(sheet.setup, FILE, "exec"), names)
    for exercise in sheet.exercise:
        if exercise.sheet is not sheet:
            names[exercise.name] = _given(exercise.sheet)[exercise.name]
        elif exercise.is_code:
            exec(compile(exercise.answer, FILE, "exec"), names)
    return names


@functools.cache
def own_classes(sheet: Worksheet) -> dict[str, type]:
    """Those that are written in the exercise file."""
    found = {name: each for name, each in _given(sheet).items() if isinstance(each, type)}
    return {name: each for name, each in found.items() if each.__module__ == _MODULE}


def scope(sheet: Worksheet, named: bool = False) -> dict[str, Any]:
    """What cases and conditions can use. If `named`, its cards have a `rank` and a `suit`."""
    kit = {name: getattr(casekit, name) for name in casekit.__all__}
    return kit | {name: _naming(kit[name]) for name in casekit.MAKES_CARDS if named} | _given(sheet)


def _naming(make: Function) -> Function:
    return lambda *arguments, **options: casekit.fresh(make(*arguments, **options), named=True)


@functools.cache
def defined(exercise: Exercise, code: str) -> Function:
    """The function that some code from the exercise file defines."""
    names = dict(_given(exercise.sheet))
    exec(compile(code, FILE, "exec"), names)
    function: Function = names[exercise.name]
    return function


@functools.cache
def signature(exercise: Exercise) -> inspect.Signature:
    try:
        return bytecode.signature(defined(exercise, exercise.answer))
    except ValueError:  # a class that is built on list, say
        return inspect.signature(lambda contents: None)


@functools.cache
def cases(exercise: Exercise) -> list[Case]:
    """The cases, smallest first among those that are generated. A shuffle has none."""
    if exercise.shuffles or not exercise.is_code:
        return []
    files.only_in_scripts(exercise)
    names = scope(exercise.sheet)
    listed = [compile(f"({text},)" if text else "()", FILE, "eval") for text in exercise.cases]
    found = [
        *(Case(exercise, functools.partial(_evaluate, code, names)) for code in listed),
        *(Case(exercise, arguments) for arguments in _generated(exercise.more_cases, names)),
        *(Case(exercise, script=script) for script in exercise.scripts),
    ]
    if exercise.inputs:
        found = [replace(c, typed=lines) for c, lines in zip(found, exercise.inputs, strict=True)]
    if not exercise.is_class or exercise.scripts:
        return found
    kind: Any = defined(exercise, exercise.answer)
    return [
        replace(case, steps=steps)
        for steps, case in sequences.planned(kind, found)
        if sequences.is_fair(kind, case.arguments, steps, case.typed, exercise.raises)
    ]


def _evaluate(code: Any, names: dict[str, Any], theirs: Classes) -> Any:
    return eval(code, {**names, **theirs} if theirs else names)


def _generated(text: str, names: dict[str, Any]) -> list[Callable[[Classes], tuple[Any, ...]]]:
    if not text:
        return []
    with standing_in(names):  # so that cases made at random are the same for everyone
        made = eval(f"list({text})", names)

    def arguments(place: int, theirs: Classes) -> tuple[Any, ...]:
        if any(name in text for name in theirs):
            return tuple(_evaluate(f"list({text})", names, theirs)[place])
        return copy.deepcopy(tuple(made[place]))

    order = sorted(range(len(made)), key=lambda place: len(repr(made[place])))
    return [functools.partial(arguments, place) for place in order]
