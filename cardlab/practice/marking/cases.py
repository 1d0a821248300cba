"""An exercise's own code: its answers, and the cases that a function is tried on."""

import copy
import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardlab._running.stand_ins import standing_in
from cardlab.practice.exercises import Exercise, Worksheet
from cardlab.practice.marking import bytecode, casekit

Function = Callable[..., Any]
FILE = "<exercise file>"


@dataclass(frozen=True, eq=False)
class Case:
    """Either a way to make the arguments, or a script whose last line is the result."""

    exercise: Exercise
    arguments: Callable[[], tuple[Any, ...]] = tuple
    script: str = ""


@functools.cache
def _given(sheet: Worksheet) -> dict[str, Any]:
    """The worksheet's own names, with every model answer."""
    names: dict[str, Any] = {"__name__": "exercise"}
    for code in [sheet.setup, *(exercise.answer for exercise in sheet.exercise)]:
        exec(compile(code, FILE, "exec"), names)
    return names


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
    return bytecode.signature(defined(exercise, exercise.answer))


@functools.cache
def cases(exercise: Exercise) -> list[Case]:
    """The cases, smallest first among those that are generated. A shuffle has none."""
    if exercise.shuffles:
        return []
    names = scope(exercise.sheet)
    listed = [compile(f"({text},)" if text else "()", FILE, "eval") for text in exercise.cases]
    with standing_in(names):  # so that cases made at random are the same for everyone
        more = eval(f"list({exercise.more_cases})", names) if exercise.more_cases else []
    more.sort(key=lambda arguments: len(repr(arguments)))
    return [
        *(Case(exercise, functools.partial(eval, code, names)) for code in listed),
        *(Case(exercise, functools.partial(copy.deepcopy, tuple(each))) for each in more),
        *(Case(exercise, script=script) for script in exercise.scripts),
    ]
